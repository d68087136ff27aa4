import { Alias, Document, Pair, Scalar, YAMLMap, YAMLSeq, type Node } from 'yaml';
import { isList, Mapping, NULL_WORD, type Data } from '../data';

const LINE_WIDTH = 120;
const PLAIN = /^[\p{L}\p{N}_/](?:[\p{L}\p{N}_/.@+=()-]|:(?=[^ ])| (?=[^ ]))*$/u;
/** Text that another YAML reader, or a formatter, would turn into a value with a different spelling. */
const AMBIGUOUS = /^(null|true|false|yes|no|on|off|0[box][\da-f_]+|[\d_]+\.?\d*(e[+-]?\d+)?)$/i;
const KEEPS_ITS_SPELLING = /^(true|false|(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?)$/;
/** Lines that a `|` block holds without indicators, which would not survive a change of indentation. */
const LITERAL = /^(?=[^]*\n)\S(?:[^\p{C}\p{Zl}\p{Zp}]|[\n\t])*(?<=\S\n?)$/u;

function scalar(text: string, multiline: boolean): Scalar {
  const node = new Scalar(text);
  if (multiline && text.includes('\n') && LITERAL.test(text)) node.type = 'BLOCK_LITERAL';
  else if (!PLAIN.test(text) || (AMBIGUOUS.test(text) && !KEEPS_ITS_SPELLING.test(text))) {
    node.type = 'QUOTE_DOUBLE';
  }
  return node;
}

/** About how many columns the data takes on one line. */
function widthOf(data: Data): number {
  if (typeof data === 'string') return data.includes('\n') ? Infinity : data.length;
  if (isList(data)) return data.reduce((sum: number, item) => sum + widthOf(item) + 2, 0);
  if (!(data instanceof Mapping)) return 1;
  if (data.block && data.size > 0) return Infinity;
  let width = 2;
  for (const [key, value] of data) width += key.length + widthOf(value) + 4;
  return width;
}

/** `column` is where the value would start on its key's line; without it, all goes on one line. */
function nodeOf(data: Data, indent: number, column?: number): Node {
  if (typeof data === 'string') return scalar(data, column !== undefined);
  if (data === null || data === NULL_WORD) return new Scalar(data === null ? '~' : 'null');
  const flow = column === undefined || column + widthOf(data) <= LINE_WIDTH;
  const child = (value: Data, offset: number): Node =>
    nodeOf(value, indent + 2, flow ? undefined : indent + offset + 2);
  if (isList(data)) {
    const items = data.map((item) => child(item, 0));
    return Object.assign(new YAMLSeq(), { flow, items });
  }
  const items = [...data].map(([key, value]) => new Pair(scalar(key, false), child(value, key.length)));
  if (data.merges !== undefined) items.unshift(new Pair(new Scalar('<<'), new Alias(data.merges)));
  return Object.assign(new YAMLMap(), { flow, items });
}

function print(contents: Node): string {
  const document = new Document(undefined, { schema: 'failsafe' });
  document.contents = contents;
  const options = { lineWidth: 0, doubleQuotedAsJSON: true, verifyAliasOrder: false };
  return (
    document
      .toString(options)
      // JSON leaves these unescaped, and other readers take them for line breaks or refuse them.
      .replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, (sign) => {
        return `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
      })
  );
}

/** Whole lines that hold the pairs, `indent` spaces in. */
export function writePairs(pairs: Iterable<readonly [string, Data]>, indent = 0): string {
  const text = print(nodeOf(new Mapping(pairs), indent, Infinity));
  return indent === 0 ? text : text.replace(/^(?=.)/gm, ' '.repeat(indent));
}

/** The data on one line. */
export function writeInline(data: Data): string {
  return print(nodeOf([data], 0))
    .slice(1, -2)
    .trim();
}

/** A whole file, with an empty line between its top-level keys. */
export function writeYaml(root: Mapping): string {
  return [...root].map((pair) => writePairs([pair])).join('\n');
}
