import type { KindName } from '../model/kind';

/** An object of the estate, as a value in a program. */
export interface Reference {
  readonly type: 'reference';
  readonly kind: KindName;
  readonly key: string;
  /** One partition of the disk, counted from 1. */
  readonly partition?: number;
}

export type Props = Readonly<Record<string, Expression>>;

/** The only things that generated code can say. Text from MAAS is always a `literal` or the name of a prop. */
export type Expression =
  | { readonly type: 'literal'; readonly value: string | number | boolean }
  | { readonly type: 'array'; readonly items: readonly Expression[] }
  | { readonly type: 'object'; readonly props: Props }
  /** `owner.member` of the library, called if there are `args`. */
  | {
      readonly type: 'member';
      readonly owner: string;
      readonly member: string;
      readonly args?: readonly Expression[];
    }
  | Reference;

/** What things are called at one place of a program. Asking for a name imports it where that is needed. */
export interface Names {
  library(name: string): string;
  /** `asParent` asks for an expression that has the `addXxx` methods. */
  object(kind: KindName, key: string, asParent?: boolean): string;
}

/** Plain data as an expression. */
export function data(value: unknown): Expression {
  if (Array.isArray(value)) return { type: 'array', items: value.map(data) };
  if (typeof value !== 'object') return { type: 'literal', value: value as string | number | boolean };
  const given = Object.entries(value ?? {}).filter(([, item]) => item !== undefined && item !== null);
  return { type: 'object', props: Object.fromEntries(given.map(([name, item]) => [name, data(item)])) };
}

/** Characters that a reader cannot see, or that an editor may change: all but the space. */
const INVISIBLE = /(?! )[\p{C}\p{Z}]/gu;
const SHORT_ESCAPES = new Map([
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

function escaped(character: string): string {
  return SHORT_ESCAPES.get(character) ?? `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

export function quoted(text: string, quote = "'"): string {
  const body = text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replace(INVISIBLE, escaped);
  return quote + body + quote;
}

/** Text of several lines, such as a script, keeps its lines. */
function template(text: string): string {
  const body = text
    .replace(/[\\`]|\$(?=\{)/g, '\\$&')
    .replace(INVISIBLE, (character) => ('\n\t'.includes(character) ? character : escaped(character)))
    // Editors trim the ends of lines.
    .replace(/[ \t](?=\n)/g, escaped);
  return `\`${body}\``;
}

export function propertyName(name: string, quote?: string): string {
  // Without the brackets, this name would set the object's prototype.
  if (name === '__proto__') return `[${quoted(name, quote)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : quoted(name, quote);
}

export function printProperty(name: string, value: Expression, names: Names, quote?: string): string {
  return `${propertyName(name, quote)}: ${print(value, names, quote)}`;
}

/** An expression as source text, on one line apart from text that has several. */
export function print(expression: Expression, names: Names, quote?: string): string {
  const all = (items: readonly Expression[]): string =>
    items.map((item) => print(item, names, quote)).join(', ');
  switch (expression.type) {
    case 'literal': {
      const { value } = expression;
      if (typeof value !== 'string') return String(value);
      return /\n./s.test(value) ? template(value) : quoted(value, quote);
    }
    case 'array':
      return `[${all(expression.items)}]`;
    case 'object': {
      const props = Object.entries(expression.props);
      const body = props.map(([name, value]) => printProperty(name, value, names, quote)).join(', ');
      return props.length > 0 ? `{ ${body} }` : '{}';
    }
    case 'member': {
      const { owner, member, args } = expression;
      return `${names.library(owner)}.${member}${args ? `(${all(args)})` : ''}`;
    }
    case 'reference': {
      const { kind, key, partition } = expression;
      return names.object(kind, key) + (partition === undefined ? '' : `.partition(${partition})`);
    }
  }
}
