import {
  cpSync,
  realpathSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { PassThrough } from 'node:stream';
import { maastf } from '../../lib/cli/main';
import { startSandbox, type Sandbox, type SandboxOptions } from '../../sandbox';
import type { Toolchain } from '../../sandbox/toolchain';
import { buildOnce } from '../../sandbox/tools';

export interface CliOptions {
  /** Added to the environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** Typed at a terminal. Without it, there is no terminal to ask on. */
  typed?: string;
}

export interface CliResult {
  exitCode: number;
  stdout: string;
  stderr: string;
  /** Standard output, parsed. */
  readonly json: any;
}

/** Runs a command line in this process, with only the given environment. */
export async function runCli(
  cwd: string,
  args: string[],
  options: CliOptions = {},
  run = maastf,
): Promise<CliResult> {
  const text = { stdout: '', stderr: '' };
  const collect = (name: keyof typeof text) => {
    const write = (chunk: string) => Boolean((text[name] += chunk));
    return Object.assign(new PassThrough(), { write });
  };
  const stdin = Object.assign(new PassThrough().end(options.typed), { isTTY: options.typed !== undefined });
  const env = Object.fromEntries(
    Object.entries(options.env ?? {}).filter(([, value]) => value !== undefined),
  );
  const { signal } = new AbortController();
  const exitCode = await run(args, {
    cwd,
    env,
    stdin,
    stdout: collect('stdout'),
    stderr: collect('stderr'),
    signal,
  });
  // Not enumerable, so that a failing assertion can print a result that is not JSON.
  return Object.defineProperty({ exitCode, ...text }, 'json', {
    get: () => JSON.parse(text.stdout),
  }) as CliResult;
}

/** A temporary project folder. With a sandbox, its commands talk to that sandbox's MAAS. */
export class TestProject {
  readonly dir: string;

  constructor(
    readonly sandbox?: Toolchain,
    dir?: string,
  ) {
    this.dir = dir ?? mkdtempSync(join(sandbox?.dir ?? tmpdir(), 'project-'));
  }

  /** Runs `maastf` in this process. For a child process, use `sandbox.run('maastf', ...)`. */
  run(args: string[], options: CliOptions = {}) {
    return runCli(this.dir, args, { ...options, env: { ...this.sandbox?.env, ...options.env } });
  }

  /** The same, and fails with the output unless the exit code is 0. */
  async succeed(args: string[], options?: CliOptions) {
    const result = await this.run(args, options);
    if (result.exitCode !== 0) {
      throw new Error(
        `maastf ${args.join(' ')} ended with ${result.exitCode}:\n${result.stdout}${result.stderr}`,
      );
    }
    return result;
  }

  /** Plain `tofu init` and `tofu plan -detailed-exitcode` on a fresh synth, with no gateway. */
  async plainPlan(stack = 'maas') {
    await this.succeed(['synth']);
    const options = { cwd: join(this.dir, 'cdktf.out', 'stacks', stack), env: { TF_CLI_ARGS: '-no-color' } };
    const init = await this.sandbox!.run('tofu', ['init'], options);
    return init.exitCode === 0 ? this.sandbox!.run('tofu', ['plan', '-detailed-exitcode'], options) : init;
  }

  read(path: string) {
    return readFileSync(join(this.dir, path), 'utf8');
  }

  write(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.dir, path)), { recursive: true });
      writeFileSync(join(this.dir, path), text);
    }
    return this;
  }

  /** Replaces text in a file, and fails if it is not there. */
  edit(path: string, from: string | RegExp, to: string) {
    const edited = this.read(path).replace(from, to);
    if (edited === this.read(path)) throw new Error(`${path} does not hold ${from}`);
    return this.write({ [path]: edited });
  }

  /** The text of every plain file under a folder, by path in the project. */
  files(under = '.') {
    const found = readdirSync(join(this.dir, under), { recursive: true, withFileTypes: true });
    const paths = found
      .filter((item) => item.isFile())
      .map((item) => relative(this.dir, join(item.parentPath, item.name)));
    return Object.fromEntries(paths.sort().map((path) => [path, this.read(path)]));
  }

  /** Deletes the folder, and stops the sandbox. */
  async close() {
    await this.sandbox?.close();
    rmSync(this.dir, { recursive: true, force: true });
  }
}

export type LiveProject = TestProject & { readonly sandbox: Sandbox };

/** An empty folder, with a simulated MAAS of its own. */
export async function emptyProject(estate: SandboxOptions['estate']) {
  return new TestProject(await startSandbox({ estate })) as LiveProject;
}

/**
 * A project after `maastf adopt FLAGS` on a recorded estate, with a simulated MAAS of its own whose request
 * log is empty. Adopting takes seconds, so it is done once in a run and copied.
 */
export async function adoptedProject(estate = 'campus-3.7', flags: string[] = []) {
  const name = [estate, ...flags].join(' ').replace(/[^\w.-]/g, '_');
  const template = await buildOnce(join(process.env.TEST_RUN_DIR!, name), async (target) => {
    const first = await emptyProject(estate);
    try {
      await first.succeed(['adopt', ...flags]);
      // These hold paths into this sandbox.
      const filter = (path: string) => !/^(cdktf\.out|.*\/\.terraform)$/.test(relative(first.dir, path));
      cpSync(first.dir, target, { recursive: true, verbatimSymlinks: true, filter });
    } finally {
      await first.close();
    }
  });
  const project = await emptyProject(estate);
  cpSync(realpathSync(template), project.dir, { recursive: true, verbatimSymlinks: true });
  return project;
}
