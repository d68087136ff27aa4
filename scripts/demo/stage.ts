import pc from 'picocolors';
import type { Sandbox, SandboxOptions } from '../../sandbox';

/** One part of the demo. It gets a sandbox of its own, and throws if what it shows is not what it claims. */
export interface Act {
  readonly name: string;
  readonly title: string;
  readonly estate: SandboxOptions['estate'];
  play(stage: Stage): Promise<void>;
}

export interface Cue {
  readonly cwd: string;
  /** Added to the environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** The output must hold this. */
  readonly expect: string;
  /** @default 0 */
  readonly exitCode?: number;
  /**
   * Which lines of the output to print.
   * @default - all of them
   */
  readonly show?: RegExp;
}

/** Runs an act's commands and prints them as a terminal would. */
export class Stage {
  constructor(readonly sandbox: Sandbox) {}

  say(text: string): void {
    console.log(`\n${pc.dim(`# ${text}`)}`);
  }

  /** Runs a command line whose words hold no spaces. */
  async run(line: string, { cwd, env, expect, exitCode = 0, show = /\S/ }: Cue): Promise<void> {
    console.log(pc.cyan(`$ ${line}`));
    const [command, ...args] = line.split(' ');
    const result = await this.sandbox.run(command, args, {
      cwd,
      env: { NO_COLOR: '1', TF_CLI_ARGS: '-no-color', ...env },
    });
    if (result.exitCode !== exitCode || !result.all.includes(expect)) {
      throw new Error(
        `${result.all}\n\`${line}\` ended with ${result.exitCode}; ` +
          `the demo expected ${exitCode} and the text: ${expect}`,
      );
    }
    for (const text of result.all.split('\n')) if (show.test(text)) console.log(`  ${text.trimEnd()}`);
  }

  /** Prints the stretch of lines that was edited in a file, and fails if there is none. */
  showEdit(file: string, before: string, after: string): void {
    if (before === after) throw new Error(`${file} should have been edited.`);
    const [old, now] = [before, after].map((text) => text.split('\n'));
    while (old[0] === now[0]) [old, now].forEach((lines) => lines.shift());
    while (old.at(-1) === now.at(-1)) [old, now].forEach((lines) => lines.pop());
    console.log(`\n  ${pc.bold(file)}`);
    for (const line of old) console.log(pc.red(`  -${line}`));
    for (const line of now) console.log(pc.green(`  +${line}`));
  }

  /** Prints the receipt from the simulator's own log, and fails if anything was written. */
  proveReadOnly(): void {
    const { simulator } = this.sandbox;
    const writes = simulator.writes();
    console.log(
      `\nMAAS received ${simulator.requests.length} requests, of which ${writes.length} were writes.`,
    );
    if (writes.length > 0) {
      const list = writes.map(({ method, path }) => `  ${method} ${path}`);
      throw new Error(['Nothing should have been written, but MAAS received:', ...list].join('\n'));
    }
  }
}
