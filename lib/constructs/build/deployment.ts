import type { Construct } from 'constructs';
import * as tf from '../../../imports/providers/maas';
import { userDataOf } from '../../inventory/user-data';
import { valueOf, type Entry } from '../../model/entry';
import { linkForHostIp } from '../../model/host-address';
import { isAdopted } from '../../model/management';
import { UserError } from '../../model/problem';
import { literal } from '../text';
import { emitAfterDeploy } from './after-deploy';
import type { Builder } from './builder';
import type { KindBuilder } from './kind-builder';
import { subnetOf } from './network';

// A change to any of these would release the host and install it again.
const REDEPLOYS = ['allocate_params', 'deploy_params', 'network_interfaces'];

function readUserData(builder: Builder, entry: Entry<'deployment'>): string | undefined {
  try {
    const text = userDataOf(builder.projectDir, builder.estate, entry);
    return text && literal(text);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(error.problems.map((problem) => builder.declarations.locate(problem)));
  }
}

/** Why plain OpenTofu must not make this deployment, if that is so. One that has been made is only imported. */
function refusalOf({ estate }: Builder, entry: Entry<'deployment'>): string | undefined {
  if (isAdopted(entry)) return undefined;
  const { machine: key, spreadBy } = entry.attrs;
  const hosts = key === undefined ? estate.all('machine') : [estate.get('machine', key)];
  // A stack that has a layout and no machine with it shares its MAAS with stacks that have.
  const isShared = key === undefined && estate.all('layout').length > 0;
  if (isShared || hosts.some((host) => host?.attrs.layout !== undefined))
    return 'This could install a host before it has its layout. Run maastf apply, which lays the host out first.';
  return spreadBy && 'Only maastf apply can spread hosts over zones. Run that.';
}

/** Gives the host its `ip`, unless a static link or its layout does that already. */
function mainAddress(builder: Builder, machine: Entry<'machine'>): Record<string, unknown> {
  const { ip, mac } = machine.attrs;
  const layout = builder.estate.get('layout', machine.attrs.layout ?? '');
  if (layout?.lookup || layout?.attrs.interfaces || linkForHostIp(builder.estate, machine)) return {};
  const subnet = subnetOf(builder, ip);
  const link = builder.estate.family(machine).find((part) => part.kind === 'link' && part.attrs.ip === ip);
  if (!subnet || (link && valueOf(link, 'mode') === 'static')) return {};
  // A machine without a resource has no MAC to read.
  const recorded = builder.refs.address(machine) ? undefined : builder.declarations.recorded;
  const recordedMac = recorded?.get('machine', machine.key)?.attrs.mac;
  const nic = link
    ? builder.refs.name('interface', link.parent)
    : (mac ?? recordedMac ?? builder.refs.read(machine, 'pxe_mac_address'));
  return { network_interfaces: [{ name: nic, subnet_cidr: subnet.attrs.cidr, ip_address: ip }] };
}

export function emitDeployment(builder: Builder, scope: Construct, entry: Entry<'deployment'>): void {
  const { refs, estate } = builder;
  const { machine: machineKey, pool, zone, tags, userDataFile, userDataTemplate } = entry.attrs;
  const values = builder.declarations.values(entry);
  const machine = (): Entry<'machine'> | undefined => estate.get('machine', machineKey ?? '');
  const config = {
    allocateParams: {
      systemId: machineKey === undefined ? entry.id : refs.id('machine', machineKey),
      pool: pool && refs.name('pool', pool),
      zone: zone && refs.name('zone', zone),
      tags: tags?.map((tag) => refs.name('tag', tag)),
      minCpuCount: values.minCores,
      minMemory: values.minMemoryMiB,
      architecture: values.architecture,
    },
    deployParams: {
      distroSeries: values.series,
      hweKernel: values.kernel,
      userData:
        (userDataFile ?? userDataTemplate) === undefined ? values.userData : readUserData(builder, entry),
      ephemeral: values.ephemeral,
      enableHwSync: values.hardwareSync,
    },
  };
  builder.resource(scope, entry, tf.instance.Instance, config, {
    ignore: REDEPLOYS,
    lifecycle: () => ({ refusal: refusalOf(builder, entry) }),
    late() {
      const target = machine();
      return target ? mainAddress(builder, target) : {};
    },
    after() {
      const target = machine();
      if (!target) return estate.all('machine');
      return [...estate.family(target).slice(1), subnetOf(builder, target.attrs.ip)];
    },
  });
  emitAfterDeploy(builder, scope, entry);
}

export const deployment: KindBuilder<'deployment'> = {
  emit: emitDeployment,
  neverTokens: ['userDataFile', 'userDataTemplate', 'count', 'spreadBy'],
};
