import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { App } from 'cdktf';
import { parseAllDocuments } from 'yaml';
import { FleetHub } from '../../lib';
import { installCondaPackage } from '../../sandbox';
import { startConsul, startKubernetes, type Kubernetes, type StateServer } from '../../sandbox/services';
import { addClusterProviders } from '../../sandbox/services/providers';
import { appFiles, clusterFile } from '../handoff/fixtures';
import { emptyProject, TestProject, type LiveProject } from '../support';

let kubernetes: Kubernetes;
let consul: StateServer;
let lab: LiveProject;

beforeAll(async () => {
  lab = await emptyProject('lab');
  await addClusterProviders(lab.sandbox);
  consul = await startConsul();
  kubernetes = await startKubernetes();
});
afterAll(() => Promise.all([lab, consul, kubernetes].map((each) => each?.close())));

async function get(path: string) {
  const { status, text } = await kubernetes.request('GET', path);
  return status === 404 ? undefined : JSON.parse(text);
}

/** Runs OpenTofu or Terraform in a folder, and fails with its output unless it ends with `exitCode`. */
function runnerIn(cwd: string, env: Record<string, string>, binary = 'tofu') {
  return async (command: string, exitCode = 0) => {
    const result = await lab.sandbox.run(binary, command.split(' '), {
      cwd,
      env: { TF_CLI_ARGS: '-no-color', ...env },
    });
    if (result.exitCode !== exitCode)
      throw new Error(`${command} ended with ${result.exitCode}:\n${result.all}`);
    return result.all;
  };
}

describe('Terraform-Operator', () => {
  const CRD = process.env.OPERATOR_CRD ?? '';
  const LAB = readFileSync(join(__dirname, '../../examples/lab/inventory/lab.yaml'), 'utf8');
  const STRICTLY = '?fieldValidation=Strict';
  let manifests: any[];

  async function exportFrom(project: TestProject, namespace: string) {
    const args = ['export', 'operator', '--namespace', namespace, '--consul', consul.backend.url];
    const { stdout } = await project.succeed(args);
    return parseAllDocuments(stdout).map((document) => document.toJS());
  }

  /** Lays the files out as the operator's setup task does. */
  function podFor([configMap, resource]: any[], binary?: string) {
    const { dir } = new TestProject(lab.sandbox).write({
      ...configMap.data,
      'backend_override.tf': resource.spec.backend,
    });
    return runnerIn(dir, { ...consul.env, ...kubernetes.env }, binary);
  }

  async function consulKeys(prefix: string) {
    const headers = { 'x-consul-token': consul.env.CONSUL_HTTP_TOKEN };
    return (await fetch(`${consul.backend.url}/v1/kv/${prefix}?keys`, { headers })).json();
  }

  beforeAll(async () => {
    lab.write({
      'inventory/lab.yaml': LAB,
      ...appFiles(`
        const stack = new maas.EstateStack(app, 'lab');
        const subnet = stack.resourceOf('subnet', 'cluster');
        const outputs = Object.entries({
          cidr: subnet.getStringAttribute('cidr'),
          hosts: { 'set-hog': { mac: '\${maas_machine.cluster["set-hog"].pxe_mac_address}' } },
          count: 3,
        }).map(([name, value]) => new cdktf.TerraformOutput(stack, name, { value }));
        new maas.OutputsConfigMap(stack, 'facts', { name: 'lab-facts', namespace: 'default', outputs });`),
    });
    manifests = await exportFrom(lab, 'default');
  });

  test("the stored ConfigMap's content plans clean, leaves state in Consul and publishes its outputs", async () => {
    const configMaps = '/api/v1/namespaces/default/configmaps';
    expect(await kubernetes.request('POST', configMaps + STRICTLY, manifests[0])).toMatchObject({
      status: 201,
    });
    const tofu = podFor([await get(`${configMaps}/lab-module`), manifests[1]]);
    await tofu('init');
    expect(await tofu('apply -auto-approve')).toContain('5 imported, 1 added, 0 changed, 0 destroyed');
    await tofu('plan -detailed-exitcode');
    expect(await consulKeys('terraform/default')).toEqual(['terraform/default/lab.tfstate']);
    expect((await get(`${configMaps}/lab-facts`)).data).toEqual({
      cidr: '10.0.0.0/24',
      count: '3',
      hosts: '{"set-hog":{"mac":"52:54:00:31:a8:a3"}}',
    });
    expect(lab.sandbox.simulator.writes()).toEqual([]);
  });

  test('maastf plans a stack that has such a ConfigMap', async () => {
    expect(await lab.run(['plan'], { env: kubernetes.env })).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('kubernetes_config_map_v1.facts'),
    });
  });

  const [withCrd, reason] = CRD
    ? [test, '']
    : [test.skip, " (skipped: OPERATOR_CRD does not name a copy of the operator's CRD)"];
  withCrd(`the API server accepts the resource under strict validation${reason}`, async () => {
    const definitions = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
    const crd = JSON.parse(readFileSync(CRD, 'utf8'));
    expect(await kubernetes.request('POST', definitions, crd)).toMatchObject({ status: 201 });
    const resources = '/apis/tf.galleybytes.com/v1beta1/namespaces/default/terraforms';
    // The kind is served a moment after it is defined.
    for (let tries = 0; tries < 600 && !(await get(resources)); tries++) await delay(100);

    const resource = manifests[1];
    const misspelt = { ...resource, spec: { ...resource.spec, requireAproval: true } };
    expect(await kubernetes.request('POST', resources + STRICTLY, misspelt)).toMatchObject({ status: 400 });
    expect(await kubernetes.request('POST', resources + STRICTLY, resource)).toMatchObject({ status: 201 });
    expect((await get(`${resources}/lab`)).spec).toEqual(resource.spec);
  });

  test('after the steps that the refusal prints, the Terraform that it names shares one state with maastf', async () => {
    const project = new TestProject(lab.sandbox).write({ 'inventory/lab.yaml': LAB });
    await project.succeed(['adopt']);
    const refused = await project.run([
      'export',
      'operator',
      '--namespace',
      'infra',
      '--consul',
      consul.backend.url,
    ]);
    const [, setting] = /1\. add `(.*?)`/.exec(refused.stderr)!;
    project.edit('inventory/lab.yaml', /^project:$/m, `project:\n  ${setting}`);
    await project.succeed(['state', 'migrate', '--yes'], { env: consul.env });
    // One import is left for Terraform.
    await project.succeed(['state', 'rm', 'maas_machine.cluster["set-hog"]', '--yes'], { env: consul.env });

    const moved = await exportFrom(project, 'infra');
    // The same minor release: conda-forge lacks the operator's patch.
    const minor = moved[1].spec.terraformVersion.replace(/\.\d+$/, '');
    const prefix = await installCondaPackage(`terraform=${minor}`);
    const terraform = podFor(moved, join(prefix, 'bin', 'terraform'));
    await terraform('init');
    expect(await terraform('apply -auto-approve')).toContain('1 imported, 0 added, 0 changed, 0 destroyed');
    await terraform('plan -detailed-exitcode');
    expect(await consulKeys('terraform/infra')).toEqual(['terraform/infra/lab.tfstate']);
    await project.succeed(['plan'], { env: consul.env });
    expect(lab.sandbox.simulator.writes()).toEqual([]);
  });
});

describe('FleetHub', () => {
  const SECRETS = '/api/v1/namespaces/argocd/secrets';
  const ROOT_APP = '/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/root';
  const TEXT = '${a} %{b} {{ .c }} "d"';
  let project: TestProject;
  let tofu: ReturnType<typeof runnerIn>;

  function change(files: Record<string, string>) {
    const app = new App({ outdir: join(project.write(files).dir, 'cdktf.out') });
    new FleetHub(app, 'fleet', { projectDir: project.dir, chartPath: join(__dirname, '../handoff/chart') });
    app.synth();
  }

  async function registered() {
    const { items } = await get(`${SECRETS}?labelSelector=argocd.argoproj.io/secret-type=cluster`);
    return items.map(({ metadata, data }: any) => ({
      labels: metadata.labels,
      name: atob(data.name),
      server: atob(data.server),
      config: JSON.parse(atob(data.config)),
    }));
  }

  const dev = (host: string) => ({
    'clusters/dev.yaml': clusterFile({ group: 'dev', server: `https://${host}:6443` }),
  });

  beforeAll(async () => {
    project = new TestProject(lab.sandbox);
    const group = (name: string, at: number) =>
      `  ${name}: { ${name}-1: { mac: 52:54:00:00:00:0${at}, ip: 10.0.0.${at + 1}, role: control-plane } }\n`;
    change({
      'inventory/site.yaml': `subnets: { a: { cidr: 10.0.0.0/24 } }\nmachines:\n${['mgmt', 'dev', 'prod'].map(group).join('')}`,
      'clusters/mgmt.yaml': clusterFile({
        group: 'mgmt',
        server: kubernetes.url,
        virtualIp: '127.0.0.1',
        hub: true,
      }),
      'argocd-values.yaml': `greeting: '${TEXT}'\n`,
      ...dev('dev-1.maas'),
    });
    tofu = runnerIn(join(project.dir, 'cdktf.out/stacks/fleet'), {
      TF_VAR_cluster_mgmt_token: `${kubernetes.token}\n`,
      TF_VAR_cluster_mgmt_ca: readFileSync(kubernetes.caFile, 'utf8'),
      TF_VAR_cluster_dev_token: 'dev-token',
      TF_VAR_cluster_dev_ca: 'dev-ca',
      TF_VAR_cluster_prod_eu_ca: 'prod-ca',
      TF_VAR_cluster_prod_eu_cert: 'prod-cert',
      TF_VAR_cluster_prod_eu_key: 'prod-key',
    });
    await tofu('init');
  });

  test('one apply installs the chart, the labelled Secrets and the root app, and the next plan is empty', async () => {
    change({
      'root-app.yaml': `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: root }\nspec: { project: '${TEXT}' }\n`,
    });
    const said = await tofu('apply -auto-approve');
    expect(said).toContain('3 added');
    expect(said).not.toContain('dev-token');
    expect(await registered()).toEqual([
      {
        labels: {
          'argocd.argoproj.io/secret-type': 'cluster',
          'fleet.gitops/environment': 'dev',
          'fleet.gitops/region': 'eu-west',
          'fleet.gitops/upgrade-wave': '1',
        },
        name: 'dev',
        server: 'https://dev-1.maas:6443',
        config: { bearerToken: 'dev-token', tlsClientConfig: { insecure: false, caData: btoa('dev-ca') } },
      },
    ]);
    expect((await get('/api/v1/namespaces/argocd/configmaps/values')).data).toEqual({ greeting: TEXT });
    expect(project.read('terraform.fleet.lock.hcl')).toContain('hashicorp/helm');
    expect((await get(ROOT_APP)).spec).toEqual({ project: TEXT });
    await tofu('plan -detailed-exitcode');
  });

  test('a new cluster file adds one Secret', async () => {
    change({
      'clusters/prod-eu.yaml': clusterFile({
        group: 'prod',
        server: 'https://10.0.0.3:6443',
        auth: 'certificate',
      }),
    });
    expect(await tofu('apply -auto-approve')).toContain('1 added, 0 changed, 0 destroyed');
    const [caData, certData, keyData] = ['prod-ca', 'prod-cert', 'prod-key'].map(btoa);
    expect((await registered())[1].config).toEqual({
      tlsClientConfig: { insecure: false, caData, certData, keyData },
    });
    expect(JSON.parse(await tofu('output -json registered_clusters'))).toEqual(['dev', 'prod-eu']);
  });

  test('a Secret that was deleted by hand comes back', async () => {
    const before = await registered();
    expect(await kubernetes.request('DELETE', `${SECRETS}/cluster-dev`)).toMatchObject({ status: 200 });
    expect(await tofu('apply -auto-approve')).toContain('1 added, 0 changed, 0 destroyed');
    expect(await registered()).toEqual(before);
  });

  test('the root app is there only with its file', async () => {
    rmSync(join(project.dir, 'root-app.yaml'));
    change({});
    expect(await tofu('apply -auto-approve')).toContain('0 added, 0 changed, 1 destroyed');
    expect(await get(ROOT_APP)).toBeUndefined();
  });

  test('a wrong server stops the plan', async () => {
    change(dev('prod-1'));
    expect((await tofu('plan', 1)).replace(/\s+/g, ' ')).toContain(
      'clusters/dev.yaml:5: cluster dev: server https://prod-1:6443 is not a control-plane host of group dev',
    );
  });
});
