import { checkEstate } from '../../model/checks';
import { attrsOf, freeKey, keyOf, type Entry } from '../../model/entry';
import { compareText, Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import type { LeftOut } from '../../model/live';
import { parseEntry } from '../../model/parse';
import type { Problem } from '../../model/problem';
import { holdsCredentials, type SecretRef } from '../../model/secret';

type Values = Readonly<Record<string, unknown>>;

export interface Found {
  readonly id?: string | number;
  /** What its key is made from. */
  readonly name: string;
  readonly parent?: string;
  /** MAAS's reply. Each field that has an `api` name and is no reference is taken from it. */
  readonly raw?: object;
  /** The other attributes, and those that need more than copying. */
  readonly values?: Values;
  readonly existing?: boolean;
}

/** Oldest first, so that of two objects that want one key the same one always gets it. */
export function byId<T extends { readonly id: number }>(objects: readonly T[] | undefined): T[] {
  return [...(objects ?? [])].sort((a, b) => a.id - b.id);
}

export function sortedBy<T>(objects: readonly T[], text: (object: T) => string): T[] {
  return [...objects].sort((a, b) => compareText(text(a), text(b)));
}

function copied(kind: KindName, raw: Values): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [name, { api, ref, required }] of Object.entries(KINDS[kind].fields)) {
    if (api !== undefined && ref === undefined && (required || raw[api] !== '')) values[name] = raw[api];
  }
  return values;
}

/** Gathers an estate from MAAS's replies, and keeps out of it whatever the model would refuse. */
export class Builder {
  readonly estate = new Estate();
  readonly secrets = new Map<string, string>();
  readonly leftOut: LeftOut[] = [];
  private readonly keys = new Map<string, string>();

  /** Adds an object, and returns its key unless it had to be left out. */
  add(kind: KindName, { id, name, parent, raw = {}, values, existing }: Found): string | undefined {
    const wanted = name.replace(/[/\p{Cc}]+/gu, '-').replace(/^(__proto__|<<)?$/, kind);
    const isTaken = (own: string): boolean => this.estate.get(kind, keyOf(kind, parent, own)) !== undefined;
    const { entry, problems } = parseEntry({
      kind,
      parent,
      ownKey: KINDS[kind].single ? wanted : freeKey([...wanted].slice(0, 100).join(''), isTaken),
      values: {
        ...copied(kind, raw as Values),
        ...values,
        id,
        existing: existing || !KINDS[kind].importId || undefined,
      },
    });
    this.estate.set(entry);
    for (const problem of problems) this.giveUp(problem);
    if (!this.estate.get(kind, entry.key)) return undefined;
    this.keys.set(`${kind} ${id}`, entry.key);
    return entry.key;
  }

  /** The key of the object that MAAS knows by this id. */
  key(kind: KindName, id: string | number | null | undefined): string | undefined {
    return id === undefined || id === null ? undefined : this.keys.get(`${kind} ${id}`);
  }

  leaveOut(kind: string, name: string, reason: string, id?: string | number): void {
    this.leftOut.push({ kind, name, reason, ...(id !== undefined && { id: String(id) }) });
  }

  /** A reference in place of a secret. Names are made from ids, which outlast a rename. */
  secret(variable: string, value: unknown): SecretRef | undefined {
    if (value === undefined || value === null || value === '') return undefined;
    const name = variable.replace(/\W|^\d/g, (character) => `_${character.charCodeAt(0).toString(16)}_`);
    this.secrets.set(name, String(value));
    return { variable: name };
  }

  /** The text itself, unless it has a password in it. */
  hidden(variable: string, text: string): string | SecretRef | undefined {
    return holdsCredentials(text) ? this.secret(variable, text) : text;
  }

  /** Runs the checks across objects. Giving one thing up can strand another, hence the loop. */
  settle(): void {
    for (let problems = checkEstate(this.estate); problems.length > 0; problems = checkEstate(this.estate)) {
      for (const problem of problems) this.giveUp(problem);
    }
  }

  /** Drops the attribute at fault if the object can do without it, else the object. */
  private giveUp({ kind, key = '', attribute = '', message }: Problem): void {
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
