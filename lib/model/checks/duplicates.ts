import { addressOf, previousAddress, resourceTypeIn } from '../addresses';
import { attrsOf, valueOf, type Entry } from '../entry';
import type { Estate } from '../estate';
import { KINDS } from '../kinds';
import { deploymentOf, isManaged } from '../management';
import { shown } from '../values';
import { label, type Report } from './report';

/** A value that only one owner may have. A machine and its interfaces count as one owner. */
interface Claim {
  readonly space: string;
  /** What must differ within the space. @default - the value */
  readonly slot?: string;
  readonly attribute: string | undefined;
  readonly value: string;
  readonly owner?: Entry;
  /** Whether MAAS lets the two share it. */
  mayShareWith?(other: Entry): boolean;
}

function identityClaims(entry: Entry): Claim[] {
  const description = KINDS[entry.kind];
  const names = description.uniqueBy?.(entry.attrs) ?? description.identity;
  // A `unique` attribute has a claim of its own, which is wider.
  if (names.length === 0 || (names.length === 1 && description.fields[names[0]].unique)) return [];
  const values = names.map((name) => valueOf(entry, name));
  if (values.some((value) => value === undefined || value === null)) return [];
  const value = values
    .map((item) => (typeof item === 'object' ? JSON.stringify(item) : String(item)))
    .join(' ');
  const mayShareWith = (): boolean => description.mayRepeat === true;
  const slot = `${entry.parent}\n${value}`;
  return [{ space: `identity ${entry.kind}`, slot, attribute: names[0], value, mayShareWith }];
}

function idClaims(entry: Entry): Claim[] {
  const { single, matching, fields } = KINDS[entry.kind];
  if (entry.id === undefined || single) return [];
  // Only the kinds that share hostnames are compared with one another. A deployment has its machine's id, and
  // a machine that has become a rack keeps its id.
  const among = fields.hostname?.unique ?? entry.kind;
  return [{ space: `id ${among} ${matching.idSpace(entry.attrs)}`, attribute: 'id', value: entry.id }];
}

function attributeClaims(estate: Estate, entry: Entry): Claim[] {
  const { aspect, fields } = KINDS[entry.kind];
  // MAAS lets hosts share the MAC or address of a bridge of their own, such as docker0.
  if (aspect && entry.id !== undefined) return [];
  const owner = estate.machineOf(entry) ?? entry;
  return Object.keys(entry.attrs)
    .filter((attribute) => fields[attribute]?.unique)
    .flatMap((attribute) => {
      const { unique: space = '', ignoresCase, mayRepeat } = fields[attribute];
      const written = attrsOf(entry)[attribute];
      const values = [written ?? []].flat().map(String);
      return values.map((value) => ({
        space,
        attribute,
        value: ignoresCase ? value.toLowerCase() : value,
        owner,
        mayShareWith: (other: Entry) =>
          mayRepeat === 'always' || (mayRepeat === 'inAnotherCase' && attrsOf(other)[attribute] !== value),
      }));
    });
}

function claimsOf(estate: Estate, entry: Entry): Claim[] {
  return entry.lookup
    ? []
    : [...identityClaims(entry), ...idClaims(entry), ...attributeClaims(estate, entry)];
}

/** Reports a `movedFrom` that is meant as an address, and that no `moved` block could use. */
function checkMovedAddress(estate: Estate, entry: Entry, report: Report): void {
  const { movedFrom = '' } = entry;
  const type = KINDS[entry.kind].resource?.(entry.attrs);
  const from = previousAddress(estate, entry);
  const remedy = `write it as tofu state list prints it, such as module.old.${type}.name`;
  if (/^module\..*\.maas_/.test(movedFrom) && !from.startsWith('module.')) {
    report(entry, 'movedFrom', `movedFrom ${shown(movedFrom)} is not the address of a resource`, remedy);
  } else if ((resourceTypeIn(from) ?? type) !== type) {
    report(entry, 'movedFrom', `movedFrom names a ${resourceTypeIn(from)}, and this is a ${type}`, remedy);
  }
}

function checkAddresses(estate: Estate, report: Report): void {
  const owners = new Map<string | undefined, Entry>();
  const managed = estate.entries().filter((entry) => isManaged(estate, entry));
  const implied = estate.all('machine').flatMap((machine) => deploymentOf(machine) ?? []);
  for (const entry of [...implied, ...managed]) {
    const address = addressOf(estate, entry);
    const other = owners.get(address);
    if (other)
      report(entry, undefined, `its address ${address} is also that of ${label(other)}`, 'change one key');
    owners.set(address, entry);
  }
  for (const entry of managed.filter(({ movedFrom }) => movedFrom !== undefined)) {
    checkMovedAddress(estate, entry, report);
    const from = previousAddress(estate, entry);
    const other = owners.get(from);
    if (other && other !== entry) {
      report(
        entry,
        'movedFrom',
        `movedFrom names ${from}, which ${label(other)} uses`,
        'move one object at a time',
      );
    }
    owners.set(from, entry);
  }
  for (const entry of estate.all('deployment')) {
    const machine = estate.get('machine', entry.attrs.machine ?? '');
    if (machine && machine.key !== entry.key && deploymentOf(machine)) {
      report(entry, 'machine', `${label(machine)} has a deployment of its own`, 'keep one of the two');
    }
  }
}

/** Checks that no two objects share a name, id, MAC, IP address or Terraform address. */
export function checkDuplicates(estate: Estate, report: Report): void {
  const spaces = new Map<string, Map<string, Entry>>();
  const reported = new Set<string>();
  for (const entry of estate.entries()) {
    for (const { space, attribute, value, slot = value, owner = entry, mayShareWith } of claimsOf(
      estate,
      entry,
    )) {
      const owners = spaces.get(space) ?? new Map<string, Entry>();
      const other = owners.get(slot);
      if (!other) spaces.set(space, owners.set(slot, owner));
      if (!other || other === owner) continue;
      const clash = `${space}\n${slot}\n${label(owner)}`;
      if (reported.has(clash)) continue;
      if (owner.id !== undefined && other.id !== undefined && mayShareWith?.(other)) continue;
      reported.add(clash);
      report(
        entry,
        attribute,
        `${attribute} ${shown(value)} is also that of ${label(other)}`,
        'give each its own',
      );
    }
  }
  checkAddresses(estate, report);
}
