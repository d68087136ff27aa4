import { factsDebt } from '../../engine/lifecycle-operations';
import type { Operation } from '../../engine/operations';
import { HOOK, systemIdOf } from '../../engine/state-index';
import { FREE } from '../../engine/steps/lifecycle';
import { deploymentOf } from '../../model/management';
import { refOf } from '../../model/object-ref';
import type { Project } from '../../project/project';
import type { FileEdit } from '../../project/record';
import { deploymentsOn, forgetting, type Chosen } from './hosts';
import { runLifecycle, type LifecycleReport, type LifecycleRequest } from './run';

/** Returns hosts to the pool. MAAS keeps their layout, and the code keeps their `deploy` under the mark `released`. */
export function release(
  project: Project,
  request: LifecycleRequest & { readonly erase?: boolean },
): Promise<LifecycleReport> {
  return runLifecycle(project, request, 'release', async ({ comparison, stacks, chosen }) => {
    const { stateIndex, journal } = comparison;
    const { erase = false } = request;
    const isDone = ({ host, raw, machine }: Chosen): boolean =>
      FREE.includes(raw?.status_name ?? '') &&
      !erase &&
      FREE.includes(machine.attrs.status ?? 'Ready') &&
      !journal.find('host', machine) &&
      !journal.find('lifecycle', machine) &&
      !stateIndex
        .instances()
        .some((held) => held.resource.type === 'maas_instance' && systemIdOf(held) === host.id);
    const due = chosen.filter((one) => !isDone(one));
    const hosts = due.map(({ host }) => host);
    const ids = new Set<unknown>(hosts.map(({ id }) => id));
    const systems = stateIndex
      .instances()
      .filter(
        (held) =>
          held.owner !== 'otherProvider' &&
          [HOOK, 'maas_instance'].includes(held.resource.type) &&
          ids.has(systemIdOf(held)),
      );
    const deployments = hosts.flatMap((host) => deploymentsOn(comparison, host));
    const edits: FileEdit[] = [
      ...deployments.map((deployment) => ({ op: 'remove', ...refOf(deployment) }) as const),
      ...due
        .filter(({ machine }) => machine.attrs.deploy && deploymentOf(machine))
        .map(
          ({ machine }) => ({ op: 'set', ...refOf(machine), attribute: 'released', value: true }) as const,
        ),
    ];
    // State and the code let go first. A run that ends there leaves nothing that would install the host again.
    const operations: Operation[] = [
      ...forgetting(stacks, systems, 'release'),
      { op: 'record', edits },
      { op: 'release', hosts, erase, owes: hosts.map(factsDebt) },
      { op: 'recordResults', stacks, applied: [], always: true },
      { op: 'closeLifecycle', hosts },
    ];
    const remarks = chosen
      .filter(isDone)
      .map(({ host, raw }) => `${host.hostname} is ${raw?.status_name} already.`);
    return { operations, hosts, remarks };
  });
}
