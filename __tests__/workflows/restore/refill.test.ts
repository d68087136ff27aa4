import fc from 'fast-check';
import { withAttrs } from '../../../lib/model/entry';
import { Estate } from '../../../lib/model/estate';
import { blueprintOf } from '../../../lib/engine/restore/blueprint';
import { loadEstate, startSimulator, type Simulator } from '../../../sandbox/simulator';
import { contentOf, killAt, liveOf, loseEstate, machineCalled, runRefill } from './support';

jest.setTimeout(600_000);

let maas: Simulator;
beforeAll(async () => {
  maas = await startSimulator({ estate: loadEstate('empty'), retryAfterSeconds: 0 });
});
afterAll(() => maas.close());
afterEach(() => {
  maas.intercept(undefined);
  expect(maas.unknownRoutes).toEqual([]);
});

const lose = (name: string) => loseEstate(maas, name);

const opsOn = (hostname: string) => {
  const { system_id: id } = machineCalled(maas, hostname);
  return maas.writes().filter(({ path, form }) => path.includes(id) || JSON.stringify(form).includes(id));
};

const addresses = () => maas.call<any[]>('GET', 'ipaddresses/?all=true').body.map(({ ip }) => ip);

describe.each([
  ['lab', (writes: number) => Array.from({ length: writes - 1 }, (_, index) => index + 1)],
  [
    'campus',
    (writes: number) =>
      fc.sample(fc.noBias(fc.integer({ min: 1, max: writes - 1 })), { seed: 7, numRuns: 10 }),
  ],
])('a restore of %s that is killed after a write', (name, pointsOf) => {
  test('ends as one that never was, and is harmless meanwhile', async () => {
    const { blueprint, reinstall } = await lose(name);
    await runRefill(maas, blueprint);
    const [whole, writes] = [await contentOf(maas), maas.writes().length];
    expect(writes).toBeGreaterThan(20);

    for (const point of pointsOf(writes)) {
      reinstall();
      killAt(maas, (_, number) => number === point);
      await expect(runRefill(maas, blueprint)).rejects.toThrow('run maastf restore again');
      maas.intercept(undefined);
      const broken = maas.call<any[]>('GET', 'machines/').body.filter((one) => one.status_name === 'Broken');
      const serving = maas
        .call<any[]>('GET', 'fabrics/')
        .body.flatMap(({ vlans }) => vlans)
        .filter((one) => one.dhcp_on);
      expect(broken.map((one) => [one.power_type, serving.length])).toEqual(
        broken.slice(0, 1).map(() => ['manual', 0]),
      );

      await runRefill(maas, blueprint);
      expect({ point, ...(await contentOf(maas)) }).toEqual({ point, ...whole });
      expect(maas.writes().filter(({ status }) => status >= 400)).toEqual([]);
      expect(maas.hardwareActions).toEqual([]);
    }
  });
});

test.each(['campus', 'campus-3.4'])('%s comes back whole, but for what cannot', async (name) => {
  const { blueprint, before } = await lose(name);
  const { losses } = await runRefill(maas, blueprint);
  const after = await contentOf(maas);
  expect(losses).toEqual([]);

  const comparable = (content: any) =>
    Object.entries<any>(content)
      .filter(
        ([label]) =>
          !/^(region|raid|bcache|volumeGroup|logicalVolume|vmHost|vm|setting) |^bootSelection .*noble|fabric-[1-9]/.test(
            label,
          ),
      )
      .map(([label, attrs]) => {
        if (label.startsWith('disk')) return [label, [attrs.sizeGB, attrs.serial, attrs.idPath, attrs.boot]];
        if (label === 'link worker-1/eno1/pxe') return [label, { ...attrs, mode: 'static' }];
        if (!label.startsWith('machine')) return [label, attrs];
        // MAAS 3.4 has neither of the two flags.
        return [
          label,
          { isDpu: false, kernelCrashDump: false, ...attrs, status: Boolean(attrs.os), owner: undefined },
        ];
      });
  expect(Object.fromEntries(comparable(after))).toEqual(Object.fromEntries(comparable(before)));
  expect(['cp-1', 'rescued', 'worker-2', 'bad-dimm'].map((key) => after[`machine ${key}`].status)).toEqual([
    'Deployed',
    'Deployed',
    'New',
    'New',
  ]);
});

test('real power settings follow every mark_fixed, and DHCP follows all that hosts need', async () => {
  await runRefill(maas, (await lose('campus')).blueprint);
  const writes = maas.writes();
  const places = (test: (write: (typeof writes)[number]) => unknown) =>
    writes.flatMap((write, index) => (test(write) ? index : []));
  const power = places(({ form }) => form.power_type && form.power_type !== 'manual');
  expect(power).toHaveLength(9);
  expect(Math.min(...power)).toBeGreaterThan(Math.max(...places(({ path }) => path.endsWith('mark_fixed'))));
  const dhcp = places(({ form }) => 'dhcp_on' in form);
  expect(dhcp).toHaveLength(2);
  expect(
    Math.max(...places(({ path }) => /^(machines|nodes|ipaddresses|reservedips|dns)/.test(path))),
  ).toBeLessThan(dhcp[0]);
  expect(writes.at(-1)).toMatchObject({ method: 'DELETE', path: 'tags/maastf-restore/' });
  expect(maas.hardwareActions).toEqual([]);
});

test('a host is not marked broken once somebody has given MAAS its BMC', async () => {
  const { blueprint } = await lose('lab');
  maas.intercept(({ method, path }) => {
    if (method !== 'PUT' || !path.includes('/interfaces/')) return;
    const form = { power_type: 'ipmi', power_parameters_power_address: '10.30.0.9' };
    if (path.includes(machineCalled(maas, 'set-hog').system_id))
      maas.call('PUT', `machines/${path.split('/')[1]}/`, form);
  });
  const { losses } = await runRefill(maas, blueprint);
  expect(losses).toEqual([
    {
      kind: 'machine',
      key: 'set-hog',
      attribute: 'interfaces',
      reason: expect.stringContaining('switch the host off'),
    },
  ]);
  expect(opsOn('set-hog').map(({ path }) => path)).not.toContainEqual(expect.stringContaining('mark_broken'));
  expect(maas.hardwareActions).toEqual([]);
  expect(addresses()).toContain('10.0.0.2');
});

test('a refused link leaves its host Deployed, and its address reserved', async () => {
  const { blueprint } = await lose('lab');
  maas.intercept(({ form }) => (form.ip_address === '10.0.0.4' ? { status: 400, body: 'No.' } : undefined));
  const { losses } = await runRefill(maas, blueprint);
  expect(losses).toMatchObject([{ kind: 'link', key: 'fast-skunk/eno1/net-10-0-0-0-24' }]);
  expect(machineCalled(maas, 'fast-skunk')).toMatchObject({ status_name: 'Deployed', ip_addresses: [] });
  expect(addresses()).toContain('10.0.0.4');
});

test('the address of a running host that cannot be registered is reserved', async () => {
  const { estate, secrets } = await lose('lab');
  const host = estate.get('machine', 'fast-skunk')!;
  for (const { kind, key } of estate.family(host)) estate.delete(kind, key);
  estate.set(withAttrs(host, { ...host.attrs, mac: undefined }));
  await runRefill(maas, blueprintOf(estate, secrets));
  expect(machineCalled(maas, 'fast-skunk')).toBeUndefined();
  expect(addresses()).toContain('10.0.0.4');
});

test('DHCP stays off while a running host is not registered, and the next run finishes', async () => {
  const { blueprint } = await lose('lab');
  maas.intercept(({ form }) => (form.hostname === 'set-hog' ? { status: 400, body: 'No.' } : undefined));
  await expect(runRefill(maas, blueprint)).rejects.toThrow(
    /machine set-hog: .*400: No[^]*before turning DHCP on/,
  );
  expect(await contentOf(maas)).not.toHaveProperty(['dhcp fabric-0/0']);

  maas.intercept(undefined);
  const { losses } = await runRefill(maas, blueprint);
  expect(losses).toEqual([]);
  expect(machineCalled(maas, 'set-hog').ip_addresses).toEqual(['10.0.0.2']);
  expect(await contentOf(maas)).toHaveProperty(['dhcp fabric-0/0']);
});

test('a merge never writes to a machine that it did not register', async () => {
  const { blueprint } = await lose('campus');
  const add = (hostname: string, mac_addresses: string, deployed: string) =>
    maas.call('POST', 'machines/', {
      hostname,
      mac_addresses,
      deployed,
      commission: 'false',
      architecture: 'amd64/generic',
      power_type: 'manual',
    });
  add('cp-1', '52:54:00:2d:d2:b5', 'true');
  add('enlisted', '52:54:00:a5:31:21', 'false');
  add('stranger', '52:54:00:00:00:01', 'false');
  await runRefill(maas, blueprint, { commission: true });

  expect(['cp-1', 'enlisted', 'stranger'].flatMap(opsOn)).toEqual([]);
  expect(addresses()).toContain('10.10.1.1');
  // Neither bad-dimm, which was Broken, nor rescued: either may hold a system.
  expect(
    maas.hardwareActions.map(({ action, hostname, wasRunning }) => [action, hostname, wasRunning]),
  ).toEqual(
    ['held', 'just-racked', 'no-power', 'spare-arm'].map((hostname) => ['commission', hostname, false]),
  );
});

test('missing secrets cost a password, or the power settings of a driver that needs it', async () => {
  const { estate } = await lose('campus');
  const blueprint = blueprintOf(estate, new Map());
  await runRefill(maas, blueprint);
  const content = await contentOf(maas);
  expect(content['machine cp-1'].power).toMatchObject({ type: 'ipmi', address: '10.30.0.11', user: 'maas' });
  expect(content['machine cp-1'].power).not.toHaveProperty('password');
  expect(content['machine worker-1'].power).toEqual({ type: 'manual' });
  expect(blueprint.missingSecrets).toHaveLength(9);
  expect(blueprint.losses.filter(({ attribute }) => attribute === 'power')).toHaveLength(9);
});

test("NICs swap the names that MAAS gave them, and a VM's address and a device's are kept", async () => {
  const { estate, secrets } = await lose('campus');
  const change = (kind: any, key: string, attrs: object) => {
    const entry: any = estate.get(kind, key);
    estate.set(withAttrs(entry, { ...entry.attrs, ...attrs }));
  };
  change('interface', 'cp-2/eno1', { name: 'eth1' });
  change('interface', 'cp-2/eno2', { name: 'eth0' });
  change('vm', 'vm-1', { ip: '10.10.1.77' });
  change('device', 'pdu-a', { ips: ['10.10.0.9'] });
  change('domain', 'maas', { isDefault: false });
  change('domain', 'campus.example', { isDefault: true });
  await runRefill(maas, blueprintOf(estate, secrets));

  const content = await contentOf(maas);
  expect(content['interface cp-2/eth1'].mac).toBe(content['machine cp-2'].mac);
  expect(content['interface cp-2/eth0'].mac).toBe('52:54:01:b4:db:e4');
  expect(content['device pdu-a'].ips).toEqual(['10.10.0.9']);
  expect(content['domain campus.example'].isDefault).toBe(true);
  expect(content['machine worker-1'].domain).toBe('maas');
  expect(content.addresses).toContain('10.10.1.77');
});

test('no id selects anything: with all of them swapped the writes are the same', async () => {
  const { estate, secrets, blueprint, reinstall } = await lose('campus');
  const described = () =>
    maas.writes().map(({ method, path, form: { password, ...form } }) => [method, path, form]);
  await runRefill(maas, blueprint);
  const writes = described();
  const { estate: restored } = await liveOf(maas);

  reinstall();
  const misleading = estate.entries().map((entry, index) => {
    const others = restored.all(entry.kind);
    return { ...entry, id: others[index % others.length]?.id ?? entry.id };
  });
  await runRefill(maas, blueprintOf(new Estate(misleading), secrets));
  expect(described()).toEqual(writes);
});
