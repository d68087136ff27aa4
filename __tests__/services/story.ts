import { existsSync } from 'node:fs';
import { join } from 'node:path';
import execa from 'execa';
import { withWorkspace, type State, type Workspace } from '../../lib/tofu';
import { openProject } from '../../lib/project/project';
import type { StateServer } from '../../sandbox/services';
import { adoptedProject, type LiveProject } from '../support';

export function configure(project: LiveProject, settings: object) {
  project.write({ 'inventory/project.yaml': `version: 1\nproject: ${JSON.stringify(settings)}\n` });
}

/** Works on the first stack's state, behind the command line's back. */
export async function inWorkspace<T>(
  { dir, sandbox: { env } }: LiveProject,
  work: (workspace: Workspace) => Promise<T>,
) {
  const [stack] = await openProject(dir, env).synth();
  return withWorkspace({ projectDir: dir, stack, env }, work);
}

const machinesIn = (state: State) => state.resources.find(({ type }) => type === 'maas_machine')!;

/** A surprise replacement, a `state rm` and an import that make it worse, a rollback, and the real cure. */
async function recoverFromSurprise(project: LiveProject) {
  let [address, key, neighbour] = ['', '', ''];
  // As if a release of the provider with another default had written the state.
  await inWorkspace(project, (workspace) =>
    workspace.editState((state) => {
      const { name, instances } = machinesIn(state);
      instances[0].attributes.is_dpu = true;
      key = String(instances[0].index_key);
      [address, neighbour] = [`maas_machine.${name}["${key}"]`, String(instances[1].attributes.id)];
    }),
  );
  const surprise = await project.run(['plan']);
  expect(surprise).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('ignoreChanges: [is_dpu]') });

  const { snapshot } = (await project.succeed(['state', 'rm', address, '--yes', '--json'])).json;
  // In the hurry, the id is copied from the next line.
  for (const args of [['init'], ['import', address, neighbour]]) {
    const cwd = join(project.dir, 'cdktf.out', 'stacks', 'maas');
    expect(await project.sandbox.run('tofu', args, { cwd })).toMatchObject({ exitCode: 0 });
  }
  const { changes } = (await project.succeed(['state', 'diff', String(snapshot), '--json'])).json;
  expect(changes).toContainEqual(expect.objectContaining({ address, action: 'change', id: neighbour }));

  const before = (await project.succeed(['state', 'list', '--json'])).json.stacks[0];
  const { stdout } = await project.succeed(['state', 'rollback', String(snapshot), '--yes']);
  expect(stdout).toContain('MAAS itself is not reverted');
  const after = (await project.succeed(['state', 'list', '--json'])).json.stacks[0];
  expect(after.current.serial).toBeGreaterThan(before.current.serial);
  expect(after.snapshots.at(-1)).toMatchObject({
    reason: `state rollback ${snapshot}`,
    serial: before.current.serial,
  });

  const again = await project.run(['plan']);
  expect([again.exitCode, again.stdout]).toEqual([3, surprise.stdout]);
  const [offered] = /ignoreChanges: \[.*?\]/.exec(again.stdout)!;
  const [file] = Object.keys(project.files('inventory/machines'));
  project.edit(file, `    ${key}:\n`, `    ${key}:\n      ${offered}\n`);
  await project.succeed(['plan']);
  expect(project.sandbox.simulator.writes()).toEqual([]);
}

/** Starts `maastf apply` in a process group of its own, and returns once its write is waiting at MAAS. */
export async function stalledApply({ dir, sandbox: { env, simulator } }: LiveProject) {
  const apply = execa('maastf', ['apply', '--yes'], {
    cwd: dir,
    env,
    extendEnv: false,
    detached: true,
    reject: false,
    all: true,
  });
  const release = await new Promise<(fault?: 'drop') => void>((resolve, reject) => {
    simulator.intercept(({ method }) => (method === 'GET' ? undefined : new Promise((go) => resolve(go))));
    void apply.then(({ all }) => reject(new Error(`apply ended before it wrote:\n${all}`)));
  });
  simulator.intercept(undefined);
  return { apply, release };
}

async function surviveCollisionAndKill(project: LiveProject, keepsLock: boolean) {
  const { simulator } = project.sandbox;
  project.write({ 'inventory/new.yaml': 'zones: { annex: {} }' });
  const { apply, release } = await stalledApply(project);
  try {
    const second = await project.run(['apply', '--yes']);
    expect(second).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('locked by another run') });
  } finally {
    process.kill(-apply.pid!, 'SIGKILL');
    await apply;
    release('drop');
  }

  let next = await project.run(['apply', '--yes']);
  const unlock = /`maastf (state unlock .*?)`/.exec(next.stderr)?.[1];
  if (keepsLock) expect(unlock).toBeDefined();
  if (unlock) {
    await project.succeed([...unlock.split(' '), '--yes']);
    next = await project.run(['apply', '--yes']);
  }
  expect(next).toMatchObject({ exitCode: 0, stderr: '' });
  expect(simulator.writes().filter(({ status }) => status === 200)).toMatchObject([
    { method: 'POST', path: 'zones/?op=' },
  ]);
  await project.succeed(['plan']);
}

export interface StateCase {
  /** Without one, state stays local. */
  start?(): Promise<StateServer>;
  /** The server holds a dead run's lock until it is told otherwise. */
  keepsLock?: boolean;
}

/** What must hold wherever state is kept. The tests follow on from each other, in one project. */
export function testState({ start, keepsLock = false }: StateCase) {
  let [project, server]: [LiveProject?, StateServer?] = [];
  beforeAll(async () => {
    project = await adoptedProject('lab');
    server = await start?.();
  });
  afterAll(() => Promise.all([project?.close(), server?.close()]));

  if (start) {
    test('local state is moved there, and nothing plans until it is', async () => {
      const live = project!;
      const local = JSON.parse(live.read('terraform.maas.tfstate'));
      Object.assign(live.sandbox.env, server!.env);
      configure(live, { backend: server!.backend });
      expect(await live.run(['plan'])).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining('maastf state migrate'),
      });

      const { steps } = (await live.succeed(['state', 'migrate', '--yes', '--json'])).json;
      expect(steps).toMatchObject([{ stack: 'maas', action: 'move' }]);
      expect(existsSync(join(live.dir, 'terraform.maas.tfstate'))).toBe(false);
      expect((await inWorkspace(live, (workspace) => workspace.readState()))?.resources).toEqual(
        local.resources,
      );

      const written = Object.values(live.files()).join('\n');
      const secrets = Object.entries(server!.env).filter(([name]) => /PASSWORD|TOKEN|SECRET/.test(name));
      expect(secrets.filter(([, secret]) => written.includes(secret))).toEqual([]);
    });
  }

  test('a surprise replacement, made worse by state rm and an import, is rolled back and cured', () =>
    recoverFromSurprise(project!));

  test('a second apply fails clearly, and a killed one leaves a way to go on', () =>
    surviveCollisionAndKill(project!, keepsLock));
}
