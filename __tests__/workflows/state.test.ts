import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startGitLab, type GitLab } from '../../sandbox/services';
import { configure, stalledApply, testState } from '../services/story';
import { adoptedProject, type LiveProject } from '../support';

const STATE = 'terraform.maas.tfstate';
const PASSPHRASE = 'correct horse battery staple';

describe('local state', () => testState({}));

describe('on the adopted lab', () => {
  let project: LiveProject;
  let gitlab: GitLab;
  let adopted: string;
  beforeEach(async () => {
    project = await adoptedProject('lab');
    gitlab = await startGitLab();
    adopted = project.read(STATE);
  });
  afterEach(() => Promise.all([project.close(), gitlab.close()]));

  const stored = () => JSON.parse(project.read(STATE));
  const refusal = async (args: string[], env = {}) => {
    const { exitCode, stderr } = await project.run(args, { env });
    expect(exitCode).toBe(1);
    return stderr;
  };
  const removeMachines = async () => {
    const { name } = JSON.parse(adopted).resources.find(({ type }: any) => type === 'maas_machine');
    return (await project.succeed(['state', 'rm', `maas_machine.${name}`, '--yes', '--json'])).json;
  };
  const migrate = async () =>
    (await project.succeed(['state', 'migrate', '--yes', '--json'])).json.steps.map(
      ({ action }: any) => action,
    );
  /** The files that show a state in plain text. */
  const plainStates = () =>
    Object.entries(project.files()).flatMap(([path, text]) =>
      text.includes('"sensitive_attributes"') ? [path] : [],
    );

  test('rollback asks first, refuses another lineage, and brings back a state that was lost', async () => {
    expect(await refusal(['state', 'rm', 'maas_machine.nowhere', '--yes'])).toContain('is not in the state');
    const { snapshot, changes } = await removeMachines();
    const rollback = ['state', 'rollback', String(snapshot)];
    expect((await project.succeed(['state', 'list'])).stdout).toMatch(
      new RegExp(`^  ${snapshot} .*Z  state rm\n  current `, 'm'),
    );
    expect((await project.succeed(['state', 'diff', 'current', String(snapshot)])).stdout).toContain(
      `+ ${changes[0].address} (id `,
    );

    project.write({ [STATE]: JSON.stringify({ ...stored(), lineage: 'other' }) });
    expect(await refusal([...rollback, '--yes'])).toContain('another lineage');
    expect(await refusal(['state', 'rollback', '99', '--yes'])).toContain('has no snapshot 99');
    expect(await refusal(['state', 'diff', 'gitlab:1'])).toContain('has no version gitlab:1');
    expect(await refusal(['state', 'list', '--stack', 'mass'])).toContain('did you mean maas?');

    project.write({ [STATE]: '{"version": 4, "ser' });
    expect(await refusal(['state', 'list'])).toContain('then run `maastf state rollback 1 --stack maas`');
    rmSync(join(project.dir, STATE));
    expect(await refusal(rollback)).toContain('pass --yes');
    expect(existsSync(join(project.dir, STATE))).toBe(false);
    await project.succeed(rollback, { typed: 'yes\n' });
    expect(stored().resources).toEqual(JSON.parse(adopted).resources);
    expect(project.sandbox.simulator.requests).toEqual([]);
  });

  test('encryption is turned on for state, backup and snapshots, and off again', async () => {
    await project.succeed(['state', 'rollback', String((await removeMachines()).snapshot), '--yes']);
    configure(project, { encryptState: true });
    expect(await refusal(['plan'])).toContain('TF_VAR_maas_state_passphrase');
    project.sandbox.env.TF_VAR_maas_state_passphrase = PASSPHRASE;
    expect(await refusal(['plan'])).toContain('not encrypted yet: run `maastf state migrate`');

    expect(await migrate()).toEqual(['encrypt']);
    expect(plainStates()).toEqual([]);
    expect(Object.values(project.files()).join()).not.toContain(PASSPHRASE);
    expect(
      await refusal(['state', 'list'], { TF_VAR_maas_state_passphrase: 'another passphrase entirely' }),
    ).toContain('check the passphrase');
    project.write({ 'inventory/new.yaml': 'zones: { annex: {} }' });
    await project.succeed(['apply', '--yes']);
    expect(plainStates()).toEqual([]);

    configure(project, {});
    expect(await refusal(['plan'])).toContain('turn encryptState back on');
    expect(await migrate()).toEqual(['decrypt']);
    expect(stored().lineage).toBe(JSON.parse(adopted).lineage);
    expect((await project.succeed(['state', 'diff', '1'])).stdout).toContain('+ maas_zone.annex');
  });

  test("GitLab's versions are listed and restored, encrypted from the move on", async () => {
    Object.assign(project.sandbox.env, gitlab.env, { TF_VAR_maas_state_passphrase: PASSPHRASE });
    configure(project, { backend: gitlab.backend, encryptState: true });
    expect(await migrate()).toEqual(['move']);
    const { changes } = await removeMachines();

    const { versions } = gitlab.states.get('maas')!;
    const [first, second] = versions.keys();
    expect((await project.succeed(['state', 'list', '--json'])).json.stacks[0].serverVersions).toEqual([
      { serial: first },
      { serial: second },
    ]);
    expect(await refusal(['state', 'diff', `gitlab:${first}`], { TF_HTTP_PASSWORD: 'expired' })).toContain(
      'GitLab answered 401',
    );
    const undone = (await project.succeed(['state', 'rollback', `gitlab:${first}`, '--yes', '--json'])).json;
    expect(undone.changes).toEqual(changes.map((change: object) => ({ ...change, action: 'add' })));
    expect([...versions.values()].map((text) => 'encrypted_data' in JSON.parse(text))).toEqual([
      true,
      true,
      true,
    ]);
    expect(plainStates()).toEqual([]);
  });

  test('a move never overwrites another state, and one that was cut short is finished', async () => {
    Object.assign(project.sandbox.env, gitlab.env);
    configure(project, { backend: gitlab.backend });
    await migrate();
    project.write({ [STATE]: adopted });
    expect([await migrate(), await migrate()]).toEqual([['move'], []]);

    await removeMachines();
    project.write({ [STATE]: adopted });
    expect(await refusal(['state', 'migrate', '--yes'])).toContain('already has a state for stack maas');
    expect([project.read(STATE), gitlab.states.get('maas')!.versions.size]).toEqual([adopted, 2]);
  });

  test('after Ctrl-C, the write in hand is recorded and the lock is freed', async () => {
    Object.assign(project.sandbox.env, gitlab.env);
    configure(project, { backend: gitlab.backend });
    await migrate();
    project.write({ 'inventory/new.yaml': 'zones: { annex: {} }' });
    const { apply, release } = await stalledApply(project);

    process.kill(-apply.pid!, 'SIGINT');
    await once(apply.stderr!, 'data');
    release();
    expect((await apply).exitCode).toBe(130);
    const { lock, versions } = gitlab.states.get('maas')!;
    expect(lock).toBeUndefined();
    expect([...versions.values()].at(-1)).toContain('annex');
  });
});
