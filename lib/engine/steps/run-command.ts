import { createInterface } from 'node:readline';
import execa from 'execa';
import type { RawMachine } from '../../maas';
import { UserError } from '../../model/problem';
import type { Run } from '../execute';
import { debtAt, type RunCommandOperation } from '../lifecycle-operations';

/** The variables that OpenTofu gives `afterDeploy`. Facts travel this way, so that the shell never reads one as a command. */
function environmentOf(raw: RawMachine, { ip, role = '' }: RunCommandOperation): Record<string, string> {
  const addresses = (raw.ip_addresses ?? []).toSorted();
  return {
    MAAS_SYSTEM_ID: raw.system_id,
    MAAS_HOSTNAME: raw.hostname,
    MAAS_FQDN: `${raw.hostname}.${raw.domain?.name}`,
    MAAS_POOL: raw.pool?.name ?? '',
    MAAS_ZONE: raw.zone?.name ?? '',
    MAAS_IP: ip ?? addresses[0] ?? '',
    MAAS_IP_ADDRESSES: addresses.join(' '),
    MAAS_ROLE: role,
  };
}

export async function runCommand({ session, journal }: Run, operation: RunCommandOperation): Promise<void> {
  const { host, name, command, reaches } = operation;
  const { client, project, options } = session;
  const raw = await client.get<RawMachine>(`machines/${host.id}/`);
  options.onNotice?.(`${raw.hostname}: running ${name}`);
  const env = { ...project.env, ...environmentOf(raw, operation) };
  const child = execa(command, {
    shell: true,
    cwd: project.dir,
    env,
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    buffer: false,
    reject: false,
  });
  const stop = (): void => void child.kill('SIGINT');
  options.signal?.addEventListener('abort', stop);
  if (child.all)
    createInterface(child.all).on('line', (line) => options.onNotice?.(`${raw.hostname}: | ${line}`));
  const { failed, exitCode, signal } = await child;
  options.signal?.removeEventListener('abort', stop);
  if (failed) {
    throw new UserError({
      message: `the ${name} command for ${raw.hostname} ended with ${signal ?? exitCode}, so no further host was released`,
      remedy: 'put that right, and run the same command again to go on from there',
    });
  }
  if (reaches) journal.add([debtAt(host, reaches)]);
}
