import { recordedFields } from '../../sandbox/conformance/compare';
import { actOut, setUpAsRecorded } from '../../sandbox/conformance/hardware';
import { type Exchange, loadScenario, scenarioNames } from '../../sandbox/conformance/scenario';
import { recordedSystemIds } from '../../sandbox/conformance/system-ids';
import { loadEstate, type Simulator, startSimulator } from '../../sandbox/simulator';
import { pythonJson } from '../../sandbox/simulator/wire';

let simulator: Simulator;
beforeEach(async () => {
  simulator = await startSimulator({ estate: loadEstate('empty') });
});
afterEach(() => simulator.close());

describe.each(['empty', 'lab', 'campus', 'campus-3.4', 'odd'])('estate %s', (name) => {
  test('every recorded GET gives the recorded reply', () => {
    simulator.reset(loadEstate(name));
    for (const [path, body] of Object.entries(loadEstate(name))) {
      expect({ path, ...simulator.call('GET', path) }).toEqual({ path, status: 200, body });
    }
  });

  test("a single object's reply equals its entry in the list", () => {
    const estate = loadEstate(name);
    simulator.reset(estate);
    const rows = Object.entries(estate)
      .filter(([path]) => path.endsWith('/') && path !== 'boot-resources/')
      .flatMap(([, body]) => (Array.isArray(body) ? body : []));
    expect(rows.length).toBeGreaterThan(10);
    for (const row of rows) {
      expect(simulator.call('GET', row.resource_uri.replace('/MAAS/api/2.0/', '')).body).toEqual(row);
    }
  });

  test('a snapshot holds the whole estate, and loads again unchanged', () => {
    simulator.reset(loadEstate(name));
    const snapshot = simulator.snapshot();
    // A subnet's addresses and free ranges follow from the rest.
    const stored = Object.entries(loadEstate(name)).filter(([path]) => !/^subnets\/\d/.test(path));
    expect(snapshot).toMatchObject(Object.fromEntries(stored));
    simulator.reset(snapshot);
    expect(simulator.snapshot()).toEqual(snapshot);
  });
});

// The same requests as in the conformance suite, but with no OpenTofu, so a failure here is the simulator's.
test.each(scenarioNames())('the requests of %s get the recorded answers', (name) => {
  const scenario = loadScenario(name);
  const estate = loadEstate(scenario.estate);
  simulator.reset(estate);
  setUpAsRecorded(simulator.hardware, recordedSystemIds(scenario));

  const send = (recorded: Exchange, asOnTheWire: boolean) => {
    const { method, path, form } = recorded;
    const before = recorded.status >= 400 && simulator.snapshot();
    const { status, body } = simulator.call(method, path, form);
    const error = asOnTheWire && typeof body === 'object' ? pythonJson(body) : body;
    expect({
      method,
      path,
      form,
      status,
      error: status >= 400 ? error : undefined,
      reply: 'reply' in recorded ? recordedFields(recorded.reply, body) : undefined,
    }).toEqual(recorded);
    if (before) expect(simulator.snapshot()).toEqual(before);
  };
  for (const step of scenario.steps) {
    if ('maas' in step) send(step.maas, false);
    if ('apply' in step) for (const write of step.apply.writes) send(write, true);
    if ('hardware' in step) actOut(step.hardware, simulator.hardware);
    if ('reset' in step) simulator.reset(loadEstate(step.reset));
  }
  expect(simulator.unknownRoutes).toEqual([]);
  expect(estate).toEqual(loadEstate(scenario.estate));
});
