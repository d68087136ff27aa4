// One table of the page. It only chooses among rows that were escaped when the report was made.
import { compareKeys } from '../../lookup/order';
import { PAGE_SIZE, type Row } from '../data';
import { dataIn, element, find } from './dom';

/** How many more items a long list shows at each press. */
const MORE_AT_ONCE = 500;

export interface Filter {
  readonly words: readonly string[];
  /** The anchors of the rows that hold exactly what was typed. They come first. */
  readonly exact: ReadonlySet<string>;
  readonly onlyChanged: boolean;
}

export interface Actions {
  sort(section: string, column: string | undefined): void;
  turn(list: List, page: number): void;
}

const textOf = (markup: string): string =>
  markup.replace(/<[^>]*>/g, ' ').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));

const isItem = (row: Row): boolean => row.heading === undefined;

export class List {
  readonly id: string;
  private readonly rows: readonly Row[];
  private readonly table: HTMLTableElement;
  private readonly headers: HTMLTableCellElement[];
  private readonly texts = new Map<Row, string>();
  /** The anchors of the rows whose details the reader has opened, and how many further items each shows. */
  private readonly opened = new Map<string, number>();
  private sorted: { readonly by?: string; readonly rows: readonly Row[] };
  private matches: readonly Row[] = [];
  private page = 1;

  constructor(
    readonly section: HTMLElement,
    actions: Actions,
  ) {
    this.id = section.id;
    this.rows = dataIn<Row[]>(find('script', section));
    this.sorted = { rows: this.rows };
    this.table = find<HTMLTableElement>('table', section);
    this.headers = [...section.querySelectorAll<HTMLTableCellElement>('thead th')];
    for (const header of this.headers) {
      const { column } = header.dataset;
      if (column === undefined) continue;
      const button = element('button', ...header.childNodes);
      header.append(button);
      // Ascending, then descending, then back to the headings.
      const next = (): string | undefined =>
        this.sorted.by === column ? `-${column}` : this.sorted.by === `-${column}` ? undefined : column;
      button.addEventListener('click', () => actions.sort(this.id, next()));
    }
    for (const button of this.pagerButtons()) {
      button.addEventListener('click', () => actions.turn(this, this.page + Number(button.value)));
    }
    this.table.addEventListener(
      'toggle',
      ({ target }) => this.noteToggle(target as HTMLDetailsElement),
      true,
    );
    this.table.addEventListener('click', ({ target }) => {
      if (target instanceof HTMLElement && target.matches('button.more')) this.showMore(target);
    });
  }

  get summary(): string {
    return find('.count', this.section).textContent ?? '';
  }

  has(anchor: string): boolean {
    return this.rows.some((row) => row.anchor === anchor);
  }

  /** The page that a row is on, unless the filter hides it. */
  pageOf(anchor: string): number | undefined {
    const index = this.matches.findIndex((row) => row.anchor === anchor);
    return index < 0 ? undefined : Math.floor(index / PAGE_SIZE) + 1;
  }

  open(anchor: string): void {
    if (!this.opened.has(anchor)) this.opened.set(anchor, 0);
  }

  choose({ words, exact, onlyChanged }: Filter, sort: string | undefined): void {
    if (sort !== this.sorted.by) this.sortBy(sort);
    const rows = this.sorted.rows.filter((row) => row.changed || !onlyChanged);
    const fits = (row: Row): boolean =>
      !exact.has(row.anchor) && words.every((word) => this.textOf(row).includes(word));
    this.matches = [...rows.filter(({ anchor }) => exact.has(anchor)), ...rows.filter(fits)];
    const { total } = this.section.dataset;
    const amount = this.matches.filter(isItem).length.toLocaleString('en');
    find('.count', this.section).textContent =
      words.length > 0 || onlyChanged ? `${amount} of ${total}` : `${total}`;
  }

  /** Draws a page, or for a print all of them. */
  draw(wanted: number | 'all' = this.page): void {
    const pages = Math.max(1, Math.ceil(this.matches.length / PAGE_SIZE));
    if (wanted !== 'all') this.page = Math.min(Math.max(1, wanted), pages);
    const start = (this.page - 1) * PAGE_SIZE;
    const rows = wanted === 'all' ? this.matches : this.matches.slice(start, start + PAGE_SIZE);
    for (const body of [...this.table.tBodies]) body.remove();
    const shown = this.sorted.by ? rows : this.withHeadings(rows);
    this.table.insertAdjacentHTML('beforeend', shown.map(({ markup }) => markup).join(''));
    for (const row of rows) this.reopen(row, wanted === 'all');
    this.table.hidden = rows.length === 0;
    find('.nothing', this.section).hidden = rows.length > 0;
    find('.pager', this.section).hidden = pages < 2;
    find('.pager span', this.section).textContent = `Page ${this.page} of ${pages}`;
    const [previous, next] = this.pagerButtons();
    previous.disabled = this.page === 1;
    next.disabled = this.page === pages;
  }

  /** Has the text of every row ready before the first search. */
  prepare(): void {
    for (const row of this.rows) this.textOf(row);
  }

  private pagerButtons(): HTMLButtonElement[] {
    return [...this.section.querySelectorAll<HTMLButtonElement>('.pager button')];
  }

  private headingsOver({ under }: Row): Row[] {
    return under === undefined ? [] : [...this.headingsOver(this.rows[under]), this.rows[under]];
  }

  /** Each row, after those of its headings that the row before it does not share. */
  private withHeadings(rows: readonly Row[]): Row[] {
    return rows.flatMap((row, index) => {
      const before = index > 0 ? [...this.headingsOver(rows[index - 1]), rows[index - 1]] : [];
      return [...this.headingsOver(row), row].filter((one) => !before.includes(one));
    });
  }

  private textOf(row: Row): string {
    let text = this.texts.get(row);
    if (text === undefined) {
      const headings = this.headingsOver(row).map(({ heading }) => heading);
      text = textOf([row.markup, ...(row.more ?? []), ...headings].join(' ')).toLowerCase();
      this.texts.set(row, text);
    }
    return text;
  }

  /** A sorted table has no headings, but those that have drift or a verdict stay, at its end. */
  private sortBy(sort: string | undefined): void {
    const descending = sort?.startsWith('-') ?? false;
    const at = this.headers.findIndex(
      ({ dataset }) => dataset.column && dataset.column === sort?.replace(/^-/, ''),
    );
    this.headers.forEach(
      (header, index) => (header.ariaSort = index !== at ? null : descending ? 'descending' : 'ascending'),
    );
    this.table.classList.toggle('sorted', at >= 0);
    if (at < 0) return void (this.sorted = { rows: this.rows });
    const items = this.rows
      .filter(isItem)
      .sort((a, b) => compareKeys(a.keys?.[at] ?? '', b.keys?.[at] ?? '', descending));
    this.sorted = { by: sort, rows: [...items, ...this.rows.filter((row) => !isItem(row) && row.changed)] };
  }

  private noteToggle(details: HTMLDetailsElement): void {
    const anchor = details.closest('tbody')?.id ?? '';
    if (details.open) this.open(anchor);
    else this.opened.delete(anchor);
  }

  private reopen(row: Row, whole: boolean): void {
    const extra = this.opened.get(row.anchor);
    const details = extra !== undefined && document.getElementById(row.anchor)?.querySelector('details');
    if (!details) return;
    details.open = true;
    if (row.more) this.extend(details, row.more, 0, whole ? row.more.length : extra);
  }

  private showMore(button: HTMLElement): void {
    const body = button.closest('tbody');
    const row = this.rows.find(({ anchor }) => anchor === body?.id);
    if (!body || !row?.more) return;
    const shown = this.opened.get(row.anchor) ?? 0;
    this.opened.set(row.anchor, shown + MORE_AT_ONCE);
    this.extend(body, row.more, shown, shown + MORE_AT_ONCE);
  }

  private extend(within: HTMLElement, items: readonly string[], from: number, to: number): void {
    find('.continued', within).insertAdjacentHTML('beforeend', items.slice(from, to).join(''));
    const button = find('button.more', within);
    button.hidden = to >= items.length;
    button.textContent = `Show more (${(items.length - to).toLocaleString('en')} left)`;
  }
}
