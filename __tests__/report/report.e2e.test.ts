import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadEstate } from '../../sandbox/simulator';
import { edit, replayEdits } from '../maas/support';
import { adoptedProject, type LiveProject } from '../support';
import { rowOf, stirCampus, textOf } from './scenes';

const NO_TOFU = { env: { TERRAFORM_BINARY_NAME: 'no-such-tofu' } };

let project: LiveProject;
beforeEach(async () => (project = await adoptedProject()));
afterEach(() => project.close());

const page = () => project.read('maas-report.html');
const listings = () => project.sandbox.simulator.requests.filter(({ path }) => path === 'machines/');
const ownFiles = () =>
  Object.entries(project.files()).filter(([path]) => !/^(cdktf\.out|\.maastf|maas-report)|lock/.test(path));

test('the report shows drift and verdicts on their objects, from one read, with no write and no secret', async () => {
  const { simulator } = project.sandbox;
  replayEdits(simulator, 'drift-campus');
  edit(simulator, 'PUT', 'machines/gpsbcw/', { description: 'was bmc-secret-11, and virsh-secret' });
  project.edit('inventory/machines/k8s.yaml', '    cp-1:\n', '    cp-1:\n      role: etcd\n');
  // A hand edit alone is left as it is, so the plan needs a change on both sides to refuse.
  project.edit('inventory/machines/ceph.yaml', 'zone: rack-a', 'zone: default');
  const { findings } = (await project.run(['drift', '--json'])).json;
  const before = ownFiles();
  simulator.clearLog();

  const { json } = await project.succeed(['report', '--json']);
  expect(json).toMatchObject({
    file: join(project.dir, 'maas-report.html'),
    findings: findings.length,
    plan: 'refused',
    gaps: [],
  });
  expect(simulator.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  expect(listings()).toHaveLength(1);
  expect(ownFiles()).toEqual(before);

  const tables = textOf(page().slice(page().indexOf('<div id="results">')));
  expect(tables.match(/ Drift /g)!.length).toBe(findings.length + 1); // One is a column's title.
  expect(rowOf(page(), 'ceph-1')).toMatch(
    /Managed Drift zone rack-b in MAAS, default in code .*(Disruptive|Blocked) update/,
  );
  expect(rowOf(page(), 'cp-1')).toMatch(/Deployed .*etcd/);
  expect(rowOf(page(), 'stray')).toContain('Unknown Drift unmanaged');
  expect(rowOf(page(), '10.40.0.0/31')).toContain('2 free 0% of 2 ');
  expect(rowOf(page(), '2001:db8:14::/64')).toContain(
    '3 assigned 4,294,967,292 reserved 1.8 × 10¹⁹ unmanaged 256 free',
  );

  const power = (loadEstate('campus-3.7') as any)['machines/?op=power_parameters'];
  const passwords = Object.values(power).flatMap((one: any) => one.power_pass ?? []);
  expect(passwords).toHaveLength(10);
  const decoded = page().replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const secrets = [...passwords, 'rotated', simulator.apiKey.split(':')[2]];
  expect(secrets.filter((secret) => decoded.includes(secret))).toEqual([]);
});

test('when the plan fails there is still a report, from the same read, that says so', async () => {
  stirCampus(project);
  const { json, stderr } = await project.succeed(['report', '--json'], NO_TOFU);
  expect(json).toMatchObject({ plan: 'failed', changes: 0 });
  expect(stderr).toContain('warning: The plan could not be made');
  expect(textOf(page())).toMatch(/The plan could not be made.* no-such-tofu is not on PATH/);
  expect(rowOf(page(), 'ceph-1')).toContain('Changed in MAAS');
  expect(listings()).toHaveLength(1);

  project.write({ 'terraform.maas.tfstate': '{ not state' });
  await project.succeed(['report'], NO_TOFU);
  expect(textOf(page())).toContain('State could not be read');
  expect(rowOf(page(), 'ceph-1')).toContain('zone rack-b in MAAS');
  expect(page()).not.toContain(project.dir);
});

test('a machine that was deleted in MAAS is shown, and the plan is not passed off as whole', async () => {
  edit(project.sandbox.simulator, 'DELETE', 'machines/cahthb/');
  await project.succeed(['report']);
  expect(rowOf(page(), 'held')).toMatch(/Not in MAAS .*deleted .*Blocked/);
  expect(textOf(page())).toContain('The plan stopped at a blocked change');
});

test('--no-plan needs no OpenTofu, and only an earlier report is overwritten unasked', async () => {
  const report = (...flags: string[]) => project.run(['report', '--no-plan', ...flags], NO_TOFU);
  project.write({ 'notes.html': '<!doctype html>\n<p>mine' });
  for (const flags of [['notes.html'], ['inventory', '--force']]) {
    expect(await report('--out', ...flags)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('--out'),
    });
  }
  expect(project.read('notes.html')).toContain('mine');
  expect(project.sandbox.simulator.requests).toEqual([]);

  const done = { exitCode: 0, stdout: 'Wrote notes.html: 0 findings, no plan.\n', stderr: '' };
  expect(await report('--out', 'notes.html', '--force')).toEqual(done);
  project.write({ 'notes.html': project.read('notes.html').replaceAll('\n', '\r\n') });
  expect(await report('--out', 'notes.html')).toEqual(done);
  expect(textOf(project.read('notes.html'))).toMatch(/No drift .*--no-plan.* 100% in code/);

  await report('--out', 'new/folder/report.html');
  expect(existsSync(join(project.dir, 'new/folder/report.html'))).toBe(true);
});
