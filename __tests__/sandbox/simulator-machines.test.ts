import { type FormValues, loadEstate, type Simulator, startSimulator } from '../../sandbox/simulator';

let simulator: Simulator;
beforeEach(async () => {
  simulator = await startSimulator({ estate: loadEstate('campus') });
});
afterEach(() => simulator.close());

function ok(method: string, path: string, form?: FormValues) {
  const reply = simulator.call<any>(method, path, form);
  expect(reply.status < 300 ? undefined : reply).toBeUndefined();
  return reply.body;
}
const machine = (id: string) => ok('GET', `machines/${id}/`);
const actions = () =>
  simulator.hardwareActions.map(({ action, hostname, wasRunning }) => [action, hostname, wasRunning]);
const NEW = {
  hostname: 'n',
  architecture: 'amd64',
  mac_addresses: '52-54-00-00-00-01',
  power_type: 'manual',
};
const IPMI = { power_type: 'ipmi', power_parameters_power_address: '10.30.0.99' };

test('a machine goes from nothing to Deployed and back, and each action is remembered', () => {
  const { system_id: id, status_name } = ok('POST', 'machines/', { ...NEW, ...IPMI });
  expect(status_name).toBe('Commissioning');
  expect(machine(id)).toMatchObject({
    status_name: 'Ready',
    boot_disk: { name: 'sda' },
    boot_interface: { vlan: { id: 5001 } },
  });

  ok('POST', `nodes/${id}/interfaces/eth0/?op=link_subnet`, { mode: 'AUTO', subnet: 1 });
  expect(ok('POST', 'machines/?op=allocate', { name: 'n' }).system_id).toBe(id);
  ok('POST', `machines/${id}/?op=deploy`);
  // The first address past the gateway, the reserved range and both racks.
  expect(machine(id)).toMatchObject({
    status_name: 'Deployed',
    distro_series: 'noble',
    ip_addresses: ['10.10.0.22'],
  });

  ok('POST', `machines/${id}/?op=rescue_mode`);
  expect(machine(id).status_name).toBe('Rescue mode');
  ok('POST', `machines/${id}/?op=exit_rescue_mode`);
  expect(ok('POST', `machines/${id}/?op=release`).status_name).toBe('Releasing');
  expect(machine(id)).toMatchObject({ status_name: 'Ready', owner: null, ip_addresses: [] });
  expect(actions()).toEqual([
    ['commission', 'n', false],
    ['deploy', 'n', false],
    ['rescue', 'n', true],
    ['power', 'n', true],
    ['release', 'n', true],
  ]);
});

test('without auto, a host finishes or fails only when told', () => {
  simulator.hardware.auto = false;
  const id = simulator.hardware.enlist({
    mac: '52:54:00:00:00:02',
    hostname: 'found',
    power: { type: 'manual' },
  });
  expect(machine(id).status_name).toBe('New');
  ok('POST', `machines/${id}/?op=commission`);
  expect(machine(id).status_name).toBe('Commissioning');
  simulator.hardware.finish(id);
  ok('POST', `machines/${id}/?op=deploy`);
  simulator.hardware.fail('found');
  expect(machine(id).status_name).toBe('Failed deployment');
  expect(() => simulator.hardware.finish(id)).toThrow('nothing to finish');
});

describe('a running host that is registered again', () => {
  test('gets a bond, a VLAN and a bridge back with no action on the hardware', () => {
    const macs = ['52:54:00:00:00:01', '52:54:00:00:00:02'];
    const { system_id: id, interface_set } = ok('POST', 'machines/', {
      ...NEW,
      mac_addresses: macs,
      deployed: true,
    });
    const nics = `nodes/${id}/interfaces/`;
    const parents = interface_set.map((nic) => nic.id);
    ok('POST', `machines/${id}/?op=mark_broken`);
    ok('PUT', `${nics}eth0/`, { vlan: 5002 });
    expect(simulator.call('POST', `${nics}?op=create_bond`, { name: 'bond0', parents }).body).toEqual({
      parents: ['All parents must belong to the same VLAN.'],
    });
    ok('PUT', `${nics}eth1/`, { vlan: 5002 });
    const bond = ok('POST', `${nics}?op=create_bond`, {
      name: 'bond0',
      parents,
      bond_mode: '802.3ad',
      mtu: 9000,
    });
    const vlan = ok('POST', `${nics}?op=create_vlan`, { parent: bond.id, vlan: 5004 });
    const bridge = ok('POST', `${nics}?op=create_bridge`, { name: 'br-tenant', parent: vlan.id });
    const link = (ip_address: string) =>
      simulator.call('POST', `${nics}${bridge.id}/?op=link_subnet`, { mode: 'STATIC', subnet: 2, ip_address })
        .status;
    expect([link('10.88.88.101'), link('10.88.88.200'), link('10.88.88.103')]).toEqual([404, 400, 200]);
    ok('POST', `machines/${id}/?op=mark_fixed`);

    const shape = ({ type, params, effective_mtu, links, vlan }) => [
      type,
      params,
      effective_mtu,
      links[0]?.mode,
      vlan.id,
    ];
    expect(machine(id).interface_set.map(shape)).toEqual(machine('nbaabd').interface_set.slice(2).map(shape));
    expect(machine(id)).toMatchObject({ status_name: 'Deployed', ip_addresses: ['10.88.88.103'] });
    expect(actions()).toEqual([]);
    // Only the owner may mark a machine broken, and the round trip has lost the owner.
    expect(simulator.call('POST', `machines/${id}/?op=mark_broken`).status).toBe(403);
  });

  test('is powered off by mark_broken once MAAS knows its BMC', () => {
    const { system_id } = ok('POST', 'machines/', { ...NEW, ...IPMI, deployed: true });
    expect(ok('POST', `machines/${system_id}/?op=mark_broken`).power_state).toBe('off');
    expect(actions()).toEqual([['power', 'n', true]]);
  });
});

test('RAID and LVM made through the API come out as the recorded ones', () => {
  const estate: any = loadEstate('campus');
  const node = 'nodes/6qk48p/';
  const [b, c, d] = ['sdb', 'sdc', 'sdd'].map(
    (name) =>
      ok('POST', `${node}blockdevices/`, {
        name,
        size: 4000787030016,
        block_size: 512,
        id_path: `/dev/${name}`,
      }).id,
  );
  expect(simulator.call('POST', `${node}raids/`, { level: 'raid-1', block_devices: b }).status).toBe(400);
  const raid = ok('POST', `${node}raids/`, { level: 'raid-1', block_devices: [b, c] });
  const group = ok('POST', `${node}volume-groups/`, { name: 'vg0', block_devices: d });
  const volume = ok('POST', `${node}volume-groups/${group.id}/?op=create_logical_volume`, {
    name: 'osd',
    size: 1e12,
  });
  ok('POST', `${node}blockdevices/${volume.id}/?op=format`, { fstype: 'xfs' });
  ok('POST', `${node}blockdevices/${volume.id}/?op=mount`, { mount_point: '/srv/osd' });

  const keys = [
    'name',
    'size',
    'human_size',
    'used_size',
    'available_size',
    'used_for',
    'devices',
    'virtual_device',
    'logical_volumes',
  ];
  const shape = (value) => JSON.stringify(value, keys);
  expect(shape(ok('GET', `${node}raids/`))).toBe(shape(estate['nodes/arbd4y/raids/']));
  expect(shape(ok('GET', `${node}volume-groups/`))).toBe(shape(estate['nodes/arbd4y/volume-groups/']));

  ok('DELETE', `${node}raid/${raid.id}/`);
  ok('DELETE', `${node}volume-group/${group.id}/`);
  expect(
    machine('6qk48p')
      .blockdevice_set.slice(1)
      .map((disk) => disk.used_for),
  ).toEqual(Array(3).fill('Unused'));
});

test('a VM is composed while its host has room, and deleting it destroys it', () => {
  expect(simulator.call('POST', 'pods/13/?op=compose').status).toBe(400);
  ok('DELETE', 'machines/cd46gp/');
  const { system_id } = ok('POST', 'pods/13/?op=compose', {
    hostname: 'vm-2',
    cores: 2,
    storage: 'disk0:20,disk1:5(pool)',
    interfaces: 'eth0:ip=10.10.1.70',
  });
  expect(machine(system_id)).toMatchObject({
    status_name: 'Ready',
    pod: { id: 13 },
    storage: 25000,
    ip_addresses: ['10.10.1.70'],
  });
  expect(ok('GET', 'vm-hosts/13/').available.cores).toBe(6);
  expect(actions()).toEqual([
    ['destroy', 'vm-1', false],
    ['commission', 'vm-2', false],
  ]);
});

test('a series can be deployed once its image is selected and synced', () => {
  const deploy = () => simulator.call('POST', 'machines/4r7kb6/?op=deploy', { distro_series: 'jammy' });
  expect(deploy()).toEqual({ status: 400, body: { hwe_kernel: ['jammy has no kernels available.'] } });
  ok('POST', 'boot-resources/?op=import');
  expect(deploy().status).toBe(200);
});

test('a DHCP snippet keeps its history and has one scope', () => {
  ok('POST', 'machines/', {
    hostname: 'fresh',
    architecture: 'amd64/generic',
    power_type: 'manual',
    mac_addresses: '02:00:00:00:0f:01',
    commission: false,
  });
  const { id } = ok('POST', 'dhcp-snippets/', { name: 'ntp', value: 'a;', node: 'fresh' });
  expect(ok('PUT', `dhcp-snippets/${id}/`, { value: 'b;', subnet: 2 })).toMatchObject({
    node: null,
    subnet: { id: 2 },
    global_snippet: false,
    history: [{ value: 'b;' }, { value: 'a;' }],
  });
});

test('hosts on one PDU share a BMC row, and no two rows are alike', () => {
  const add = (n: number, power: FormValues) =>
    ok('POST', 'machines/', { ...NEW, hostname: `n${n}`, mac_addresses: `52:54:00:00:00:0${n}`, ...power })
      .system_id;
  const pdu = { power_type: 'apc', power_parameters_power_address: '10.30.0.200' };
  const [four, five] = [4, 5].map((n) => add(n, { ...pdu, power_parameters_node_outlet: n }));
  ok('PUT', `machines/${four}/`, { power_parameters_power_address: '10.30.0.201' });
  expect(ok('GET', `machines/${five}/?op=power_parameters`)).toMatchObject({
    power_address: '10.30.0.201',
    node_outlet: '5',
  });

  add(6, IPMI);
  const other = add(7, { ...IPMI, power_parameters_power_address: '10.30.0.98' });
  expect(simulator.call('PUT', `machines/${other}/`, IPMI).status).toBe(409);
});
