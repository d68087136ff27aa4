import { startGateway } from '../../maas';
import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isAdopted } from '../../model/management';
import type { Problem } from '../../model/problem';
import { instancesOf, removeInstances, type Values } from '../../tofu';
import { importAndProve, type ImportRequest, type Imports } from '../adopt';
import { StateIndex, inWorkspace } from '../../engine/state-index';
import type { FileEdit, Project, Stack } from '../../project/project';
import { wasRunning } from './losses';

/** A state that was set aside, as `maastf state list` shows it. */
export interface SetAside {
  readonly stack: string;
  readonly snapshot: number;
}

/** Plain OpenTofu deploys a host without recording its status, and a restore would take that host for idle. */
export async function unrecordedDeployments(project: Project): Promise<Problem[]> {
  const { expected, locate } = await project.load();
  const targets = new Set(expected.all('deployment').map(({ attrs }) => attrs.machine));
  const doubtful = expected
    .all('machine')
    .filter(
      ({ key, lookup, attrs }) => !lookup && (attrs.deploy || targets.has(key) || targets.has(undefined)),
    )
    .filter((machine) => !wasRunning(expected, machine));
  if (doubtful.length === 0) return [];

  const { states, idOf } = await StateIndex.glance(project);
  const deployed = new Map(
    [...states.values()]
      .flatMap((instances) => [...instances.values()])
      .filter(({ resource, instance }) => resource.type === 'maas_instance' && instance.status !== 'tainted')
      .map(({ address, instance }) => [instance.attributes.id, address]),
  );
  return doubtful.flatMap((machine) => {
    const address = deployed.get(idOf(machine) ?? machine.id);
    if (address === undefined) return [];
    return locate({
      kind: machine.kind,
      key: machine.key,
      message:
        'state says that it was deployed, and its status does not, so it would come back as an idle host',
      remedy: `if it runs, record status: Deployed, by hand or with maastf pull from the old MAAS; if not, run maastf state rm '${address}'`,
    });
  });
}

/** Only state knows which machine a deployment by constraints was given. */
async function recordPlacements(project: Project): Promise<void> {
  const { expected } = await project.load();
  const placed = expected.all('deployment').filter((entry) => !entry.attrs.machine && !isAdopted(entry));
  if (placed.length === 0) return;
  const { idOf } = await StateIndex.read(project);
  const changes = placed.flatMap((entry): FileEdit[] => {
    const value = idOf(entry);
    return value === undefined
      ? []
      : [{ op: 'set', kind: entry.kind, key: entry.key, attribute: 'id', value }];
  });
  if (changes.length > 0) await project.record(changes);
}

/** Moves what state says of MAAS into the history, on any backend. Other providers' resources stay. */
export async function setStateAside(project: Project): Promise<SetAside[]> {
  await recordPlacements(project);
  const aside: SetAside[] = [];
  for (const stack of await project.synth()) {
    const snapshot = await inWorkspace(project, stack, (workspace) =>
      workspace.editState((state) => {
        removeInstances(
          state,
          stack.record.resources.map(({ address }) => address),
        );
        state.resources = state.resources.filter(({ type }) => !type.startsWith('maas_'));
      }, 'restore'),
    );
    if (snapshot) aside.push({ stack: stack.name, snapshot: snapshot.number });
  }
  return aside;
}

/** What the provider would have put into state, beside the configuration, had it made the object. */
function identityOf(live: Estate, found: Entry): Values {
  if (found.kind === 'setting') return { id: found.attrs.name };
  if (found.kind === 'bootSelection') return { id: found.id, boot_source: Number(live.parentOf(found)?.id) };
  if (found.kind !== 'dhcp') return { id: found.id };
  const vlan = live.get('vlan', found.key);
  return { id: `${live.get('fabric', vlan?.parent ?? '')?.id}/${vlan?.attrs.vid}` };
}

/** Puts into state the resources that the provider cannot import, and would otherwise make a second time. */
async function takeOver(
  project: Project,
  stack: Stack,
  request: ImportRequest,
  objects: Map<string, Entry>,
): Promise<void> {
  const provider = await startGateway(request.snapshot, request.client);
  try {
    await inWorkspace(project, stack, async (workspace) => {
      const { json } = await workspace.plan({ provider, refresh: false, targets: [...objects.keys()] });
      await workspace.editState((state) => {
        const { provider: source } = state.resources.find(({ type }) => type.startsWith('maas_')) ?? {};
        const held = instancesOf(state);
        for (const { address, type, name, change } of json.resource_changes ?? []) {
          const found = objects.get(address);
          if (!found || !source || held.has(address)) continue;
          const attributes = { ...change.after, ...identityOf(request.live, found) };
          state.resources.push({
            mode: 'managed',
            type,
            name,
            provider: source,
            instances: [{ attributes }],
          });
        }
      }, 'restore');
    });
  } finally {
    await provider.close();
  }
}

/** Fills the state from the new MAAS, through the gateway, and plans once more to prove it. */
export async function refillState(project: Project, request: ImportRequest): Promise<Imports> {
  const first = await importAndProve(project, request);
  const creates = new Set(
    first.pending.flatMap(({ stack, address, actions }) =>
      actions[0] === 'create' ? `${stack} ${address}` : [],
    ),
  );
  const taken: string[] = [];
  for (const stack of await project.synth()) {
    const objects = new Map(
      stack.record.resources.flatMap(({ address, kind, key }) => {
        const found: Entry | undefined = request.live.get(kind, key);
        const isMade = found && !KINDS[kind].importId && creates.has(`${stack.name} ${address}`);
        return isMade ? [[address, found] as const] : [];
      }),
    );
    if (objects.size > 0) await takeOver(project, stack, request, objects);
    for (const address of objects.keys()) taken.push(address);
  }
  if (taken.length === 0) return first;
  const { pending } = await importAndProve(project, request);
  return { ...first, imported: [...first.imported, ...taken], pending };
}
