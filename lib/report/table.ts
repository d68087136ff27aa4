import { sortKey } from '../lookup/order';
import type { Entry } from '../model/entry';
import { PAGE_SIZE, type Row } from './data';
import { dataScript, dotted, Html, html, type Content } from './html';
import { anchorOf, type Picture, type Subject, type Topic } from './picture';
import { remarks } from './remarks';
import { count, sentence, STANDING_MEANINGS } from './words';

export interface Column {
  readonly title: string;
  /** In the URL, and as the class of its cells. */
  readonly name: string;
  readonly unsorted?: true;
}

export interface Cell {
  readonly content: Content;
  /** What it sorts by. */
  readonly key?: string;
}

/** What a row opens to. */
export interface Details {
  readonly summary: Content;
  readonly body: Content;
  /** The further items of the list with the class `continued`. */
  readonly more?: readonly Html[];
}

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly lead: Content;
  /** What a row that is no heading stands for. */
  readonly noun: string;
  readonly plural?: string;
  readonly columns: readonly Column[];
}

interface Draft {
  readonly anchor: string;
  readonly topic?: Topic;
  /** By column; a heading has only its last. */
  readonly cells: readonly Cell[];
  readonly details?: Details;
  readonly under?: number;
  readonly heading?: { readonly title: string; readonly detail: Content };
}

export const STANDING_COLUMN: Column = { title: 'Held as', name: 'standing' };

/** A cell of plain text, and a line of smaller text under it. */
export function cell(text: string | undefined, below?: Content): Cell {
  return { key: text, content: [text, below && html` <small>${below}</small>`] };
}

const isEmpty = ({ content }: Cell): boolean => html`${content}`.markup === '';

/** A searchable table. Its first page is markup, so it reads without scripts; every row is also there as data. */
export class Table {
  private readonly drafts: Draft[] = [];
  /** The words that the last column uses. */
  private readonly standings = new Set<keyof typeof STANDING_MEANINGS>();

  constructor(
    private readonly picture: Picture,
    readonly section: Section,
  ) {}

  get anchors(): string[] {
    return this.drafts.map(({ anchor }) => anchor);
  }

  /** Such as `14 machines`. */
  get total(): string {
    return count(
      this.drafts.filter(({ heading }) => !heading).length,
      this.section.noun,
      this.section.plural,
    );
  }

  /** Adds a row over the whole width, and gives its index. */
  addHeading(entry: Entry, title: string, detail: Content, under?: number): number {
    const cells = [this.standingCell(entry)];
    return this.drafts.push({ ...this.placeOf(entry), cells, under, heading: { title, detail } }) - 1;
  }

  /** `cells` lacks the last column, which says how the object is held. */
  addObject(subject: Entry | Subject, cells: readonly Cell[], details?: Details, under?: number): void {
    const standing = this.standingCell('attrs' in subject ? subject : undefined);
    this.drafts.push({ ...this.placeOf(subject), cells: [...cells, standing], details, under });
  }

  /** Adds a row that is there only for its remarks. */
  addTopic(topic: Topic, title: Cell): void {
    this.drafts.push({
      anchor: topic.anchor,
      topic,
      cells: [title, { content: remarks(this.picture, topic) }],
    });
  }

  render(): Html {
    const { id, title, lead } = this.section;
    const items = this.drafts.filter(({ heading }) => !heading);
    const shown = this.section.columns.map(
      (_, at) => items.length === 0 || items.some(({ cells }) => !isEmpty(cells[at])),
    );
    const rows = this.drafts.map((draft) => this.rowOf(draft, shown));
    const headers = this.section.columns
      .filter((_, at) => shown[at])
      .map(
        ({ title, name, unsorted }) =>
          html`<th scope="col" class="${name}" ${!unsorted && html`data-column="${name}"`}>${title}</th>`,
      );
    const terms = [...this.standings].map(
      (word) => html`<li><b>${sentence(word)}:</b> ${STANDING_MEANINGS[word]}</li>`,
    );
    const cut = html`<noscript
      ><p>These are the first ${PAGE_SIZE} rows. Allow scripts to see the rest.</p></noscript
    >`;
    return html`<section id="${id}" aria-labelledby="${id}-title" data-total="${this.total}">
      <h2 id="${id}-title" tabindex="-1">
        ${title} <span class="count">${this.total}</span> ${this.tally()}
      </h2>
      <div class="lead">${lead}</div>
      <table aria-labelledby="${id}-title">
        <thead>
          <tr>
            ${headers}
          </tr>
        </thead>
        ${rows.slice(0, PAGE_SIZE).map(({ markup }) => new Html(markup))}
      </table>
      <p class="nothing" hidden>Nothing here matches.</p>
      <div class="pager" hidden>
        <button type="button" value="-1" aria-label="Previous page of ${title}">Previous</button>
        <span role="status"></span>
        <button type="button" value="1" aria-label="Next page of ${title}">Next</button>
      </div>
      ${
        terms.length > 0 &&
        html`<ul class="legend terms">
          ${terms}
        </ul>`
      }
      ${rows.length > PAGE_SIZE && cut} ${dataScript(rows)}
    </section>`;
  }

  /** Over all tables, these add up to the figures of the summary. */
  private tally(): Content {
    const sum = (part: 'findings' | 'verdicts'): number =>
      this.drafts.reduce((total, { topic }) => total + (topic?.[part].length ?? 0), 0);
    const [findings, verdicts] = [sum('findings'), sum('verdicts')];
    const parts = [
      findings > 0 && count(findings, 'finding'),
      verdicts > 0 && count(verdicts, 'planned change'),
    ];
    return findings + verdicts > 0 && html`<span class="share">${dotted(parts)}</span>`;
  }

  private placeOf(subject: Subject): Pick<Draft, 'anchor' | 'topic'> {
    return { anchor: anchorOf(subject), topic: this.picture.topicOf(subject) };
  }

  private rowOf({ anchor, topic, cells, details, under, heading }: Draft, shown: readonly boolean[]): Row {
    const columns = this.section.columns.filter((_, at) => shown[at]);
    const kept = heading ? cells : cells.filter((_, at) => shown[at]);
    const first = heading
      ? html`<th colspan="${columns.length - 1}" scope="rowgroup">
            ${heading.title} <span class="aside">${heading.detail}</span>
          </th>
          <td class="standing">${cells[0].content}</td>`
      : kept.map(({ content }, at) =>
          at === 0
            ? html`<th scope="row">${content}</th>`
            : html`<td class="${columns[at].name}">${content}</td>`,
        );
    const wide = (style: string, content: Content): Html =>
      html`<tr class="${style}">
        <td colspan="${columns.length}">${content}</td>
      </tr>`;
    const said = topic && columns.includes(STANDING_COLUMN) && wide('said', remarks(this.picture, topic));
    const opens =
      details &&
      wide(
        'opens',
        html`<details>
          <summary>${details.summary}</summary>
          ${details.body}
        </details>`,
      );
    const style = !heading ? 'item' : under === undefined ? 'group' : 'subgroup';
    return {
      markup: html`<tbody class="${style}" id="${anchor}" tabindex="-1">
        <tr>
          ${first}
        </tr>
        ${said}${opens}
      </tbody>`.markup,
      anchor,
      under,
      heading: heading && html`${heading.title}`.markup,
      changed: topic && true,
      keys: heading ? undefined : kept.map(({ key = '' }) => sortKey(key)),
      more: details?.more?.length ? details.more.map(({ markup }) => markup) : undefined,
    };
  }

  /** With no entry, it is something of MAAS's that no project can hold. */
  private standingCell(entry: Entry | undefined): Cell {
    const word = entry ? (this.picture.standingOf(entry) ?? 'built in') : 'not counted';
    this.standings.add(word);
    return { key: word, content: word === 'unknown' ? html`<b>Unknown</b>` : sentence(word) };
  }
}
