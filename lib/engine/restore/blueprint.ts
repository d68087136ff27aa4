import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseIp } from '../../model/address';
import { untaggedVlan } from '../../model/built-ins';
import { subnetIndex } from '../../model/checks/network';
import {
  attrsOf,
  keyOf,
  referencesOf,
  valueOf,
  withAttrs,
  withoutDefaults,
  type Entry,
} from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { DEPLOYED, isAdopted, isManaged } from '../../model/management';
import { refText } from '../../model/object-ref';
import { POWER_DRIVERS, powerParameters, powerSettings } from '../../model/power';
import type { Problem } from '../../model/problem';
import type { Project } from '../../project/project';
import { LAYOUT_ATTRIBUTES } from './layout';
import {
  isController,
  LAYOUT_WAITS,
  loss,
  macsOf,
  missingIn,
  needsSecrets,
  unrestorable,
  wasRunning,
  type Loss,
} from './losses';

/** What a new MAAS is to hold. It is worked out from the project alone. */
export interface Blueprint {
  /** The project's objects as a restore can make them. None has an id, as every id is stale. */
  readonly wanted: Estate;
  /** The objects of `wanted` that cannot be made, by `refText`. */
  readonly skipped: ReadonlySet<string>;
  /** The keys of the machines that are registered as Deployed. */
  readonly running: ReadonlySet<string>;
  /** No host is marked broken. */
  readonly keepOwner: boolean;
  readonly secrets: ReadonlyMap<string, string>;
  readonly missingSecrets: readonly string[];
  readonly losses: readonly Loss[];
  /** What rules a restore out, on any MAAS. */
  readonly problems: readonly Problem[];
}

export interface BlueprintOptions {
  /** The keys of the machines that are recorded as idle, and that OpenTofu may have deployed since. */
  readonly doubted?: readonly string[];
  readonly keepOwner?: boolean;
}

/** Spells out the references that are left to their default, since a new MAAS may have other defaults. */
function bare(entry: Entry): Entry {
  const { id: _stale, lost: _lost, ...rest } = entry;
  const implied = Object.entries(KINDS[entry.kind].fields).flatMap(([name, { ref }]) =>
    ref && !entry.lookup && typeof valueOf(entry, name) === 'string' ? [[name, valueOf(entry, name)]] : [],
  );
  return withAttrs(rest as Entry, { ...entry.attrs, ...Object.fromEntries(implied) });
}

/** Adds the built-in objects that the estate refers to without declaring them, so that they are matched too. */
function addBuiltIns(wanted: Estate): void {
  const add = (entry: Entry | undefined): void => {
    if (!entry || wanted.get(entry.kind, entry.key)) return;
    add(wanted.parentOf(entry));
    // Another network may have become the default fabric, and then this one has to be made.
    wanted.set(bare({ ...entry, lookup: entry.kind !== 'fabric' }));
  };
  for (const entry of wanted.entries()) {
    add(wanted.parentOf(entry));
    for (const { kind, key } of referencesOf(entry)) add(wanted.resolve(kind, key));
  }
  for (const { key } of wanted.all('fabric')) add(untaggedVlan(key));
}

/** The entry with one attribute unknown, so that it is neither written nor compared. */
export function without<E extends Entry>(entry: E, attribute: string): E {
  const { [attribute]: _dropped, ...attrs } = attrsOf(entry);
  return { ...withAttrs(entry, attrs), unresolved: [...(entry.unresolved ?? []), attribute] };
}

/** Leaves out the secrets that are not at hand, or all of the power settings if the driver needs them. */
function withKnownPower(machine: Entry<'machine'>, secrets: Blueprint['secrets']): Entry<'machine'> {
  const { power } = machine.attrs;
  if (!power || missingIn(power, secrets).length === 0) return machine;
  const known = Object.entries(powerParameters(power)).filter(([, v]) => missingIn(v, secrets).length === 0);
  const parameters = Object.fromEntries(known);
  return POWER_DRIVERS.get(power.type)?.required.every((name) => name in parameters)
    ? withAttrs(machine, { ...machine.attrs, power: powerSettings(power.type, parameters) })
    : without(machine, 'power');
}

export function linksOf(estate: Estate, machine: Entry<'machine'>): Entry<'link'>[] {
  return estate.family(machine).filter((part) => part.kind === 'link');
}

/** A running host whose links were never recorded still gets its `ip`, on the NIC that it boots from. */
function addMainLink(wanted: Estate, machine: Entry<'machine'>, subnet: string): void {
  const { ip } = machine.attrs;
  const links = linksOf(wanted, machine);
  if (links.some(({ attrs }) => attrs.ip === ip)) return;
  const open = links.find(
    ({ attrs }) => attrs.subnet === subnet && !attrs.ip && ['auto', 'static'].includes(attrs.mode ?? 'auto'),
  );
  if (open) return wanted.set(withAttrs(open, { ...open.attrs, ip }));
  if (wanted.children('interface', machine.key).length > 0) return;
  const parent = keyOf('interface', machine.key, 'eth0');
  const nic = { name: 'eth0', mac: machine.attrs.mac, vlan: wanted.get('subnet', subnet)?.attrs.vlan };
  wanted.set({ kind: 'interface', key: parent, parent: machine.key, existing: true, attrs: nic });
  const attrs = { subnet, mode: 'static', ip } as const;
  wanted.set({ kind: 'link', key: keyOf('link', parent, subnet), parent, existing: true, attrs });
}

/** MAAS gives an automatic link its address only when it deploys, so an address in use comes back as static. */
function pinned(link: Entry<'link'>, isRunning: boolean): Entry<'link'> {
  if (valueOf(link, 'mode') !== 'auto' || link.attrs.ip === undefined) return link;
  return isRunning ? withAttrs(link, { ...link.attrs, mode: 'static' }) : without(link, 'ip');
}

const NICS_WAIT = 'only their names are restored until the host reports them; its addresses are reserved';

const doubt = (status = 'New'): string =>
  `it was ${status}, but the code may have deployed it and there is no state to tell, so it is taken to be running; release it if it is idle`;

/** The parts of a storage layout that an object holds as attributes. */
function layoutLosses(entry: Entry): Loss[] {
  const held = attrsOf(withoutDefaults(entry));
  const names = LAYOUT_ATTRIBUTES[entry.kind]?.filter((name) => held[name] !== undefined) ?? [];
  return names.filter((name) => name !== 'partitionBytes').map((name) => loss(entry, name, LAYOUT_WAITS));
}

function hostLosses(machine: Entry<'machine'>, isRunning: boolean, secrets: Blueprint['secrets']): Loss[] {
  const { status, power } = machine.attrs;
  const becomes = isRunning ? DEPLOYED : 'New';
  const missing = missingIn(power, secrets);
  const statusLoss =
    status === undefined
      ? isRunning && 'it was never recorded, so the host is taken to be running'
      : status !== becomes && `it was ${status}, and comes back as ${becomes}`;
  return [
    ...(statusLoss ? [loss(machine, 'status', statusLoss)] : []),
    ...(missing.length > 0 ? [loss(machine, 'power', needsSecrets(missing))] : []),
  ];
}

/** What a restore of `expected` makes, and what it cannot. */
export function blueprintOf(
  expected: Estate,
  secrets: Blueprint['secrets'],
  { doubted = [], keepOwner = false }: BlueprintOptions = {},
): Blueprint {
  const inDoubt = new Set(doubted);
  const reasons = unrestorable(expected, secrets);
  const wanted = new Estate(expected.entries().map(bare));
  addBuiltIns(wanted);
  const subnets = subnetIndex(wanted);
  const [losses, problems, running]: [Loss[], Problem[], Set<string>] = [[], [], new Set()];

  for (const machine of expected.all('machine').filter(({ lookup }) => !lookup)) {
    const { kind, key, attrs } = machine;
    const isRunning = inDoubt.has(key) || wasRunning(expected, machine);
    if (isRunning && attrs.status === undefined && macsOf(expected, machine).length === 0) {
      const remedy = 'give its mac, or run maastf adopt while the old MAAS still answers';
      problems.push({
        kind,
        key,
        message: 'its MAC is not recorded, so MAAS could not know the host',
        remedy,
      });
    }
    if (reasons.has(refText(machine))) continue;
    if (isRunning) running.add(key);
    wanted.set(withKnownPower(wanted.get(kind, key) ?? machine, secrets));
    const ip = isRunning ? parseIp(attrs.ip) : undefined;
    const subnet = ip && subnets.find(ip)?.owner;
    if (subnet) addMainLink(wanted, machine, subnet.key);
    for (const link of linksOf(wanted, machine)) {
      wanted.set(pinned(link, isRunning));
      // MAAS would pick one, which another host may be using.
      if (link.attrs.mode === 'static' && !link.attrs.ip)
        reasons.set(refText(link), 'its address is not recorded');
    }
    // A disk that was written for a host which is yet to be installed is left for apply to make.
    for (const disk of isRunning ? [] : expected.children('disk', key)) {
      if (!isAdopted(disk) && isManaged(expected, disk)) reasons.set(refText(disk), undefined);
    }
    if (inDoubt.has(key)) losses.push(loss(machine, 'status', doubt(attrs.status)));
    losses.push(
      ...hostLosses(machine, isRunning, secrets).filter(
        (one) => !inDoubt.has(key) || one.attribute !== 'status',
      ),
    );
    if (keepOwner && isRunning && wanted.children('interface', key).length > 0)
      losses.push(loss(machine, 'interfaces', NICS_WAIT));
  }

  // An earlier restore may have reserved a host's address in place of its link.
  const linked = new Set(wanted.all('link').map(({ attrs }) => attrs.ip));
  for (const reserved of expected.all('userReservedIp').filter(({ attrs }) => linked.has(attrs.ip)))
    reasons.set(refText(reserved), 'a host has this address');

  const missingSecrets = new Set<string>();
  for (const entry of expected.entries().filter(({ lookup }) => !lookup)) {
    const reason = reasons.get(refText(entry));
    const missing = entry.kind === 'vmHost' ? [] : missingIn(entry.attrs, secrets);
    for (const name of missing) missingSecrets.add(name);
    if (!reasons.has(refText(entry))) losses.push(...layoutLosses(entry));
    if (reason) losses.push(loss(entry, null, reason));
    else if (entry.kind === 'user' && (missing.length > 0 || !entry.attrs.password)) {
      losses.push(loss(entry, 'password', 'MAAS never shows a password; set it with maas changepassword'));
    } else if (entry.kind === 'tag' && entry.attrs.definition) {
      losses.push(
        loss(
          entry,
          'machines',
          'MAAS gives an automatic tag to a host only once that has reported its hardware',
        ),
      );
    } else if (entry.kind === 'deployment' && !entry.attrs.machine && !isAdopted(entry)) {
      losses.push(loss(entry, null, 'only state knows which machine it has'));
    }
  }
  for (const entry of expected.entries().filter((one) => one.lookup && !isController(one))) {
    losses.push(loss(entry, null, 'the project only looks it up, so the new MAAS must have it first'));
  }
  const skipped = new Set(reasons.keys());
  return {
    wanted,
    skipped,
    running,
    keepOwner,
    secrets,
    missingSecrets: [...missingSecrets].sort(),
    losses,
    problems,
  };
}

export async function loadBlueprint(project: Project, options: BlueprintOptions): Promise<Blueprint> {
  const { expected, inventory, recordedFile, locate } = await project.load();
  const blueprint = blueprintOf(expected, project.secrets(), options);
  if (inventory || existsSync(join(project.dir, recordedFile))) {
    return { ...blueprint, problems: blueprint.problems.map(locate) };
  }
  const problem = {
    file: recordedFile,
    message: 'this file is missing, and the code alone does not say which hosts run, or with which MACs',
    remedy: 'take it from version control, or write it with maastf adopt while the old MAAS still answers',
  };
  return { ...blueprint, problems: [problem] };
}
