import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { estateFrom, readSnapshot, readSurvey } from '../../lib/maas';
import { collectionAt, COLLECTIONS } from '../../lib/maas/accounting/collections';
import { LOSSES } from '../../lib/maas/accounting/losses';
import { wordsIn } from '../../lib/maas/accounting/shape';
import { SHAPES } from '../../lib/maas/accounting/shapes';
import { repliesIn, unknownIn, walk } from '../../lib/maas/accounting/survey';
import { loadEstate } from '../../sandbox/simulator';
import { edit, maas } from './support';

const RECORDINGS = join(__dirname, '../../sandbox/recordings/maas');

test.each(readdirSync(RECORDINGS))('every collection and field of %s has a class', (file) => {
  const replies = Object.entries(JSON.parse(readFileSync(join(RECORDINGS, file), 'utf8')));
  expect(unknownIn(replies, true)).toEqual([]);
});

test('a field or a collection without a class is found, however deep', () => {
  const replies: any = structuredClone(loadEstate('campus'));
  replies['machines/'][0].physicalblockdevice_set[0].partitions[0].filesystem.quota = 1;
  replies['switches/'] = [];
  expect(unknownIn(Object.entries(replies))).toEqual(['partitionFilesystem.quota', 'switches/']);
});

test('a field has one class, and every shape and loss is used', () => {
  const shapes = Object.entries(SHAPES);
  const twice = shapes.flatMap(([name, { recorded, derived, volatile, notKept = {} }]) =>
    [...[recorded, derived, volatile].flatMap((list) => wordsIn(list)), ...Object.keys(notKept)]
      .filter((field, index, all) => all.indexOf(field) !== index)
      .map((field) => `${name}.${field}`),
  );
  expect(twice).toEqual([]);
  const collections = Object.values<any>(COLLECTIONS);
  const inner = shapes.flatMap(([, { parts, copies }]) => Object.values({ ...parts, ...copies }));
  expect(new Set([...inner, ...collections.flatMap(({ shape }) => shape ?? [])])).toEqual(
    new Set(Object.keys(SHAPES)),
  );
  const lost = shapes.flatMap(([, { notKept, alsoLost }]) => Object.values({ ...notKept, ...alsoLost }));
  expect(
    new Set([...lost, ...collections.flatMap(({ notKept }) => notKept ?? []), 'hiddenMachines']),
  ).toEqual(new Set(Object.keys(LOSSES)));
});

test('a change to any single value that is classed as recorded changes what is read', async () => {
  const [tried, noticed] = [new Set<string>(), new Set<string>()];
  const changed = (value: unknown) =>
    typeof value === 'boolean' ? !value : typeof value === 'number' ? value + 1 : `1${value}`;
  for (const name of ['campus', 'odd']) {
    const snapshot = await readSnapshot((await maas(name)).client);
    const objects = new Map<string, Set<any>>();
    for (const [path, reply] of repliesIn(snapshot)) {
      const add = (shape: string, object: object) =>
        objects.set(shape, (objects.get(shape) ?? new Set()).add(object));
      walk((collectionAt(path) as any).shape, reply, add, true);
    }
    const reading = () => JSON.stringify(estateFrom(snapshot).estate);
    const before = reading();
    for (const [shape, all] of objects) {
      for (const field of wordsIn(SHAPES[shape].recorded).filter((one) => !noticed.has(`${shape}.${one}`))) {
        const held = [...all].flatMap((one) =>
          typeof (one[field] ?? {}) === 'object' ? [] : [[one, one[field]]],
        );
        if (held.length === 0) continue;
        tried.add(`${shape}.${field}`);
        for (const [one, value] of held) one[field] = changed(value);
        if (reading() !== before) noticed.add(`${shape}.${field}`);
        for (const [one, value] of held) one[field] = value;
      }
    }
  }
  expect(tried.size).toBeGreaterThan(100);
  expect([...tried].filter((field) => !noticed.has(field))).toEqual([]);
});

test('the survey names what this MAAS has and no project keeps, with its holders', async () => {
  const estate: any = structuredClone(loadEstate('campus'));
  const [machine] = estate['machines/'];
  machine.address_ttl = 60;
  machine.blockdevice_set[0].partitions[0].tags = ['fast'];
  estate['boot-resources/'].push({ id: 90, name: 'rocky9', type: 'Uploaded', architecture: 'amd64/generic' });
  estate['files/'] = [{ filename: 'juju-state' }];
  const holdersOf = async (source: any) => {
    const { client } = await maas(source);
    const { notKept } = await readSurvey(client, await readSnapshot(client));
    return Object.fromEntries(
      notKept.map(({ what, holders }) => [
        Object.entries(LOSSES).find(([, loss]) => loss.what === what)![0],
        holders,
      ]),
    );
  };
  const plain = await holdersOf('campus');
  expect(plain).toEqual({ hardware: [], results: [], uuids: [], vmDisks: ['vm-1'] });
  expect(await holdersOf(estate)).toEqual({
    ...plain,
    addressTtl: [machine.hostname],
    partitionTags: [machine.hostname],
    images: ['rocky9'],
    files: ['juju-state'],
  });
});

test('odd is read whole', async () => {
  const { estate, leftOut, secrets } = await (await maas('odd')).read();
  const attrs = (kind: any, key: string): any => (estate.get(kind, key) as any)?.attrs;
  expect(leftOut.filter(({ reason }) => !/comes with MAAS|uses it internally/.test(reason))).toEqual([]);
  expect(estate.all('setting')).toHaveLength(66);
  expect(attrs('setting', 'remote_syslog').value).toBe('10.0.0.9:514');
  expect(secrets.get(attrs('setting', 'vcenter_password').value.variable)).toBe('setting-secret-1');
  expect(JSON.stringify(estate)).not.toContain('setting-secret-1');

  const names = estate.all('subnet').map((subnet) => subnet.attrs.name);
  expect([names.length, new Set(names).size]).toEqual([5, 4]);
  expect(estate.all('userReservedIp').map(({ attrs, implied }) => [attrs.ip, attrs.owner, implied])).toEqual([
    ['10.0.0.201', 'admin', true],
    ['10.0.0.202', 'admin', undefined],
  ]);
  expect(attrs('machine', 'dpu-1').isDpu).toBe(true);
  expect(attrs('machine', 'diskless-1').ephemeral).toBe(true);
  expect(attrs('machine', 'db-1')).toMatchObject({ owner: 'admin', annotations: { team: 'db' } });
  expect(attrs('machine', 'ready-1').specialFilesystems).toEqual([
    { fsType: 'tmpfs', mountPoint: '/scratch', mountOptions: 'size=4G' },
  ]);
  expect(attrs('device', 'container-1').machine).toBe('db-1');
  expect(attrs('device', 'switch-1').nics).toEqual([
    { name: 'mgmt0', mac: expect.any(String), ips: ['10.0.0.140'] },
    { name: 'mgmt1', mac: expect.any(String), ips: ['10.0.0.139'] },
  ]);
  expect(attrs('rack', 'maas-controller').nics).toMatchObject([{ ips: ['10.0.0.1'] }]);
  expect(attrs('vlan', 'trunk/3').untagged).toBe(true);
  expect(attrs('dnsRecord', 'odd.example/kube-api').data).toBe('');
  expect(attrs('script', '90-reset-raid')).toMatchObject({
    tags: ['noauto', 'storage'],
    hardwareType: 'storage',
    timeoutSeconds: 335,
  });
});

test('names and repeats that MAAS accepts are read, although a new object may not have them', async () => {
  const estate: any = structuredClone(loadEstate('campus'));
  estate['users/'].push({ username: 'a b', email: 'nowhere', is_superuser: false, is_local: true });
  estate['devices/'][0].hostname = 'CP-2';
  estate['dhcp-snippets/'].push({ ...estate['dhcp-snippets/'][0], id: 9 });
  estate['machines/'].find(({ hostname }: any) => hostname === 'cp-3').blockdevice_set[0].name =
    'cciss/c0 d0';
  const { simulator, read } = await maas(estate);
  for (let count = 0; count < 2; count++)
    edit(simulator, 'POST', 'dnsresourcerecords/', { fqdn: 't.maas', rrtype: 'TXT', rrdata: 'a' });
  const live = await read();
  expect(live.leftOut.filter(({ reason }) => !/comes with MAAS|uses it internally/.test(reason))).toEqual([]);
  expect(live.estate.get('user', 'a b')?.attrs.email).toBe('nowhere');
  expect(live.estate.get('disk', 'cp-3/cciss-c0 d0')).toBeDefined();
  expect(
    [live.estate.children('dnsRecord', 'maas'), live.estate.all('dhcpSnippet')].map(({ length }) => length),
  ).toEqual([2, 2]);
});
