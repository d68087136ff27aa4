// What the reader has chosen to see. It lives in the URL's fragment, so reload, Back and a shared link keep it.

export interface View {
  readonly search: string;
  readonly onlyChanged: boolean;
  /** By section: a column's name, with a minus before it for descending order. */
  readonly sort: Readonly<Record<string, string | undefined>>;
  /** By section, counting from 1. */
  readonly page: Readonly<Record<string, number | undefined>>;
  /** The id of the row or section to go to. */
  readonly at?: string;
}

export function readView(hash: string): View {
  const text = hash.replace(/^#/, '');
  // A plain link to an element works without the script too.
  const fields = new URLSearchParams(text.includes('=') ? text : { at: text });
  const bySection = (prefix: string): [string, string][] =>
    [...fields].flatMap(([name, value]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), value] as [string, string]] : [],
    );
  return {
    search: fields.get('q') ?? '',
    onlyChanged: fields.has('changed'),
    sort: Object.fromEntries(bySection('sort.')),
    page: Object.fromEntries(
      bySection('page.').map(([section, page]) => [section, Number.parseInt(page) || 1]),
    ),
    at: fields.get('at') || undefined,
  };
}

export function hashOf({ search, onlyChanged, sort, page, at }: View): string {
  const fields = new URLSearchParams();
  if (search) fields.set('q', search);
  if (onlyChanged) fields.set('changed', '1');
  for (const [section, column] of Object.entries(sort)) if (column) fields.set(`sort.${section}`, column);
  for (const [section, number = 1] of Object.entries(page))
    if (number > 1) fields.set(`page.${section}`, String(number));
  if (at) fields.set('at', at);
  return `#${fields}`;
}
