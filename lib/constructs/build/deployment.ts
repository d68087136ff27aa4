import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Construct } from 'constructs';
import * as tf from '../../../imports/providers/maas';
import { valueOf, type Entry } from '../../model/entry';
import { UserError } from '../../model/problem';
import { literal } from '../text';
import { emitAfterDeploy } from './after-deploy';
import type { Builder } from './builder';
import type { KindBuilder } from './kind-builder';
import { subnetOf } from './network';

// A change to any of these would release the host and install it again.
const REDEPLOYS = ['allocate_params', 'deploy_params', 'network_interfaces'];

function readUserData(builder: Builder, entry: Entry<'deployment'>, file: string): string {
  try {
    return literal(readFileSync(resolve(builder.projectDir, file), 'utf8'));
  } catch (error) {
    const message = `userDataFile ${file} cannot be read (${(error as NodeJS.ErrnoException).code})`;
    const problem = {
      kind: entry.kind,
      key: entry.key,
      message,
      remedy: 'give its path from the project folder',
    };
    throw new UserError(builder.declarations.locate(problem));
  }
}

/** Gives the host its `ip`, unless a static link does that already. */
function mainAddress(builder: Builder, machine: Entry<'machine'>): Record<string, unknown> {
  const { ip, mac } = machine.attrs;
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
  const { machine: machineKey, pool, zone, tags, userDataFile } = entry.attrs;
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
      userData: userDataFile === undefined ? values.userData : readUserData(builder, entry, userDataFile),
      ephemeral: values.ephemeral,
      enableHwSync: values.hardwareSync,
    },
  };
  builder.resource(scope, entry, tf.instance.Instance, config, {
    ignore: REDEPLOYS,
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

export const deployment: KindBuilder<'deployment'> = { emit: emitDeployment, neverTokens: ['userDataFile'] };
