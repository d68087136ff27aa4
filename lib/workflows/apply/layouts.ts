import type { Comparison } from '../../engine/compare';
import { fittedHosts, layoutLag, misfitProblem } from '../../engine/layouts';
import type { LayOutOperation } from '../../engine/lifecycle-operations';
import { creates, type PlannedChange } from '../../engine/planned-change';
import { isIgnored } from '../../model/diff';
import { DEPLOYED, machineBehind } from '../../model/management';
import type { ResourceRecord } from '../../model/stack-record';
import type { Note } from './notes';
import type { PlannedStack } from './operations';

/** What layouts mean for one stack's apply. */
export interface LayoutWork {
  /** It comes after the machines are made, and before the deployments. */
  readonly operation?: LayOutOperation;
  /** The planned changes, less the deployments of hosts that do not fit. */
  readonly changes: readonly PlannedChange[];
  readonly notes: readonly Note[];
}

export function layoutWork(
  comparison: Comparison,
  { stack, arrangement, owned }: PlannedStack,
  planned: readonly PlannedChange[],
): LayoutWork {
  const { expected, settings } = comparison;
  const fitted = fittedHosts(comparison);
  const resourceAt = new Map(stack.record.resources.map((resource) => [resource.address, resource]));
  const hostOf = (resource: ResourceRecord): string | undefined =>
    arrangement.chosen.get(resource.address)?.key ?? machineBehind(expected, resource)?.key;
  const made = planned.filter(creates).flatMap(({ address }) => resourceAt.get(address) ?? []);
  const deployments = made
    .filter(({ type }) => type === 'maas_instance')
    .map((resource) => ({ address: resource.address, key: resource.key, machine: hostOf(resource) }));
  const arriving = new Set([
    ...made.flatMap(({ kind, key }) => (kind === 'machine' ? key : [])),
    ...arrangement.unready.keys(),
    ...deployments.map(({ machine }) => machine),
  ]);

  const [hosts, misfits, notes]: [string[], string[], Note[]] = [[], [], []];
  const ownKeys = new Set(owned.flatMap(({ kind, key }) => (kind === 'machine' ? key : [])));
  for (const machine of expected.all('machine').filter(({ attrs }) => attrs.layout !== undefined)) {
    const { kind, key } = machine;
    const subject = { kind, key, attribute: 'layout' };
    const host = fitted.get(key);
    const lag = host && layoutLag(host);
    if (!arriving.has(key) && (!lag || !ownKeys.has(key) || isIgnored(settings, subject))) continue;
    if (host?.raw.status_name === DEPLOYED && !arriving.has(key)) {
      notes.push({
        ...subject,
        message: `layout ${machine.attrs.layout} ${lag}`,
        remedy: `see maastf reinstall ${key} --dry-run`,
      });
    } else if (host && 'misfit' in host.fit) {
      misfits.push(key);
      notes.push({ ...misfitProblem(machine, host.fit.misfit), ...subject });
    } else hosts.push(key);
  }

  const hasLayouts = expected.all('layout').length > 0;
  const isNeeded =
    hosts.length + misfits.length > 0 ||
    arrangement.chosen.size > 0 ||
    (hasLayouts && deployments.length > 0);
  const isHeldBack = (change: PlannedChange): boolean => {
    const resource = resourceAt.get(change.address);
    return resource?.kind === 'deployment' && creates(change) && misfits.includes(hostOf(resource) ?? '');
  };
  return {
    operation: isNeeded ? { op: 'layOut', stack, hosts, misfits, deployments } : undefined,
    changes: planned.filter((change) => !isHeldBack(change)),
    notes,
  };
}
