import { oncePerComparison, type Comparison } from '../../engine/compare';
import { fittedHosts } from '../../engine/layouts';
import { blocked, type Reason } from '../../guard/verdict';
import { meetsConstraints, setKeyOf } from '../../model/deployment-sets';
import { valueOf, type Entry } from '../../model/entry';
import { groupBy } from '../../model/group-by';
import { deploymentOf } from '../../model/management';
import { blockAt, type ConfigEdit } from './config-edits';

type Machine = Entry<'machine'>;
type Deployment = Entry<'deployment'>;

/** The keys of the machines that a deployment names, and then also of those that are chosen. All stacks share it. */
const spokenFor = oncePerComparison(
  ({ expected }) =>
    new Set([
      ...expected.all('deployment').map(({ attrs }) => attrs.machine),
      ...expected.all('machine').flatMap((machine) => (deploymentOf(machine) ? machine.key : [])),
    ]),
);

function freeHosts(
  comparison: Comparison,
  { attrs }: Deployment,
  becomingReady: ReadonlySet<string>,
): Machine[] {
  const { live, facts } = comparison;
  return live.all('machine').filter((host) => {
    const hasTag = (tag: string): boolean =>
      facts.hosts.get(host.id ?? '')?.tags.includes(live.get('tag', tag)?.attrs.name ?? tag) === true;
    return (
      (host.attrs.status === 'Ready' || becomingReady.has(host.key)) &&
      !spokenFor(comparison).has(host.key) &&
      !('misfit' in (fittedHosts(comparison).get(host.key)?.fit ?? {})) &&
      meetsConstraints(attrs, host, hasTag)
    );
  });
}

/**
 * Chooses a host for each member of a deployment with a `count` that has none, or says why there are too few.
 * With `spreadBy`, each comes from the zone that has the fewest so far. `becomingReady` has machine keys.
 */
export function chooseHosts(
  comparison: Comparison,
  unplaced: readonly Deployment[],
  becomingReady: ReadonlySet<string>,
): Map<string, Machine | Reason> {
  const { expected, live, stateIndex, journal } = comparison;
  const choices = new Map<string, Machine | Reason>();
  for (const [setKey, members] of groupBy(unplaced, setKeyOf)) {
    if (setKey === undefined) continue;
    const placed = expected
      .all('deployment')
      .filter((one) => setKeyOf(one) === setKey && !members.includes(one));
    const ids = new Set(
      placed.map((one) => stateIndex.idOf(one) ?? one.id ?? journal.find('create', one)?.candidates?.[0]),
    );
    const zones = live.all('machine').flatMap((host) => (ids.has(host.id) ? [valueOf(host, 'zone')] : []));
    const free = freeHosts(comparison, members[0], becomingReady);
    if (free.length < members.length) {
      const message = `it needs ${members.length} more of its ${placed.length + members.length} hosts, and ${free.length} of the Ready machines fit`;
      const remedy = `lower count to ${placed.length + free.length}, loosen its constraints, or make more machines Ready`;
      choices.set(members[0].key, blocked('no-capacity', message, { attribute: 'count', remedy }));
      continue;
    }
    // A member keeps the host that an interrupted run chose for it.
    const earlier = (member: Deployment): Machine | undefined =>
      free.find(({ id }) => String(journal.find('create', member)?.candidates) === id);
    const crowd = (host: Machine): number =>
      members[0].attrs.spreadBy ? zones.filter((zone) => zone === valueOf(host, 'zone')).length : 0;
    for (const member of members.toSorted((a, b) => Number(!earlier(a)) - Number(!earlier(b)))) {
      const host = earlier(member) ?? free.reduce((best, one) => (crowd(one) < crowd(best) ? one : best));
      free.splice(free.indexOf(host), 1);
      zones.push(valueOf(host, 'zone'));
      spokenFor(comparison).add(host.key);
      choices.set(member.key, host);
    }
  }
  return choices;
}

/** Has a deployment take one host and no other. */
export function onHost(address: string, systemId: string | undefined): ConfigEdit {
  return (config) => Object.assign(blockAt(config, address)?.allocate_params ?? {}, { system_id: systemId });
}
