/** The writes that MAAS's forms and models refuse, or accept and drop. Those about addresses have their own file. */
import { settingDefault } from '../maas';
import { parseIp } from '../model/address';
import { attrsOf, nameOf, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { outlivesItsResource } from '../model/management';
import { addressRefusals } from './address-refusals';
import { conflict, sets, type Refuser } from './conflict';
import { named, type Node } from './maas-index';
import type { ObjectChange } from './object-change';
import type { Outcome, Write } from './outcome';
import { identityOf } from './provider-changes';
import { ADOPT_IT } from './rule';
import { fqdnOfRecord } from './users';
import { blocked, type Reason } from './verdict';

const refused = (message: string, attribute: string | undefined, remedy: string): Reason =>
  blocked('refused', message, { attribute, remedy });

/** A name, or whatever else tells it from its siblings, that another object has. */
function takenIdentity(write: Write, outcome: Outcome): Reason | undefined {
  const { kind, wanted, via } = write;
  const { identity, uniqueBy, fields } = KINDS[kind];
  const names = uniqueBy?.(wanted.attrs) ?? identity;
  const own = identityOf(wanted);
  // Hosts share their names with controllers, and the provider removes the links that are in a new one's way.
  if (fields.hostname || kind === 'link' || !own || names.length === 0 || !sets(write, ...names))
    return undefined;
  const index = outcome.once(`identities ${kind} ${via}`, () =>
    groupBy(outcome.metBy(kind, via) as Entry[], identityOf),
  );
  const held: Entry | undefined =
    write.action === 'create' ? outcome.before.get(kind, wanted.key) : undefined;
  const twins = [
    ...(held && identityOf(held) === own && !outcome.deletionOf(held) ? [held] : []),
    ...(index.get(own) ?? []),
  ];
  const twin = twins.find((other) => other.key !== wanted.key || other === held);
  const remedy = twin?.id && write.action === 'create' ? ADOPT_IT(twin.id) : `give it another ${names[0]}`;
  return (
    twin &&
    conflict(
      outcome,
      twin,
      'exists',
      `MAAS already has this ${names.join(' and ')}, as ${kind} ${twin.key}`,
      remedy,
    )
  );
}

/** A hostname or a MAC that another machine, device or controller has. */
function takenByNode(write: Write, outcome: Outcome): Reason[] {
  const { kind, wanted, found } = write;
  const { maas, before } = outcome;
  // The rule for a new machine knows its rivals.
  if (kind === 'machine' && write.action !== 'update') return [];
  const host = KINDS[kind].fields.hostname ? found : before.parentOf(wanted);
  const finders: Record<string, ((value: string) => Node | undefined) | undefined> = {
    hostname: maas.namesakeOf,
    mac: kind !== 'interface' || valueOf(wanted, 'type') === 'physical' ? maas.nodeWithMac : undefined,
  };
  return Object.entries(KINDS[kind].fields).flatMap(([attribute, { unique = '' }]) =>
    [(sets(write, attribute) && attrsOf(wanted)[attribute]) || []].flat().flatMap((value) => {
      const node = finders[unique]?.(String(value));
      if (!node || node.system_id === host?.id) return [];
      const remedy = `give it another ${unique}, or first apply the change that frees this one`;
      return blocked('exists', `MAAS already has this ${unique}, on ${named(node)}`, { attribute, remedy });
    }),
  );
}

function notClearable({ kind, wanted, attributes }: Write): Reason[] {
  return attributes.flatMap((attribute) => {
    const remedy = KINDS[kind].fields[attribute].cannotBeCleared;
    const isCleared = remedy !== undefined && valueOf(wanted, attribute) === '';
    return isCleared ? blocked('cannot-clear', `MAAS cannot clear ${attribute}`, { attribute, remedy }) : [];
  });
}

function pastLimits(write: Write): Reason[] {
  return Object.entries(KINDS[write.kind].fields).flatMap(([attribute, { limits }]) => {
    const value = attrsOf(write.wanted)[attribute];
    if (!limits || typeof value !== 'number' || !sets(write, attribute)) return [];
    const [least, most] = limits;
    const message = `MAAS takes ${attribute} only from ${least} to ${most}`;
    return value < least || value > most ? refused(message, attribute, 'correct the value') : [];
  });
}

const mountsOf = (entry: Entry): string[] =>
  [attrsOf(entry), ...((attrsOf(entry).partitions as Record<string, unknown>[] | undefined) ?? [])]
    .map(({ mountPoint }) => mountPoint)
    .filter((path): path is string => typeof path === 'string' && path.startsWith('/'));

function mountedTwice(write: Write, { after }: Outcome): Reason[] {
  const { wanted } = write;
  const mounts = sets(write, 'mountPoint', 'partitions') ? mountsOf(wanted) : [];
  const machine = mounts.length > 0 ? after.machineOf(wanted) : undefined;
  // A create takes over the disk that has its path or serial number.
  const isSameDisk = (other: Entry): boolean =>
    ['idPath', 'serial'].some(
      (name) => attrsOf(wanted)[name] && attrsOf(wanted)[name] === attrsOf(other)[name],
    );
  const others = (machine ? after.family(machine) : []).filter(
    (other) => other.kind !== wanted.kind || (other.key !== wanted.key && !isSameDisk(other)),
  );
  return mounts.flatMap((path, index) => {
    const other = mounts.indexOf(path) < index ? wanted : others.find((one) => mountsOf(one).includes(path));
    const remedy = 'choose another mount point, or first unmount that one';
    return other
      ? blocked('mounted-twice', `${path} is mounted from ${nameOf(other)} already`, { remedy })
      : [];
  });
}

const CHOICES: Readonly<Record<string, readonly string[] | undefined>> = {
  default_boot_interface_link_type: ['auto', 'dhcp', 'static', 'link_up'],
  default_storage_layout: ['bcache', 'blank', 'custom', 'flat', 'lvm', 'vmfs6', 'vmfs7'],
  dnssec_validation: ['auto', 'yes', 'no'],
  maas_auto_ipmi_user_privilege_level: ['USER', 'OPERATOR', 'ADMIN'],
  network_discovery: ['enabled', 'disabled'],
};

/** What a setting must be, if the value is not that. The value may be a secret, so it is not repeated. */
function wantedForm(name: string, value: string, fallback = ''): string | false {
  const choices = CHOICES[name];
  if (choices) return !choices.includes(value) && `one of ${choices.join(', ')}`;
  if (name === 'upstream_dns')
    return value.split(/[\s,]+/).some((one) => !parseIp(one)) && 'a list of IP addresses';
  if (name === 'http_proxy') return !/^(https?|ftps?):\/\/\S+$/i.test(value) && 'a URL';
  return /^\d+$/.test(fallback) && !/^\d+$/.test(value) && 'a whole number';
}

/** What MAAS composes if it is given no size. */
const SMALLEST_VM = { cores: 1, memoryMiB: 2048 };

/** The size of a new machine is not known until it has been commissioned. */
function crashDumpDropped(write: Write): Reason[] {
  const { kind, action, found, wanted } = write;
  if (!sets(write, 'kernelCrashDump') || attrsOf(wanted).kernelCrashDump !== true) return [];
  const isComposed = kind === 'vm' && action !== 'update';
  const size = isComposed ? { ...SMALLEST_VM, ...attrsOf(wanted) } : found && attrsOf(found);
  if (!size) return [];
  const { cores, memoryMiB, architecture = 'amd64/generic' } = size;
  const isSized = Number(cores) >= 4 && Number(memoryMiB) >= 6 * 1024 && Number(memoryMiB) <= 2 * 1024 * 1024;
  if (isSized && /^(amd64|arm64|s390x)\//.test(String(architecture))) return [];
  const message =
    'MAAS keeps crash dumps off unless a host is amd64, arm64 or s390x, with 4 cores and 6 GiB to 2 TiB of memory';
  return [blocked('dropped', message, { attribute: 'kernelCrashDump', remedy: 'leave kernelCrashDump out' })];
}

const BY_KIND: { readonly [K in KindName]?: Refuser<K> } = {
  ...addressRefusals,
  vlan: ({ action, wanted }) => [
    action === 'create' &&
      wanted.attrs.vid === 0 &&
      blocked('exists', 'every fabric comes with VLAN 0, so MAAS refuses to create it', {
        attribute: 'vid',
        remedy: 'import it, or refer to it with a data source',
      }),
  ],
  fabric: (write) => [
    sets(write, 'name') &&
      /^fabric-\d+$/.test(write.wanted.attrs.name) &&
      write.wanted.attrs.name !== `fabric-${write.found?.id}` &&
      refused('MAAS keeps this name for the fabrics that it makes', 'name', 'choose another'),
  ],
  space: (write) => [
    sets(write, 'name') &&
      /^(space-\d+|undefined)$/.test(write.wanted.attrs.name) &&
      write.wanted.attrs.name !== `space-${write.found?.id}` &&
      refused('MAAS keeps this name for itself', 'name', 'choose another'),
  ],
  domain: ({ found, wanted }, { after, expected }) => [
    wanted.attrs.isDefault === true &&
      (!found || valueOf(found, 'isDefault') === false) &&
      (expected?.all('domain') ?? []).filter(({ attrs }) => attrs.isDefault).length > 1 &&
      refused(
        'another domain has isDefault: true as well, and MAAS has one default',
        'isDefault',
        'take it out of one of them',
      ),
    found !== undefined &&
      valueOf(found, 'isDefault') === true &&
      valueOf(wanted, 'isDefault') === false &&
      !after.all('domain').some(({ attrs }) => attrs.isDefault) &&
      blocked('dropped', 'a domain stays the default until another one is', {
        attribute: 'isDefault',
        remedy: 'give another domain isDefault: true',
      }),
  ],
  dnsRecord(write, outcome) {
    const { wanted, via } = write;
    if (!sets(write, 'name', 'type') || wanted.attrs.name === undefined) return [];
    const nameIn = (record: Entry<'dnsRecord'>): string => `${record.parent} ${record.attrs.name}`;
    const other = outcome
      .once(`records ${via}`, () => groupBy(outcome.metBy('dnsRecord', via), nameIn))
      .get(nameIn(wanted))
      ?.find(({ key, attrs }) => key !== wanted.key && [attrs.type, wanted.attrs.type].includes('CNAME'));
    const message = `${fqdnOfRecord(outcome, wanted)} has a ${other?.attrs.type} record, and a CNAME must be alone`;
    return [other && conflict(outcome, other, 'refused', message, 'choose another name')];
  },
  interface({ wanted, found, action }, outcome) {
    const { name, mac } = wanted.attrs;
    const remedy = 'change the MAC in MAAS and run maastf pull, or give the new NIC another key and name';
    if (action === 'replace' && found && outlivesItsResource(found) && attrsOf(found).mac !== mac) {
      const message = 'the provider leaves the old NIC in MAAS, so a new MAC would make two of it';
      return [blocked('exists', message, { attribute: 'mac', remedy })];
    }
    const isInTheWay = (old: Entry<'interface'>): boolean =>
      old.attrs.name === name &&
      old.attrs.mac !== mac &&
      outlivesItsResource(old) &&
      outcome.changesTo(old).some((change) => change.action === 'delete');
    return [
      action !== 'update' &&
        outcome.before.children('interface', wanted.parent ?? '').some(isInTheWay) &&
        blocked('exists', `the provider leaves the old NIC in MAAS, and that keeps the name ${name}`, {
          attribute: 'mac',
          remedy,
        }),
    ];
  },
  dhcpSnippet: (write) => [
    sets(write, 'machine') &&
      !!write.wanted.attrs.machine &&
      refused(
        "MAAS's API fails on a snippet for a machine that has been commissioned, and then lists no snippets at all",
        'machine',
        'write a snippet with no machine, and match the host by its MAC in the text',
      ),
  ],
  repository(write) {
    const isArchive = KINDS.repository.builtIns?.some(({ id }) => id === write.found?.id);
    const [wrong, right] = isArchive
      ? ['components', 'disabledComponents']
      : ['disabledComponents', 'components'];
    const sort = isArchive ? 'an Ubuntu archive' : 'a repository of your own';
    return [
      sets(write, wrong) &&
        String(valueOf(write.wanted, wrong) ?? '') !== '' &&
        refused(`MAAS takes no ${wrong} for ${sort}`, wrong, `use ${right}`),
    ];
  },
  setting(write, { maas: { snapshot } }) {
    const { name, value } = write.wanted.attrs;
    const { version } = snapshot.version;
    if (name === undefined) return [];
    if (!snapshot.settings.has(name))
      return [refused(`MAAS ${version} has no setting ${name}`, 'name', 'correct its name')];
    const isGiven = sets(write, 'value') && typeof value === 'string' && value !== '';
    const form = isGiven && wantedForm(name, value, settingDefault(version, name));
    return [form !== false && refused(`MAAS takes only ${form} for ${name}`, 'value', 'correct the value')];
  },
};

export function refusalsOf(change: ObjectChange, outcome: Outcome): Reason[] {
  if (!change.wanted) return [];
  const write = change as Write;
  const ofKind = BY_KIND[change.kind] as Refuser<KindName> | undefined;
  const own = (ofKind?.(write, outcome) ?? []).filter((reason) => !!reason);
  const taken = own.length > 0 ? undefined : takenIdentity(write, outcome);
  return [
    ...own,
    ...(taken ? [taken] : []),
    ...notClearable(write),
    ...pastLimits(write),
    ...takenByNode(write, outcome),
    ...mountedTwice(write, outcome),
    ...crashDumpDropped(write),
  ];
}
