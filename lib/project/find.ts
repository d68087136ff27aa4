import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { inventoryContent } from '../inventory/folder';
import { INVENTORY_DIR } from '../inventory/layout';
import { CDKTF_FILE } from './app';

const STICKY = 0o1000;

const hasConfig = (dir: string): boolean => existsSync(join(dir, CDKTF_FILE));

/** A folder named `inventory` may be a whole project, and then does not make one of its parent. */
const isProject = (dir: string): boolean =>
  hasConfig(dir) || (inventoryContent(dir) === 'maastf' && !hasConfig(join(dir, INVENTORY_DIR)));

/** The parent folder, if a project there could be the one that `dir` is part of. */
function parentToSearch(dir: string): string | undefined {
  const parent = dirname(dir);
  // An inventory may be a submodule. Any other repository is separate from what lies around it.
  if (parent === dir || (existsSync(join(dir, '.git')) && basename(dir) !== INVENTORY_DIR)) return undefined;
  // A project's app gets run, and anybody can put one into a shared folder such as /tmp.
  return statSync(parent).mode & STICKY ? undefined : parent;
}

/** The nearest project at or above `start`, or else `start`. An empty `inventory/` in `start` begins a new one. */
export function findProjectDir(start: string): string {
  const here = resolve(start);
  if (!existsSync(here)) return here;
  if (existsSync(join(here, INVENTORY_DIR)) && inventoryContent(here) === 'nothing') return here;
  for (let dir: string | undefined = here; dir !== undefined; dir = parentToSearch(dir)) {
    if (isProject(dir)) return dir;
  }
  return here;
}
