import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../model/problem';
import { INVENTORY_DIR, SCHEMA_FILE, sectionsOf } from './layout';

const SAYS_NOTHING = /(^|[\\/])(\.|readme(\.\w+)?$)/i;
const YAML = /\.ya?ml$/i;
const TABLE = /\.(csv|tsv|xlsx)$/i;
const ANSIBLE_PATH = /(^|[\\/])((group|host)_vars[\\/]|hosts$)|\.(ini|py|sh)$/;
const ANSIBLE_TOP_KEY = /^(all|ungrouped|plugin):/m;
const ANSIBLE_GROUP = /^([\w.-]+):.*\r?\n +(?:hosts|children|vars):/gm;
const INI_SECTION = /^\[[\w:.-]+\]/m;
const LARGEST_READ_BYTES = 2 ** 22;

function isAnsibleYaml(text: string): boolean {
  // Under a section of ours, `hosts` is the key of an object.
  const groups = [...text.matchAll(ANSIBLE_GROUP)].filter(([, name]) => !sectionsOf(undefined).has(name));
  return groups.length > 0 || ANSIBLE_TOP_KEY.test(text);
}

function ownerOf(folder: string, file: string): 'maastf' | 'ansible' | undefined {
  if (ANSIBLE_PATH.test(file)) return 'ansible';
  if (TABLE.test(file)) return 'maastf';
  const path = join(folder, file);
  const text = statSync(path).size > LARGEST_READ_BYTES ? '' : readFileSync(path, 'utf8');
  if (YAML.test(file)) return isAnsibleYaml(text) ? 'ansible' : 'maastf';
  return basename(file).includes('.') || !INI_SECTION.test(text) ? undefined : 'ansible';
}

/**
 * What a project's `inventory/` holds. Ansible uses the same name, for a folder or a file. It is Ansible's
 * if something in it is, and nothing can be ours.
 */
export function inventoryContent(projectDir: string): 'nothing' | 'maastf' | 'ansible' {
  const folder = join(projectDir, INVENTORY_DIR);
  if (!existsSync(folder)) return 'nothing';
  if (!statSync(folder).isDirectory()) return 'ansible';
  try {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
      (file) => !SAYS_NOTHING.test(file) && statSync(join(folder, file)).isFile(),
    );
    if (files.length === 0) return 'nothing';
    if (existsSync(join(folder, SCHEMA_FILE))) return 'maastf';
    const owners = new Set(files.map((file) => ownerOf(folder, file)));
    return owners.has('ansible') && !owners.has('maastf') ? 'ansible' : 'maastf';
  } catch {
    // Loading the inventory names the file that cannot be read.
    return 'maastf';
  }
}

/** Throws if a new inventory would go into Ansible's. */
export function refuseAnsibleInventory(projectDir: string): void {
  if (inventoryContent(projectDir) !== 'ansible') return;
  throw new UserError({
    file: INVENTORY_DIR,
    message: "this is Ansible's inventory, and maastf does not write there",
    remedy: 'for a CDKTF app, run maastf adopt; otherwise start the project in a folder of its own',
  });
}

/** Whether the inventory may set `project.scope`. Unlike loading it, this takes no time. */
export function mayHaveScope(projectDir: string): boolean {
  const folder = join(projectDir, INVENTORY_DIR);
  try {
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => YAML.test(file))
      .map((file) => join(folder, file))
      .some((path) => statSync(path).size > LARGEST_READ_BYTES || readFileSync(path).includes('scope'));
  } catch {
    // Loading the inventory names the file that cannot be read.
    return true;
  }
}
