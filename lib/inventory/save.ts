import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Estate } from '../model/estate';
import { UserError } from '../model/problem';
import type { ProjectSettings } from '../model/project';
import { writeText } from './files';
import { refuseAnsibleInventory } from './folder';
import { INVENTORY_DIR, SCHEMA_FILE } from './layout';
import { renderInventory } from './render';
import { schemaText } from './schema';

/** Writes a new inventory, and returns its files' paths from the project's folder. Overwrites nothing. */
export function saveInventory(projectDir: string, estate: Estate, settings: ProjectSettings = {}): string[] {
  refuseAnsibleInventory(projectDir);
  const folder = join(projectDir, INVENTORY_DIR);
  const files = renderInventory(estate, settings);
  const written = [...files.keys()].map((file) => `${INVENTORY_DIR}/${file}`);
  const taken = written.filter((file) => existsSync(join(projectDir, file)));
  if (taken.length > 0) {
    throw new UserError(
      taken.map((file) => ({ file, message: 'it exists already', remedy: 'move it away' })),
    );
  }
  const writeInto = (target: string): void => {
    for (const [file, text] of files) writeText(join(target, file), text);
    writeText(join(target, SCHEMA_FILE), schemaText());
  };
  if (existsSync(folder) && (lstatSync(folder).isSymbolicLink() || readdirSync(folder).length > 0)) {
    writeInto(folder);
    return written;
  }
  // An interrupted run leaves no inventory, rather than half of one.
  mkdirSync(projectDir, { recursive: true });
  const staging = mkdtempSync(join(projectDir, '.inventory-'));
  try {
    writeInto(join(staging, INVENTORY_DIR));
    renameSync(join(staging, INVENTORY_DIR), folder);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return written;
}
