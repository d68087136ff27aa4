import { driftOf } from '../../engine/drift';
import { execute } from '../../engine/execute';
import type { Imports } from '../../engine/import';
import { RESTORE_TAG } from '../../engine/restore-marks';
import { type Session, withSession, type Listener } from '../../engine/session';
import { MaasError } from '../../maas';
import { KINDS } from '../../model/kinds';
import { UserError } from '../../model/problem';
import type { Project } from '../../project/project';
import { loadBlueprint, type Blueprint } from './blueprint';
import { readRestoreContext } from './context';
import { slot, type Loss } from './losses';
import { preflight, readImages, type Consent } from './preflight';
import { mappingsOf, stepsOf, type Mapping, type Step } from './preview';
import { saveReceipt, wasRestored } from './receipt';
import { endRestore, refill } from './refill';
import { hostReports, stillLost, withFindings, type HostReport } from './report';
import { setStateAsideOperations, unrecordedDeployments, type SetAside } from './state';
import { writeBack } from './write-back';
import { Writer } from './writer';

export type { Loss, Mapping, Step };

/** What a restore would lose, as far as the project alone can tell. */
export interface RestoreCheck {
  readonly lost: readonly Loss[];
  /** Names of variables. */
  readonly missingSecrets: readonly string[];
}

export interface RestorePlan extends RestoreCheck {
  readonly url: string;
  readonly steps: readonly Step[];
  readonly mapped: readonly Mapping[];
  /** Hostnames of the machines in MAAS that a merge leaves alone. */
  readonly untouched: readonly string[];
}

export interface Restored extends RestorePlan, Required<Imports> {
  readonly files: readonly string[];
  readonly outcome: 'restored';
  readonly setAside: readonly SetAside[];
  /** What this MAAS has and the project does not. */
  readonly unmanaged: readonly Pick<Loss, 'kind' | 'key'>[];
  readonly hostReports: readonly HostReport[];
}

export type Restoration =
  | Restored
  | (RestorePlan & { readonly outcome: 'planned' })
  | { readonly outcome: 'restored-already'; readonly url: string };

export interface RestoreOptions extends Consent, Listener {
  readonly dryRun?: boolean;
  /** In an app with several MAAS, a stack of the one to restore. */
  readonly stack?: string;
  /** Commissions the machines that were idle, which boots them. */
  readonly commission?: boolean;
  /** Sees the plan before the first write, and throws to stop there. */
  confirm(plan: RestorePlan): Promise<void>;
}

async function soundBlueprint(session: Session): Promise<Blueprint> {
  const blueprint = await loadBlueprint(session.project);
  const problems = [...blueprint.problems, ...(await unrecordedDeployments(session))];
  if (problems.length > 0) throw new UserError(problems);
  return blueprint;
}

/** Needs no MAAS. */
export async function checkRestore(
  project: Project,
  { stack }: Pick<RestoreOptions, 'stack'> = {},
): Promise<RestoreCheck> {
  const { losses: lost, missingSecrets } = await withSession(
    project,
    { access: 'none', stack },
    soundBlueprint,
  );
  return { lost, missingSecrets };
}

/** The usual remedy for a broken connection is to look first, which a restore does by itself. */
function unfinished(error: unknown): never {
  if (!(error instanceof MaasError)) throw error;
  const remedy = 'run maastf restore again, and until it has finished leave DHCP and power settings alone';
  throw new UserError(error.problems.map((problem) => ({ ...problem, remedy })));
}

/** Makes the project and its state describe the MAAS that was just refilled. */
async function adoptRefilled(
  session: Session,
  writer: Writer,
  plan: RestorePlan,
  onProgress: RestoreOptions['onProgress'],
): Promise<Omit<Restored, 'setAside'>> {
  const { project } = session;
  const { context } = writer;
  const { live } = context;
  const before = await project.load();
  onProgress?.('Writing the new ids');
  session.dropSnapshot();
  const takeOver = before.declared.entries().filter(({ kind }) => !KINDS[kind].importId);
  const { files, imports, after } = await execute(
    session,
    [
      { op: 'record', edits: writeBack(before, context) },
      { op: 'import', mode: 'adopt', live, takeOver },
      // What is lost counts as MAAS's doing, so that the next apply does not try to make it.
      { op: 'saveBaseline', agreeToAll: true },
    ],
    { command: 'restore' },
  );
  const { imported = [], refused = [], pending = [] } = imports ?? {};
  const { expected } = await project.load();
  const findings = (after ? driftOf(after).findings : []).filter(({ key }) => key !== RESTORE_TAG);
  const placed = new Set(expected.all('deployment').flatMap((entry) => (entry.lost ? [] : slot(entry))));
  const known = stillLost([...writer.losses, ...plan.lost], live).filter((one) => !placed.has(slot(one)));
  const lost = withFindings(
    known,
    findings.filter(({ type }) => type !== 'unmanaged'),
  );
  return {
    ...plan,
    imported,
    refused,
    pending,
    outcome: 'restored',
    mapped: mappingsOf(context, before.expected),
    lost,
    unmanaged: findings.flatMap(({ type, kind, key }) => (type === 'unmanaged' ? { kind, key } : [])),
    files: [...files],
    hostReports: hostReports(context, lost, plan.url),
  };
}

/** Refills a new MAAS from the project, and never commissions, releases or powers a host that was running. */
export async function restore(whole: Project, options: RestoreOptions): Promise<Restoration> {
  const { onProgress } = options;
  const access = options.dryRun ? 'read' : 'write';
  return withSession(whole, { ...options, access, rebind: true }, async (session): Promise<Restoration> => {
    const { project } = session;
    const blueprint = await soundBlueprint(session);
    const loaded = await project.load();
    const { client } = session;
    const { url } = client.connection;
    onProgress?.('Reading MAAS');
    const context = await readRestoreContext(blueprint, client);
    if (!options.merge && wasRestored(project, context)) return { outcome: 'restored-already', url };
    const hasImage = await readImages(client);
    const { problems, losses } = preflight(context, loaded, hasImage, options);
    if (problems.length > 0) throw new UserError(problems);

    const untouched = new Set(context.others.map(({ system_id }) => system_id));
    const isLeftAlone = ({ kind, key, attribute }: Loss): boolean =>
      attribute !== null && kind === 'machine' && untouched.has(context.live.get(kind, key)?.id ?? '');
    const plan: RestorePlan = {
      url,
      steps: stepsOf(context, options.commission),
      mapped: mappingsOf(context, loaded.expected),
      untouched: context.others.map(({ hostname }) => hostname).sort(),
      lost: stillLost([...blueprint.losses, ...losses], context.live).filter((one) => !isLeftAlone(one)),
      missingSecrets: blueprint.missingSecrets,
    };
    if (options.dryRun) return { outcome: 'planned', ...plan };
    await options.confirm(plan);

    // First, because the old ids name other objects as soon as this MAAS has any.
    onProgress?.('Setting the old state aside');
    const { backups } = await execute(session, await setStateAsideOperations(session), {
      command: 'restore',
    });
    const setAside = backups.map(({ stack, number }) => ({ stack, snapshot: number }));
    const writer = new Writer(blueprint, client, context);
    await refill(writer, { hasImage, commission: options.commission, onProgress }).catch(unfinished);
    const restored = await adoptRefilled(session, writer, plan, onProgress);
    saveReceipt(project, writer.context);
    await endRestore(writer).catch(unfinished);
    return { ...restored, setAside };
  });
}
