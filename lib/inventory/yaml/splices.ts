import { isMap, isSeq, type Pair, type ParsedNode } from 'yaml';
import { Mapping, type Data } from '../data';
import { writeInline, writePairs } from './write';

export type ParsedPair = Pair<ParsedNode, ParsedNode | null>;

interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** A pair on one line, as it stands between braces. */
export function inlinePair(key: string, data: Data): string {
  return writeInline(new Mapping([[key, data]])).slice(2, -2);
}

/** Changes to a YAML text, by offsets into the original. All other bytes stay. */
export class Splices {
  private readonly splices: Splice[] = [];

  constructor(readonly text: string) {}

  replace(from: number, to: number, text: string): void {
    this.splices.push({ from, to, text });
  }

  lineStart(offset: number): number {
    const start = offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
    return start === 0 && this.text.startsWith('\ufeff') ? 1 : start;
  }

  /** Where the next line starts. */
  lineEnd(offset: number): number {
    return this.text.indexOf('\n', offset) + 1 || this.text.length;
  }

  /** What a sticky pattern matches at an offset. */
  private match(pattern: RegExp, offset: number): string {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  indentAt(offset: number): number {
    return this.match(/ */y, this.lineStart(offset)).length;
  }

  private afterKey({ key }: ParsedPair): number {
    return key.range[1] + this.match(/\s*:/y, key.range[1]).length;
  }

  /** Where a node's own text ends. The parser's range may take in the comments and lines after it. */
  endOf(node: ParsedNode): number {
    if (isMap(node) && !node.flow) return this.endOfPair(node.items[node.items.length - 1]);
    if (isSeq(node) && !node.flow) return this.endOf(node.items[node.items.length - 1]);
    let end = node.range[1];
    while (/[ \t\r\n]/.test(this.text[end - 1] ?? '')) end--;
    return end;
  }

  endOfPair(pair: ParsedPair): number {
    return Math.max(this.afterKey(pair), pair.value ? this.endOf(pair.value) : 0);
  }

  isOneLine(pair: ParsedPair): boolean {
    return !this.text.slice(pair.key.range[0], this.endOfPair(pair)).includes('\n');
  }

  /** Removes the lines from one offset to another. */
  removeLines(from: number, to: number): void {
    this.replace(this.lineStart(from), this.lineEnd(to), '');
  }

  /** Adds whole lines after the one at `offset`, and after the comments that are nested under that. */
  addLines(offset: number, indent: number, lines: string): void {
    const end = this.lineEnd(offset);
    const at = end + this.match(new RegExp(`(?: {${indent + 1},}#.*\\r?\\n)*`, 'y'), end).length;
    this.replace(at, at, lines);
  }

  /** Writes another value for a pair. A comment on its first line stays there. */
  replaceValue(pair: ParsedPair, key: string, data: Data, inFlow: boolean): void {
    const [from, to] = [this.afterKey(pair), this.endOfPair(pair)];
    if (inFlow)
      return this.replace(from, to, `${this.text[from - 1] === ':' ? '' : ':'} ${writeInline(data)}`);
    const indent = this.indentAt(pair.key.range[0]);
    const keyLength = writePairs([[key, null]], indent).length - ' ~\n'.length;
    const [head, ...rest] = writePairs([[key, data]], indent)
      .slice(keyLength, -1)
      .split('\n');
    const after = this.match(/[ \t]+#.*/y, to);
    const comment = this.isOneLine(pair) ? after : /[ \t]+#.*/.exec(this.match(/[^\r\n"']*.*/y, from))?.[0];
    const lines = [head + (comment ?? ''), ...rest];
    // A `|` block would swallow a comment that is indented under it.
    if (/^\s*\|/m.test(head) && this.match(new RegExp(`\\s* {${indent + 1}}#`, 'y'), this.lineEnd(to))) {
      return this.replace(from, to, ` ${writeInline(data)}`);
    }
    this.replace(from, to + after.length, lines.join('\n'));
  }

  toString(): string {
    const newline = this.text.includes('\r\n') ? '\r\n' : '\n';
    const parts: string[] = [];
    let done = 0;
    // The sort is stable, so what is added at one spot stays in order, the innermost first.
    for (const { from, to, text } of this.splices.sort((a, b) => a.from - b.from || a.to - b.to)) {
      parts.push(this.text.slice(done, from), text.replaceAll('\n', newline));
      done = Math.max(done, to);
    }
    return parts.join('') + this.text.slice(done);
  }
}
