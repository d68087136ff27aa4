import { execute } from '../engine/execute';
import { objectNames, parseNames } from '../engine/names';
import { forgottenBy, type Operation } from '../engine/operations';
import { withSession, type Listener, type OpenStack } from '../engine/session';
import { StateIndex, systemIdOf, type IndexedInstance } from '../engine/state-index';
import { align } from '../model/align';
import { builtIn } from '../model/built-ins';
import { referencesOf, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import { deploymentOf, isManaged, machineBehind } from '../model/management';
import { refOf, type ObjectRef } from '../model/object-ref';
import { UserError, type Problem } from '../model/problem';
import { some } from '../model/some';
import { loadBaseline } from '../project/baseline';
import type { Loaded, Project } from '../project/project';

/** What `maastf forget --json` prints. */
export interface Forgotten {
  /** The instances that state lets go of. */
  readonly addresses: readonly string[];
  /** The objects that are taken out of the inventory, or out of the recorded file. */
  readonly objects: readonly { readonly kind: string; readonly key: string }[];
  readonly files: readonly string[];
}

export interface ForgetRequest extends Listener {
  /** Keys, `KIND.KEY`s or addresses. */
  readonly names: readonly string[];
  /** Also all that the code has dropped, and that state or the baseline still has. */
  readonly removed?: boolean;
  /** In an app with several MAAS, a stack of the one that is meant. */
  readonly stack?: string;
  /** Is shown what would be forgotten, and throws unless the user agrees. */
  confirm(forgotten: Omit<Forgotten, 'files'>): Promise<void>;
}

/** Why the objects cannot leave: an app or a workbook declares them, or others refer to them. */
function obstacles(loaded: Loaded, leaving: Estate): Problem[] {
  const { declared, inventory } = loaded;
  const inCode = leaving
    .entries()
    .filter(({ kind, key }) => declared.get(kind, key) && !inventory?.estate.get(kind, key));
  const stranded = declared
    .entries()
    .filter(({ kind, key }) => !leaving.get(kind, key))
    .flatMap((entry) =>
      referencesOf(entry)
        .filter(
          ({ kind, key }) =>
            (leaving.get(kind, key) && !builtIn(kind, key)) ||
            (kind === 'vlan' && leaving.get('fabric', key.split('/')[0])),
        )
        .map(({ kind, key, attribute }) => ({
          kind: entry.kind,
          key: entry.key,
          attribute,
          message: `it refers to ${kind} ${key}`,
          remedy: `forget it too, or keep ${key} in the code with existing: true, and apply`,
        })),
    );
  return [
    ...inCode.slice(0, 1).map(({ kind, key }) => ({
      kind,
      key,
      message: 'the app still declares it, and would take it up again',
      remedy: 'take it out of the code first',
    })),
    ...leaving
      .entries()
      .filter(({ kind, key }) => inventory?.sourceOf(kind, key)?.readOnly)
      .map(({ kind, key }) => ({
        kind,
        key,
        message: 'it is in a workbook, which maastf never edits',
        remedy: 'delete its row, then run maastf forget --removed',
      })),
    ...stranded,
  ].map((problem) => loaded.locate(problem));
}

/** Tells whether an instance is nested in one of `direct`. Left in state as an orphan, it would be destroyed. */
function nestedIn(direct: readonly IndexedInstance[]): (held: IndexedInstance) => boolean {
  const outer = (type: string): Set<string> =>
    new Set(
      direct
        .filter(({ resource }) => resource.type === type)
        .map(({ instance }) => String(instance.attributes.id)),
    );
  const [machines, subnets, fabrics] = ['maas_machine', 'maas_subnet', 'maas_fabric'].map(outer);
  const domains = direct
    .filter(({ resource }) => resource.type === 'maas_dns_domain')
    .map(({ instance }) => `.${instance.attributes.name}`);
  return (held) => {
    const { subnet, fabric, fqdn } = held.instance.attributes;
    switch (held.resource.type) {
      case 'maas_subnet_ip_range':
        return subnets.has(String(subnet));
      case 'maas_vlan':
      case 'maas_vlan_dhcp':
        return fabrics.has(String(fabric));
      case 'maas_dns_record':
        return domains.some((domain) => `.${fqdn}`.endsWith(domain));
      default:
        return machines.has(String(systemIdOf(held)));
    }
  };
}

/** What the code said of the objects that it has dropped since the last pull or apply. */
function droppedFromCode({ expected, recorded }: Loaded, baseline: Estate): Estate {
  const known = new Estate([...recorded.entries(), ...baseline.entries()]);
  const renamed = align(expected, known);
  return new Estate(renamed.entries().filter(({ kind, key }) => !expected.get(kind, key)));
}

/** The operations that forget the named objects, and those objects as the project's files have them. */
export function forgetOperations(
  loaded: Loaded,
  baseline: Estate,
  stacks: readonly OpenStack[],
  stateIndex: StateIndex,
  { names, removed = false }: Pick<ForgetRequest, 'names' | 'removed'>,
): { operations: Operation[]; objects: ObjectRef[] } {
  const { declared, expected, recorded } = loaded;
  const dropped = droppedFromCode(loaded, baseline);
  // An instance whose object the code declares under another address is not dropped: apply moves it there.
  const isMoving = (held: IndexedInstance): boolean => {
    const machine =
      held.resource.type === 'maas_instance'
        ? expected.all('machine').find(({ id }) => id === systemIdOf(held))
        : undefined;
    const entry = machine ? deploymentOf(machine) : stateIndex.objectOf(held, expected);
    const own: Entry | undefined = machine ? entry : entry && declared.get(entry.kind, entry.key);
    return own !== undefined && isManaged(declared, own) && !stateIndex.instanceOf(own);
  };
  const orphans = stateIndex.instances().filter((held) => held.owner === 'nobody' && !isMoving(held));
  const named = parseNames(
    objectNames([expected, dropped], stateIndex, 'neither the code nor state has'),
    names,
  );
  const addresses = new Set([
    ...named.flatMap((one) => one.addresses),
    ...(removed ? orphans.map(({ address }) => address) : []),
  ]);
  // The first release left the record of a dropped object in place, so an orphan may lead to one.
  const lingering = (removed ? orphans : []).flatMap((orphan) => stateIndex.objectOf(orphan, expected) ?? []);
  const refs = [
    ...named.flatMap(({ ref }) => ref ?? []),
    ...lingering.filter(({ kind, key }) => !declared.get(kind, key)),
    ...(removed
      ? dropped
          .entries()
          .filter((entry) => !dropped.get(KINDS[entry.kind].parent ?? entry.kind, entry.parent ?? ''))
      : []),
  ];
  const familiesIn = (estate: Estate): Entry[] =>
    refs.flatMap(({ kind, key }): Entry[] => {
      const entry: Entry | undefined = estate.get(kind, key);
      return entry ? estate.family(entry) : [];
    });
  const leaving = new Estate(familiesIn(expected));
  const problems = obstacles(loaded, leaving);
  if (problems.length > 0) throw new UserError(problems);

  const isLeaving = ({ ref, address, movedTo }: IndexedInstance): boolean =>
    addresses.has(address) ||
    addresses.has(movedTo) ||
    Boolean(
      ref &&
      (leaving.get(ref.kind, ref.key) ?? leaving.get('machine', machineBehind(expected, ref)?.key ?? '')),
    );
  const direct = stateIndex.instances().filter(isLeaving);
  const going = [...new Set([...direct, ...orphans.filter(nestedIn(direct))])];
  const ofOrphans = going.flatMap((held) => (held.ref ? [] : (stateIndex.objectOf(held, dropped) ?? [])));
  const forgotten = [
    ...leaving.entries(),
    ...familiesIn(dropped),
    ...ofOrphans.flatMap((entry) => dropped.family(entry)),
  ];
  const objects = refs
    .filter(({ kind, key }) => expected.get(kind, key) ?? dropped.get(kind, key))
    .map(refOf);
  const inFiles = objects.filter(({ kind, key }) => expected.get(kind, key) ?? recorded.get(kind, key));

  // State and the baseline go first. If the run ends there, the code only takes the object up again.
  const operations: Operation[] = [
    ...stacks.flatMap((stack): Operation[] => {
      const own = going.filter((held) => held.stack === stack.name).map(({ address }) => address);
      const patches = [{ type: 'forget', why: 'asked', addresses: own }] as const;
      return own.length > 0
        ? [{ op: 'editState', stack, reason: `forget ${some(names)}`.trim(), patches }]
        : [];
    }),
    { op: 'forgetBaseline', objects: forgotten.map(refOf) },
    { op: 'record', edits: inFiles.map((ref) => ({ op: 'remove', ...ref })) },
  ];
  return { operations, objects };
}

/** Stops managing objects: state and the project's files let go of them. MAAS is not even asked. */
export function forget(project: Project, request: ForgetRequest): Promise<Forgotten> {
  return withSession(project, { ...request, access: 'none' }, async (session) => {
    const loaded = await session.project.load();
    const stateIndex = await session.stateIndex();
    session.noteMissingState(stateIndex);
    const baseline = loadBaseline(session.project) ?? new Estate();
    const { operations, objects } = forgetOperations(
      loaded,
      baseline,
      await session.stacks(),
      stateIndex,
      request,
    );
    const summary = { addresses: forgottenBy(operations), objects };
    if (summary.addresses.length + objects.length === 0) return { ...summary, files: [] };
    await request.confirm(summary);
    const { files } = await execute(session, operations, { command: 'forget' });
    return { ...summary, files: [...files] };
  });
}
