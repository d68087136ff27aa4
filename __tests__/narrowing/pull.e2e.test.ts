// A pull of everything leaves the machines that agree out of its plans.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleet } from '../../sandbox/simulator';
import { shellQuote } from '../../sandbox/tools';
import { emptyProject, type LiveProject } from '../support';
import { behindOurBack, change, get } from '../workflows/apply/support';

let project: LiveProject;
beforeAll(async () => {
  project = await emptyProject(fleet(32));
  await project.succeed(['adopt']);
});
afterAll(() => project.close());

/** Pulls, and gives the machines that the last plan was narrowed to, or nothing if it was whole. */
async function pull() {
  const [spy, log] = ['spy', 'spy.log'].map((name) => join(project.sandbox.dir, name));
  writeFileSync(spy, `#!/bin/sh\necho "$@" >> ${shellQuote(log)}\nexec tofu "$@"\n`, { mode: 0o755 });
  const env = { TERRAFORM_BINARY_NAME: spy };
  const { stdout } = await project.sandbox.run('maastf', ['pull', '--json'], { cwd: project.dir, env });
  const plan = readFileSync(log, 'utf8')
    .match(/^plan .*/gm)!
    .at(-1)!;
  return { ...JSON.parse(stdout), planned: plan.match(/node-\d+/g)?.sort() };
}

const moveInMaas = (hostname: string, zone: string) =>
  behindOurBack(project, 'PUT', `machines/${get(project, `machines/?hostname=${hostname}`)[0].system_id}/`, {
    zone,
  });

test('it plans the machine that it takes and the one that the code changed, and finds what a whole plan finds', async () => {
  moveInMaas('node-00001', 'room-b');
  change(project, ['machine', 'node-00002', { zone: 'room-c' }]);
  const { planned, imported, pending } = await pull();
  expect([planned, imported]).toEqual([['node-00001', 'node-00002'], ['maas_machine.compute["node-00001"]']]);
  const whole = (await project.run(['plan', '--json'])).json.changes.map(({ address }: any) => address);
  expect([pending, whole]).toEqual(Array(2).fill(['maas_machine.storage["node-00002"]']));
});

test('it plans everything while the code renames a zone, which changes machines that agree with MAAS', async () => {
  moveInMaas('node-00004', 'room-b');
  change(project, ['zone', 'room-c', { name: 'hall-c' }]);
  const { planned, pending } = await pull();
  expect([planned, pending]).toEqual([
    undefined,
    expect.arrayContaining(['maas_machine.database["node-00003"]']),
  ]);
});
