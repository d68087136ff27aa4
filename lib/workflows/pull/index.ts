import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Comparison } from '../../engine/compare';
import { compareConcerned } from '../../engine/concern';
import { coverageAfter, filledIn, type FilledIn } from '../../engine/coverage';
import { driftOf } from '../../engine/drift';
import { eachMaas, labelled } from '../../engine/each-maas';
import { execute, type Results } from '../../engine/execute';
import { explain, unrecordedOf, type Finding } from '../../engine/findings';
import { onlyRecorded } from '../../engine/only-recorded';
import { forgottenBy, type Operation } from '../../engine/operations';
import { refuseDuringRestore } from '../../engine/restore-marks';
import type { Listener, OpenStack, Session } from '../../engine/session';
import { stackFinder } from '../../engine/stack-owners';
import { hostsIn } from '../../engine/unread';
import { SECRETS_FILE } from '../../inventory';
import { readSurvey, SMALL_PAGE } from '../../maas';
import type { Coverage } from '../../model/coverage';
import { writtenValue, type SetEdit } from '../../model/file-edit';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import type { LeftOut } from '../../model/live';
import { refOf, refText } from '../../model/object-ref';
import { shownValue } from '../../model/secrecy';
import { secretVariables } from '../../model/secret';
import type { FileEdit, Project } from '../../project/project';
import { choose, type Choice } from './choose';
import { objectsThatMayChange, objectsToPlan, pullConcern } from './concern';
import { editsFor, type Edits } from './edits';
import { addressesToForget } from './forget';

export interface PullOptions extends Choice, Listener {
  /** Says what would be taken, and changes nothing. */
  readonly dryRun?: boolean;
  /** @default - all stacks, of every MAAS */
  readonly stack?: string;
}

/** A change to an app that is left to its author. */
export interface CodeEdit {
  readonly kind: KindName;
  readonly key: string;
  /** The construct. */
  readonly path?: string;
  /** Relative to the project. */
  readonly file?: string;
  readonly line?: number;
  /** Why it could not be made, such as that the value is computed. */
  readonly reason?: string;
  /** Absent where the whole construct must go. */
  readonly attribute?: string;
  /** `null` where the prop must go. */
  readonly value?: unknown;
}

export interface Pulled {
  readonly pulled: readonly Finding[];
  /** What an earlier release could not record. A pull that names no object adds it. */
  readonly filledIn: readonly FilledIn[];
  /** What drift still reports. */
  readonly remaining: readonly Finding[];
  readonly files: readonly string[];
  readonly forgotten: readonly string[];
  readonly imported: readonly string[];
  /** Addresses that a plan still changes; `null` if no plan was or could be made. */
  readonly pending: readonly string[] | null;
  readonly codeEdits: readonly CodeEdit[];
  /** Variables whose value in the environment is no longer MAAS's. */
  readonly staleVariables: readonly string[];
  readonly leftOut: readonly LeftOut[];
  /** The keys, if other machines were not read for their sake. `remaining` and `pending` then leave those out. */
  readonly narrowedTo?: readonly string[];
}

/** The code names a variable for a secret, so that name is shown. Text that is never shown must be copied from MAAS. */
function shownEdit({ expected }: Comparison, { kind, key, attribute, value = null }: SetEdit): unknown {
  const isSpeltOut = secretVariables(value).length > 0;
  return isSpeltOut ? value : shownValue(expected.get(kind, key) ?? { kind, key }, attribute, value);
}

/** What an app overrules, and what it leaves to a default that the provider would write back. */
async function codeEditsFor(
  before: Comparison,
  changes: readonly FileEdit[],
  { overruled, byHand }: Results,
  pending: readonly string[] = [],
): Promise<CodeEdit[]> {
  const stacks = before.project.type === 'app' ? await before.project.synth() : [];
  const { declared } = await before.project.load();
  const addresses = new Set(pending);
  const planned = new Set(
    stacks.flatMap(({ record }) =>
      record.resources.filter(({ address }) => addresses.has(address)).map(refText),
    ),
  );
  const isOverruled = new Set(overruled);
  const reasons = new Map(byHand.map(({ edit, ...why }) => [edit, why]));
  return changes.flatMap((change): CodeEdit[] => {
    if (change.op === 'add') return [];
    const { kind, key } = change;
    const field = change.op === 'set' ? KINDS[kind].fields[change.attribute] : undefined;
    const isLeftOut =
      change.op === 'set' && writtenValue(declared.get(kind, key), change.attribute) === undefined;
    const isWrittenBack =
      isLeftOut && planned.has(refText({ kind, key })) && (field?.tf !== undefined || field?.blind);
    if (!isOverruled.has(change) && !isWrittenBack) return [];
    const { path } = before.locate({ kind, key, message: '', remedy: '' });
    return [
      {
        kind,
        key,
        path,
        ...reasons.get(change),
        ...(change.op === 'set' && { attribute: change.attribute, value: shownEdit(before, change) }),
      },
    ];
  });
}

/** Only a project that saves secrets already gets new ones. */
function secretsToSave(project: Project, secrets: ReadonlyMap<string, string>): Operation[] {
  const saved = project.savedSecrets();
  const isCurrent = [...secrets].every(([name, value]) => saved.get(name) === value);
  return isCurrent || !existsSync(join(project.dir, project.fileName(SECRETS_FILE)))
    ? []
    : [{ op: 'saveSecrets', values: secrets }];
}

/** In this order, a run that is cut short never leaves a destroy in the plan, and the next run finishes it. */
export function pullOperations(
  comparison: Comparison,
  stacks: readonly OpenStack[],
  edits: Edits,
  coverage?: Coverage,
  only?: ReadonlySet<string>,
): Operation[] {
  const { project, stateIndex } = comparison;
  const forgetting = stacks.flatMap((stack): Operation[] => {
    const addresses = addressesToForget(comparison, stack.name, edits);
    const patches = [{ type: 'forget', why: 'again', addresses }] as const;
    return addresses.length > 0 ? [{ op: 'editState', stack, reason: 'pull', patches }] : [];
  });
  const secrets = secretsToSave(project, edits.secrets);
  const lacksImports = stacks.some(({ name, record }) =>
    record.resources.some(({ address, importId }) => importId !== undefined && !stateIndex.at(name, address)),
  );
  const hasWork = edits.ids.length + edits.changes.length + forgetting.length + secrets.length > 0;
  const takeOver = comparison.expected.entries().filter(({ created }) => created);
  const kept = edits.changes.flatMap((edit) => (edit.op === 'add' ? refOf(edit.entry) : []));
  return [
    { op: 'record', edits: edits.ids, inCode: true },
    ...forgetting,
    ...secrets,
    { op: 'record', edits: edits.changes, inCode: true },
    ...(coverage ? [{ op: 'saveCoverage' as const, coverage }] : []),
    { op: 'saveBaseline', kept },
    // A project without state was never adopted, which is not for this command to do.
    ...(stateIndex.hasState && (hasWork || lacksImports)
      ? [{ op: 'import' as const, mode: 'refresh' as const, takeOver, only }]
      : []),
  ];
}

async function pullInto(session: Session, options: PullOptions): Promise<Pulled> {
  const { keys = [] } = options;
  // One small page is quick to read, and then `remaining` is complete.
  const narrows = keys.length > 0 && hostsIn((await session.project.load()).expected).length > SMALL_PAGE;
  const before = await compareConcerned(session, narrows ? pullConcern(session, keys) : undefined);
  refuseDuringRestore(before.snapshot);
  const explained = explain(before);
  const stackOf = stackFinder(before, await session.stacks());
  const isInStack = (finding: Finding): boolean =>
    options.stack === undefined || stackOf(finding) === options.stack;
  const shown = (findings: readonly Finding[]): Finding[] => labelled(session.project, findings);
  const chosen = choose(before, explained, options, isInStack);
  const isWhole = keys.length === 0 && options.stack === undefined;
  const unrecorded = isWhole ? unrecordedOf(before) : [];
  const coverage = isWhole
    ? coverageAfter(await readSurvey(session.client, before.snapshot), before.coverage)
    : undefined;
  const edits = editsFor(before, [...chosen.flatMap(({ differences }) => differences), ...unrecorded]);
  const stacks = await session.stacks();
  const isNarrowed = hostsIn(before.expected).some(before.isUnread);
  const only = isNarrowed
    ? objectsToPlan(before, stacks, keys, chosen)
    : objectsThatMayChange(before, stacks, edits);
  const operations = pullOperations(before, stacks, edits, coverage, only);
  session.noteMissingState(before.stateIndex);
  const taken = new Set(chosen);
  const planned: Pulled = {
    pulled: shown(chosen.map(({ finding }) => finding)),
    filledIn: filledIn(unrecorded),
    remaining: shown(
      explained
        .filter((one) => !one.ignored && !taken.has(one))
        .map(({ finding }) => finding)
        .filter(isInStack),
    ),
    files: [],
    forgotten: forgottenBy(operations),
    imported: [],
    pending: null,
    codeEdits: [],
    staleVariables: [...edits.secrets].flatMap(([name, value]) =>
      (session.project.env[`TF_VAR_${name}`] ?? value) === value ? [] : name,
    ),
    leftOut: edits.leftOut,
    ...(isNarrowed && { narrowedTo: keys }),
  };
  if (options.dryRun) return planned;

  const results = await execute(session, operations, { command: 'pull' });
  const { files, imports, after = before } = results;
  const imported = new Set(imports?.imported);
  const pending = imports?.pending?.map(({ address }) => address);
  return {
    ...planned,
    remaining: shown(driftOf(after).findings.filter(isInStack)),
    files: [...files].sort(),
    forgotten: planned.forgotten.filter((address) => !imported.has(address)),
    imported: [...imported],
    pending: pending ?? null,
    codeEdits: await codeEditsFor(before, edits.changes, results, pending),
    leftOut: [...planned.leftOut, ...onlyRecorded(results.byHand)],
  };
}

/** Takes MAAS's side of a drift into the project's files and state. It can only read MAAS. */
export async function pull(project: Project, options: PullOptions = {}): Promise<Pulled> {
  const naming = options.keys?.[0];
  const results = await eachMaas(project, { ...options, access: 'read', naming }, (session) =>
    pullInto(session, options),
  );
  return results.reduce((all, one) => ({
    pulled: [...all.pulled, ...one.pulled],
    filledIn: [...all.filledIn, ...one.filledIn],
    remaining: [...all.remaining, ...one.remaining],
    files: [...new Set([...all.files, ...one.files])].sort(),
    forgotten: [...all.forgotten, ...one.forgotten],
    imported: [...all.imported, ...one.imported],
    // Only a plan of every MAAS shows that none has changes left.
    pending: all.pending && one.pending && [...all.pending, ...one.pending],
    codeEdits: [...all.codeEdits, ...one.codeEdits],
    staleVariables: [...all.staleVariables, ...one.staleVariables],
    leftOut: [...all.leftOut, ...one.leftOut],
  }));
}
