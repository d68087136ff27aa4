import { EXIT } from './command';
import type { Host } from './terminal';

const SHOW_CURSOR = '\u001b[?25h';

/** Runs a command line as this process: with its streams, its signals and its exit code. */
export async function runAsProcess(run: (args: string[], host: Host) => Promise<number>): Promise<void> {
  const { stdout, stderr, env } = process;
  // A reader such as `head` may leave early. The command still finishes, and keeps its exit code.
  for (const stream of [stdout, stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') process.exitCode = EXIT.error;
    });
  }

  // Files are written synchronously, so a handler never runs in the middle of one.
  const interruption = new AbortController();
  const interrupt = (): void => {
    const first = !interruption.signal.aborted;
    interruption.abort();
    // OpenTofu must be left to save and unlock its state; the step that started it then fails.
    const waiting = process.getActiveResourcesInfo().includes('ProcessWrap');
    if (first)
      stderr.write(`${stderr.isTTY ? `${SHOW_CURSOR}\n` : ''}Interrupted.${waiting ? ' Stopping...' : ''}\n`);
    if (!waiting) process.exit(EXIT.interrupted);
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);

  const exitCode = await run(process.argv.slice(2), {
    cwd: process.cwd(),
    env,
    stdout,
    stderr,
    signal: interruption.signal,
    get stdin() {
      return process.stdin;
    },
  });
  process.exitCode ??= exitCode;
}
