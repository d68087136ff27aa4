import {
  canCreate,
  canDelete,
  canUpdate,
  createObject,
  deleteObject,
  estateFrom,
  providerCannotUpdate,
  readSnapshot,
  settingDefault,
  updateObject,
} from '../../lib/maas';
import { compareEntries } from '../../lib/model/diff';
import { KIND_NAMES } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { loadEstate } from '../../sandbox/simulator';
import { edit, failure, maas } from './support';
import { SAMPLES } from './write-samples';
import { attributesOf, sweep } from './write-sweep';

async function writer(estate = 'campus') {
  const { simulator, client, read } = await maas(estate);
  const get = async (kind: any, key: string): Promise<any> => (await read()).estate.get(kind, key);
  const target = async () => ({ client, live: (await read()).estate, secrets: new Map() });
  /** Sets attributes, and gives all of them as MAAS then has them. */
  const update = async (kind: any, key: string, attrs: object, named = Object.keys(attrs)) => {
    const entry = await get(kind, key);
    await updateObject(await target(), { ...entry, attrs: { ...entry.attrs, ...attrs } }, named);
    return (await get(kind, key))?.attrs;
  };
  return { simulator, client, get, target, update };
}

test.each(SAMPLES)(
  'every write of $kind $key reads back as written, and changes nothing else',
  async (sample) => {
    const { simulator, client } = await maas();
    // Reading without HTTP keeps the hundreds of reads quick.
    const get = async (path: string) => structuredClone(edit(simulator, 'GET', path));
    const direct: any = {
      connection: client.connection,
      get,
      list: get,
      getRefusal: async (path: string) => JSON.stringify(simulator.call('GET', path).body),
    };
    expect(await sweep(sample, client, () => readSnapshot(direct))).toEqual([]);
  },
);

test('the samples cover every create, update and delete', () => {
  const tried = SAMPLES.flatMap((sample) =>
    [...attributesOf(sample), sample.attrs && 'create', !sample.skip?.delete && 'delete'].map(
      (what) => `${sample.kind} ${what}`,
    ),
  );
  const offered = KIND_NAMES.flatMap((kind) =>
    [
      ...Object.keys(KINDS[kind].fields).filter((name) => canUpdate(kind, name)),
      ...(canCreate(kind) ? ['create'] : []),
      ...(canDelete(kind) ? ['delete'] : []),
    ].map((what) => `${kind} ${what}`),
  );
  // These depend on one another or on other objects, and most have a test below.
  expect(offered.filter((one) => !tried.includes(one)).sort()).toEqual([
    'bootSelection os',
    'dhcp enabled',
    'dhcp primaryRack',
    'dhcp relay',
    'dhcp secondaryRack',
    'domain isDefault',
    'setting create',
    'setting name',
    'staticRoute source',
    'vm annotations',
    'vm locked',
  ]);
});

test('DHCP goes from any arrangement to any other', async () => {
  const { update, get, target } = await writer();
  const none = { enabled: true, primaryRack: undefined, secondaryRack: undefined, relay: undefined };
  await deleteObject(await target(), await get('dhcp', 'core/14'));
  for (const attrs of [
    { primaryRack: 'infra-2', secondaryRack: 'infra-1' },
    { relay: 'core/40' },
    { primaryRack: 'infra-1' },
    { primaryRack: 'infra-2', secondaryRack: 'infra-1' },
    { enabled: false, primaryRack: 'infra-2', secondaryRack: 'infra-1' },
  ]) {
    expect(await update('dhcp', 'fabric-0/0', { ...none, ...attrs })).toEqual({ ...none, ...attrs });
  }
  expect(await update('dhcp', 'fabric-0/0', none, ['enabled'])).toMatchObject({
    enabled: true,
    secondaryRack: 'infra-1',
  });
  await deleteObject(await target(), await get('dhcp', 'fabric-0/0'));
  expect([await get('dhcp', 'fabric-0/0'), await get('dhcp', 'core/14')]).toEqual([undefined, undefined]);
});

test('a route moves to another subnet together with its gateway', async () => {
  const attrs = { source: 'pxe', gatewayIp: '10.10.0.1' };
  const { update, get } = await writer();
  await update('staticRoute', 'tenant-to-ceph', attrs);
  expect((await get('staticRoute', 'pxe-to-ceph')).attrs).toMatchObject(attrs);
});

test('a domain becomes the default, and stops being it only by that', async () => {
  const { update, get, target } = await writer();
  expect(await failure(update('domain', 'maas', { isDefault: false }))).toContain(
    'set isDefault on another domain',
  );
  expect((await update('domain', 'campus.example', { isDefault: true })).isDefault).toBe(true);
  expect((await update('domain', 'maas', { isDefault: false })).isDefault).toBe(false);
  await createObject(await target(), {
    kind: 'domain',
    key: 'a',
    attrs: { name: 'a.example', isDefault: true },
  });
  expect((await get('domain', 'a.example')).attrs.isDefault).toBe(true);
});

test('a snippet moves between a machine, a subnet and all of MAAS', async () => {
  const { update, simulator } = await writer();
  simulator.call('POST', 'machines/', {
    hostname: 'fresh',
    architecture: 'amd64/generic',
    power_type: 'manual',
    mac_addresses: '02:00:00:00:0f:01',
    commission: false,
  });
  for (const place of [{ machine: 'fresh' }, { subnet: 'tenant' }, {}, { subnet: 'pxe' }]) {
    const attrs = { subnet: undefined, machine: undefined, ...place };
    const { subnet, machine, value } = await update('dhcpSnippet', 'lease', attrs);
    expect({ subnet, machine, value }).toEqual({ ...attrs, value: 'default-lease-time 7200;' });
  }
});

test('a snippet that MAAS cannot show is named as the cause', async () => {
  const { update, get } = await writer();
  await expect(update('dhcpSnippet', 'lease', { subnet: undefined, machine: 'cp-2' })).rejects.toMatchObject({
    problems: [{ remedy: expect.stringContaining('a snippet for a machine that has been commissioned') }],
  });
  expect((await get('dhcpSnippet', 'lease')).attrs.machine).toBeUndefined();
});

test("a script's content and description change together, whatever its metadata block says", async () => {
  const content =
    '#!/bin/sh\n# --- Start MAAS 1.0 script metadata ---\n# description: Block\n# --- End MAAS 1.0 script metadata ---\n';
  const { update } = await writer();
  const attrs = { content, description: 'Ours' };
  expect(await update('script', '50-check-psu', attrs)).toMatchObject(attrs);
});

test('a reserved IP that MAAS refuses to make anew is put back', async () => {
  const { simulator, update, get } = await writer();
  edit(simulator, 'POST', 'reservedips/', { ip: '10.10.2.5', mac_address: '52:54:00:00:00:05' });
  expect(await failure(update('reservedIp', 'pxe/10.10.2.5', { ip: '10.10.3.5' }))).toContain(
    'outside the dynamic range',
  );
  expect((await get('reservedIp', 'pxe/10.10.2.5')).attrs.mac).toBe('52:54:00:00:00:05');
});

test('what MAAS would ignore is refused, and nothing is sent', async () => {
  const { simulator, update, get, target } = await writer('odd');
  edit(simulator, 'PUT', 'ipranges/1/', { comment: 'Ours' });
  const { live } = await target();
  const range = live.all('ipRange').find(({ id }) => id === '1')!;
  const source = live.all('bootSource').find(({ attrs }) => attrs.keyringData)!;
  simulator.clearLog();
  expect(await failure(update('ipRange', range.key, { comment: undefined }))).toContain('cannot clear');
  expect(await failure(update('bootSource', source.key, { keyringData: undefined }))).toContain(
    'cannot clear',
  );
  expect(await failure(update('machine', 'db-1', { cores: 1 }))).toContain('cannot change its cores');
  expect(await failure(deleteObject(await target(), await get('rack', 'maas-controller')))).toContain(
    'cannot delete',
  );
  const name: any = { kind: 'setting', key: 'maas_name', attrs: { name: 'maas_name', value: 'prod' } };
  expect(await failure(deleteObject(await target(), name))).toContain('no default');
  expect(simulator.writes()).toEqual([]);
});

test('the objects that the provider cannot update are known, and the API updates them', async () => {
  const { simulator, client, update } = await writer('odd');
  edit(simulator, 'PUT', 'subnets/3/', { disabled_boot_architectures: 'ipxe,pxe' });
  const snapshot = await readSnapshot(client);
  const found = estateFrom(snapshot)
    .estate.entries()
    .filter((entry) => providerCannotUpdate(snapshot, entry, entry));
  expect(found.map(({ kind, id }) => `${kind} ${id}`)).toEqual(['subnet 3', 'bootSource 2', 'device nxrasm']);
  expect(simulator.call('PUT', 'devices/nxrasm/', { description: 'x' }).status).toBe(400);
  expect((await update('device', 'container-1', { description: 'x' })).description).toBe('x');
  expect(edit(simulator, 'GET', 'devices/nxrasm/').parent).toEqual(expect.any(String));
});

test('every setting of MAAS 3.7 but its name has a default, which a new MAAS holds', async () => {
  const names = Object.keys(loadEstate('odd')).flatMap(
    (path) => /get_config&name=(.*)/.exec(path)?.[1] ?? [],
  );
  const { client } = await maas('empty');
  const { estate, settingDefaults } = estateFrom(await readSnapshot(client, { settings: names }));
  const held = estate.all('setting').filter(({ key }) => key !== 'maas_name');
  expect(held).toHaveLength(names.length - 1);
  expect(Object.fromEntries(settingDefaults)).toEqual(
    Object.fromEntries(held.map(({ key, attrs }) => [key, attrs.value])),
  );
  expect(
    ['3.4.10', '3.5.0', '3.6.1'].map((version) => settingDefault(version, 'default_distro_series')),
  ).toEqual(['focal', 'jammy', 'noble']);
});

test('text arrives as written, and what MAAS does to it is no difference', async () => {
  const { simulator, get, target, update } = await writer();
  const text = '  one\r\ntwo\n\n';
  for (const [kind, key, name, stored] of [
    ['machine', 'cp-2', 'description', 'one\r\ntwo'],
    ['dhcpSnippet', 'lease', 'value', '  one\ntwo\n\n'],
  ]) {
    expect((await update(kind, key, { [name]: text }))[name]).toBe(stored);
    expect(simulator.writes().at(-1)?.form?.[name]).toBe(text);
    const [now, { live }] = [await get(kind, key), await target()];
    const differences = (value: string) =>
      compareEntries({ ...now, attrs: { ...now.attrs, [name]: value } }, now, live, {});
    expect(differences(text)).toEqual([]);
    expect(differences('one\ntwo')).toHaveLength(1);
  }
});

test('an attribute that this version of MAAS ignores is reported', async () => {
  const { update } = await writer('campus-3.4');
  expect(await failure(update('machine', 'spare-arm', { isDpu: true }))).toContain('has no isDpu');
});

test("a fabric's untagged VLAN is given its VID, and not made again", async () => {
  const { get, target } = await writer();
  const { id } = await get('vlan', 'fabric-2/0');
  const attrs = { vid: 3, name: 'untagged', untagged: true };
  await createObject(await target(), { kind: 'vlan', key: 'fabric-2/3', parent: 'fabric-2', attrs });
  expect(await get('vlan', 'fabric-2/3')).toMatchObject({ id, attrs });
});
