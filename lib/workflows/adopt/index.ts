import { execute } from '../../engine/execute';
import type { Imports } from '../../engine/import';
import type { Operation } from '../../engine/operations';
import { type Session, withSession } from '../../engine/session';
import { UserError } from '../../model/problem';
import { withProjectLock } from '../../project/lock';
import { Project } from '../../project/project';
import { adoptOperations } from './claim';
import { discoverInto, readLive, type DiscoverOptions, type Discovery } from './discover';

export interface Adoption extends Required<Imports> {
  readonly files: readonly string[];
  /** What was added to the inventory, if this run discovered. */
  readonly discovery?: Discovery;
}

async function adoptInto(session: Session, options: DiscoverOptions, discovers: boolean): Promise<Adoption> {
  const { project } = session;
  const isNew = project.type === 'empty';
  const found = await readLive(session);
  const discovery = discovers
    ? await session.withoutApp((inventory) => discoverInto(inventory, found, options))
    : undefined;
  // A new inventory was made from this very read, so it has MAAS's keys and lacks nothing.
  const operations: Operation[] = isNew
    ? [{ op: 'import', mode: 'adopt', live: found.estate, takeOver: [] }]
    : adoptOperations(await session.compare(), options.saveSecrets === true);
  const { imports, files } = await execute(session, operations, { command: 'adopt' });
  const { imported = [], refused = [], pending = [] } = imports ?? {};
  return {
    imported,
    refused,
    pending,
    files: [...new Set([...(discovery?.files ?? []), ...files])],
    discovery,
  };
}

/** Puts what a project declares, or else all of MAAS, into state. It never writes to MAAS. */
export async function adopt(project: Project, options: DiscoverOptions = {}): Promise<Adoption> {
  const isNew = project.type === 'empty';
  const discovers = isNew || options.scope !== undefined || options.manage !== undefined;
  if (discovers && !isNew && !(await project.load()).inventory) {
    throw new UserError({
      message: "an app's own code says what is adopted and managed",
      remedy: 'leave out --pool, --zone, --tag, --hostname, --only and --manage',
    });
  }

  return withSession(project, { ...options, access: 'read' }, (session) =>
    withProjectLock(project.dir, 'adopt', () => adoptInto(session, options, discovers)),
  );
}
