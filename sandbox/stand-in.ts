import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { bundle } from './bundle';

/**
 * Asks the host (`provider/engine/host.ts`) for a run, and lives as long as the run does. With no host to
 * ask, it starts the stand-in itself. The port is not in the text, because lock files hold the text's hash.
 */
const LAUNCHER = `
[ -n "$SANDBOX_STAND_IN_PORT" ] || exec "$@"
exec 3<>"/dev/tcp/127.0.0.1/$SANDBOX_STAND_IN_PORT" || exit
trap '' INT
greeting=
for name in PPID PWD "\${!MAAS_@}"; do greeting+="$name=\${!name}"$'\\n'; done
echo "$greeting" >&3
read -r handshake <&3 && echo "$handshake"
read -r <&3
exit 0
`;

export interface StandIn {
  /** What OpenTofu is to run as the provider. */
  readonly command: readonly string[];
  /** Leads that command to the host. */
  readonly env: Readonly<Record<string, string>>;
  close(): void;
}

/** Starts one process that serves every run of the stand-in provider. */
export async function startStandIn(schema?: '2.5'): Promise<StandIn> {
  const program = await bundle({
    name: 'stand-in',
    entry: 'sandbox/provider/main.ts',
    sources: [
      'sandbox/provider',
      'sandbox/recordings/provider-schema.json',
      'sandbox/recordings/provider-schema-2.5.json',
    ],
  });
  // With this variable Node parses every root certificate at start. The real provider does not read it.
  const args = [
    '-u',
    'NODE_EXTRA_CA_CERTS',
    `MAAS_SANDBOX_SCHEMA=${schema ?? ''}`,
    process.execPath,
    program,
  ];
  const host = spawn('/usr/bin/env', [...args, '--host'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [port] = await Promise.race([once(host.stdout, 'data'), once(host.stdout, 'end')]);
  if (!port) throw new Error('The stand-in provider did not start.');
  // It ends by itself when this process does.
  host.unref();
  (host.stdout as Socket).unref();
  return {
    command: ['/usr/bin/env', 'bash', '--norc', '-c', LAUNCHER, 'stand-in', '/usr/bin/env', ...args],
    env: { SANDBOX_STAND_IN_PORT: String(port).trim() },
    close: () => void host.kill(),
  };
}
