import { inspect } from 'node:util';
import * as toolkit from '../lib/toolkit';
import { freshFrom, loadEstate } from '../sandbox/simulator';
import { adoptedProject, emptyProject, type LiveProject } from './support';
import { behindOurBack, change, get } from './workflows/apply/support';

let project: LiveProject;
let options: toolkit.ToolkitOptions;
let events: toolkit.ToolkitEvent[];

function use(opened: LiveProject) {
  [project, events] = [opened, []];
  options = { projectDir: project.dir, env: project.sandbox.env, onEvent: (event) => events.push(event) };
}
afterEach(async () => {
  jest.restoreAllMocks();
  await project.close();
});

test('the whole story runs through typed functions that print nothing and return no secret', async () => {
  use(await emptyProject('campus-3.7'));
  const { simulator } = project.sandbox;
  const spies = [
    jest.spyOn(process.stdout, 'write'),
    jest.spyOn(process.stderr, 'write'),
    jest.spyOn(console, 'log'),
    jest.spyOn(process, 'exit'),
  ];
  const results: unknown[] = [
    await toolkit.discover({ ...options, saveSecrets: true }),
    await toolkit.plan(options),
  ];
  expect(events).toContainEqual({ type: 'notice', message: expect.stringContaining('No state was found') });
  const adoption = await toolkit.adopt(options);
  expect(adoption).toMatchObject({ pending: [], refused: [] });

  behindOurBack(project, 'PUT', 'machines/87n866/', { power_parameters_power_pass: 'bmc-secret-new' });
  const drift = await toolkit.drift(options);
  expect(drift.findings).toMatchObject([{ key: 'cp-2', attribute: 'power.password', cause: 'maas' }]);
  const pulled = await toolkit.pull(options);
  expect(pulled.remaining).toEqual([]);

  change(project, ['machine', 'cp-2', { description: 'By the door' }]);
  const declined = await toolkit.apply({ ...options, approve: () => false });
  expect(declined).toMatchObject({ result: 'declined', changes: [{ key: 'cp-2' }] });
  expect(simulator.writes()).toEqual([]);
  const applied = await toolkit.apply({ ...options, approve: async ({ changes }) => changes.length === 1 });
  expect([applied.result, get(project, 'machines/87n866/').description]).toEqual(['applied', 'By the door']);

  simulator.reset(freshFrom(loadEstate('campus-3.7')));
  simulator.clearLog();
  const planned = await toolkit.restore({ ...options, approve: () => false });
  expect(planned.outcome).toBe('planned');
  expect(simulator.writes()).toEqual([]);

  results.push(adoption, drift, pulled, declined, applied, planned, await toolkit.checkRestore(options));
  expect(project.read('maas.secrets.json')).toContain('bmc-secret-new');
  expect(inspect([results, events], { depth: null, maxArrayLength: null })).not.toContain('bmc-secret');
  expect(events.some(({ type }) => type === 'progress')).toBe(true);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

test('a signal stops a read that hangs, and an apply, which the same call then finishes', async () => {
  use(await adoptedProject());
  const { simulator } = project.sandbox;
  const abortAt = (fits: (request: any) => boolean, answer?: Promise<never>) => {
    const controller = new AbortController();
    simulator.intercept((request) => {
      if (!fits(request)) return undefined;
      simulator.intercept(undefined);
      controller.abort();
      return answer;
    });
    return controller.signal;
  };
  const hanging = abortAt(({ path }) => path === 'machines/', new Promise(() => undefined));
  await expect(toolkit.drift({ ...options, signal: hanging })).rejects.toMatchObject({ name: 'AbortError' });

  change(project, ['machine', 'cp-2', { description: 'One' }], ['machine', 'cp-3', { description: 'Two' }]);
  const signal = abortAt(({ method }) => method === 'PUT');
  await expect(toolkit.apply({ ...options, signal, approve: () => true })).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(simulator.writes()).toHaveLength(1);
  expect(await toolkit.apply({ ...options, approve: () => true })).toMatchObject({
    changes: [{ key: 'cp-3' }],
  });
});
