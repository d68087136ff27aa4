import type { Comparison } from '../../engine/compare';
import { firstFor, hostsBehind, type Concern } from '../../engine/concern';
import { fitLayout } from '../../engine/layouts';
import { addressesOf, type MachineFilter } from '../../maas';
import { attrsOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { inScope } from '../../model/scope';
import { namedKeys, type Choice } from './hosts';

type Machine = Entry<'machine'>;

/** The machines of the code that may be chosen. With a scope alone, MAAS may have others in it. */
function candidates(
  expected: Estate,
  { names, groups, scope }: Choice,
  isNamed: (machine: Machine) => boolean,
): Machine[] {
  return expected.all('machine').filter((machine) => {
    if (names.length > 0) return isNamed(machine);
    return groups ? groups.includes(machine.attrs.group) : scope && inScope(scope, machine, expected);
  });
}

const byScope = ({ names, groups, scope }: Choice): MachineFilter[] =>
  scope && names.length === 0 && !groups ? [{ by: 'scope', value: scope }] : [];

/** Whoever has the addresses that the code gives a host, and that the host itself does not have. */
function holdersOfItsAddresses(comparison: Comparison, machine: Machine): MachineFilter[] {
  const { expected, live, snapshot } = comparison;
  const id = live.get('machine', machine.key)?.id;
  const raw = snapshot.machines.find(({ system_id }) => system_id === id);
  const fit = raw && fitLayout(comparison, machine, raw);
  const links = fit && 'layout' in fit ? fit.layout.interfaces?.flatMap((nic) => nic.links) : [];
  const held = raw ? addressesOf(raw) : [];
  return [...expected.family(machine).map(attrsOf), ...(links ?? [])].flatMap(({ ip }) =>
    typeof ip === 'string' && !held.includes(ip) ? { by: 'nicAddresses', value: [ip, ip] } : [],
  );
}

/** The machines that a lifecycle command is about. A new `series` becomes a group's default once all its hosts run it. */
export function lifecycleConcern(choice: Choice & { readonly series?: string }): Concern {
  const names = new Set(choice.names.map((name) => name.toLowerCase()));
  const isSpelt = ({ key, attrs }: Machine): boolean =>
    names.has(key) || names.has(attrs.hostname.toLowerCase());
  return {
    first: ({ expected }) => [...firstFor(candidates(expected, choice, isSpelt)), ...byScope(choice)],
    rest(comparison) {
      const { expected, live, facts, isUnread } = comparison;
      const named = namedKeys(comparison, choice.names);
      const inCode = candidates(expected, choice, ({ key }) => named.has(key));
      if (inCode.some(isUnread)) return hostsBehind(comparison, inCode);
      const isInScope = ({ key }: Machine): boolean => {
        const found = live.get('machine', key);
        return found !== undefined && inScope(choice.scope, found, live, facts.hosts);
      };
      const hosts = [
        ...inCode,
        ...(byScope(choice).length > 0 ? expected.all('machine').filter(isInScope) : []),
      ];
      const groups = new Set(hosts.map(({ attrs }) => choice.series && attrs.group));
      const mates = expected.all('machine').filter(({ attrs }) => attrs.deploy && groups.has(attrs.group));
      // The deployment of a released host is imported again, which has OpenTofu plan its group.
      const returning = hosts.filter(({ attrs }) => attrs.released).map(({ attrs }) => attrs.group);
      const along = expected.all('machine').filter(({ attrs }) => returning.includes(attrs.group));
      return [
        ...hostsBehind(comparison, [...mates, ...along]),
        ...hosts.flatMap((machine) => holdersOfItsAddresses(comparison, machine)),
      ];
    },
  };
}
