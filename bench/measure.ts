import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { startSandbox, type RunOptions, type Sandbox } from '../sandbox';
import { stopRequested } from '../sandbox/signals';
import { fleet } from '../sandbox/simulator';

export interface Timing {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
  /** The paths that MAAS was asked for. */
  readonly requests: readonly string[];
}

export interface Usage extends Timing {
  readonly cpuSeconds: number;
  readonly peakMB: number;
}

export interface JobOptions extends RunOptions {
  /** @default 0 */
  readonly exitCode?: number;
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

/** A simulated fleet, and the means to time commands against it. */
export class Rig {
  constructor(readonly sandbox: Sandbox) {}

  folder(): Promise<string> {
    return mkdtemp(join(this.sandbox.dir, 'project-'));
  }

  /** A command that fails, writes to MAAS, or lacks the `expected` text has measured nothing, so it throws. */
  async time(command: readonly string[], options: JobOptions, expected = ''): Promise<Timing> {
    const { simulator } = this.sandbox;
    simulator.clearLog();
    const started = performance.now();
    const { exitCode, stdout, stderr, all } = await this.sandbox.run(command[0], command.slice(1), options);
    const seconds = (performance.now() - started) / 1000;
    if (exitCode !== (options.exitCode ?? 0) || !stdout.includes(expected) || simulator.writes().length > 0) {
      throw new Error(
        `${command.join(' ')} did not do its job (exit code ${exitCode}):\n${all.slice(-2000)}`,
      );
    }
    return { seconds, stdout, stderr, requests: simulator.requests.map(({ path }) => path) };
  }

  maastf(args: readonly string[], options: JobOptions, expected?: string): Promise<Usage> {
    return this.usage([join(this.sandbox.dir, 'bin', 'maastf'), ...args], options, expected);
  }

  /** Times a Node program, with the CPU time and memory of that process alone. */
  async usage(command: readonly string[], options: JobOptions, expected?: string): Promise<Usage> {
    const preload = `--require ${JSON.stringify(join(__dirname, 'usage.cjs'))}`;
    const env = { ...options.env, NODE_OPTIONS: `${options.env?.NODE_OPTIONS ?? ''} ${preload}` };
    const timing = await this.time(command, { ...options, env }, expected);
    const usage = JSON.parse(timing.stderr.split('\nusage ').at(-1) ?? '') as NodeJS.ResourceUsage;
    const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    return { ...timing, cpuSeconds, peakMB: (usage.maxRSS * 1024) / 1e6 };
  }
}

export async function withFleet<T>(
  size: number,
  latency: boolean,
  work: (rig: Rig) => Promise<T>,
): Promise<T> {
  const sandbox = await startSandbox({ estate: fleet(size), latency });
  try {
    const stopped = stopRequested().then(() => Promise.reject(new Error('The benchmark was stopped.')));
    return await Promise.race([stopped, work(new Rig(sandbox))]);
  } finally {
    await sandbox.close();
  }
}
