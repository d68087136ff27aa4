import type { TerraformResource } from 'cdktf';
import type { Construct } from 'constructs';
import * as tf from '../../../imports/providers/maas';
import {
  hclString,
  machineAddress,
  machinesLocal,
  previousAddress,
  previousPlace,
  terraformName,
} from '../../model/addresses';
import { valueOf, type Entry } from '../../model/entry';
import { deploymentOf, isAdopted } from '../../model/management';
import { powerParameters, providerKnowsPowerType } from '../../model/power';
import { isSecretRef } from '../../model/secret';
import { literal } from '../text';
import type { Builder } from './builder';
import { emitDeployment } from './deployment';
import type { KindBuilder } from './kind-builder';

// After creation the provider would overwrite newer power settings, or recommission a New machine.
const ALWAYS_IGNORED = ['power_parameters', 'power_type', 'pxe_mac_address'];

interface Group {
  readonly resource: TerraformResource;
  readonly members: Entry<'machine'>[];
  readonly forEach: Record<string, unknown>;
}

const groups = (): Map<string, Group> => new Map();

/** The one `for_each` resource of a group, made on first use. */
export function machineGroup(builder: Builder, scope: Construct, key: string): Group {
  const made = builder.once(groups).get(key);
  if (made) return made;
  const name = terraformName(key);
  const resource = new tf.machine.Machine(scope, `maas_machine ${name}`, {
    hostname: '${each.value.hostname}',
    architecture: '${each.value.architecture}',
    pxeMacAddress: '${each.value.mac}',
    powerType: '${each.value.power_type}',
    powerParameters: '${jsonencode(each.value.power_parameters)}',
    pool: '${each.value.pool}',
    zone: '${each.value.zone}',
    domain: '${each.value.domain}',
    minHweKernel: '${each.value.min_hwe_kernel}',
  });
  resource.overrideLogicalId(name);
  const group: Group = { resource, members: [], forEach: {} };
  const forEach = builder.additions.addLocal(machinesLocal(name), group.forEach);
  builder.additions.addToResource('maas_machine', name, () => ({
    for_each: forEach,
    // The flag holds for the whole block, so it goes only when every member asks for that.
    ...builder.lifecycle(
      group.members.length === 0 || group.members.some(({ preventDestroy }) => preventDestroy !== false),
      [...ALWAYS_IGNORED, ...group.members.flatMap((member) => builder.ignoredByUser(member))],
    ),
    // Commissioning boots the host over the network.
    ...builder.dependsOn(group.members.every(isAdopted) ? [] : builder.estate.all('dhcp')),
  }));
  builder.once(groups).set(key, group);
  return group;
}

function powerOf(builder: Builder, entry: Entry<'machine'>): Record<string, unknown> {
  const { power = { type: 'manual' } } = builder.declarations.values(entry);
  if (isAdopted(entry)) {
    // These are never sent, so an adopted machine plans without its secrets.
    return { power_type: providerKnowsPowerType(power.type) ? power.type : 'manual', power_parameters: {} };
  }
  const parameters = Object.entries(powerParameters(power)).map(([name, value]) => [
    name,
    isSecretRef(value) ? builder.secret(value) : value,
  ]);
  return { power_type: power.type, power_parameters: Object.fromEntries(parameters.sort()) };
}

/** A machine's own deployment. Code seldom says whether a host runs, so the recorded status serves. */
function impliedDeployment(builder: Builder, machine: Entry<'machine'>): Entry<'deployment'> | undefined {
  const status =
    machine.attrs.status ?? builder.declarations.recorded.get('machine', machine.key)?.attrs.status;
  const released =
    machine.attrs.released ?? builder.declarations.recorded.get('machine', machine.key)?.attrs.released;
  const deployment = deploymentOf({ ...machine, attrs: { ...machine.attrs, status, released } });
  return deployment && { ...deployment, movedFrom: previousPlace(machine).key };
}

export const machine: KindBuilder<'machine'> = {
  emit(builder, scope, entry) {
    const { config } = builder.described(entry);
    const group = machineGroup(builder, scope, entry.attrs.group);
    group.members.push(entry);
    group.forEach[literal(entry.key)] = {
      hostname: config.hostname,
      architecture: config.architecture ?? valueOf(entry, 'architecture'),
      // An import supplies the MAC. Should anything try to create the machine, an empty one is refused.
      mac: builder.declarations.values(entry).mac ?? '',
      ...powerOf(builder, entry),
      pool: config.pool ?? null,
      zone: config.zone ?? null,
      domain: config.domain ?? null,
      min_hwe_kernel: config.minHweKernel ?? null,
    };
    const address = machineAddress(entry.attrs.group, entry.key);
    builder.track(
      entry,
      'maas_machine',
      address,
      builder.importId(entry),
      previousAddress(builder.estate, entry),
    );
    builder.resources.set(`machine ${entry.key}`, group.resource);
  },
  emitImplied(builder, scope, entry) {
    const deployment = impliedDeployment(builder, entry);
    if (deployment) emitDeployment(builder, scope, deployment);
  },
  neverTokens: ['deploy', 'layout', 'manage', 'released', 'status', 'vars'],
  // The data source for one machine would put its BMC password into state; the one for all of them does not.
  findId(refs, entry) {
    const all = refs.declare(tf.dataMaasMachines.DataMaasMachines, 'all', {});
    const hostname = hclString(entry.attrs.hostname);
    const matches = `[for m in data.maas_machines.${all.friendlyUniqueId}.machines : m.system_id if m.hostname == ${hostname}]`;
    return refs.expression(`${matches}[0]`);
  },
};

export const device: KindBuilder<'device'> = {
  emit(builder, scope, entry) {
    const networkInterfaces = builder.declarations.values(entry).macs.map((macAddress) => ({ macAddress }));
    builder.resource(scope, entry, tf.device.Device, { networkInterfaces });
  },
  neverTokens: ['macs'],
  dataSource: (refs, name, { hostname }) =>
    refs.declare(tf.dataMaasDevice.DataMaasDevice, name, { hostname }),
};
