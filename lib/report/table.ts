import type { Entry } from '../model/entry';
import { Html, html, type Content } from './html';
import type { Picture, Topic } from './picture';
import { remarks } from './remarks';
import { count, sentence } from './words';

/** The most rows that a table has in the document, whatever the estate's size. */
export const PAGE_SIZE = 100;

/** One object of a table, as the page's script gets it. */
export interface Row {
  /** A `tbody`. */
  readonly markup: string;
  /** The index of the heading that it is under. */
  readonly under?: number;
  /** For a heading, its name as markup: a search that finds this finds all that is under it. */
  readonly heading?: string;
  /** Set where it has drift or a verdict. */
  readonly anchor?: string;
}

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly lead: Content;
  /** What a row that is no heading stands for. */
  readonly noun: string;
  readonly columns: readonly string[];
}

/** A searchable table. Its first page is markup, so it reads without scripts; every row is also there as data. */
export class Table {
  readonly rows: Row[] = [];

  constructor(
    private readonly picture: Picture,
    readonly section: Section,
  ) {}

  /** Adds a row over the whole width, and gives its index. */
  addHeading(entry: Entry, heading: string, detail: Content, under?: number): number {
    const title = html`<th colspan="${this.section.columns.length - 1}" scope="rowgroup">
      ${heading} <span class="aside">${detail}</span>
    </th>`;
    const cells = [title, this.standingCell(entry)];
    return this.add(under === undefined ? 'group' : 'subgroup', cells, this.picture.topicOf(entry), {
      heading: html`${heading}`.markup,
      under,
    });
  }

  addObject(entry: Entry, cells: Content, under?: number): void {
    this.add('item', [cells, this.standingCell(entry)], this.picture.topicOf(entry), { under });
  }

  /** Adds a row that is there only for its remarks. */
  addTopic(topic: Topic, title: Content): void {
    const { markup } = html`<tbody id="${topic.anchor}" tabindex="-1" class="item">
      <tr>
        <th scope="row">${title}</th>
        <td>${remarks(this.picture, topic)}</td>
      </tr>
    </tbody>`;
    this.rows.push({ markup, anchor: topic.anchor });
  }

  render(): Html {
    const { id, title, lead, noun, columns } = this.section;
    const total = count(this.rows.filter(({ heading }) => heading === undefined).length, noun);
    // All text in a row is escaped already, so none can end the script element.
    const data = JSON.stringify(this.rows);
    const first = this.rows.slice(0, PAGE_SIZE).map(({ markup }) => new Html(markup));
    const cut = html`<noscript
      ><p>These are the first ${PAGE_SIZE} rows. Allow scripts to see the rest.</p></noscript
    >`;
    return html`<section id="${id}" aria-labelledby="${id}-title" data-total="${total}">
      <h2 id="${id}-title" tabindex="-1">${title} <span class="count">${total}</span></h2>
      <div class="lead">${lead}</div>
      <table aria-labelledby="${id}-title">
        <thead>
          <tr>
            ${columns.map((column) => html`<th scope="col">${column}</th>`)}
          </tr>
        </thead>
        ${first}
      </table>
      <p class="nothing" hidden>Nothing here matches.</p>
      <div class="pager" hidden>
        <button type="button" value="-1" aria-label="Previous page of ${title}">Previous</button>
        <span role="status"></span>
        <button type="button" value="1" aria-label="Next page of ${title}">Next</button>
      </div>
      ${this.rows.length > PAGE_SIZE && cut} ${new Html(`<script type="application/json">${data}</script>`)}
    </section>`;
  }

  private add(style: string, cells: Content, topic: Topic | undefined, place: Partial<Row>): number {
    const [target, below] = topic
      ? [
          html` id="${topic.anchor}" tabindex="-1"`,
          html`<tr>
            <td colspan="${this.section.columns.length}">${remarks(this.picture, topic)}</td>
          </tr>`,
        ]
      : [];
    const { markup } = html`<tbody class="${style}" ${target}>
      <tr>
        ${cells}
      </tr>
      ${below}
    </tbody>`;
    return this.rows.push({ markup, ...place, anchor: topic?.anchor }) - 1;
  }

  private standingCell(entry: Entry): Html {
    const standing = this.picture.standingOf(entry);
    return html`<td class="standing ${standing}">${sentence(standing ?? 'built in')}</td>`;
  }
}

/** As people count: `node-2` before `node-10`. */
export const naturally = new Intl.Collator('en', { numeric: true }).compare;
