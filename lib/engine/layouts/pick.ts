// Picks a host's NICs and disks by a layout's rules, from what commissioning found.
import type { RawBlockDevice, RawInterface, RawMachine } from '../../maas';
import { GB } from '../../model/host-layout';
import type { LayoutDisk, LayoutInterface } from '../../model/kinds/layout';
import { fits } from '../../model/scope';

/** Why a host cannot have a layout. */
export class Misfit extends Error {}

type Nic = RawInterface & {
  readonly interface_speed?: number;
  readonly link_speed?: number;
  readonly link_connected?: boolean;
};
type Disk = RawBlockDevice & { readonly model?: string | null };

const byName = new Intl.Collator('en', { numeric: true });
const isWithin = (value: number, least = 0, most = Infinity): boolean => value >= least && value <= most;
const speedOf = (nic: Nic): number => nic.interface_speed || nic.link_speed || 0;
const gbOf = ({ size }: Disk): number => Math.round(size / GB);

/** Gives each key one of its candidates. An earlier key gives up its first choice only if a later one has no other. */
function assign<T>(
  candidates: ReadonlyMap<string, readonly T[]>,
  refuse: (key: string) => never,
): Map<string, T> {
  const holders = new Map<T, string>();
  const place = (key: string, tried: Set<T>): boolean => {
    const own = candidates.get(key) ?? [];
    const found =
      own.find((item) => !holders.has(item)) ??
      own.find((item) => !tried.has(item) && place(holders.get(item) ?? '', tried.add(item)));
    if (found) holders.set(found, key);
    return found !== undefined;
  };
  for (const key of candidates.keys()) if (!place(key, new Set())) refuse(key);
  return new Map([...holders].map(([item, key]) => [key, item]));
}

function refusal(
  what: string,
  rules: Readonly<Record<string, { match?: object }>>,
  found: readonly string[],
) {
  return (key: string): never => {
    const { match } = rules[key];
    const rule = Object.entries(match ?? {}).map(([name, value]) => `${name} ${value}`);
    const lack = match
      ? `no ${what} is left for ${key} (${rule.join(', ') || 'any'})`
      : `it has no ${what} ${key}`;
    throw new Misfit(`${lack}; it has ${found.join(', ') || `no ${what}s`}`);
  };
}

/** The NIC for each key. The boot NIC comes first, then those with a cable, each by name. */
export function pickNics(
  machine: RawMachine,
  wanted: Readonly<Record<string, LayoutInterface>>,
): Map<string, Nic> {
  const isBoot = ({ id }: Nic): boolean => id === machine.boot_interface?.id;
  const rank = (nic: Nic): number => (isBoot(nic) ? 0 : nic.link_connected === false ? 2 : 1);
  const nics: Nic[] = (machine.interface_set ?? [])
    .filter(({ type }) => type === 'physical')
    .sort((a, b) => rank(a) - rank(b) || byName.compare(a.name, b.name));
  const candidates = Object.entries(wanted).map(([key, { match = { name: key } }]) => {
    const meets = (nic: Nic): boolean =>
      fits(match.name ?? '*', nic.name) &&
      (match.boot ?? isBoot(nic)) === isBoot(nic) &&
      (match.tag === undefined || nic.tags?.includes(match.tag) === true) &&
      isWithin(speedOf(nic), match.minSpeedMbps, match.maxSpeedMbps);
    return [key, nics.filter(meets)] as const;
  });
  const found = nics.map((nic) => (speedOf(nic) ? `${nic.name} (${speedOf(nic)} Mbps)` : nic.name));
  return assign(new Map(candidates), refusal('NIC', wanted, found));
}

/** The disk for each key. The smallest comes first unless the rule says `largest`, and equal ones by name. */
export function pickDisks(
  machine: RawMachine,
  wanted: Readonly<Record<string, LayoutDisk>>,
): Map<string, Disk> {
  const disks: Disk[] = (machine.physicalblockdevice_set ?? []).toSorted((a, b) =>
    byName.compare(a.name, b.name),
  );
  const candidates = Object.entries(wanted).map(([key, { match = { name: key } }]) => {
    const meets = (disk: Disk): boolean =>
      fits(match.name ?? '*', disk.name) &&
      fits(match.model ?? '*', disk.model ?? '') &&
      (match.tag === undefined || disk.tags?.includes(match.tag) === true) &&
      isWithin(gbOf(disk), match.minSizeGB, match.maxSizeGB);
    const direction = match.pick === 'largest' ? -1 : 1;
    return [key, disks.filter(meets).sort((a, b) => direction * (a.size - b.size))] as const;
  });
  const found = disks.map((disk) => `${disk.name} (${[`${gbOf(disk)} GB`, ...(disk.tags ?? [])].join(' ')})`);
  return assign(new Map(candidates), refusal('disk', wanted, found));
}
