import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../inventory/replace-file';
import { keptLockFile, LOCK_FILE, PASSPHRASE_VARIABLE } from '../model/backend';
import type { TerraformConfig } from './config';
import { TofuError } from './errors';
import { withFolderLock } from './folder-lock';
import { privateFolder } from './folders';
import type { Tofu } from './tofu';

/** What `init` leaves in `.terraform/`, apart from the providers. */
const RESULTS = ['terraform.tfstate', 'modules'];

const textOf = (file: string): string | undefined =>
  existsSync(file) ? readFileSync(file, 'utf8') : undefined;

/** Whether a command failed for want of `init`, and so before it did anything. */
export function needsInit(error: unknown): boolean {
  const asksForIt =
    /(tofu|terraform)\s+init|Required plugins are not installed|Failed to load plugin schemas/;
  return (
    error instanceof TofuError &&
    error.diagnostics.some(({ summary, detail }) => asksForIt.test(summary + detail))
  );
}

/** Prepares a private copy. `init` runs only when no earlier run has done the same one. */
export class Initializer {
  private done?: string;
  private readonly lockFile: string;

  constructor(
    private readonly tofu: Tofu,
    private readonly projectDir: string,
    private readonly stack: { readonly name: string; readonly dir: string },
    private readonly dir: string,
  ) {
    this.lockFile = join(projectDir, keptLockFile(stack.name));
  }

  async ensure(config: TerraformConfig, { again = false } = {}): Promise<void> {
    const wanted = this.cacheFor(config, this.providerLock());
    if (this.done === wanted && !again) return;
    // All runs share the providers' folder and the cache.
    const folder = privateFolder(this.projectDir, 'init');
    await withFolderLock({ folder, command: 'init' }, () => this.prepare(config, again));
  }

  private async prepare(config: TerraformConfig, again: boolean): Promise<void> {
    const lock = this.providerLock();
    const wanted = this.cacheFor(config, lock);
    const data = join(this.dir, '.terraform');
    rmSync(data, { recursive: true, force: true });
    mkdirSync(data);
    symlinkSync(privateFolder(this.projectDir, 'providers'), join(data, 'providers'));
    if (lock) writeFileSync(join(this.dir, LOCK_FILE), lock);
    if (existsSync(wanted) && !again) {
      cpSync(wanted, data, { recursive: true, verbatimSymlinks: true });
      this.done = wanted;
      return;
    }

    await this.tofu.checkVersion(this.dir, config.variable?.[PASSPHRASE_VARIABLE] !== undefined);
    await this.tofu.run(['init', '-input=false', '-no-color'], { cwd: this.dir });
    const chosen = textOf(join(this.dir, LOCK_FILE));
    if (chosen && chosen !== textOf(this.lockFile)) replaceFile(this.lockFile, chosen);
    this.done = this.cacheFor(config, chosen);
    saveInCache(data, this.done);
  }

  private providerLock(): string | undefined {
    return textOf(this.lockFile) ?? textOf(join(this.stack.dir, LOCK_FILE));
  }

  private cacheFor({ terraform, module = {} }: TerraformConfig, lock: string | undefined): string {
    const modules = Object.entries(module).map(([name, { source, version }]) => [name, source, version]);
    const inputs = [this.tofu.binary, this.tofu.env.TF_CLI_CONFIG_FILE, terraform, modules, lock];
    const digest = createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 16);
    return join(privateFolder(this.projectDir, 'init'), digest);
  }
}

function saveInCache(data: string, cache: string): void {
  const draft = mkdtempSync(`${cache}.`);
  for (const name of RESULTS.filter((each) => existsSync(join(data, each)))) {
    cpSync(join(data, name), join(draft, name), { recursive: true, verbatimSymlinks: true });
  }
  rmSync(cache, { recursive: true, force: true });
  renameSync(draft, cache);
}
