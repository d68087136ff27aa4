import { UserError, type Problem } from '../../model/problem';
import { shown } from '../../model/values';
import { isList, Mapping, NULL_WORD, type Data } from '../data';
import type { MemoryBudget } from '../memory';

export const MAX_DEPTH = 64;

export const TOO_DEEP = {
  message: `it is nested more than ${MAX_DEPTH} levels deep`,
  remedy: 'check its brackets and indentation',
};

// Enough for any number of machines that merge one large template, and far too few for aliases that multiply one another.
const FREE_VALUES = 500_000;
const VALUES_PER_WRITTEN = 100;
const MOST_VALUES = 10_000_000;
const CHARACTERS_PER_VALUE = 100;
/** The names and values that a file repeats turn up among its first few thousand. */
const MOST_SHARED_TEXTS = 4000;

/** The memory that data takes, as measured. A key on a line of its own also has that line noted. */
const BYTES = { value: 40, list: 24, map: 240, key: 72, keyOnOwnLine: 160, anchor: 160, problem: 400 };

/** A node of a document. A list is followed by its items, and a map by each key and its value. */
export interface YamlNode {
  /** `absent` is the value of a key that has no colon. */
  readonly type: 'scalar' | 'alias' | 'list' | 'map' | 'absent';
  readonly line: number;
  readonly anchor: string | undefined;
  /** A scalar's value, or the anchor that an alias names. */
  readonly text: string;
  /** It is a scalar without quotes or a tag. */
  readonly isPlain: boolean;
}

/** Gives the nodes of a document in order, and `undefined` at the end of each list and map. */
export type NextNode<N extends YamlNode = YamlNode> = () => N | undefined;

interface Anchored {
  readonly data: Data;
  readonly size: number;
  readonly height: number;
}

function scalarData(text: string, isPlain: boolean): Data {
  if (!isPlain) return text;
  if (text === '' || text === '~' || text === 'Null' || text === 'NULL') return null;
  return text === 'null' ? NULL_WORD : text;
}

/** Makes data of a document's nodes, and resolves aliases and merge keys in the same pass. */
export class Resolver<N extends YamlNode = YamlNode> {
  readonly problems: Problem[] = [];
  /** How many values there are so far, with those that aliases repeat. */
  expanded = 0;
  private readonly anchors = new Map<string, Anchored>();
  private readonly texts = new Map<string, string>();
  private written = 0;
  private deepest = 0;

  constructor(
    private readonly file: string,
    private readonly next: NextNode<N>,
    private readonly budget: MemoryBudget,
    private readonly onNode?: (node: N, data: Data) => void,
  ) {}

  document(): Data {
    return this.resolve(this.next(), 0);
  }

  private resolve(node: N | undefined, depth: number): Data {
    if (!node || node.type === 'absent') return null;
    if (depth > MAX_DEPTH) throw new UserError(this.at(node, TOO_DEEP.message, TOO_DEEP.remedy));
    const sizeBefore = this.expanded;
    const deepestBefore = this.deepest;
    // The anchor is undefined until its node ends, so that a node cannot contain itself.
    if (node.anchor) this.anchors.delete(node.anchor);
    this.deepest = depth;
    this.written++;
    this.expanded++;
    this.budget.spend(BYTES.value + (node.anchor ? BYTES.anchor : 0), node.line);
    const data = this.contents(node, depth);
    if (node.anchor)
      this.anchors.set(node.anchor, { data, size: this.expanded - sizeBefore, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepestBefore);
    this.onNode?.(node, data);
    return data;
  }

  private at({ line }: YamlNode, message: string, remedy: string): Problem {
    this.budget.spend(BYTES.problem);
    return { file: this.file, line, message, remedy };
  }

  private contents(node: N, depth: number): Data {
    if (node.type === 'alias') return this.follow(node, depth);
    if (node.type === 'list') return this.list(depth);
    if (node.type === 'map') return this.mapping(depth);
    this.expanded += node.text.length / CHARACTERS_PER_VALUE;
    return scalarData(this.shared(node.text), node.isPlain);
  }

  /** An equal string that is in the data already, if there is one. Most names and many values are repeats. */
  private shared(text: string): string {
    const known = this.texts.get(text);
    if (known === undefined && this.texts.size < MOST_SHARED_TEXTS) this.texts.set(text, text);
    return known ?? text;
  }

  private follow(node: N, depth: number): Data {
    const target = this.anchors.get(node.text);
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

  private list(depth: number): Data[] {
    const items: Data[] = [];
    this.budget.spend(BYTES.list);
    for (let item = this.next(); item; item = this.next()) items.push(this.resolve(item, depth + 1));
    // An array that grew has room for 17 items, and its copy has none to spare.
    return items.slice();
  }

  private mapping(depth: number): Mapping {
    const mapping = new Mapping();
    const merged: Mapping[] = [];
    this.budget.spend(BYTES.map);
    for (let key = this.next(); key; key = this.next()) {
      if (key.anchor || key.type === 'list' || key.type === 'map') this.resolve(key, depth + 1);
      const name = this.shared(key.text);
      const value = this.next();
      const data = this.resolve(value, depth + 1);
      if (key.type !== 'scalar') {
        this.problems.push(this.at(key, 'a key is not plain text', 'write a name, or quote it'));
      } else if (key.isPlain && name === '<<') {
        const sources = isList(data) ? data : [data];
        if (sources.every((source) => source instanceof Mapping))
          sources.forEach((source) => merged.push(source));
        else this.problems.push(this.at(key, '<< merges something that is not a map', 'write <<: *ANCHOR'));
      } else if (value?.type === 'absent' && /(pass|secret|token|key|k_g)\w{0,20}[\s:=]/i.test(name)) {
        // `{ password:hunter2 }` is one key, which the message about an unknown field would print.
        this.problems.push(this.at(key, 'a key runs into its value', 'put a colon and a space between'));
      } else if (mapping.has(name)) {
        const message = `${shown(name)} is written twice, here and at ${this.file}:${mapping.lineOf(name)}`;
        this.problems.push(this.at(key, message, 'join the two, or give one another key'));
      } else {
        this.set(mapping, key.line, name, data);
      }
    }
    for (const source of merged) {
      for (const [name, data] of source)
        if (!mapping.has(name)) this.set(mapping, source.lineOf(name), name, data);
    }
    return mapping;
  }

  private set(mapping: Mapping, line: number | undefined, name: string, data: Data): void {
    mapping.setAt(line, name, data);
    this.budget.spend(line === mapping.line ? BYTES.key : BYTES.keyOnOwnLine);
  }
}
