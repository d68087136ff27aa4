import { loadEstate, type Simulator, startSimulator } from '../../sandbox/simulator';
import { costInMs, Workers } from '../../sandbox/simulator/latency';
import { signature } from '../support/maas-api';

let simulator: Simulator;
beforeEach(async () => {
  simulator = await startSimulator({ estate: loadEstate('campus') });
});
afterEach(() => simulator.close());

const send = (path: string, init: RequestInit = {}, authorization = signature(simulator.apiKey)) =>
  fetch(`${simulator.url}/api/2.0/${path}`, { ...init, headers: { authorization } });
const createZone = (name: string) => send('zones/', { method: 'POST', body: new URLSearchParams({ name }) });
const hasZone = (name: string) => simulator.call('GET', `zones/${name}/`).status === 200;

describe('OAuth', () => {
  test.each([
    [{}, 200],
    [{ consumer_key: 'other' }, 401],
    [{ token: 'other' }, 401],
    [{ signature: '&other' }, 401],
    [{ signature_method: 'HMAC-SHA1' }, 401],
    [{ timestamp: 1 }, 401],
    [{ nonce: '' }, 401],
  ])('a signature with %j gets %i', async (overrides, status) => {
    expect((await send('zones/', {}, signature(simulator.apiKey, overrides))).status).toBe(status);
  });

  test('a nonce works once', async () => {
    const header = signature(simulator.apiKey);
    expect((await send('zones/', {}, header)).status).toBe(200);
    expect((await send('zones/', {}, header)).status).toBe(401);
  });

  test('only the version is open to all', async () => {
    expect((await send('version/', {}, '')).status).toBe(200);
    expect((await send('zones/', {}, '')).status).toBe(401);
  });

  test('a non-admin gets partial lists, no secrets and no edits', async () => {
    const asUser = (path: string, init?: RequestInit) => send(path, init, signature(simulator.userApiKey));
    expect(await (await asUser('users/?op=whoami')).json()).toMatchObject({ is_superuser: false });
    const machines: any = await (await asUser('machines/')).json();
    expect(machines.map((machine) => machine.owner)).toEqual(Array(6).fill(null));
    expect(await (await asUser('rackcontrollers/')).json()).toEqual([]);
    for (const path of ['machines/?op=power_parameters', 'pods/13/?op=parameters', 'boot-sources/']) {
      expect((await asUser(path)).status).toBe(403);
    }
    expect((await asUser('zones/rack-a/', { method: 'DELETE' })).status).toBe(403);
  });
});

test('the log has what clients sent, in either encoding, and not what call() did', async () => {
  const body = new FormData();
  body.append('add', '6qk48p');
  body.append('add', 'cahthb');
  await send('tags/worker/?op=update_nodes', { method: 'POST', body });
  await createZone('default');
  await send('zones/');
  simulator.call('POST', 'zones/', { name: 'quiet' });

  expect(simulator.requests).toHaveLength(3);
  expect(simulator.writes()).toEqual([
    {
      method: 'POST',
      path: 'tags/worker/?op=update_nodes',
      form: { add: ['6qk48p', 'cahthb'] },
      status: 200,
    },
    {
      method: 'POST',
      path: 'zones/',
      form: { name: 'default' },
      status: 400,
      error: '{"name": ["Physical zone with this Name already exists."]}',
    },
  ]);
  simulator.clearLog();
  expect(simulator.requests).toEqual([]);
});

test('a setting arrives as JSON, whatever its type', async () => {
  expect(await (await send('maas/?op=get_config&name=upstream_dns')).text()).toBe('"9.9.9.9"');
  expect(await (await send('maas/?op=get_config&name=http_proxy')).text()).toBe('null');
});

test('a route that the simulator lacks is a 501 and is remembered; one that MAAS lacks is a 404', async () => {
  expect((await send('notifications/')).status).toBe(501);
  expect((await send('machines/87n866/?op=details')).status).toBe(501);
  expect((await send('zones')).status).toBe(404);
  expect((await fetch(simulator.url.replace('/MAAS', '/api/2.0/version/'))).status).toBe(404);
  simulator.reset(loadEstate('campus-3.4'));
  expect((await send('reservedips/')).status).toBe(404);
  expect(simulator.unknownRoutes).toEqual(['GET notifications/', 'GET machines/87n866/?op=details']);
});

describe('faults', () => {
  test.each([
    ['drop', false],
    ['drop-after', true],
    ['truncate', true],
  ] as const)('%s fails the client; served: %s', async (fault, served) => {
    simulator.intercept(() => fault);
    await expect(createZone('lost').then((reply) => reply.text())).rejects.toThrow();
    expect(hasZone('lost')).toBe(served);
  });

  test('an injected reply takes the place of the write, until the interceptor is cleared', async () => {
    simulator.intercept(async ({ form }) =>
      form.name === 'late' ? { status: 503, headers: { 'retry-after': '1' }, body: 'busy' } : undefined,
    );
    const reply = await createZone('late');
    expect([reply.status, reply.headers.get('retry-after'), await reply.text()]).toEqual([503, '1', 'busy']);
    expect(hasZone('late')).toBe(false);
    expect((await createZone('other')).status).toBe(200);
    simulator.intercept(undefined);
    expect((await createZone('late')).status).toBe(200);
  });
});

test.each([
  ['machines/87n866/', 190],
  ['machines/', 190 + 30 * 14],
  ['machines/?pool=ceph', 220],
  ['machines/?op=power_parameters', 2 * 14],
  ['machines/87n866/?op=power_parameters', 20],
  ['machines/?id=87n866&id=nbaabd', 250],
  ['subnets/', 20],
])('with latency, %s costs %i ms', (path, cost) => {
  expect(costInMs(path, simulator.call('GET', path).body)).toBe(cost);
});

test('with latency, addresses cost 2 ms each in a subnet, and 25 ms each in ipaddresses/', () => {
  const addresses = new Array(100).fill({});
  expect(costInMs('subnets/1/?op=ip_addresses', addresses)).toBe(200);
  expect(costInMs('ipaddresses/?all=true', addresses)).toBe(2500);
});

test.each([
  [1, [300, 400, 500, 600]],
  [2, [300, 100, 200, 300]],
  [4, [300, 100, 100, 100]],
])('%i workers answer four requests at %j', (count, times) => {
  const workers = new Workers(count);
  expect([300, 100, 100, 100].map((cost) => workers.serve(0, cost))).toEqual(times);
});
