import { isDeepStrictEqual } from 'node:util';
import { canCreate } from '../maas';
import { attrsOf, valueOf, withoutDefaults, type Entry } from '../model/entry';
import { linksOfHost } from '../model/host-address';
import { isApiWritable, KINDS } from '../model/kinds';
import { DEPLOYED, isChosenByMaas, isManaged, outlivesItsResource } from '../model/management';
import { refOf, type ObjectRef } from '../model/object-ref';
import { loadBaseline } from '../project/baseline';
import type { FileEdit } from '../project/record';
import type { Comparison } from './compare';
import type { HostDebt } from './journal';
import { hostsAwaitingLayout } from './restore/lay-out';
import { stateIdOf } from './state-index';

const setEdit = ({ kind, key }: ObjectRef, attribute: string, value: unknown): FileEdit => ({
  op: 'set',
  kind,
  key,
  attribute,
  value,
});

/** The id that state has for an object, or that MAAS has for one that the API writer makes. */
function currentId({ declared, live, stateIndex, journal }: Comparison, entry: Entry): string | undefined {
  const { kind, key, lookup } = entry;
  if (!isManaged(declared, entry)) {
    const isOurs = !KINDS[kind].resource || journal.find('create', entry);
    return isOurs && !lookup && canCreate(kind) ? live.get(kind, key)?.id : undefined;
  }
  const held = stateIndex.instanceOf(entry);
  if (!held || held.instance.status === 'tainted') return undefined;
  return stateIndex.idOf(entry) ?? live.get(kind, key)?.id;
}

/** The edits that give each declared object its id. */
export function idEdits(comparison: Comparison): FileEdit[] {
  const { declared, expected } = comparison;
  return declared.entries().flatMap((entry): FileEdit[] => {
    const id = currentId(comparison, entry);
    const known: Entry | undefined = expected.get(entry.kind, entry.key);
    if (id === undefined || id === known?.id) return [];
    // With an id alone, these would count as adopted: only recorded, or without the layout that made them.
    const { aspect, importId } = KINDS[entry.kind];
    const needsMark =
      known?.id === undefined && isManaged(declared, entry) && (aspect !== undefined || !importId);
    return [setEdit(entry, 'id', id), ...(needsMark ? [setEdit(entry, 'created', true)] : [])];
  });
}

/**
 * The edits that record where MAAS put a new object whose code does not say: in the default domain, say, or in the
 * zone of its VM host. Unrecorded, that would be drift, and the next plan would move it.
 */
export function placementEdits({ expected, live, journal }: Comparison): FileEdit[] {
  return journal.all('create').flatMap(({ kind, key }) => {
    const [ours, theirs]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    if (!ours || !theirs) return [];
    return Object.entries(KINDS[kind].fields).flatMap(([name, { ref, default: usual }]) => {
      const chosen = valueOf(theirs, name);
      return ref && isChosenByMaas(ours, name) && chosen !== usual && expected.resolve(ref, String(chosen))
        ? setEdit(ours, name, chosen)
        : [];
    });
  });
}

/** The key of the machine that a host debt is about. A deployment by constraints has its machine only in state. */
export function machineKeyOf({ expected, live, stateIndex }: Comparison, debt: HostDebt): string | undefined {
  const deployment = debt.kind === 'deployment' ? expected.get(debt.kind, debt.key) : undefined;
  if (!deployment) return debt.key;
  const id = stateIndex.idOf(deployment);
  return deployment.attrs.machine ?? live.all('machine').find((machine) => machine.id === id)?.key;
}

function editsBetween(was: Entry, is: Entry, names: readonly string[]): FileEdit[] {
  return names.flatMap((name) => {
    const [before, value] = [was, is].map((entry) => (name === 'id' ? entry.id : attrsOf(entry)[name]));
    return isDeepStrictEqual(before, value) ? [] : setEdit(was, name, value);
  });
}

/** The edits that record what MAAS reports of an object that has replaced another, such as a VM's new MAC. */
export function replacementEdits({ expected, live, journal }: Comparison): FileEdit[] {
  return journal.all('create').flatMap(({ kind, key, replaces }) => {
    const [ours, theirs]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    if (!ours || !theirs || replaces === undefined || replaces === stateIdOf(live, theirs)) return [];
    const facts = Object.entries(KINDS[kind].fields)
      .filter(([name, { writer, local }]) => writer === 'nobody' && !local && name in ours.attrs)
      .map(([name]) => name);
    return editsBetween(ours, theirs, facts);
  });
}

/** The edits that record what MAAS has changed along with the attributes in `changed`. */
function followerEdits(ours: Entry, theirs: Entry, changed: readonly string[]): FileEdit[] {
  const names = Object.entries(KINDS[ours.kind].fields)
    .filter(([name, { follows }]) => !changed.includes(name) && follows?.some((one) => changed.includes(one)))
    .filter(([name]) => !isDeepStrictEqual(valueOf(ours, name), valueOf(theirs, name)))
    .map(([name]) => name);
  return editsBetween(ours, withoutDefaults(theirs), names);
}

/**
 * The edits that record the side effects of the journal's writes: attributes that follow a written one, and the
 * objects that a write has left behind, such as the address that a DNS record no longer has.
 */
export function sideEffectEdits({ expected, live, differences, journal, project }: Comparison): FileEdit[] {
  const updates = journal.all('baseline').filter(({ attributes }) => attributes !== undefined);
  const followers = updates.flatMap(({ kind, key, attributes = [] }) => {
    const [ours, theirs]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    const isKnown = (edit: FileEdit): boolean =>
      edit.op === 'set' && !!ours && valueOf(ours, edit.attribute) !== undefined;
    return ours && theirs ? followerEdits(ours, theirs, attributes).filter(isKnown) : [];
  });
  const strangers = differences.flatMap(({ type, kind, key }) =>
    type === 'unmanaged' && KINDS[kind].leftBehindBy ? (live.get(kind, key) ?? []) : [],
  );
  const before = strangers.length > 0 ? loadBaseline(project) : undefined;
  const isLeftBehind = (entry: Entry): boolean => {
    const { kind, via = '', lists = '' } = KINDS[entry.kind].leftBehindBy ?? {};
    return updates.some((debt) => {
      const was: Entry | undefined = debt.kind === kind ? before?.get(kind, debt.key) : undefined;
      return (
        was !== undefined &&
        String(attrsOf(was)[via])
          .split(' ')
          .includes(String(attrsOf(entry)[lists]))
      );
    });
  };
  const left = strangers.filter((entry) => isLeftBehind(entry) && expected.parentOf(entry));
  return [...followers, ...left.map((entry): FileEdit => ({ op: 'add', entry: withoutDefaults(entry) }))];
}

/** The edits that record a host's status, system and hardware, as an adoption would. */
export function hostEdits(comparison: Comparison, key: string): FileEdit[] {
  const { declared, expected, live, stateIndex } = comparison;
  const [ours, theirs] = [expected.get('machine', key), live.get('machine', key)];
  if (!ours || !theirs || ours.lookup || (stateIndex.idOf(ours) ?? ours.id) !== theirs.id) return [];

  // A part that has an id and no resource was copied from MAAS, and follows MAAS. The others are the user's.
  const isCopy = (part: Entry): boolean =>
    part.id !== undefined &&
    !isManaged(declared, declared.get(part.kind, part.key) ?? { ...part, existing: true });
  // What the code asks of the API writer is no fact to overwrite, unless the host has just been released.
  const isReleased = ours.attrs.status === DEPLOYED && theirs.attrs.status !== DEPLOYED;
  const isAskedFor = (edit: FileEdit): boolean =>
    edit.op === 'set' &&
    !isReleased &&
    isApiWritable(edit.kind, edit.attribute) &&
    edit.attribute in ours.attrs;
  // The address that MAAS chose for a static link of its layout becomes the host's own.
  const nextFree = linksOfHost(live, key).find(({ attrs }) => ours.attrs.layout && attrs.mode === 'static')
    ?.attrs.ip;
  const gone = expected.family(ours).filter((part) => isCopy(part) && !live.get(part.kind, part.key));
  // Until a layout has come back after a restore, the project has the only record of it.
  const keepsStorage = hostsAwaitingLayout(comparison).has(key);
  const parts = live
    .family(theirs)
    .slice(1)
    .filter((part) => !keepsStorage || KINDS[part.kind].aspect !== 'storage')
    .flatMap((part): FileEdit[] => {
      const known: Entry | undefined = expected.get(part.kind, part.key);
      if (!known) return [{ op: 'add', entry: { ...part, existing: true } }];
      if (known.lost) return [setEdit(known, 'lost', undefined), setEdit(known, 'id', part.id)];
      return isCopy(known) ? editsBetween(known, part, ['id', ...Object.keys(KINDS[part.kind].fields)]) : [];
    });
  return [
    ...editsBetween(ours, theirs, [
      'status',
      'os',
      'kernel',
      // A host that enlisted itself has found its own BMC.
      ...(ours.attrs.power === undefined && theirs.attrs.power?.type !== 'manual' ? ['power'] : []),
      ...(['cores', 'memoryMiB'] as const).filter((name) => ours.attrs[name] !== undefined),
      // Releasing a host frees an automatic address.
      ...(ours.attrs.status === DEPLOYED && !ours.attrs.deploy && theirs.attrs.ip === undefined
        ? ['ip']
        : []),
    ]),
    ...followerEdits(ours, theirs, ['status']).filter((edit) => !isAskedFor(edit)),
    ...gone
      .filter((part) => !keepsStorage || KINDS[part.kind].aspect !== 'storage')
      .toReversed()
      .map((part): FileEdit => ({ op: 'remove', ...refOf(part) })),
    ...(ours.attrs.ip === undefined && nextFree !== undefined ? [setEdit(ours, 'ip', nextFree)] : []),
    ...parts,
  ];
}

/**
 * The edits that record the NICs and disks which MAAS has kept although OpenTofu deleted or replaced them.
 * `hosts` are the keys of the machines that `hostEdits` records whole.
 */
export function keptHardwareEdits(
  { declared, expected, live, stateIndex, journal }: Comparison,
  hosts: readonly string[],
): FileEdit[] {
  const replaced = journal
    .all('create')
    .flatMap(({ kind, replaces }) => (replaces ? live.all(kind).filter(({ id }) => id === replaces) : []));
  const deleted = journal.all('delete').flatMap(({ kind, key }) => live.get(kind, key) ?? []);
  return [...new Set<Entry>([...replaced, ...deleted])]
    .filter(
      (part) => outlivesItsResource(part) && expected.parentOf(part) && !hosts.includes(part.parent ?? ''),
    )
    .filter((part) => !declared.get(part.kind, part.key) && !stateIndex.holding(live, part, 'nobody'))
    .flatMap((part): FileEdit[] => {
      const known: Entry | undefined = expected.get(part.kind, part.key);
      return known
        ? editsBetween(known, part, Object.keys(KINDS[part.kind].fields))
        : [{ op: 'add', entry: { ...withoutDefaults(part), existing: true } }];
    });
}

/** The edits that take out of the recorded file what the code has dropped and MAAS no longer has. */
export function removalEdits({ declared, expected, recorded, live, journal }: Comparison): FileEdit[] {
  const isDropped = (entry: Entry): boolean =>
    !expected.get(entry.kind, entry.key) ||
    (!declared.get(entry.kind, entry.key) && !!journal.find('delete', entry));
  const dropped = recorded.entries().filter(isDropped);
  const kinds = new Set(dropped.map(({ kind }) => kind));
  const liveIds = new Set([...kinds].flatMap((kind) => live.all(kind).map(({ id }) => `${kind} ${id}`)));
  return dropped
    .filter(({ kind, key, id }) =>
      id === undefined ? kind === 'setting' || !live.get(kind, key) : !liveIds.has(`${kind} ${id}`),
    )
    .map((entry) => ({ op: 'remove', ...refOf(entry) }));
}
