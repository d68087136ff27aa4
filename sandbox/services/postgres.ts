import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { chmod, chown, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import execa from 'execa';
import { installCondaPackage } from '../tools';
import { freePorts, LOOPBACK, startService, type Program, type StateServer } from './service';

const DEBIAN = '/usr/lib/postgresql';
const CONDA_SPEC = 'postgresql=18';
/** PostgreSQL refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };

async function findPrograms(dir: string, user: Program['user']): Promise<string> {
  const releases = existsSync(DEBIAN)
    ? readdirSync(DEBIAN).map((release) => join(DEBIAN, release, 'bin'))
    : [];
  const installed = releases.find((bin) => existsSync(join(bin, 'initdb')));
  // A clone in root's home is out of nobody's reach.
  return installed ?? join(await installCondaPackage(CONDA_SPEC, { tools: user && dir }), 'bin');
}

export function startPostgres(): Promise<StateServer> {
  return startService(async ({ dir, start }) => {
    const user = process.getuid?.() === 0 ? NOBODY : undefined;
    const bin = await findPrograms(dir, user);
    const [home, password] = [join(dir, 'postgres'), randomUUID()];
    await mkdir(home, { mode: 0o700 });
    await writeFile(join(home, 'password'), password);
    if (user) await Promise.all([chmod(dir, 0o711), chown(home, user.uid, user.gid)]);

    const data = join(home, 'data');
    const login = ['--username=tofu', '--pwfile=password', '--auth=scram-sha-256'];
    await execa(join(bin, 'initdb'), ['--pgdata', data, '--no-sync', '--no-locale', ...login], {
      cwd: home,
      ...user,
    });
    const [port] = (await freePorts(1)).map(String);
    await start({
      command: join(bin, 'postgres'),
      args: ['-D', data, '-h', LOOPBACK, '-p', port, '-k', '', '-F'],
      user,
      isReady: async () => !(await execa(join(bin, 'pg_isready'), ['-h', LOOPBACK, '-p', port])).failed,
    });
    return {
      backend: { type: 'pg', url: `postgres://tofu@${LOOPBACK}:${port}/postgres?sslmode=disable` },
      env: { PGPASSWORD: password },
    };
  });
}
