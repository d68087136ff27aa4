import { parseAllDocuments } from 'yaml';
import { literal, unmask } from '../../lib/constructs/text';
import { backendHcl, backendProblems } from '../../lib/handoff/operator/backend';
import { portabilityProblems, requirementOf } from '../../lib/handoff/operator/terraform';
import { createToolchain } from '../../sandbox/toolchain';
import { appFiles, AWKWARD_INVENTORY, closeProjects, projectWith } from './fixtures';

afterEach(closeProjects);

const site = (settings: object = {}, inventory = AWKWARD_INVENTORY) =>
  projectWith({ 'inventory/site.yaml': `project: ${JSON.stringify(settings)}\n${inventory}` });

async function exported(project: ReturnType<typeof site>, ...flags: string[]) {
  const { json, stderr } = await project.succeed(['export', 'operator', '--json', ...flags]);
  const [configMap, resource] = json.items;
  return {
    items: json.items,
    configMap,
    resource,
    module: JSON.parse(configMap.data['cdk.tf.json']),
    stderr,
  };
}

async function refusal(project: ReturnType<typeof site>, ...flags: string[]) {
  const { exitCode, stdout, stderr } = await project.run(['export', 'operator', ...flags]);
  expect([exitCode, stdout]).toEqual([1, '']);
  return stderr;
}

const stateOf = (...modes: string[]) =>
  JSON.stringify({ version: 4, serial: 1, resources: modes.map((mode) => ({ mode, instances: [{}] })) });

test('by default a run needs approval, deleting destroys nothing, and state is in Consul', async () => {
  const { configMap, resource } = await exported(
    site({ name: 'rack1' }),
    '--namespace',
    'infra',
    '--secret',
    'keys',
  );
  expect(configMap).toMatchObject({
    kind: 'ConfigMap',
    metadata: { name: 'rack1-module', namespace: 'infra' },
  });
  expect(resource).toEqual({
    apiVersion: 'tf.galleybytes.com/v1beta1',
    kind: 'Terraform',
    metadata: { name: 'rack1', namespace: 'infra' },
    spec: {
      terraformVersion: '1.5.5',
      terraformModule: { configMapSelector: { name: 'rack1-module' } },
      backend: `terraform {
  backend "consul" {
    address = "consul:8500"
    scheme = "http"
    path = "terraform/infra/rack1.tfstate"
  }
}
`,
      taskOptions: [
        { for: ['*'], envFrom: [{ secretRef: { name: 'keys' } }], annotations: expect.any(Object) },
      ],
      requireApproval: true,
      ignoreDelete: true,
    },
  });
});

test('a Terraform that the operator has no image of is pointed out, unless an image is named', async () => {
  const later = ['--terraform-version', '1.10.5'];
  expect((await exported(site())).stderr).not.toContain('--terraform-image');
  expect((await exported(site(), ...later)).stderr).toMatch(/stop at Terraform 1\.5\.5.*--terraform-image/);
  const own = await exported(site(), ...later, '--terraform-image', 'registry:5000/tftask');
  expect(own.resource.spec.images).toEqual({ terraform: { image: 'registry:5000/tftask:1.10.5' } });
  expect(own.stderr).not.toContain('--terraform-image');
  expect(await refusal(site(), '--terraform-image', 'tftask:1')).toContain('with no tag');
});

test('the user can say otherwise', async () => {
  const flags = ['--auto-approve', '--destroy-on-delete', '--terraform-version', '1.9.8'];
  expect((await exported(site(), ...flags)).resource.spec).toMatchObject({
    requireApproval: false,
    ignoreDelete: false,
    terraformVersion: '1.9.8',
  });
});

test('the module is the stack, less its backend, for Terraform, and with secrets left to the Secret', async () => {
  const project = site().write({ 'maas.secrets.json': '{"bmc_password": "hunter2"}' });
  const { module, items, stderr } = await exported(project);
  expect(module.terraform).toEqual({
    required_version: '>= 1.5.0',
    required_providers: { maas: { source: 'registry.opentofu.org/canonical/maas', version: '~> 2.5' } },
  });
  const { '//': _notes, ...machines } = JSON.parse(project.read('cdktf.out/stacks/maas/cdk.tf.json')).resource
    .maas_machine.web;
  expect(module.resource.maas_machine.web).toEqual(machines);
  expect(Object.keys(module.locals)).toContain('maas_machines_web');
  expect(machines.lifecycle.prevent_destroy).toBe(true);
  expect(JSON.stringify(items)).not.toMatch(/hunter2|\.\.\/|\blocal\b(?!\.maas_machines_)/);
  expect(stderr).toContain(
    'default/maas must hold TF_VAR_bmc_password, TF_VAR_maas_api_key, TF_VAR_maas_api_url.',
  );
});

test('the YAML holds the same manifests, whatever the text, and the lock file too', async () => {
  const description = 'a\u2028b\u0085\u202e ${x} \\ "q"\n---\n😀';
  const project = site(
    {},
    `zones: { a: { description: ${JSON.stringify(description).replace('\u0085', '\\x85')} } }`,
  );
  project.write({ 'terraform.maas.lock.hcl': '# pinned\n' });
  const { items, module, configMap } = await exported(project, '--namespace', 'no');
  const { stdout } = await project.succeed(['export', 'operator', '--namespace', 'no']);
  expect(parseAllDocuments(stdout, { version: '1.1' }).map((document) => document.toJS())).toEqual(items);
  expect(module.resource.maas_zone.a.description).toBe(description.replace('${', () => '$${'));
  expect(configMap.data['.terraform.lock.hcl']).toBe('# pinned\n');
});

test('a change of the module changes the spec, which is what starts a run', async () => {
  const project = site();
  const spec = async () => (await exported(project)).resource.spec;
  const first = await spec();
  expect(await spec()).toEqual(first);
  project.edit('inventory/site.yaml', 'Zürich 1: {}', 'Zürich 1: { description: new }');
  expect(await spec()).not.toEqual(first);
});

test('each stack of a split estate gets a name that Kubernetes accepts, and a state of its own', async () => {
  const project = site({ name: 'My_Site', splitBy: 'zone' });
  const resources = (await exported(project)).items.filter(({ kind }: any) => kind === 'Terraform');
  for (const { metadata } of resources) expect(metadata.name).toMatch(/^[a-z\d][a-z\d-]{0,53}$/);
  expect(new Set(resources.map(({ metadata }: any) => metadata.name)).size).toBe(3);
  expect(new Set(resources.map(({ spec }: any) => spec.backend)).size).toBe(3);
  expect((await exported(project, '--stack', 'My_Site')).items).toHaveLength(2);
  expect(await refusal(project, '--stack', 'my_sit')).toContain('did you mean My_Site?');
});

describe("a stack's own backend", () => {
  test('is kept, with the Terraform that it needs', async () => {
    const project = site({ backend: { type: 's3', bucket: 'a"${b}%{c}\\', url: 'https://s3.example' } });
    const { resource, module, stderr } = await exported(project);
    expect(resource.spec.backend).toContain('backend "s3" {\n    bucket = "a\\"$${b}%%{c}\\\\"\n');
    expect(resource.spec.backend).toContain('endpoints = { "s3" = "https://s3.example" }');
    expect([resource.spec.terraformVersion, module.terraform.required_version]).toEqual([
      '1.10.5',
      '>= 1.10.0',
    ]);
    expect(stderr).toContain("because of the S3 backend's lock file. Build a task image");
    expect(await refusal(project, '--terraform-version', '1.9.8')).toContain(
      "lacks the S3 backend's lock file",
    );
  });

  test("in Kubernetes uses the pod's account", async () => {
    const { backend } = (await exported(site({ backend: { type: 'kubernetes', context: 'laptop' } })))
      .resource.spec;
    expect(backend).toContain('in_cluster_config = true');
    expect(backend).not.toContain('laptop');
  });

  test.each([
    [{ conn_str: 'postgres://tofu:hunter2@db/states' }, 'conn_str holds a credential'],
    [{ access_token: 'hunter2' }, 'access_token holds a credential'],
    [{ path: '${var.hunter2}' }, 'path holds an expression'],
  ])('is refused with %j', (settings, message) => {
    const problems = JSON.stringify(backendProblems({ type: 'any', settings }));
    expect(problems).toContain(message);
    expect(problems).not.toContain('hunter2');
  });

  test('reaches a real parser as the text that was typed', async () => {
    const path = 'a"${b} $${c} %{d} \\n\n} é';
    const toolchain = await createToolchain({});
    try {
      const settings = { path: unmask(literal(path)) };
      const pod = projectWith({ 'backend_override.tf': backendHcl({ type: 'local', settings }) });
      expect(await toolchain.run('tofu', ['init'], { cwd: pod.dir })).toMatchObject({ exitCode: 0 });
      expect(JSON.parse(pod.read('.terraform/terraform.tfstate')).backend.config.path).toBe(path);
    } finally {
      await toolchain.close();
    }
  });

  test('keeps lists and numbers', () => {
    expect(backendHcl({ type: 'http', settings: { retry_max: 2, ids: ['a'] } })).toContain(
      'retry_max = 2\n    ids = ["a"]',
    );
  });
});

describe('it refuses', () => {
  test('while local state holds resources, and says how to move them', async () => {
    const project = site().write({ 'terraform.maas.tfstate': stateOf('managed') });
    const said = await refusal(project, '--namespace', 'infra');
    expect(said).toContain('two owners');
    expect(said).toContain(
      '1. add `backend: { type: consul, url: http://consul:8500, prefix: terraform/infra }`',
    );
    expect(said).toContain('2. run `maastf state migrate`');

    project.edit('inventory/site.yaml', 'project: {}', 'project: { backend: pg }');
    expect(await refusal(project)).toContain('1. run `maastf state migrate`');
    await exported(project.write({ 'terraform.maas.tfstate': stateOf('data') }));
  });

  test('an encrypted state, rather than store it in the clear', async () => {
    expect(await refusal(site({ encryptState: true }))).toContain('encrypted, which only OpenTofu can do');
  });

  test('a stack that no ConfigMap can hold, which fits once it is split', async () => {
    const machine = (pool: string, at: number) =>
      `${pool}: { mac: 52:54:00:00:00:0${at}, pool: ${pool}, deploy: { userData: ${'é'.repeat(100_000)} } }`;
    const project = site(
      {},
      `pools: { a: {}, b: {} }\nmachines: { g: { ${['a', 'b'].map(machine).join(', ')} } }`,
    );
    expect(await refusal(project)).toMatch(
      /takes 11\d\d KiB, and a ConfigMap holds 1024; split it: add `splitBy: pool`/,
    );
    await exported(project.edit('inventory/site.yaml', 'project: {}', 'project: { splitBy: pool }'));
  });

  test('all wrong flags at once, without repeating a password', async () => {
    const flags = [
      '--namespace',
      'A',
      '--secret',
      'b_',
      '--consul',
      'http://u:hunter2@c',
      '--terraform-version',
      '1.5',
    ];
    const said = await refusal(site(), ...flags);
    expect(said).toContain('4 problems');
    expect(said).not.toContain('hunter2');
  });

  test("an app's files and state elsewhere, which a pod cannot see", async () => {
    const project = projectWith({
      ...appFiles(`
        const stack = new maas.MaasStack(app, 'site');
        new cdktf.LocalBackend(stack, { path: '../../../old.tfstate' });
        new cdktf.TerraformAsset(stack, 'file', { path: require('path').resolve('old.tfstate') });`),
      'old.tfstate': stateOf('managed'),
    });
    const said = await refusal(project);
    expect(said).toMatch(
      /1\. move it to .*terraform\.site\.tfstate\n.*2\. give the stack `backend: Backend\.consul/,
    );
    expect(said).toContain('it has assets');
  });

  test.each([
    [{ resource: { a: { b: { lifecycle: { enabled: true } } } } }, 'which Terraform lacks'],
    [{ provider: { maas: [{ for_each: {} }] } }, 'which Terraform lacks'],
    [{ data: { terraform_remote_state: { base: { backend: 'local' } } } }, "another stack's local state"],
    [{ module: { m: { source: './m' } } }, 'module m is a local folder'],
  ])('%j', (config, message) => {
    expect(portabilityProblems(config)).toMatchObject([{ message: expect.stringContaining(message) }]);
  });
});

test.each([
  [{ import: [{ to: 'a.b', id: '10.0.0.0/24' }], moved: [] }, '1.5.5'],
  [{ import: [{ to: 'a.b', id: '${var.id}' }] }, '1.6.6'],
  [{ import: [{ to: 'a.b', id: '${each.key}', for_each: {} }] }, '1.7.5'],
  [{ removed: [{ from: 'a.b' }] }, '1.7.5'],
  [{ locals: { a: '${provider::time::rfc3339_parse("")}' } }, '1.8.5'],
  [{ variable: { a: { ephemeral: true } } }, '1.10.5'],
])('%j needs Terraform %s', (config, version) => {
  expect(requirementOf(config, { type: 'consul', settings: {} }).version).toBe(version);
});
