import { builtIn, untaggedVlan } from './built-ins';
import type { Entry } from './entry';
import { KIND_NAMES, type KindName } from './kind';
import { childKinds, KINDS } from './kinds';

/** Orders text the same way on every machine, which `localeCompare` does not. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Sorts by key, with digits counting as numbers, so that VLAN 9 comes before 14, and node-2 before node-10. */
export function inNaturalOrder<T extends { readonly key: string }>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, order: item.key.replace(/\d+/g, (digits) => digits.padStart(12, '0')) }))
    .sort((a, b) => compareText(a.order, b.order))
    .map(({ item }) => item);
}

/** What a MAAS holds, under stable keys, with references by key and never by database id. */
export class Estate {
  private readonly byKey = new Map(KIND_NAMES.map((kind) => [kind, new Map<string, Entry>()]));
  /** Keys of nested objects, by kind and parent. */
  private readonly byParent = new Map<string, Set<string>>();

  constructor(entries: Iterable<Entry> = []) {
    for (const entry of entries) this.set(entry);
  }

  /** Adds an object, or replaces the one with its kind and key. */
  set(entry: Entry): void {
    this.delete(entry.kind, entry.key);
    this.byKey.get(entry.kind)?.set(entry.key, entry);
    if (entry.parent === undefined) return;
    const slot = `${entry.kind} ${entry.parent}`;
    this.byParent.set(slot, (this.byParent.get(slot) ?? new Set<string>()).add(entry.key));
  }

  /** Removes one object, and leaves those nested in it. */
  delete(kind: KindName, key: string): void {
    const entry = this.get(kind, key);
    if (!entry) return;
    this.byKey.get(kind)?.delete(key);
    this.byParent.get(`${kind} ${entry.parent}`)?.delete(key);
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
    const entries = [...(this.byKey.get(kind)?.values() ?? [])];
    return entries.sort((a, b) => compareText(a.key, b.key)) as Entry<K>[];
  }

  /** The objects of one kind that are nested in `parent`, in key order. */
  children<K extends KindName>(kind: K, parent: string): Entry<K>[] {
    const keys = [...(this.byParent.get(`${kind} ${parent}`) ?? [])].sort(compareText);
    return keys.flatMap((key) => this.get(kind, key) ?? []);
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
    return KIND_NAMES.flatMap((kind) => this.all(kind));
  }

  toJSON(): Entry[] {
    return this.entries();
  }
}
