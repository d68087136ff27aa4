import { isAlias, isMap, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import { isList, isNothing, Mapping, sameData, type Data } from '../data';
import { MemoryBudget } from '../memory';
import { parseYaml } from './parse';
import { Resolver } from './resolve';
import { inlinePair, Splices, type ParsedPair } from './splices';
import { isMergeKey, keyText, nodesOfTree } from './tree';
import { writeInline, writePairs, writeYaml } from './write';

type Path = readonly string[];
type Addition = readonly [key: string, data: Data];

/** What to write in the map at `path` for a merged key to count as left out; `undefined` if nothing does. */
export type Cancel = (path: Path, key: string) => Data | undefined;

function childrenOf(node: ParsedNode): ParsedNode[] {
  if (isSeq(node)) return node.items;
  return isMap(node) ? node.items.flatMap(({ key, value }) => (value ? [key, value] : [key])) : [];
}

/**
 * Walks a document in order and changes the least text that makes it say what is wanted. An anchor takes
 * its new value along, so each later alias or merge of it is kept, overridden or written out as need be.
 */
class Patcher {
  /** What each anchor that is still in the text will stand for. */
  private readonly anchors = new Map<string, Data>();

  constructor(
    private readonly out: Splices,
    private readonly before: ReadonlyMap<ParsedNode, Data>,
    private readonly cancel: Cancel,
  ) {}

  private aliasesHold(node: ParsedNode): boolean {
    if (isAlias(node)) return sameData(this.anchors.get(node.source), this.before.get(node));
    return childrenOf(node).every((child) => this.aliasesHold(child));
  }

  private keep(node: ParsedNode): void {
    for (const child of childrenOf(node)) this.keep(child);
    if (node.anchor) this.anchors.set(node.anchor, this.before.get(node) ?? null);
  }

  /** Whether the node could be made to say `wanted`. If not, nothing was changed. */
  private patch(node: ParsedNode, wanted: Data, path: Path): boolean {
    if (isAlias(node)) return sameData(this.anchors.get(node.source), wanted);
    if (isMap(node) && wanted instanceof Mapping && wanted.size > 0 && node.items.length > 0) {
      if (!this.patchMap(node, wanted, path)) return false;
    } else if (sameData(this.before.get(node), wanted) && this.aliasesHold(node)) {
      this.keep(node);
    } else if (!(isSeq(node) && isList(wanted) && this.patchList(node, wanted))) {
      return false;
    }
    if (node.anchor) this.anchors.set(node.anchor, wanted);
    return true;
  }

  /** Adds and removes the lines of a list with dashes, so that the comments of the others stay. */
  private patchList(node: YAMLSeq.Parsed, wanted: readonly Data[]): boolean {
    if (node.flow || wanted.length === 0) return false;
    let next = 0;
    for (const item of node.items) {
      if (sameData(this.before.get(item), wanted[next]) && this.aliasesHold(item)) {
        this.keep(item);
        next++;
      } else {
        this.out.removeLines(item.range[0], this.out.endOf(item));
      }
    }
    const indent = this.out.indentAt(node.range[0]);
    const lines = wanted.slice(next).map((item) => `${' '.repeat(indent)}- ${writeInline(item)}\n`);
    this.out.addLines(this.out.endOf(node), indent, lines.join(''));
    return true;
  }

  /** What a map must write over what it merges, besides its `own` keys; `undefined` if nothing can do. */
  private overrides(base: Mapping, wanted: Mapping, own: Set<string>, path: Path): Addition[] | undefined {
    const needed = [...wanted].filter(([key, data]) => !own.has(key) && !sameData(base.get(key), data));
    for (const key of base.keys()) {
      if (wanted.has(key)) continue;
      const data = this.cancel(path, key);
      if (data === undefined) return undefined;
      if (!sameData(base.get(key), data)) needed.push([key, data]);
    }
    return needed;
  }

  /** What merge keys will bring in, or `undefined` if one of their anchors is gone. */
  private merged(merges: readonly ParsedPair[]): Mapping | undefined {
    const sources = merges
      .flatMap(({ value }) => (isSeq(value) ? value.items : [value]) as ParsedNode[])
      .map((node) =>
        isAlias(node) ? this.anchors.get(node.source) : this.aliasesHold(node) && this.before.get(node),
      );
    if (!sources.every((source) => source instanceof Mapping)) return undefined;
    // The first source wins, so it is laid on last.
    return new Mapping(sources.reverse().flatMap((source) => [...source]));
  }

  patchMap(node: YAMLMap.Parsed, wanted: Mapping, path: Path): boolean {
    const merges = node.items.filter(({ key }) => isMergeKey(key));
    const own = new Set(node.items.flatMap(({ key }) => (isMergeKey(key) ? [] : (keyText(key) ?? []))));
    const stays = new Set([...own].filter((key) => wanted.has(key)));
    const alone = (): Addition[] => [...wanted].filter(([key]) => !own.has(key));
    // Braces on one line have no room for a section, and no comments to lose.
    const outgrown = alone().some(([, data]) => data instanceof Mapping && data.block);
    const isPlainLine = (): boolean => !/[\n&*]/.test(this.out.text.slice(node.range[0], node.range[1]));
    if (node.flow && outgrown && path.length > 0 && isPlainLine()) return false;

    let overrides: Addition[] | undefined;
    const kept = new Set<ParsedPair>();
    for (const pair of node.items) {
      const key = keyText(pair.key) ?? '';
      if (isMergeKey(pair.key)) {
        const base = pair === merges[0] && this.merged(merges);
        if (base) overrides = this.overrides(base, wanted, stays, path);
        if (!overrides) continue;
        if (pair.value) this.keep(pair.value);
      } else if (stays.has(key)) {
        this.keep(pair.key);
        this.patchPair(pair, wanted.get(key) ?? null, [...path, key], node.flow === true);
      } else {
        continue;
      }
      kept.add(pair);
    }
    if (node.flow) this.spliceFlow(node, kept, overrides ?? alone());
    else this.spliceBlock(node, kept, overrides ?? alone(), path.length === 0);
    return true;
  }

  private patchPair(pair: ParsedPair, wanted: Data, path: Path, inFlow: boolean): void {
    const { value } = pair;
    if (value ? this.patch(value, wanted, path) : isNothing(wanted)) return;
    const base = isAlias(value) ? this.anchors.get(value.source) : undefined;
    const overrides =
      base instanceof Mapping && wanted instanceof Mapping && this.overrides(base, wanted, new Set(), path);
    const data =
      isAlias(value) && overrides && overrides.length < (wanted as Mapping).size
        ? Object.assign(new Mapping(overrides), { merges: value.source })
        : wanted;
    this.out.replaceValue(pair, path[path.length - 1], data, inFlow);
  }

  private spliceBlock(node: YAMLMap.Parsed, kept: Set<ParsedPair>, added: Addition[], isRoot: boolean): void {
    const { out } = this;
    const start = node.items[0].key.range[0];
    const indent = out.indentAt(start);
    for (const pair of node.items)
      if (!kept.has(pair)) out.removeLines(pair.key.range[0], out.endOfPair(pair));
    if (added.length === 0) return;
    // An id comes first, fields after the other fields, and what nests at the end.
    const lastField = [...kept].findLast((pair) => out.isOneLine(pair) && !isMap(pair.value));
    for (const [key, data] of added) {
      const lines = writePairs([[key, data]], indent);
      if (data instanceof Mapping) out.addLines(out.endOf(node), indent, isRoot ? `\n${lines}` : lines);
      else if (lastField && (key !== 'id' || isMergeKey(node.items[0].key)))
        out.addLines(out.endOfPair(lastField), indent, lines);
      else out.replace(out.lineStart(start), out.lineStart(start), lines);
    }
  }

  private spliceFlow(node: YAMLMap.Parsed, kept: Set<ParsedPair>, added: Addition[]): void {
    const { items } = node;
    const last = items.findLastIndex((pair) => kept.has(pair));
    const pairs = added.map(([key, data]) => inlinePair(key, data));
    items.slice(0, Math.max(last, 0)).forEach((pair, at) => {
      if (!kept.has(pair)) this.out.replace(pair.key.range[0], items[at + 1].key.range[0], '');
    });
    const from = last < 0 ? items[0].key.range[0] : this.out.endOfPair(items[last]);
    const text = (last < 0 ? pairs : ['', ...pairs]).join(', ');
    this.out.replace(from, this.out.endOfPair(items[items.length - 1]), text);
  }
}

/** The text, changed to say `wanted`. Comments, anchors, order and spelling stay where they can. */
export function patchYaml(file: string, original: string, wanted: Mapping, cancel: Cancel): string {
  const text = /(^|\n)$/.test(original) ? original : original + (original.includes('\r\n') ? '\r\n' : '\n');
  const budget = new MemoryBudget(file, text);
  const syntax = parseYaml(file, text, budget);
  const { root } = syntax;
  const out = new Splices(text);
  if (root && isMap(root) && root.items.length > 0) {
    const before = new Map<ParsedNode, Data>();
    new Resolver(
      file,
      nodesOfTree(syntax),
      budget,
      ({ parsed }, data) => parsed && before.set(parsed, data),
    ).document();
    new Patcher(out, before, cancel).patchMap(root, wanted, []);
  } else {
    if (root) out.replace(root.range[0], root.range[1], '');
    out.replace(text.length, text.length, writeYaml(wanted));
  }
  return out.toString();
}
