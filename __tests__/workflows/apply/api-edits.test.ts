import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { estateFrom, MaasClient, readSnapshot, createObject, updateObject } from '../../../lib/maas/index';
import { compareWith } from '../../../lib/engine/compare';
import { StateIndex } from '../../../lib/engine/state-index';
import { judgeWrite } from '../../../lib/guard/api-writes';
import { MaasIndex } from '../../../lib/guard/maas-index';
import { changeOfWrite } from '../../../lib/guard/object-change';
import { Outcome } from '../../../lib/guard/outcome';
import { ApiEdits } from '../../../lib/workflows/apply/api-edits';
import { openProject } from '../../../lib/project/project';
import { loadEstate } from '../../../sandbox/simulator/index';
import { emptyProject, TestProject, type LiveProject } from '../../support/index';
import { behindOurBack, brief, change } from './support';

let discovered: LiveProject;
let project: LiveProject;
let client: MaasClient;

beforeAll(async () => {
  discovered = await emptyProject('campus-3.7');
  client = new MaasClient(discovered.sandbox.simulator);
  await discovered.succeed(['discover', '--save-secrets']);
});
afterAll(() => client.close().then(() => discovered.close()));
beforeEach(() => {
  project = new TestProject(discovered.sandbox) as LiveProject;
  cpSync(discovered.dir, project.dir, { recursive: true });
  discovered.sandbox.simulator.reset(loadEstate('campus-3.7'));
});

/** The verdicts and notes on what OpenTofu's plan, here an empty one, leaves over. */
async function judge({ env = {}, push = [] as string[] } = {}) {
  const comparison = await compareWith(
    openProject(project.dir, env),
    await readSnapshot(client),
    new StateIndex(),
  );
  const context = {
    changeOf: () => undefined,
    isNew: () => false,
    deployed: new Set<string>(),
    pushed: new Set(push),
  };
  const { writes: edits, notes } = new ApiEdits(comparison, comparison.expected.entries(), context);
  const { live: estate, facts, snapshot } = comparison;
  const described = edits.map((edit) =>
    changeOfWrite(edit, edit.entry.key, { estate, secrets: facts.secrets }, facts.savedSecrets),
  );
  const outcome = new Outcome(new MaasIndex(snapshot), estate, described);
  const changes = edits.map((edit, index) =>
    judgeWrite(comparison, edit, described[index], outcome, { isDeployed: false, isReleased: false }),
  );
  const carryOut = async () => {
    const target = { client, live: comparison.live, secrets: comparison.project.secrets() };
    for (const { entry, action, attributes } of edits) {
      await (action === 'create'
        ? createObject(target, entry)
        : updateObject(
            target,
            entry,
            attributes.map((one) => one.attribute),
          ));
    }
  };
  return {
    lines: [...brief({ changes }), ...notes.map(({ key, message }) => `${key}: ${message}`)],
    carryOut,
  };
}

const lines = async (options?: Parameters<typeof judge>[0]) => (await judge(options)).lines;
const inCode = (address: string) => project.edit('inventory/machines/k8s.yaml', '10.30.0.12', address);
const inMaas = (form: object) => behindOurBack(project, 'PUT', 'machines/87n866/', form);
const dropRecord = () => rmSync(join(project.dir, 'maas.applied.json'));

describe('a BMC address', () => {
  test('changed in MAAS is left, unless it is pushed', async () => {
    inMaas({ power_parameters_power_address: '10.30.0.99' });
    expect(await lines()).toEqual(['cp-2: power.address was changed in MAAS']);
    expect(await lines({ push: ['machine.cp-2'] })).toEqual(['cp-2 api-update disruptive felt-by-hosts']);
  });

  test('changed on both sides is not safe', async () => {
    inMaas({ power_parameters_power_address: '10.30.0.99' });
    inCode('10.30.0.98');
    expect(await lines()).toEqual(['cp-2 api-update disruptive undoes-edit felt-by-hosts']);
  });

  test('changed on an unknown side is not safe', async () => {
    inCode('10.30.0.98');
    dropRecord();
    expect(await lines()).toEqual(['cp-2 api-update disruptive undoes-edit felt-by-hosts']);
  });

  test('that the code never had is left, even with no record', async () => {
    behindOurBack(project, 'PUT', 'machines/cahthb/', {
      power_type: 'amt',
      power_parameters_power_address: '10.30.0.9',
    });
    dropRecord();
    expect(await lines()).toEqual(['held: power.type differs in MAAS']);
  });
});

describe('a password', () => {
  const env = { TF_VAR_power_pass_87n866: 'new' };

  test('is sent when the environment replaces the saved one that MAAS still has', async () => {
    const { lines: found, carryOut } = await judge({ env });
    expect(found).toEqual(['cp-2 api-update safe']);
    await carryOut();
    expect(project.sandbox.simulator.writes().at(-1)?.form).toEqual({
      power_type: 'ipmi',
      power_parameters_power_pass: 'new',
    });
  });

  test('that only MAAS has is not erased unasked', async () => {
    change(project, ['machine', 'cp-2', { power: { type: 'manual' } }]);
    expect(await lines()).toEqual(['cp-2 api-update disruptive felt-by-hosts']);
    rmSync(join(project.dir, 'maas.secrets.json'));
    expect(await lines()).toEqual(['cp-2 api-update destructive secret-lost felt-by-hosts']);
  });

  test('that was rotated in MAAS is never sent unasked', async () => {
    inMaas({ power_parameters_power_pass: 'rotated' });
    expect(await lines()).toEqual(['cp-2: power.password was changed in MAAS']);
    expect(await lines({ env })).toEqual(['cp-2: power.password differs in MAAS']);
    change(project, [
      'machine',
      'cp-2',
      {
        power: {
          type: 'openbmc',
          address: '10.30.0.12',
          user: 'maas',
          password: { variable: 'power_pass_87n866' },
        },
      },
    ]);
    expect(await lines()).toEqual(['cp-2 api-update disruptive stale-power felt-by-hosts']);
  });
});

test.each<[string, Parameters<typeof change>[1], string]>([
  ['a status', ['machine', 'cp-2', { status: 'Ready' }], 'cp-2 api-update blocked only-recorded'],
  ['a recorded NIC', ['interface', 'cp-2/eno2', { mtu: 9000 }], 'cp-2/eno2 api-update blocked only-recorded'],
  ['a locked machine', ['machine', 'cp-1', { description: 'x' }], 'cp-1 api-update blocked locked'],
  [
    'locking a Ready machine',
    ['machine', 'worker-2', { locked: true }],
    'worker-2 api-update blocked wrong-status',
  ],
  ['turning DHCP off', ['dhcp', 'core/14', { enabled: false }], 'core/14 api-update destructive dhcp-off'],
  ['a subnet in use', ['subnet', 'pxe', { managed: false }], 'pxe api-update disruptive felt-by-hosts'],
])('%s is refused by name', async (_, edit, expected) => {
  change(project, edit);
  expect(await lines()).toEqual([expected]);
});

test('what is sent through the API leaves nothing to send', async () => {
  change(
    project,
    ['dhcp', 'fabric-0/0', { secondaryRack: undefined }],
    ['dhcp', 'core/14', { enabled: false, relay: undefined }],
    ['subnet', 'bmc', { managed: undefined, description: undefined }],
    ['subnet', 'pxe', { dnsServers: undefined, gatewayIp: undefined }],
    ['space', 'oob', { description: 'Out of band' }],
    ['zone', 'rack-a', { description: undefined }],
    ['vlan', 'core/20', { space: undefined, mtu: undefined }],
    ['tag', 'gpu', { kernelOpts: undefined }],
    ['dnsRecord', 'campus.example/api', { ttl: 30 }],
    ['dnsRecord', 'campus.example/www', { data: 'ingress' }],
    ['bootSelection', 'images.maas.io/noble', { arches: ['amd64', 'arm64'] }],
    ['repository', 'ceph', { components: ['main', 'extra'] }],
    ['vm', 'vm-1', { description: 'Test', tags: ['worker'] }],
  );
  project.edit(
    'inventory/network.yaml',
    '  bmc:\n',
    '  bmc:\n    reservedIps:\n      10.30.0.200: { mac: 52:54:00:00:00:09 }\n',
  );
  project.write({
    'inventory/more.yaml': 'dhcpSnippets:\n  ntp: { value: "option ntp-servers 10.10.0.2;", subnet: pxe }\n',
  });
  const first = await judge();
  expect(first.lines).toHaveLength(15);
  await first.carryOut();
  expect(await lines()).toEqual([]);
  expect(estateFrom(await readSnapshot(client)).estate.get('dhcpSnippet', 'ntp')?.attrs.subnet).toBe('pxe');
});
