import { isAlias, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import { UserError, type Problem } from '../../model/problem';
import { shown } from '../../model/values';
import { isList, Mapping, NULL_WORD, type Data } from '../data';
import { MAX_DEPTH, parseYaml, TOO_DEEP, type Syntax } from './parse';

// Enough for any number of machines that merge one large template, and far too few for aliases that multiply one another.
const FREE_VALUES = 500_000;
const VALUES_PER_WRITTEN = 100;
const MOST_VALUES = 10_000_000;
const CHARACTERS_PER_VALUE = 100;

interface Anchored {
  readonly data: Data;
  readonly size: number;
  readonly height: number;
}

export function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.type === 'PLAIN' && key.source === '<<';
}

export function keyText(key: ParsedNode): string | undefined {
  return isScalar(key) ? String(key.value ?? '') : undefined;
}

function scalarData({ type, tag, value }: Scalar): Data {
  const text = String(value ?? '');
  if (type !== 'PLAIN' || tag !== undefined) return text;
  if (text === '' || text === '~' || text === 'Null' || text === 'NULL') return null;
  return text === 'null' ? NULL_WORD : text;
}

/** Resolves aliases and merge keys in one pass; the library searches the document for each alias. */
export class Resolver {
  readonly problems: Problem[] = [];
  private readonly anchors = new Map<string, Anchored>();
  private written = 0;
  private expanded = 0;
  private deepest = 0;

  constructor(
    private readonly file: string,
    private readonly syntax: Syntax,
    private readonly onNode?: (node: ParsedNode, data: Data) => void,
  ) {}

  resolve(node: ParsedNode | null, depth = 0): Data {
    if (!node) return null;
    if (depth > MAX_DEPTH) throw new UserError(this.at(node, TOO_DEEP.message, TOO_DEEP.remedy));
    const [sizeBefore, deepestBefore] = [this.expanded, this.deepest];
    // The anchor is undefined until its node ends, so that a node cannot contain itself.
    if (node.anchor) this.anchors.delete(node.anchor);
    this.deepest = depth;
    this.written++;
    this.expanded++;
    const data = this.contents(node, depth);
    const [size, height] = [this.expanded - sizeBefore, this.deepest - depth];
    if (node.anchor) this.anchors.set(node.anchor, { data, size, height });
    this.deepest = Math.max(this.deepest, deepestBefore);
    this.onNode?.(node, data);
    return data;
  }

  private at(node: ParsedNode, message: string, remedy: string): Problem {
    return { file: this.file, line: this.syntax.lineOf(node.range[0]), message, remedy };
  }

  private contents(node: ParsedNode, depth: number): Data {
    if (isAlias(node)) return this.follow(node, node.source, depth);
    if (isSeq(node)) return node.items.map((item) => this.resolve(item, depth + 1));
    if (!isScalar(node)) return this.mapping(node, depth);
    this.expanded += (node.range[1] - node.range[0]) / CHARACTERS_PER_VALUE;
    return scalarData(node);
  }

  private follow(node: ParsedNode, name: string, depth: number): Data {
    const target = this.anchors.get(name);
    if (!target) {
      // The name is not shown: it may be a password that starts with *.
      const remedy = 'define the anchor earlier in this file, or quote text that starts with *';
      throw new UserError(this.at(node, 'an alias names no anchor that ends before it', remedy));
    }
    this.expanded += target.size;
    this.deepest = depth + target.height;
    if (this.deepest > MAX_DEPTH) throw new UserError(this.at(node, TOO_DEEP.message, TOO_DEEP.remedy));
    if (this.expanded > Math.min(MOST_VALUES, FREE_VALUES + VALUES_PER_WRITTEN * this.written)) {
      const remedy = 'use fewer aliases of aliases, or move what machines share under groups';
      throw new UserError(this.at(node, 'its aliases expand to too many values', remedy));
    }
    return target.data;
  }

  private mapping(node: YAMLMap.Parsed, depth: number): Mapping {
    const mapping = new Mapping();
    const lines = (mapping.lines = new Map<string, number>());
    const merged: Mapping[] = [];
    for (const { key, value } of node.items) {
      const name = keyText(key);
      if (key.anchor) this.resolve(key, depth + 1);
      const data = this.resolve(value, depth + 1);
      if (name === undefined) {
        this.problems.push(this.at(key, 'a key is not plain text', 'write a name, or quote it'));
      } else if (isMergeKey(key)) {
        const sources = isList(data) ? data : [data];
        if (sources.every((source) => source instanceof Mapping)) merged.push(...sources);
        else this.problems.push(this.at(key, '<< merges something that is not a map', 'write <<: *ANCHOR'));
      } else if (value === null && /(pass|secret|token|key|k_g)\w{0,20}[\s:=]/i.test(name)) {
        // `{ password:hunter2 }` is one key, which the message about an unknown field would print.
        this.problems.push(this.at(key, 'a key runs into its value', 'put a colon and a space between'));
      } else if (mapping.has(name)) {
        const message = `${shown(name)} is written twice, here and at ${this.file}:${lines.get(name)}`;
        this.problems.push(this.at(key, message, 'join the two, or give one another key'));
      } else {
        mapping.set(name, data);
        lines.set(name, this.syntax.lineOf(key.range[0]));
      }
    }
    for (const source of merged) {
      for (const [name, line] of source.lines ?? []) {
        if (mapping.has(name)) continue;
        mapping.set(name, source.get(name) ?? null);
        lines.set(name, line);
      }
    }
    return mapping;
  }
}

/** Reads YAML as text. What stops the reading is thrown; the rest is among `problems`. */
export function readYaml(file: string, text: string): { data: Data; problems: readonly Problem[] } {
  const syntax = parseYaml(file, text);
  const resolver = new Resolver(file, syntax);
  return { data: resolver.resolve(syntax.root), problems: resolver.problems };
}
