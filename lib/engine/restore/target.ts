// What a restore has to do differently, or cannot do, on some versions of MAAS.
import type { MaasSnapshot } from '../../maas';
import { attrsOf, keyOf, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import { refText } from '../../model/object-ref';
import { without, type Blueprint } from './blueprint';
import { loss } from './losses';

/** Whether MAAS is 3.`minor` or later. */
export function isAtLeast({ version: { version } }: MaasSnapshot, minor: number): boolean {
  const [hasMajor, hasMinor] = version.split('.').map((part) => parseInt(part, 10));
  return !(hasMajor < 3 || (hasMajor === 3 && hasMinor < minor));
}

/** What MAAS 3.`minor` brought: a kind, or an attribute, or objects with one value of an attribute. */
const BROUGHT: readonly { minor: number; kind: KindName; attribute?: string; value?: string }[] = [
  { minor: 5, kind: 'script', attribute: 'type', value: 'release' },
  { minor: 6, kind: 'reservedIp' },
  { minor: 6, kind: 'machine', attribute: 'isDpu' },
  { minor: 6, kind: 'machine', attribute: 'kernelCrashDump' },
];

export const PLACEHOLDER_DISK = 'placeholder';

function placeholderDisk({ key: parent }: Entry<'machine'>): Entry<'disk'> {
  const attrs = { name: PLACEHOLDER_DISK, sizeGB: 8, idPath: '/dev/disk/by-id/not-reported-yet', boot: true };
  return { kind: 'disk', key: keyOf('disk', parent, PLACEHOLDER_DISK), parent, existing: true, attrs };
}

export interface TargetBlueprint extends Blueprint {
  /**
   * The keys of the hosts that must have a disk before anything else is done to them. MAAS 3.4 boots a Deployed
   * machine that has none into memory, and marking it broken stores that for good.
   */
  readonly needDisk: ReadonlySet<string>;
}

/** The blueprint less what this MAAS cannot take, which joins the losses. */
export function forTarget(blueprint: Blueprint, snapshot: MaasSnapshot): TargetBlueprint {
  const { version } = snapshot.version;
  const wanted = new Estate(blueprint.wanted.entries());
  const [skipped, losses] = [new Set(blueprint.skipped), [...blueprint.losses]];
  const skip = (entry: Entry, reason: string): void => {
    skipped.add(refText(entry));
    losses.push(loss(entry, null, reason));
  };

  for (const { minor, kind, attribute, value } of BROUGHT.filter((one) => !isAtLeast(snapshot, one.minor))) {
    const reason = `it needs MAAS 3.${minor}, and this is ${version}`;
    for (const entry of wanted.all(kind).filter(({ lookup }) => !lookup)) {
      if (attribute === undefined || (value !== undefined && attrsOf(entry)[attribute] === value))
        skip(entry, reason);
      else if (value === undefined && attrsOf(entry)[attribute]) {
        wanted.set(without(entry, attribute));
        losses.push(loss(entry, attribute, reason));
      }
    }
  }
  for (const setting of wanted.all('setting')) {
    if (!snapshot.settings.has(setting.attrs.name)) skip(setting, `MAAS ${version} has no such setting`);
  }

  const bootFromDisk = wanted
    .all('machine')
    .filter((machine) => blueprint.running.has(machine.key) && !machine.attrs.ephemeral);
  const needDisk = isAtLeast(snapshot, 5) ? [] : bootFromDisk;
  for (const machine of needDisk) {
    if (wanted.children('disk', machine.key).every((disk) => skipped.has(refText(disk))))
      wanted.set(placeholderDisk(machine));
  }
  return { ...blueprint, wanted, skipped, losses, needDisk: new Set(needDisk.map(({ key }) => key)) };
}
