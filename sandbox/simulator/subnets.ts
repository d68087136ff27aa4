import { removeAddress } from './addresses';
import { badRequest, found } from './errors';
import { defaultVlan, renderVlan, spaceName, vlansOf } from './fabrics';
import { canonicalCidr, canonicalIp, inNetwork, isIpv6, network, overlap } from './ip';
import { type Call, collection, type Routes, withUri } from './routing';
import { builtIn, type Store } from './store';
import type { Json, StaticRoute, Subnet, Vlan } from './types';

export const renderSubnet = (subnet: Subnet): Json =>
  withUri(
    { ...subnet, vlan: renderVlan(subnet.vlan), space: spaceName(subnet.vlan) },
    `subnets/${subnet.id}/`,
  );

/** By id, name or CIDR. */
export const findSubnet = (store: Store, key: string): Subnet | undefined =>
  store.subnets.lookup(key.replace(/^(id|name):/, '')) ??
  store.subnets.all().find((subnet) => subnet.cidr === key.replace(/^cidr:/, ''));

export const subnetOfCall = ({ store, params }: Call): Subnet =>
  found(findSubnet(store, params[0]), 'Subnet');

export const subnetHolding = (store: Store, ip: string): Subnet | undefined =>
  store.subnets.all().find((subnet) => inNetwork(ip, subnet.cidr));

/** A subnet as MAAS makes it when a host reports an address. */
export const newSubnet = (cidr: string, vlan: Vlan): Omit<Subnet, 'id'> => ({
  cidr,
  vlan,
  name: cidr,
  description: '',
  gateway_ip: null,
  dns_servers: [],
  rdns_mode: 2,
  allow_dns: true,
  allow_proxy: true,
  managed: true,
  active_discovery: false,
  disabled_boot_architectures: [],
});

/** Only a create looks at `fabric` and `vid`. */
function readVlan({ store, form }: Call, existing?: Subnet): Vlan | undefined {
  const vlan = form.reference('vlan', (id) => store.vlans.byId(id));
  const fabric = form.reference('fabric', (id) => store.fabrics.byId(id));
  if (existing) return vlan ?? existing.vlan;
  if (vlan && fabric && vlan.fabric !== fabric) {
    return form.fail(
      'vlan',
      `VLAN ${vlan.fabric.name}.${vlan.name ?? vlan.vid} is not in fabric ${fabric.name}.`,
    );
  }
  const vid = form.integer('vid');
  if (vlan || !vid) return vlan ?? defaultVlan(store, fabric);
  return (
    vlansOf(store, fabric ?? builtIn(store.fabrics)).find((other) => other.vid === vid) ??
    form.fail('vid', `No VLAN with vid ${vid} in ${fabric ? `fabric ${fabric.name}` : 'default fabric'}.`)
  );
}

function saveSubnet(call: Call, existing?: Subnet): Subnet {
  const { store, form } = call;
  const typed = form.required('cidr', existing?.cidr);
  const parsed = canonicalCidr(typed);
  if (typed && !parsed) form.fail('cidr', 'Required format: <network>/<prefixlen>.');
  const cidr = form.need('cidr', parsed);
  const vlan = readVlan(call, existing);
  const others = store.subnets.all().filter((other) => other !== existing);

  const gateway = form.has('gateway_ip') ? form.ip('gateway_ip') : existing?.gateway_ip;
  if (gateway && !inNetwork(gateway, cidr) && !(isIpv6(cidr) && inNetwork(gateway, 'fe80::/10'))) {
    form.fail('gateway_ip', 'Gateway IP must be within CIDR range.');
  } else if (store.since(7) && others.some((other) => overlap(network(other.cidr), network(cidr)))) {
    form.fail('__all__', `Subnet ${cidr} would overlap with existing subnets.`);
  }
  if (others.some((other) => other.cidr === cidr)) form.fail('cidr', 'Subnet with this Cidr already exists.');
  if (form.has('space')) {
    form.fail('space', 'Spaces may no longer be set on subnets. Set the space on the underlying VLAN.');
  }
  const servers = form.words('dns_servers');
  for (const server of servers ?? []) {
    if (!canonicalIp(server))
      form.fail(
        'dns_servers',
        `Invalid IP address: ${server}; provide a list of space-separated IP addresses`,
      );
  }
  const rdns = form.oneOf('rdns_mode', ['0', '1', '2']);
  form.check();

  const before = existing ?? newSubnet(cidr, form.need('vlan', vlan));
  const name = form.text('name') || before.name;
  return store.subnets.save(
    {
      cidr,
      vlan: vlan ?? before.vlan,
      name: name === before.cidr && name === before.name ? cidr : name,
      description: form.text('description') ?? before.description,
      gateway_ip: gateway ?? null,
      dns_servers: servers ?? before.dns_servers,
      rdns_mode: Number(rdns ?? before.rdns_mode),
      allow_dns: form.flag('allow_dns') ?? before.allow_dns,
      allow_proxy: form.flag('allow_proxy') ?? before.allow_proxy,
      managed: form.flag('managed') ?? before.managed,
      active_discovery: form.flag('active_discovery') ?? before.active_discovery,
      // Left out, MAAS keeps only the last.
      disabled_boot_architectures:
        form.words('disabled_boot_architectures') ?? before.disabled_boot_architectures.slice(-1),
    },
    existing,
  );
}

function removeSubnet(subnet: Subnet, { store, query }: Call): void {
  if (
    subnet.vlan.dhcp_on &&
    store.ranges.all().some((range) => range.subnet === subnet && range.type === 'dynamic')
  ) {
    throw badRequest(
      'Cannot delete a subnet that is actively servicing a dynamic IP range. (Delete the dynamic range or disable DHCP first.)',
    );
  }
  const addresses = store.addresses.all().filter((address) => address.subnet === subnet);
  if (
    !query.flag('force') &&
    addresses.some((address) => address.nic && address.ip && address.mode !== 'dhcp')
  ) {
    throw badRequest(
      "Cannot delete a subnet that has IP addresses in use by nodes. (Use the 'force' parameter to override.)",
    );
  }
  for (const address of addresses) removeAddress(store, address);
  store.ranges.deleteWhere((range) => range.subnet === subnet);
  store.routes.deleteWhere((route) => route.source === subnet || route.destination === subnet);
  store.snippets.deleteWhere((snippet) => snippet.subnet === subnet);
  store.reservedIps.deleteWhere((reserved) => reserved.subnet === subnet);
  store.subnets.delete(subnet);
}

function saveRoute({ store, form }: Call, existing?: StaticRoute): StaticRoute {
  const end = (key: 'source' | 'destination'): Subnet =>
    form.need(key, form.reference(key, (value) => findSubnet(store, value)) ?? existing?.[key]);
  const [source, destination] = [end('source'), end('destination')];
  const gateway_ip = form.need('gateway_ip', form.ip('gateway_ip') ?? existing?.gateway_ip);
  const metric = form.integer('metric') ?? existing?.metric ?? 0;
  const twin = (other: StaticRoute): boolean =>
    other !== existing &&
    other.source === source &&
    other.destination === destination &&
    other.gateway_ip === gateway_ip;
  if (source === destination) form.fail('__all__', 'source and destination cannot be the same subnet.');
  else if (isIpv6(source.cidr) !== isIpv6(destination.cidr)) {
    form.fail('__all__', 'source and destination must be the same IP version.');
  } else if (!inNetwork(gateway_ip, source.cidr)) {
    form.fail('__all__', 'gateway_ip must be with in the source subnet.');
  } else if (store.routes.all().some(twin)) {
    form.fail('__all__', 'Static route with this Source, Destination and Gateway ip already exists.');
  }
  form.check();
  return store.routes.save({ source, destination, gateway_ip, metric }, existing);
}

export const subnetRoutes: Routes = {
  ...collection<Subnet>('subnets/', 'subnets/{id}/', {
    list: ({ store }) => store.subnets.all(),
    find: subnetOfCall,
    render: renderSubnet,
    save: saveSubnet,
    remove: removeSubnet,
  }),
  ...collection<StaticRoute>('static-routes/', 'static-routes/{id}/', {
    list: ({ store }) => store.routes.all(),
    find: ({ store, params }) => store.routes.get(params[0]),
    render: (route) =>
      withUri(
        { ...route, source: renderSubnet(route.source), destination: renderSubnet(route.destination) },
        `static-routes/${route.id}/`,
      ),
    save: saveRoute,
    remove: (route, { store }) => store.routes.delete(route),
  }),
};
