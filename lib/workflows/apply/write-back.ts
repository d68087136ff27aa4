import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { loadRecorded, loadSecrets, saveRecorded, saveSecrets } from '../../inventory';
import type { MaasSnapshot } from '../../maas';
import { valueAt } from '../../model/diff';
import { attrsOf, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isManaged } from '../../model/management';
import { followRenames } from '../../model/renames';
import { isSecretRef } from '../../model/secret';
import { instancesOf } from '../../tofu';
import { saveBaseline } from '../../project/baseline';
import { compareWith, StateIndex, type Comparison } from '../drift';
import { Causes } from '../../engine/cause';
import type { Judged } from '../plan';
import type { JudgedStack } from '../plan/judge';
import { machineBehind } from '../plan/stack';
import type { FileEdit } from '../../project/project';
import { refreshPower } from './state';

/** Keys of the machines that a stack's run made, took over, deployed or released. */
function hostsTouched(
  { expected, live }: Comparison,
  { stack, arrangement, changes }: JudgedStack,
): string[] {
  const records = new Map(stack.record.resources.map((resource) => [resource.address, resource]));
  const keys = new Map(live.all('machine').map(({ id, key }) => [id, key]));
  return [
    ...arrangement.enlisted,
    ...changes.flatMap(({ type, action, address, id }) => {
      if (!/^maas_(machine|instance)$/.test(type) || !/create|replace|delete/.test(action)) return [];
      const record = records.get(address);
      return (record ? machineBehind(expected, record)?.key : keys.get(id)) ?? [];
    }),
  ];
}

/** The id of each object that state holds. An object that an id would turn into a mere record keeps none. */
function newIds({ declared, expected, live, stateIndex }: Comparison): FileEdit[] {
  return declared.entries().flatMap((entry): FileEdit[] => {
    const { kind, key } = entry;
    const id = KINDS[kind].resource
      ? stateIndex.idOf(entry)
      : !entry.lookup && kind !== 'rack' && live.get(kind, key)?.id;
    if (!id || id === expected.get(kind, key)?.id || kind === 'deployment') return [];
    const staysAsItIs = isManaged(declared, { ...entry, id }) === isManaged(declared, entry);
    return staysAsItIs ? [{ op: 'set', kind, key, attribute: 'id', value: id }] : [];
  });
}

/** What a host now is and has. Its hardware is recorded with its status, as an adoption would. */
function facts({ declared, expected, live, stateIndex }: Comparison, key: string): FileEdit[] {
  const [ours, theirs] = [expected.get('machine', key), live.get('machine', key)];
  if (!ours || !theirs || stateIndex.idOf(ours) !== theirs.id) return [];
  const set = (was: Entry, is: Entry, names: readonly string[]): FileEdit[] =>
    names.flatMap((attribute): FileEdit[] => {
      const [before, value] = [was, is].map((entry) =>
        attribute === 'id' ? entry.id : attrsOf(entry)[attribute],
      );
      return isDeepStrictEqual(before, value)
        ? []
        : [{ op: 'set', kind: was.kind, key: was.key, attribute, value }];
    });
  // Only what MAAS told us is ours to change or drop; what has no id was written by the user.
  const isRecord = (part: Entry): boolean =>
    part.id !== undefined &&
    !isManaged(declared, declared.get(part.kind, part.key) ?? { ...part, existing: true });
  const gone = expected.family(ours).filter((part) => isRecord(part) && !live.get(part.kind, part.key));
  const parts = live
    .family(theirs)
    .slice(1)
    .flatMap((part): FileEdit[] => {
      const known: Entry | undefined = expected.get(part.kind, part.key);
      if (!known) return [{ op: 'add', entry: { ...part, existing: true } }];
      return isRecord(known) ? set(known, part, ['id', ...Object.keys(KINDS[part.kind].fields)]) : [];
    });
  return [
    ...set(ours, theirs, [
      'status',
      'os',
      'kernel',
      // A host that enlisted itself has found its own BMC.
      ...(ours.attrs.power === undefined && theirs.attrs.power?.type !== 'manual' ? ['power'] : []),
      ...(['cores', 'memoryMiB'] as const).filter((name) => ours.attrs[name] !== undefined),
    ]),
    ...gone.toReversed().map(({ kind, key: part }): FileEdit => ({ op: 'remove', kind, key: part })),
    ...parts,
  ];
}

/** A saved password that MAAS no longer has would be the one that a restore brings back. */
function saveNewSecrets({ comparison: { project }, stacks }: Judged): void {
  const [saved, given] = [loadSecrets(project.dir), project.secrets()];
  const pushed = stacks
    .flatMap(({ edits }) =>
      edits.flatMap(({ entry, attributes }) => attributes.map(({ attribute }) => valueAt(entry, attribute))),
    )
    .filter(isSecretRef)
    .flatMap(({ variable }) =>
      saved.has(variable) && saved.get(variable) !== given.get(variable)
        ? [[variable, given.get(variable) ?? ''] as const]
        : [],
    );
  if (pushed.length > 0) saveSecrets(project.dir, new Map([...saved, ...pushed]));
}

/** What the code asked for and did not get must still look like its wish next time. The rest is MAAS's doing. */
function noteWhatIsOwed({ stacks }: Judged, after: Comparison, finished: boolean): void {
  const causes = new Causes(after);
  const judgedStacks = new Set(
    stacks.flatMap(({ stack }) =>
      stack.record.entries.filter(({ lookup }) => !lookup).map(({ kind, key }) => `${kind} ${key}`),
    ),
  );
  const pending = after.differences.filter((difference) => {
    const cause = causes.of(difference);
    const hasPast = causes.applied?.get(difference.kind, difference.key) !== undefined;
    const isSettled = finished && judgedStacks.has(`${difference.kind} ${difference.key}`);
    return difference.type === 'missing' || (isSettled ? cause === 'code' && hasPast : cause !== 'maas');
  });
  // A new object has no past, so what it was made with stands for one, where an edit is still owed.
  const past = new Estate(causes.applied?.entries());
  for (const { entry, attributes } of stacks.flatMap(({ edits }) => edits)) {
    const made: Entry | undefined = after.live.get(entry.kind, entry.key);
    if (!made || past.get(entry.kind, entry.key)) continue;
    const owed = attributes.filter(({ cause }) => cause === 'code').map(({ attribute }) => attribute);
    past.set({
      ...made,
      unresolved: Object.keys(KINDS[entry.kind].fields).filter((name) => !owed.includes(name)),
    });
  }
  saveBaseline(after.project.dir, after.expected, pending, past);
}

/** Brings state and the project's files up to date with what a run did, whether or not it finished. */
export async function writeBack(
  judged: Judged,
  snapshot: MaasSnapshot,
  finished: boolean,
): Promise<string[]> {
  const { comparison: before, stacks } = judged;
  const { project } = before;
  const stateIndex = new StateIndex();
  const touched = new Set(stacks.flatMap((stack) => hostsTouched(before, stack)));
  for (const { stack, edits } of stacks) {
    const repowered = edits.filter(({ attributes }) =>
      attributes.some(({ attribute }) => attribute.startsWith('power.')),
    );
    const keys = new Set([...touched, ...repowered.map(({ entry }) => entry.key)]);
    const instances = instancesOf(await stack.workspace.readState());
    const ids = new Set(
      stack.record.resources
        .filter(({ kind, key }) => kind === 'machine' && keys.has(key))
        .map(({ address }) => instances.get(address)?.instance.attributes.id),
    );
    // A machine that the provider made is in state with its password.
    if (ids.size > 0)
      await stack.workspace.editState(
        (state) => refreshPower(state, snapshot, (id) => ids.has(id)),
        'tidy power settings',
      );
    const sound = new Map([...instances].filter(([, { instance }]) => instance.status !== 'tainted'));
    stateIndex.add(stack.name, stack.record.resources, sound);
  }

  const files: string[] = [];
  const recordedFile = join(project.dir, before.recordedFile);
  // An apply can take an hour, in which a checkout or another stack's apply may have written the file.
  const onDisk = loadRecorded(recordedFile);
  const recorded = followRenames(before.declared, onDisk);
  if (!isDeepStrictEqual(onDisk.entries(), recorded.entries())) {
    saveRecorded(recordedFile, recorded);
    files.push(before.recordedFile);
  }
  if (!isDeepStrictEqual(recorded.entries(), (await project.load()).recorded.entries())) project.reload();
  let after = await compareWith(project, snapshot, stateIndex);
  const changes = [...newIds(after), ...[...touched].flatMap((key) => facts(after, key))];
  if (changes.length > 0) {
    files.push(...(await project.record(changes)).files);
    after = await compareWith(project, snapshot, stateIndex);
  }
  if (finished) saveNewSecrets(judged);

  noteWhatIsOwed(judged, after, finished);
  return [...new Set(files)];
}
