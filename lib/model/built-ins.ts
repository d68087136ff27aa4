import type { Entry } from './entry';
import { KIND_NAMES, type KindName } from './kind';
import { KINDS } from './kinds';

/** What every new MAAS holds. An estate may refer to these without declaring them. */
export const BUILT_INS: readonly Entry[] = KIND_NAMES.flatMap((kind) =>
  (KINDS[kind].builtIns ?? []).map((made) => ({ kind, existing: true, ...made }) as Entry),
);

export function builtIn(kind: KindName, key: string): Entry | undefined {
  return BUILT_INS.find((entry) => entry.kind === kind && entry.key === key);
}

/** The VLAN that comes with a fabric. */
export function untaggedVlan(fabricKey: string): Entry<'vlan'> {
  return { kind: 'vlan', key: `${fabricKey}/0`, parent: fabricKey, existing: true, attrs: { vid: 0 } };
}
