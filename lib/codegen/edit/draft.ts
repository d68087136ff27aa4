import type ts from 'typescript';
import { groupBy } from '../../model/group-by';
import { tidied, type Import } from './imports';
import { listSplices, type List } from './lists';
import { NeedsHands, spliced, type Source, type Splice } from './source';

interface Change {
  readonly source: Source;
  readonly splice?: Splice;
  readonly import?: Import;
  readonly list?: List;
  readonly removed?: ts.Node;
  readonly added?: string;
}

/** The changes to a program's files, noted against their texts as they were read. */
export class Draft {
  private readonly changes: Change[] = [];
  private readonly undoings: (() => void)[] = [];
  private readonly dropped = new Set<ts.Node>();

  /** Keeps all that `edit` changes, or else none of it, and then says why. */
  attempt(edit: () => void): NeedsHands | undefined {
    const [changes, undoings] = [this.changes.length, this.undoings.length];
    try {
      edit();
      return undefined;
    } catch (error) {
      if (!(error instanceof NeedsHands)) throw error;
      this.changes.length = changes;
      for (const undo of this.undoings.splice(undoings).reverse()) undo();
      return error;
    }
  }

  /** Notes how to take back a change to something other than the texts. */
  onFailure(undo: () => void): void {
    this.undoings.push(undo);
  }

  insert(source: Source, at: number, text: string, order?: number): void {
    this.changes.push({ source, splice: { start: at, end: at, text, order } });
  }

  replace(source: Source, node: ts.Node, text: string): void {
    this.drop(node, { source, splice: { start: node.getStart(), end: node.end, text } });
  }

  removeStatement(source: Source, node: ts.Statement): void {
    this.drop(node, { source, splice: source.deletion(node.getStart(), node.end) });
  }

  removeItem(source: Source, item: ts.Node): void {
    this.drop(item, { source, list: item.parent as List, removed: item });
  }

  append(source: Source, list: List, added: string): void {
    this.changes.push({ source, list, added });
  }

  import(source: Source, name: string, from: string): void {
    this.changes.push({ source, import: { name, from } });
  }

  /** Whether a node is in something that has been replaced or removed. */
  isGone(node: ts.Node | undefined): boolean {
    return node !== undefined && (this.dropped.has(node) || this.isGone(node.parent));
  }

  /** The new text of each file that changes. */
  texts(): Map<Source, string> {
    const texts = new Map<Source, string>();
    for (const [source, changes] of groupBy(this.changes, (change) => change.source)) {
      const inLists = [...groupBy(changes, ({ list }) => list)].flatMap(([list, items]) => {
        const removed = new Set(items.flatMap((item) => item.removed ?? []));
        const added = items.flatMap((item) => item.added ?? []);
        return list ? listSplices(source, list, removed, added) : [];
      });
      const text = spliced(source.text, [...changes.flatMap(({ splice }) => splice ?? []), ...inLists]);
      const imports = changes.flatMap((change) => change.import ?? []);
      if (text !== source.text) texts.set(source, tidied(source, text, imports));
    }
    return texts;
  }

  private drop(node: ts.Node, change: Change): void {
    this.changes.push(change);
    this.dropped.add(node);
    this.onFailure(() => this.dropped.delete(node));
  }
}
