import type { Comparison } from '../../engine/compare';
import type { Operation } from '../../engine/operations';
import { systemIdOf } from '../../engine/state-index';
import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { namesOfHost } from '../../model/host-names';
import { refOf, refText } from '../../model/object-ref';
import type { Project } from '../../project/project';
import type { FileEdit } from '../../project/record';
import { deploymentsOn, forgetting, type Chosen } from './hosts';
import { runLifecycle, type LifecycleReport, type LifecycleRequest } from './run';

/** The machines as the code has them and as MAAS has them, since each may know addresses that the other does not. */
function namesIn(
  estate: Estate,
  { expected, live }: Comparison,
  chosen: readonly Chosen[],
): ReturnType<typeof namesOfHost> {
  return namesOfHost(
    estate,
    [expected, live],
    chosen.map(({ host }) => host.key),
  );
}

/** Erases hosts and deletes them from MAAS, from state and from the code, with the names and addresses that were theirs. */
export function decommission(
  project: Project,
  request: LifecycleRequest & { readonly erase?: boolean },
): Promise<LifecycleReport> {
  return runLifecycle(project, request, 'decommission', async ({ comparison, stacks, chosen }) => {
    const { expected, live, stateIndex } = comparison;
    const hosts = chosen.map(({ host }) => host);
    const present = chosen.filter(({ raw }) => raw).map(({ host }) => host);
    const [inMaas, inCode] = [namesIn(live, comparison, chosen), namesIn(expected, comparison, chosen)];
    const leaving: Entry[] = [
      ...inCode.own.map(({ entry }) => entry),
      ...hosts.flatMap((host) => deploymentsOn(comparison, host)),
      ...chosen.map(({ machine }) => machine),
    ];
    const refs = new Set(leaving.flatMap((entry) => expected.family(entry)).map(refText));
    const ids = new Set<unknown>(hosts.map(({ id }) => id));
    const instances = stateIndex
      .instances()
      .filter(
        (held) =>
          held.owner !== 'otherProvider' &&
          (ids.has(systemIdOf(held)) || (held.ref && refs.has(refText(held.ref)))),
      );
    const edits: FileEdit[] = [
      ...inCode.shared.map(
        ({ entry, data }) => ({ op: 'set', ...refOf(entry), attribute: 'data', value: data }) as const,
      ),
      ...leaving.map((entry) => ({ op: 'remove', ...refOf(entry) }) as const),
    ];
    // The provider never reads a record's data again.
    const shortened = inCode.shared.flatMap(({ entry, data }): Operation[] => {
      const held = stateIndex.instanceOf(entry);
      const stack = stacks.find(({ name }) => name === held?.stack);
      return held && stack
        ? [
            {
              op: 'editState',
              stack,
              reason: 'decommission',
              patches: [{ type: 'set', address: held.address, values: { data } }],
            },
          ]
        : [];
    });
    const deleting = (
      host: (typeof hosts)[number],
      object: Entry | { kind: 'machine'; key: string },
    ): Operation => ({
      op: 'deleteWithHost',
      host,
      object: refOf(object),
      live,
    });
    // The code goes last, since a run that ends earlier is taken up again by the names that it has.
    const operations: Operation[] = [
      ...inMaas.own.flatMap(({ entry, machine }) =>
        hosts.filter(({ key }) => key === machine).map((host) => deleting(host, entry)),
      ),
      ...(request.erase === false ? [] : [{ op: 'release', hosts: present, erase: true } as const]),
      ...present.map((host) => deleting(host, { kind: 'machine', key: host.key })),
      ...forgetting(stacks, instances, 'decommission'),
      ...shortened,
      { op: 'closeLifecycle', hosts },
      { op: 'forgetBaseline', objects: leaving.flatMap((entry) => expected.family(entry)).map(refOf) },
      { op: 'record', edits, inCode: true },
      { op: 'saveBaseline' },
    ];
    return { operations, hosts, remarks: [] };
  });
}
