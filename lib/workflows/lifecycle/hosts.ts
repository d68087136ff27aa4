import type { Comparison } from '../../engine/compare';
import type { Host } from '../../engine/lifecycle-operations';
import { objectNames, parseNames } from '../../engine/names';
import type { Operation } from '../../engine/operations';
import type { OpenStack } from '../../engine/session';
import type { IndexedInstance } from '../../engine/state-index';
import type { RawMachine } from '../../maas';
import type { Entry } from '../../model/entry';
import { chooseFrom, UserError } from '../../model/problem';
import type { ProjectSettings } from '../../model/project';
import { inScope } from '../../model/scope';
import { shown } from '../../model/values';

/** The hosts that a command is for. A host must pass every filter that is given. */
export interface Choice {
  /** Keys, hostnames or addresses. */
  readonly names: readonly string[];
  readonly groups?: readonly string[];
  readonly scope?: ProjectSettings['scope'];
}

export interface Chosen {
  readonly host: Host;
  /** As the code has it. */
  readonly machine: Entry<'machine'>;
  /** Absent if MAAS does not have it. */
  readonly raw?: RawMachine;
  /** It was given by name, and did not just pass a filter. */
  readonly isNamed: boolean;
}

export function namedKeys({ expected, stateIndex }: Comparison, names: readonly string[]): Set<string> {
  const byHostname = new Map(
    expected.all('machine').map(({ key, attrs }) => [attrs.hostname.toLowerCase(), key]),
  );
  const direct = (name: string): string | undefined =>
    expected.get('machine', name)?.key ?? byHostname.get(name.toLowerCase());
  const others = names.filter((name) => direct(name) === undefined);
  const parsed = others.length > 0 ? parseNames(objectNames([expected], stateIndex), others) : [];
  const keys = parsed.map(({ ref }, index) => {
    if (ref?.kind === 'machine') return ref.key;
    throw new UserError({
      message: `${shown(others[index])} is not a physical machine`,
      remedy: 'name one, or use --group',
    });
  });
  return new Set([...names.flatMap((name) => direct(name) ?? []), ...keys]);
}

const byName = new Intl.Collator('en', { numeric: true });

/** The project's machines that a choice comes to, in the order of their hostnames. */
export function chooseHosts(
  comparison: Comparison,
  stacks: readonly OpenStack[],
  choice: Choice,
  task: Host['task'],
): Chosen[] {
  const { expected, live, facts, snapshot } = comparison;
  const { names, groups, scope } = choice;
  if (names.length === 0 && !groups && !scope) {
    const remedy = 'give their names, or --group, --pool, --zone, --tag or --hostname';
    throw new UserError({ message: 'no hosts are chosen', remedy });
  }
  const machines = expected.all('machine').filter(({ lookup }) => !lookup);
  const known = [...new Set(machines.map(({ attrs }) => attrs.group))];
  const unknown = (groups ?? []).filter((group) => !known.includes(group));
  if (unknown.length > 0) {
    throw new UserError(
      unknown.map((group) => ({
        message: `there is no group ${shown(group)}`,
        remedy: chooseFrom(group, known),
      })),
    );
  }
  const named = namedKeys(comparison, names);
  const raws = new Map(snapshot.machines.map((raw) => [raw.system_id, raw]));
  const stackOf = new Map(
    stacks.flatMap(({ name, record }) =>
      record.resources.flatMap(({ kind, key }) => (kind === 'machine' ? [[key, name] as const] : [])),
    ),
  );
  const chosen = machines.flatMap((machine): Chosen[] => {
    const { key, attrs } = machine;
    const found = live.get('machine', key);
    const passes =
      (names.length === 0 || named.has(key)) &&
      (!groups || groups.includes(attrs.group)) &&
      inScope(scope, found ?? machine, found ? live : expected, facts.hosts);
    if (!passes) return [];
    const { hostname } = (found ?? machine).attrs;
    const host = {
      key,
      id: found?.id ?? machine.id ?? '',
      hostname,
      stack: stackOf.get(key) ?? stacks[0].name,
      task,
    };
    return [{ host, machine, raw: raws.get(found?.id ?? ''), isNamed: named.has(key) }];
  });
  const missed = [...named].filter((key) => !chosen.some(({ host }) => host.key === key));
  if (missed.length > 0) {
    const message = `${missed.join(', ')} is only looked up, or does not pass the other filters`;
    throw new UserError({ message, remedy: 'leave it out, or the filters' });
  }
  if (chosen.length === 0)
    throw new UserError({
      message: 'no machine of the project passes the filters',
      remedy: 'see what they choose with maastf ls',
    });
  return chosen.sort((a, b) => byName.compare(a.host.hostname, b.host.hostname));
}

/** The deployments that are written for a host, or that have taken it. */
export function deploymentsOn(
  { expected, stateIndex }: Comparison,
  { key, id }: Host,
): Entry<'deployment'>[] {
  return expected
    .all('deployment')
    .filter((one) => one.attrs.machine === key || (stateIndex.idOf(one) ?? one.id) === id);
}

/** The operations that take instances out of state. */
export function forgetting(
  stacks: readonly OpenStack[],
  instances: readonly IndexedInstance[],
  reason: string,
): Operation[] {
  return stacks.flatMap((stack): Operation[] => {
    const addresses = instances.filter((held) => held.stack === stack.name).map(({ address }) => address);
    return addresses.length > 0
      ? [{ op: 'editState', stack, reason, patches: [{ type: 'forget', why: 'asked', addresses }] }]
      : [];
  });
}
