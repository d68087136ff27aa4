import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';

/** What Linux says of a process: its one-letter state, and when it started, in ticks since boot. */
function statusOf(pid: number): { state: string; started: string } | undefined {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, 'latin1');
    // The second field is the program's name in parentheses, which may hold spaces.
    const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
    return { state: fields[0], started: fields[19] };
  } catch {
    return undefined;
  }
}

/** `HOST@PID@START`, for the name of a file or folder that this process owns. */
export function processTag(): string {
  return [hostname(), process.pid, statusOf(process.pid)?.started ?? ''].join('@');
}

/** Whether a process of this host still runs. `started` tells it from a later process with the same id. */
export function isRunning(pid: number, started?: string): boolean {
  const status = statusOf(pid);
  // A killed process stays listed, as a zombie, until its parent collects it.
  if (status) return !['Z', 'X'].includes(status.state) && (!started || started === status.started);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
