import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { instancesOf } from '../../lib/tofu';
import { installPackages } from '../../sandbox';
import { emptyProject, TestProject, type LiveProject } from '../support';
import { brief } from './apply/support';

const PROVIDER = 'terraform {\n  required_providers {\n    maas = { source = "canonical/maas" }\n  }\n}\n';
const STAYS = 'resource "terraform_data" "note" {}\n';
const HCL = {
  'provider.tf': `${PROVIDER}provider "maas" {}\n${STAYS}`,
  'main.tf': `
module "site" {
  source   = "./site"
  for_each = { east = 90 }
  octet    = each.value
}
resource "maas_zone" "rows" {
  count = 2
  name  = "row-\${count.index}"
}
resource "maas_configuration" "dns" {
  key   = "upstream_dns"
  value = "192.0.2.53"
}
import {
  to = maas_instance.head
  id = "nbc6cx"
}
resource "maas_instance" "head" {}
`,
  'site/main.tf': `${PROVIDER}
variable "octet" {}
resource "maas_fabric" "site" { name = "site" }
module "net" {
  source = "./net"
  fabric = maas_fabric.site.name
  octet  = var.octet
}
`,
  'site/net/main.tf': `${PROVIDER}
variable "fabric" {}
variable "octet" {}
resource "maas_vlan" "this" {
  fabric = var.fabric
  vid    = var.octet
}
resource "maas_subnet" "this" {
  cidr   = "10.\${var.octet}.0.0/24"
  name   = "east"
  fabric = var.fabric
  vlan   = maas_vlan.this.vid
  ip_ranges {
    type     = "reserved"
    start_ip = "10.\${var.octet}.0.1"
    end_ip   = "10.\${var.octet}.0.9"
  }
}
`,
};

let old: LiveProject;
let stateFile: string;
const tofu = (...args: string[]) => old.sandbox.run('tofu', [...args, '-no-color'], { cwd: old.dir });
const beside = () => new TestProject(old.sandbox) as LiveProject;
const addressesIn = (project: TestProject) =>
  [...instancesOf(JSON.parse(project.read('terraform.maas.tfstate'))).keys()].sort();

const ADDRESSES = [
  'maas_fabric.site',
  'maas_instance.set-hog',
  'maas_subnet.east',
  'maas_subnet_ip_range.east_reserved',
  'maas_vlan.site_90',
  'maas_zone.row-0',
  'maas_zone.row-1',
];

beforeAll(async () => {
  old = (await emptyProject('lab-3.7')).write(HCL);
  stateFile = join(old.dir, 'terraform.tfstate');
  for (const args of [['init'], ['apply', '-auto-approve']]) {
    expect(await tofu(...args)).toMatchObject({ exitCode: 0 });
  }
  old.sandbox.simulator.clearLog();
});
afterEach(() => expect(old.sandbox.simulator.writes()).toEqual([]));
afterAll(() => old.close());

test('the same objects move over into a TypeScript app', async () => {
  const project = beside();
  await installPackages(project.dir);
  await project.succeed(['adopt', '--from-state', stateFile, '--language', 'typescript']);
  expect(addressesIn(project)).toEqual(ADDRESSES);
  expect(project.read('lib/stack.ts')).toContain('declaredOnly: true');
  expect((await project.succeed(['drift', '--json'])).json.findings).toEqual([]);
});

test('HCL with nested modules moves over, and the old code then plans only to forget', async () => {
  const project = beside();
  const state = old.read('terraform.tfstate');
  const { json } = await project.succeed(['adopt', '--from-state', stateFile, '--json']);
  expect(addressesIn(project)).toEqual(ADDRESSES);
  expect(json.retirement).toEqual({
    file: 'maas-removed.tf',
    notAdopted: [],
    staying: ['terraform_data.note'],
  });
  expect(project.read('inventory/settings.yaml')).toContain('192.0.2.53');
  expect(old.read('terraform.tfstate')).toBe(state);
  expect((await project.succeed(['drift', '--json'])).json.findings).toEqual([]);
  expect((await project.plainPlan()).exitCode).toBe(0);

  old.write({ 'main.tf': project.read('maas-removed.tf') });
  expect(await tofu('plan', '-out=retire')).toMatchObject({ exitCode: 0 });
  const { resource_changes: changes } = JSON.parse(
    (await old.sandbox.run('tofu', ['show', '-json', 'retire'], { cwd: old.dir })).stdout,
  );
  expect(changes.map(({ change }: any) => change.actions.join()).sort()).toEqual([
    ...Array(7).fill('forget'),
    'no-op',
  ]);

  // The other way over: the old state itself, under the new code.
  rmSync(join(project.dir, 'terraform.maas.tfstate'));
  cpSync(stateFile, join(project.dir, 'terraform.maas.tfstate'));
  const { addresses } = (await project.succeed(['forget', '--removed', '--yes', '--json'])).json;
  expect(addresses).toEqual(['maas_configuration.dns']);
  const moved = brief((await project.run(['plan', '--json'])).json);
  expect(moved.filter((line) => /create|update|delete|replace/.test(line))).toEqual([
    'terraform_data.note delete safe not-maas',
  ]);
  expect(moved).toEqual(
    expect.arrayContaining([
      'maas_fabric.site move safe',
      'maas_vlan.site_90 import safe',
      'maas_subnet.east import safe',
    ]),
  );
});

test("the first provider source is read, and what is gone or another MAAS's is listed", async () => {
  const project = beside();
  const state = JSON.parse(
    old.read('terraform.tfstate').replaceAll('opentofu.org/canonical/maas', 'terraform.io/maas/maas'),
  );
  const zones = state.resources.find(({ type }: any) => type === 'maas_zone');
  const instances = [{ attributes: { id: '77', name: 'gone' } }];
  state.resources.push(
    { ...zones, name: 'gone', instances },
    {
      ...zones,
      name: 'far',
      provider: `${zones.provider}.far`,
      instances: [{ attributes: { id: '1', name: 'far' } }],
    },
  );
  project.write({ 'old.json': `\ufeff${JSON.stringify(state)}`, 'maas-removed.tf': '# mine' });
  const { stdout } = await project.succeed(['adopt', '--from-state', 'old.json']);
  expect(addressesIn(project)).toEqual(ADDRESSES);
  expect(stdout).toMatch(
    /Not adopted: maas_zone\.gone[^]*maas_zone\.far[^]*maas-removed-2\.tf.*-refresh=false/,
  );
  expect(project.read('maas-removed.tf')).toBe('# mine');
  expect(project.read('maas-removed-2.tf')).not.toContain('far');
});

test.each([
  ['{"encrypted_data": "x"}', /is encrypted; .*state pull/],
  ['{"version": 3, "modules": []}', /not a state of format 4/],
  ['password: hunter2', /not JSON in UTF-8/],
  ['{"version": 4, "resources": []}', /manages nothing in MAAS/],
])('the state %s is refused with the cause, and nothing is written', async (text, message) => {
  const project = beside().write({ 'old.json': text });
  const { exitCode, stderr } = await project.run(['adopt', '--from-state', 'old.json']);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toContain('hunter2');
  expect(Object.keys(project.files())).toEqual(['old.json']);
});
