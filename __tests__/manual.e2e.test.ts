/**
 * Runs every `maastf` command line of the manual on the sandbox. A line that needs more than an adopted `campus`
 * gets an entry in SITUATIONS.
 */
import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parse } from 'yaml';
import { installPackages } from '../sandbox';
import { freshFrom } from '../sandbox/simulator';
import { adoptedProject, emptyProject, type LiveProject } from './support';
import { codeBlocks, manualCommands } from './support/docs';
import { behindOurBack, get } from './workflows/apply/support';

const STATE = 'terraform.maas.tfstate';
const WRITES_TO_MAAS = /^(apply|restore|reinstall|release|decommission)\b(?!.*--(dry-run|check))/;

const blockOf = (page: string, language: string, text = '') =>
  codeBlocks(language).find((block) => block.page === `docs/${page}.md` && block.code.includes(text))!.code;

let closing: (() => unknown)[] = [];
afterEach(async () => {
  for (const close of closing) await close();
  closing = [];
});

async function untilTestEnds(made: Promise<LiveProject>) {
  const project = await made;
  closing.push(() => project.close());
  return project;
}
const campus = (...flags: string[]) => untilTestEnds(adoptedProject('campus-3.7', flags));
const emptyFolder = (estate = 'campus') => untilTestEnds(emptyProject(estate));

let shared: Promise<LiveProject> | undefined;
const sharedCampus = () => (shared ??= adoptedProject());
afterAll(async () => (await shared)?.close());

async function succeedIn(project: LiveProject, script: string, env: Record<string, string> = {}) {
  const result = await project.sandbox.run('bash', ['-eo', 'pipefail', '-c', script], {
    cwd: project.dir,
    env,
  });
  if (result.exitCode !== 0) throw new Error(`${script}\nended with ${result.exitCode}:\n${result.all}`);
  return result.stdout;
}

/** One new host, `node-1` of the group `rack` or `web-1` of `web`, as the line has it. */
async function newHost(line: string) {
  const [group, host] = line.includes('web') ? ['web', 'web-1'] : ['rack', 'node-1'];
  const project = await emptyFolder('empty-3.7');
  project.write({
    'inventory/site.yaml': `subnets: { lan: { cidr: 10.0.0.0/24 } }\ngroups: { ${group}: { deploy: { series: noble } } }\n`,
    [`inventory/${group}.csv`]: `hostname,mac,ip,power_type,power_address\n${host},52:54:00:00:00:01,10.0.0.11,ipmi,10.9.0.1\n`,
  });
  return project;
}

async function deployedHost(line: string) {
  const project = await newHost(line);
  await project.succeed(['apply', '--yes', '--allow', '*']);
  for (const [, hook] of line.matchAll(/ \.\/(\S+)/g)) {
    chmodSync(join(project.write({ [hook]: '#!/bin/sh\n' }).dir, hook), 0o755);
  }
  return project;
}

async function releasedHost(line: string) {
  const project = await deployedHost(line);
  behindOurBack(project, 'POST', `machines/${get(project, 'machines/')[0].system_id}/?op=release`);
  return project;
}

async function withPackages() {
  const project = await emptyFolder();
  await installPackages(project.dir);
  return project;
}

async function withOldState() {
  return (await emptyFolder()).write({ 'old.tfstate': (await sharedCampus()).read(STATE) });
}

async function withForeignPlan() {
  const project = await campus();
  const tofu = 'tofu -chdir=cdktf.out/stacks/maas';
  await project.succeed(['synth']);
  await succeedIn(project, `${tofu} init && ${tofu} plan -out=saved && ${tofu} show -json saved > plan.json`);
  return project;
}

async function withoutState() {
  const project = await campus();
  rmSync(join(project.dir, STATE));
  return project;
}

async function withSnapshot() {
  const project = await campus();
  await project.succeed(['state', 'rm', 'maas_zone.rack-b', '--yes']);
  return project;
}

/** Local state cannot be left locked, so this one is on a server that accepts any unlock. */
async function withStateServer() {
  const server = createServer(({ method }, reply) => reply.writeHead(method === 'GET' ? 404 : 200).end());
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  closing.push(() => server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return (await emptyFolder()).write({
    'inventory/project.yaml': `project: { backend: { type: http, url: '${url}' } }\n`,
  });
}

async function withHandEdit() {
  const project = await campus();
  behindOurBack(project, 'PUT', 'machines/nbaabd/', { description: 'Edited by hand' });
  return project;
}

async function withDeadController() {
  const project = await campus('--save-secrets');
  const { simulator } = project.sandbox;
  simulator.reset(freshFrom(simulator.snapshot()));
  return project;
}

/** The first that fits a line gives it a project, and the exit codes that the manual allows if 0 is not the only one. */
const SITUATIONS: [RegExp, (line: string) => Promise<LiveProject>, number[]?][] = [
  [/^(adopt|discover) .*typescript/, withPackages],
  [/^adopt .*--from-state/, withOldState],
  [/^adopt .*--rebind/, () => campus()],
  [/^(adopt|discover)/, () => emptyFolder()],
  [/^plan .*--from-json/, withForeignPlan],
  [/^apply .*--allow maas_machine\.(rack|web)/, newHost],
  [/--rebuild/, releasedHost],
  [/^(reinstall|release|decommission)/, deployedHost],
  [/^pull .*--dry-run|^drift .*--blame/, withHandEdit, [2]],
  [/^pull|--push/, withHandEdit],
  [/^restore .*--check/, () => campus('--save-secrets')],
  [/^restore/, withDeadController, [0, 2]],
  [/^export operator/, withoutState],
  [/^state (diff|rollback)/, withSnapshot],
  [/^state unlock/, withStateServer],
  [/^(check|synth|drift|plan|report|export|whois|ip|ls|completion|state list)\b/, sharedCampus],
  [/^/, () => campus()],
];

test.each(manualCommands())('maastf $line, of $page', async ({ line, args }) => {
  const [, situation, exitCodes = [0]] = SITUATIONS.find(([pattern]) => pattern.test(line))!;
  const project = await situation(line);
  project.sandbox.simulator.clearLog();
  const { exitCode, stdout, stderr } = await project.run(args, { typed: 'yes\n' });
  if (!exitCodes.includes(exitCode)) throw new Error(`It ended with ${exitCode}:\n${stdout}${stderr}`);
  expect(stderr).not.toMatch(/^error: /m);
  if (!WRITES_TO_MAAS.test(line)) expect(project.sandbox.simulator.writes()).toEqual([]);
});

test("the first hour's edit gets the plan that it shows, and GitHub's jobs apply it after a failure", async () => {
  const project = await campus();
  const { dir, simulator } = project.sandbox;
  const { jobs } = parse(blockOf('pipelines', 'yaml', 'jobs:'));
  const step = (name: string) => {
    const { run } = [...jobs.plan.steps, ...jobs.apply.steps].find((one) => one.name === name);
    return succeedIn(project, run, { RUNNER_TEMP: dir, ALLOW: `--allow 'maas_machine.k8s["cp-2"]'` });
  };
  const onMain = (command: string) => succeedIn(project, `git -C ../origin.git ${command}`);
  mkdirSync(join(project.dir, 'node_modules/.bin'), { recursive: true });
  symlinkSync(join(dir, 'bin/maastf'), join(project.dir, 'node_modules/.bin/maastf'));
  await succeedIn(
    project,
    `git config --global user.name test && git config --global user.email test@example.com
    ${blockOf('first-hour', 'sh', 'git init')}
    git clone --bare . ../origin.git && git remote add origin ../origin.git`,
  );

  const [before, after] = blockOf('first-hour', 'diff').replace(/^./gm, '').split('\n');
  project.edit('inventory/organisation.yaml', before, after);
  const shown = blockOf('first-hour', 'console').replace(/^\$ .*\n/, '');
  const { stdout } = await project.run(['plan']);
  expect(stdout.replace(simulator.url, 'http://maas.example.com:5240/MAAS')).toBe(shown);
  await succeedIn(project, 'git commit -am edit && git push origin main');
  await step('Plan');
  expect(await succeedIn(project, 'cat ../plan.md')).toContain('1 change: 1 safe.');

  simulator.intercept(({ method }) => (method === 'GET' ? undefined : 'drop'));
  await expect(step('Apply')).rejects.toThrow('ended with');
  await step('Commit what apply wrote');
  expect(await onMain('ls-tree -r --name-only main .maastf')).toBe('.maastf/journal.json\n');

  simulator.intercept(() => undefined);
  await step('Apply');
  await step('Commit what apply wrote');
  expect(get(project, 'zones/rack-a/').description).toBe('Room 9, rack-a');
  expect(await onMain('show main:maas.applied.json')).toContain('Room 9, rack-a');
  expect(await onMain('ls-tree -r --name-only main')).not.toMatch(/\.maastf|tfstate|node_modules/);
});
