import { isDeepStrictEqual } from 'node:util';
import { BUILT_INS } from './built-ins';
import { nameOf, valueOf, type Entry } from './entry';
import type { Estate } from './estate';
import { KINDS } from './kinds';

/** Something that MAAS holds and an estate cannot, or should not. */
export interface LeftOut {
  readonly kind: string;
  readonly name: string;
  readonly reason: string;
  /** Its id, where a whole object was left out. */
  readonly id?: string;
  /** MAAS has it, and does not show it to this API key. */
  readonly isHidden?: true;
}

/** What one read of MAAS gave. */
export interface LiveEstate {
  readonly estate: Estate;
  /** The value of each variable that the estate refers to. */
  readonly secrets: ReadonlyMap<string, string>;
  readonly leftOut: readonly LeftOut[];
  /** By system id: all addresses, leases too, and the names of all tags, automatic ones too. */
  readonly hosts: ReadonlyMap<
    string,
    { readonly addresses: readonly string[]; readonly tags: readonly string[] }
  >;
  /** What a new MAAS of this version holds for each setting that has a known default. */
  readonly settingDefaults: ReadonlyMap<string, string>;
}

/** Whether MAAS made the object by itself and it is still as it was made, so that nobody needs to declare it. */
export function isUntouched(entry: Entry, { settingDefaults }: Pick<LiveEstate, 'settingDefaults'>): boolean {
  if (entry.implied) return true;
  if (entry.kind === 'setting') return settingDefaults.get(entry.attrs.name) === entry.attrs.value;
  const made =
    entry.kind === 'vlan'
      ? { ...entry, attrs: { vid: 0 } }
      : BUILT_INS.find((one) => one.kind === entry.kind && nameOf(one) === nameOf(entry));
  if (!made) return false;
  return Object.keys(KINDS[entry.kind].fields).every((name) =>
    isDeepStrictEqual(valueOf(entry, name), valueOf(made, name)),
  );
}
