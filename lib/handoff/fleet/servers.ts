import { parseIp } from '../../model/address';
import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { ADDRESS_RECORD } from '../../model/kinds/dns';
import { chooseFrom, type Problem } from '../../model/problem';
import { shown } from '../../model/values';
import { addressesOf, fqdnOf, hostsOf, nameAt } from '../hosts';
import type { Cluster } from './clusters';

const CONTROL_PLANE = /^control[-_ ]?plane$/i;
const MOST_SHOWN = 8;

/** One spelling for an address or a name. */
function canonical(host: string): string {
  return parseIp(host.replace(/^\[|\]$/g, ''))?.text ?? host.toLowerCase().replace(/\.$/, '');
}

/** Each name that the estate's records declare, with all that it points at. */
function recordTargets(estate: Estate): Map<string, string[]> {
  const targets = new Map<string, string[]>();
  for (const { parent, attrs } of estate.all('dnsRecord')) {
    const { name, type, data } = attrs;
    const domain = nameAt(estate, 'domain', parent);
    if (!domain || !name || !data || (type !== ADDRESS_RECORD && type !== 'CNAME')) continue;
    const inDomain = (label: string): string => (label === '@' ? domain : `${label}.${domain}`);
    // As in a zone file, an alias without a final dot is inside the domain.
    const alias = data.endsWith('.') ? data : inDomain(data);
    const found = type === 'CNAME' ? [alias] : data.trim().split(/\s+/);
    const fqdn = canonical(inDomain(name));
    targets.set(fqdn, [...(targets.get(fqdn) ?? []), ...found.map(canonical)]);
  }
  return targets;
}

/** The names and addresses that lead to a control plane, and nowhere else. */
function entrances(estate: Estate, hosts: readonly Entry<'machine'>[], virtualIp?: string): Set<string> {
  const own = hosts.flatMap((host) => [
    ...addressesOf(estate, host),
    fqdnOf(estate, host),
    host.attrs.hostname,
  ]);
  const known = new Set([virtualIp, ...own].flatMap((name) => (name ? canonical(name) : [])));
  const records = [...recordTargets(estate)];
  // Until nothing is added, because an alias may point at another record.
  for (let size = 0; size < known.size;) {
    size = known.size;
    for (const [name, targets] of records) if (targets.every((target) => known.has(target))) known.add(name);
  }
  return known;
}

/** Why a cluster's `server` cannot be trusted to be that cluster. */
export function serverProblems(cluster: Cluster, estate: Estate): Problem[] {
  const { group, server, virtualIp } = cluster;
  const machines = estate.all('machine');
  const members = machines.filter(({ attrs }) => attrs.group === group);
  if (members.length === 0) {
    const groups = [...new Set(machines.flatMap(({ attrs }) => attrs.group ?? []))];
    const remedy = groups.length > 0 ? chooseFrom(group, groups) : 'declare its machines';
    return [cluster.problem('group', `no machine is in group ${shown(group)}`, remedy)];
  }
  const controlPlane = members.filter(({ attrs }) => CONTROL_PLANE.test(attrs.role ?? ''));
  if (controlPlane.length === 0) {
    const message = `group ${shown(group)} has no control-plane host`;
    return [cluster.problem('group', message, 'give those machines role: control-plane')];
  }

  const holder = virtualIp && hostsOf(estate).find((host) => addressesOf(estate, host).includes(virtualIp));
  if (holder) {
    const message = `virtualIp ${virtualIp} is the address of ${holder.kind} ${shown(holder.key)}`;
    return [cluster.problem('virtualIp', message, 'give one that no machine has, or leave it out')];
  }
  const allowed = entrances(estate, controlPlane, virtualIp);
  if (allowed.has(canonical(new URL(server).hostname))) return [];
  const some = [...allowed].slice(0, MOST_SHOWN).join(', ');
  return [
    cluster.problem(
      'server',
      `server ${server} is not a control-plane host of group ${shown(group)}`,
      `use one of ${some}, or declare a virtualIp, or a DNS record that points only at them`,
    ),
  ];
}
