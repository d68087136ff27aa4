import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import execa from 'execa';
import { installCondaPackage } from '../tools';

export const LOOPBACK = '127.0.0.1';

/** A server on loopback that can keep OpenTofu's state. */
export interface StateServer {
  /** The inventory's `backend` setting for it. */
  readonly backend: Readonly<Record<string, string>>;
  /** Its credentials, as that backend reads them. */
  readonly env: Readonly<Record<string, string>>;
  /** Stops it and deletes its data. */
  close(): Promise<void>;
}

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly user?: { readonly uid: number; readonly gid: number };
  /** Asked until it says yes. Throwing means not yet. */
  isReady(): Promise<boolean>;
}

export interface Place {
  /** A new folder for its data. */
  readonly dir: string;
  /** Starts a program and waits until it is ready. */
  start(program: Program): Promise<void>;
}

const READY_WITHIN_MS = 180_000;
const POLL_MS = 100;
const STOP_WITHIN_MS = 3000;

/** Sets a server up. Whatever `setUp` starts is stopped if it fails, or when the result is closed. */
export async function startService<T>(
  setUp: (place: Place) => Promise<T>,
): Promise<T & { close(): Promise<void> }> {
  const dir = await mkdtemp(join(tmpdir(), 'maas-service-'));
  const children: execa.ExecaChildProcess[] = [];
  const close = async (): Promise<void> => {
    for (const child of children.splice(0).reverse()) {
      child.kill('SIGTERM', { forceKillAfterTimeout: STOP_WITHIN_MS });
      await child;
    }
    await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  };

  const start = async ({ command, args, user, isReady }: Program): Promise<void> => {
    // None of the user's settings, which could make a server join a real cluster.
    const env = { PATH: process.env.PATH, HOME: dir, CHECKPOINT_DISABLE: '1' };
    const child = execa(command, args, {
      cwd: dir,
      env,
      extendEnv: false,
      all: true,
      reject: false,
      ...user,
    });
    children.push(child);
    let ended = false;
    void child.then(() => (ended = true));
    for (
      const deadline = Date.now() + READY_WITHIN_MS;
      !ended && Date.now() < deadline;
      await delay(POLL_MS)
    ) {
      if (await isReady().catch(() => false)) return;
    }
    child.kill('SIGKILL');
    throw new Error(`${basename(command)} did not become ready:\n${(await child).all?.slice(-3000)}`);
  };

  try {
    return { ...(await setUp({ dir, start })), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Distinct ports that nothing listens on. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** The path of a program from a conda-forge package, which is installed into `.tools/` if need be. */
export async function condaProgram(spec: string, name: string): Promise<string> {
  return join(await installCondaPackage(spec), 'bin', name);
}
