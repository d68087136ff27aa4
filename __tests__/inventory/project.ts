import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadInventory } from '../../lib/inventory';
import { formatProblem } from '../../lib/model/problem';

const root = mkdtempSync(join(tmpdir(), 'inventory-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A project folder with these files under `inventory/`. */
export function project(files: Record<string, string | Buffer> = {}): string {
  const dir = mkdtempSync(join(root, 'p'));
  for (const [name, text] of Object.entries(files)) {
    const path = join(dir, 'inventory', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  return dir;
}

export const read = (dir: string, name: string) => readFileSync(join(dir, 'inventory', name), 'utf8');

export const problems = (files: Record<string, string | Buffer>) =>
  loadInventory(project(files)).problems.map(formatProblem);

/** The estate of files that must have no problem. */
export function clean(files: Record<string, string>) {
  const inventory = loadInventory(project(files));
  expect(inventory.problems).toEqual([]);
  return inventory.estate;
}
