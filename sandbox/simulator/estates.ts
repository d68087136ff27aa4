import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from './api';
import { addBootDisk, addDisk } from './disk-layout';
import { addFabric, addVlan, defaultVlan, vlansOf } from './fabrics';
import { registerRack } from './hardware';
import { ensureImage, ensureImagesInUse } from './images';
import { addNic } from './interfaces';
import { ipAt, position } from './ip';
import { addLink } from './links';
import { ADDRESSES_PATH, CONFIG_PATH, FIXED_LISTS, loadStore } from './load';
import { GROUP_KINDS } from './load-nodes';
import { addMachine } from './machines';
import { COMMISSIONING_PASSED, rackFields, sizeFields } from './node-fields';
import { addNode, isRack, setStatus } from './nodes';
import { builtIn, type Store } from './store';
import { newSubnet } from './subnets';
import type { EstateFile, Fabric, Json, Nic, Subnet, Vlan } from './types';

const RECORDED = /^(empty|lab|campus|odd)(-3\.\d+)?$/;
const LARGEST_FLEET = 60_000;

const LISTS =
  `version/ users/?op=whoami fabrics/ subnets/ ipranges/ spaces/ static-routes/ domains/ dnsresources/
  dnsresourcerecords/ zones/ resourcepools/ tags/ users/ machines/ machines/?op=power_parameters devices/
  rackcontrollers/ regioncontrollers/ pods/ package-repositories/ scripts/ boot-sources/ boot-resources/
  dhcp-snippets/ account/prefs/sshkeys/`.split(/\s+/);

/** Reads a recorded estate (`empty`, `lab`, `campus` or `odd` from MAAS 3.7, or `campus-3.4`), or any estate file. */
export function loadEstate(nameOrPath: string): EstateFile {
  const [, name, version = '-3.7'] = RECORDED.exec(nameOrPath) ?? [];
  const path = name ? join(__dirname, '..', 'recordings', 'maas', `${name}${version}.json`) : nameOrPath;
  return JSON.parse(readFileSync(path, 'utf8')) as EstateFile;
}

/** Whether an address is reserved that no other reply mentions. Only then is the long list of addresses needed. */
function hasBareReservation(store: Store): boolean {
  const named = new Set(store.dnsNames.all().flatMap(({ addresses }) => addresses));
  return store.addresses.all().some((address) => address.mode === 'reserved' && !named.has(address));
}

/** The replies that describe a store. They share values with it and with each other. */
export function toEstate(store: Store): EstateFile {
  const paths = [
    ...LISTS,
    ...FIXED_LISTS,
    'account/prefs/sslkeys/',
    'license-keys/',
    ...(hasBareReservation(store) ? [ADDRESSES_PATH] : []),
    ...(store.since(6) ? ['reservedips/'] : []),
    ...[...store.config.keys()].map((name) => CONFIG_PATH + name),
    ...store
      .allNodes()
      .flatMap(({ fields, groups }) =>
        groups.length > 0 ? GROUP_KINDS.map((kind) => `nodes/${fields.system_id}/${kind}s/`) : [],
      ),
    ...store.pods.all().map(({ id }) => `pods/${id}/?op=parameters`),
    ...store.bootSources.all().map(({ id }) => `boot-sources/${id}/selections/`),
    ...store.scripts
      .all()
      .flatMap((script) => (script.default ? [] : `scripts/${script.name}?include_script=1`)),
  ];
  return Object.fromEntries(paths.map((path) => [path, serve(store, store.admin, 'GET', path)]));
}

/** `size` Deployed machines, each with IPMI, two NICs and two disks, over four pools and three zones. */
export function fleet(size: number): EstateFile {
  if (!Number.isInteger(size) || size < 0 || size > LARGEST_FLEET) {
    throw new Error(`A fleet has 0 to ${LARGEST_FLEET} machines, not ${size}.`);
  }
  const store = loadStore(loadEstate('empty'));
  store.seed = 'fleet';
  const rack = registerRack(store, { hostname: 'rack-1', address: '10.16.0.2/16' });
  const vlan = Object.assign(defaultVlan(store), { dhcp_on: true, primary_rack: rack.fields.system_id });
  const pxe = Object.assign(builtIn(store.subnets), { name: 'pxe', gateway_ip: '10.16.0.1' });
  store.ranges.save({
    type: 'dynamic',
    start_ip: '10.16.250.1',
    end_ip: '10.16.255.254',
    comment: '',
    subnet: pxe,
    user: store.admin,
  });
  store.subnets.save({ ...newSubnet('10.32.0.0/16', addVlan(store, vlan.fabric, 32)), name: 'bmc' });
  const pools = ['compute', 'storage', 'database', 'batch'].map((name) =>
    store.pools.save({ name, description: '' }),
  );
  const zones = ['room-a', 'room-b', 'room-c'].map((name) => store.zones.save({ name, description: '' }));

  for (let index = 0; index < size; index++) {
    const node = addMachine(store, `node-${String(index + 1).padStart(5, '0')}`, []);
    const address = (first: string): string => ipAt(position(first) + BigInt(index));
    const mac = (port: number): string =>
      `52:54:0${port}${(index + 1).toString(16).padStart(6, '0').replace(/../g, ':$&')}`;
    const [boot] = [0, 1].map((port) =>
      addNic(store, node, { name: `eno${port + 1}`, mac_address: mac(port), vlan }),
    );
    addLink(store, boot, 'static', pxe, address('10.16.1.1'));
    Object.assign(node.fields, COMMISSIONING_PASSED, sizeFields(8, 32768), {
      owner: store.admin.username,
      osystem: 'ubuntu',
      distro_series: 'noble',
      hwe_kernel: 'ga-24.04',
      bios_boot_method: 'uefi',
      netboot: false,
      power_type: 'ipmi',
      power_state: 'on',
    });
    setStatus(node, 'Deployed');
    addBootDisk(store, node);
    addDisk(store, node, { name: 'sdb', size: 1_920_383_410_176, tags: ['ssd'] });
    node.pool = pools[index % pools.length];
    node.zone = zones[index % zones.length];
    node.power = {
      power_address: address('10.32.1.1'),
      power_user: 'maas',
      power_pass: `bmc-secret-${index + 1}`,
      power_driver: 'LAN_2_0',
      power_boot_type: 'efi',
      power_off_mode: 'hard',
      privilege_level: 'ADMIN',
      cipher_suite_id: '3',
      workaround_flags: ['opensesspriv'],
      k_g: '',
      mac_address: '',
    };
  }
  return toEstate(store);
}

/** Makes the networks that racks find around them: fabrics numbered anew, subnets under other ids. */
function rediscovery(store: Store): { vlan(old: Vlan): Vlan; subnet(old: Subnet): Subnet } {
  const fabrics = new Map<Fabric, Fabric>();
  const vlan = (old: Vlan): Vlan => {
    const fabric =
      fabrics.get(old.fabric) ?? (fabrics.size === 0 ? builtIn(store.fabrics) : addFabric(store));
    fabrics.set(old.fabric, fabric);
    return vlansOf(store, fabric).find(({ vid }) => vid === old.vid) ?? addVlan(store, fabric, old.vid);
  };
  const subnet = (old: Subnet): Subnet => {
    const known = store.subnets.all().find(({ cidr }) => cidr === old.cidr);
    if (known) return known;
    const next = store.subnets.ids.next();
    return store.subnets.put({
      ...newSubnet(old.cidr, vlan(old.vlan)),
      id: next === old.id ? next + 1 : next,
    });
  };
  return { vlan, subnet };
}

/**
 * The MAAS that this estate's owner has just reinstalled: empty, but for its racks under new system ids,
 * their subnets under other ids, and its images, among them those that its machines run.
 */
export function freshFrom(estate: EstateFile): EstateFile {
  const old = loadStore(estate);
  const store = loadStore(loadEstate('empty'));
  store.seed = `after ${old.seed}`;
  const found = rediscovery(store);
  for (const before of old.allNodes().filter(isRack)) {
    const rack = addNode(store, rackFields(store, before.fields.hostname));
    const copies = new Map<Nic, Nic>();
    for (const nic of before.nics) {
      const copy = addNic(store, rack, { ...nic, vlan: nic.vlan && found.vlan(nic.vlan) });
      for (const { mode, subnet, ip } of nic.links)
        addLink(store, copy, mode, subnet && found.subnet(subnet), ip);
      copies.set(nic, copy);
    }
    for (const nic of rack.nics) nic.parents = nic.parents.map((parent) => copies.get(parent) ?? parent);
  }
  for (const { name, architecture } of old.images.all()) ensureImage(store, name, architecture);
  ensureImagesInUse(store, old);
  return toEstate(store);
}

/** An estate that has Ubuntu 22.04 beside the 24.04 of the recordings, so that there is something to upgrade from. */
export function withJammy(estate: EstateFile): EstateFile {
  const images = estate['boot-resources/'] as Json[];
  const older = images.map((image) => ({ ...image, id: Number(image.id) + 100, name: 'ubuntu/jammy' }));
  return { ...estate, 'boot-resources/': [...images, ...older] };
}
