import { estateFrom } from '../../maas';
import { UserError } from '../../model/problem';
import {
  discoverFrom,
  keepSecrets,
  noteAgreement,
  withMaas,
  type DiscoverOptions,
  type Discovery,
} from './discover';
import type { Project } from '../../project/project';
import { claim } from './claim';
import { importAndProve, type Imports } from '../../engine/import';

export { importAndProve, type ImportRequest, type Imports } from '../../engine/import';

export interface Adoption extends Imports {
  /** What was added to the inventory, if this run discovered. */
  readonly discovery?: Discovery;
}

/** Puts what a project declares, or else all of MAAS, into state. It never writes to MAAS. */
export async function adopt(project: Project, options: DiscoverOptions = {}): Promise<Adoption> {
  const { onProgress } = options;
  const isNew = project.type === 'empty';
  const discovers = isNew || options.scope !== undefined || options.manage !== undefined;
  if (discovers && !isNew && !(await project.load()).inventory) {
    throw new UserError({
      message: "an app's own code says what is adopted and managed",
      remedy: 'leave out --pool, --zone, --tag, --hostname, --only and --manage',
    });
  }

  return withMaas(project, onProgress, async (snapshot, client) => {
    const found = estateFrom(snapshot);
    const discovery = discovers ? await discoverFrom(project, found, options) : undefined;
    // A new inventory was made from this very read, so it has its keys and lacks nothing.
    const { live, files: claimed } = isNew ? { live: found, files: [] } : await claim(project, found);
    const secrets = options.saveSecrets
      ? keepSecrets(project.dir, (await project.load()).expected, live)
      : [];
    const imports = await importAndProve(project, { snapshot, client, live: live.estate, onProgress });
    if (!isNew) noteAgreement(project.dir, await project.load(), live);
    const files = new Set([...(discovery?.files ?? []), ...claimed, ...secrets, ...imports.files]);
    return { ...imports, files: [...files], discovery };
  });
}
