import { builtIn, untaggedVlan } from './built-ins';
import type { Entry } from './entry';
import { KIND_NAMES, type KindName } from './kind';
import { childKinds, KINDS } from './kinds';

/** Orders text the same way on every machine, which `localeCompare` does not. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Sorts by key, with digits counting as numbers, so that VLAN 9 comes before 14, and node-2 before node-10. */
export function inNaturalOrder<T extends { readonly key: string }>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, order: item.key.replace(/\d+/g, (digits) => digits.padStart(12, '0')) }))
    .sort((a, b) => compareText(a.order, b.order))
    .map(({ item }) => item);
}

function addChild(byParent: Map<string | undefined, Set<string>>, { parent, key }: Entry): void {
  byParent.set(parent, (byParent.get(parent) ?? new Set<string>()).add(key));
}

/** What a MAAS holds, under stable keys, with references by key and never by database id. */
export class Estate {
  private readonly byKey = new Map(KIND_NAMES.map((kind) => [kind, new Map<string, Entry>()]));
  /** Each kind's objects in key order, from when that is first asked until the kind changes. */
  readonly #sorted = new Map<KindName, readonly Entry[]>();
  /** Each kind's keys by parent, from when that is first asked. */
  readonly #byParent = new Map<KindName, Map<string | undefined, Set<string>>>();

  constructor(entries: Iterable<Entry> = []) {
    for (const entry of entries) this.set(entry);
  }

  /** Adds an object, or replaces the one with its kind and key. */
  set(entry: Entry): void {
    const byParent = this.#byParent.get(entry.kind);
    if (byParent) {
      this.delete(entry.kind, entry.key);
      addChild(byParent, entry);
    }
    this.byKey.get(entry.kind)?.set(entry.key, entry);
    this.#sorted.delete(entry.kind);
  }

  /** Removes one object, and leaves those nested in it. */
  delete(kind: KindName, key: string): void {
    const entry = this.get(kind, key);
    if (!entry) return;
    this.byKey.get(kind)?.delete(key);
    this.#byParent.get(kind)?.get(entry.parent)?.delete(key);
    this.#sorted.delete(kind);
  }

  get<K extends KindName>(kind: K, key: string): Entry<K> | undefined {
    return this.byKey.get(kind)?.get(key) as Entry<K> | undefined;
  }

  /** What a reference means: a declared object, else one that MAAS makes by itself. */
  resolve<K extends KindName>(kind: K, key: string): Entry<K> | undefined {
    const known = this.get(kind, key) ?? builtIn(kind, key);
    if (known || kind !== 'vlan' || !key.endsWith('/0')) return known as Entry<K> | undefined;
    const fabric = this.resolve('fabric', key.slice(0, -2));
    return fabric && (untaggedVlan(fabric.key) as Entry<K>);
  }

  /** The objects of one kind, in key order. */
  all<K extends KindName>(kind: K): Entry<K>[] {
    return this.#inOrder(kind).slice() as Entry<K>[];
  }

  /** The objects of one kind that are nested in `parent`, in key order. */
  children<K extends KindName>(kind: K, parent: string): Entry<K>[] {
    let byParent = this.#byParent.get(kind);
    if (!byParent) {
      this.#byParent.set(kind, (byParent = new Map()));
      for (const entry of this.byKey.get(kind)?.values() ?? []) addChild(byParent, entry);
    }
    const keys = byParent.get(parent);
    return keys ? [...keys].sort(compareText).map((key) => this.get(kind, key) as Entry<K>) : [];
  }

  /** An object and all that is nested in it, outermost first. */
  family(entry: Entry): Entry[] {
    const nested = childKinds(entry.kind).flatMap((kind) => this.children(kind, entry.key));
    return [entry, ...nested.flatMap((child) => this.family(child))];
  }

  parentOf(entry: Entry): Entry | undefined {
    const kind = KINDS[entry.kind].parent;
    return kind && entry.parent !== undefined ? this.resolve(kind, entry.parent) : undefined;
  }

  /** The machine that an object is, or is part of. */
  machineOf(entry: Entry): Entry<'machine'> | undefined {
    if (entry.kind === 'machine') return entry;
    const parent = this.parentOf(entry);
    return parent && this.machineOf(parent);
  }

  /** Every object, each after the kinds that it can refer to. */
  entries(): Entry[] {
    return ([] as Entry[]).concat(...KIND_NAMES.map((kind) => this.#inOrder(kind)));
  }

  toJSON(): Entry[] {
    return this.entries();
  }

  #inOrder(kind: KindName): readonly Entry[] {
    let entries = this.#sorted.get(kind);
    if (!entries) {
      entries = [...(this.byKey.get(kind)?.values() ?? [])].sort((a, b) => compareText(a.key, b.key));
      this.#sorted.set(kind, entries);
    }
    return entries;
  }
}
