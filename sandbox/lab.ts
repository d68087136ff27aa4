import { copyFile, mkdtemp, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from './tools';

const COPIED = ['main.ts', 'cdktf.json', 'package.json', 'tsconfig.json'];
const LINKED = ['lib', 'imports', 'node_modules'];

/** Makes a new copy of the lab app under `parent`, so that its state and lock file stay out of the clone. */
export async function copyLab(parent: string): Promise<string> {
  const project = await mkdtemp(join(parent, 'lab-'));
  await Promise.all([
    ...COPIED.map((name) => copyFile(join(ROOT, name), join(project, name))),
    ...LINKED.map((name) => symlink(join(ROOT, name), join(project, name))),
  ]);
  return project;
}
