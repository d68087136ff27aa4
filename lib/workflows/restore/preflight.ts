import { isMissing, servable, type RestoreContext } from '../../engine/restore/context';
import { architectureOf, cpuOf, registered, unregistered } from '../../engine/restore/hosts';
import { isController, loss, macsOf, type Loss } from '../../engine/restore/losses';
import { isAtLeast } from '../../engine/restore/target';
import { BROKEN, needsNewRecord, servedVlans, unwired } from '../../engine/restore/wiring';
import { subnetIndex } from '../../model/checks/network';
import { attrsOf, nameOf, valueOf, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { DEPLOYED, isManaged } from '../../model/management';
import type { Problem } from '../../model/problem';
import { some } from '../../model/some';
import type { Loaded } from '../../project/project';
import { ownerLosses } from './owners';

export interface Consent {
  /** MAAS may hold machines that this restore did not register. */
  readonly merge?: boolean;
  /** A host may come back with no OS recorded. */
  readonly withoutOs?: boolean;
  /** A drill on a spare MAAS, which gets neither power settings nor DHCP. The project and its state stay as they are. */
  readonly rehearse?: boolean;
}

const about = ({ kind, key }: Entry, message: string, remedy: string): Problem => ({
  kind,
  key,
  message,
  remedy,
});

/** One problem for each reason, with the machines that have it. */
function grouped(
  machines: readonly Entry<'machine'>[],
  reasonOf: (machine: Entry<'machine'>) => string | false | undefined,
  problem: (reason: string, names: string) => Problem,
): Problem[] {
  const groups = new Map<string, string[]>();
  for (const machine of machines) {
    const reason = reasonOf(machine);
    if (reason) (groups.get(reason) ?? groups.set(reason, []).get(reason))?.push(machine.key);
  }
  return [...groups].map(([reason, keys]) => problem(reason, some(keys)));
}

/** The refusal of a MAAS that is in use. The old ids serve only to choose the message. */
function occupation({ others }: RestoreContext, expected: Estate): Problem | undefined {
  if (others.length === 0) return undefined;
  const oldIds = new Set(expected.all('machine').map(({ id }) => id));
  const names = some(others.map(({ hostname }) => hostname).sort());
  return others.some(({ system_id }) => oldIds.has(system_id))
    ? {
        message: `this is the MAAS that the project describes, and it still holds its machines: ${names}`,
        remedy:
          'check MAAS_API_URL; if only state is lost, run maastf adopt; to put back what MAAS lacks, pass --merge',
      }
    : {
        message: `this MAAS holds machines that this restore did not register: ${names}`,
        remedy: 'check MAAS_API_URL, or pass --merge to restore beside them and leave them alone',
      };
}

function rehearsalRefusal({ others, live }: RestoreContext): Problem | undefined {
  const served = live.all('dhcp').filter((dhcp) => valueOf(dhcp, 'enabled'));
  const use =
    others.length > 0
      ? `holds ${some(others.map(({ hostname }) => hostname).sort())}`
      : served.length > 0 && `serves DHCP on ${some(served.map(({ key }) => key))}`;
  if (!use) return undefined;
  return {
    message: `a rehearsal needs a spare, empty MAAS, and this one ${use}`,
    remedy: 'point MAAS_API_URL and MAAS_API_KEY at a new installation',
  };
}

/** Since 3.7, MAAS refuses a subnet that overlaps another, even one that its own rack found. */
function overlapProblems({ wanted, live, snapshot }: RestoreContext): Problem[] {
  if (!isAtLeast(snapshot, 7)) return [];
  const both = new Estate([...live.all('subnet'), ...wanted.all('subnet')]);
  return [...subnetIndex(both).overlaps()].flatMap((pair) => {
    const [first, second] = pair.map(({ owner }) => owner);
    const [own, other] = live.get('subnet', first.key) ? [second, first] : [first, second];
    if (live.get('subnet', own.key)) return [];
    const remedy = wanted.get('subnet', other.key)
      ? 'take one of them out of the project, or restore into MAAS 3.6 or earlier'
      : 'delete that one in MAAS';
    return about(
      own,
      `it overlaps ${other.attrs.cidr}, which MAAS ${snapshot.version.version} refuses`,
      remedy,
    );
  });
}

function machineProblems(context: RestoreContext): Problem[] {
  const { wanted, live, ours, running } = context;
  return wanted.all('machine').flatMap((machine) => {
    const found = live.get('machine', machine.key);
    if (!found || machine.lookup) return [];
    const { status, hostname } = found.attrs;
    const macs = macsOf(wanted, machine);
    if (macs.length > 0 && !macsOf(live, found).some((mac) => macs.includes(mac))) {
      return about(machine, `another machine is called ${hostname} in this MAAS`, 'rename one of them');
    }
    const isSafe =
      status === DEPLOYED || /rescue/i.test(status ?? '') || (status === BROKEN && ours.has(found.id));
    if (!running.has(machine.key) || isSafe) return [];
    return about(
      machine,
      `its host is taken to be running, but this MAAS has it as ${hostname}, which is ${status}`,
      'if it runs, delete that record in MAAS, which leaves the host alone; if not, correct its status',
    );
  });
}

function rackProblems(context: RestoreContext, { declared, inventory }: Loaded): Problem[] {
  const { wanted, live } = context;
  const lacking = wanted.all('dhcp').flatMap((dhcp) => {
    const { primaryRack, secondaryRack } = dhcp.attrs;
    const absent = [primaryRack, secondaryRack].flatMap((key) => (key && !live.get('rack', key) ? key : []));
    const own = declared.get('dhcp', dhcp.key);
    // One rack is enough, unless a resource names the other.
    const canDo = servable(context, dhcp).attrs.primaryRack !== undefined || !valueOf(dhcp, 'enabled');
    if (absent.length === 0 || dhcp.lookup || (canDo && !(own && isManaged(declared, own)))) return [];
    const message = `no rack controller on its VLAN has registered to stand for ${absent.join(' or ')}`;
    return about(dhcp, message, 'install one, and wait until MAAS lists it');
  });
  const renamed = declared.all('rack').flatMap((rack) => {
    const now = live.get('rack', rack.key)?.attrs.hostname;
    if (now === undefined || now === rack.attrs.hostname || inventory?.estate.get('rack', rack.key))
      return [];
    return about(rack, `this MAAS has ${now} in its place`, 'write that hostname in the code');
  });
  return [...lacking, ...renamed];
}

function lookupProblems(context: RestoreContext): Problem[] {
  const { wanted } = context;
  const isNeeded = (entry: Entry): boolean =>
    !isController(entry) && attrsOf(entry).vid !== 0 && entry.lookup === true && isMissing(context, entry);
  return wanted
    .entries()
    .filter(isNeeded)
    .map((entry) =>
      about(
        entry,
        `the project only looks it up, and this MAAS has no ${nameOf(entry) ?? entry.key}`,
        'restore the project that owns it first, or make it by hand',
      ),
    );
}

/** Everything that stands in the way of a restore, and what this MAAS makes it lose. It writes nothing. */
export function preflight(
  context: RestoreContext,
  loaded: Loaded,
  { merge, withoutOs, rehearse }: Consent,
): { problems: Problem[]; losses: Loss[] } {
  const { hasImage, keepOwner, snapshot } = context;
  const refusal = rehearse ? rehearsalRefusal(context) : !merge && occupation(context, loaded.expected);
  if (refusal) return { problems: [refusal], losses: [] };

  const missing = unregistered(context);
  const begun = registered(context);
  const isRunning = ({ key }: Entry): boolean => context.running.has(key);
  const osLess = [
    ...missing,
    ...begun.flatMap(([machine, raw]) => (raw.distro_series ? [] : machine)),
  ].filter(
    (machine) =>
      isRunning(machine) && machine.attrs.os && !hasImage(architectureOf(machine), machine.attrs.os),
  );
  const stillOwned = begun.flatMap(([machine, raw]) =>
    raw.owner || needsNewRecord(context, machine) ? machine : [],
  );
  const toWire = [...missing, ...stillOwned].filter(
    (machine) => !keepOwner && isRunning(machine) && unwired(context, machine).length > 0,
  );
  const isServed = (machine: Entry<'machine'>): boolean => servedVlans(context, machine).length > 0;
  const served = toWire.filter(isServed);
  const ownerless = new Set([
    ...toWire.filter((machine) => !isServed(machine)),
    ...begun.flatMap(([machine, raw]) => (raw.owner ? [] : machine)),
  ]);

  const sync = 'sync one under Images in MAAS';
  const problems = [
    ...machineProblems(context),
    ...(rehearse ? [] : rackProblems(context, loaded)),
    ...overlapProblems(context),
    ...lookupProblems(context),
    ...grouped(
      missing,
      (machine) => !hasImage(architectureOf(machine)) && cpuOf(architectureOf(machine)),
      (cpu, names) => ({
        message: `this MAAS has no image for ${cpu}, and so refuses ${names}`,
        remedy: sync,
      }),
    ),
    ...grouped(
      withoutOs ? [] : osLess,
      (machine) => `${machine.attrs.os} for ${cpuOf(architectureOf(machine))}`,
      (image, names) => ({
        message: `this MAAS has no image of ${image}, which ${names} run`,
        remedy: `${sync}, or pass --without-os to bring them back with no OS recorded`,
      }),
    ),
    ...grouped(
      merge ? [] : served,
      (machine) => servedVlans(context, machine)[0],
      (vlan, names) => ({
        message: `DHCP is on for VLAN ${vlan}, so a reboot during the restore could switch ${names} off`,
        remedy: 'turn it off in MAAS, as the restore turns it on when that is safe; or pass --keep-owner',
      }),
    ),
  ];
  const losses = [
    ...osLess.map((machine) => loss(machine, 'os', `this MAAS has no image of ${machine.attrs.os}`)),
    ...ownerLosses(context, (machine) => ownerless.has(machine), snapshot.caller.username),
    ...served.map((machine) =>
      loss(
        machine,
        'interfaces',
        'DHCP is on, so only their names can be restored safely; its addresses are reserved',
      ),
    ),
    ...context.wanted
      .entries()
      .filter((entry) => isController(entry) && isMissing(context, entry))
      .map((rack) => loss(rack, null, 'it has not registered with this MAAS')),
  ];
  return { problems: problems.map(loaded.locate), losses };
}
