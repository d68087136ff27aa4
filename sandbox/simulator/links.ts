import { checkUnused, freeAddress, removeAddress } from './addresses';
import { badRequest, Refusal } from './errors';
import { childrenOf } from './interfaces';
import { inNetwork, isIpv6 } from './ip';
import { isDevice } from './nodes';
import { dynamicRangeHolding } from './ranges';
import type { Call } from './routing';
import type { Store } from './store';
import { findSubnet, renderSubnet } from './subnets';
import type { Address, Json, Nic, Node, Subnet } from './types';

const MODES = ['auto', 'dhcp', 'static', 'link_up'] as const;

export const renderLink = ({ id, mode, ip, subnet }: Address): Json => ({
  id,
  mode,
  ...(ip && { ip_address: ip }),
  ...(subnet && { subnet: renderSubnet(subnet) }),
});

export function addLink(
  store: Store,
  nic: Nic,
  mode: Address['mode'],
  subnet: Subnet | null,
  ip: string | null = null,
): Address {
  const link = store.addresses.save({ mode, subnet, ip, nic });
  nic.links.push(link);
  nic.vlan ??= subnet?.vlan ?? null;
  return link;
}

export function clearLinks(store: Store, nic: Nic): void {
  for (const link of nic.links) removeAddress(store, link);
}

/** A connected interface is never left without a link. */
export function ensureLinkUp(store: Store, nic: Nic): void {
  if (nic.enabled && nic.vlan && nic.links.length === 0) addLink(store, nic, 'link_up', null);
}

const familyOf = (subnet: Subnet): 'ipv4' | 'ipv6' => (isIpv6(subnet.cidr) ? 'ipv6' : 'ipv4');
const offersGateway = (link: Address): boolean =>
  Boolean(link.subnet?.gateway_ip) && ['auto', 'static'].includes(link.mode);

/** Lower is better: a VLAN with DHCP first, then by kind of interface, then static before automatic. */
function gatewayRank({ nic, subnet, mode }: Address): number {
  const physical = nic === nic?.node.bootNic ? 2 : 3;
  const kind = { bond: 1, bridge: 1, physical }[nic?.type ?? ''] ?? 4;
  return (subnet?.vlan.dhcp_on ? 0 : 100) + kind * 10 + (mode === 'static' ? 0 : 1);
}

export function defaultGateways(node: Node): Json {
  const links = node.nics
    .flatMap((nic) => nic.links.filter(offersGateway))
    .sort((a, b) => gatewayRank(a) - gatewayRank(b));
  const pick = (family: 'ipv4' | 'ipv6'): Json => {
    const chosen = links.find((link) => link.id === node.gatewayLinks[family]);
    const best = chosen ?? links.find((link) => link.subnet && familyOf(link.subnet) === family);
    return { gateway_ip: best?.subnet?.gateway_ip ?? null, link_id: chosen?.id ?? null };
  };
  return { ipv4: pick('ipv4'), ipv6: pick('ipv6') };
}

function useAsGateway(node: Node, link: Address): void {
  if (link.subnet) node.gatewayLinks[familyOf(link.subnet)] = link.id;
}

function checkReservations(store: Store, nic: Nic, ip: string): void {
  for (const reserved of store.reservedIps.all()) {
    if (reserved.ip === ip && reserved.mac_address !== nic.mac_address) {
      throw new Refusal(
        403,
        `The static IP ${ip} is already reserved for the MAC address ${reserved.mac_address}.`,
      );
    }
    if (reserved.ip !== ip && reserved.mac_address === nic.mac_address) {
      throw new Refusal(
        403,
        `The static IP ${ip} does not match the reserved IP ${reserved.ip} for the MAC address ${nic.mac_address}.`,
      );
    }
  }
}

export function linkSubnet(nic: Nic, { store, form }: Call): void {
  const force = form.flag('force');
  const typed = form.required('mode').toLowerCase();
  const allowed = MODES.find((choice) => choice === typed && (choice === 'static' || !isDevice(nic.node)));
  if (typed && !allowed) form.fail('mode', `'${typed}' is not a valid mode.`);
  const mode = form.need('mode', allowed);
  const subnet = form.reference('subnet', (key) => {
    const candidate = findSubnet(store, key);
    return force || !nic.vlan || candidate?.vlan === nic.vlan ? candidate : undefined;
  });
  const wanted = mode === 'static' ? form.ip('ip_address') : undefined;

  const bond = childrenOf(nic).find((child) => child.type === 'bond');
  if (bond)
    form.fail('bond', `Cannot link interface(${nic.name}) when interface is in a bond(${bond.name}).`);
  if (!subnet && (mode === 'auto' || mode === 'static')) form.missing('subnet');
  if (mode === 'dhcp' && nic.links.some((link) => link.mode === 'dhcp'))
    form.fail('mode', 'Interface is already set to DHCP.');
  if (mode === 'link_up' && !force && nic.links.some((link) => link.mode !== 'link_up')) {
    form.fail(
      'mode',
      'Cannot configure interface to link up (with no IP address) while other links are already configured. Specify force=True to override this behavior and delete all links.',
    );
  }
  if (subnet && wanted) {
    const range = dynamicRangeHolding(store, subnet, wanted);
    if (!inNetwork(wanted, subnet.cidr))
      form.fail(
        'ip_address',
        `IP address is not in the given subnet '${subnet.name}:${subnet.cidr}(vid=${subnet.vlan.vid})'.`,
      );
    if (range)
      form.fail('ip_address', `IP address is inside a dynamic range ${range.start_ip} to ${range.end_ip}.`);
  }
  if (form.flag('default_gateway') && !offersGateway({ id: 0, ip: null, mode, subnet: subnet ?? null })) {
    form.fail('default_gateway', 'Needs mode auto or static, and a subnet with a gateway IP address.');
  }
  form.check();
  if (wanted) {
    checkReservations(store, nic, wanted);
    if (!force || !nic.links.some((link) => link.ip === wanted)) checkUnused(store, wanted);
  }

  const ip = mode === 'static' && subnet ? (wanted ?? freeAddress(store, subnet)) : null;
  for (const link of nic.links) if (force || link.mode === 'link_up') removeAddress(store, link);
  if (force && subnet) nic.vlan = subnet.vlan;
  const link = addLink(store, nic, mode, subnet ?? null, ip);
  if (form.flag('default_gateway')) useAsGateway(nic.node, link);
}

export function unlinkSubnet(nic: Nic, { store, form }: Call): void {
  const link = form.need(
    'id',
    form.reference('id', (id) => nic.links.find((other) => String(other.id) === id)),
  );
  removeAddress(store, link);
  ensureLinkUp(store, nic);
}

export function setDefaultGateway(nic: Nic, { form }: Call): void {
  const usable = nic.links.filter(offersGateway);
  if (usable.length === 0) throw badRequest({ __all__: ['This interface has no usable gateways.'] });
  const chosen = form.reference('link_id', (id) => usable.find((link) => String(link.id) === id));
  form.check();
  for (const link of chosen ? [chosen] : usable) useAsGateway(nic.node, link);
}
