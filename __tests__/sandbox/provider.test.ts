// The snapshots hold what the real provider did on the simulator. Update them only with MAAS_PROVIDER set.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSandbox, type Sandbox } from '../../sandbox';
import { configuration, DATA_SOURCES, GROUPS } from './provider-configurations';

const SANDBOX = join(__dirname, '..', '..', 'sandbox');
const TERRAFORM = { required_providers: { maas: { source: 'canonical/maas' } } };

let sandbox: Sandbox | undefined;
afterEach(async () => {
  await sandbox?.close();
  sandbox = undefined;
});

async function project(estate: string) {
  const { dir, run, simulator } = (sandbox = await startSandbox({ estate }));
  const write = (config: object) =>
    writeFileSync(join(dir, 'main.tf.json'), JSON.stringify({ terraform: TERRAFORM, ...config }));
  write({});
  await run('tofu', ['init']);
  return {
    statePath: join(dir, 'terraform.tfstate'),

    async expectNoChanges(config: object) {
      write(config);
      expect((await run('tofu', ['plan', '-no-color'])).all).toContain('No changes.');
    },

    /** Gives each write and each error as a line. */
    async apply(config: object) {
      write(config);
      simulator.clearLog();
      const { stdout } = await run('tofu', ['apply', '-auto-approve', '-json']);
      const errors = stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).diagnostic)
        .filter((diagnostic) => diagnostic?.severity === 'error');
      const writes = simulator.writes().map(({ method, path, form, status }) => {
        const fields = Object.keys(form).map((name) => `${name}=${form[name]}`.replaceAll('\n', '|'));
        return [status, method, path, ...fields.sort()].join(' ');
      });
      return [...writes, ...errors.map(({ summary }) => `Error: ${summary}`)].join('\n');
    },
  };
}

test('creates, updates and destroys every resource type with the requests of the real provider', async () => {
  const { apply, expectNoChanges } = await project('campus');
  const entries = Object.values(GROUPS).flat();
  for (const edition of [1, 2] as const) {
    expect(await apply(configuration(entries, edition))).toMatchSnapshot(`edition ${edition}`);
    await expectNoChanges(configuration(entries, edition));
  }
  // This ends in an error: the provider releases a VM host's machine even when there is none.
  expect(await apply({})).toMatchSnapshot('destroy');
});

test('reads the data sources as the real provider does', async () => {
  const { apply, statePath } = await project('campus');
  const data = Object.entries(DATA_SOURCES).map(([type, it]) => [`maas_${type}`, { it }]);
  expect(await apply({ data: Object.fromEntries(data) })).toBe('');
  const { resources } = JSON.parse(readFileSync(statePath, 'utf8'));
  // The real provider lists a rack's subnets in no fixed order.
  const ordered = (key: string, value: any) =>
    key === 'subnets' ? value.toSorted((a: any, b: any) => a.id - b.id) : value;
  const lines = resources.map(
    ({ type, instances }: any) => `${type} ${JSON.stringify(instances[0].attributes, ordered)}`,
  );
  expect(lines.join('\n')).toMatchSnapshot();
});

test('plans no change on state that the real provider wrote, then overwrites and resets the boot source', async () => {
  const { apply, expectNoChanges, statePath } = await project('lab');
  const state = JSON.parse(readFileSync(join(SANDBOX, 'recordings', 'lab-state.json'), 'utf8'));
  writeFileSync(statePath, JSON.stringify({ ...state, outputs: {} }));
  const [machines, subnet, range] = state.resources.map(({ instances }: any) => instances);
  const { id: _subnet, ip_ranges: _ranges, ...subnetSettings } = subnet[0].attributes;
  const { id: _range, ...rangeSettings } = range[0].attributes;
  const resource = {
    maas_machine: {
      cluster: {
        for_each: Object.fromEntries(machines.map((m: any) => [m.index_key, m.attributes.pxe_mac_address])),
        pxe_mac_address: '${each.value}',
        power_type: 'manual',
        power_parameters: '',
      },
    },
    maas_subnet: { cluster: subnetSettings },
    maas_subnet_ip_range: { cluster_dhcp: rangeSettings },
  };
  await expectNoChanges({ resource });

  const maas_boot_source = { it: { url: 'http://mirror.example/', keyring_filename: '/etc/mirror.gpg' } };
  expect(await apply({ resource: { ...resource, maas_boot_source } })).toMatchSnapshot('create');
  expect(await apply({ resource })).toMatchSnapshot('destroy');
});

test('the stand-in exits when its parent is killed', async () => {
  // The shell is the parent. The provider inherits its output, which so closes only when both have gone.
  const command = [
    '-c',
    '"$0" --import tsx "$1" & wait',
    process.execPath,
    join(SANDBOX, 'provider', 'main.ts'),
  ];
  const parent = spawn('sh', command, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [handshake] = await once(parent.stdout, 'data');
  expect(String(handshake)).toMatch(/^1\|5\|tcp\|127\.0\.0\.1:\d+\|grpc\|/);
  parent.kill('SIGKILL');
  await once(parent, 'close');
});
