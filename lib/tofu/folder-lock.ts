import { randomInt, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../model/problem';
import { isRunning, processTag } from './processes';

const PREFIX = '.lock@';
/** A process on another host cannot be looked up, so a holder touches its file to show that it lives. */
const HEARTBEAT_MS = 5000;
const SILENCE_MS = 60_000;
const USUAL_WAIT_MS = 600_000;

export interface FolderLock {
  readonly folder: string;
  /** What the holder does, such as `adopt`. Others see it in their message. */
  readonly command: string;
  /** How long to wait for another holder. @default - ten minutes */
  readonly waitMs?: number;
}

interface Holder {
  readonly command: string;
  readonly host: string;
  readonly pid: number;
}

/** Finds a live holder other than `ownName`, and deletes the files of dead ones. */
function otherHolder(folder: string, ownName: string): Holder | undefined {
  for (const name of readdirSync(folder).filter((each) => each.startsWith(PREFIX) && each !== ownName)) {
    const [, command, host, pid, started] = name.split('@');
    const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
    if (touched === undefined) continue;
    const lives = host === hostname() ? isRunning(Number(pid), started) : Date.now() - touched < SILENCE_MS;
    if (lives) return { command, host, pid: Number(pid) };
    rmSync(join(folder, name), { force: true });
  }
  return undefined;
}

function busy({ command, host, pid }: Holder): UserError {
  const afterKill = host === hostname() ? '' : '; if it was killed, its lock ends within a minute';
  return new UserError({
    message: `maastf ${command} is already running in this project (process ${pid} on ${host})`,
    remedy: `wait for it to end${afterKill}`,
  });
}

/**
 * Runs `work` while no other run holds the folder's lock. Each run makes a file of its own and then looks
 * for others, so of two runs at least one sees the other, and withdraws. No run ever takes over a file, and
 * the file is empty, so the lock works after a kill and on a full disk.
 */
export async function withFolderLock<T>(
  { folder, command, waitMs = USUAL_WAIT_MS }: FolderLock,
  work: () => T | Promise<T>,
): Promise<T> {
  const name = `${PREFIX}${command.replace(/[^\w -]/g, '')}@${processTag()}@${randomUUID()}`;
  const file = join(folder, name);
  const deadline = Date.now() + waitMs;
  for (;;) {
    const isLastTry = Date.now() >= deadline;
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, '');
    const holder = otherHolder(folder, name);
    if (!holder) break;
    rmSync(file, { force: true });
    if (isLastTry) throw busy(holder);
    // Both may have withdrawn. A random pause lets one of them go first.
    await delay(randomInt(10, 60));
  }
  const touch = (): void => utimes(file, new Date(), new Date(), () => undefined);
  const heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(file, { force: true });
  }
}

/** Runs `work` while no other run synthesizes into `outdir` or reads its stacks. */
export function withSynthLock<T>(outdir: string, work: () => T | Promise<T>): Promise<T> {
  return withFolderLock({ folder: outdir, command: 'synth' }, work);
}
