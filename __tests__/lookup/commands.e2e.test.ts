import Papa from 'papaparse';
import { edit } from '../maas/support';
import { TestProject } from '../support';
import { discovered, type Discovered } from './support';

let it: Discovered;
beforeEach(async () => (it = await discovered('campus')));
afterEach(() => it.close());

const lineAt = ({ file, line }: any) => it.project.read(file).split('\n')[line - 1];
const lines = async (command: string) => (await it.run(command)).stdout.trimEnd().split('\n');

test('without --live nothing is asked of MAAS, and standard error says so', async () => {
  for (const command of ['whois cp-1', 'ls', 'ip list pxe', 'ip next pxe --offline']) {
    const result = await it.run(`${command} --json`, { env: {} });
    expect(result).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('without asking MAAS') });
    expect(result.json.source).toBe('project');
  }
  expect(it.simulator.requests).toEqual([]);
  for (const command of ['whois cp-1 --live', 'ls --live', 'ip list pxe --live', 'ip next pxe']) {
    const result = await it.run(`${command} --json`);
    expect([result.json.source, result.stderr]).toEqual(['maas', '']);
  }
  expect(it.simulator.writes()).toEqual([]);
});

describe('whois', () => {
  test('it gives the holder, the subnet, the range, and the line that says so', async () => {
    const { matches, address } = (await it.run('whois 10.30.0.11 --json')).json;
    expect(matches).toMatchObject([{ kind: 'machine', name: 'cp-1', use: 'BMC', status: 'Deployed' }]);
    expect(lineAt(matches[0])).toContain('10.30.0.11');
    expect(address).toMatchObject({ use: 'assigned', subnet: { name: 'bmc', cidr: '10.30.0.0/24' } });

    const record = (await it.run('whois 10.10.0.6 --json')).json;
    expect(record.matches).toMatchObject([{ kind: 'dnsRecord', name: 'api.campus.example' }]);
    expect(record.address.range.type).toBe('reserved');
    expect(lineAt(record.address.range)).toContain('reserved:');
  });

  test('a name, a DNS name, a system id and a serial lead to their machine', async () => {
    it.project.write({
      'inventory/new.yaml':
        'machines: { new: { n1: { mac: 02:00:00:00:00:01, disks: { sda: { sizeGB: 9, model: M, serial: S3Z9NB0K } } } } }',
    });
    const found = async (text: string) =>
      (await it.run(['whois', text, '--json'])).json.matches.map(({ name, use }: any) => `${name} ${use}`);
    expect(await found('CEPH-1')).toEqual(['ceph-1 hostname']);
    expect(await found('n1.maas.')).toEqual(['n1 DNS name']);
    expect(await found('arbd4y')).toEqual(['ceph-1 system id']);
    expect(await found('s3z9nb0k')).toEqual(['n1 disk']);
    expect(await found('0200.0000.0001')).toEqual(['n1 MAC']);
  });

  test('a MAC that a bond took from its NIC is found on both', async () => {
    const [{ alsoHolds }] = (await it.run('whois worker-1 --json')).json.matches;
    const { value } = alsoHolds.find(({ type, use }: any) => type === 'mac' && use === 'bond');
    const { matches } = (await it.run(`whois ${value} --json`)).json;
    expect(matches.map(({ use }: any) => use)).toEqual(expect.arrayContaining(['NIC', 'bond']));
    expect(lineAt(matches[0])).toContain(value);
  });

  test('it says what is free and what is not, and exits 1 only where it knows nothing', async () => {
    expect(await lines('whois 10.20.0.77')).toEqual([
      '10.20.0.77 is free.',
      expect.stringMatching(/^In subnet ceph \(10.20.0.0\/24\)/),
    ]);
    expect((await lines('whois 10.20.0.255'))[0]).toContain('broadcast');
    expect((await lines('whois 10.30.0.200'))[0]).toContain('MAAS does not hand out');
    expect(await it.run('whois 192.0.2.1')).toMatchObject({
      exitCode: 1,
      stdout: '192.0.2.1 is in no known subnet.\n',
    });
    expect(await it.run('whois wroker-1')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('Did you mean worker-1?'),
    });
  });

  test('it names both machines that claim one address, while check refuses the project', async () => {
    it.project.write({
      'inventory/new.csv': 'hostname,mac,ip\na,020000000001,10.20.0.5\nb,020000000002,10.20.0.5\n',
    });
    expect((await it.run('check')).exitCode).toBe(1);
    expect((await it.run('whois 10.20.0.5 --json')).json.matches).toMatchObject([
      { name: 'a', file: 'inventory/new.csv', line: 2 },
      { name: 'b', file: 'inventory/new.csv', line: 3 },
    ]);
  });

  test('a fact that only the record has is given with its line there', async () => {
    it.project.write({
      'inventory/new.csv': 'hostname,mac\na,020000000001\n',
      'maas.recorded.yaml': 'machines:\n  new:\n    a:\n      ip: 10.20.0.5\n',
    });
    expect((await it.run('whois 10.20.0.5 --json')).json.matches).toMatchObject([
      { name: 'a', file: 'maas.recorded.yaml', line: 4 },
    ]);
  });

  test('--live needs no project, and marks what only a project has', async () => {
    const elsewhere = new TestProject();
    expect((await elsewhere.run(['whois', '10.10.0.21', '--live'], { env: it.env })).stdout).toMatch(
      /^rack infra-2: NIC /,
    );
    await elsewhere.close();
    it.project.write({ 'inventory/new.csv': 'hostname,mac,ip\na,020000000001,10.20.0.5\n' });
    expect((await lines('whois 10.20.0.5 --live'))[0]).toContain('machine a: address, not in MAAS');
  });
});

describe('ip', () => {
  test('next skips what the code promises, what a user reserved, and what a rack saw on the wire', async () => {
    expect(await lines('ip next ceph --count 2')).toEqual(['10.20.0.1', '10.20.0.2']);
    it.project.write({ 'inventory/new.csv': 'hostname,mac,ip\na,020000000001,10.20.0.1\n' });
    edit(it.simulator, 'POST', 'ipaddresses/?op=reserve', { ip: '10.20.0.2' });
    edit(it.simulator, 'POST', 'ipranges/', { type: 'reserved', start_ip: '10.20.0.4', end_ip: '10.20.0.9' });
    const body = [{ ip: '10.20.0.3', mac_address: '02:00:00:00:00:09', hostname: 'printer' }];
    it.simulator.intercept(({ path }) => (path === 'discovery/' ? { status: 200, body } : undefined));
    expect(await lines('ip next 10.20.0.0/24')).toEqual(['10.20.0.10']);
    expect((await lines('whois 10.20.0.3 --live'))[0]).toBe('neighbour printer: seen on the network');
    expect((await lines('whois 10.20.0.2 --live'))[0]).toBe('userReservedIp 10.20.0.2: reserved by admin');
  });

  test('an IPv6 /64 is counted exactly, and its start is left to the administrator as MAAS leaves it', async () => {
    expect(await lines('ip next 2001:DB8:14:0::/64')).toEqual(['2001:db8:14::1:0:0']);
    const { counts } = (await it.run('ip list 2001:db8:14::/64 --json')).json;
    const { total, ...uses } = counts;
    expect(BigInt(total)).toBe(2n ** 64n - 1n);
    expect(Object.values<string>(uses).reduce((sum, one) => sum + BigInt(one), 0n)).toBe(BigInt(total));
  });

  test.each(['ceph', 'subnet.ceph', 'maas_subnet.ceph', '10.20.0.0/24'])(
    '%s names a subnet',
    async (name) => {
      expect(await lines(`ip next ${name} --offline`)).toEqual(['10.20.0.1']);
    },
  );

  test('a name that two subnets share is refused', async () => {
    edit(it.simulator, 'POST', 'subnets/', { name: 'ceph', cidr: '10.21.0.0/24' });
    expect((await it.run('ip next ceph')).stderr).toContain('give its CIDR: 10.20.0.0/24 or 10.21.0.0/24');
  });

  test('list shows holders, ranges and gaps in order', async () => {
    const text = (await it.run('ip list pxe --live')).stdout;
    expect(text).toMatch(
      /10\.10\.0\.21 +1 +assigned +rack infra-2: NIC[^]* free [^]* dynamic +dynamic range[^]*1,022 in all/,
    );
  });

  test.each([
    ['ip next 10.40.0.0/31 --count 3', /has only 2 of the 3 addresses free/],
    ['ip next bmc', /no free address; it is not managed/],
    ['ip next cpeh', /no subnet cpeh; did you mean ceph\?/],
    ['ip next 10.20.0.7', /did you mean 10.20.0.0\/24\?/],
    ['ip next ceph --count 0', /whole number from 1/],
  ])('%s prints no address', async (command, pattern) => {
    expect(await it.run(command)).toEqual({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringMatching(pattern),
    });
  });
});

describe('ls', () => {
  const column = async (flags: string, name = 'hostname') =>
    (await it.run(`ls ${flags} --json`)).json.rows.map((row: any) => row[name]);

  test('it lists every machine, VMs too, and MAAS gives the same table', async () => {
    const table = await lines('ls');
    expect(table[0].split(/ +/)).toEqual([
      'HOSTNAME',
      'ID',
      'STATUS',
      'POOL',
      'ZONE',
      'IP',
      'MAC',
      'OS',
      'POWER.TYPE',
    ]);
    expect(table).toHaveLength(15);
    expect(await lines('ls --live')).toEqual(table);
  });

  test('it filters, sorts and picks columns', async () => {
    expect(
      await column('--pool k8s --zone rack-a --status deployed --hostname cp-* --sort=-hostname'),
    ).toEqual(['cp-3', 'cp-1']);
    expect(
      await column('--hostname cp-*,worker-1 --columns power.address --sort power.address', 'power.address'),
    ).toEqual(['10.30.0.11', '10.30.0.12', '10.30.0.13', '10.30.0.21']);
    expect(await column('subnets --sort cidr', 'cidr')).toEqual([
      ...[
        '10.10.0.0/22',
        '10.20.0.0/24',
        '10.30.0.0/24',
        '10.40.0.0/31',
        '10.88.88.0/24',
        '2001:db8:14::/64',
      ],
    ]);
    expect(await column('disk --hostname ceph-1', 'key')).toContain('ceph-1/sda');
    expect(await column('rack --live', 'ips')).toEqual([['10.10.0.2'], ['10.10.0.21']]);
  });

  test('every kind can be listed, and no secret is in any', async () => {
    const { KIND_NAMES } = await import('../../lib/model/kind');
    const { KINDS } = await import('../../lib/model/kinds');
    for (const kind of KIND_NAMES) {
      const usual = await it.run(['ls', kind]);
      const all = await it.run(['ls', kind, '--live', '--columns', Object.keys(KINDS[kind].fields).join()]);
      expect([kind, usual.exitCode, all.exitCode]).toEqual([kind, 0, 0]);
      expect(all.stdout).not.toMatch(/bmc-secret|virsh-secret|default-lease-time/);
    }
  });

  test('a cell of CSV never becomes a formula', async () => {
    const texts = ['=1+1', '+1', '-1', '@SUM(A1)', '=HYPERLINK("x")', '=1\n=2', 'a;=1', 'plain, "text"'];
    const zones = texts.map((text, at) => `  z${at}: { description: ${JSON.stringify(text)} }\n`);
    it.project.write({ 'inventory/new.yaml': `zones:\n${zones.join('')}` });
    const { stdout } = await it.run('ls zone --columns key,description --format csv');
    const cells = Papa.parse<string[]>(stdout)
      .data.filter(([key]) => /^z\d/.test(key))
      .map(([, text]) => text);
    expect(cells).toEqual([...texts.slice(0, 6).map((text) => `'${text}`), ...texts.slice(6)]);
    expect(stdout).toContain('"a;=1"');
  });

  test.each([
    ['ls machnes', /did you mean machine\?/],
    ['ls --columns hostnme --status Depolyed', /did you mean hostname\?[^]*did you mean Deployed\?/],
    ['ls --pool k9s', /the project has no pool called k9s/],
    ['ls subnet --zone rack-a', /choose among machines/],
  ])('%s is refused', async (command, pattern) => {
    expect(await it.run(command)).toEqual({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringMatching(pattern),
    });
  });
});

test('drift --blame names who released a machine, and says where MAAS has no event', async () => {
  edit(it.simulator, 'POST', 'machines/ek8em6/?op=release', { comment: 'hunter2' });
  edit(it.simulator, 'PUT', 'machines/arbd4y/', { zone: 'rack-b' });
  edit(it.simulator, 'PUT', 'subnets/2/', { gateway_ip: '10.88.88.60' });
  it.simulator.clearLog();
  expect((await it.run('drift --json')).json.findings[0]).not.toHaveProperty('blame');
  expect(it.simulator.requests.filter(({ path }) => path.startsWith('events/'))).toEqual([]);

  const { json, exitCode } = await it.run('drift --blame --json');
  const when = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/);
  expect(exitCode).toBe(2);
  expect(Object.fromEntries(json.findings.map(({ key, blame }: any) => [key, blame]))).toEqual({
    'cp-3': [{ who: 'admin', when, event: 'User releasing node' }],
    'ceph-1': [],
    tenant: [],
  });
  for (const format of ['text', 'markdown']) {
    const { stdout } = await it.run(`drift --blame --format ${format}`);
    expect(stdout).toMatch(/cp-3.*\s+admin, 20.*: User releasing node/);
    expect(stdout).toMatch(/tenant.*\s+no event says who/);
    expect(stdout).not.toContain('hunter2');
  }
  expect(it.simulator.writes()).toEqual([]);
});
