import { Testing, type App } from 'cdktf';
import { fleet } from '../../examples/fleet/main';
import { Backend, FleetHub, MaasStack, MachineGroup, type FleetHubProps } from '../../lib';
import { loadClusters } from '../../lib/handoff/fleet/clusters';
import { emptyProject } from '../support';
import { appFiles, closeProjects, clusterFile, projectWith } from './fixtures';

afterEach(closeProjects);

const INVENTORY = `
subnets:
  v4: { cidr: 10.0.0.0/24 }
  v6: { cidr: 2001:db8::/64 }
domains:
  k8s.example:
    records:
      api: { type: A, data: 10.0.0.21 10.0.0.22 }
      vip: { type: A, data: 10.0.0.20 }
      alias: { type: CNAME, data: api }
      direct: { type: CNAME, data: dev-1.maas. }
      mixed: { type: A, data: 10.0.0.21 10.0.0.23 }
      note: { type: TXT, data: 10.0.0.21 }
      ping: { type: CNAME, data: pong }
      pong: { type: CNAME, data: ping }
machines:
  mgmt:
    mgmt-1: { mac: 52:54:00:00:00:11, ip: 10.0.0.11, role: control-plane }
  dev:
    dev-1: { mac: 52:54:00:00:00:21, ip: 10.0.0.21, role: control-plane }
    dev-2:
      mac: 52:54:00:00:00:22
      ip: 10.0.0.22
      role: Control_Plane
      interfaces: { eno1: { mac: 52:54:00:00:00:22, links: { v6: { mode: static, ip: 2001:db8::22 } } } }
    dev-3: { mac: 52:54:00:00:00:23, ip: 10.0.0.23, role: worker }
  storage:
    nas-1: { mac: 52:54:00:00:00:31 }
`;

const HUB = clusterFile({ group: 'mgmt', server: 'https://10.0.0.11:6443', hub: true });
const dev = (fields = {}) => clusterFile({ group: 'dev', server: 'https://10.0.0.21:6443', ...fields });

const site = (files: Record<string, string> = {}) =>
  projectWith({
    'inventory/site.yaml': INVENTORY,
    'clusters/mgmt.yaml': HUB,
    'clusters/dev.yaml': dev(),
    ...files,
  });

function synthHub(files: Record<string, string> = {}, props: FleetHubProps = {}, after?: (app: App) => void) {
  const app = Testing.app();
  const hub = new FleetHub(app, 'fleet', { projectDir: site(files).dir, ...props });
  after?.(app);
  return JSON.parse(Testing.synth(hub, true));
}

test('the example installs a pinned Argo CD, registers the other cluster and adds the root app', () => {
  const { resource, variable, output, locals, provider, terraform } = JSON.parse(
    Testing.synth(fleet(Testing.app()), true),
  );
  expect(resource.helm_release.argocd).toMatchObject({
    repository: 'https://argoproj.github.io/argo-helm',
    chart: 'argo-cd',
    version: '10.1.1',
    values: ['${file("../../../argocd-values.yaml")}'],
    wait: true,
    lifecycle: { precondition: [{ condition: expect.stringContaining('local.cluster_problems') }] },
  });
  expect(resource.helm_release.root_app.depends_on).toEqual(['helm_release.argocd']);
  expect(Object.keys(resource.kubernetes_secret_v1)).toEqual(['cluster-prod']);
  expect(resource.kubernetes_secret_v1['cluster-prod'].metadata).toEqual({
    name: 'cluster-prod',
    namespace: 'argocd',
    labels: {
      'argocd.argoproj.io/secret-type': 'cluster',
      'fleet.gitops/environment': 'production',
      'fleet.gitops/region': 'eu-west',
      'fleet.gitops/upgrade-wave': '2',
    },
  });
  const sensitive = Object.keys(variable).filter((name) => variable[name].sensitive);
  expect(sensitive).toEqual([
    'cluster_mgmt_ca',
    'cluster_mgmt_token',
    'cluster_prod_ca',
    'cluster_prod_token',
  ]);
  expect(provider.helm[0].kubernetes).toEqual(provider.kubernetes[0]);
  expect(provider.kubernetes[0].host).toBe('https://10.0.0.11:6443');
  expect(output.registered_clusters.value).toEqual(['prod']);
  expect(locals.cluster_problems).toEqual([]);
  expect(terraform.backend).toEqual({ local: { path: '../../../terraform.fleet.tfstate' } });
});

test('without their files there is no root app and there are no values', () => {
  const { helm_release } = synthHub().resource;
  expect(Object.keys(helm_release)).toEqual(['argocd']);
  expect(helm_release.argocd.values).toBeUndefined();
});

test('its state can be remote and encrypted', () => {
  const { terraform } = synthHub({}, { backend: Backend.postgres(), encryptState: true });
  expect([Object.keys(terraform.backend), terraform.encryption.state.enforced]).toEqual([['pg'], true]);
});

describe("a cluster's server", () => {
  const problemsWith = (fields: object) =>
    synthHub({ 'clusters/dev.yaml': dev(fields) }).locals.cluster_problems;

  test.each([
    ['10.0.0.22'],
    ['[2001:DB8:0::22]'],
    ['dev-1'],
    ['DEV-1.maas.'],
    ['api.k8s.example'],
    ['alias.k8s.example'],
    ['direct.k8s.example'],
    ['10.0.0.20', '10.0.0.20'],
    ['vip.k8s.example', '10.0.0.20'],
  ] as string[][])('may be %s', (...[host, virtualIp = '']) => {
    expect(problemsWith({ server: `https://${host}:6443`, virtualIp })).toEqual([]);
  });

  test.each([
    ['a worker', '10.0.0.23'],
    ["another cluster's control plane", 'mgmt-1.maas'],
    ['an undeclared virtual address', '10.0.0.20'],
    ['a record of such an address', 'vip.k8s.example'],
    ['a record that has a worker too', 'mixed.k8s.example'],
    ['a record of another type', 'note.k8s.example'],
    ['an alias in a circle', 'ping.k8s.example'],
  ])('may not be %s', (_, host) => {
    expect(problemsWith({ server: `https://${host}:6443` })).toEqual([
      expect.stringContaining(
        `clusters/dev.yaml:5: cluster dev: server https://${host}:6443 is not a control-plane host of group dev; use one of 10.0.0.21,`,
      ),
    ]);
  });

  test.each([
    [{ group: 'devs' }, 'no machine is in group devs; did you mean dev?'],
    [{ group: '"${x}"' }, 'no machine is in group "$${x}"'],
    [{ group: 'storage' }, 'group storage has no control-plane host'],
    [{ server: 'https://10.0.0.23', virtualIp: '10.0.0.23' }, 'is the address of machine dev-3'],
  ])('cannot be checked with %j', (fields, message) => {
    expect(problemsWith(fields)).toEqual([expect.stringContaining(message)]);
  });

  test("is checked against an app's machines, even those declared later", () => {
    const { locals } = synthHub({}, {}, (app) => {
      const stack = new MaasStack(app, 'site');
      const group = (key: string, ip: string) =>
        new MachineGroup(stack, key, { machines: { [key]: { id: key, ip, role: 'control-plane' } } });
      group('mgmt', '10.0.0.99');
      group('dev', '10.0.0.21');
    });
    expect(locals.cluster_problems).toEqual([
      expect.stringMatching(/^clusters\/mgmt.yaml:5: .* one of 10.0.0.99,/),
    ]);
  });
});

describe('the files', () => {
  test('give the same cluster however they were saved', () => {
    const read = (files: Record<string, string>) =>
      JSON.stringify(loadClusters(projectWith({ 'clusters/mgmt.yaml': HUB, ...files }).dir).spokes);
    const typed = `---\n# Development\nname: dev\n\n${dev({ server: '"HTTPS://10.0.0.21:6443/"', upgradeWave: '"01"', hub: 'No' })}`;
    expect(
      read({ 'clusters/eu/Dev.YML': `\uFEFF${typed.replaceAll('\n', '\r\n')}`, 'clusters/README.md': '' }),
    ).toBe(read({ 'clusters/dev.yaml': dev() }));
  });

  test('have all their problems reported at once, by file and line', () => {
    const files = {
      'clusters/a.yaml':
        'group: dev\nserver: https://admin:hunter2@a\nenvironment: a b\nregion: eu\nupgrade_wave: 1\n',
      'clusters/b.yaml': '- name: b\n',
      'clusters/c.yaml': 'name: c\n\tgroup: x\n',
      'clusters/d.yaml': dev({ name: 'dev', hub: true }),
      'root-app.yaml': 'apiVersion: argoproj.io/v1alpha1\nkind: AppProject\nmetadata:\n  namespace: other\n',
    };
    const expected = [
      'clusters/a.yaml:1: upgradeWave is missing',
      'clusters/a.yaml:2: server holds more than an address; take the login and the query out',
      'clusters/a.yaml:3: environment "a b" is not a Kubernetes label\'s value',
      'clusters/a.yaml:5: upgrade_wave is not a field; did you mean upgradeWave?',
      "clusters/b.yaml:1: it is not a map of one cluster's fields",
      'clusters/c.yaml:2: not valid YAML',
      'clusters/dev.yaml:1: cluster dev: its name is also that of clusters/d.yaml:6',
      'clusters/dev.yaml:5: cluster dev: its server is also that of clusters/d.yaml:5',
      'clusters/mgmt.yaml:6: cluster mgmt: it is the hub, and so is clusters/d.yaml:7',
      'root-app.yaml:2: kind is not Application',
      'root-app.yaml:4: metadata.namespace is not argocd',
      'mine.yaml: it is not in',
    ];
    let said = '';
    try {
      synthHub(files, { valuesFile: 'mine.yaml' });
    } catch (error: any) {
      said = error.message;
    }
    expect(said.split('\n')).toEqual(expected.map((line) => expect.stringContaining(line)));
    expect(said).not.toContain('hunter2');
  });

  test('must name a hub, and the chart one version', () => {
    expect(() => loadClusters(projectWith({}).dir)).toThrow('clusters: there is no .yaml or .yml file here');
    expect(() => loadClusters(projectWith({ 'clusters/dev.yaml': dev() }).dir)).toThrow(
      'no cluster is the hub',
    );
    expect(() => synthHub({}, { chartVersion: '^10' })).toThrow(
      'chartVersion "^10" is not one exact version',
    );
  });
});

test('maastf serves the MAAS stack beside a hub, even one with a wrong server', async () => {
  const project = await emptyProject('lab');
  try {
    project.write({
      ...appFiles(`
        new maas.FleetHub(app, 'fleet');
        const machines = { 'set-hog': { id: 'nbc6cx', ip: '10.0.0.2', role: 'control-plane' } };
        new maas.MachineGroup(new maas.MaasStack(app, 'lab'), 'mgmt', { machines });`),
      'clusters/mgmt.yaml': HUB,
    });
    await project.succeed(['adopt']);
    await project.succeed(['plan']);
    const { findings } = (await project.run(['drift', '--json'])).json;
    expect(findings.filter(({ key }: any) => key === 'set-hog')).toEqual([]);
    expect(project.read('cdktf.out/stacks/fleet/cdk.tf.json')).toContain('is not a control-plane host');
    expect(project.sandbox.simulator.writes()).toEqual([]);
  } finally {
    await project.close();
  }
});
