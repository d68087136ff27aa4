import { editInventory } from '../../../lib/inventory';
import { adoptedProject, type LiveProject } from '../../support';
import { behindOurBack, brief, change, get } from './support';

let project: LiveProject;
beforeEach(async () => (project = await adoptedProject('lab-3.7')));
afterEach(() => project.close());

const valuesOf = ({ changes }: any, key: string) =>
  changes.filter((one: any) => one.key === key).flatMap(({ values }: any) => values);

test("a plan opens with its MAAS, and shows new and edited values in the inventory's words", async () => {
  project.write({
    'inventory/new.yaml': [
      'subnets:\n  extra: { cidr: 10.9.0.0/24, gatewayIp: 10.9.0.1 }',
      'settings:\n  ntp_servers: ntp.example\n  vcenter_password: { variable: vcenter }',
      'dhcpSnippets:\n  keyed: { value: "key hunter2-in-text;" }\n',
    ].join('\n'),
  });
  change(project, ['machine', 'set-hog', { minKernel: 'ga-24.04', description: 'Head node' }]);
  const env = { TF_VAR_vcenter: 'hunter2-in-variable' };
  const [text, markdown, json] = [
    await project.run(['plan'], { env }),
    await project.run(['plan', '--format', 'markdown'], { env }),
    await project.run(['plan', '--json'], { env }),
  ];
  const { url } = project.sandbox.simulator;
  expect(text.stdout.split('\n')[0]).toMatch(new RegExp(`^Plan for MAAS .*at ${url} \\(3\\.7`));
  expect(markdown.stdout.replaceAll('\\', '')).toMatch(
    new RegExp(`^### MAAS plan\\n\\nPlan for MAAS .*${url}`),
  );
  expect(json.json.maas).toMatchObject([{ url, stacks: ['maas'] }]);

  for (const line of [
    'gatewayIp: 10.9.0.1',
    'minKernel: "" -> ga-24.04',
    'description: "" -> Head node',
    'value: ntp.ubuntu.com -> ntp.example',
  ]) {
    expect(text.stdout).toContain(line);
  }
  expect(markdown.stdout.replaceAll('\\', '')).toContain('gatewayIp: 10.9.0.1');
  expect(valuesOf(json.json, 'extra')).toContainEqual({ attribute: 'cidr', to: '10.9.0.0/24' });
  expect(valuesOf(json.json, 'ntp_servers')).toContainEqual({
    attribute: 'value',
    from: 'ntp.ubuntu.com',
    to: 'ntp.example',
  });
  expect(valuesOf(json.json, 'keyed')).toContainEqual({ attribute: 'value', to: '(secret)' });
  expect(json.json.changes.flatMap(({ edits }: any) => edits)).toContainEqual({
    attribute: 'min_hwe_kernel',
    from: 'nothing',
    to: 'ga-24.04',
  });
  expect(text.stdout + markdown.stdout + json.stdout).not.toContain('hunter2');
});

test('--target applies one object with what it needs, and the other edits stay pending', async () => {
  project.write({ 'inventory/new.yaml': 'zones:\n  east: {}\n  west: {}\ntags:\n  gpu: {}\n  ssd: {}\n' });
  change(
    project,
    ['machine', 'set-hog', { zone: 'east', tags: ['gpu'] }],
    ['machine', 'fast-skunk', { zone: 'west', description: 'Waits', tags: ['ssd'] }],
  );
  const { stdout } = await project.succeed(['apply', '--yes', '--target', 'set-hog']);
  expect(stdout).toContain('Narrowed to set-hog');
  expect(get(project, 'machines/nbc6cx/')).toMatchObject({ zone: { name: 'east' }, tag_names: ['gpu'] });
  expect(get(project, 'machines/sby3w7/')).toMatchObject({ description: '', tag_names: [] });
  expect(get(project, 'zones/').map(({ name }: any) => name)).toEqual(['default', 'east']);

  const { findings } = (await project.run(['drift', '--json'])).json;
  expect(findings.map(({ key, attribute, cause }: any) => `${key} ${attribute} ${cause}`).sort()).toEqual([
    'fast-skunk description code',
    'fast-skunk tags code',
    'fast-skunk zone code',
    'ssd null code',
    'west null code',
  ]);
});

test("a target with only an edit through the API takes none of OpenTofu's changes along", async () => {
  project.write({
    'inventory/new.yaml': 'zones:\n  east: {}\n',
  });
  change(
    project,
    ['machine', 'fast-skunk', { zone: 'east' }],
    ['machine', 'set-hog', { description: 'Head node' }],
  );
  const { json } = await project.run(['plan', '--json', '--target', 'machine.set-hog']);
  expect([json.targets, brief(json)]).toEqual([
    ['machine.set-hog'],
    [expect.stringMatching(/"set-hog"\] api-update safe/)],
  ]);
  expect((await project.run(['plan', '--target', 'set-hgo'])).stderr).toContain('did you mean set-hog?');
});

const pending = async () =>
  (await project.run(['drift', '--json'])).json.findings.map(
    ({ key, attribute, cause }: any) => `${key} ${attribute} ${cause}`,
  );

test('--target deletes one dropped machine, and leaves another', async () => {
  const editor = editInventory(project.dir);
  for (const key of ['set-hog', 'fast-skunk']) editor.remove('machine', key);
  editor.save();
  const refused = await project.run(['apply', '--yes', '--json', '--target', 'set-hog']);
  expect([refused.exitCode, brief(refused.json)]).toEqual([
    3,
    [expect.stringMatching(/"set-hog"\] delete destructive/)],
  ]);
  await project.succeed(['apply', '--yes', '--target', 'set-hog', '--allow', 'set-hog']);
  expect(project.sandbox.simulator.writes().map(({ method, path }) => `${method} ${path}`)).toEqual([
    'DELETE machines/nbc6cx/',
  ]);
  expect(await pending()).toEqual(['fast-skunk null code']);
});

test('--target moves a machine to another group, without a write to MAAS', async () => {
  const editor = editInventory(project.dir);
  editor.set('machine', 'set-hog', 'group', 'heads');
  editor.set('machine', 'fast-skunk', 'description', 'Waits');
  editor.save();
  const { json } = await project.succeed(['apply', '--yes', '--json', '--target', 'set-hog']);
  expect(brief(json)).toEqual(['maas_machine.heads["set-hog"] move safe']);
  expect(project.sandbox.simulator.writes()).toEqual([]);
  expect(brief((await project.run(['plan', '--json'])).json)).toEqual([
    expect.stringMatching(/"fast-skunk"\] api-update/),
  ]);
});

test('--target deploys one machine, and leaves another Ready', async () => {
  for (const id of ['nbc6cx', 'sby3w7'])
    for (const op of ['release', 'commission']) behindOurBack(project, 'POST', `machines/${id}/?op=${op}`);
  await project.succeed(['pull']);
  change(
    project,
    ['machine', 'set-hog', { deploy: { series: 'noble' } }],
    ['machine', 'fast-skunk', { deploy: { series: 'noble' } }],
  );
  await project.succeed(['apply', '--yes', '--target', 'set-hog', '--allow', 'set-hog']);
  expect(['nbc6cx', 'sby3w7'].map((id) => get(project, `machines/${id}/`).status_name)).toEqual([
    'Deployed',
    'Ready',
  ]);
  expect(await pending()).toEqual(['fast-skunk null code']);
});
