import { creates, listOf, textOf, type PlannedChange } from '../engine/planned-change';
import { ALL_MACHINES } from '../maas';
import { nameOf, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import { KINDS } from '../model/kinds';
import type { Values } from '../tofu';
import { lostLinks } from './interfaces';
import { named, type MaasIndex, type Machine } from './maas-index';
import type { Outcome } from './outcome';
import { KEEP_IT, lockedOut, plain, type Judge, type RuleContext, type Rules } from './rule';
import { blocked, destructive, disruptive, type Reason } from './verdict';

const INSTANCE = 'maas_instance';

const blockOf = ({ after }: PlannedChange, name: string): Values => listOf<Values>(after[name])[0] ?? {};
const cpuOf = (architecture: unknown): string => textOf(architecture).split('/')[0];

/** Whether judging the changes needs MAAS's images. */
export const deploysAny = (changes: readonly PlannedChange[]): boolean =>
  changes.some((change) => change.type === INSTANCE && creates(change));

function namedTarget(change: PlannedChange): string {
  const wanted = blockOf(change, 'allocate_params');
  return textOf(wanted.system_id) || textOf(wanted.hostname);
}

const target = (change: PlannedChange, live: MaasIndex): Machine | undefined =>
  live.machine(namedTarget(change) || change.id);

/** OpenTofu leaves out a value that it does not know yet, such as the id of a machine that this plan makes. */
function isPending(change: PlannedChange): boolean {
  const wanted = blockOf(change, 'allocate_params');
  return change.unknown.includes('allocate_params') && !('system_id' in wanted && 'hostname' in wanted);
}

export function install(machine: Machine, context: RuleContext): Reason {
  const status = context.statusOf(machine);
  if (status === 'Ready') return disruptive('deploys', `boots ${named(machine)} and installs over its disks`);
  return blocked('not-ready', `${machine.hostname} is ${status}, and only a Ready machine can be deployed`, {
    remedy:
      status === 'Deployed'
        ? 'record status: Deployed with maastf pull, which adopts what it runs'
        : 'commission, fix or release it in MAAS first',
  });
}

function systemOf(change: PlannedChange, { snapshot: { settings } }: MaasIndex): string {
  const series = textOf(
    blockOf(change, 'deploy_params').distro_series || settings.get('default_distro_series'),
  );
  return series.includes('/') ? series : `${textOf(settings.get('default_osystem')) || 'ubuntu'}/${series}`;
}

/** `architectures` are those that the host may have. Without any, an image for any will do. */
function missingImage(
  change: PlannedChange,
  { live }: RuleContext,
  architectures: readonly unknown[],
): Reason | false {
  if (!live.images || change.unknown.includes('deploy_params')) return false;
  const system = systemOf(change, live);
  const series = system.split('/')[1];
  const cpus = [...new Set(architectures.map(cpuOf).filter(Boolean))];
  // MAAS takes a release without its operating system, and lists an uploaded image by its name alone.
  const isBare = !textOf(blockOf(change, 'deploy_params').distro_series).includes('/');
  const isThere = live.images.some(
    ({ name, architecture }) =>
      (name === system || name === series || (isBare && name.endsWith(`/${series}`))) &&
      (cpus.length === 0 || cpus.includes(cpuOf(architecture))),
  );
  return (
    !isThere &&
    blocked(
      'no-image',
      `MAAS has no image of ${system}${cpus.length > 0 ? ` for ${cpus.join(' or ')}` : ''}`,
      {
        attribute: 'deploy_params',
        remedy: 'choose another series, or select this one and wait until MAAS has imported it',
      },
    )
  );
}

/** What MAAS finds wrong with a host only once it has been allocated. */
function unprepared(change: PlannedChange, machine: Machine, context: RuleContext): (Reason | false)[] {
  const { outcome, live } = context;
  if (!outcome || machine.status_name === 'New') return [];
  const prepared = outcome.once('prepared', () => {
    const aspects = outcome.changes.map(({ kind, wanted }) => {
      const host = wanted && KINDS[kind].aspect ? outcome.after.machineOf(wanted) : undefined;
      return `${host?.id} ${KINDS[kind].aspect}`;
    });
    return new Set(aspects);
  });
  const isLeftAsItIs = (aspect: string): boolean =>
    !prepared.has(`${machine.system_id} ${aspect}`) && !prepared.has(`undefined ${aspect}`);
  const isLinked = machine.interface_set.some(({ links }) =>
    links.some(({ mode, subnet }) => subnet && mode !== 'link_up'),
  );
  const volumes = machine.blockdevice_set.flatMap((disk) => [disk, ...disk.partitions]);
  const installsOnDisk =
    volumes.length > 0 &&
    !blockOf(change, 'deploy_params').ephemeral &&
    systemOf(change, live).startsWith('ubuntu/');
  return [
    !isLinked &&
      isLeftAsItIs('interfaces') &&
      listOf(change.after.network_interfaces).length === 0 &&
      blocked(
        'no-network',
        `no NIC of ${machine.hostname} is linked to a subnet, so MAAS refuses to deploy it`,
        {
          remedy: 'give it an ip, or a link',
        },
      ),
    installsOnDisk &&
      isLeftAsItIs('storage') &&
      !volumes.some(({ filesystem }) => filesystem?.mount_point === '/') &&
      blocked('no-root', `nothing is mounted at / on ${machine.hostname}, so MAAS refuses to deploy it`, {
        remedy: 'give it a storage layout first',
      }),
  ];
}

/** The hosts that will be Ready and that meet the constraints. A value that is not known yet meets any. */
function fitting(wanted: Values, context: RuleContext, outcome: Outcome): Entry[] {
  const { after, maas } = outcome;
  const free = outcome.once('free hosts', () => {
    // A host that becomes Ready later only adds to them.
    maas.need([ALL_MACHINES], true);
    const claimed = new Set(
      context
        .ofType(INSTANCE)
        .filter(creates)
        .map((one) => maas.machine(namedTarget(one))),
    );
    return [...after.all('machine'), ...after.all('vm')].filter(({ id }) => {
      const machine = maas.machine(id);
      return !machine || (context.statusOf(machine) === 'Ready' && !claimed.has(machine));
    });
  });
  return free.filter((host) => {
    const machine = maas.machine(host.id);
    const isIn = (kind: 'pool' | 'zone'): boolean => {
      const place: Entry | undefined = after.resolve(kind, textOf(valueOf(host, kind)));
      return !wanted[kind] || !place || nameOf(place) === wanted[kind];
    };
    const hasTag = (name: string): boolean => {
      const tag = after.all('tag').find(({ attrs }) => attrs.name === name);
      // MAAS chooses the members of an automatic tag, and plain HCL lists those of any other with the tag.
      const isOpen = context
        .ofType('maas_tag')
        .some(({ after: values, changed }) => values.name === name && changed.includes('machines'));
      if (isOpen || (tag?.attrs.definition && !tag.id)) return true;
      return tag?.attrs.definition
        ? !machine || machine.tag_names.includes(name)
        : (host.attrs.tags ?? []).includes(tag?.key ?? '');
    };
    const isMeasured = machine !== undefined && machine.status_name !== 'New';
    return (
      isIn('pool') &&
      isIn('zone') &&
      listOf(wanted.tags).every(hasTag) &&
      (!wanted.architecture ||
        cpuOf(wanted.architecture) === cpuOf(architectureOf(host, maas) ?? wanted.architecture)) &&
      (!isMeasured ||
        ((host.attrs.cores ?? 0) >= Number(wanted.min_cpu_count ?? 0) &&
          (host.attrs.memoryMiB ?? 0) >= Number(wanted.min_memory ?? 0)))
    );
  });
}

const architectureOf = (host: Entry, maas: MaasIndex): unknown =>
  host.kind === 'machine' ? valueOf(host, 'architecture') : maas.machine(host.id)?.architecture;

function byConstraints(change: PlannedChange, context: RuleContext): (Reason | false)[] {
  const { outcome, live } = context;
  if (!outcome) return [];
  const constraintsOf = (one: PlannedChange): string => JSON.stringify(blockOf(one, 'allocate_params'));
  const alike = outcome.once('constraints', () =>
    groupBy(context.ofType(INSTANCE).filter(creates), constraintsOf),
  );
  const needed = alike.get(constraintsOf(change))?.length ?? 1;
  const hosts = outcome.once(`fitting ${constraintsOf(change)}`, () =>
    fitting(blockOf(change, 'allocate_params'), context, outcome),
  );
  const message =
    hosts.length === 0
      ? 'no Ready machine meets its constraints'
      : `${needed} deployments have these constraints, and only ${hosts.length} of the Ready machines meet them`;
  return [
    hosts.length < needed &&
      blocked('no-host', message, {
        attribute: 'allocate_params',
        remedy: 'loosen them, or make a machine Ready first',
      }),
    missingImage(
      change,
      context,
      hosts.map((host) => architectureOf(host, live)),
    ),
  ];
}

const createInstance: Judge = (change, context) => {
  const { live, outcome } = context;
  const machine = live.machine(namedTarget(change));
  const nics = listOf<Values>(change.after.network_interfaces);
  const takenAddresses = nics.flatMap(({ ip_address: ip }) => {
    const holder = live.nodeWithIp(textOf(ip));
    const isFreed =
      holder &&
      (holder === machine ||
        context.deletes('maas_machine', holder.system_id) ||
        context.deletes(INSTANCE, holder.system_id));
    return holder && !isFreed
      ? blocked('address-in-use', `${holder.hostname} has ${textOf(ip)}`, {
          remedy: 'give this host another address',
        })
      : [];
  });
  const declared = outcome?.after.get('machine', context.declaredHostAt(change.address) ?? '');
  const noImage = (): Reason | false =>
    missingImage(change, context, [declared ? valueOf(declared, 'architecture') : machine?.architecture]);
  if (machine) {
    const installs = install(machine, context);
    const relinked = nics.flatMap((nic) =>
      lostLinks(machine, textOf(nic.name), nic.subnet_cidr, nic.ip_address, context),
    );
    const refusals = installs.blocks
      ? []
      : [noImage(), ...unprepared(change, machine, context), ...takenAddresses];
    return [installs, ...relinked, ...refusals];
  }
  const name = namedTarget(change);
  const isMade = (): boolean => context.ofType('maas_machine').some((other) => other.after.hostname === name);
  if (isPending(change) || (name && isMade())) {
    return [
      disruptive('deploys', 'boots the host and installs over its disks'),
      noImage(),
      ...takenAddresses,
    ];
  }
  if (name) return [blocked('not-ready', `MAAS has no machine ${name} to deploy`)];
  return [
    disruptive('deploys', 'takes any Ready machine that fits, and installs over its disks', {
      attribute: 'allocate_params',
      remedy: 'name the machine',
    }),
    ...byConstraints(change, context),
  ];
};

const releaseInstance: Judge = (change, context) => {
  const machine = context.live.machine(change.id);
  const [params = {}] = listOf<Values>(change.before.release_params);
  const erased = params.erase || params.quick_erase || params.secure_erase;
  const disks = erased ? 'its disks are erased' : 'the next deployment wipes its disks';
  const message = `releases ${machine ? named(machine) : 'the machine'}: it is powered off, and ${disks}`;
  return [destructive('releases', message, { remedy: KEEP_IT }), machine && lockedOut(machine, context)];
};

export const deploymentRules: Rules = {
  // Its update only changes state.
  [INSTANCE]: { create: createInstance, update: plain, delete: releaseInstance, machine: target },
};
