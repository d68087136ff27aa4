/**
 * Serves many runs of the plugin from one process. OpenTofu starts its provider up to three times for one
 * command, and starting Node costs more than the work that follows.
 *
 * A launcher connects, sends one line for each `NAME=value` and then an empty line, and gets the handshake
 * line back. The connection stands for the plugin's process: whichever side closes it ends the run.
 */
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import type { Calls } from './messages';
import { startPlugin } from './server';

export type CallsFor = (env: NodeJS.ProcessEnv, ended?: AbortSignal) => Calls;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function serveRun(launcher: Socket, env: NodeJS.ProcessEnv, callsFor: CallsFor): Promise<void> {
  const ended = new AbortController();
  const plugin = await startPlugin(callsFor(env, ended.signal), () => launcher.end());
  const watch = setInterval(() => isRunning(Number(env.PPID)) || launcher.destroy(), 250);
  const end = (): void => {
    clearInterval(watch);
    ended.abort();
    plugin.kill();
  };
  if (launcher.closed) end();
  else launcher.on('close', end).write(plugin.handshake);
}

/** Returns the port for launchers. */
export async function host(callsFor: CallsFor): Promise<number> {
  const server = createServer((launcher) => {
    let greeting = '';
    launcher.on('error', () => launcher.destroy());
    launcher.setEncoding('utf8').on('data', (chunk: string) => {
      greeting += chunk;
      if (!greeting.endsWith('\n\n')) return;
      const pairs = [...greeting.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]);
      void serveRun(launcher, Object.fromEntries(pairs), callsFor);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}
