import { loadSecrets, saveInventory, saveSecrets, SECRETS_FILE } from '../../inventory';
import { estateFrom, readSnapshot, settingsIn, type MaasClient, type MaasSnapshot } from '../../maas';
import { align } from '../../model/align';
import { diffEstates } from '../../model/diff';
import type { Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import type { Aspect } from '../../model/kind';
import type { LeftOut, LiveEstate } from '../../model/live';
import { isSecretRef } from '../../model/secret';
import { inScope } from '../../model/scope';
import { BASELINE_FILE, loadBaseline, saveBaseline } from '../../project/baseline';
import type { Loaded, Project } from '../../project/project';
import { refuseDuringRestore } from '../../engine/restore-marks';
import { mergeLive } from '../../engine/merge';
import { keepOutOfGit, scaffold } from '../../project/scaffold';
import { checkScope, widened, type Scope } from './scope';
import { summarize, type Summary } from './summary';
import { withProjectClient } from '../../engine/client';

export { mergeLive, type Merge, type MergeOptions } from '../../engine/merge';
export type { Scope };

export interface DiscoverOptions {
  /** @default - the inventory's own, or else all of MAAS */
  readonly scope?: Scope;
  readonly manage?: readonly Aspect[];
  readonly saveSecrets?: boolean;
  readonly onProgress?: (message: string) => void;
}

/** What a run added to the project. */
export interface Discovery extends Summary {
  readonly files: readonly string[];
  readonly leftOut: readonly LeftOut[];
}

/** Runs `work` on one bulk read of MAAS, through a client that cannot write. */
export async function withMaas<T>(
  project: Project,
  onProgress: DiscoverOptions['onProgress'],
  work: (snapshot: MaasSnapshot, client: MaasClient) => Promise<T>,
): Promise<T> {
  const settings = async (): Promise<string[]> =>
    project.type === 'empty' ? [] : settingsIn((await project.load()).expected);
  return withProjectClient(project, true, async (client) => {
    const snapshot = await readSnapshot(client, { settings, onProgress });
    refuseDuringRestore(snapshot);
    return work(snapshot, client);
  });
}

/** Saves the live value of each secret that the project names. A value that is saved already stays. */
export function keepSecrets(dir: string, expected: Estate, live: LiveEstate): string[] {
  const saved = loadSecrets(dir);
  const pair = (ours: unknown, theirs: unknown): void => {
    if (isSecretRef(ours)) {
      const value = isSecretRef(theirs) ? live.secrets.get(theirs.variable) : undefined;
      if (value !== undefined && !saved.has(ours.variable)) saved.set(ours.variable, value);
    } else if (ours && theirs && typeof ours === 'object') {
      for (const [name, part] of Object.entries(ours)) pair(part, (theirs as Record<string, unknown>)[name]);
    }
  };
  for (const { kind, key, attrs } of expected.entries()) pair(attrs, live.estate.get(kind, key)?.attrs);
  const files = keepOutOfGit(dir, [SECRETS_FILE]);
  saveSecrets(dir, saved);
  return [...files, SECRETS_FILE];
}

/** Notes where the project and MAAS agree now, so that a later difference can be traced to one side. */
export function noteAgreement(dir: string, { expected, settings }: Loaded, live: LiveEstate): void {
  const differences = diffEstates(expected, live.estate, { ...settings, ignore: [] }, live);
  const previous = loadBaseline(dir);
  saveBaseline(dir, expected, differences, previous && align(expected, previous));
}

async function writeInventory(
  project: Project,
  found: LiveEstate,
  options: DiscoverOptions,
): Promise<Discovery> {
  const { dir } = project;
  const before = project.type === 'empty' ? undefined : await project.load();
  const { expected = new Estate(), settings = {} } = before ?? {};
  const live = before ? { ...found, estate: align(expected, found.estate) } : found;
  if (options.scope) checkScope(options.scope, live);

  const wants = (entry: Entry): boolean =>
    inScope(options.scope ?? settings.scope, entry, live.estate, live.hosts);
  const claims = options.scope && wants;
  const { added, changes, leftOut } = mergeLive({ expected, settings }, live, {
    wants,
    claims,
    manage: options.manage,
  });

  const files = scaffold(dir);
  let estate = new Estate(added);
  if (before) {
    const scope = widened(settings.scope, options.scope);
    files.push(...(await project.record(changes, scope && { scope })).files);
    const after = await project.load();
    estate = after.expected;
    noteAgreement(dir, after, live);
  } else {
    files.push(...saveInventory(dir, estate, options.scope && { scope: options.scope }), BASELINE_FILE);
    saveBaseline(dir, estate);
  }
  if (options.saveSecrets) files.push(...keepSecrets(dir, estate, live));
  return { ...summarize(estate, added), files: [...new Set(files)], leftOut: [...found.leftOut, ...leftOut] };
}

/** Writes the inventory from a read of MAAS, or adds to it what is new. */
export async function discoverFrom(
  project: Project,
  live: LiveEstate,
  options: DiscoverOptions,
): Promise<Discovery> {
  options.onProgress?.('Writing the inventory');
  const inventory = project.withoutApp();
  const discovery = await writeInventory(inventory, live, options);
  if (inventory !== project) project.reload();
  return discovery;
}

export function discover(project: Project, options: DiscoverOptions = {}): Promise<Discovery> {
  const inventory = project.withoutApp();
  return withMaas(inventory, options.onProgress, (snapshot) =>
    discoverFrom(inventory, estateFrom(snapshot), options),
  );
}
