import { recountRecords } from './dns';
import { badRequest, Refusal, unavailable } from './errors';
import { renderNic } from './interfaces';
import { ascending, between, ipAt, isIpv6, network, position } from './ip';
import { addressesInUse, dynamicRangeHolding, rangesOf, spanOf } from './ranges';
import { type Call, type Routes, withUri } from './routing';
import { byId, type Store } from './store';
import { findSubnet, renderSubnet, subnetHolding, subnetOfCall } from './subnets';
import type { Address, Json, Subnet, User } from './types';
import { renderUser } from './users';

const ALLOCATION: Record<Address['mode'], [number, string]> = {
  auto: [0, 'Automatic'],
  static: [1, 'Static'],
  link_up: [1, 'Static'],
  reserved: [4, 'User reserved'],
  dhcp: [5, 'DHCP'],
};

export function renderAddress({ mode, ip, subnet, nic, owner, created }: Address): Json {
  const [alloc_type, alloc_type_name] = ALLOCATION[mode];
  return withUri(
    {
      alloc_type,
      alloc_type_name,
      ip,
      created: created ?? new Date(0).toISOString(),
      interface_set: nic ? [renderNic(nic)] : [],
      owner: owner ? renderUser(owner) : null,
      subnet: subnet && renderSubnet(subnet),
    },
    'ipaddresses/',
  );
}

export const findAddress = (store: Store, ip: string): Address | undefined =>
  store.addresses.all().find((address) => address.ip === ip);

export function checkUnused(store: Store, ip: string): void {
  if (findAddress(store, ip)) throw new Refusal(404, 'IP address is already in use.');
}

export const reserveAddress = (store: Store, ip: string, owner: User): Address =>
  store.addresses.save({
    mode: 'reserved',
    ip,
    owner,
    subnet: subnetHolding(store, ip) ?? null,
    created: new Date().toISOString(),
  });

export function removeAddress(store: Store, address: Address): void {
  store.addresses.delete(address);
  if (address.nic) address.nic.links = address.nic.links.filter((link) => link !== address);
  for (const name of store.dnsNames.all().filter((other) => other.addresses.includes(address))) {
    name.addresses = name.addresses.filter((other) => other !== address);
    recountRecords(store, name.domain);
  }
}

/** The lowest address that MAAS may hand out: outside all ranges or, if unmanaged, inside a reserved one. */
export function freeAddress(store: Store, subnet: Subnet): string {
  const ranges = rangesOf(store, subnet);
  const whole = network(subnet.cidr);
  const hosts = { first: whole.first + 1n, last: whole.last - (isIpv6(subnet.cidr) ? 0n : 1n) };
  const usable = subnet.managed ? [hosts] : ranges.filter((range) => range.type === 'reserved').map(spanOf);
  const singles = [...addressesInUse(store, subnet).keys(), ...store.reservedIps.all().map(({ ip }) => ip)];
  const taken = [
    ...ranges.filter((range) => subnet.managed || range.type === 'dynamic').map(spanOf),
    ...singles.map((ip) => between(ip)),
  ].sort((a, b) => ascending(a.first, b.first));
  for (const { first, last } of usable) {
    let next = first;
    for (const span of taken) if (span.first <= next && next <= span.last) next = span.last + 1n;
    if (next <= last) return ipAt(next);
  }
  throw unavailable(`No more IPs available in subnet: ${subnet.cidr}.`);
}

function reserve({ store, form, user }: Call): Json {
  const wanted = form.ip('ip') ?? form.ip('ip_address');
  const named = form.reference('subnet', (key) => findSubnet(store, key));
  const mac = form.mac('mac');
  form.check();
  const subnet = wanted ? subnetHolding(store, wanted) : named;
  if (!subnet) throw badRequest("Must supply either the 'subnet' or 'ip' parameter.");
  const holder = store.allNics().find((nic) => nic.mac_address === mac)?.node;
  if (holder) {
    throw badRequest(
      `MAC address ${mac} already belongs to ${holder.fields.hostname}. Use of the interface API is required, for an interface that belongs to a node.`,
    );
  }
  if (mac) throw new Refusal(500, "__call__() missing 1 required keyword-only argument: 'manager'");
  const ip = wanted ?? freeAddress(store, subnet);
  if (dynamicRangeHolding(store, subnet, ip)) {
    throw new Refusal(403, `IP address ${ip} belongs to an existing dynamic range.`);
  }
  checkUnused(store, ip);
  return renderAddress(reserveAddress(store, ip, user));
}

function release({ store, form, user }: Call): void {
  const ip = form.need('ip', form.ip('ip'));
  const address = findAddress(store, ip);
  if (!address || !(form.flag('force') || (address.mode === 'reserved' && address.owner === user))) {
    throw badRequest(
      `IP address ${ip} does not exist, is not the correct type of address, or does not belong to the requesting user.\n` +
        'If you are sure you want to release this address, use force=true as a MAAS administrator.',
    );
  }
  removeAddress(store, address);
}

/** An address as its subnet lists it. */
function summarise(store: Store, address: Address): Json {
  const { ip, mode, nic, owner, created = 0 } = address;
  const date = new Date(created).toUTCString().replace(/ (\d{4} \S+) GMT/, '. $1');
  const user = owner?.username ?? nic?.node.fields.owner;
  const names = store.dnsNames.all().filter(({ addresses }) => addresses.includes(address));
  const { system_id, hostname, node_type } = nic?.node.fields ?? {};
  return {
    ip,
    alloc_type: ALLOCATION[mode][0],
    created: date,
    updated: date,
    ...(Boolean(user) && { user }),
    ...(nic && {
      node_summary: {
        system_id,
        hostname,
        node_type,
        fqdn: `${hostname}.${nic.node.domain.name}`,
        is_container: Boolean(nic.node.fields.parent),
        via: nic.name,
      },
    }),
    ...(names.length > 0 && {
      dns_records: names.map(({ id, name, domain }) => ({ id, name, domain: domain.name })),
    }),
  };
}

export const addressRoutes: Routes = {
  'GET ipaddresses/': ({ store, query, user }) =>
    store.addresses
      .all()
      .filter(({ ip, owner, mode }) => {
        const name = (user.is_superuser && query.text('owner')) || user.username;
        return (
          ip &&
          ((query.flag('all') && user.is_superuser) || (mode === 'reserved' && owner?.username === name))
        );
      })
      .filter(({ ip }) => !query.has('ip') || query.text('ip') === ip)
      .sort(byId)
      .map(renderAddress),
  'POST ipaddresses/ reserve': reserve,
  'POST ipaddresses/ release': release,
  'GET subnets/{id}/ ip_addresses': (call) => {
    const subnet = subnetOfCall(call);
    return call.store.addresses
      .all()
      .flatMap((address) =>
        address.ip && address.subnet === subnet ? { address, at: position(address.ip) } : [],
      )
      .sort((a, b) => ascending(a.at, b.at))
      .map(({ address }) => summarise(call.store, address));
  },
};
