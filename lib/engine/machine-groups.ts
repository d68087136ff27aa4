import { freeKey, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';

type Machine = Entry<'machine'>;

/** OpenTofu's time grows with the square of one `for_each`. */
export const GROUP_SIZE = 100;

const poolOf = (machine: Machine): string => String(valueOf(machine, 'pool'));
const zoneOf = (machine: Machine): string => String(valueOf(machine, 'zone'));

/** `ignoreChanges` holds for a whole group, and a group that installs systems is no place for a stranger. */
const isPlain = ({ attrs, ignoreChanges }: Machine): boolean => !attrs.deploy && !ignoreChanges;

/** The name that a new machine's group should have: its pool, its zone, or both, whichever divides. */
function namer(all: readonly Machine[]): (machine: Machine) => string {
  const pools = groupBy(all, poolOf);
  const zones = new Map([...pools].map(([pool, members]) => [pool, new Set(members.map(zoneOf)).size]));
  return (machine) => {
    const pool = poolOf(machine);
    if (zones.get(pool) === 1) return pool;
    if (pools.size === 1 && pool === 'default') return zoneOf(machine);
    return (pools.get(pool)?.length ?? 0) > GROUP_SIZE ? `${pool}-${zoneOf(machine)}` : pool;
  };
}

/** Gives each new machine a group: one of its pool that has room, or else a new one. Nobody else moves. */
export function assignGroups(settled: readonly Machine[], arriving: readonly Machine[]): Machine[] {
  const nameFor = namer([...settled, ...arriving]);
  const groups = groupBy(settled, ({ attrs }) => attrs.group);
  const hasRoom = (name: string): boolean => (groups.get(name)?.length ?? 0) < GROUP_SIZE;
  const open = [...groups]
    .filter(([name, members]) => hasRoom(name) && members.every(isPlain))
    .map(([name, members]) => ({
      name,
      pools: new Set(members.map(poolOf)),
      zones: new Set(members.map(zoneOf)),
    }));
  const started = new Map<string, string>();

  const groupFor = (machine: Machine): string => {
    const [pool, zone, wanted] = [poolOf(machine), zoneOf(machine), nameFor(machine)];
    const fitting = open.filter(({ name, pools }) => pools.has(pool) && hasRoom(name));
    const known =
      fitting.find(({ zones }) => zones.has(zone)) ??
      fitting.find(({ name, zones }) => wanted === pool || name === pool || zones.size > 1);
    if (known) return known.name;
    const current = started.get(`${pool} ${wanted}`);
    const name =
      current !== undefined && hasRoom(current) ? current : freeKey(wanted, (taken) => groups.has(taken));
    started.set(`${pool} ${wanted}`, name);
    return name;
  };

  return arriving.map((machine) => {
    const group = groupFor(machine);
    groups.set(group, [...(groups.get(group) ?? []), machine]);
    return { ...machine, attrs: { ...machine.attrs, group } };
  });
}
