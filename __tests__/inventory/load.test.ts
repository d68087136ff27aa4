import { readFileSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  loadInventory,
  loadRecorded,
  loadSecrets,
  renderInventory,
  saveInventory,
  saveRecorded,
  saveSecrets,
} from '../../lib/inventory';
import { Estate } from '../../lib/model/estate';
import { runCli } from '../support';
import { clean, problems, project, read } from './project';

const machine = (body: string) =>
  clean({ 'a.yaml': `machines: { rack: { a: { id: x, ${body} } } }` }).get('machine', 'a')!;

test('check reports ten planted mistakes in one run, each with file, line and remedy', async () => {
  const dir = project({
    'network.yaml': `subnets:
  pxe:
    cidr: 10.0.0.0/24
    gateway: 10.0.0.1
    ranges:
      dhcp: { type: dynamic, start: 10.0.0.200, end: 10.0.0.250 }
      spare: { type: reserved, start: 10.0.0.240, end: 10.0.0.254 }
  small:
    cidr: 10.0.0.128/25
fabrics:
  core:
    vlans:
      14:
        dhcp:
          relay: core/15
`,
    'machines.yaml': `machines:
  rack:
    a:
      mac: 52-54-00-AA-00-01
      ip: 10.0.0.210
    b:
      mac: 5254.00aa.0001
      ip: 10.0.0.9
      power: { type: ipmi, address: bmc, password: hunter2 }
`,
    'more.csv': 'hostname,mac,ip\nA,52:54:00:aa:00:03,\nc,52:54:00:aa:00:04,10.0.0.9\nd,52:54:00,\n',
  });
  const { exitCode, stdout, stderr } = await runCli(dir, ['check']);
  const found = (stdout + stderr).split('\n').filter((line) => line.includes('inventory/'));
  expect(exitCode).toBe(1);
  expect(found).toEqual(
    [
      /machines.yaml:3: machine a: hostname a is also that of machine A; give/,
      /machines.yaml:5: machine a: ip 10.0.0.210 is inside the dynamic range pxe\/dhcp; choose/,
      /machines.yaml:7: machine b: mac 52:54:00:aa:00:01 is also that of machine a; give/,
      /machines.yaml:9: machine b: power.password is a secret; write \{ variable/,
      /more.csv:3: machine c: ip 10.0.0.9 is also that of machine b; give/,
      /more.csv:4: machine d: mac 52:54:00 is not a MAC address; write/,
      /network.yaml:4: subnet pxe: gateway is not a field; did you mean gatewayIp\?/,
      /network.yaml:7: ipRange pxe\/spare: it overlaps ipRange pxe\/dhcp.*; start/,
      /network.yaml:9: subnet small: cidr 10.0.0.128\/25 overlaps .*; choose/,
      /network.yaml:15: dhcp core\/14: relay core\/15 is not a known vlan; did you mean core\/14\?/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(found.join()).not.toContain('hunter2');
});

test.each(['null', '1e3', '007', 'no', '0x10'])('the hostname and key %s stay text', (name) => {
  expect(machine(`hostname: ${name}`).attrs.hostname).toBe(name);
  const estate = clean({ 'a.yaml': `machines: { rack: { ${name}: { id: x } } }` });
  expect(estate.get('machine', name)?.attrs.hostname).toBe(name);
});

test.each([
  'ip: ',
  'ip: ~',
  'ip: null',
  'tags: null',
  'role: ',
  'locked: null',
  'movedFrom: null',
  'power: ',
])('"%s" is left out', (body) => expect(machine(body)).toEqual(machine('')));

test('a machine overrides or cancels its group, and power blends while the type is the same', () => {
  const estate = clean({
    'groups.yaml': 'groups: { rack: { role: worker, power: { type: ipmi, user: admin } } }',
    'a.yaml': `machines:
      rack:
        a: { id: a, power: { address: bmc } }
        b: { id: b, role: ~, power: { type: manual } }`,
    'rack.csv': 'hostname,id,power_address,role\nc,c,bmc-c,db\n',
  });
  expect(estate.all('machine').map(({ attrs: { role, power } }) => [role, power])).toEqual([
    ['worker', { type: 'ipmi', user: 'admin', address: 'bmc' }],
    [undefined, { type: 'manual' }],
    ['db', { type: 'ipmi', user: 'admin', address: 'bmc-c' }],
  ]);
});

test('what MAAS makes by itself can hold objects without being declared', () => {
  const estate = clean({ 'a.yaml': 'domains: { maas: { records: { www: { type: A, data: 10.0.0.1 } } } }' });
  expect(estate.entries().map(({ key }) => key)).toEqual(['maas/www']);
});

test.each([
  ['version: 2\nfuture: 1', /:1: it is in format 2, and this release reads up to 1; upgrade/],
  ['version: one', /:1: version is not the number/],
  ['- a', /:1: it is not a map of sections/],
  ['\nsubnet: {}', /:2: subnet is not a top-level section; did you mean subnets\?/],
  ['vlans: {}', /move it into its fabric/],
  ['zones: [a]', /zones holds a list where a map belongs/],
  ['machines:\n  a:\n    mac: x\n    ip: y', /:2: a has fields where machines belong/],
  ['fabrics:\n  a:\n    vlan: {}', /:3: fabric a: vlan is not a field; did you mean vlans\?/],
  ['zones:\n  a:\n  a:', /:3: a is written twice, here and at inventory\/a.yaml:2/],
  ['zones: {}\n---\npools: {}', /:3: a second YAML document/],
  ['zones:\n\ta: {}', /:2: not valid YAML: it is indented with a tab/],
  ['zones:\r  a: {}\rpools: {}', /bare carriage return/],
  ['version:\u00a01\nzones: {}', /:1: not valid YAML: the line has a no-break space/],
  ['sshKeys: { "a\\nb": { id: 1 } }', /sshKeys "a\\nb": its key cannot be used/],
  ['zones: { <<: 3 }', /<< merges something that is not a map/],
  ['x-a: &a [*a]', /an alias names no anchor/],
  ['project:\n  nmae: a', /:2: nmae is not a field/],
  [
    'groups: { rakc: {} }\nmachines: { rack: {} }',
    /:1: group rakc: no machine has these defaults; did you mean rack/,
  ],
  ['groups: { r: { id: a } }\nmachines: { r: {} }', /id cannot be a default/],
  [
    'machines: { r: { a: { id: a }, b: { id: b } } }\ngroups:\n  r:\n    cores: many',
    /:4: machine a: cores many/,
  ],
  ['x-a: &a\n  ttl: soon\ndomains: { a: *a, b: { <<: *a } }', /:2: domain a: ttl soon/],
])('%j is one problem', (text, pattern) => {
  expect(problems({ 'a.yaml': text })).toEqual([expect.stringMatching(pattern)]);
});

test('a parent that is defined twice names both places, once', () => {
  const text = 'fabrics:\n  core:\n    vlans: { 14: }';
  expect(problems({ 'a.yaml': text, 'sub/b.YML': text })).toEqual([
    expect.stringMatching(
      /^inventory\/sub\/b.YML:2: fabric core: it is defined twice, .* inventory\/a.yaml:2;/,
    ),
  ]);
});

test.each([
  'password: "hunter2',
  'password: *hunter2',
  'password: !hunter2',
  'password: @hunter2',
  'password: "\\hunter2"',
  'password: a: hunter2',
  'password hunter2',
  'password: |hunter2',
  'password: "a"hunter2',
  'password: { hunter2 }',
  '{ password:hunter2 }',
  '{ password hunter2 }',
  'password: [hunter2',
])('no message about %s quotes the secret', (line) => {
  const found = problems({ 'a.yaml': `users:\n  u:\n    ${line}\n` });
  expect(found).not.toEqual([]);
  expect(found.join()).not.toContain('unter2');
});

test('a broken file hides neither the mistakes of others nor invents some', () => {
  const found = problems({
    'a.yaml': 'zones: {',
    'b.yaml': 'machines: { r: { a: { id: a, zone: z, ip: x } } }',
  });
  expect(found).toEqual([expect.stringMatching(/not valid YAML/), expect.stringMatching(/ip x is not/)]);
});

test('empty, hidden, linked and missing files', () => {
  const dir = project({
    'a.yaml': '# nothing\n---\n',
    'b.csv': 'hostname,mac',
    '.c.yaml': '[',
    '~$d.csv': 'x',
    'e.txt': '[',
  });
  symlinkSync('.', join(dir, 'inventory/loop'));
  expect(loadInventory(dir)).toMatchObject({ problems: [], files: ['inventory/a.yaml', 'inventory/b.csv'] });
  expect(problems({})).toEqual([expect.stringMatching(/there is no .yaml/)]);
  expect(problems({ 'a.csv': Buffer.from('h\xe9', 'latin1') })).toEqual([expect.stringMatching(/not UTF-8/)]);
});

describe('limits', () => {
  test('a file over 50 MB is refused', () => {
    const dir = project({ 'a.yaml': '' });
    truncateSync(join(dir, 'inventory/a.yaml'), 50 * 2 ** 20 + 1);
    expect(loadInventory(dir).problems).toMatchObject([{ message: 'it is over 50 MB' }]);
  });

  const chain = (count: number, next: (alias: string) => string) =>
    Array.from({ length: count }, (_, at) => `x-${at}: &a${at} ${next(at ? `*a${at - 1}` : 'x')}\n`).join('');

  test.each([
    ['an alias bomb', chain(30, (alias) => `[${Array(9).fill(alias).join(', ')}]`), /expand to too many/],
    ['deep brackets', `x-a: ${'['.repeat(1e6)}`, /nested more than 64/],
    ['depth made of aliases', chain(100, (alias) => `[${alias}]`), /nested more than 64/],
  ])('%s is refused', (_, text, pattern) => {
    expect(problems({ 'a.yaml': text })).toEqual([expect.stringMatching(pattern)]);
  });

  test('a rack of 1,000 machines can merge one anchor, and its last line is still found', () => {
    const rows = Array.from(
      { length: 1000 },
      (_, at) => `    m${at}:\n      <<: *base\n      id: i${at} # c\n\n`,
    );
    const text = `x-base: &base { role: worker, disks: { sda: { sizeGB: 9, idPath: /a } } }\nmachines:\n  r:\n${rows.join('')}`;
    const { estate, problems: found, sourceOf } = loadInventory(project({ 'a.yaml': text }));
    expect(found).toEqual([]);
    expect([estate.all('machine').length, estate.all('disk').length]).toEqual([1000, 1000]);
    expect(sourceOf('machine', 'm999')).toEqual({ file: 'inventory/a.yaml', line: 4000, format: 'yaml' });
    expect(problems({ 'a.yaml': text.replace('id: i1 ', 'id: @ ') })).toEqual([
      expect.stringMatching(/:10: not valid/),
    ]);
  });
});

describe('writing', () => {
  const power = (address: string) => `power: { type: ipmi, user: admin, address: ${address} }`;
  const estate = () =>
    clean({
      'a.yaml': `settings: { upstream_dns: { value: 10.0.0.1 } }
fabrics: { core: { name: core, id: 1, vlans: { 100: { vid: 100 }, 9: { name: "007" } } } }
machines: { rack: { n10: { id: a, status: Ready, ${power('a')} }, n2: { id: b, status: Ready, ${power('b')} } } }`,
    });

  test('files go by topic, and say nothing twice', () => {
    const line = (up: string) => `# yaml-language-server: $schema=${up}.schema.json\n`;
    expect(Object.fromEntries(renderInventory(estate()))).toEqual({
      'project.yaml': `${line('./')}version: 1\n`,
      'settings.yaml': `${line('./')}settings:\n  upstream_dns: 10.0.0.1\n`,
      'network.yaml': `${line('./')}fabrics:\n  core:\n    id: 1\n    vlans:\n      9: { name: "007" }\n      100: {}\n`,
      'machines/rack.yaml': `${line('../')}groups:
  rack:
    power: { type: ipmi, user: admin }

machines:
  rack:
    n2:
      id: b
      status: Ready
      power: { address: b }
    n10:
      id: a
      status: Ready
      power: { address: a }
`,
    });
  });

  test('saving brings the schema along and never overwrites', () => {
    const dir = project();
    saveInventory(dir, estate());
    expect(JSON.parse(read(dir, '.schema.json')).title).toBe('cdktf-maas inventory');
    const used = project({ 'network.yaml': '# mine' });
    expect(() => saveInventory(used, estate())).toThrow(/network.yaml: it exists already/);
    expect([loadInventory(used).files, read(used, 'network.yaml')]).toEqual([
      ['inventory/network.yaml'],
      '# mine',
    ]);
  });

  test('the recorded file holds partial objects, and ones whose parent it lacks', () => {
    const file = join(project(), 'maas.recorded.yaml');
    expect(loadRecorded(file).entries()).toEqual([]);
    const entries: any[] = [
      { kind: 'subnet', key: 'pxe', id: '3', attrs: { name: 'pxe' } },
      { kind: 'interface', key: 'a/eno1', parent: 'a', id: '7', attrs: { name: 'eno1' } },
    ];
    saveRecorded(file, new Estate(entries));
    expect(loadRecorded(file).entries()).toEqual(entries);
    writeFileSync(file, 'subnets: { pxe: { cidr: x } }');
    expect(() => loadRecorded(file)).toThrow(/maas.recorded.yaml:1: subnet pxe: cidr x/);
  });

  test('secrets are private, give way to the environment, and are never quoted', () => {
    const dir = project();
    const file = join(dir, 'maas.secrets.json');
    writeFileSync(file, '{ "a": hunter2 }', { mode: 0o644 });
    expect(() => loadSecrets(dir)).toThrow(/^(?!.*hunter2)maas.secrets.json: it is not a JSON map/);
    saveSecrets(dir, new Map(Object.entries({ b: '2', a: '1' })));
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(Object.keys(JSON.parse(readFileSync(file, 'utf8')))).toEqual(['a', 'b']);
    const env = { TF_VAR_a: '3', TF_VAR_maas_api_key: 'k', HOME: '/' };
    expect(Object.fromEntries(loadSecrets(dir, env))).toEqual({ a: '3', b: '2' });
  });
});

test("the manual's examples make one valid inventory", () => {
  const manual = readFileSync(join(__dirname, '../../docs/inventory.md'), 'utf8');
  const examples = [...manual.matchAll(/```(yaml|csv)\n([^`]*)/g)];
  const estate = clean(Object.fromEntries(examples.map(([, type, text], at) => [`f${at}.${type}`, text])));
  expect(estate.all('machine').map(({ key }) => key)).toEqual(['node-1', 'node-2', 'node-3']);
});
