import { splitFqdn } from './dns';
import { ensureImage, ensureImagesInUse, syncImages } from './images';
import { loadNodes } from './load-nodes';
import { bmcIp } from './power';
import { listIn, type Reply, required } from './replies';
import { setting } from './settings';
import { defaultSurroundings, Store, type Table } from './store';
import { subnetHolding } from './subnets';
import type * as t from './types';
import { findUser } from './users';

export const CONFIG_PATH = 'maas/?op=get_config&name=';
export const ADDRESSES_PATH = 'ipaddresses/?all=true';
const USER_RESERVED = 4;
/** Lists that are served as the estate has them, and that no write changes. */
export const FIXED_LISTS = ['vm-clusters/', 'files/'];

function copy<T extends { id: number }>(table: Table<T>, rows: T[]): void {
  for (const row of rows) table.put({ ...row });
}

function loadNetwork(store: Store, estate: t.EstateFile): void {
  type RecordedVlan = Reply<t.Vlan, { fabric: string; space: string }>;
  for (const { vlans, subnets, ...space } of listIn<t.Named & { vlans: t.Vlan[]; subnets: unknown }>(
    estate,
    'spaces/',
  )) {
    if (space.id >= 0) store.spaces.put(space);
    for (const { id } of vlans) store.vlanOrder.set(id, store.vlanOrder.size);
  }
  for (const { vlans, ...fields } of listIn<t.Fabric & { vlans: RecordedVlan[] }>(estate, 'fabrics/')) {
    const fabric = store.fabrics.put(fields);
    for (const vlan of vlans) {
      store.vlans.put({
        ...vlan,
        fabric,
        space: store.spaces.all().find(({ name }) => name === vlan.space) ?? null,
      });
    }
  }
  for (const vlan of store.vlans.all()) vlan.relay_vlan &&= store.vlans.get(vlan.relay_vlan.id);
  for (const subnet of listIn<t.Subnet>(estate, 'subnets/')) {
    store.subnets.put({ ...subnet, vlan: store.vlans.get(subnet.vlan.id) });
  }
  const own = (subnet: t.Subnet): t.Subnet => store.subnets.get(subnet.id);
  for (const range of listIn<t.IpRange>(estate, 'ipranges/')) {
    const user = range.user && (findUser(store, range.user.username) ?? range.user);
    store.ranges.put({ ...range, subnet: own(range.subnet), user });
  }
  for (const route of listIn<t.StaticRoute>(estate, 'static-routes/')) {
    store.routes.put({ ...route, source: own(route.source), destination: own(route.destination) });
  }
  for (const reserved of listIn<t.ReservedIp>(estate, 'reservedips/')) {
    store.reservedIps.put({ ...reserved, subnet: own(reserved.subnet) });
  }
}

/**
 * Replies give no id for the addresses of DNS names and BMCs. They get the gaps that the links leave,
 * which puts `ipaddresses/` in the order of the recordings.
 */
function gapFiller(store: Store): (address: Omit<t.Address, 'id'>, above?: number) => t.Address {
  let id = 0;
  return (address, above = 0) => {
    id = Math.max(id, above) + 1;
    while (store.addresses.byId(id)) id++;
    return store.addresses.put({ ...address, id });
  };
}

function loadDnsAndBmcs(store: Store, estate: t.EstateFile): void {
  type RecordedName = Pick<t.DnsName, 'id' | 'address_ttl'> & {
    fqdn: string;
    ip_addresses: (t.Address & { ip: string })[];
    resource_records: Omit<t.DnsRecord, 'owner'>[];
  };
  const fill = gapFiller(store);
  const byIp = new Map(store.addresses.all().map((address) => [address.ip, address]));
  const hold = (address: Omit<t.Address, 'id' | 'subnet'> & { ip: string }, above?: number): t.Address => {
    const held = fill({ ...address, subnet: subnetHolding(store, address.ip) ?? null }, above);
    byIp.set(address.ip, held);
    return held;
  };

  // This list has the addresses that nothing else mentions, and every address's age and place.
  let previous = 0;
  for (const { ip, alloc_type, created, owner } of listIn<t.Address & { ip: string; alloc_type: number }>(
    estate,
    ADDRESSES_PATH,
  )) {
    const mode = alloc_type === USER_RESERVED ? 'reserved' : 'static';
    const address =
      byIp.get(ip) ??
      hold({ mode, ip, owner: owner ? findUser(store, owner.username) : undefined }, previous);
    address.created = created;
    previous = address.id;
  }

  for (const { fqdn, ip_addresses, resource_records, ...name } of listIn<RecordedName>(
    estate,
    'dnsresources/',
  )) {
    const addresses = ip_addresses.map(
      ({ ip, created, owner }) =>
        byIp.get(ip) ??
        hold({ mode: 'reserved', ip, created, owner: owner && findUser(store, owner.username) }),
    );
    const owner = store.dnsNames.put({
      ...name,
      ...required(splitFqdn(store, fqdn), `domain of ${fqdn}`),
      addresses,
    });
    for (const record of resource_records) store.dnsRecords.put({ ...record, owner });
  }

  let lastLink = 0;
  const claimed = new Set<t.Address | undefined>();
  for (const node of store.nodes.values()) {
    const ip = bmcIp(node);
    const held = ip ? (byIp.get(ip) ?? hold({ mode: 'static', ip }, lastLink)) : undefined;
    if (held?.mode === 'static' && !held.nic && !claimed.has(held)) node.bmcAddress = held;
    claimed.add(held);
    lastLink = Math.max(lastLink, ...node.nics.flatMap((nic) => nic.links.map((link) => link.id)));
  }
}

function loadSettings(store: Store, estate: t.EstateFile): void {
  for (const [path, value] of Object.entries(estate)) {
    if (path.startsWith(CONFIG_PATH)) store.config.set(path.slice(CONFIG_PATH.length), value);
  }
  copy(store.repositories, listIn(estate, 'package-repositories/'));
  copy(store.bootSources, listIn(estate, 'boot-sources/'));
  for (const { id } of store.bootSources.all())
    copy(store.selections, listIn(estate, `boot-sources/${id}/selections/`));
  for (const script of listIn<t.Script>(estate, 'scripts/')) {
    const withText = estate[`scripts/${script.name}?include_script=1`] as t.Script | undefined;
    store.scripts.put({ ...script, history: (withText ?? script).history });
  }
  for (const key of listIn<t.SshKey>(estate, 'account/prefs/sshkeys/'))
    store.sshKeys.put({ ...key, owner: store.admin });
  copy(store.sslKeys, listIn(estate, 'account/prefs/sslkeys/'));
  store.licenseKeys = listIn<t.LicenseKey>(estate, 'license-keys/').map((key) => ({ ...key }));
  for (const snippet of listIn<
    Reply<t.DhcpSnippet, { node: { system_id?: string; hostname?: string } | null }>
  >(estate, 'dhcp-snippets/')) {
    const { system_id, hostname } = snippet.node ?? {};
    const node =
      store.allNodes().find(({ fields }) => fields.system_id === system_id || fields.hostname === hostname) ??
      null;
    store.snippets.put({ ...snippet, node, subnet: snippet.subnet && store.subnets.get(snippet.subnet.id) });
  }
  for (const { history } of [...store.scripts.all(), ...store.snippets.all()]) {
    for (const { id } of history) store.ids.revision.saw(id);
  }

  if ('boot-resources/' in estate) return copy(store.images, listIn(estate, 'boot-resources/'));
  // An estate without a list of images still had those that it selects and runs.
  syncImages(store);
  ensureImagesInUse(store, store);
  for (const { fields } of store.nodes.values()) {
    if (fields.architecture)
      ensureImage(
        store,
        `ubuntu/${String(setting(store, 'commissioning_distro_series'))}`,
        fields.architecture,
      );
  }
}

/** Builds the store that gives these replies. The estate itself is left unchanged. */
export function loadStore(estate: t.EstateFile, surroundings = defaultSurroundings()): Store {
  const caller = required(estate['users/?op=whoami'], 'users/?op=whoami') as t.User;
  const users = listIn<t.User>(estate, 'users/').map((user) => ({ ...user }));
  const admin = users.find(({ username }) => username === caller.username) ?? caller;
  const store = new Store(required(estate['version/'], 'version/') as Store['version'], admin, surroundings);
  store.users = users;
  for (const path of FIXED_LISTS) store.fixedLists.set(path, listIn(estate, path));
  store.tags = listIn<t.Tag>(estate, 'tags/').map((tag) => ({ ...tag }));
  copy(store.zones, listIn(estate, 'zones/'));
  copy(store.pools, listIn(estate, 'resourcepools/'));
  copy(store.domains, listIn(estate, 'domains/'));
  loadNetwork(store, estate);
  for (const pod of listIn<t.Pod>(estate, 'pods/')) {
    const parameters = (estate[`pods/${pod.id}/?op=parameters`] ?? {}) as t.Json;
    store.pods.put({
      ...pod,
      parameters,
      zone: store.zones.get(pod.zone.id),
      pool: store.pools.get(pod.pool.id),
    });
  }
  loadNodes(store, estate);
  loadDnsAndBmcs(store, estate);
  loadSettings(store, estate);
  store.seed = [...store.nodes.keys()].slice(0, 10).join();
  return store;
}
