import { driftOf } from '../../engine/drift';
import { execute, type Results } from '../../engine/execute';
import type { Imports } from '../../engine/import';
import type { Operation } from '../../engine/operations';
import { loadBlueprint, type Blueprint } from '../../engine/restore/blueprint';
import { contextByIds, contextByIdentity, type RestoreContext } from '../../engine/restore/context';
import { readImages } from '../../engine/restore/hosts';
import { loss, type Loss } from '../../engine/restore/losses';
import { wasRestored } from '../../engine/restore/receipt';
import { type Session, withSession, type Listener } from '../../engine/session';
import { UNREADABLE, type MaasSnapshot } from '../../maas';
import { COVERAGE_LEVEL, type Coverage } from '../../model/coverage';
import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { refText, type ObjectRef } from '../../model/object-ref';
import { UserError } from '../../model/problem';
import type { Project } from '../../project/project';
import { adoptOperations, leftoverOperations, refillOperations, type RefillOptions } from './operations';
import { ownerLosses } from './owners';
import { preflight, type Consent } from './preflight';
import { linkMappings, mappingsOf, stepsOf, type Mapping, type Step } from './preview';
import { differencesFrom, forRehearsal } from './rehearsal';
import { covers, hostReports, stillLost, withFindings, type HostReport } from './report';
import { deploymentsInDoubt, setStateAsideOperations, type SetAside } from './state';

export type { Loss, Mapping, Step };

/** What a restore would lose, as far as the project alone can tell. */
export interface Foreseen {
  readonly lost: readonly Loss[];
  readonly mapped: readonly Mapping[];
  /** Names of variables. */
  readonly missingSecrets: readonly string[];
}

export interface RestoreCheck extends Foreseen, Omit<Coverage, 'level'> {
  /** An earlier release wrote the project, and it lacks what that release could not record. */
  readonly isPartlyRecorded: boolean;
}

export interface RestorePlan extends Foreseen {
  readonly url: string;
  /** `leftovers` tries again what a finished restore left, and touches nothing else. */
  readonly scope: 'all' | 'leftovers' | 'rehearsal';
  readonly steps: readonly Step[];
  /** Hostnames of the machines in MAAS that a merge leaves alone. */
  readonly untouched: readonly string[];
}

export interface Restored extends RestorePlan, Required<Imports> {
  readonly files: readonly string[];
  readonly outcome: 'restored';
  readonly setAside: readonly SetAside[];
  /** What MAAS refused, and the next run tries again. */
  readonly left: readonly Loss[];
  /** What this MAAS has and the project does not. */
  readonly unmanaged: readonly ObjectRef[];
  readonly hostReports: readonly HostReport[];
}

export interface Rehearsed extends RestorePlan {
  readonly outcome: 'rehearsed';
  /** What differs although `lost` did not say so beforehand. */
  readonly unforeseen: readonly Loss[];
}

export type Restoration =
  | Restored
  | Rehearsed
  | (RestorePlan & { readonly outcome: 'planned' })
  | { readonly outcome: 'restored-already'; readonly url: string };

export interface RestoreOptions extends Consent, RefillOptions, Listener {
  readonly dryRun?: boolean;
  /** In an app with several MAAS, a stack of the one to restore. */
  readonly stack?: string;
  /** Marks no host broken, so that each keeps an owner. Its NICs then wait for its own hardware report. */
  readonly keepOwner?: boolean;
  /** Sees the plan before the first write, and throws to stop there. */
  confirm(plan: RestorePlan): Promise<void>;
}

const UNSET_POWER = {
  what: 'the absence of power settings that were never set',
  reason: "MAAS fills in its driver's defaults, and a machine with no power type gets manual power",
};

/** What is printed, and the list that it was derived from. */
interface Planned {
  readonly plan: RestorePlan;
  readonly operations: readonly Operation[];
}

async function soundBlueprint(session: Session, keepOwner?: boolean): Promise<Blueprint> {
  const { doubted, problems: unrecorded } = await deploymentsInDoubt(session);
  const blueprint = await loadBlueprint(session.project, { doubted, keepOwner });
  const problems = [...blueprint.problems, ...unrecorded];
  if (problems.length > 0) throw new UserError(problems);
  return blueprint;
}

/** Needs no MAAS. */
export function checkRestore(
  project: Project,
  { stack, keepOwner }: Pick<RestoreOptions, 'stack' | 'keepOwner'> = {},
): Promise<RestoreCheck> {
  return withSession(project, { access: 'none', stack }, async (session) => {
    const blueprint = await soundBlueprint(session, keepOwner);
    const { wanted, losses, missingSecrets } = blueprint;
    const isMarkedBroken = ({ key }: Entry): boolean =>
      !keepOwner && wanted.children('interface', key).length > 0;
    const { expected, coverage } = await session.project.load();
    return {
      lost: [...losses, ...ownerLosses(blueprint, isMarkedBroken)],
      mapped: linkMappings(wanted, expected),
      missingSecrets,
      notKept: [
        ...coverage.notKept,
        ...[...UNREADABLE, UNSET_POWER].map(({ what, reason }) => ({ what, reason, holders: [] })),
      ],
      unknownFields: coverage.unknownFields,
      isPartlyRecorded: coverage.level < COVERAGE_LEVEL,
    };
  });
}

/** For a MAAS whose restore has finished, and whose ids the project has. */
async function planLeftovers(
  session: Session,
  blueprint: Blueprint,
  { hasImage }: RestoreContext,
  options: RestoreOptions,
): Promise<Planned> {
  const { findings, comparison } = driftOf(await session.compare(() => session.quickStateIndex()));
  const { expected, snapshot } = comparison;
  const contextOf = (read: MaasSnapshot): RestoreContext => contextByIds(blueprint, read, hasImage, expected);
  const context = contextOf(snapshot);
  const awaited = new Set(findings.filter(({ cause }) => cause === 'restore').map(refText));
  const isLeftover = (entry: Entry): boolean =>
    (awaited.has(refText(entry)) || expected.get(entry.kind, entry.key)?.lost === true) &&
    !context.skipped.has(refText(entry));
  const operations = leftoverOperations({ context, contextOf }, isLeftover, options);
  const { url } = session.client.connection;
  const steps = stepsOf(operations);
  const { missingSecrets } = blueprint;
  return {
    operations,
    plan: { url, scope: 'leftovers', steps, mapped: [], untouched: [], lost: [], missingSecrets },
  };
}

/** Gives nothing for a MAAS that has been restored already. */
async function planRestore(session: Session, options: RestoreOptions): Promise<Planned | undefined> {
  const { project, client } = session;
  const { merge, rehearse } = options;
  const whole = await soundBlueprint(session, options.keepOwner);
  const blueprint = rehearse ? forRehearsal(whole) : whole;
  const loaded = await project.load();
  const snapshot = await session.snapshot();
  const hasImage = await readImages(client);
  const contextOf = (read: MaasSnapshot): RestoreContext => contextByIdentity(blueprint, read, hasImage);
  const context = contextOf(snapshot);

  const knownIds = new Set(loaded.expected.all('machine').map(({ id }) => id));
  const hasReceipt = wasRestored(project, context);
  const isOwnMaas = hasReceipt || context.others.some(({ system_id }) => knownIds.has(system_id));
  if (isOwnMaas && !context.isUnderWay && !merge && !rehearse) {
    const leftovers = await planLeftovers(session, blueprint, context, options);
    if (leftovers.operations.length > 0) return leftovers;
    if (hasReceipt) return undefined;
  }

  const { problems, losses } = preflight(context, loaded, options);
  if (problems.length > 0) throw new UserError(problems);
  const refill = refillOperations({ context, contextOf }, options);
  // State goes first, because the old ids name other objects as soon as this MAAS has any.
  const operations = rehearse
    ? refill
    : [...(await setStateAsideOperations(session)), ...refill, ...adoptOperations(loaded.declared)];
  const untouched = new Set(context.others.map(({ system_id }) => system_id));
  const isLeftAlone = ({ kind, key, attribute }: Loss): boolean => {
    const entry: Entry | undefined = context.wanted.get(kind, key);
    const host = entry && context.live.get('machine', context.wanted.machineOf(entry)?.key ?? '');
    return attribute !== null && untouched.has(host?.id ?? '');
  };
  const plan: RestorePlan = {
    url: client.connection.url,
    scope: rehearse ? 'rehearsal' : 'all',
    steps: stepsOf(operations),
    mapped: mappingsOf(context, loaded.expected),
    untouched: context.others.map(({ hostname }) => hostname).sort(),
    lost: stillLost([...context.losses, ...losses], context.live).filter((one) => !isLeftAlone(one)),
    missingSecrets: blueprint.missingSecrets,
  };
  return { plan, operations };
}

/** The context that a run ended with, and what MAAS refused during it. */
function outcomeOf({ restore: writer }: Results): { context: RestoreContext; refused: Loss[]; left: Loss[] } {
  if (!writer) throw new Error('The restore ran without its first operation');
  const left = [...writer.left.values()].map(({ step, reason }) => loss(step, null, reason));
  return { context: writer.context, refused: [...writer.losses, ...left], left };
}

function rehearsed(plan: RestorePlan, results: Results): Rehearsed {
  const { context, refused } = outcomeOf(results);
  const isNew = (known: readonly Loss[]) => (one: Loss) => !known.some((other) => covers(other, one));
  const differing = [...refused, ...differencesFrom(context).filter(isNew(refused))];
  return { ...plan, outcome: 'rehearsed', unforeseen: differing.filter(isNew(plan.lost)) };
}

function restored(plan: RestorePlan, results: Results, before: Estate): Restored {
  const { files, imports, after, backups } = results;
  const { context, refused: refusals, left } = outcomeOf(results);
  const { imported = [], refused = [], pending = [] } = imports ?? {};
  const findings = after ? driftOf(after).findings : [];
  const deployments = after?.expected.all('deployment') ?? [];
  const placed = new Set(deployments.flatMap((entry) => (entry.lost ? [] : refText(entry))));
  const known = stillLost([...refusals, ...plan.lost], context.live).filter(
    (one) => !placed.has(refText(one)),
  );
  const isWhole = plan.scope === 'all';
  const lost = withFindings(
    known,
    findings.filter(({ type }) => isWhole && type !== 'unmanaged'),
  );
  return {
    ...plan,
    imported,
    refused,
    pending,
    outcome: 'restored',
    mapped: isWhole ? mappingsOf(context, before) : [],
    lost,
    left,
    unmanaged: findings.flatMap(({ type, kind, key }) => (type === 'unmanaged' ? { kind, key } : [])),
    files: [...files],
    hostReports: hostReports(context, lost, plan.url),
    setAside: isWhole ? backups.map(({ stack, number }) => ({ stack, snapshot: number })) : [],
  };
}

/** Refills a new MAAS from the project, and never commissions, releases or powers a host that was running. */
export function restore(project: Project, options: RestoreOptions): Promise<Restoration> {
  const access = options.dryRun ? 'read' : 'write';
  return withSession(project, { ...options, access, rebind: true }, async (session): Promise<Restoration> => {
    const planned = await planRestore(session, options);
    if (!planned) return { outcome: 'restored-already', url: session.client.connection.url };
    const { plan, operations } = planned;
    if (options.dryRun) return { outcome: 'planned', ...plan };
    await options.confirm(plan);
    const { expected } = await session.project.load();
    const results = await execute(session, operations, { command: 'restore' });
    return options.rehearse ? rehearsed(plan, results) : restored(plan, results, expected);
  });
}
