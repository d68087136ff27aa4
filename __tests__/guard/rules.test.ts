import fc from 'fast-check';
import { planLines, planMarkdown } from '../../lib/cli/plan-view';
import { renderLine } from '../../lib/cli/text';
import type { MaasSnapshot } from '../../lib/maas';
import { jsonPlan } from '../../lib/engine/planned-change';
import { isAllowed, RULES, type Verdict } from '../../lib/guard';
import schema from '../../sandbox/recordings/provider-schema';
import { brief } from '../workflows/apply/support';
import { create, readEstate, remove, resource, update } from './plans';

let campus: MaasSnapshot;
let judge: Awaited<ReturnType<typeof readEstate>>['judge'];
beforeAll(async () => {
  ({ snapshot: campus, judge } = await readEstate('campus-3.7'));
});

const CP_2 = { id: '87n866', hostname: 'cp-2', power_type: 'ipmi', power_parameters: '{}', pool: 'k8s' };
const TENANT = {
  id: '2',
  cidr: '10.88.88.0/24',
  name: 'tenant',
  fabric: '1',
  vlan: '14',
  allow_dns: true,
  allow_proxy: true,
  rdns_mode: 2,
};
const DYNAMIC = { id: '2', subnet: '1', type: 'dynamic' };
const deploying = (system_id: string, more = {}) => ({
  allocate_params: [{ system_id, hostname: null }],
  ...more,
});
const power = (before: object, after: object) =>
  update(
    'maas_machine.a',
    { ...CP_2, power_parameters: JSON.stringify(before) },
    { power_parameters: JSON.stringify(after) },
  );

test('every resource type of the provider has a rule', () => {
  const [provider] = Object.values<any>((schema as any).provider_schemas);
  expect([...RULES.keys()].sort()).toEqual(Object.keys(provider.resource_schemas).sort());
});

test.each<[string, any[], string]>([
  [
    'an unknown action',
    [resource('maas_zone.a', ['shred'], { id: '2' }, null)],
    'unknown destructive unknown-action',
  ],
  ['an unknown MAAS type', [create('maas_switch.a', {})], 'create disruptive unknown-type'],
  ["another provider's delete", [remove('aws_instance.a', { id: 'i' })], 'delete destructive not-maas'],
  ["another provider's create", [create('aws_instance.a', {})], 'create safe not-maas'],
  ['forgetting a machine', [resource('maas_machine.a', ['forget'], CP_2, null)], 'forget safe'],
  [
    'deleting what another address imports',
    [
      remove('maas_machine.a', CP_2),
      resource('maas_machine.b', ['no-op'], CP_2, CP_2, { importing: { id: '87n866' } }),
    ],
    'delete blocked machine-deleted held-twice',
  ],
  ['a subnet of another MAAS', [remove('maas_subnet.a', { id: '99' })], 'delete blocked lost'],
  ['a machine of another MAAS', [remove('maas_machine.a', { id: 'zzzzzz' })], 'delete blocked lost'],
  [
    'deleting a VM',
    [remove('maas_vm_host_machine.a', { id: 'cd46gp' })],
    'delete destructive machine-deleted',
  ],
  [
    'deleting a VM host',
    [remove('maas_vm_host.a', { id: '13', machine: 'gpsbcw' })],
    'delete destructive vm-host-deleted',
  ],
  [
    'a VM host on a running machine',
    [create('maas_vm_host.a', { machine: '87n866' })],
    'create blocked not-ready',
  ],
  [
    'a VM host that runs already',
    [create('maas_vm_host.a', { power_address: 'qemu+ssh://10.10.0.40/system' })],
    'create disruptive recommissions',
  ],
  [
    'new scripts on a running machine',
    [update('maas_machine.a', CP_2, { testing_scripts: ['x'] })],
    'update destructive recommissions',
  ],
  [
    "the code's own power edit",
    [power({ power_address: '10.30.0.12' }, { power_address: '10.30.0.99' })],
    'update disruptive felt-by-hosts',
  ],
  [
    'a power edit over a newer one',
    [power({ power_address: '10.30.0.5' }, { power_address: '10.30.0.99' })],
    'update disruptive stale-power felt-by-hosts',
  ],
  [
    'deploying a Broken machine',
    [create('maas_instance.a', deploying('nw87hx'))],
    'create blocked not-ready',
  ],
  [
    'deploying a machine that MAAS lacks',
    [create('maas_instance.a', deploying('zzzzzz'))],
    'create blocked not-ready',
  ],
  [
    'deploying any machine',
    [create('maas_instance.a', { allocate_params: [] })],
    'create disruptive deploys',
  ],
  [
    'a deployment that relinks a NIC',
    [
      create(
        'maas_instance.a',
        deploying('4r7kb6', {
          network_interfaces: [
            { name: 'br-tenant', subnet_cidr: '10.88.88.0/24', ip_address: '10.88.88.102' },
          ],
        }),
      ),
    ],
    'create destructive deploys wipes-links',
  ],
  [
    'two links on one NIC',
    ['a', 'b'].map((name) =>
      create(`maas_network_interface_link.${name}`, { machine: 'worker-2', network_interface: 'eno2' }),
    ),
    'create blocked wipes-links',
  ],
  [
    'a RAID on a running machine',
    [create('maas_raid.a', { machine: 'arbd4y' })],
    'create blocked wrong-status',
  ],
  ['an ordinary subnet edit', [update('maas_subnet.a', TENANT, { name: 'guests' })], 'update safe'],
  [
    'a subnet edit with a stale name',
    [update('maas_subnet.a', { ...TENANT, name: 'old' }, { rdns_mode: 1 })],
    'update disruptive stale-value felt-by-hosts',
  ],
  [
    'moving a subnet that is in use',
    [update('maas_subnet.a', TENANT, { vlan: '20' })],
    'update disruptive subnet-moved',
  ],
  [
    'deleting a subnet that is in use',
    [remove('maas_subnet.a', TENANT)],
    'delete blocked subnet-deleted takes-others still-used',
  ],
  ['deleting an empty subnet', [remove('maas_subnet.a', { id: '6', cidr: '10.40.0.0/31' })], 'delete safe'],
  ['a subnet that MAAS has', [create('maas_subnet.a', { cidr: '10.20.0.0/24' })], 'create blocked exists'],
  [
    'an untouched id of another subnet',
    [resource('maas_subnet.a', ['no-op'], { ...TENANT, id: '4' }, { ...TENANT, id: '4' })],
    'unknown blocked wrong-object',
  ],
  [
    'the id of another fabric',
    [update('maas_fabric.a', { id: '2', name: 'core' }, { name: 'spine' })],
    'update blocked wrong-object',
  ],
  [
    'the id of another record',
    [remove('maas_dns_record.a', { id: '2', type: 'A/AAAA', fqdn: 'old.campus.example' })],
    'delete blocked wrong-object',
  ],
  [
    'deleting the last dynamic range',
    [remove('maas_subnet_ip_range.a', DYNAMIC)],
    'delete destructive last-dynamic-range',
  ],
  [
    'trading one dynamic range for another',
    [
      remove('maas_subnet_ip_range.a', DYNAMIC),
      create('maas_subnet_ip_range.b', { subnet: '1', type: 'dynamic' }),
    ],
    'delete safe',
  ],
  [
    'dhcp_on going false',
    [update('maas_vlan.a', { id: '5001', vid: 0, dhcp_on: true }, { dhcp_on: false })],
    'update destructive dhcp-off',
  ],
  [
    'deleting a VLAN that is in use',
    [remove('maas_vlan.a', { id: '5004', vid: 14 })],
    'delete destructive vlan-deleted dhcp-off takes-others',
  ],
  [
    'deleting a name with all its records',
    [
      remove('maas_dns_record.a', { id: '1', type: 'A/AAAA', fqdn: 'api.campus.example' }),
      remove('maas_dns_record.b', { id: '2', type: 'TXT', fqdn: 'api.campus.example' }),
    ],
    'delete disruptive felt-by-hosts',
  ],
  [
    'taking a machine off a list',
    [
      update(
        'maas_tag.a',
        { id: 'worker', name: 'worker', machines: ['nbaabd', '4r7kb6'] },
        { machines: ['worker-1'] },
      ),
    ],
    'update safe',
  ],
  ['deleting a tag with members', [remove('maas_tag.a', { id: 'worker' })], 'delete destructive tag-deleted'],
  [
    'deleting a pool with members',
    [remove('maas_resource_pool.a', { id: '2', name: 'ceph' })],
    'delete blocked in-use still-used',
  ],
  [
    'one of two boot sources',
    [create('maas_boot_source.a', { url: 'http://a.invalid/' })],
    'create blocked provider-fails',
  ],
  [
    'a selection of the commissioning release that its source lacks',
    [create('maas_boot_source_selection.a', { boot_source: 2, os: 'ubuntu', release: 'noble' })],
    'create blocked provider-fails',
  ],
  [
    'a new name for a CNAME',
    [
      update(
        'maas_dns_record.a',
        { id: '1', type: 'CNAME', data: 'api', fqdn: 'www.campus.example' },
        { fqdn: 'web.campus.example' },
      ),
    ],
    'update blocked dropped',
  ],
])('%s', (_, changes, expected) => {
  expect(brief({ changes: judge(changes) })[0]).toBe(`${changes[0].address} ${expected}`);
});

test('a second boot source is blocked, since the provider would write it over the first', async () => {
  const lab = await readEstate('lab');
  const first = { id: '1', url: 'http://a.invalid/' };
  const second = create('maas_boot_source.b', { url: 'http://b.invalid/' });
  expect(lab.judge([second])[0].blocked).toBe(false);
  const verdicts = lab.judge([resource('maas_boot_source.a', ['no-op'], first, first), second]);
  expect(verdicts.find(({ address }) => address === second.address)!.blocked).toBe(true);
});

test('an update that undoes an edit made in MAAS is disruptive', () => {
  const drift = update('maas_machine.a', { ...CP_2, pool: 'ceph' }, { pool: 'k8s' });
  const [{ reasons }] = judge([update('maas_machine.a', CP_2, { pool: 'ceph' })], {
    resource_drift: [drift],
  });
  expect(reasons).toMatchObject([
    { rating: 'disruptive', message: 'pool was changed in MAAS to k8s, and this writes ceph over it' },
  ]);
});

test('a replacement names its attribute and offers the line that avoids it', () => {
  const [{ reasons }] = judge([
    resource(
      'maas_machine.a',
      ['delete', 'create'],
      CP_2,
      { ...CP_2, is_dpu: false },
      { replace_paths: [['is_dpu']] },
    ),
  ]);
  expect(reasons[0]).toMatchObject({
    attribute: 'is_dpu',
    remedy: expect.stringContaining('ignoreChanges: [is_dpu]'),
  });
});

test('a failed plan is refused, and state is no plan', () => {
  expect(judge([], { errored: true })).toMatchObject([{ blocked: true }]);
  expect(jsonPlan.safeParse({ format_version: '1.0', values: {} }).success).toBe(false);
});

const texts = (verdicts: Verdict[]) => {
  const report = { changes: verdicts.map((one) => ({ ...one, allowed: isAllowed(one, []) })), notes: [] };
  return [
    JSON.stringify(report),
    planMarkdown(report),
    planLines(report)
      .map((line) => renderLine(line, false))
      .join('\n'),
  ];
};

test('no form shows a secret, whatever happens to it', () => {
  const secrets = fc.constantFrom<[string, string, unknown]>(
    ['maas_machine', 'power_parameters', '{"power_pass":"hunter2"}'],
    ['maas_instance', 'deploy_params', [{ user_data: 'hunter2' }]],
    ['maas_user', 'password', 'hunter2'],
    ['maas_vm_host', 'power_pass', 'hunter2'],
    ['maas_vm_host', 'power_address', 'ssh://root:hunter2@host'],
    ['maas_configuration', 'value', 'hunter2'],
    ['maas_node_script', 'script', 'hunter2'],
    ['maas_boot_source', 'url', 'http://me:hunter2@mirror'],
    ['vault_secret', 'data', 'hunter2'],
  );
  const actions = fc.constantFrom(['update'], ['delete', 'create'], ['delete'], ['create']);
  fc.assert(
    fc.property(secrets, actions, fc.boolean(), ([type, name, value], action, isOld) => {
      const sides = [
        { id: '87n866', [name]: value },
        { id: '87n866', [name]: null },
      ];
      if (type === 'maas_vm_host') for (const side of sides) side.id = '13';
      const [before, after] = isOld ? sides : sides.toReversed();
      const change = resource(`${type}.a`, action, before, after, { replace_paths: [[name]] });
      const verdicts = judge([change], {
        resource_drift: [resource(`${type}.a`, ['update'], after, before)],
      });
      expect(texts(verdicts).join()).not.toContain('hunter2');
    }),
    { seed: 6, numRuns: 200 },
  );
});

test("users' text stays text in Markdown and on a terminal", () => {
  const [, markdown, plain] = texts(
    judge([
      update('maas_zone.a["|\u001b[2J"]', { id: '2', description: '' }, { description: '<b>@all</b> | x' }),
    ]),
  );
  const row = markdown.split('\n').find((line) => line.startsWith('| safe'))!;
  expect(row.split(/(?<!\\)\|/)).toHaveLength(7);
  expect(row).not.toMatch(/<b>|@all/);
  expect(plain).not.toContain('\u001b');
});

test.each<[string, string, boolean]>([
  ['disruptive', 'maas_instance.a', true],
  ['disruptive', 'maas_machine.rack["a"]', true],
  ['disruptive', 'maas_machine.rack[a]', true],
  ['disruptive', 'maas_machine.rack', true],
  ['disruptive', 'maas_*', true],
  ['disruptive', 'maas_machine.rac', false],
  ['disruptive', 'maas_machine.rack["b"]', false],
  ['destructive', 'maas_instance.a', true],
  ['destructive', 'maas_machine.rack["a"]', false],
  ['destructive', '*', false],
  ['blocked', 'maas_instance.a', false],
])('a %s deployment under --allow %s is allowed: %s', (rating, pattern, expected) => {
  const verdict: any = {
    address: 'maas_instance.a',
    rating,
    blocked: rating === 'blocked',
    machine: { address: 'maas_machine.rack["a"]' },
  };
  expect(isAllowed(verdict, [pattern])).toBe(expected);
});

test('a reserved range may grow, but not shrink or move', () => {
  const { id, subnet, start_ip, end_ip } = campus.ranges.find(
    (range) => range.type === 'reserved' && /\.([2-9]|\d\d|1\d\d)$/.test(range.end_ip),
  )!;
  const before = { id: String(id), subnet: String(subnet.id), type: 'reserved', start_ip, end_ip };
  const rate = (edit: object) => judge([update('maas_subnet_ip_range.a', before, edit)])[0].rating;
  const beyond = end_ip.replace(/\d+$/, '200');
  expect(
    [{ comment: 'x' }, { end_ip: beyond }, { end_ip: start_ip }, { start_ip: end_ip, end_ip: beyond }].map(
      rate,
    ),
  ).toEqual(['safe', 'safe', 'disruptive', 'disruptive']);
});
