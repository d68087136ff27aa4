import { creates, isEmpty, listOf, same, textOf, type PlannedChange } from '../engine/planned-change';
import { isSecretParameter } from '../model/power';
import { some } from '../model/some';
import type { Values } from '../tofu';
import { install } from './deployments';
import { parsePower } from './provider-changes';
import { named, type MaasIndex, type Machine } from './maas-index';
import { ADOPT_IT, KEEP_IT, lockedOut, plain, type Judge, type RuleContext, type Rules } from './rule';
import { blocked, destructive, disruptive, type Reason } from './verdict';

const SCRIPT_SETTINGS = ['commissioning_scripts', 'testing_scripts', 'script_parameters'];
const POWER_SETTINGS = ['power_type', 'power_parameters'];
const PLACEHOLDER_MAC = '00:00:00:00:00:00';

const byId = ({ id }: PlannedChange, live: MaasIndex): Machine | undefined => live.machine(id);

/** Machines that stay in MAAS and already have what a new one claims. */
function rivals({ after }: PlannedChange, context: RuleContext): Reason[] {
  const { live } = context;
  const address = textOf(parsePower(after.power_parameters)?.power_address);
  const claims = [
    ['pxe_mac_address', 'MAC', live.nodeWithMac(textOf(after.pxe_mac_address))],
    ['hostname', 'hostname', live.namesakeOf(textOf(after.hostname))],
    ['power_parameters', 'BMC', after.power_type === 'ipmi' ? live.machineWithBmc(address) : undefined],
  ] as const;
  return claims
    .flatMap(([attribute, what, node]) =>
      node && !context.deletes('maas_machine', node.system_id)
        ? blocked('machine-known', `MAAS already has this ${what}, on ${named(node)}`, {
            attribute,
            remedy: `if it is the same server, ${ADOPT_IT(node.system_id)}`,
          })
        : [],
    )
    .slice(0, 1);
}

const createMachine: Judge = (change, context) => {
  const macOf = (other: PlannedChange): string | undefined =>
    other.type === 'maas_machine' && creates(other) ? textOf(other.after.pxe_mac_address) : undefined;
  const mac = macOf(change);
  const isShared = mac && context.where('new MAC', macOf, mac).length > 1;
  const name = textOf(change.after.hostname) || 'a machine';
  return [
    disruptive('machine-created', `enlists ${name} and commissions it, which reboots the host`, {
      remedy: 'if the host is running, and MAAS has lost it, use maastf restore',
    }),
    ...rivals(change, context),
    (isShared || mac === PLACEHOLDER_MAC) &&
      blocked(
        'placeholder-mac',
        `${mac} is not this host's own MAC, so it would never finish commissioning`,
        {
          attribute: 'pxe_mac_address',
          remedy: 'give it the MAC that it boots from',
        },
      ),
  ];
};

/** Every update sends the power settings, changed or not. Those that it leaves out keep their value. */
function resentPower(change: PlannedChange, machine: Machine, live: MaasIndex): Reason[] {
  const [held, sent] = [change.before, change.after].map((side) => parsePower(side.power_parameters));
  const advice = { attribute: 'power_parameters', remedy: 'use maastf apply, which refreshes them first' };
  if (change.unknown.some((name) => POWER_SETTINGS.includes(name))) {
    return [disruptive('stale-power', 'its power settings are not known until apply', advice)];
  }
  if (!sent) {
    return [blocked('empty-power', 'the provider fails on the empty power_parameters in state', advice)];
  }
  const now: Values = { ...live.power(machine.system_id), power_type: machine.power_type };
  const was: Values = { ...held, power_type: change.before.power_type };
  const differing = Object.entries<unknown>({ ...sent, power_type: change.after.power_type })
    .filter(([name, value]) => !same(value, now[name]) && !(name === 'power_type' && isEmpty(value)))
    .map(([name]) => name);
  // It is the code's own edit only if state still holds what MAAS holds.
  const stale = differing.filter((name) => !same(was[name], now[name]));
  if (stale.length === 0) return [];
  const loss = stale.some(isSecretParameter) ? destructive : disruptive;
  const message = `overwrites ${some(stale)} of ${named(machine)}, where MAAS has a newer value than state`;
  return [loss('stale-power', message, advice)];
}

const updateMachine: Judge = (change, context) => {
  const machine = byId(change, context.live);
  if (!machine) return [];
  const changed = (names: readonly string[]): string | undefined =>
    names.find((name) => change.changed.includes(name));
  const cause = changed(SCRIPT_SETTINGS) ?? (machine.status_name === 'New' && changed(POWER_SETTINGS));
  const harm = machine.status_name === 'New' ? disruptive : destructive;
  const isRepaired = context.repairs.covers(change.address) && !changed(POWER_SETTINGS);
  return [
    lockedOut(machine, context),
    cause
      ? harm(
          'recommissions',
          `commissions ${named(machine)}, which reboots it and resets its NICs and disks`,
          {
            attribute: cause,
            remedy: `add ignoreChanges: [${cause}]`,
          },
        )
      : undefined,
    ...(isRepaired ? [] : resentPower(change, machine, context.live)),
  ];
};

const deleteMachine: Judge = (change, context) => {
  const machine = byId(change, context.live);
  if (!machine) return [];
  const vmHost = context.live.snapshot.vmHosts.find(({ host }) => host?.system_id === machine.system_id);
  const message = machine.pod
    ? `destroys the VM ${named(machine)} with its disks`
    : `deletes ${named(machine)} from MAAS, and frees its addresses for other hosts`;
  return [
    destructive('machine-deleted', message, { remedy: KEEP_IT }),
    lockedOut(machine, context),
    vmHost &&
      !context.deletes('maas_vm_host', vmHost.id) &&
      blocked('hosts-vms', `MAAS refuses while it is the VM host ${vmHost.name}`),
  ];
};

const deleteVmHost: Judge = ({ id, before }, { live }) => {
  const vms = live.machines.filter(({ pod }) => String(pod?.id) === id).map(named);
  const machine = live.machine(textOf(before.machine));
  const effects = [
    `removes the VM host ${textOf(before.name)}`,
    ...(vms.length > 0 ? [`deletes ${some(vms)}`] : []),
    ...(machine ? [`releases ${named(machine)}`] : []),
  ];
  return [destructive('vm-host-deleted', effects.join(', and '), { remedy: KEEP_IT })];
};

export const machineRules: Rules = {
  maas_machine: {
    create: createMachine,
    update: updateMachine,
    delete: deleteMachine,
    machine: byId,
    covers: [...SCRIPT_SETTINGS, 'skip_bmc_config', 'block_devices', 'network_interfaces'],
  },
  maas_vm_host: {
    create: ({ after, unknown }, context) => {
      const machine = context.live.machine(textOf(after.machine));
      if (machine) return [install(machine, context)];
      const deploys = unknown.includes('machine') || !isEmpty(after.machine);
      if (deploys)
        return [disruptive('deploys', 'boots its machine and installs a hypervisor over its disks')];
      return [
        disruptive(
          'recommissions',
          'MAAS commissions the VMs that it finds on this host, which restarts them',
          {
            remedy: 'allow it if the host has no VMs yet, or when they may be restarted',
          },
        ),
      ];
    },
    update: plain,
    delete: (change, context) => [
      ...deleteVmHost(change, context),
      // After the delete, the provider asks MAAS to release the host's machine, even where there is none.
      context.live.snapshot.vmHosts.some(({ id, host }) => String(id) === change.id && !host?.system_id) &&
        blocked('provider-fails', 'the provider fails to delete a VM host that is no machine of MAAS', {
          remedy: 'delete it in MAAS, and apply again',
        }),
    ],
    names: ['vm'],
    covers: ['resources_cores_total', 'resources_local_storage_total', 'resources_memory_total'],
    machine: ({ before, after }, live) => live.machine(textOf(before.machine ?? after.machine)),
  },
  maas_vm_host_machine: {
    create: plain,
    update: (change, context) => {
      const machine = byId(change, context.live);
      return machine ? [lockedOut(machine, context)] : [];
    },
    delete: deleteMachine,
    machine: byId,
  },
  maas_device: {
    covers: ['fqdn', 'ip_addresses', 'owner'],
    create: plain,
    update: ({ changed }) => [
      changed.includes('network_interfaces') &&
        destructive(
          'device-relinked',
          'deletes every NIC of the device with its addresses, and makes new ones',
          {
            attribute: 'network_interfaces',
            remedy: 'change its NICs in MAAS, then run maastf pull',
          },
        ),
    ],
    delete: ({ before }) => [
      !isEmpty(before.ip_addresses) &&
        destructive('device-deleted', `frees ${some(listOf(before.ip_addresses))} for other hosts`, {
          remedy: KEEP_IT,
        }),
    ],
  },
};
