import { Testing } from 'cdktf';
import * as lib from '../../lib';
import { attrsOf, ownKey, type Entry } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import { KIND_NAMES, type KindName } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { edit, maas } from '../maas/support';
import { synth } from './synth';

const CLASSES: Record<KindName, any> = {
  zone: lib.Zone,
  pool: lib.ResourcePool,
  tag: lib.Tag,
  user: lib.User,
  sshKeys: lib.SshKeys,
  sslKey: lib.SslKey,
  rack: lib.RackController,
  region: lib.RegionController,
  userReservedIp: lib.UserReservedIp,
  licenseKey: lib.LicenseKey,
  bcache: lib.Bcache,
  space: lib.Space,
  fabric: lib.Fabric,
  vlan: lib.Vlan,
  subnet: lib.Subnet,
  ipRange: lib.IpRange,
  staticRoute: lib.StaticRoute,
  reservedIp: lib.ReservedIp,
  dhcp: lib.VlanDhcp,
  domain: lib.Domain,
  dnsRecord: lib.DnsRecord,
  setting: lib.Configuration,
  repository: lib.PackageRepository,
  script: lib.NodeScript,
  bootSource: lib.BootSource,
  bootSelection: lib.BootSelection,
  machine: lib.Machine,
  interface: lib.NetworkInterface,
  link: lib.InterfaceLink,
  disk: lib.BlockDevice,
  raid: lib.Raid,
  volumeGroup: lib.VolumeGroup,
  logicalVolume: lib.LogicalVolume,
  layout: lib.Layout,
  deployment: lib.Deployment,
  device: lib.Device,
  vmHost: lib.VmHost,
  vm: lib.VirtualMachine,
  dhcpSnippet: lib.DhcpSnippet,
};
const METHODS: Record<string, string> = {
  ipRange: 'addIpRange',
  reservedIp: 'addReservedIp',
  userReservedIp: 'addUserReservedIp',
  bcache: 'addBcache',
  dnsRecord: 'addRecord',
  bootSelection: 'addSelection',
  link: 'addLink',
  disk: 'addBlockDevice',
  raid: 'addRaid',
  volumeGroup: 'addVolumeGroup',
  logicalVolume: 'addLogicalVolume',
  physical: 'addPhysicalInterface',
  bond: 'addBond',
  bridge: 'addBridge',
  vlan: 'addVlanInterface',
};

/** Writes one object through the public constructs alone, after whatever it refers to. */
function write(stack: lib.MaasStack, estate: Estate, entry: Entry, done: Set<Entry>) {
  if (done.has(entry)) return;
  done.add(entry);
  const { kind, id, existing } = entry;
  const refer = (to: KindName, key: string) => {
    if (estate.get(to, key)) write(stack, estate, estate.get(to, key)!, done);
    return CLASSES[to].fromKey(stack, key);
  };
  const props: any = { id, existing };
  for (const [name, value] of Object.entries<any>(attrsOf(entry))) {
    const { ref, sibling } = KINDS[kind].fields[name];
    const one = (key: string) => refer(ref!, sibling ? `${entry.parent}/${key}` : key);
    if (ref) props[name] = Array.isArray(value) ? value.map(one) : one(value);
    else if (name === 'members' || name === 'spares')
      props[name] = value.map((deviceName: string) => ({ deviceName }));
    else if (name === 'power') props.power = lib.Power.of(value.type, value);
    else if (value.variable && ['url', 'value', 'address'].includes(name))
      props[`secret${name[0].toUpperCase()}${name.slice(1)}`] = lib.Secret.fromVariable(value.variable);
    else props[name] = value;
  }
  const parent = entry.parent && refer(KINDS[kind].parent!, entry.parent);
  if (kind === 'machine') {
    const { group, ...options } = props;
    const made = stack.node.tryFindChild(`group ${group}`) as lib.MachineGroup | undefined;
    (made ?? new lib.MachineGroup(stack, `group ${group}`, { key: group })).addMachine(entry.key, options);
  } else if (kind === 'interface') {
    const { type = 'physical', parents = [], ...options } = props;
    const ports = {
      physical: {},
      bond: { parents },
      vlan: { parent: parents[0] },
      bridge: { parent: parents[0], otherParents: parents.slice(1) },
    };
    (lib.Machine.of(parent) as any)[METHODS[type]](ownKey(entry), { ...options, ...ports[type as 'bond'] });
  } else if (kind === 'vlan') parent.addVlan(props.vid, props);
  else if (kind === 'dhcp') parent.addDhcp(props);
  else if (parent) parent[METHODS[kind]](ownKey(entry), props);
  else new CLASSES[kind](stack, `${kind} ${entry.key}`, { ...props, key: entry.key });
}

test.each(['campus-3.7', 'odd'])(
  '%s as constructs has the keys, addresses and output of its inventory',
  async (name) => {
    const { simulator, read } = await maas(name);
    if (name !== 'odd')
      edit(simulator, 'POST', 'reservedips/', { ip: '10.10.2.77', mac_address: '52:54:00:00:00:77' });
    edit(simulator, 'POST', 'account/prefs/sslkeys/', { key: '-----BEGIN CERTIFICATE-----\nAAAA' });
    edit(simulator, 'POST', 'license-keys/', {
      osystem: 'windows',
      distro_series: 'win2022',
      license_key: 'K',
    });
    if (name !== 'odd') edit(simulator, 'POST', 'ipaddresses/?op=reserve', { ip: '10.10.2.78' });
    const { estate } = await read();
    for (const { kind, key, implied } of estate.entries()) if (implied) estate.delete(kind, key);
    for (const machine of estate.all('machine')) {
      estate.set({ ...machine, attrs: { ...machine.attrs, manage: ['interfaces', 'os', 'storage'] } });
    }
    const fromInventory = new lib.EstateStack(Testing.app(), 's', { estate });
    const fromCode = new lib.MaasStack(Testing.app(), 's');
    const done = new Set<Entry>();
    for (const entry of estate.entries()) write(fromCode, estate, entry, done);

    expect(synth(fromCode)).toEqual(synth(fromInventory));
    const stated = (stack: lib.MaasStack) =>
      stack._record().entries.map(({ unresolved: _, ...entry }) => {
        const { parents = [], ...attrs } = attrsOf(entry as Entry);
        return { ...entry, attrs: { ...attrs, parents } };
      });
    expect(stated(fromCode)).toEqual(stated(fromInventory));
    const absent = KIND_NAMES.filter((kind) => estate.all(kind).length === 0);
    if (name !== 'odd') expect(absent).toEqual(['sshKeys', 'layout', 'deployment']);
    for (const { kind, key } of estate.entries())
      expect(CLASSES[kind].fromKey(fromInventory, key).key).toBe(key);
  },
);
