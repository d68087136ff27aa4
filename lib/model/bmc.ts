import { isSecretParameter, powerParameters, type PowerSettings } from './power';

/**
 * The drivers for which MAAS keeps one BMC for all hosts on a PDU, chassis or hypervisor, each with the parameters
 * that pick one host. A write to any other parameter of one host changes it for them all.
 */
const CHASSIS_DRIVERS = new Map(
  Object.entries({
    apc: ['node_outlet'],
    dli: ['outlet_id'],
    eaton: ['node_outlet'],
    hmc: ['server_name', 'lpar'],
    hmcz: ['power_partition_name'],
    lxd: ['instance_name'],
    moonshot: ['power_hwaddress'],
    mscm: ['node_id'],
    msftocs: ['blade_id'],
    nova: ['nova_id'],
    proxmox: ['power_vm_name'],
    raritan: ['node_outlet'],
    recs_box: ['node_id'],
    redfish: ['node_id'],
    sm15k: ['system_id'],
    ucsm: ['uuid'],
    virsh: ['power_id'],
    vmware: ['power_vm_name', 'power_uuid'],
  }),
);

/** Besides the address, these say where a command goes. */
const DESTINATION = ['port', 'power_port', 'project', 'os_authurl', 'power_on_uri', 'power_off_uri'];

export const isChassis = ({ type }: PowerSettings): boolean => CHASSIS_DRIVERS.has(type);

/** One spelling for the ways in which a BMC's address is written. */
export const bmcAddress = (text: string): string => text.replace(/^https?:\/\/|\/$/g, '').toLowerCase();

/** The BMC or outlet that the settings switch, whatever the driver. Manual power switches nothing. */
export function switchOf(power: PowerSettings): string | undefined {
  const parameters = powerParameters(power);
  const address = typeof power.address === 'string' ? bmcAddress(power.address) : '';
  const names = [...DESTINATION, ...(CHASSIS_DRIVERS.get(power.type) ?? [])];
  const parts = [address, ...names.map((name) => parameters[name])].filter(Boolean);
  return parts.length > 0 ? JSON.stringify(parts) : undefined;
}

export const isSameSwitch = (a: PowerSettings, b: PowerSettings): boolean =>
  a.type === b.type && switchOf(a) === switchOf(b);

/** What MAAS stores with the BMC and not with the host. Without its secrets, this tells one BMC from another. */
export function bmcOf(power: PowerSettings, secrets: 'withSecrets' | 'withoutSecrets'): string {
  const own = CHASSIS_DRIVERS.get(power.type) ?? ['mac_address'];
  const shared = Object.entries(powerParameters(power)).filter(
    ([name]) => !own.includes(name) && (secrets === 'withSecrets' || !isSecretParameter(name)),
  );
  return JSON.stringify([power.type, shared.sort()]);
}
