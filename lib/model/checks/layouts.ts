import { valueOf, type Entry } from '../entry';
import type { Estate } from '../estate';
import { holdsAddress } from '../host-address';
import type { Filesystem } from '../host-layout';
import { KINDS } from '../kinds';
import type { LayoutInterface } from '../kinds/layout';
import { LEAST_MEMBERS } from '../kinds/storage';
import { isManaged } from '../management';
import { chooseFrom } from '../problem';
import { label, type Report } from './report';

type Layout = Entry<'layout'>;
type Note = (attribute: string, message: string, remedy: string) => void;

/** The names from which following `under` leads back to the name itself. */
function inLoops(under: ReadonlyMap<string, readonly string[]>): string[] {
  return [...under.keys()].filter((start) => {
    const reached = new Set(under.get(start));
    for (const name of reached) under.get(name)?.forEach((next) => reached.add(next));
    return reached.has(start);
  });
}

function checkInterface(name: string, nic: LayoutInterface, note: Note): void {
  const { type = 'physical', parents = [], links = {} } = nic;
  const at = `interfaces.${name}`;
  if (!KINDS.interface.fields.name.schema.safeParse(name).success)
    note(at, `${name} is not an interface name`, 'write one such as eno1 or bond0.14');
  for (const field of Object.keys(nic)) {
    const owner = field === 'match' ? 'physical' : /^(bond|bridge)[A-Z]/.exec(field)?.[1];
    if (owner && owner !== type)
      note(
        `${at}.${field}`,
        `${field} of ${name} is for a ${owner} interface`,
        `remove it, or set type to ${owner}`,
      );
  }
  if (type === 'physical' && parents.length > 0) note(at, `${name} has parents and no type`, 'set its type');
  if (type === 'bond' ? parents.length === 0 : type !== 'physical' && parents.length !== 1)
    note(at, `${name} needs ${type === 'bond' ? 'at least' : 'exactly'} one parent`, 'list it under parents');
  if (type === 'vlan' && nic.vlan === undefined && Object.keys(links).length === 0)
    note(at, `${name} has no vlan`, 'name the VLAN to tag');
  for (const [subnet, { mode = 'auto', defaultGateway }] of Object.entries(links)) {
    if (defaultGateway && mode !== 'auto' && mode !== 'static')
      note(`${at}.links.${subnet}`, `a ${mode} link cannot be the default gateway`, 'make it auto or static');
  }
}

function checkInterfaces(estate: Estate, { attrs: { interfaces = {} } }: Layout, note: Note): void {
  const all = Object.entries(interfaces);
  for (const [name, nic] of all) {
    checkInterface(name, nic, note);
    const at = `interfaces.${name}`;
    const subnets = Object.keys(nic.links ?? {});
    const references = [
      ...(nic.vlan === undefined ? [] : [['vlan', nic.vlan, `${at}.vlan`] as const]),
      ...subnets.map((key) => ['subnet', key, `${at}.links.${key}`] as const),
    ];
    for (const [kind, key, attribute] of references.filter(([kind, key]) => !estate.resolve(kind, key))) {
      const known = estate.all(kind).map((one) => one.key);
      note(attribute, `${key} is not a known ${kind}`, known.length ? chooseFrom(key, known) : 'declare it');
    }
    const vlans = subnets.flatMap((key) => {
      const subnet = estate.get('subnet', key);
      return subnet && !subnet.lookup ? (valueOf(subnet, 'vlan') ?? []) : [];
    });
    if (new Set([...vlans, nic.vlan ?? []].flat()).size > 1)
      note(`${at}.links`, `${name} would be on several VLANs`, 'link it only to subnets of its own VLAN');
    const carriers = all.filter(([, other]) => other.type !== 'vlan' && other.parents?.includes(name));
    if (carriers.length > 0 && subnets.length > 0)
      note(
        `${at}.links`,
        `${name} is a member of ${carriers[0][0]}, and has links`,
        `move them to ${carriers[0][0]}`,
      );
  }
  const members = all.flatMap(([, { type, parents = [] }]) => (type === 'vlan' ? [] : parents));
  for (const name of new Set(members.filter((one, index) => members.indexOf(one) !== index)))
    note('interfaces', `${name} is a member of a bond or a bridge twice`, 'list it once');
  for (const name of inLoops(new Map(all.map(([name, nic]) => [name, nic.parents ?? []]))))
    note(`interfaces.${name}`, `${name} is built on itself`, 'remove the loop from parents');
}

/** Everything in a layout that can hold a filesystem, by name, with its place in the layout. */
function volumesOf({ attrs }: Layout): { name: string; at: string; volume: Filesystem }[] {
  const { disks = {}, raids = {}, volumeGroups = {} } = attrs;
  return [
    ...Object.entries(disks).flatMap(([name, disk]) => [
      { name, at: `disks.${name}`, volume: disk },
      ...(disk.partitions ?? []).map((volume, index) => ({
        name: `${name}-part${index + 1}`,
        at: `disks.${name}.partitions.${index}`,
        volume,
      })),
    ]),
    ...Object.entries(raids).map(([name, volume]) => ({ name, at: `raids.${name}`, volume })),
    ...Object.entries(volumeGroups).flatMap(([group, { volumes = {} }]) =>
      Object.entries(volumes).map(([name, volume]) => ({
        name: `${group}-${name}`,
        at: `volumeGroups.${group}.volumes.${name}`,
        volume,
      })),
    ),
  ];
}

function checkDisks({ attrs: { disks = {}, volumeGroups = {} } }: Layout, note: Note): void {
  const all = Object.entries(disks);
  const marked = all.filter(([, { boot }]) => boot);
  const [bootName, bootDisk] = marked[0] ?? all[0] ?? [];
  if (marked.length > 1) note('disks', 'several disks have boot: true', 'keep it on one');
  if (bootDisk && !bootDisk.partitions?.length)
    note(
      `disks.${bootName}`,
      `the host boots from ${bootName}, which has no partitions`,
      'add some, or give another disk boot: true',
    );
  for (const [name, { partitions = [], fsType }] of all) {
    if (partitions.length > 0 && fsType)
      note(`disks.${name}`, `${name} has partitions and a filesystem`, 'keep one of the two');
    if (partitions.slice(0, -1).some(({ sizeGB }) => sizeGB === undefined))
      note(
        `disks.${name}.partitions`,
        `only the last partition of ${name} can take the rest`,
        'give the others a sizeGB',
      );
  }
  for (const [name, { volumes = {} }] of Object.entries(volumeGroups)) {
    if (Object.values(volumes).filter(({ sizeGB }) => sizeGB === undefined).length > 1)
      note(
        `volumeGroups.${name}.volumes`,
        `only one volume of ${name} can take the rest`,
        'give the others a sizeGB',
      );
  }
}

function checkMembers(layout: Layout, note: Note): void {
  const { disks = {}, raids = {}, volumeGroups = {} } = layout.attrs;
  const volumes = volumesOf(layout).filter(({ at }) => !at.startsWith('volumeGroups.'));
  const groups = [
    ...Object.entries(raids).map(
      ([name, raid]) => [`raids.${name}`, [...raid.members, ...(raid.spares ?? [])]] as const,
    ),
    ...Object.entries(volumeGroups).map(([name, { members }]) => [`volumeGroups.${name}`, members] as const),
  ];
  const used = new Set<string>();
  for (const [at, members] of groups) {
    if (members.length === 0) note(at, `${at} has no members`, 'list at least one');
    for (const member of members) {
      const found = volumes.find(({ name }) => name === member);
      if (!found) {
        const names = volumes.map(({ name }) => name);
        note(at, `member ${member} is no disk, partition or RAID of the layout`, chooseFrom(member, names));
      } else if (used.has(member) || found.volume.fsType || disks[member]?.partitions?.length) {
        note(
          at,
          `member ${member} is in use already`,
          'name one without a filesystem, partitions or another group',
        );
      }
      used.add(member);
    }
  }
  for (const [name, { level, members }] of Object.entries(raids)) {
    if (members.length < LEAST_MEMBERS[level])
      note(
        `raids.${name}`,
        `RAID ${level} needs ${LEAST_MEMBERS[level]} members`,
        'add more, or change the level',
      );
  }
  for (const name of inLoops(new Map(Object.entries(raids).map(([name, raid]) => [name, raid.members]))))
    note(`raids.${name}`, `${name} is built on itself`, 'remove the loop from members');
}

function checkMounts(layout: Layout, note: Note): void {
  const volumes = volumesOf(layout);
  const mounted = new Set<string>();
  const names = new Set<string>();
  for (const {
    name,
    at,
    volume: { fsType, mountPoint },
  } of volumes) {
    if (names.has(name)) note(at, `the name ${name} is used twice`, 'give each its own');
    names.add(name);
    if (mountPoint === undefined) continue;
    if (!fsType) note(at, `${name} has a mountPoint but no filesystem`, 'add fsType');
    if (mountPoint !== 'none' && mounted.has(mountPoint))
      note(at, `${mountPoint} is mounted twice`, 'keep one of the two');
    mounted.add(mountPoint);
  }
  if (volumes.length > 0 && !mounted.has('/'))
    note('disks', 'nothing is mounted at /', 'give one filesystem mountPoint: /');
}

function checkMachine(
  estate: Estate,
  machine: Entry<'machine'>,
  { key, attrs }: Layout,
  report: Report,
): void {
  const covers = {
    interfaces: attrs.interfaces !== undefined,
    storage: attrs.disks !== undefined,
    os: false,
  };
  const own = estate.family(machine).find((part) => {
    const { aspect } = KINDS[part.kind];
    return aspect !== undefined && covers[aspect] && isManaged(estate, part);
  });
  if (own) {
    const remedy = 'remove it, or keep it only as a record with existing: true';
    report(
      machine,
      'layout',
      `OpenTofu manages its ${label(own)}, which layout ${key} would replace`,
      remedy,
    );
  }
  const { ip } = machine.attrs;
  const subnets = Object.values(attrs.interfaces ?? {}).flatMap(({ links = {} }) =>
    Object.entries(links).flatMap(([subnet, { mode = 'auto' }]) =>
      mode === 'static' || mode === 'auto' ? [estate.get('subnet', subnet)] : [],
    ),
  );
  if (ip === undefined || !covers.interfaces || subnets.some((subnet) => !subnet || holdsAddress(subnet, ip)))
    return;
  report(
    machine,
    'ip',
    `layout ${key} has no link that could take ${ip}`,
    'add a static link in its subnet, or change the ip',
  );
}

/** Checks each layout in itself, and against the machines that use it. */
export function checkLayouts(estate: Estate, report: Report): void {
  const layouts = estate.all('layout').filter(({ lookup, unresolved }) => !lookup && !unresolved);
  for (const layout of layouts.filter(({ existing }) => !existing)) {
    const note: Note = (...problem) => report(layout, ...problem);
    checkInterfaces(estate, layout, note);
    checkDisks(layout, note);
    checkMembers(layout, note);
    checkMounts(layout, note);
  }
  for (const machine of layouts.length > 0 ? estate.all('machine') : []) {
    const layout = layouts.find(({ key }) => key === machine.attrs.layout);
    if (layout) checkMachine(estate, machine, layout, report);
  }
}
