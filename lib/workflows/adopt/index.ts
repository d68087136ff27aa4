import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareConcerned, readScopes } from '../../engine/concern';
import { eachMaas, labelled } from '../../engine/each-maas';
import { execute } from '../../engine/execute';
import type { Imports } from '../../engine/import';
import type { Operation } from '../../engine/operations';
import type { Session } from '../../engine/session';
import { readSurvey } from '../../maas';
import { freeKey } from '../../model/entry';
import { UserError } from '../../model/problem';
import { withProjectLock } from '../../project/lock';
import { Project } from '../../project/project';
import { readForeignState, removedBlocks } from '../../tofu/foreign-state';
import { adoptOperations } from './claim';
import { discoverInto, readLive, type DiscoverOptions, type Discovery } from './discover';
import { selectFromState, type Unadopted } from './from-state';
import { languageOf, refuseMissingPackages } from './language';

/** In the project: the blocks that retire the adopted objects from the old code. */
const REMOVED_FILE = 'maas-removed.tf';

export interface AdoptOptions extends Omit<DiscoverOptions, 'selects'> {
  /** The path of a state of other code. Exactly the objects that it manages are adopted. */
  readonly fromState?: string;
  /** Binds the project to this MAAS, although it has none of the controllers that the project knows. */
  readonly rebind?: boolean;
}

/** What `--from-state` leaves for the old code. */
export interface Retirement {
  readonly notAdopted: readonly Unadopted[];
  /** The addresses of the resources that stay in the old state. */
  readonly staying: readonly string[];
  /** The file with the `removed` blocks. */
  readonly file: string;
}

export interface Adoption extends Required<Imports> {
  readonly files: readonly string[];
  /** What was added to the inventory or the app, if this run discovered. */
  readonly discovery?: Discovery;
  readonly retirement?: Retirement;
  /** The folder that the inventory was moved to, if this run converted it. */
  readonly inventoryMovedTo?: string;
}

/** A name that no file of the project has, unless that file has this very text. */
function freeFileName(dir: string, wanted: string, text: string | undefined): string {
  const [stem, ending] = wanted.split('.');
  const isTaken = (name: string): boolean => {
    const path = join(dir, `${name}.${ending}`);
    return existsSync(path) && readFileSync(path, 'utf8') !== text;
  };
  return `${freeKey(stem, isTaken)}.${ending}`;
}

async function adoptInto(session: Session, options: AdoptOptions, discovers: boolean): Promise<Adoption> {
  const { project } = session;
  const isNew = project.type === 'empty';
  const { fromState } = options;
  const oldState = fromState === undefined ? undefined : readForeignState(fromState);
  const found = await readLive(session);
  const selection = oldState && selectFromState(fromState ?? '', oldState, found);
  const isApp = options.language === 'typescript';
  const write = (into: Session): Promise<Discovery> =>
    discoverInto(into, selection?.live ?? found, { ...options, selects: selection?.wants });
  const discovery = discovers ? await (isApp ? write(session) : session.withoutApp(write)) : undefined;
  const converting: Operation[] =
    isApp && !discovers && project.type === 'inventory' ? [{ op: 'convertInventory' }] : [];
  const conversion = await execute(session, converting, { command: 'adopt' });
  if (isApp) refuseMissingPackages(project);
  const inventoryMovedTo = conversion.inventoryMovedTo ?? discovery?.app?.inventoryMovedTo;
  // New code was made from this very read, so it has MAAS's keys and lacks nothing.
  const operations: Operation[] = isNew
    ? [{ op: 'import', mode: 'adopt', live: found.estate, takeOver: [] }]
    : adoptOperations(
        await compareConcerned(session),
        discovery ?? (await readSurvey(session.client, await session.snapshot())),
        options.saveSecrets === true,
        options.stack,
      );
  const text = selection && removedBlocks(selection.retired);
  const file = freeFileName(project.dir, REMOVED_FILE, text);
  if (text) operations.push({ op: 'createFile', file, text });
  if (isApp) operations.push({ op: 'snapshotApp' });
  const { imports, files } = await execute(session, operations, { command: 'adopt' });
  const { imported = [], refused = [], pending = [] } = imports ?? {};
  return {
    imported,
    refused: labelled(project, refused),
    pending,
    files: [...new Set([...(discovery?.files ?? []), ...conversion.files, ...files])],
    discovery,
    retirement: selection && { file, notAdopted: selection.notAdopted, staying: selection.staying },
    inventoryMovedTo,
  };
}

/** Puts what a project declares, or else all of MAAS, into state. It never writes to MAAS. */
export async function adopt(project: Project, given: AdoptOptions = {}): Promise<Adoption> {
  const options = { ...given, language: await languageOf(project, given.language) };
  const isNew = project.type === 'empty';
  const discovers =
    isNew || [options.scope, options.manage, options.fromState].some((given) => given !== undefined);
  if (
    discovers &&
    !isNew &&
    options.language === 'yaml' &&
    !(await (await project.forStack(options.stack)).load()).inventory
  ) {
    throw new UserError({
      message: "an app's own code says what is adopted and managed",
      remedy: 'leave out --pool, --zone, --tag, --hostname, --only, --manage and --from-state',
    });
  }

  // Nobody rebinds several MAAS on purpose with one flag.
  const chosen = options.rebind ? await project.forStack(options.stack) : project;
  const adoptions = await eachMaas(chosen, { ...options, access: 'read' }, async (session) => {
    // The lock makes a folder, which a Ctrl-C during the long read would leave behind.
    await (options.fromState === undefined ? readScopes(session, options.scope) : session.snapshot());
    return withProjectLock(project.dir, 'adopt', () => adoptInto(session, options, discovers));
  });
  return adoptions.reduce((all, one) => ({
    imported: [...all.imported, ...one.imported],
    refused: [...all.refused, ...one.refused],
    pending: [...all.pending, ...one.pending],
    files: [...new Set([...all.files, ...one.files])],
  }));
}
