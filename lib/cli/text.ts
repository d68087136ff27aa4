import pc from 'picocolors';

export { count } from '../report/words';

/** Control characters, line separators, and the marks that make a terminal reorder what it shows. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const escaped = (character: string): string =>
  NAMED[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text for one line of a terminal, with nothing in it that the terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** The same for a whole document, which keeps its line breaks and tabs. JSON keeps its meaning. */
export function printableDocument(text: string): string {
  return text.replace(UNSAFE, (character) => ('\n\t'.includes(character) ? character : escaped(character)));
}

/** Text that stays text in GitHub's Markdown, inside a table cell too, and mentions nobody. */
export function markdown(text: string): string {
  return printable(text)
    .replace(/[\\`*_{}[\]()<>#+!|~&$]|^[-=]|(?<=^\d+)\.(?!\S)|:(?=\/\/)|(?<=\bwww)\./g, '\\$&')
    .replace(/@/g, '@<!-- -->');
}

type Colour = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

export interface Styled {
  readonly colour: Colour;
  readonly text: Line;
}

/** One line of output. Its strings are always escaped; colour comes only from `style`. */
export type Line = string | Styled | readonly Line[];

const styler =
  (colour: Colour) =>
  (text: Line): Styled => ({ colour, text });

export const style = {
  bold: styler('bold'),
  dim: styler('dim'),
  red: styler('red'),
  green: styler('green'),
  yellow: styler('yellow'),
};

const COLOURS = pc.createColors(true);

export function renderLine(line: Line, coloured: boolean): string {
  if (typeof line === 'string') return printable(line);
  if (!('colour' in line)) return line.map((part) => renderLine(part, coloured)).join('');
  const text = renderLine(line.text, coloured);
  return coloured ? COLOURS[line.colour](text) : text;
}

const MOST_NAMED = 4;

export function someOf(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  return rest > 1
    ? `${names.slice(0, MOST_NAMED).join(', ')} and ${rest.toLocaleString('en')} more`
    : names.join(', ');
}
