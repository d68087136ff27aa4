import { estateFrom, readSnapshot } from '../../lib/maas';
import { fleet } from '../../sandbox/simulator';
import { clientFor, edit, failure, maas } from './support';

test('up to a page of machines costs the same requests, none of them twice', async () => {
  const paths = async (size: number) => {
    const { client, simulator } = await maas(fleet(size));
    expect((await readSnapshot(client)).machines).toHaveLength(size);
    return simulator.requests.map(({ method, path }) => `${method} ${path}`).sort();
  };
  const few = await paths(2);
  expect(await paths(25)).toEqual(few);
  expect(new Set(few).size).toBe(few.length);
  expect(few.filter((line) => !line.startsWith('GET '))).toEqual([]);
});

test('only machines with RAID, LVM or bcache get requests of their own', async () => {
  const { client, simulator } = await maas();
  await readSnapshot(client);
  const own = simulator.requests.map(({ path }) => path).filter((path) => /^(nodes|machines)\/\w/.test(path));
  expect(own.sort()).toEqual(['nodes/arbd4y/bcaches/', 'nodes/arbd4y/raids/', 'nodes/arbd4y/volume-groups/']);
  expect(simulator.unknownRoutes).toEqual([]);
});

test('MAAS is listing its machines while the caller works out which settings it wants', async () => {
  const { client, simulator } = await maas('lab');
  const asked = new Promise<void>((resolve) =>
    simulator.intercept(({ path }) => void (path === 'machines/' && resolve())),
  );
  const { settings } = await readSnapshot(client, {
    settings: () => asked.then(() => ['maas_name', 'from_the_future']),
  });
  expect(settings.get('maas_name')).toBe('maas');
  expect(settings.has('from_the_future')).toBe(false);
  expect(settings.has('upstream_dns')).toBe(true);
});

test('a key that would give partial lists is refused before anything is listed', async () => {
  const { simulator } = await maas();
  const client = clientFor({ url: simulator.url, apiKey: simulator.userApiKey });
  expect(await failure(readSnapshot(client))).toContain('belongs to deploy, who is no administrator');
  expect(simulator.requests).toHaveLength(1);
});

test('MAAS 3.4 has no reserved IPs, but any other absent list is an error', async () => {
  const { client, simulator } = await maas('campus-3.4');
  expect((await readSnapshot(client)).reservedIps).toEqual([]);
  simulator.intercept(({ path }) => (path === 'subnets/' ? { status: 404, body: 'Not Found' } : undefined));
  expect(await failure(readSnapshot(client))).toContain('GET subnets/ with 404');
  simulator.intercept(({ path }) => (path === 'machines/' ? { status: 200, body: {} } : undefined));
  expect(await failure(readSnapshot(client))).toContain('GET machines/ is not a list');
});

describe.each([
  ['resourcepools/', 'pool 1', (rows: any) => rows.filter(({ name }: any) => name !== 'k8s')],
  ['zones/', 'zone 2', (rows: any) => rows.filter(({ id }: any) => id !== 2)],
  ['domains/', 'the domain of api.campus.example', (rows: any) => rows.filter(({ id }: any) => id !== 1)],
  ['tags/', 'tag worker', (rows: any) => rows.filter(({ name }: any) => name !== 'worker')],
  ['spaces/', 'space oob', (rows: any) => rows.filter(({ name }: any) => name !== 'oob')],
  ['fabrics/', 'vlan 5004', (rows: any) => rows.filter(({ name }: any) => name !== 'core')],
  ['subnets/', 'subnet 2', (rows: any) => rows.filter(({ id }: any) => id !== 2)],
  ['rackcontrollers/', 'rack n7fhst', () => []],
  ['pods/', 'vmHost 13', () => []],
  ['machines/?op=power_parameters', 'the power settings of worker-1', ({ nbaabd: _, ...rest }: any) => rest],
])('when %s lacks %s', (short, gap, cut) => {
  async function cutting(times: number) {
    const { client, simulator } = await maas();
    const whole = estateFrom(await readSnapshot(client)).estate.entries();
    const body = cut(edit(simulator, 'GET', short));
    simulator.intercept(({ path }) =>
      path.split('&')[0] === short && times-- > 0 ? { status: 200, body } : undefined,
    );
    return { client, whole };
  }

  test('MAAS is read again', async () => {
    const { client, whole } = await cutting(1);
    expect(estateFrom(await readSnapshot(client)).estate.entries()).toEqual(whole);
  });

  test('the read is refused if that lasts', async () => {
    expect(await failure(readSnapshot((await cutting(Infinity)).client))).toContain(gap);
  });
});

test('a reference to an object that the model refuses is unknown, and takes no default', async () => {
  const snapshot: any = await readSnapshot((await maas()).client);
  snapshot.pools.find(({ name }: any) => name === 'k8s').name = '???';
  delete snapshot.power.nbaabd;
  const { estate, leftOut } = estateFrom(snapshot);
  expect([...(estate.get('machine', 'worker-1')?.unresolved ?? [])].sort()).toEqual(['pool', 'power']);
  expect(leftOut.map(({ name }) => name)).toContain('pool of worker-1');
});
