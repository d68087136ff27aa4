import { withAttrs } from '../../../lib/model/entry';
import { blueprintOf } from '../../../lib/engine/restore/blueprint';
import { loadEstate, startSimulator, type Simulator } from '../../../sandbox/simulator';
import { contentOf, loseEstate, machineCalled, runRefill } from './support';

jest.setTimeout(300_000);

let maas: Simulator;
beforeAll(async () => {
  maas = await startSimulator({ estate: loadEstate('empty'), retryAfterSeconds: 0 });
});
afterAll(() => maas.close());
afterEach(() => {
  maas.intercept(undefined);
  maas.hardware.bootIndexesRead = true;
  expect(maas.unknownRoutes).toEqual([]);
  expect(maas.hardwareActions).toEqual([]);
});

const machines = () => maas.call<any[]>('GET', 'machines/').body;
const placeOf = (text: string) => maas.writes().findIndex(({ path }) => path.includes(text));
const hasDhcp = () => maas.writes().some(({ form }) => 'dhcp_on' in form);
const failing = { status: 500, body: 'Oops.' };

describe('MAAS 3.4', () => {
  const inMemory = () =>
    machines()
      .filter((one) => one.status_name === 'Deployed')
      .filter((one) => one.ephemeral_deploy || one.physicalblockdevice_set.length === 0)
      .map(({ hostname }) => hostname);

  test('the simulator stores a host without disks as ephemeral when it is marked broken, and 3.7 does not', async () => {
    for (const version of ['3.4', '3.7'] as const) {
      await loseEstate(maas, 'lab', version);
      const form = { hostname: 'bare', deployed: 'true', architecture: 'amd64', power_type: 'manual' };
      const { body } = maas.call<any>('POST', 'machines/', { ...form, mac_addresses: '52:54:00:00:00:01' });
      maas.call('POST', `machines/${body.system_id}/?op=mark_broken`);
      expect(machineCalled(maas, 'bare').ephemeral_deploy).toBe(version === '3.4');
    }
  });

  test('every restored host boots from its disk, even one whose disks were never recorded', async () => {
    const { estate, secrets } = await loseEstate(maas, 'campus-3.4', '3.4');
    estate.delete('disk', 'cp-2/sda');
    await runRefill(maas, blueprintOf(estate, secrets));
    expect(machines().filter((one) => one.status_name === 'Deployed')).toHaveLength(7);
    expect(inMemory()).toEqual([]);
    expect(machineCalled(maas, 'cp-2').boot_disk.name).toBe('placeholder');
  });

  test('a host whose disk is refused is not marked broken, and DHCP waits for it', async () => {
    const { blueprint } = await loseEstate(maas, 'lab', '3.4');
    maas.intercept(({ path }) => (path.endsWith('blockdevices/') ? { status: 400, body: 'No.' } : undefined));
    await expect(runRefill(maas, blueprint)).rejects.toThrow('before turning DHCP on');
    expect([placeOf('mark_broken'), hasDhcp()]).toEqual([-1, false]);

    maas.intercept(undefined);
    await runRefill(maas, blueprint);
    expect(inMemory()).toEqual([]);
    expect(machineCalled(maas, 'set-hog').ip_addresses).toEqual(['10.0.0.2']);
  });

  test('what it lacks is not sent to it, and a reserved address stays out of use', async () => {
    const { estate, secrets } = await loseEstate(maas, 'campus', '3.4');
    const attrs = { ip: '10.10.1.99', mac: '52:54:00:00:00:99' };
    const reserved = { kind: 'reservedIp', key: 'pxe/printer', parent: 'pxe', attrs } as const;
    estate.set(reserved);
    const { context } = await runRefill(maas, blueprintOf(estate, secrets));
    expect(context.losses).toContainEqual(
      expect.objectContaining({ key: reserved.key, reason: expect.stringContaining('needs MAAS 3.6') }),
    );
    expect(maas.writes().filter(({ status }) => status >= 400)).toEqual([]);
    expect((await contentOf(maas)).addresses).toContain(reserved.attrs.ip);
  });
});

describe('a 500 while a host is being wired', () => {
  test.each(['mark_broken', 'link_subnet', 'mark_fixed'])('once, at %s, costs nothing', async (operation) => {
    const { blueprint } = await loseEstate(maas, 'lab');
    maas.intercept(({ path }) => {
      if (!path.endsWith(operation)) return undefined;
      maas.intercept(undefined);
      return failing;
    });
    expect((await runRefill(maas, blueprint)).losses).toEqual([]);
    expect(maas.writes().filter(({ status }) => status === 500)).toHaveLength(1);
    expect(machines().map((one) => [one.status_name, one.ip_addresses.length])).toEqual(
      Array(3).fill(['Deployed', 1]),
    );
  });

  test('every time leaves it Deployed, and the next run wires it', async () => {
    const { blueprint, reinstall } = await loseEstate(maas, 'lab');
    await runRefill(maas, blueprint);
    const whole = await contentOf(maas);

    reinstall();
    maas.intercept(({ path }) => (path.endsWith('link_subnet') ? failing : undefined));
    await expect(runRefill(maas, blueprint)).rejects.toThrow(/500: Oops.*run maastf restore again/);
    expect(machines().map((one) => one.status_name)).toEqual(Array(3).fill('Deployed'));
    expect(hasDhcp()).toBe(false);

    maas.intercept(undefined);
    await runRefill(maas, blueprint);
    expect(await contentOf(maas)).toEqual(whole);
  });
});

describe('hosts come first', () => {
  test('a selection, a script and a repository that MAAS refuses are left, and hold nothing up', async () => {
    const { blueprint } = await loseEstate(maas, 'campus');
    maas.hardware.bootIndexesRead = false;
    maas.intercept(({ method, path }) =>
      method === 'POST' && /^(scripts|package-repositories)\//.test(path) ? failing : undefined,
    );
    const { left } = await runRefill(maas, blueprint);
    expect([...new Set([...left.values()].map(({ step }) => step.kind))].sort()).toEqual([
      'bootSelection',
      'repository',
      'script',
    ]);
    const firstRefusal = maas.writes().findIndex(({ status }) => status >= 400);
    expect(maas.writes().findLastIndex(({ form }) => 'dhcp_on' in form)).toBeLessThan(firstRefusal);
    expect(machineCalled(maas, 'cp-1')).toMatchObject({ status_name: 'Deployed', power_type: 'ipmi' });
  });

  test('a selection is tried again until MAAS has read the index', async () => {
    const { blueprint } = await loseEstate(maas, 'campus');
    maas.hardware.bootIndexesRead = false;
    maas.intercept(() => {
      maas.hardware.bootIndexesRead = maas.writes().filter(({ status }) => status === 400).length > 1;
      return undefined;
    });
    expect((await runRefill(maas, blueprint, { retryFor: 120 })).left.size).toBe(0);
    expect(Object.keys(await contentOf(maas))).toContainEqual(
      expect.stringMatching(/^bootSelection .*jammy/),
    );
  });

  test("an attribute that MAAS refuses is named, and the host's others come back", async () => {
    const { blueprint } = await loseEstate(maas, 'campus');
    maas.intercept(({ form }) => (form.power_type === 'redfish' ? { status: 400, body: 'No.' } : undefined));
    const { losses } = await runRefill(maas, blueprint);
    expect(losses).toContainEqual(expect.objectContaining({ key: 'worker-1', attribute: 'power' }));
    expect(machineCalled(maas, 'worker-1').description).not.toContain('maastf restore');
    expect(hasDhcp()).toBe(true);
  });
});

test('with keepOwner no host is marked broken: each has an owner, and its address is reserved', async () => {
  const { estate, secrets } = await loseEstate(maas, 'lab');
  await runRefill(maas, blueprintOf(estate, secrets, { keepOwner: true }));
  expect(placeOf('mark_broken')).toBe(-1);
  expect(machines().map(({ owner }) => owner)).toEqual(Array(3).fill('admin'));
  expect((await contentOf(maas)).addresses).toEqual(expect.arrayContaining(['10.0.0.2', '10.0.0.4']));
});

test('the boot disk is the recorded one, though MAAS lets nobody choose it on a running host', async () => {
  const { estate, secrets } = await loseEstate(maas, 'campus');
  for (const disk of estate.children('disk', 'ceph-1'))
    estate.set(withAttrs(disk, { ...disk.attrs, boot: disk.attrs.name === 'sdf' }));
  await runRefill(maas, blueprintOf(estate, secrets));
  expect(machineCalled(maas, 'ceph-1').boot_disk.name).toBe('sdf');
});
