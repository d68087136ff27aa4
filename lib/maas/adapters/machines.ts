import { isSecretParameter, powerSettings, type PowerSettings, type PowerValue } from '../../model/power';
import { listAt, NO_WRITES, PLAIN_WRITES, type Adapter } from '../adapter';
import { sortedBy, type Builder } from '../builder';
import type { MaasSnapshot, RawMachine, RawParameters } from '../replies';
import { updateHost } from './node-writes';
import { bySystemId, hostReader, systemIdIn } from './nodes';

function powerOf(machine: RawMachine, given: RawParameters, builder: Builder): PowerSettings {
  const parameters: Record<string, PowerValue> = {};
  for (const [name, held] of Object.entries(given)) {
    const variable = `${name}_${machine.system_id}`;
    const text = typeof held === 'object' && held !== null ? JSON.stringify(held) : String(held ?? '');
    if (isSecretParameter(name)) parameters[name] = builder.secret(variable, text) ?? '';
    else parameters[name] = Array.isArray(held) ? held.map(String) : (builder.hidden(variable, text) ?? '');
  }
  // The provider has no way to say "no power type".
  return powerSettings(machine.power_type || 'manual', parameters);
}

function specialFilesystemsOf({ special_filesystems = [] }: RawMachine): object[] {
  return sortedBy(special_filesystems, ({ mount_point }) => mount_point ?? '').map((one) => ({
    fsType: one.fstype,
    mountPoint: one.mount_point,
    ...(one.mount_options && { mountOptions: one.mount_options }),
  }));
}

const HIDDEN_BY_ACCESS_RULES =
  'MAAS has power settings for it but does not list it, so access rules (RBAC) hide its pool from this API key';

/** The system ids of the machines that the listing lacks. RBAC filters that list, and not the one of power settings. */
export function hiddenMachines({ machines, power }: MaasSnapshot): string[] {
  const listed = new Set(machines.map(({ system_id }) => system_id));
  return Object.keys(power)
    .filter((id) => !listed.has(id))
    .sort();
}

export const machine: Adapter<'machine'> = {
  lists: listAt('machines', 'machine'),
  read(snapshot, builder) {
    const readHost = hostReader(snapshot, builder);
    for (const raw of bySystemId(snapshot.machines).filter(({ pod }) => !pod)) {
      const host = readHost(raw);
      const given = snapshot.power[raw.system_id];
      const power =
        given === undefined
          ? builder.gap(`the power settings of ${raw.hostname}`)
          : powerOf(raw, given ?? {}, builder);
      const group = builder.key('pool', raw.pool) ?? 'default';
      const specialFilesystems = specialFilesystemsOf(raw);
      builder.add('machine', { ...host, values: { ...host.values, group, power, specialFilesystems } });
    }
    for (const id of hiddenMachines(snapshot))
      builder.leftOut.push({ kind: 'machine', name: id, id, reason: HIDDEN_BY_ACCESS_RULES, isHidden: true });
  },
  serve({ machines, power, narrowedTo }, routes) {
    if (narrowedTo) routes.delete('machines/');
    else routes.set('machines/?op=power_parameters', power);
    for (const { system_id: id } of machines)
      routes.set(`machines/${id}/?op=power_parameters`, power[id] ?? {});
  },
  create: (api, entry, extra) =>
    api.post(
      entry,
      {
        ...api.form(entry, ['architecture']),
        mac_addresses: entry.attrs.mac,
        commission: false,
        power_type: 'manual',
        ...extra,
      },
      'status',
      'kernel',
      'locked',
      'owner',
      // A deployment sets these, so they follow once the machine is Deployed.
      'ephemeral',
      'hardwareSync',
      'kernelCrashDump',
    ),
  idIn: systemIdIn,
  update: updateHost,
  delete: PLAIN_WRITES.delete,
};

/** MAAS has no object for a deployment; its machine's status tells of it. */
export const deployment: Adapter<'deployment'> = { ...NO_WRITES, read: () => undefined };
