import { createInterface } from 'node:readline';
import execa from 'execa';
import { UserError } from '../model/problem';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Invocation {
  readonly binary: string;
  readonly args: readonly string[];
  readonly cwd: string;
  /** The whole environment. */
  readonly env: Environment;
  readonly input?: string;
  /** Interrupts it as Ctrl-C does. */
  readonly signal?: AbortSignal;
  /** Gets standard output line by line, as it is written. */
  readonly onLine?: (line: string) => void;
}

export interface Outcome {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
  /** The user asked this process to stop while it ran. */
  readonly interrupted?: boolean;
}

/** Runs OpenTofu to its end. A failing exit code is an outcome, not an error. */
export type Runner = (invocation: Invocation) => Promise<Outcome>;

export const INSTALL_URL = 'https://opentofu.org/docs/intro/install/';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const ACKNOWLEDGE_MS = 2000;
const MOST_OUTPUT_BYTES = 500_000_000;

export const runProcess: Runner = async ({ binary, args, cwd, env, input = '', onLine, signal: abort }) => {
  abort?.throwIfAborted();
  const child = execa(binary, args, {
    cwd,
    env,
    input,
    extendEnv: false,
    reject: false,
    // execa's own clean-up would be a second signal, and so an exit without unlocking.
    cleanup: false,
    maxBuffer: MOST_OUTPUT_BYTES,
  });

  // One interrupt lets OpenTofu save state and unlock; a second ends it at once. Ctrl-C reaches it
  // without us, so a signal is passed on only if OpenTofu does not say that it got one.
  let acknowledged = false;
  let timer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    timer ??= setTimeout(() => acknowledged || child.kill('SIGINT'), ACKNOWLEDGE_MS);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  abort?.addEventListener('abort', stop);
  if (onLine && child.stdout) {
    createInterface({ input: child.stdout }).on('line', (line) => {
      acknowledged ||= line.includes('Interrupt received');
      onLine(line);
    });
  }

  const result = await child;
  clearTimeout(timer);
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  abort?.removeEventListener('abort', stop);

  const { code } = result as { code?: string };
  if (code === 'ENOENT' || code === 'EACCES') {
    throw new UserError({
      message: `${binary} ${code === 'ENOENT' ? 'is not on PATH' : 'is not executable'}`,
      remedy: `install OpenTofu (${INSTALL_URL}), or name another binary in TERRAFORM_BINARY_NAME`,
    });
  }
  return {
    exitCode: result.exitCode ?? 1,
    stdout: result.stdout,
    stderr: result.signal
      ? `Error: ${binary} was ended by ${result.signal}\n${result.stderr}`
      : result.stderr,
    interrupted: timer !== undefined,
  };
};
