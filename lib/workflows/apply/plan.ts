import { droppedObjects } from '../../engine/baseline';
import type { Comparison } from '../../engine/compare';
import { compareConcerned, firstFor, hostsNamed, type Concern } from '../../engine/concern';
import { eachMaas, labelled } from '../../engine/each-maas';
import { objectNames, parseNames } from '../../engine/names';
import { refuseDuringRestore } from '../../engine/restore-marks';
import type { Listener, Session } from '../../engine/session';
import { owningStacks, stackFinder } from '../../engine/stack-owners';
import { notCovered } from '../../engine/unread';
import { isAllowed, type Verdict } from '../../guard';
import { withValues } from '../../guard/display';
import { imagesFor } from './images';
import { judgeOperations } from '../../guard/operations';
import type { OnNeed } from '../../guard/maas-index';
import { ALL_MACHINES, type MaasSnapshot, type MachineFilter } from '../../maas';
import type { Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { childKinds, KINDS } from '../../model/kinds';
import { UNNAMED_MAAS } from '../../model/maas-name';
import { refText, type ObjectRef } from '../../model/object-ref';
import { UserError } from '../../model/problem';
import type { Project, Stack } from '../../project/project';
import { Arrangement } from './arrange';
import { remainingNotes, type Note } from './notes';
import { stackOperations, type PlannedStack, type StackOperations } from './operations';
import { canPlanAroundLost, preview } from './preview';
import { machinesOf, needsHost, previewSelection, select, withBroughtAlong, type Selection } from './targets';

export interface PlanRequest extends Listener {
  /** Names of objects, groups and patterns whose changes may go ahead though they are not safe. */
  readonly allow?: readonly string[];
  /** Names of objects that get the code's values, whatever was changed in MAAS. */
  readonly push?: readonly string[];
  /** Names of what was released or deleted, and is to be made again. */
  readonly rebuild?: readonly string[];
  /** Names of objects. The plan covers only them, what is nested in them, and what they need. */
  readonly target?: readonly string[];
  /** @default - all stacks */
  readonly stack?: string;
}

/** A MAAS that a plan is for. */
export interface PlannedMaas {
  readonly url: string;
  /** What MAAS calls itself: its setting `maas_name`. */
  readonly title?: string;
  readonly version: string;
  /** In an app with several MAAS: the stacks' `maasName`, or `default`. */
  readonly name?: string;
  /** The stacks that were planned. */
  readonly stacks: readonly string[];
}

export function describeMaas(url: string, { settings, version }: MaasSnapshot): Omit<PlannedMaas, 'stacks'> {
  const title = settings.get('maas_name');
  return { url, ...(typeof title === 'string' && { title }), version: version.version };
}

/** What `maastf plan --json` prints. It holds no secret. */
export interface PlanReport {
  readonly maas: readonly PlannedMaas[];
  /** The names that the plan was narrowed to, if it was. */
  readonly targets?: readonly string[];
  readonly result: 'unchanged' | 'pending' | 'refused';
  readonly changes: readonly (Verdict & { readonly allowed: boolean })[];
  /** Differences that `apply` leaves as they are in MAAS. */
  readonly notes: readonly Note[];
}

/** Machines that a verdict depends on. See `OnNeed`. */
interface Need {
  readonly filter: MachineFilter;
  readonly isSettled: boolean;
}

/** A plan with all that `apply` needs to carry it out. */
export interface JudgedPlan {
  readonly report: PlanReport;
  readonly comparison: Comparison;
  /** The stacks that could be planned. */
  readonly planned: readonly PlannedStack[];
  readonly stacks: readonly StackOperations[];
  /** The objects under `--push`, by `refText`. */
  readonly pushed: ReadonlySet<string>;
  /** In a narrowed plan: the objects that it covers, by `refText`. */
  readonly only?: ReadonlySet<string>;
  readonly needs: readonly Need[];
}

function resultOf(changes: PlanReport['changes']): PlanReport['result'] {
  if (changes.some(({ allowed }) => !allowed)) return 'refused';
  return changes.length > 0 ? 'pending' : 'unchanged';
}

export function reportOn(
  maas: PlannedMaas,
  verdicts: readonly Verdict[],
  notes: readonly Note[],
  allow: readonly string[],
): PlanReport {
  const changes = verdicts.map((one) => ({ ...one, allowed: isAllowed(one, allow) }));
  return { maas: [maas], result: resultOf(changes), changes, notes };
}

/** One report for several MAAS. */
export function joinReports(reports: readonly PlanReport[]): PlanReport {
  const changes = reports.flatMap((report) => report.changes);
  const [maas, notes] = [reports.flatMap((report) => report.maas), reports.flatMap((report) => report.notes)];
  return { ...reports[0], maas, result: resultOf(changes), changes, notes };
}

/** The first flag of a request that names objects. */
export function namingFlag(request: PlanRequest): string | undefined {
  const flag = (['allow', 'push', 'rebuild', 'target'] as const).find((name) => request[name]?.length);
  return flag && `--${flag}`;
}

/** The objects that `--push` and `--rebuild` name, and the patterns that `--allow` comes to. */
function readFlags(
  { declared, stateIndex }: Comparison,
  { allow = [], push = [], rebuild = [] }: PlanRequest,
  dropped: readonly Entry[],
): { pushed: Set<string>; rebuilt: Set<string>; allowed: string[] } {
  if (allow.length + push.length + rebuild.length === 0)
    return { pushed: new Set(), rebuilt: new Set(), allowed: [] };
  const names = objectNames([declared, new Estate(dropped)], stateIndex);
  const refs = (flag: string, texts: readonly string[], canBe: (ref: ObjectRef) => boolean): ObjectRef[] =>
    parseNames(names, texts, flag).map(({ ref }, index) => {
      if (ref && canBe(ref)) return ref;
      const message = `${flag} ${texts[index]} names nothing that it could be for`;
      throw new UserError({ message, remedy: 'name an object that the code manages' });
    });
  const pushed = refs('--push', push, ({ kind, key }) => declared.get(kind, key) !== undefined).flatMap(
    (ref) => [
      ref,
      ...childKinds(ref.kind).flatMap((kind) => (KINDS[kind].single ? { kind, key: ref.key } : [])),
    ],
  );
  const managed = new Set(stateIndex.resources.map(refText));
  // A name that fits nothing is no error here: it is a pattern, or its change has been applied already.
  const allowedObjects = parseNames(
    names,
    allow.filter((text) => names.matches(text).length > 0),
    '--allow',
  );
  return {
    pushed: new Set(pushed.map(refText)),
    rebuilt: new Set(refs('--rebuild', rebuild, (ref) => managed.has(refText(ref))).map(refText)),
    allowed: [
      ...allow,
      ...allowedObjects.flatMap(({ ref, addresses }) => [...addresses, ...(ref ? [refText(ref)] : [])]),
    ],
  };
}

/** What `--target` narrows the plan to. What is to be pushed or rebuilt is part of it. */
function readTargets(
  comparison: Comparison,
  request: PlanRequest,
  dropped: readonly Entry[],
  stacks: readonly Stack[],
): Selection | undefined {
  const { target = [], push = [], rebuild = [], stack } = request;
  if (target.length === 0) return undefined;
  const names = objectNames([comparison.declared, new Estate(dropped)], comparison.stateIndex);
  const named = parseNames(names, [...target, ...push, ...rebuild], '--target');
  const stackOf = stackFinder(comparison, stacks);
  const elsewhere = target.flatMap((text, index) => {
    const { ref } = named[index];
    if (!ref || stack === undefined || !comparison.declared.get(ref.kind, ref.key) || stackOf(ref) === stack)
      return [];
    return {
      message: `--target ${text} is in stack ${stackOf(ref)}`,
      remedy: `pass --stack ${stackOf(ref)}`,
    };
  });
  if (elsewhere.length > 0) throw new UserError(elsewhere);
  return select(comparison, named);
}

const droppedIn = (comparison: Comparison): Entry[] =>
  [...droppedObjects(comparison).values()].map(({ found }) => found);

/** Compares, with only the machines that the request is about. */
async function compareForPlan(session: Session, request: PlanRequest): Promise<Comparison> {
  const { target = [], push = [], rebuild = [] } = request;
  const targeted: Concern = {
    first: ({ expected }) => firstFor(hostsNamed(expected, [...target, ...push, ...rebuild])),
    async rest(comparison) {
      refuseDuringRestore(comparison.snapshot);
      const stacks = await session.stacks();
      const selection = readTargets(comparison, request, droppedIn(comparison), stacks);
      return selection ? machinesOf(comparison, selection, stacks) : [];
    },
  };
  const comparison = await compareConcerned(session, target.length > 0 ? targeted : undefined);
  // A deployment by constraints can take any machine, also one outside the project's scope.
  if (
    target.length > 0 ||
    !comparison.snapshot.narrowedTo ||
    !comparison.expected.all('deployment').some((one) => needsHost(comparison, one))
  )
    return comparison;
  await session.readMore([ALL_MACHINES]);
  return session.compare();
}

/**
 * Plans a project and has the guard judge it. The saved plans last as long as the session. If a verdict depends on
 * machines that were not read, they are read, and all is planned again.
 */
export async function judgeProject(session: Session, request: PlanRequest): Promise<JudgedPlan> {
  for (;;) {
    const judged = await judgeComparison(session, await compareForPlan(session, request), request);
    const { snapshot, stateIndex } = judged.comparison;
    const lacking = notCovered(
      snapshot,
      judged.needs.map(({ filter }) => filter),
    );
    const read = new Set(snapshot.machines.map(({ system_id }) => system_id));
    if (
      lacking.length === 0 ||
      (await session.readMore(lacking)).machines.every(({ system_id }) => read.has(system_id))
    ) {
      session.noteMissingState(stateIndex);
      return judged;
    }
    session.closeStacks();
  }
}

async function judgeComparison(
  session: Session,
  comparison: Comparison,
  request: PlanRequest,
): Promise<JudgedPlan> {
  const chosen = await session.chooseStacks(request.stack);
  const all = await session.stacks();
  const { declared, expected, snapshot } = comparison;
  refuseDuringRestore(snapshot);
  const dropped = droppedIn(comparison);
  const { pushed, rebuilt, allowed } = readFlags(comparison, request, dropped);

  const selection = readTargets(comparison, request, dropped, all);

  const arrangements = chosen.map((stack) => new Arrangement(comparison, stack, rebuilt, selection?.objects));
  const obstacles = arrangements.flatMap((arrangement) => arrangement.obstacles);
  const canPlan = obstacles.length === 0 || (!selection && canPlanAroundLost(comparison, arrangements));
  const lost = new Set(arrangements.flatMap((arrangement) => arrangement.lost.map(refText)));
  const owners = owningStacks(all);
  const blockers = canPlan ? [] : obstacles;
  const planned: PlannedStack[] = [];
  for (const [index, stack] of (canPlan ? chosen : []).entries()) {
    const arrangement = arrangements[index];
    const outcome = selection
      ? await previewSelection(session, comparison, { stack, arrangement }, pushed, selection)
      : await preview(session, comparison, stack, arrangement, pushed);
    if (Array.isArray(outcome)) {
      blockers.push(...outcome);
      continue;
    }
    const covered = selection && withBroughtAlong(selection, stack, outcome.plan);
    const isOwned = (entry: Entry): boolean =>
      owners.get(refText(entry)) === stack.name &&
      !lost.has(refText(entry)) &&
      (covered?.has(refText(entry)) ?? true);
    const owned = expected.entries().filter((entry) => declared.get(entry.kind, entry.key) && isOwned(entry));
    planned.push({ ...outcome, stack, arrangement, owned, takesRemovals: stack === all[0], only: covered });
  }
  const only =
    selection && new Set([...selection.objects, ...planned.flatMap((one) => [...(one.only ?? [])])]);

  const stacks = planned.map((one) => stackOperations(comparison, one, pushed));
  const images = await imagesFor(
    stacks.flatMap(({ changes }) => changes),
    session.client,
  );
  const needs: Need[] = [];
  const onNeed: OnNeed = (filter, isSettled) => void needs.push({ filter, isSettled });
  const verdicts = [
    ...blockers,
    ...stacks.flatMap((one) => withValues(comparison, one, judgeOperations(comparison, one, images, onNeed))),
  ];
  const judged = new Set(
    verdicts.flatMap(({ kind, key }) => (kind && key !== undefined ? refText({ kind, key }) : [])),
  );
  // A stack's own objects are noted with its operations. What no stack declares goes with the first.
  const isAccountedFor = (ref: ObjectRef): boolean =>
    judged.has(refText(ref)) ||
    (only !== undefined && !only.has(refText(ref))) ||
    (owners.has(refText(ref))
      ? ref.kind !== 'deployment' && !lost.has(refText(ref))
      : !chosen.includes(all[0]));
  const notes = [
    ...stacks.flatMap((one) => one.notes),
    ...(blockers.length > 0 ? [] : remainingNotes(comparison, isAccountedFor)),
  ];
  // Asking for a host to be rebuilt is asking for it to be booted and installed.
  const rebuiltAddresses = arrangements.flatMap((arrangement) => [...arrangement.rebuilt.keys()]);
  const { project, client } = session;
  const maas = {
    ...describeMaas(client.connection.url, snapshot),
    ...(project.isOneOfSeveral && { name: project.maasName ?? UNNAMED_MAAS }),
    stacks: chosen.map(({ name }) => name),
  };
  return {
    report: {
      ...reportOn(maas, verdicts, labelled(project, notes), [...allowed, ...rebuiltAddresses]),
      ...(selection && { targets: request.target }),
    },
    comparison,
    planned,
    stacks,
    pushed,
    only,
    needs,
  };
}

/** Says what `apply` would do. It changes neither MAAS, nor state, nor the project's files. */
export async function planProject(project: Project, request: PlanRequest = {}): Promise<PlanReport> {
  const options = { ...request, access: 'read', naming: namingFlag(request) } as const;
  return joinReports(
    await eachMaas(project, options, async (session) => (await judgeProject(session, request)).report),
  );
}
