import type { LiveEstate, MaasSnapshot } from '../../maas';
import { valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { refText } from '../../model/object-ref';
import { isNumberedFabric } from '../../model/overlay';
import { isSecretRef } from '../../model/secret';
import type { Blueprint } from './blueprint';

/** Pairs objects one to one, by the first test that a pair passes. */
function pair<E extends Entry>(
  ours: readonly E[],
  theirs: readonly E[],
  tests: readonly ((own: E, found: E) => boolean)[],
): Map<E, E> {
  const pairs = new Map<E, E>();
  const free = new Set(theirs);
  for (const test of tests) {
    for (const own of ours) {
      const found = pairs.has(own) ? undefined : [...free].find((candidate) => test(own, candidate));
      if (found && free.delete(found)) pairs.set(own, found);
    }
  }
  return pairs;
}

/** For each fabric, its subnets, each with its VID. */
function networksByFabric(estate: Estate): Map<string | undefined, Set<string>> {
  const networks = new Map<string | undefined, Set<string>>();
  for (const subnet of estate.all('subnet')) {
    const vlan = estate.resolve('vlan', String(valueOf(subnet, 'vlan')));
    const held = networks.get(vlan?.parent) ?? new Set<string>();
    networks.set(vlan?.parent, held.add(`${vlan?.attrs.vid} ${subnet.attrs.cidr}`));
  }
  return networks;
}

/** MAAS numbers fabrics in the order in which its racks find them, so a fabric is known by its subnets. */
function fabrics(wanted: Estate, live: Estate): Map<Entry, Entry> {
  const [ours, theirs] = [networksByFabric(wanted), networksByFabric(live)];
  const numbered = (...both: Entry[]): number => both.filter(isNumberedFabric).length;
  const oldestFirst = live.all('fabric').sort((a, b) => Number(a.id) - Number(b.id));
  return pair(wanted.all('fabric'), oldestFirst, [
    (own, found) => own.attrs.name === found.attrs.name && numbered(own) === 0,
    (own, found) =>
      numbered(own, found) > 0 &&
      [...(ours.get(own.key) ?? [])].some((net) => theirs.get(found.key)?.has(net)),
    (own, found) => own.attrs.name === found.attrs.name && (found.id === '0' || !theirs.has(found.key)),
    (own, found) => numbered(own, found) === 2 && !theirs.has(found.key),
  ]);
}

const hasSameHostname = (own: Entry<'rack' | 'region'>, found: Entry<'rack' | 'region'>): boolean =>
  own.attrs.hostname.toLowerCase() === found.attrs.hostname.toLowerCase();

/** A rack under a new name stands in for a missing one if it is on every VLAN that that one served. */
function racks(wanted: Estate, live: Estate, snapshot: MaasSnapshot): Map<Entry, Entry> {
  const served = ({ key }: Entry): string[] =>
    wanted
      .all('dhcp')
      .flatMap((dhcp) => ([dhcp.attrs.primaryRack, dhcp.attrs.secondaryRack].includes(key) ? dhcp.key : []));
  const reached = (rack: Entry): unknown[] => {
    const nics = snapshot.racks.find(({ system_id }) => system_id === rack.id)?.interface_set ?? [];
    const ids = nics.flatMap(({ links = [] }) => links.map(({ subnet }) => String(subnet?.id)));
    const cidrs = live.all('subnet').flatMap(({ id = '', attrs }) => (ids.includes(id) ? attrs.cidr : []));
    return wanted.all('subnet').flatMap(({ attrs }) => (cidrs.includes(attrs.cidr) ? attrs.vlan : []));
  };
  const primaries = wanted.all('dhcp').map(({ attrs }) => attrs.primaryRack);
  const rank = (rack: Entry): number => (primaries.includes(rack.key) ? 0 : served(rack).length > 0 ? 1 : 2);
  return pair(
    wanted.all('rack').sort((a, b) => rank(a) - rank(b)),
    live.all('rack'),
    [hasSameHostname, (own, found) => served(own).every((vlan) => reached(found).includes(vlan))],
  );
}

/** The boot source that MAAS came with is changed into one of ours, unless other machines may need it. */
function bootSources(
  { wanted, skipped, secrets }: Blueprint,
  live: LiveEstate,
  isShared: boolean,
): Map<Entry, Entry> {
  const url = ({ attrs }: Entry<'bootSource'>, values: ReadonlyMap<string, string>): string | undefined =>
    isSecretRef(attrs.url) ? values.get(attrs.url.variable) : attrs.url;
  return pair(wanted.all('bootSource'), live.estate.all('bootSource'), [
    (own, found) => url(own, secrets) === url(found, live.secrets),
    (own) => !isShared && !own.lookup && !skipped.has(refText(own)),
  ]);
}

/** Pairs the objects that may have another name on a new installation with their counterparts in MAAS. */
export function partnersOf(
  blueprint: Blueprint,
  live: LiveEstate,
  snapshot: MaasSnapshot,
  isShared: boolean,
): Map<Entry, Entry> {
  const { wanted } = blueprint;
  return new Map([
    ...fabrics(wanted, live.estate),
    ...racks(wanted, live.estate, snapshot),
    ...pair<Entry<'region'>>(wanted.all('region'), live.estate.all('region'), [hasSameHostname, () => true]),
    ...bootSources(blueprint, live, isShared),
  ]);
}
