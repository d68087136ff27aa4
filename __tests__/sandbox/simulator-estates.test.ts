import { fleet, freshFrom, loadEstate, type Simulator, startSimulator } from '../../sandbox/simulator';

let simulator: Simulator;
beforeEach(async () => {
  simulator = await startSimulator({ estate: loadEstate('campus') });
});
afterEach(() => simulator.close());

const get = (path: string) => simulator.call<any>('GET', path).body;
const hostnames = (query: string) => get(`machines/?${query}`).map((machine) => machine.hostname);

test('an edit shows in every embedded copy', () => {
  simulator.call('PUT', 'fabrics/1/', { name: 'spine' });
  simulator.call('PUT', 'spaces/1/', { name: 'inner' });
  simulator.call('PUT', 'zones/rack-a/', { name: 'hall' });
  simulator.call('PUT', 'tags/worker/', { name: 'drone' });
  simulator.call('PUT', 'domains/1/', { name: 'site.example' });
  const text = JSON.stringify(simulator.snapshot());
  for (const old of ['"core"', '"internal"', '"rack-a"', '"worker"', 'campus.example']) {
    expect(text.includes(old) && old).toBe(false);
  }
  expect(get('machines/7n87kf/')).toMatchObject({ fqdn: 'cp-1.site.example', zone: { name: 'hall' } });
});

test('fields and statuses of a newer MAAS pass through', () => {
  const estate: any = loadEstate('lab');
  Object.assign(estate['machines/'][0], { novelty: 1, status: 99, status_name: 'Dreaming' });
  simulator.reset(estate);
  expect(get('machines/')).toEqual(estate['machines/']);
});

test('list filters narrow together, and repeat to widen', () => {
  expect(hostnames('id=87n866&id=7n87kf')).toEqual(['cp-1', 'cp-2']);
  expect(hostnames('mac_address=52:54:01:B4:DB:E4')).toEqual(['cp-2']);
  expect(hostnames('pool=k8s&zone=rack-b&domain=maas')).toEqual(['worker-1', 'worker-2']);
  expect(Object.keys(get('machines/?op=power_parameters&id=87n866'))).toEqual(['87n866']);
});

describe('fleet', () => {
  test('is the same every time, and loads unchanged', () => {
    simulator.reset(fleet(12));
    expect(simulator.snapshot()).toEqual(fleet(12));
  });

  test('has distinct Deployed machines with IPMI, two NICs and two disks', () => {
    const estate: any = fleet(300);
    const distinct = (pick) => new Set(estate['machines/'].flatMap(pick)).size;
    expect(distinct((m) => m.system_id)).toBe(300);
    expect(distinct((m) => m.ip_addresses)).toBe(300);
    expect(distinct((m) => m.interface_set.map((nic) => nic.mac_address))).toBe(600);
    expect(distinct((m) => m.blockdevice_set.map((disk) => disk.id))).toBe(600);
    expect(distinct((m) => estate['machines/?op=power_parameters'][m.system_id].power_address)).toBe(300);
    expect([distinct((m) => m.pool.name), distinct((m) => m.zone.name)]).toEqual([4, 3]);
    expect(new Set(estate['machines/'].map((m) => `${m.status_name} ${m.power_type}`))).toEqual(
      new Set(['Deployed ipmi']),
    );
  });

  test.each([-1, 1.5, 60_001])('refuses a size of %d', (size) => {
    expect(() => fleet(size)).toThrow('A fleet has 0 to 60000 machines');
  });
});

test.each(['lab', 'campus', 'campus-3.4'])(
  'freshFrom(%s) has the racks and their subnet under new ids',
  (name) => {
    const old: any = loadEstate(name);
    simulator.reset(freshFrom(old));
    const racks = get('rackcontrollers/');
    expect(racks.map((rack) => [rack.hostname, rack.ip_addresses])).toEqual(
      old['rackcontrollers/'].map((rack) => [rack.hostname, rack.ip_addresses]),
    );
    for (const rack of racks) expect(JSON.stringify(old).includes(rack.system_id)).toBe(false);

    const oldSubnet = old['rackcontrollers/'][0].interface_set[0].links[0].subnet;
    expect(get('subnets/')).toMatchObject([
      { cidr: oldSubnet.cidr, name: oldSubnet.cidr, vlan: { dhcp_on: false } },
    ]);
    expect(get('subnets/')[0].id).not.toBe(oldSubnet.id);
    expect([get('machines/'), get('ipranges/'), get('tags/')]).toEqual([[], [], []]);
    expect(get('boot-resources/').map((image) => image.name)).toContain('ubuntu/jammy');
  },
);
