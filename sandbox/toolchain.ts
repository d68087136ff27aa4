import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import execa from 'execa';
import { bundle } from './bundle';
import { createMirror, type Mirror, type MirroredProvider, type ProviderChoice } from './mirror';
import { openTofu } from './opentofu';
import { messageOf, ROOT, writeLauncher } from './tools';

export type Environment = Record<string, string>;

export interface RunOptions {
  /** @default - the temporary folder */
  readonly cwd?: string;
  /** Added to the environment; `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** @default - standard input is empty */
  readonly input?: string;
}

export interface RunResult {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, interleaved. */
  readonly all: string;
}

/** `tofu`, `cdktf` and `maastf`, set up in a temporary folder and cut off from the user's own settings. */
export interface Toolchain {
  readonly dir: string;
  /** Says which MAAS provider is in use. */
  readonly provider: string;
  /** A complete environment. */
  readonly env: Environment;
  /** The part of `env` that a user's shell needs. */
  readonly exports: Environment;
  /** Runs a program to its end. A failing exit code is a result, not an error. */
  run(command: string, args?: readonly string[], options?: RunOptions): Promise<RunResult>;
  /** Lays another provider into the mirror. */
  addProvider(provider: MirroredProvider): Promise<void>;
  /** Stops what `run` started and deletes the folder. */
  close(): Promise<void>;
}

/** Settings that could point a sandbox run at a real MAAS or a real state. */
function isUserSetting(name: string): boolean {
  return /^(MAAS|MAASTF|TF|TOFU|CDKTF)_|^SANDBOX_STAND_IN_PORT$/.test(name);
}

export async function createToolchain(
  choice: ProviderChoice,
  connection: Environment = {},
): Promise<Toolchain> {
  const tofu = await openTofu();
  const dir = await realpath(await mkdtemp(join(tmpdir(), 'maas-sandbox-')));
  const running = new Set<execa.ExecaChildProcess>();
  let mirror: Mirror | undefined;
  const close = async (): Promise<void> => {
    for (const child of running) child.kill('SIGINT');
    await Promise.allSettled(running);
    mirror?.close();
    await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  };

  try {
    const [bin, home] = [join(dir, 'bin'), join(dir, 'home')];
    await Promise.all([mkdir(bin), mkdir(home)]);
    mirror = await createMirror(dir, choice);
    await symlink(tofu, join(bin, 'tofu'));
    // A version manager's `node` may not work under another HOME.
    await symlink(process.execPath, join(bin, 'node'));
    await writeLauncher(join(bin, 'maastf'), await maastfCommand());

    const exports = {
      PATH: [bin, join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
      TF_CLI_CONFIG_FILE: mirror.configFile,
      TF_DISABLE_PLUGIN_TLS: '1',
      ...mirror.env,
      TERRAFORM_BINARY_NAME: 'tofu',
      CHECKPOINT_DISABLE: '1',
      DISABLE_VERSION_CHECK: '1',
      ...connection,
    };
    // HOME is replaced so that nothing can fall back on the user's ~/.maas-api-key.
    const env: Environment = { ...inherited(), HOME: home, npm_config_update_notifier: 'false', ...exports };

    const run: Toolchain['run'] = async (command, args = [], options = {}) => {
      const child = execa(command, args, {
        cwd: options.cwd ?? dir,
        env: { ...env, ...options.env },
        extendEnv: false,
        ...(options.input ? { input: options.input } : { stdin: 'ignore' }),
        all: true,
        reject: false,
        stripFinalNewline: false,
      });
      running.add(child);
      const result = await child;
      running.delete(child);
      // It never started, or a signal ended it.
      if (result.exitCode === undefined) throw new Error(messageOf(result));
      return {
        exitCode: result.exitCode,
        stdout: result.stdout,
        stderr: result.stderr,
        all: result.all ?? '',
      };
    };
    return { dir, provider: mirror.provider, env, exports, run, addProvider: mirror.add, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function inherited(): Environment {
  const kept = Object.entries(process.env).filter(([name]) => !isUserSetting(name) && name !== 'FORCE_COLOR');
  return Object.fromEntries(kept) as Environment;
}

/** A command line that does not compile fails when it is run, so that OpenTofu stays usable meanwhile. */
async function maastfCommand(): Promise<string[]> {
  try {
    const program = await bundle({
      name: 'maastf',
      entry: 'lib/cli/main.ts',
      sources: ['lib', 'imports', 'package.json', 'schema'].filter((path) => existsSync(join(ROOT, path))),
      external: ['cdktf', 'constructs', '@cdktf/*', 'esbuild', '@e965/xlsx', 'prettier', 'typescript'],
    });
    return [process.execPath, program];
  } catch (error) {
    return [
      '/bin/sh',
      '-c',
      'printf "%s\\n" "$0" >&2; exit 1',
      `maastf does not compile: ${messageOf(error)}`,
    ];
  }
}
