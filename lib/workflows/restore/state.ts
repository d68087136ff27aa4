import type { Operation } from '../../engine/operations';
import { wasRunning } from '../../engine/restore/losses';
import { type Session } from '../../engine/session';
import { isAdopted } from '../../model/management';
import { refOf } from '../../model/object-ref';
import type { Problem } from '../../model/problem';
import type { FileEdit } from '../../project/project';

/** A state that was set aside, as `maastf state list` shows it. */
export interface SetAside {
  readonly stack: string;
  readonly snapshot: number;
}

/**
 * Plain OpenTofu deploys a host without recording its status, and a restore would take that host for idle.
 * Where state shows such a deployment it is a problem. Where there is no state, the machine's key is `doubted`.
 */
export async function deploymentsInDoubt(
  session: Session,
): Promise<{ doubted: string[]; problems: Problem[] }> {
  const { expected, locate } = await session.project.load();
  const targets = new Set(expected.all('deployment').map(({ attrs }) => attrs.machine));
  const doubtful = expected
    .all('machine')
    .filter(
      ({ key, lookup, attrs }) => !lookup && (attrs.deploy || targets.has(key) || targets.has(undefined)),
    )
    .filter((machine) => !wasRunning(expected, machine));
  if (doubtful.length === 0) return { doubted: [], problems: [] };

  const stateIndex = await session.quickStateIndex();
  if (!stateIndex.hasState) {
    // A deployment by constraints takes a Ready machine, and has an id once it is known which.
    const isOpen = expected
      .all('deployment')
      .some((entry) => !entry.attrs.machine && !isAdopted(entry) && !entry.lost);
    const doubted = doubtful.filter(
      ({ key, attrs }) => attrs.deploy || targets.has(key) || (isOpen && attrs.status === 'Ready'),
    );
    return { doubted: doubted.map(({ key }) => key), problems: [] };
  }
  const deployed = new Map(
    stateIndex
      .instances()
      .filter(({ resource, instance }) => resource.type === 'maas_instance' && instance.status !== 'tainted')
      .map(({ address, instance }) => [instance.attributes.id, address]),
  );
  const problems = doubtful.flatMap((machine) => {
    const address = deployed.get(stateIndex.idOf(machine) ?? machine.id);
    if (address === undefined) return [];
    return locate({
      kind: machine.kind,
      key: machine.key,
      message:
        'state says that it was deployed, and its status does not, so it would come back as an idle host',
      remedy: `if it runs, record status: Deployed, by hand or with maastf pull from the old MAAS; if not, run maastf state rm '${address}'`,
    });
  });
  return { doubted: [], problems };
}

/** The operations that move what state says of this MAAS into the history. Other providers' resources stay. */
export async function setStateAsideOperations(session: Session): Promise<Operation[]> {
  const { expected } = await session.project.load();
  const stateIndex = await session.stateIndex();
  // For a deployment by constraints that plain OpenTofu made, only state knows which machine it was given.
  const edits = expected.all('deployment').flatMap((entry): FileEdit[] => {
    const value = entry.attrs.machine || isAdopted(entry) ? undefined : stateIndex.idOf(entry);
    return value === undefined ? [] : [{ op: 'set', ...refOf(entry), attribute: 'id', value }];
  });
  const forgetting = (await session.stacks()).map((stack): Operation => {
    const ours = stateIndex.instances(stack.name).filter(({ owner }) => owner !== 'otherProvider');
    const patches = [
      { type: 'forget', why: 'again', addresses: ours.map(({ address }) => address) },
    ] as const;
    return { op: 'editState', stack, reason: 'restore', patches };
  });
  return [{ op: 'record', edits }, ...forgetting];
}
