/** Markup that is safe to put in a page as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

/** `false` and `undefined` give nothing, so that a condition can stand in a template. */
export type Content = Html | string | number | false | undefined | readonly Content[];

/** Control characters, and the marks that reorder the text around them. */
const UNSEEN = /(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

function markupOf(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(markupOf).join('');
  // The page's search undoes these, and knows only the numeric form.
  return String(content)
    .replace(UNSEEN, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values stay text, in an element or a quoted attribute. The source's indentation is dropped. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part.replace(/\n\s*/g, ' ') + markupOf(values[index])).join(''));
}

/** JSON for the page's script, in which no text can end the element. */
export function dataScript(data: unknown, id?: string): Html {
  const json = JSON.stringify(data)
    .replace(UNSEEN, '\ufffd')
    .replace(/<(?=\/?script|!--)/gi, '\\u003c');
  return new Html(`<script type="application/json"${id ? ` id="${id}"` : ''}>${json}</script>`);
}

/** The items that are there, with a dot between them. */
export function dotted(items: readonly Content[]): Content {
  const present = items.filter(Boolean);
  return present.length > 0 && present.map((item, index) => [index > 0 && ' · ', item]);
}
