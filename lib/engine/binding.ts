import type { MaasSnapshot } from '../maas';
import type { Estate } from '../model/estate';
import { UserError } from '../model/problem';
import { RESTORE_TAG } from './restore-marks';

// API 2.0 gives a MAAS no UUID, and its URL may change. A project therefore knows its MAAS by system ids, which MAAS
// draws at random: those of the controllers, stored with the baseline, and those of the nodes in its own files.

export function anotherMaas(url: string, evidence: string, isOneOfSeveral: boolean): UserError {
  const flag = isOneOfSeveral ? ' --stack NAME' : '';
  return new UserError({
    message: `${url} is another MAAS than this project's: ${evidence}`,
    remedy: `check MAAS_API_URL; to refill it, run maastf restore${flag}; if it is the same MAAS with new controllers, run maastf adopt --rebind${flag}`,
  });
}

/** Why these controllers are another MAAS's, if they are. One in common is enough, so they can be replaced in turn. */
export function controllerEvidence(
  bound: readonly string[] | undefined,
  found: readonly string[],
): string | undefined {
  if (!bound || bound.some((id) => found.includes(id))) return undefined;
  return `it has none of the controllers ${bound.join(', ')}`;
}

function knownNodes(expected: Estate, snapshot: MaasSnapshot): Record<'racks' | 'hosts' | 'found', number> {
  const ids = (kind: 'rack' | 'machine' | 'vm' | 'device'): string[] =>
    expected.all(kind).flatMap(({ id }) => id ?? []);
  const [racks, hosts] = [ids('rack'), [...ids('machine'), ...ids('vm'), ...ids('device')]];
  const nodes = [...snapshot.machines, ...snapshot.devices].map(({ system_id }) => system_id);
  const live = new Set([...snapshot.controllerIds, ...nodes]);
  const found = [...racks, ...hosts].filter((id) => live.has(id));
  return { racks: racks.length, hosts: hosts.length, found: found.length };
}

/**
 * Why the project's own nodes show this to be another MAAS, if they do. A bound project gets here with a controller in
 * common, as two MAAS have that were cloned from one image. It is refused only if MAAS has other racks and machines.
 */
export function nodeEvidence(expected: Estate, snapshot: MaasSnapshot, isBound: boolean): string | undefined {
  const { racks, hosts, found } = knownNodes(expected, snapshot);
  if (racks === 0 || found > 0 || snapshot.tags.some(({ name }) => name === RESTORE_TAG)) return undefined;
  if (isBound && (hosts === 0 || snapshot.machines.length === 0 || snapshot.racks.length === 0))
    return undefined;
  return "it has none of the project's rack controllers and machines";
}

/** Whether a project that is not bound yet may be bound to this MAAS: it knows no node, or MAAS has one that it knows. */
export function mayBind(expected: Estate, snapshot: MaasSnapshot): boolean {
  const { racks, hosts, found } = knownNodes(expected, snapshot);
  return found > 0 || racks + hosts === 0;
}
