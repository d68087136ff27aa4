import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readScopes } from '../../engine/concern';
import { coverageAfter, filledIn, splitByCoverage, type FilledIn } from '../../engine/coverage';
import { execute } from '../../engine/execute';
import { onlyRecorded } from '../../engine/only-recorded';
import { liveSecrets } from '../../engine/live-secrets';
import { mergeLive, type Merge } from '../../engine/merge';
import type { Operation } from '../../engine/operations';
import { refuseDuringRestore } from '../../engine/restore-marks';
import { withSession, type Listener, type Session } from '../../engine/session';
import { inventoryContent } from '../../inventory/folder';
import { estateFrom, readSurvey, type LeftOut, type LiveEstate, type Survey } from '../../maas';
import { align } from '../../model/align';
import { COVERAGE_LEVEL } from '../../model/coverage';
import { diffEstates, isIgnored, type Difference } from '../../model/diff';
import type { Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import type { Aspect } from '../../model/kind';
import { UserError } from '../../model/problem';
import { RECORDED_FILE } from '../../model/project';
import { inScope } from '../../model/scope';
import { readCoverage } from '../../project/coverage-file';
import { Project, type Loaded } from '../../project/project';
import { appOutcome, languageOf, type AppOutcome, type Language } from './language';
import { checkScope, widened, type Scope } from './scope';
import { summarize, type Summary } from './summary';

export interface DiscoverOptions extends Listener {
  /** @default - the inventory's own, or else all of MAAS */
  readonly scope?: Scope;
  readonly manage?: readonly Aspect[];
  readonly saveSecrets?: boolean;
  /** @default - all stacks; `discover` reads the MAAS that is built from the inventory */
  readonly stack?: string;
  /** Chooses the objects in place of a scope. */
  readonly selects?: (entry: Entry) => boolean;
  /** @default - `typescript` in an app that was generated, and else `yaml` */
  readonly language?: Language;
}

/** What a run added to the project. */
export interface Discovery extends Summary, Survey {
  readonly filledIn: readonly FilledIn[];
  readonly files: readonly string[];
  readonly leftOut: readonly LeftOut[];
  /** Set when the objects went into an app. */
  readonly app?: AppOutcome;
}

/** Saves MAAS's value of each secret that the project names. A value that is saved already stays. */
export function saveSecretsOperation(project: Project, expected: Estate, live: LiveEstate): Operation {
  return { op: 'saveSecrets', values: new Map([...liveSecrets(expected, live), ...project.savedSecrets()]) };
}

function unrecordedIn(project: Project, before: Loaded, live: LiveEstate): Difference[] {
  const { expected, settings, coverage } = before;
  if (coverage.level >= COVERAGE_LEVEL) return [];
  const differences = diffEstates(expected, live.estate, settings, live);
  return splitByCoverage(project, before, live.estate, differences).unrecorded.filter(
    (one) => !isIgnored(settings, one),
  );
}

/** The operations that write an inventory or an app from a read of MAAS, or add to `before` what is new. */
export function discoverOperations(
  project: Project,
  before: Loaded | undefined,
  found: LiveEstate,
  survey: Survey,
  options: DiscoverOptions,
): { operations: Operation[]; merge: Merge; unrecorded: Difference[] } {
  const { expected = new Estate(), settings = {} } = before ?? {};
  const live = before ? { ...found, estate: align(expected, found.estate) } : found;
  if (options.scope) checkScope(options.scope, live);
  const { selects } = options;
  const wants = (entry: Entry): boolean =>
    selects?.(entry) ?? inScope(options.scope ?? settings.scope, entry, live.estate, live.hosts);
  const unrecorded = before ? unrecordedIn(project, before, live) : [];
  const merge = mergeLive({ expected, settings }, live, {
    unrecorded,
    wants,
    claims: options.scope ? wants : selects,
    insistsOn: selects,
    manage: options.manage,
  });

  const scope = before
    ? widened(settings.scope, options.scope)
    : selects
      ? { declaredOnly: true }
      : options.scope;
  const isApp = options.language === 'typescript';
  const writing: Operation[] = before
    ? [
        { op: 'record', edits: merge.changes, settings: scope && { scope }, inCode: true },
        { op: 'saveBaseline', withoutState: true },
      ]
    : [{ op: isApp ? 'createApp' : 'createInventory', estate: merge.estate, settings: scope && { scope } }];
  const secrets = options.saveSecrets ? [saveSecretsOperation(project, merge.estate, live)] : [];
  // A first inventory beside an app fills in nothing of what that app has recorded.
  const isFilledIn = before !== undefined || !existsSync(join(project.dir, project.fileName(RECORDED_FILE)));
  const coverage = {
    ...coverageAfter(survey),
    ...(!isFilledIn && { level: readCoverage(project).level }),
  };
  return {
    merge,
    unrecorded,
    operations: [{ op: 'scaffold', cdktf: !isApp }, ...writing, ...secrets, { op: 'saveCoverage', coverage }],
  };
}

/** Reads MAAS for a command that would take a half-restored one for the truth. */
export async function readLive(session: Session): Promise<LiveEstate> {
  const snapshot = await session.snapshot();
  refuseDuringRestore(snapshot);
  return estateFrom(snapshot);
}

/** Writes the project's code from `found`, or adds to it what is new. For `yaml`, the project must have no app. */
export async function discoverInto(
  session: Session,
  found: LiveEstate,
  options: DiscoverOptions,
): Promise<Discovery> {
  const { project } = session;
  const isApp = options.language === 'typescript';
  options.onProgress?.(isApp ? 'Writing the app' : 'Writing the inventory');
  const before = project.type === 'empty' ? undefined : await project.load();
  const survey = await readSurvey(session.client, await session.snapshot());
  const { operations, merge, unrecorded } = discoverOperations(project, before, found, survey, options);
  const converting: Operation[] = isApp && project.type === 'inventory' ? [{ op: 'convertInventory' }] : [];
  const results = await execute(session, [...operations, ...converting], { command: 'discover' });
  const estate = before && !isApp ? (await project.load()).expected : merge.estate;
  return {
    ...summarize(estate, merge.added),
    ...survey,
    filledIn: filledIn(unrecorded),
    files: [...results.files],
    leftOut: [...found.leftOut, ...merge.leftOut, ...onlyRecorded(results.byHand)],
    ...(isApp && { app: appOutcome(project, results) }),
  };
}

/** The MAAS that the inventory is for. An app that cannot run yet, for want of an inventory, names none. */
async function inventoryMaas(project: Project, stack: string | undefined): Promise<Project> {
  const stacks =
    project.type === 'app' && inventoryContent(project.dir) === 'maastf'
      ? await project.synth().catch(() => [])
      : [];
  const reader = stacks.find(({ record }) => record.readsInventory);
  if (stack === undefined && !reader) return project;
  const chosen = await project.forStack(stack ?? reader?.name);
  if (!reader || chosen.maasName === reader.record.maas?.name) return chosen;
  throw new UserError({
    message: `the inventory is for the MAAS of stack ${reader.name}, and ${stack} belongs to another`,
    remedy: `record that one with maastf adopt --stack ${stack}`,
  });
}

export async function discover(whole: Project, given: DiscoverOptions = {}): Promise<Discovery> {
  const project = await inventoryMaas(whole, given.stack);
  const options = { ...given, language: await languageOf(project, given.language) };
  const isApp = options.language === 'typescript';
  return withSession(
    isApp ? project : project.withoutApp(),
    { ...options, access: 'read' },
    async (session) => {
      await readScopes(session, options.scope);
      const discovery = await discoverInto(session, await readLive(session), options);
      if (!isApp) return discovery;
      const { files } = await execute(session, [{ op: 'snapshotApp' }], { command: 'discover' });
      return { ...discovery, files: [...discovery.files, ...files] };
    },
  );
}
