import { referencesOf, valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { DEPLOYED } from '../../model/management';
import { refText, type ObjectRef } from '../../model/object-ref';
import { secretVariables } from '../../model/secret';

/** An object, or one attribute of it, that does not come back. */
export interface Loss extends ObjectRef {
  /** `null` where the whole object is lost, with all that is nested in it. */
  readonly attribute: string | null;
  readonly reason: string;
}

export function loss({ kind, key }: ObjectRef, attribute: string | null, reason: string): Loss {
  return { kind, key, attribute, reason };
}

/** The variables that a value refers to and that are not at hand. */
export function missingIn(value: unknown, secrets: ReadonlyMap<string, string>): string[] {
  return secretVariables(value).filter((name) => !secrets.has(name));
}

export const needsSecrets = (variables: readonly string[]): string =>
  `${variables.map((name) => `TF_VAR_${name}`).join(', ')} has no value`;

/**
 * Whether a host is taken to be running. A doubtful one is, because MAAS lets a Deployed machine boot from its
 * disk, and takes any other over when it next boots.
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

export const LAYOUT_WAITS =
  'MAAS takes it only on a Ready machine, so it stays in the record until the host is next installed';

/** A controller registers itself, so a restore only looks for it. */
export const isController = ({ kind }: ObjectRef): boolean => ['rack', 'region'].includes(kind);

function ownReason(expected: Estate, entry: Entry, secrets: ReadonlyMap<string, string>): string | undefined {
  const { restore } = KINDS[entry.kind];
  if ('never' in restore) return restore.never;
  if (restore.phase === 'nextInstallation') return LAYOUT_WAITS;
  const unknown = entry.unresolved?.filter((name) => KINDS[entry.kind].fields[name]?.required) ?? [];
  if (unknown.length > 0) return `its ${unknown.join(', ')} is known only to OpenTofu`;
  if (entry.kind === 'machine') return macsOf(expected, entry).length === 0 ? 'it has no MAC' : undefined;
  if (entry.kind === 'device' && entry.attrs.macs.length === 0) return 'it has no MAC';
  if (entry.kind === 'disk' && !entry.attrs.idPath && !(entry.attrs.model && entry.attrs.serial))
    return 'MAAS needs its idPath, or its model and serial';
  if (entry.kind === 'sshKeys' && !entry.attrs.keys) return 'only their source is recorded';
  const missing = entry.kind === 'user' ? [] : missingIn(entry.attrs, secrets);
  return missing.length > 0 ? needsSecrets(missing) : undefined;
}

/** Why each object that cannot be made again cannot, by `refText`. What is nested in one has no reason of its own. */
export function unrestorable(
  expected: Estate,
  secrets: ReadonlyMap<string, string>,
): Map<string, string | undefined> {
  const reasons = new Map<string, string | undefined>();
  for (const entry of expected.entries()) {
    if (entry.lookup || entry.kind === 'deployment' || entry.kind === 'layout' || isController(entry))
      continue;
    const parent = expected.parentOf(entry);
    const needed = referencesOf(entry).find((reference) => reasons.has(refText(reference)));
    const reason = ownReason(expected, entry, secrets) ?? (needed && `it needs ${needed.kind} ${needed.key}`);
    if (parent && reasons.has(refText(parent))) reasons.set(refText(entry), undefined);
    else if (reason) reasons.set(refText(entry), reason);
  }
  return reasons;
}
