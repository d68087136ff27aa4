import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import execa from 'execa';
import { copyLab, startSandbox, type RunOptions, type Sandbox } from '../sandbox';
import { ROOT } from '../sandbox/tools';

const HCL_STATE = join(ROOT, 'sandbox', 'recordings', 'lab-state.json');
const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

let sandbox: Sandbox;
let project: string;

const stack = () => join(project, 'cdktf.out', 'stacks', 'lab');
const stateFile = () => join(project, 'terraform.lab.tfstate');
const tofu = (args: string[], env?: RunOptions['env']) =>
  sandbox.run('tofu', args, { cwd: stack(), env: { TF_CLI_ARGS: '-no-color', ...env } });

async function succeeds(run: ReturnType<typeof tofu>) {
  const result = await run;
  if (result.exitCode !== 0) throw new Error(`Exit code ${result.exitCode}:\n${result.all}`);
  return result.stdout;
}

/** The demo covers `cdktf synth`; running the app as it does takes a third of the time. */
const synth = () => succeeds(sandbox.run('tsx', ['main.ts'], { cwd: project }));

async function expectNoChanges() {
  expect(await succeeds(tofu(['plan', '-detailed-exitcode']))).toContain('No changes.');
}

/** What still runs in a process group, once tsx's compiler has had time to notice that its parent is gone. */
async function survivors(group: number, deadline = Date.now() + 30_000): Promise<string[]> {
  const { stdout } = await execa('ps', ['-A', '-o', 'pgid=,stat=,args=']);
  const alive = stdout.split('\n').filter((line) => new RegExp(`^ *${group} +[^Z ]`).test(line));
  return alive.length > 0 && Date.now() < deadline ? survivors(group, deadline) : alive;
}

beforeEach(async () => {
  sandbox = await startSandbox({ estate: 'lab' });
});

afterEach(() => sandbox.close());

test('the demo adopts the lab without a write, and leaves nothing behind', async () => {
  const temporary = join(sandbox.dir, 'tmp');
  mkdirSync(temporary);
  const leftovers = () => readdirSync(ROOT).filter((name) => /tfstate|\.lock\.|^cdktf\.out$/.test(name));
  const before = leftovers();

  // The user's own settings point at this test's simulator, which the demo must leave alone.
  const demo = execa('npm', ['run', 'demo', '--', 'lab'], {
    cwd: ROOT,
    env: { ...sandbox.exports, PATH: process.env.PATH, TMPDIR: temporary, NO_COLOR: '1' },
    detached: true,
  });
  const { stdout } = await demo;

  expect(stdout).toContain(sandbox.provider);
  expect(stdout).toMatch(
    /\$ cdktf synth.*\$ tofu init.*Plan: 5 to import, 0 to add, 0 to change, 0 to destroy\..*Apply complete!.*No changes\..*\$ tofu output set_hog_ip\n {2}"10\.0\.0\.2"/s,
  );
  expect(stdout).toMatch(/MAAS received [1-9]\d* requests, of which 0 were writes\./);
  expect(sandbox.simulator.requests).toEqual([]);

  expect(leftovers()).toEqual(before);
  expect(readdirSync(temporary).filter((name) => !/^(tsx-|node-compile-cache)/.test(name))).toEqual([]);
  expect(await survivors(demo.pid!)).toEqual([]);
});

describe('with plain OpenTofu', () => {
  beforeEach(async () => {
    project = await copyLab(sandbox.dir);
    await synth();
    await succeeds(tofu(['init']));
  });

  test('state left by hand-written HCL plans no changes, until MAAS is edited', async () => {
    copyFileSync(HCL_STATE, stateFile());
    await expectNoChanges();
    await succeeds(tofu(['apply', '-auto-approve']));
    expect(readJson(stateFile()).outputs).toEqual(readJson(HCL_STATE).outputs);
    expect(sandbox.simulator.writes()).toEqual([]);

    await sandbox.simulator.call('PUT', 'subnets/3/', { gateway_ip: '10.0.0.254' });
    const plan = await tofu(['plan', '-detailed-exitcode']);
    expect(plan.exitCode).toBe(2);
    expect(plan.stdout).toMatch(/gateway_ip += "10\.0\.0\.254" -> "10\.0\.0\.1"/);
    expect(plan.stdout).toContain('Plan: 0 to add, 1 to change, 0 to destroy.');
  });

  test('five imports by id, with no apply, plan no changes', async () => {
    for (const [address, id] of [
      ['maas_subnet.cluster', '3'],
      ['maas_subnet_ip_range.cluster_dhcp', '1'],
      ['maas_machine.cluster["set-hog"]', 'nbc6cx'],
      ['maas_machine.cluster["fast-skunk"]', 'sby3w7'],
      ['maas_machine.cluster["fast-heron"]', 'q6m3px'],
    ]) {
      await succeeds(tofu(['import', address, id]));
    }
    await expectNoChanges();
    expect(readJson(stateFile()).outputs).toEqual(readJson(HCL_STATE).outputs);
    expect(sandbox.simulator.writes()).toEqual([]);
  });

  test('a machine dropped from the group stops the plan', async () => {
    copyFileSync(HCL_STATE, stateFile());
    const app = readFileSync(join(project, 'main.ts'), 'utf8');
    writeFileSync(join(project, 'main.ts'), app.replace(/^.*fast.heron.*\n/gm, ''));
    await synth();

    const { exitCode, stderr } = await tofu(['apply', '-auto-approve']);
    expect(exitCode).toBe(1);
    expect(stderr).toMatch(/maas_machine\.cluster\["fast-heron"\]\s+has\s+(lifecycle\.)?prevent_destroy/);
    expect(sandbox.simulator.writes()).toEqual([]);
  });

  test('state, and a lock file that a synth has seen, survive deleting cdktf.out', async () => {
    await synth();
    await succeeds(tofu(['apply', '-auto-approve']));
    const lock = readFileSync(join(stack(), '.terraform.lock.hcl'), 'utf8');
    expect(lock).toContain('canonical/maas');

    rmSync(join(project, 'cdktf.out'), { recursive: true });
    expect(existsSync(stateFile())).toBe(true);
    await succeeds(sandbox.run('cdktf', ['synth'], { cwd: project }));

    expect(readFileSync(join(stack(), '.terraform.lock.hcl'), 'utf8')).toBe(lock);
    await succeeds(tofu(['init', '-lockfile=readonly']));
    await expectNoChanges();
  });

  test('a URL that ends in /api/2.0 is refused, with the remedy, before any request', async () => {
    for (const ending of ['/api/2.0', '/api/2.0/']) {
      const { exitCode, stderr } = await tofu(['plan'], {
        TF_VAR_maas_api_url: sandbox.simulator.url + ending,
      });
      expect(exitCode).toBe(1);
      expect(stderr).toMatch(/drop[^]*\/api\/2\.0/i);
    }
    expect(sandbox.simulator.requests).toEqual([]);
  });
});
