import { compareIps, isBetween, isLinkLocalV6, parseIp, parseNetwork } from '../address';
import { BUILT_INS } from '../built-ins';
import { nameOf, type Entry } from '../entry';
import type { KindName } from '../kind';
import { ADDRESS_RECORD } from '../kinds/dns';
import { isAdopted } from '../management';
import { POWER_DRIVERS, POWER_FIELDS, powerParameters, providerKnowsPowerType } from '../power';
import { chooseFrom } from '../problem';
import { shown } from '../values';
import { has, type Report } from './report';

/** Whether applying would create the object. Rules for creation must not refuse what MAAS already holds. */
function isNew(entry: Entry): boolean {
  return !isAdopted(entry) && !entry.existing && !entry.lookup && !entry.lost;
}

/** Reports an address that no host of the network can have. */
export function checkInside(
  report: Report,
  entry: Entry,
  attribute: string,
  address: string | undefined,
  cidr: string | undefined,
): void {
  const [ip, network] = [parseIp(address), parseNetwork(cidr)];
  if (!ip || !network || isBetween(ip, network.firstHost, network.lastHost)) return;
  const inside = isBetween(ip, network.first, network.last);
  // MAAS is more lenient about the network's own first and last address than a new object should be.
  if (inside && !isNew(entry)) return;
  report(
    entry,
    attribute,
    `${attribute} ${ip.text} is ${inside ? 'not a host address of' : 'outside'} ${network.text}`,
    `choose an address from ${network.firstHost.text} to ${network.lastHost.text}`,
  );
}

function checkNewMachine(entry: Entry<'machine'>, report: Report): void {
  const { mac, power } = entry.attrs;
  if (!has(entry, 'mac')) {
    report(
      entry,
      undefined,
      'it has neither id nor mac',
      'give its system id to adopt it, or its boot MAC to create it',
    );
  } else if (mac === '00:00:00:00:00:00' || mac === 'ff:ff:ff:ff:ff:ff') {
    report(entry, 'mac', `mac ${mac} is a placeholder`, 'give the MAC of the NIC that it boots from');
  }
  if (!power) return;
  const driver = POWER_DRIVERS.get(power.type);
  if (!driver) {
    const remedy = chooseFrom(power.type, [...POWER_DRIVERS.keys()]);
    return report(entry, 'power.type', `power.type ${power.type} is not known`, remedy);
  }
  if (!providerKnowsPowerType(power.type)) {
    const remedy = 'add the machine in MAAS, then adopt it by its id';
    return report(
      entry,
      'power.type',
      `the provider cannot create a machine with ${power.type} power`,
      remedy,
    );
  }
  const given = powerParameters(power);
  const fields: Readonly<Record<string, string>> = POWER_FIELDS;
  const missing = driver.required
    .filter((name) => !given[name])
    .map((name) => fields[name] ?? `parameters.${name}`);
  if (missing.length > 0)
    report(entry, 'power', `${power.type} power lacks ${missing.join(' and ')}`, 'add it to power');
}

function checkInterface(entry: Entry<'interface'>, report: Report): void {
  if (entry.lookup || entry.unresolved?.some((name) => name === 'type' || name === 'parents')) return;
  const { type = 'physical', parents = [] } = entry.attrs;
  for (const name of Object.keys(entry.attrs)) {
    const owner = /^(bond|bridge)[A-Z]/.exec(name)?.[1];
    if (owner && owner !== type)
      report(entry, name, `${name} is for a ${owner}`, `remove it, or set type to ${owner}`);
  }
  if (!isNew(entry)) return;
  if (type === 'physical') {
    if (parents.length > 0) report(entry, 'parents', 'a physical interface has no parents', 'set its type');
    if (!has(entry, 'mac'))
      report(entry, undefined, 'mac is missing', 'a physical interface is found by its MAC');
  } else if (type === 'bond' ? parents.length === 0 : parents.length !== 1) {
    const needed = type === 'bond' ? 'at least one parent' : 'exactly one parent';
    report(entry, 'parents', `a ${type} interface needs ${needed}`, 'list it under parents');
  }
  if (type === 'vlan' && !has(entry, 'vlan'))
    report(entry, undefined, 'vlan is missing', 'name the VLAN to tag');
}

function checkMount(entry: Entry<'raid' | 'logicalVolume'>, report: Report): void {
  if (has(entry, 'mountPoint') && !has(entry, 'fsType')) {
    report(entry, 'mountPoint', 'it has a mountPoint but no filesystem', 'add fsType');
  }
}

function checkExactlyOne(entry: Entry, report: Report, first: string, second: string): void {
  if (has(entry, first) !== has(entry, second)) return;
  const message = has(entry, first)
    ? `it has both ${first} and ${second}`
    : `it has neither ${first} nor ${second}`;
  report(entry, has(entry, second) ? second : undefined, message, 'give one of the two');
}

const LEAST_MEMBERS = { 0: 2, 1: 2, 5: 3, 6: 4, 10: 3 };
const CONSTRAINTS = ['pool', 'zone', 'tags', 'minCores', 'minMemoryMiB', 'architecture'];

const RULES: { readonly [K in KindName]?: (entry: Entry<K>, report: Report) => void } = {
  fabric(entry, report) {
    if (isNew(entry) && /^fabric-\d+$/i.test(entry.attrs.name)) {
      const remedy = 'give its id to adopt it, set lookup to refer to it, or choose another name';
      report(entry, 'name', `MAAS keeps the name ${entry.attrs.name} for fabrics that it makes`, remedy);
    }
  },
  vlan(entry, report) {
    if (isNew(entry) && entry.attrs.vid === 0 && ['name', 'mtu', 'space'].some((name) => has(entry, name))) {
      const remedy = 'give its id to adopt and change it, or set existing to record it';
      report(entry, undefined, 'the untagged VLAN comes with its fabric and cannot be created', remedy);
    }
  },
  dhcp(entry, report) {
    if (isNew(entry)) checkExactlyOne(entry, report, 'primaryRack', 'relay');
    const { primaryRack, secondaryRack, relay } = entry.attrs;
    if (secondaryRack !== undefined && isNew(entry) && (primaryRack ?? secondaryRack) === secondaryRack) {
      report(
        entry,
        'secondaryRack',
        'secondaryRack needs another rack as primaryRack',
        'name two racks, or one',
      );
    }
    if (relay === entry.parent)
      report(entry, 'relay', 'it is relayed to itself', 'name the VLAN that serves DHCP');
  },
  subnet(entry, report) {
    const { gatewayIp, cidr } = entry.attrs;
    const gateway = parseIp(gatewayIp);
    // An IPv6 router is usually known by its link-local address.
    if (gateway && isLinkLocalV6(gateway) && parseNetwork(cidr)?.first.family === 6) return;
    checkInside(report, entry, 'gatewayIp', gatewayIp, cidr);
  },
  ipRange(entry, report) {
    const [start, end] = [parseIp(entry.attrs.start), parseIp(entry.attrs.end)];
    if (!start || !end) return;
    if (start.family !== end.family) {
      report(entry, 'end', `start ${start.text} and end ${end.text} mix IPv4 and IPv6`, 'use one family');
    } else if (compareIps(start, end) > 0) {
      report(entry, 'end', `end ${end.text} comes before start ${start.text}`, 'swap them');
    } else if (
      isNew(entry) &&
      entry.attrs.type === 'dynamic' &&
      start.family === 6 &&
      end.value - start.value < 255n
    ) {
      report(entry, 'end', 'MAAS needs 256 addresses in a dynamic IPv6 range', 'make it larger');
    }
  },
  dnsRecord(entry, report) {
    if (entry.attrs.type !== ADDRESS_RECORD) return;
    for (const address of entry.attrs.data?.split(' ') ?? []) {
      if (parseIp(address)) continue;
      report(
        entry,
        'data',
        `data ${shown(address)} is not an IP address`,
        'list addresses with one space between',
      );
    }
  },
  tag(entry, report) {
    if (entry.attrs.exclusive && entry.attrs.definition) {
      report(
        entry,
        'exclusive',
        'MAAS chooses the members of an automatic tag',
        'remove exclusive or definition',
      );
    }
  },
  user(entry, report) {
    if (isNew(entry) && !has(entry, 'password'))
      report(entry, undefined, 'a new user needs a password', 'add one');
    if (!entry.existing && !entry.lookup && !has(entry, 'email')) {
      report(
        entry,
        undefined,
        'the provider needs an email address',
        'add email, or set existing to record the user',
      );
    }
  },
  sshKeys(entry, report) {
    if (isNew(entry)) checkExactlyOne(entry, report, 'keys', 'source');
  },
  repository(entry, report) {
    if (entry.attrs.components?.length && entry.attrs.disabledComponents?.length) {
      report(
        entry,
        'disabledComponents',
        'it has both components and disabledComponents',
        'give one of the two',
      );
    }
  },
  script(entry, report) {
    const { content, name } = entry.attrs;
    if (!isNew(entry) || content === undefined) return;
    if (/^#\s*name:\s*['"]?(.*?)['"]?\s*$/m.exec(content)?.[1] !== name) {
      const remedy = `put "# name: ${name}" in its MAAS script metadata block`;
      report(entry, 'content', 'the provider takes a name only from the script itself', remedy);
    }
  },
  bootSource(entry, report) {
    if (isNew(entry)) checkExactlyOne(entry, report, 'keyringFilename', 'keyringData');
  },
  machine(entry, report) {
    if (isNew(entry)) checkNewMachine(entry, report);
    if (entry.resourceName !== undefined) {
      report(
        entry,
        'resourceName',
        "a machine's address comes from its group and key",
        'remove resourceName',
      );
    }
    if (entry.attrs.deploy?.userData !== undefined && entry.attrs.deploy.userDataFile !== undefined) {
      report(entry, 'deploy', 'deploy has both userData and userDataFile', 'give one of the two');
    }
  },
  interface: checkInterface,
  link(entry, report) {
    if (isNew(entry) && has(entry, 'ip') && entry.attrs.mode !== 'static') {
      report(entry, 'ip', 'only a static link can be given an address', 'set mode to static');
    }
  },
  disk(entry, report) {
    if (isNew(entry) && !has(entry, 'idPath') && !(has(entry, 'model') && has(entry, 'serial'))) {
      report(entry, undefined, 'the installer could not find this disk', 'add idPath, or model and serial');
    }
  },
  raid(entry, report) {
    const { level, members } = entry.attrs;
    if (isNew(entry) && level && members && members.length < LEAST_MEMBERS[level]) {
      report(
        entry,
        'members',
        `RAID ${level} needs ${LEAST_MEMBERS[level]} members`,
        'add more, or change the level',
      );
    }
    checkMount(entry, report);
  },
  logicalVolume: checkMount,
  deployment(entry, report) {
    const constrained = CONSTRAINTS.some(
      (name) => has(entry, name) && String(entry.attrs[name as 'tags']) !== '',
    );
    if (has(entry, 'machine') && constrained) {
      report(entry, 'machine', 'it has both a machine and constraints', 'give one of the two');
    } else if (!has(entry, 'machine') && !constrained && !isAdopted(entry)) {
      report(
        entry,
        undefined,
        'MAAS would install any free machine',
        `give machine, or one of ${CONSTRAINTS.join(', ')}`,
      );
    }
    if (has(entry, 'userData') && has(entry, 'userDataFile'))
      checkExactlyOne(entry, report, 'userData', 'userDataFile');
  },
  device(entry, report) {
    if (entry.attrs.macs?.length === 0 && !entry.existing)
      report(entry, 'macs', 'macs is empty', 'list at least one');
  },
  vmHost(entry, report) {
    if (isNew(entry)) checkExactlyOne(entry, report, 'machine', 'address');
  },
};

/** The rules that one object can break by itself. */
export function checkLocally(entry: Entry, report: Report): void {
  (RULES[entry.kind] as ((entry: Entry, report: Report) => void) | undefined)?.(entry, report);
  if (entry.lookup && entry.existing)
    report(entry, 'lookup', 'it is both lookup and existing', 'keep one of the two');
  const madeByMaas = BUILT_INS.find((made) => made.kind === entry.kind && nameOf(made) === nameOf(entry));
  if (madeByMaas && entry.kind !== 'fabric' && isNew(entry)) {
    const remedy = `write id: ${madeByMaas.id} to adopt it, or existing: true to refer to it`;
    report(entry, undefined, `every MAAS has ${nameOf(entry)} already`, remedy);
  }
}
