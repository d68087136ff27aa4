import { join } from 'node:path';
import { Code } from '../laws/code';
import { buildEstate } from '../laws/estate';
import type { Site } from '../laws/site';
import { realSite } from './real-maas';

let site: Site;
afterAll(() => site?.close());

test('an estate is adopted without a write, its drift is found and pulled, and an edit is applied', async () => {
  site = await realSite();
  const { project, proxy, toolchain, maas } = site;
  const { api } = maas;
  const expectNoChanges = async () => {
    const cwd = join(project.dir, 'cdktf.out', 'stacks', 'maas');
    expect(await toolchain.run('cdktf', ['synth'], { cwd: project.dir })).toMatchObject({ exitCode: 0 });
    expect(await toolchain.run('tofu', ['init'], { cwd })).toMatchObject({ exitCode: 0 });
    const plan = await toolchain.run('tofu', ['plan', '-no-color', '-detailed-exitcode'], { cwd });
    expect(plan).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('No changes.') });
    expect((await project.run(['drift', '--json'])).json).toEqual({ findings: [] });
  };
  const named = async (path: string, name: string) =>
    (await api.get(path)).find((one: any) => (one.hostname ?? one.name) === name);

  await buildEstate(api, maas.can.has('deploys'));
  await project.succeed(['adopt']);
  await expectNoChanges();

  await api.put((await named('subnets/', 'law-pxe')).resource_uri, { allow_proxy: false });
  await api.put((await named('machines/', 'law-running-1')).resource_uri, { pool: 'law-b' });
  await api.call('DELETE', (await named('machines/', 'law-spare-1')).resource_uri);
  await api.post('zones/', { name: 'law-c', description: '' });
  const drift = await project.run(['drift', '--json']);
  expect(
    drift.json.findings
      .map(({ type, kind, key, attribute }: any) => `${type} ${kind} ${key} ${attribute}`)
      .sort(),
  ).toEqual([
    'changed machine law-running-1 pool',
    'changed subnet law-pxe allowProxy',
    'missing machine law-spare-1 null',
    'unmanaged zone law-c null',
  ]);
  await project.succeed(['pull']);
  await expectNoChanges();
  expect(proxy.writes).toEqual([]);

  Code.read(project)
    .after([
      {
        op: 'set',
        kind: 'machine',
        key: 'law-running-1',
        values: { zone: 'law-c', description: 'Two\nlines' },
      },
      { op: 'create', kind: 'dnsRecord', key: 'law.example/docs', values: { type: 'CNAME', data: 'api' } },
    ])
    .write(project);
  await project.succeed(['apply', '--yes', '--allow', '*']);
  expect(await named('machines/', 'law-running-1')).toMatchObject({
    zone: { name: 'law-c' },
    description: 'Two\nlines',
    status_name: 'Deployed',
  });
  expect(await api.get('dnsresourcerecords/')).toContainEqual(
    expect.objectContaining({ fqdn: 'docs.law.example', ttl: null }),
  );
  await expectNoChanges();
});
