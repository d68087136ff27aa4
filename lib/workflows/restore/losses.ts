import { referencesOf, valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import { DEPLOYED } from '../../model/management';
import { secretVariables } from '../../model/secret';

/** An object, or one attribute of it, that does not come back. */
export interface Loss {
  readonly kind: KindName;
  readonly key: string;
  /** `null` where the whole object is lost, with all that is nested in it. */
  readonly attribute: string | null;
  readonly reason: string;
}

export const slot = ({ kind, key }: { kind: string; key: string }): string => `${kind} ${key}`;

export function loss({ kind, key }: Entry, attribute: string | null, reason: string): Loss {
  return { kind, key, attribute, reason };
}

/** The variables that a value refers to and that are not at hand. */
export function missingIn(value: unknown, secrets: ReadonlyMap<string, string>): string[] {
  return secretVariables(value).filter((name) => !secrets.has(name));
}

export const needsSecrets = (variables: readonly string[]): string =>
  `${variables.map((name) => `TF_VAR_${name}`).join(', ')} has no value`;

/**
 * Whether a host must be taken to have a system that it boots. In doubt it has: MAAS leaves a Deployed machine
 * to its disk, and takes any other over when it next boots.
 */
export function wasRunning(expected: Estate, machine: Entry<'machine'>): boolean {
  const { status, os, deploy } = machine.attrs;
  if (status !== undefined)
    return status === DEPLOYED || (/rescue|^Deploying$|^Broken$/i.test(status) && os !== undefined);
  const isInstalled = expected.all('deployment').some(({ attrs }) => attrs.machine === machine.key);
  return machine.id !== undefined || deploy !== undefined || isInstalled;
}

/** The MACs of a machine's NICs. MAAS takes the first for the one that it boots from. */
export function macsOf(estate: Estate, machine: Entry<'machine'>): string[] {
  const physical = estate
    .children('interface', machine.key)
    .filter((nic) => valueOf(nic, 'type') === 'physical');
  return [...new Set([machine, ...physical].flatMap(({ attrs }) => attrs.mac ?? []))];
}

const ONLY_THE_HOST_KNOWS = 'only the host can report its disks';

const NEVER_RESTORED: Partial<Record<KindName, string>> = {
  disk: ONLY_THE_HOST_KNOWS,
  raid: ONLY_THE_HOST_KNOWS,
  volumeGroup: ONLY_THE_HOST_KNOWS,
  vmHost: 'adding a VM host makes MAAS commission the VMs that it finds',
  vm: 'it comes back only with its VM host',
};

function ownReason(expected: Estate, entry: Entry, secrets: ReadonlyMap<string, string>): string | undefined {
  if (NEVER_RESTORED[entry.kind]) return NEVER_RESTORED[entry.kind];
  const unknown = entry.unresolved?.filter((name) => KINDS[entry.kind].fields[name]?.required) ?? [];
  if (unknown.length > 0) return `its ${unknown.join(', ')} is known only to OpenTofu`;
  if (entry.kind === 'machine') return macsOf(expected, entry).length === 0 ? 'it has no MAC' : undefined;
  if (entry.kind === 'device' && entry.attrs.macs.length === 0) return 'it has no MAC';
  if (entry.kind === 'sshKeys' && !entry.attrs.keys) return 'only their source is recorded';
  const missing = entry.kind === 'user' ? [] : missingIn(entry.attrs, secrets);
  return missing.length > 0 ? needsSecrets(missing) : undefined;
}

/** Why each object that cannot be made again cannot, by `slot`. What is nested in one has no reason of its own. */
export function unrestorable(
  expected: Estate,
  secrets: ReadonlyMap<string, string>,
): Map<string, string | undefined> {
  const reasons = new Map<string, string | undefined>();
  for (const entry of expected.entries()) {
    if (entry.lookup || entry.kind === 'deployment') continue;
    const parent = expected.parentOf(entry);
    const needed = referencesOf(entry).find((reference) => reasons.has(slot(reference)));
    const reason = ownReason(expected, entry, secrets) ?? (needed && `it needs ${slot(needed)}`);
    if (parent && reasons.has(slot(parent))) reasons.set(slot(entry), undefined);
    else if (reason) reasons.set(slot(entry), reason);
  }
  return reasons;
}
