import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import {
  instancesOf,
  openWorkspace,
  runProcess,
  withWorkspace,
  type Invocation,
  type Progress,
} from '../../lib/tofu';
import { createToolchain, type Toolchain } from '../../sandbox/toolchain';
import { PROVIDER as provider, stackOf, stateOf, tempDir } from './fixtures';

let toolchain: Toolchain;
beforeAll(async () => (toolchain = await createToolchain({})));
afterAll(() => toolchain.close());

function recorded(project: ReturnType<typeof stackOf>) {
  const commands: string[] = [];
  const runner = (call: Invocation) => (commands.push(call.args[0]), runProcess(call));
  return { options: { ...project, env: toolchain.env, runner }, commands };
}

const TWO = { resource: { terraform_data: { a: { input: 'a' }, b: { input: 'b' } } } };

test('plans, applies and edits state with few starts, a snapshot before each change and nothing left behind', async () => {
  const { options, commands } = recorded(stackOf(TWO));
  const runs = join(options.projectDir, '.maastf', 'runs');
  const events: Progress[] = [];
  await withWorkspace(options, async (workspace) => {
    const plan = await workspace.plan({ provider });
    expect(statSync(plan.file).mode & 0o777).toBe(0o600);
    await workspace.apply(plan, { provider, onProgress: (event) => events.push(event) });
    expect(existsSync(plan.file)).toBe(false);
  });
  expect(commands.splice(0)).toEqual(['version', 'init', 'plan', 'show', 'apply']);
  expect(events).toContainEqual(
    expect.objectContaining({ type: 'apply_complete', address: 'terraform_data.a', action: 'create' }),
  );

  // What a killed run leaves. No process has so high an id.
  mkdirSync(join(runs, `maas@${hostname()}@99999999@x`));
  await withWorkspace(options, async (workspace) => {
    expect(await workspace.editState(() => undefined)).toBeUndefined();
    expect(await workspace.stateRm(['terraform_data.a', 'terraform_data.absent'])).toEqual([
      'terraform_data.a',
    ]);
    expect([...instancesOf(await workspace.readState()).keys()]).toEqual(['terraform_data.b']);
    expect(workspace.history.list()).toMatchObject([{ number: 1, reason: 'state rm', resources: 2 }]);
  });
  expect(commands).toEqual(['state']);
  expect(readdirSync(runs)).toEqual([]);
});

test('state is for its owner alone, from the first write, and no backup stays beside it', async () => {
  const { projectDir, stack } = stackOf(TWO);
  const modes = () =>
    readdirSync(projectDir)
      .filter((name) => name.startsWith('terraform.maas.tfstate'))
      .map((name) => `${name.slice(15)} ${(statSync(join(projectDir, name)).mode & 0o777).toString(8)}`);
  const seen = new Set<string>();
  const runner = (call: Invocation) =>
    runProcess(call).finally(() => modes().forEach((mode) => seen.add(mode)));
  await withWorkspace({ projectDir, stack, env: toolchain.env, runner }, async (workspace) => {
    await workspace.apply(await workspace.plan({ provider }), { provider });
    chmodSync(workspace.stateFile!, 0o644);
    // What a killed OpenTofu leaves.
    writeFileSync(join(projectDir, '.terraform.maas.tfstate.lock.info'), '{"ID": "dead"}');
    await workspace.stateRm(['terraform_data.a']);
  });
  expect([...seen]).toEqual(['tfstate 600', 'tfstate.backup 600']);
  expect(modes()).toEqual(['tfstate 600']);
});

test('of two runs at once, each keeps its own copy, and the later cannot overwrite what the earlier wrote', async () => {
  const { options } = recorded(stackOf(TWO));
  const [first, second] = await Promise.all([openWorkspace(options), openWorkspace(options)]);
  second.edit((config) => delete config.resource!.terraform_data.b);
  const plans = await Promise.all(
    [first, second].map((workspace) => workspace.plan({ provider }).catch((error) => error)),
  );
  // Either may have found the state locked.
  for (const [index, workspace] of [first, second].entries()) {
    if (!(plans[index] instanceof Error)) continue;
    expect(plans[index].message).toContain('locked by another run');
    plans[index] = await workspace.plan({ provider });
  }
  expect(plans.map(({ json }) => json.resource_changes.length)).toEqual([2, 1]);

  await first.apply(plans[0], { provider });
  await expect(second.apply(plans[1], { provider })).rejects.toThrow('state changed after the plan was made');

  const seen = (await second.readState())!;
  await first.stateRm(['terraform_data.a']);
  await expect(second.pushState({ ...seen, serial: seen.serial + 1 })).rejects.toThrow(
    'another run changed the state',
  );
  [first, second].forEach((workspace) => workspace.close());
});

test.each([
  ['cdktf.out', '../../..'],
  ['build/deep/out', '../../../../..'],
])(
  'relative files, assets and modules resolve under %s, and init runs again when it must',
  async (outdir, up) => {
    const input = `\${file("${up}/note.txt")} \${file("assets/b.txt")} \${module.m.c}`;
    const config = { module: { m: { source: `${up}/m` } }, resource: { terraform_data: { a: { input } } } };
    const { options, commands } = recorded(stackOf(config, { outdir, up }));
    const { projectDir, stack } = options;
    [join(projectDir, 'm'), join(projectDir, 'n'), join(stack.dir, 'assets')].forEach((dir) =>
      mkdirSync(dir),
    );
    writeFileSync(join(projectDir, 'note.txt'), 'a');
    writeFileSync(join(stack.dir, 'assets', 'b.txt'), 'b');
    const planned = () =>
      withWorkspace(
        options,
        async (workspace) => (await workspace.plan({ provider })).json.resource_changes![0].change.after,
      );

    writeFileSync(join(projectDir, 'm', 'main.tf'), 'output "c" { value = "c" }');
    expect(await planned()).toMatchObject({ input: 'a b c' });

    commands.length = 0;
    writeFileSync(join(projectDir, 'n', 'main.tf'), 'output "c" { value = "n" }');
    writeFileSync(
      join(projectDir, 'm', 'main.tf'),
      'module "n" { source = "../n" }\noutput "c" { value = module.n.c }',
    );
    expect(await planned()).toMatchObject({ input: 'a b n' });
    expect(commands).toEqual(['plan', 'version', 'init', 'plan', 'show']);
  },
);

test('a stack outside the project keeps its state where its own folder says', async () => {
  const { stack } = stackOf(TWO, { up: '.' });
  const { options } = recorded({ projectDir: tempDir(), stack });
  await withWorkspace(options, async (workspace) =>
    workspace.apply(await workspace.plan({ provider }), { provider }),
  );
  expect(existsSync(join(stack.dir, 'terraform.maas.tfstate'))).toBe(true);
});

test('a copy that is given another backend leaves the real state alone', async () => {
  const { options } = recorded(stackOf(TWO));
  await withWorkspace(options, async (workspace) => {
    workspace.edit((config) => (config.terraform = { backend: { local: { path: 'scratch.tfstate' } } }));
    await workspace.pushState(stateOf({}, { outputs: { a: { value: 'a', type: 'string' } as any } }));
  });
  expect(readdirSync(options.projectDir).sort()).toEqual(['.maastf', 'cdktf.out']);
});

test('the lock file is kept in the project, and deleted providers are installed again', async () => {
  const terraform = { required_providers: { maas: { source: 'canonical/maas' } } };
  const { options } = recorded(stackOf({ terraform, ...TWO }));
  const plan = () => withWorkspace(options, (workspace) => workspace.plan({ provider }));
  await plan();
  expect(existsSync(join(options.projectDir, 'terraform.maas.lock.hcl'))).toBe(true);
  rmSync(join(options.projectDir, '.maastf', 'providers'), { recursive: true });
  expect((await plan()).json.resource_changes).toHaveLength(2);
});

test('a plan leaves out the many import blocks for what state holds, unless state loses one meanwhile', async () => {
  const names = Array.from({ length: 30 }, (_, at) => `n${at}`);
  const { projectDir, stack } = stackOf({
    resource: { terraform_data: Object.fromEntries(names.map((name) => [name, {}])) },
    import: names.map((id) => ({ to: `terraform_data.${id}`, id })),
  });
  const options = { projectDir, stack, env: toolchain.env };
  const blocks: number[] = [];
  let meanwhile: (() => Promise<unknown>) | undefined;
  const runner = async (call: Invocation) => {
    if (call.args[0] !== 'plan') return runProcess(call);
    blocks.push(JSON.parse(readFileSync(join(call.cwd, 'cdk.tf.json'), 'utf8')).import?.length ?? 0);
    await meanwhile?.();
    return runProcess(call);
  };
  await withWorkspace({ ...options, runner }, async (workspace) => {
    await workspace.apply(await workspace.plan({ provider }), { provider });
    await workspace.stateRm(['terraform_data.n1']);
    await workspace.apply(await workspace.plan({ provider }), { provider });
    expect([blocks.splice(0), instancesOf(await workspace.readState()).size]).toEqual([[30, 1], 30]);

    meanwhile = () => withWorkspace(options, (other) => other.stateRm(['terraform_data.n2']));
    const { json } = await workspace.plan({ provider });
    const { change } = json.resource_changes!.find(({ address }) => address === 'terraform_data.n2')!;
    expect([blocks, change.importing]).toEqual([[0, 30], { id: 'n2' }]);
  });
});
