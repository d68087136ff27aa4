/** The law "Nothing is lost in silence": what differs after a restore, `restore --check` has listed. */
import type { RawDifference } from './raw-replies';

/** The JSON of `restore --check`. */
export interface Check {
  lost: { kind: string; key: string; attribute: string | null }[];
  mapped: { kind: string; key: string; attribute: string }[];
  notKept: { what: string }[];
}

/** What a host or MAAS is doing at the moment. MAAS looks at `netboot` only while it installs a host. */
const PASSING =
  /^(machines|\w+controllers)\|[^|]+\|(power_state|status_(message|action)|netboot|service_set)\b/;

const HARDWARE =
  /\|(cpu_speed|hardware_(uuid|info)|numanode_set|bios_boot_method|firmware_version|(interface|link)_speed|vendor|product)\b/;
const LAYOUT = /^(partitions|partition_table_type|filesystem|(available|used)_size|used_for)$/;
const GROUP_KINDS: Record<string, string[]> = {
  raids: ['raid'],
  volume_groups: ['volumeGroup'],
  bcaches: ['bcache'],
  cache_sets: ['bcache'],
  virtualblockdevice_set: ['raid', 'volumeGroup', 'bcache'],
  blockdevice_set: ['raid', 'volumeGroup', 'bcache'],
};
const MACHINE_ATTRIBUTES: Record<string, string> = {
  status: 'status',
  status_name: 'status',
  error_description: 'status',
  owner: 'owner',
  owner_data: 'annotations',
  workload_annotations: 'annotations',
  special_filesystems: 'specialFilesystems',
};

function isListed(check: Check, { path, before, after }: RawDifference): boolean {
  const [collection, name, field, part, inner] = path.split('|');
  const lost = (kind: string, key: string, attribute: string | null = null) =>
    check.lost.some((one) => one.kind === kind && one.key === key && one.attribute === attribute);
  const lostIn = (kinds: string[]) =>
    check.lost.some((one) => kinds.includes(one.kind) && one.key.startsWith(`${name}/`) && !one.attribute);
  const notKept = (words: string) => check.notKept.some(({ what }) => what.includes(words));

  if (HARDWARE.test(path)) return notKept('hardware details');
  if (/(test|testing|commissioning)_status(_name)?$/.test(path)) return notKept('results and logs');
  if (collection === 'pods') return lost('vmHost', name);
  if (collection === 'devices') return field === 'owner' && lost('device', name, 'owner');
  if (collection !== 'machines') return false;
  if (lost('vm', name)) return true;
  if (field in MACHINE_ATTRIBUTES) return lost('machine', name, MACHINE_ATTRIBUTES[field]);
  if (field in GROUP_KINDS) return after === undefined && lostIn(GROUP_KINDS[field]);
  if (field.startsWith('power_'))
    return before === undefined && notKept('power settings that were never set');
  if (field === 'tag_names') {
    const [had, has] = [before, after].map((names) =>
      String(names ?? '')
        .split(' ')
        .filter(Boolean),
    );
    return (
      has.every((tag) => had.includes(tag)) &&
      had.every((tag) => has.includes(tag) || lost('tag', tag, 'machines'))
    );
  }
  if (field === 'physicalblockdevice_set') {
    const disk = (attribute: string) => lost('disk', `${name}/${part}`, attribute);
    if (inner === 'tags') return disk('tags');
    return (
      LAYOUT.test(inner) && (disk('partitions') || disk('fsType') || lostIn(GROUP_KINDS.blockdevice_set))
    );
  }
  return (
    /\|links\|[^|]+\|mode$/.test(path) &&
    check.mapped.some(({ key, attribute }) => attribute === 'mode' && key.startsWith(`${name}/${part}/`))
  );
}

export function unlisted(check: Check, differences: RawDifference[]): RawDifference[] {
  return differences.filter((one) => !PASSING.test(one.path) && !isListed(check, one));
}
