import type { MaasClient } from '../../maas';
import { attrsOf, nameOf, valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { DEPLOYED, isManaged } from '../../model/management';
import type { Problem } from '../../model/problem';
import type { Loaded } from '../../project/project';
import { architectureOf, registered, unregistered, type HasImage } from './hosts';
import { loss, macsOf, type Loss } from './losses';
import { isMissing, servable, type RestoreContext } from './context';
import { BROKEN, servedVlans, unwired } from './wiring';

export interface Consent {
  /** MAAS may hold machines that this restore did not register. */
  readonly merge?: boolean;
  /** A host may come back with no OS recorded. */
  readonly withoutOs?: boolean;
}

const cpuOf = (architecture: string): string => architecture.split('/')[0];

export async function readImages(client: MaasClient): Promise<HasImage> {
  const listed = await client.get<{ name: string; architecture: string }[]>('boot-resources/');
  const systems = listed.filter(({ name }) => !/^(grub|pxelinux)/.test(name));
  return (architecture, os) =>
    systems.some(
      (image) =>
        cpuOf(image.architecture) === cpuOf(architecture) &&
        (os === undefined || os === image.name || os === `custom/${image.name}`),
    );
}

function some(names: readonly string[]): string {
  return names.length > 3 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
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

/** The refusal of a MAAS that is in use. Only here do the old ids count, and only to tell the user why. */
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

/** MAAS 3.4 takes a Deployed machine without disks for an ephemeral one, and `mark_broken` stores that. */
function unsupportedVersion({ snapshot }: RestoreContext): Problem | undefined {
  const { version } = snapshot.version;
  if (!/^(2\.|3\.[0-4](\D|$))/.test(version)) return undefined;
  return {
    message: `this is MAAS ${version}, where a restored host would next boot into memory and not from its disk`,
    remedy: 'restore into MAAS 3.5 or later',
  };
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
    entry.kind !== 'rack' && attrsOf(entry).vid !== 0 && entry.lookup === true && isMissing(context, entry);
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
  hasImage: HasImage,
  { merge, withoutOs }: Consent,
): { problems: Problem[]; losses: Loss[] } {
  const refusal = unsupportedVersion(context) ?? (merge ? undefined : occupation(context, loaded.expected));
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
  const toOpen = [...missing, ...begun.flatMap(([machine, raw]) => (raw.owner ? machine : []))].filter(
    (machine) =>
      isRunning(machine) && unwired(context, machine).length > 0 && servedVlans(context, machine).length > 0,
  );

  const sync = 'sync one under Images in MAAS';
  const problems = [
    ...machineProblems(context),
    ...rackProblems(context, loaded),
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
      merge ? [] : toOpen,
      (machine) => servedVlans(context, machine)[0],
      (vlan, names) => ({
        message: `DHCP is on for VLAN ${vlan}, so a reboot during the restore could switch ${names} off`,
        remedy: 'turn it off in MAAS; the restore turns it on last',
      }),
    ),
  ];
  const losses = [
    ...osLess.map((machine) => loss(machine, 'os', `this MAAS has no image of ${machine.attrs.os}`)),
    ...toOpen.map((machine) =>
      loss(
        machine,
        'interfaces',
        'DHCP is on, so only their names can be restored safely; its addresses are reserved',
      ),
    ),
    ...context.wanted
      .all('rack')
      .filter((rack) => isMissing(context, rack))
      .map((rack) => loss(rack, null, 'it has not registered with this MAAS')),
  ];
  return { problems: problems.map(loaded.locate), losses };
}
