import { checkEstate } from '../model/checks';
import { attrsOf, freeKey, keyOf, type Entry } from '../model/entry';
import { compareText, Estate } from '../model/estate';
import { fieldList } from '../model/field';
import { KIND_NAMES, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import type { LeftOut } from '../model/live';
import { parseEntry } from '../model/parse';
import type { Problem } from '../model/problem';
import { type SecretRef } from '../model/secret';
import { holdsUrlSecret } from '../model/url-secrets';

type Values = Readonly<Record<string, unknown>>;

export interface Found {
  readonly id?: string | number;
  /** What its key is made from. */
  readonly name: string;
  readonly parent?: string;
  /** MAAS's reply. Each field that has an `api` name is taken from it. */
  readonly raw?: object;
  /** References that have no `api` name, as the reply gives them: an id, a name or an object, or a list of those. */
  readonly references?: Values;
  /** The other attributes, and those that need more than copying. */
  readonly values?: Values;
  readonly existing?: boolean;
  /** MAAS made it for another object, which brings it back. */
  readonly implied?: boolean;
}

/** Oldest first, so that of two objects that want one key the same one always gets it. */
export function byId<T extends { readonly id: number }>(objects: readonly T[] | undefined): T[] {
  return [...(objects ?? [])].sort((a, b) => a.id - b.id);
}

export function sortedBy<T>(objects: readonly T[], text: (object: T) => string): T[] {
  return [...objects].sort((a, b) => compareText(text(a), text(b)));
}

/** Stands for a value that the replies do not give. The attribute is then unresolved, and takes no default. */
const UNKNOWN = Symbol('unknown');

/** The id or name in a reference, which a reply gives bare or as the other object. */
function tokenOf(reference: unknown): string | number | undefined {
  if (typeof reference === 'number' || typeof reference === 'string')
    return reference === '' ? undefined : reference;
  const { id, system_id } = (reference ?? {}) as { id?: number; system_id?: string };
  return id ?? system_id;
}

/** Gathers an estate from MAAS's replies, and keeps out of it whatever the model would refuse. */
export class Builder {
  readonly estate = new Estate();
  readonly secrets = new Map<string, string>();
  readonly leftOut: LeftOut[] = [];
  /** What some replies refer to and the others lack. */
  readonly gaps = new Set<string>();
  /** For each kind, the key under each numeric id, name or system id; undefined for an object that was left out. */
  private readonly keys = Object.fromEntries(KIND_NAMES.map((kind) => [kind, new Map()])) as Record<
    KindName,
    Map<string | number | undefined, string | undefined>
  >;

  /** With `referencesOnly` it finds the gaps and builds no estate, which is much quicker. */
  constructor(
    private readonly options: { readonly referencesOnly?: boolean; readonly variablePrefix?: string } = {},
  ) {}

  /** Adds an object, unless the model refuses it. */
  add(kind: KindName, found: Found): void {
    const values = this.valuesOf(kind, found);
    const key = this.options.referencesOnly ? found.name : this.store(kind, found, values);
    if (found.id !== undefined) this.keys[kind].set(found.id, key);
    if (typeof found.id === 'number') this.keys[kind].set(found.name, key);
  }

  /** Notes an object that is left out with its parent, so that a reference to it is no gap. */
  skip(kind: KindName, id: string | number): void {
    this.keys[kind].set(id, undefined);
  }

  /** The key of the object that a reply refers to, if it is in the estate. One that MAAS did not list is a gap. */
  key(kind: KindName, reference: unknown): string | undefined {
    const token = tokenOf(reference);
    if (token !== undefined && !this.keys[kind].has(token)) this.gap(`${kind} ${token}`);
    return this.keys[kind].get(token);
  }

  /** Like `key`, for a reference that may be to another kind, such as a node that may be a controller. */
  find(kind: KindName, reference: unknown): string | undefined {
    return this.keys[kind].get(tokenOf(reference));
  }

  /** Notes what the replies should hold and do not. The result can stand for the attribute's value. */
  gap(what: string): typeof UNKNOWN {
    this.gaps.add(what);
    return UNKNOWN;
  }

  leaveOut(kind: string, name: string, reason: string, id?: string | number): void {
    this.leftOut.push({ kind, name, reason, ...(id !== undefined && { id: String(id) }) });
  }

  /** A reference in place of a secret. Names are made from ids, which outlast a rename. */
  secret(variable: string, value: unknown): SecretRef | undefined {
    if (value === undefined || value === null || value === '') return undefined;
    const name = `${this.options.variablePrefix ?? ''}${variable}`.replace(
      /\W|^\d/g,
      (character) => `_${character.charCodeAt(0).toString(16)}_`,
    );
    this.secrets.set(name, String(value));
    return { variable: name };
  }

  /** The text itself, unless it has a password in it. */
  hidden(variable: string, text: string): string | SecretRef | undefined {
    return holdsUrlSecret(text) ? this.secret(variable, text) : text;
  }

  /** Runs the checks across objects. Giving one thing up can strand another, hence the loop. */
  settle(): void {
    for (let problems = checkEstate(this.estate); problems.length > 0; problems = checkEstate(this.estate)) {
      for (const problem of problems) this.giveUp(problem);
    }
  }

  private resolve(kind: KindName, reference: unknown): unknown {
    // A list does without an item that was left out, which is reported by itself.
    if (Array.isArray(reference)) return reference.flatMap((item) => this.key(kind, item) ?? []);
    return tokenOf(reference) === undefined ? undefined : (this.key(kind, reference) ?? UNKNOWN);
  }

  private valuesOf(kind: KindName, { raw = {}, references = {}, values = {} }: Found): Values {
    const all: Record<string, unknown> = { ...values };
    for (const [name, { api, ref, required }] of fieldList(KINDS[kind].fields)) {
      if (name in values) continue;
      const held = name in references ? references[name] : api && (raw as Values)[api];
      if (ref) all[name] = this.resolve(ref, held);
      else if (required || held !== '') all[name] = held;
    }
    return all;
  }

  /** Gives the object's key, unless it had to be left out. */
  private store(
    kind: KindName,
    { id, name, parent, existing, implied }: Found,
    values: Values,
  ): string | undefined {
    const wanted = name.replace(/[/\p{Cc}]+/gu, '-').replace(/^(__proto__|<<)?$/, kind);
    const isTaken = (own: string): boolean => this.estate.get(kind, keyOf(kind, parent, own)) !== undefined;
    const unresolved = Object.keys(values).filter((attribute) => values[attribute] === UNKNOWN);
    const { importId, whyOnlyRecorded } = KINDS[kind];
    const isOnlyRecorded = existing || !importId || whyOnlyRecorded?.(values) !== undefined;
    const { entry, problems } = parseEntry({
      kind,
      parent,
      ownKey: KINDS[kind].single ? wanted : freeKey([...wanted].slice(0, 100).join(''), isTaken),
      values: { ...values, id, existing: isOnlyRecorded || undefined },
      unresolved,
    });
    this.estate.set(implied ? { ...entry, implied } : entry);
    for (const problem of problems) this.giveUp(problem);
    for (const attribute of unresolved) {
      this.giveUp({
        kind,
        key: entry.key,
        attribute,
        message: `what ${attribute} refers to could not be read`,
      });
    }
    return this.estate.get(kind, entry.key)?.key;
  }

  /** Drops the attribute at fault if the object can do without it, else the object. */
  private giveUp({ kind, key = '', attribute = '', message }: Omit<Problem, 'remedy'>): void {
    const entry = this.estate.get(kind as KindName, key);
    if (!entry) return;
    const [name] = attribute.split('.');
    const field = KINDS[entry.kind].fields[name];
    const { [name]: dropped, ...attrs } = attrsOf(entry);
    const known = this.leftOut.at(-1)?.name === `${name} of ${key}`;
    if (field && !field.required && (dropped !== undefined || entry.unresolved?.includes(name))) {
      const unresolved = [...new Set([...(entry.unresolved ?? []), name])];
      this.estate.set({ ...entry, attrs, unresolved } as Entry);
      if (!known) this.leaveOut(entry.kind, `${name} of ${key}`, message);
      return;
    }
    for (const lost of this.estate.family(entry)) this.estate.delete(lost.kind, lost.key);
    this.leaveOut(entry.kind, key, message, entry.id);
  }
}
