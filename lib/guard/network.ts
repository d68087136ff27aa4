import { creates, destroys, listOf, textOf, type PlannedChange } from '../engine/planned-change';
import { isBetween, parseIp, parseNetwork } from '../model/address';
import { some } from '../model/some';
import type { Values } from '../tofu';
import { hasDhcp, type MaasIndex, type Range, type Subnet, type Vlan } from './maas-index';
import { ADOPT_IT, KEEP_IT, plain, type Judge, type RuleContext, type Rules } from './rule';
import { checkName, otherObject, staleValues } from './stale';
import { blocked, destructive, disruptive, safe, type Reason } from './verdict';

const RANGE = 'maas_subnet_ip_range';

const vlanName = ({ fabric, vid }: Vlan): string => `VLAN ${fabric}/${vid}`;
const withId = <T extends { id: number }>(all: readonly T[], id: unknown): T | undefined =>
  all.find((item) => String(item.id) === textOf(id));
const span = ({ type, start_ip: start, end_ip: end }: Range): string => `the ${type} range ${start}-${end}`;

function vlanOf({ before, after }: PlannedChange, live: MaasIndex): Vlan | undefined {
  const { fabric, vlan } = { ...before, ...after };
  return live.vlans.find(({ fabric_id: id, vid }) => id === fabric && vid === vlan);
}

export function dhcpOff(name: string, attribute?: string): Reason {
  const message = `turns DHCP off on ${name}: hosts there lose their leases and cannot boot from the network`;
  return destructive('dhcp-off', message, { attribute, remedy: KEEP_IT });
}

export function dhcpChanged(name: string): Reason {
  return disruptive('dhcp-changed', `changes who answers DHCP on ${name}, and so how its hosts boot`);
}

/** Whether DHCP is left without addresses once the plan has dealt with every range of this one's VLAN. */
function starvesDhcp(range: Range, context: RuleContext): Reason | false {
  const { live } = context;
  const { vlan } = range.subnet;
  const onVlan = (subnet: Subnet | undefined): boolean => subnet?.vlan.id === vlan.id;
  const isDynamic = (values: Values): boolean => values.type === 'dynamic';
  const survives = (other: Range): boolean =>
    context
      .holding(RANGE, other.id)
      .every((change) => !destroys(change) && change.after.type !== 'reserved') &&
    !context.holding('maas_subnet', other.subnet.id).some(({ changed }) => changed.includes('ip_ranges'));
  const remains =
    live.ranges.some((other) => other.type === 'dynamic' && onVlan(other.subnet) && survives(other)) ||
    context
      .ofType(RANGE)
      .some(
        (change) => creates(change) && isDynamic(change.after) && onVlan(live.subnet(change.after.subnet)),
      ) ||
    context
      .holding('maas_subnet', range.subnet.id)
      .some(({ after }) => listOf<Values>(after.ip_ranges).some(isDynamic));
  return (
    range.type === 'dynamic' &&
    hasDhcp(vlan) &&
    !remains &&
    destructive('last-dynamic-range', `leaves DHCP on ${vlanName(vlan)} with no addresses to hand out`, {
      remedy: 'add another dynamic range first',
    })
  );
}

/** The flags that any write to a subnet resets, with their values in MAAS. */
export function flagsAtRisk({ managed, active_discovery: scanned }: Subnet): Record<string, boolean> {
  return { ...(!managed && { managed }), ...(scanned && { active_discovery: scanned }) };
}

function resetFlags(change: PlannedChange, subnet: Subnet, context: RuleContext): Reason[] {
  return Object.entries(flagsAtRisk(subnet)).map(([attribute, value]) => {
    const message = `the provider sets ${attribute} to ${!value} on ${subnet.cidr}`;
    return context.repairs.covers(change.address)
      ? safe('subnet-flags', `${message}, and apply puts it back at once`, { attribute })
      : disruptive('subnet-flags', message, { attribute, remedy: 'use maastf apply, which puts it back' });
  });
}

const updateSubnet: Judge = (change, context) => {
  const { live } = context;
  const subnet = live.subnet(change.id);
  if (!subnet) return [];
  const { cidr, name, allow_dns, allow_proxy, rdns_mode, vlan } = subnet;
  const spelt = (held: unknown, spellings: unknown[]): unknown =>
    spellings.map(textOf).includes(textOf(held)) ? held : spellings[0];
  const spellings = { cidr: [cidr], fabric: [vlan.fabric_id, vlan.fabric], vlan: [vlan.vid, vlan.id] };
  const place = {
    fabric: spelt(change.before.fabric, spellings.fabric),
    vlan: spelt(change.before.vlan, spellings.vlan),
  };
  const moved = Object.entries(spellings).find(
    ([name, all]) => change.changed.includes(name) && !all.map(textOf).includes(textOf(change.after[name])),
  )?.[0];
  const hosts = moved === undefined ? [] : live.nodesOnSubnet(subnet.id);
  const listed = listOf<Values>(change.after.ip_ranges).map((range) => `${range.start_ip} ${range.end_ip}`);
  const wiped = live.ranges
    .filter((range) => change.changed.includes('ip_ranges') && range.subnet.id === subnet.id)
    .filter((range) => !listed.includes(`${range.start_ip} ${range.end_ip}`));
  return [
    ...resetFlags(change, subnet, context),
    ...staleValues(change, { cidr, name, allow_dns, allow_proxy, rdns_mode, ...place }),
    moved !== undefined &&
      hosts.length > 0 &&
      disruptive('subnet-moved', `changes the network under ${some(hosts)}`, { attribute: moved }),
    wiped.length > 0 &&
      destructive('ranges-wiped', `deletes ${some(wiped.map(span))}`, {
        attribute: 'ip_ranges',
        remedy: `write each range as a ${RANGE}`,
      }),
    wiped.map((range) => starvesDhcp(range, context)).find(Boolean),
  ];
};

const deleteSubnet: Judge = ({ id }, context) => {
  const subnet = context.live.subnet(id);
  if (!subnet) return [];
  const ranges = context.live.ranges.filter(
    (range) => range.subnet.id === subnet.id && !context.deletes(RANGE, range.id),
  );
  const users = [...context.live.nodesOnSubnet(subnet.id), ...ranges.map(span)];
  return [
    users.length > 0 &&
      destructive('subnet-deleted', `deletes ${subnet.cidr}, which holds ${some(users)}`, {
        remedy: KEEP_IT,
      }),
  ];
};

/** A subnet that was resized by hand still overlaps its old self. */
function overlap(a: unknown, b: string): boolean {
  const [one, other] = [parseNetwork(textOf(a)), parseNetwork(b)];
  if (!one || !other) return false;
  return isBetween(one.first, other.first, other.last) || isBetween(other.first, one.first, one.last);
}

function vlanInUse(vlan: Vlan | undefined, context: RuleContext): Reason[] {
  if (!vlan) return [];
  const leaves = ({ id }: Subnet): boolean =>
    context.holding('maas_subnet', id).some((change) => destroys(change) || change.changed.includes('vlan'));
  const subnets = context.live.subnets.filter((subnet) => subnet.vlan.id === vlan.id && !leaves(subnet));
  const users = [...subnets.map(({ cidr }) => cidr), ...context.live.nodesOnVlan(vlan.id)];
  const message = `takes ${vlanName(vlan)} from ${some(users)}, and deletes their VLAN interfaces`;
  return [
    ...(users.length > 0 ? [destructive('vlan-deleted', message, { remedy: KEEP_IT })] : []),
    ...(hasDhcp(vlan) ? [dhcpOff(vlanName(vlan))] : []),
  ];
}

const writeDhcp: Judge = (change, { live }) => {
  const vlan = vlanOf(change, live);
  if (!vlan) return [dhcpChanged('the new VLAN')];
  const {
    primary_rack_controller: primary,
    secondary_rack_controller: secondary,
    relay_vlan: relay,
  } = change.after;
  const wanted = [primary, secondary, relay].map((value) => value || '').join();
  const now = [vlan.primary_rack, vlan.secondary_rack, vlan.relay_vlan?.id]
    .map((value) => value || '')
    .join();
  const fixed = change.changed.find((name) => name === 'ip_ranges' || name === 'subnets');
  return [
    (!hasDhcp(vlan) || wanted !== now) && dhcpChanged(vlanName(vlan)),
    change.action === 'update' &&
      fixed !== undefined &&
      blocked('provider-refuses', `the provider cannot change ${fixed}`, {
        attribute: fixed,
        remedy: `add ignoreChanges: [${fixed}]`,
      }),
  ];
};

const freesReserved = (range: Range): Reason =>
  disruptive('reservation-lost', `lets MAAS hand out addresses of ${span(range)}`, { remedy: KEEP_IT });

function shrinks(range: Range, after: Values): boolean {
  const [first, last] = [after.start_ip, after.end_ip].map((ip) => parseIp(textOf(ip)));
  return [range.start_ip, range.end_ip]
    .map(parseIp)
    .some((end) => !end || !first || !last || !isBetween(end, first, last));
}

export const networkRules: Rules = {
  maas_subnet: {
    create: ({ after }, context) => {
      const twin = context.live.subnet(after.cidr);
      const stays = twin && !context.deletes('maas_subnet', twin.id);
      return [stays && blocked('exists', `MAAS already has ${twin.cidr}`, { remedy: ADOPT_IT(twin.id) })];
    },
    update: updateSubnet,
    delete: deleteSubnet,
    covers: ['ip_ranges'],
    names: ['link', 'ipRange'],
    identity: (change, { live }) => {
      const { cidr } = live.subnet(change.id) ?? {};
      const was = textOf(change.before.cidr);
      const isOther = cidr !== undefined && cidr !== change.after.cidr && !overlap(was, cidr);
      return [isOther && otherObject(change, was, cidr)];
    },
  },
  [RANGE]: {
    create: plain,
    update: ({ id, changed, after }, context) => {
      const range = withId(context.live.ranges, id);
      if (range?.type === 'reserved' && shrinks(range, after)) return [freesReserved(range)];
      const isRetyped = range !== undefined && changed.includes('type');
      return [isRetyped && (range.type === 'dynamic' ? starvesDhcp(range, context) : freesReserved(range))];
    },
    delete: ({ id }, context) => {
      const range = withId(context.live.ranges, id);
      return [range && (range.type === 'dynamic' ? starvesDhcp(range, context) : freesReserved(range))];
    },
    identity: (change, { live }) => {
      const range = withId(live.ranges, change.id);
      const held = textOf(change.before.subnet);
      const isOther = range !== undefined && ![String(range.subnet.id), range.subnet.cidr].includes(held);
      return [
        isOther && otherObject(change, `a range of subnet ${held}`, `${span(range)} of ${range.subnet.cidr}`),
      ];
    },
  },
  maas_vlan: {
    covers: ['dhcp_on'],
    names: ['subnet', 'interface'],
    create: plain,
    update: ({ id, changed, after }, { live }) => {
      const vlan = withId(live.vlans, id);
      if (!vlan || !changed.includes('dhcp_on')) return [];
      return [after.dhcp_on ? dhcpChanged(vlanName(vlan)) : dhcpOff(vlanName(vlan), 'dhcp_on')];
    },
    delete: ({ id }, context) => vlanInUse(withId(context.live.vlans, id), context),
    identity: (change, { live }) => {
      const vlan = withId(live.vlans, change.id);
      const isOther = vlan !== undefined && vlan.vid !== change.before.vid && vlan.vid !== change.after.vid;
      return [
        isOther &&
          change.action !== 'none' &&
          otherObject(change, `VID ${change.before.vid}`, vlanName(vlan)),
      ];
    },
  },
  maas_vlan_dhcp: {
    covers: ['ip_ranges', 'subnets'],
    create: writeDhcp,
    update: writeDhcp,
    delete: (change, { live }) => {
      const vlan = vlanOf({ ...change, after: {} }, live);
      return [vlan && hasDhcp(vlan) && dhcpOff(vlanName(vlan))];
    },
  },
  maas_fabric: {
    create: plain,
    update: (change, { live }) =>
      staleValues(change, { name: withId(live.snapshot.fabrics, change.id)?.name }),
    delete: ({ id }, context) =>
      context.live.vlans
        .filter((vlan) => String(vlan.fabric_id) === id)
        .flatMap((vlan) => vlanInUse(vlan, context)),
    identity: (change, { live }) => checkName(change, live.snapshot.fabrics),
  },
  maas_space: {
    names: ['vlan'],
    create: plain,
    update: (change, { live }) =>
      staleValues(change, { name: withId(live.snapshot.spaces, change.id)?.name }),
    delete: ({ id }, context) => {
      const leaves = (vlan: Vlan): boolean =>
        context
          .holding('maas_vlan', vlan.id)
          .some((change) => destroys(change) || change.changed.includes('space'));
      const name = withId(context.live.snapshot.spaces, id)?.name;
      const vlans = context.live.vlans.filter((vlan) => vlan.space === name && !leaves(vlan)).map(vlanName);
      return [
        vlans.length > 0 && disruptive('in-use', `leaves ${some(vlans)} in no space`, { remedy: KEEP_IT }),
      ];
    },
    identity: (change, { live }) => checkName(change, live.snapshot.spaces),
  },
  maas_static_route: { create: plain, update: plain, delete: plain },
};
