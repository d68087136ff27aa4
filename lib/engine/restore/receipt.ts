import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../inventory/replace-file';
import type { Project } from '../../project/project';
import { PRIVATE_FOLDER, privateFolder } from '../../tofu';
import type { RestoreContext } from './context';

// A MAAS that was restored looks like one that never died. This file of system ids tells them apart.
const RECEIPT = 'restored.txt';

export function saveReceipt(project: Project, { snapshot }: RestoreContext): void {
  const ids = snapshot.machines.map(({ system_id }) => `${system_id}\n`);
  replaceFile(join(privateFolder(project.dir), project.fileName(RECEIPT)), ids.join(''));
}

/** Whether MAAS holds just the machines that a finished restore from this folder left in it. */
export function wasRestored(
  project: Project,
  { snapshot: { machines }, isUnderWay }: RestoreContext,
): boolean {
  const file = join(project.dir, PRIVATE_FOLDER, project.fileName(RECEIPT));
  if (isUnderWay || machines.length === 0 || !existsSync(file)) return false;
  const ids = new Set(readFileSync(file, 'utf8').trim().split('\n'));
  return ids.size === machines.length && machines.every(({ system_id }) => ids.has(system_id));
}
