import { keyOf, nameOf, referencesOf, type Entry } from '../entry';
import type { Estate } from '../estate';
import { KINDS } from '../kinds';
import { deploymentOf, importIdOf, isAdopted, isManaged } from '../management';
import { suggest } from '../problem';
import { shown } from '../values';
import { has, label, type Report } from './report';

// Comparing a name with every key of a large estate, for every mistake, would be quadratic.
const MOST_SUGGESTIONS = 50;

function isBuiltOnItself(estate: Estate, start: Entry<'interface'>): boolean {
  const reached = new Set(start.attrs.parents);
  for (const name of reached) {
    const parent = estate.get('interface', keyOf('interface', start.parent, name));
    if (parent === start) return true;
    parent?.attrs.parents?.forEach((next) => reached.add(next));
  }
  return false;
}

/** The disk that a member of a RAID or volume group is, or is a partition of (counted from 0). */
export function storageMember(
  estate: Estate,
  machine: string,
  member: string,
): { readonly disk: Entry<'disk'>; readonly partition?: number } | undefined {
  const disks = estate.children('disk', machine);
  const whole = disks.find((disk) => nameOf(disk) === member);
  if (whole) return { disk: whole };
  const [, name, number] = /^(.+)-part([1-9]\d*)$/.exec(member) ?? [];
  const disk = disks.find((candidate) => nameOf(candidate) === name);
  return disk && { disk, partition: Number(number) - 1 };
}

function checkStorageMembers(estate: Estate, entry: Entry<'raid' | 'volumeGroup'>, report: Report): void {
  const machine = entry.parent ?? '';
  const spares = entry.kind === 'raid' ? (entry.attrs.spares ?? []) : [];
  for (const member of [...(entry.attrs.members ?? []), ...spares]) {
    const found = storageMember(estate, machine, member);
    const count = found?.disk.attrs.partitions?.length;
    if (found && (found.partition ?? -1) < (count ?? (isAdopted(found.disk) ? Infinity : 0))) continue;
    if (estate.children('raid', machine).some((raid) => nameOf(raid) === member)) continue;
    report(
      entry,
      'members',
      `member ${member} is no disk, partition or RAID of ${machine}`,
      'declare it there',
    );
  }
}

/** What the provider needs of an object before it can hold it. */
function checkManaged(estate: Estate, entry: Entry, report: Report): void {
  const machine = estate.machineOf(entry);
  if (entry.id !== undefined && importIdOf(estate, entry) === undefined && machine && !isAdopted(machine)) {
    report(entry, 'id', 'it has an id, but its machine has none', "give the machine's system id too");
  }
  if (entry.kind === 'link' && estate.children('link', entry.parent ?? '').length > 1) {
    const remedy = 'keep one link, or make them in MAAS and set existing on each';
    report(
      entry,
      undefined,
      'the provider removes every other link of an interface when it makes one',
      remedy,
    );
  }
  if (entry.kind === 'interface' && (entry.attrs.type ?? 'physical') === 'physical' && isAdopted(entry)) {
    if (!has(entry, 'mac')) report(entry, undefined, 'mac is missing', 'the provider needs it to hold a NIC');
  }
  if ((entry.kind === 'raid' || entry.kind === 'volumeGroup') && !isAdopted(entry)) {
    checkStorageMembers(estate, entry, report);
  }
  if (entry.kind === 'vmHost' && entry.attrs.machine !== undefined && !isAdopted(entry)) {
    const host = estate.get('machine', entry.attrs.machine);
    if (host && deploymentOf(host)) {
      report(
        entry,
        'machine',
        `${label(host)} has a deployment of its own`,
        'remove it: the VM host deploys it',
      );
    }
  }
}

/** Checks that every reference leads somewhere, and to something that can serve. */
export function checkReferences(estate: Estate, report: Report): void {
  let suggestions = 0;
  for (const entry of estate.entries()) {
    for (const { attribute, kind, key } of referencesOf(entry)) {
      const target = estate.resolve(kind, key);
      if (!target) {
        const keys = suggestions++ < MOST_SUGGESTIONS ? estate.all(kind).map((other) => other.key) : [];
        const meant = suggest(key, keys);
        const declare = `declare it under ${KINDS[kind].section}, with lookup: true if it is not yours to manage`;
        report(
          entry,
          attribute,
          `${attribute} ${shown(key)} is not a known ${kind}`,
          meant ? `did you mean ${meant}?` : declare,
        );
      } else if (target.kind === 'tag' && target.attrs.definition && entry.kind !== 'deployment') {
        report(entry, attribute, `tag ${key} is automatic`, 'remove it here: MAAS chooses its members');
      }
    }
    if (entry.kind === 'interface' && isBuiltOnItself(estate, entry)) {
      report(entry, 'parents', 'it is built on itself', 'remove the loop from parents');
    }
    if (isManaged(estate, entry)) checkManaged(estate, entry, report);
  }
}
