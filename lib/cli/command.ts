import type { Command } from 'commander';
import type { Listener } from '../engine/session';
import type { Project } from '../project/project';
import type { ToolkitOptions } from '../toolkit/options';
import type { Host, Terminal } from './terminal';
import type { Line } from './text';

export const EXIT = {
  done: 0,
  error: 1,
  /** There is drift, or there are changes to apply. */
  pending: 2,
  /** The guard refused. */
  refused: 3,
  interrupted: 130,
} as const;

export interface Context extends Pick<Host, 'cwd' | 'env' | 'signal'> {
  readonly terminal: Terminal;
  /** Passes a workflow's progress and notices to the terminal, and Ctrl-C to the workflow. */
  readonly listener: Listener;
  /** The options that every function of the toolkit takes, for the project in the working folder. */
  toolkitOptions(): ToolkitOptions;
  /** The project in the working folder, or above it. */
  project(): Project;
}

/** What a command found or did. The frame prints `json` under `--json`, and otherwise `document` or `lines`. */
export interface Outcome {
  readonly json: unknown;
  readonly lines?: readonly Line[];
  readonly document?: string;
  /** @default EXIT.done */
  readonly exitCode?: number;
}

export interface CommandSpec<Options = object> {
  /** Its name and arguments, such as `forget <key...>`. */
  readonly usage: string;
  readonly summary: string;
  /** Whole command lines, for the help. */
  readonly examples: readonly [string, ...string[]];
  /** Words that the shell offers for its argument. */
  suggestions?(): readonly string[];
  /** Adds its options. `--json` is there already. */
  options?(command: Command): unknown;
  /** Loads its workflow with `require`, here and not at the top of the file, so that `--help` starts at once. */
  run(context: Context, options: Options, args: readonly string[]): Promise<Outcome>;
}

/** A word with commands under it, such as `state`. */
export interface CommandGroup {
  readonly usage: string;
  readonly summary: string;
  readonly commands: readonly CommandSpec[];
}

/** The `--stack` of a command that works on all stacks of one MAAS. */
export const STACK_OF_MAAS = [
  '--stack <name>',
  'in an app with several MAAS, the one that this stack belongs to',
] as const;
export const ONLY_STACK = ['--stack <name>', 'only this stack'] as const;

/** Loads the toolkit on first use, so that `--help` starts at once. */
export const toolkit = (): typeof import('../toolkit') =>
  require('../toolkit') as typeof import('../toolkit');

/** Reads an option that may be repeated, or hold several values between commas. */
export function listOption(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())];
}
