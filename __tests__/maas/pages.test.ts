import { connectionFrom, estateFrom, MaasClient, readSnapshot } from '../../lib/maas';
import { fleet, type Simulator } from '../../sandbox/simulator';
import { clientFor, edit, failure, maas, owned } from './support';

const idsIn = (path: string) =>
  /^machines\/\?(?!op=)/.test(path) ? new URLSearchParams(path.split('?')[1]).getAll('id') : [];
const pages = ({ requests }: Simulator, status = 200) =>
  requests
    .filter((one) => one.status === status)
    .map(({ path }) => idsIn(path))
    .filter(({ length }) => length > 0);
const listing = (simulator: Simulator): any[] => edit(simulator, 'GET', 'machines/');

/** Runs `change` once, after the first page was served and before the second is. */
function afterFirstPage(simulator: Simulator, change: () => void) {
  let seen = 0;
  simulator.intercept(({ path }) => void (idsIn(path).length > 0 && ++seen === 2 && change()));
}

test('pages of at most 100 ask for each machine once, and hold all that one listing does', async () => {
  const { client, simulator } = await maas(fleet(430));
  const { machines } = await readSnapshot(client);
  expect(pages(simulator).map(({ length }) => length > 50 && length <= 100)).toEqual(new Array(8).fill(true));
  expect(pages(simulator).flat().sort()).toEqual(
    listing(simulator)
      .map(({ system_id }) => system_id)
      .sort(),
  );
  expect(simulator.requests.map(({ path }) => path)).not.toContain('machines/');
  expect(JSON.stringify(machines)).toBe(JSON.stringify(listing(simulator)));
});

test('what a page repeats is kept once', async () => {
  const [first, second]: any = (await readSnapshot((await maas(fleet(2))).client)).machines;
  expect(first.boot_interface).toBe(first.interface_set[0]);
  expect(first.boot_disk).toBe(first.blockdevice_set[0]);
  expect(first.boot_interface.links[0].subnet).toBe(second.boot_interface.links[0].subnet);
});

test.each([
  [undefined, 4],
  ['1', 1],
])('with MAASTF_PARALLELISM=%s, %i requests are under way at most', async (setting, most) => {
  const { simulator } = await maas(fleet(120));
  let [now, peak] = [0, 0];
  simulator.intercept(async () => {
    peak = Math.max(peak, ++now);
    await new Promise((resolve) => setTimeout(resolve, 3));
    now--;
  });
  const env = { MAAS_API_URL: simulator.url, MAAS_API_KEY: simulator.apiKey, MAASTF_PARALLELISM: setting };
  expect((await readSnapshot(owned(new MaasClient(connectionFrom(env))))).machines).toHaveLength(120);
  expect(peak).toBe(most);
});

test.each(['0', '33', 'many', '1.5'])('MAASTF_PARALLELISM=%s is refused', (MAASTF_PARALLELISM) => {
  const env = { MAAS_API_URL: 'http://maas.invalid/MAAS', MAAS_API_KEY: 'a:b:c', MAASTF_PARALLELISM };
  expect(() => connectionFrom(env)).toThrow('MAASTF_PARALLELISM is not a whole number from 1 to 32');
});

describe('a page that is too much', () => {
  test.each([504, 414])(
    'is asked for again in halves after a %i, and so are the later ones',
    async (status) => {
      const { client, simulator } = await maas(fleet(430));
      simulator.intercept(({ path }) => (idsIn(path).length > 20 ? { status, body: 'Too much' } : undefined));
      expect((await readSnapshot(client)).machines).toHaveLength(430);
      expect(pages(simulator).flat()).toHaveLength(430);
      expect(pages(simulator, status).filter(({ length }) => length > 50).length).toBeLessThanOrEqual(4);
    },
  );

  test('is asked for again in halves if no answer comes', async () => {
    const { simulator } = await maas(fleet(30));
    simulator.intercept(({ path }) => (idsIn(path).length > 10 ? new Promise(() => undefined) : undefined));
    expect((await readSnapshot(clientFor(simulator, { timeoutMs: 1000 }))).machines).toHaveLength(30);
  });

  test('ends the read if it has only one machine', async () => {
    const { client, simulator } = await maas(fleet(30));
    const [{ system_id: slow }] = listing(simulator);
    simulator.intercept(({ path }) => (idsIn(path).includes(slow) ? { status: 504, body: '' } : undefined));
    expect(await failure(readSnapshot(client))).toContain(`GET machines/?id=${slow} with 504`);
  });

  test("may be a filter's, which is then applied to pages of ids", async () => {
    const { client, simulator } = await maas(fleet(60));
    simulator.intercept(({ path }) =>
      path === 'machines/?pool=batch' ? { status: 504, body: '' } : undefined,
    );
    const { machines } = await readSnapshot(client, { machines: [{ by: 'pool', value: 'batch' }] });
    expect(machines.map(({ pool }) => pool?.name)).toEqual(new Array(15).fill('batch'));
  });
});

describe('between two pages', () => {
  async function reading(change: (simulator: Simulator, first: string, last: string) => void) {
    const { simulator } = await maas(fleet(110));
    const ids = listing(simulator).map(({ system_id }) => system_id);
    afterFirstPage(simulator, () => change(simulator, ids[0], ids[109]));
    const client = owned(new MaasClient({ url: simulator.url, apiKey: simulator.apiKey, parallelism: 1 }));
    const { estate, leftOut } = estateFrom(await readSnapshot(client));
    const powerLists = simulator.requests.filter(({ path }) => path === 'machines/?op=power_parameters');
    expect([powerLists.length, leftOut.filter(({ kind }) => kind === 'machine')]).toEqual([1, []]);
    return { estate, ids };
  }

  test('a machine that is deleted is gone, and not hidden', async () => {
    const { estate } = await reading((simulator, _, last) => edit(simulator, 'DELETE', `machines/${last}/`));
    expect(estate.all('machine')).toHaveLength(109);
  });

  test('a machine that is enlisted waits for the next read', async () => {
    const form = { architecture: 'amd64/generic', mac_addresses: '52:54:09:00:00:01', power_type: 'manual' };
    const { estate } = await reading((simulator) => edit(simulator, 'POST', 'machines/', form));
    expect(estate.all('machine')).toHaveLength(110);
  });

  test('a hostname that changes hands ends up with its new holder', async () => {
    const { estate, ids } = await reading((simulator, first, last) => {
      edit(simulator, 'PUT', `machines/${first}/`, { hostname: 'retired' });
      edit(simulator, 'PUT', `machines/${last}/`, { hostname: 'node-00001' });
    });
    expect(['retired', 'node-00001'].map((key) => estate.get('machine', key)?.id)).toEqual([
      ids[0],
      ids[109],
    ]);
  });
});

test('a machine that the power list lacks is found if the caller knows its id', async () => {
  const { client, simulator } = await maas(fleet(30));
  const [[id], ...others] = Object.entries(edit(simulator, 'GET', 'machines/?op=power_parameters'));
  const body = Object.fromEntries(others);
  simulator.intercept(({ path }) =>
    path === 'machines/?op=power_parameters' ? { status: 200, body } : undefined,
  );
  const { machines, power } = await readSnapshot(client, { knownIds: async () => [id] });
  expect([machines.length, power[id]?.power_user]).toEqual([30, 'maas']);
});

test('a machine that access rules keep out of its page is named as hidden', async () => {
  const { client, simulator } = await maas(fleet(30));
  const [{ system_id: hidden }] = listing(simulator);
  simulator.intercept(({ path }) =>
    idsIn(path).includes(hidden)
      ? { status: 200, body: edit(simulator, 'GET', `${path}&not_id=${hidden}`) }
      : undefined,
  );
  expect(estateFrom(await readSnapshot(client)).leftOut).toContainEqual(
    expect.objectContaining({ id: hidden, isHidden: true }),
  );
});
