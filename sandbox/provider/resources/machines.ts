/** A machine's record, and its deployment. */
import type { Data } from '../engine/data';
import type { DataSource, Resource } from '../engine/definition';
import { flattenJson } from '../engine/json';
import { ipAddress, oneOf } from '../engine/validate';
import type { Values } from '../engine/values';
import { nonZero, type Api, type Form } from '../maas/api';
import { fail, getMachine, getNic, getSubnet, machinePath } from '../maas/lookup';
import type { Machine } from '../maas/replies';
import { byId, copyNames, gigabytes, userData, waitFor } from './common';

const POWER_TYPES =
  'amt apc dli eaton hmc ipmi manual moonshot mscm msftocs nova openbmc proxmox recs_box redfish sm15k ucsm ' +
  'vmware webhook wedge lxd virsh';

async function powerParameters(api: Api, { system_id }: Machine): Promise<string> {
  return flattenJson(await api.get(machinePath(system_id), { op: 'power_parameters' }));
}

function powerForm(data: Data): Form {
  const json = data.text('power_parameters') || fail('unexpected end of JSON input');
  // Numbers are parsed as a type that the real client does not send.
  const sent = (value: unknown): boolean => ['string', 'boolean'].includes(typeof value);
  return Object.fromEntries(
    Object.entries(JSON.parse(json) ?? {}).map(([name, value]) => [
      `power_parameters_${name}`,
      [value].flat().filter(sent),
    ]),
  );
}

function machineForm(data: Data): Form {
  return {
    ...nonZero({
      ...data.pick('power_type', 'architecture', 'min_hwe_kernel', 'hostname', 'domain', 'zone', 'pool'),
      mac_addresses: data.get('pxe_mac_address'),
    }),
    ...powerForm(data),
  };
}

function requireMac(data: Data): void {
  if (data.text('power_type') !== 'ipmi' && !data.has('pxe_mac_address')) {
    fail("pxe_mac_address is required when power_type is not 'ipmi'");
  }
}

function commission(data: Data, api: Api, systemId: string): Promise<unknown> {
  return api.post(machinePath(systemId), 'commission', {
    ...nonZero({
      commissioning_scripts: data.list('commissioning_scripts').join(),
      testing_scripts: data.list('testing_scripts').join(),
      skip_bmc_config: data.get('skip_bmc_config'),
    }),
    ...(data.get('script_parameters') as Values),
  });
}

function copyPlacement(data: Data, machine: Machine): void {
  data.copy(machine, 'architecture', 'min_hwe_kernel', 'hostname');
  copyNames(data, machine, 'domain', 'zone', 'pool');
}

const machine: Resource = {
  defaults: { architecture: 'amd64/generic' },
  replaces: ['is_dpu'],
  json: ['power_parameters'],
  checks: { power_type: oneOf(POWER_TYPES.split(' ')) },
  checkPlan: (data, api) => data.has('is_dpu') && api.requireVersion(3, 6),
  upgrade: (state) => ({ ...state, power_parameters: flattenJson(state.power_parameters as object) }),
  async import(data, api) {
    const found = await getMachine(api, data.id);
    const power = { power_type: found.power_type, power_parameters: await powerParameters(api, found) };
    data.set({ id: found.system_id, pxe_mac_address: found.boot_interface?.mac_address ?? null });
    data.copy(found, 'architecture');
    if (found.status_name !== 'New') data.set(power);
  },
  async create(data, api) {
    requireMac(data);
    const form = { ...machineForm(data), ...nonZero(data.pick('is_dpu')), commission: false };
    const { system_id } = await api.post<Machine>('machines/', '', form);
    await commission(data, api, system_id).catch(async (error: Error) => {
      await api.delete(machinePath(system_id)).catch((second: Error) => {
        fail(
          `error creating MAAS machine: ${error.message};\n` +
            `Additionally, error when attempting to delete the trailing resource: ${second.message}`,
        );
      });
      throw error;
    });
    data.id = system_id;
    await waitFor('commission', api, system_id, data.timeout('create'));
  },
  async read(data, api) {
    const found = await api.get<Machine>(machinePath(data.id));
    copyPlacement(data, found);
    data.set({
      network_interfaces: found.interface_set.map((nic) => nic.mac_address),
      block_devices: byId(found.blockdevice_set).map((disk) => ({
        ...disk,
        size_gigabytes: gigabytes(disk.size),
      })),
    });
  },
  async update(data, api) {
    requireMac(data);
    const { status_name } = await api.get<Machine>(machinePath(data.id));
    await api.put(machinePath(data.id), { ...machineForm(data), commission: true });
    if (
      data.changed('commissioning_scripts', 'testing_scripts', 'script_parameters') ||
      (status_name === 'New' && data.changed('power_type', 'power_parameters'))
    ) {
      await commission(data, api, data.id);
      await waitFor('commission', api, data.id, data.timeout('update'));
    }
  },
  delete: (data, api) => api.delete(machinePath(data.id)),
};

async function relink(data: Data, api: Api): Promise<void> {
  for (const { name, subnet_cidr, ip_address } of data.list<Record<string, string>>('network_interfaces')) {
    const path = `nodes/${data.id}/interfaces/${(await getNic(api, data.id, name)).id}/`;
    if (ip_address && !subnet_cidr) {
      fail(`network interface (${name}): 'subnet_cidr' is required when 'ip_address' is set`);
    }
    const subnet = subnet_cidr && (await getSubnet(api, subnet_cidr));
    await api.post(path, 'disconnect');
    if (!subnet) continue;
    await api.post(path, 'link_subnet', {
      ...nonZero({ subnet: subnet.id, mode: ip_address ? 'STATIC' : 'AUTO', ip_address }),
      default_gateway: false,
    });
  }
}

function block(data: Data, name: string): Values {
  return data.list<Values>(name)[0] ?? {};
}

const ALLOCATE = 'architecture hostname min_cpu_count min_memory pool system_id tags zone';
const DEPLOY = 'distro_series enable_hw_sync ephemeral hwe_kernel user_data';

const instance: Resource = {
  defaults: { 'allocate_params.min_cpu_count': 0, 'allocate_params.min_memory': 0 },
  replaces: [
    ...['allocate_params', 'deploy_params', 'network_interfaces'],
    ...ALLOCATE.split(' ').map((name) => `allocate_params.${name}`),
    ...DEPLOY.split(' ').map((name) => `deploy_params.${name}`),
  ],
  checks: { 'network_interfaces.ip_address': ipAddress },
  checkPlan(data, api) {
    if (nonZero(block(data, 'release_params')).scripts) api.requireVersion(3, 5);
  },
  async import(data, api) {
    const { system_id, hostname, status_name } = await getMachine(api, data.id);
    if (status_name !== 'Deployed') {
      fail(`machine '${hostname}' needs to be already deployed to be imported as maas_instance resource`);
    }
    data.id = system_id;
  },
  async create(data, api) {
    const { architecture, hostname, min_cpu_count, min_memory, ...constraints } = block(
      data,
      'allocate_params',
    );
    const wanted = {
      ...constraints,
      arch: architecture,
      name: hostname,
      cpu_count: min_cpu_count,
      mem: min_memory,
    };
    data.id = (await api.post<Machine>('machines/', 'allocate', nonZero(wanted))).system_id;
    await relink(data, api);
    const { ephemeral, user_data, ...settings } = block(data, 'deploy_params');
    const form = nonZero({ ...settings, ephemeral_deploy: ephemeral, user_data: userData(user_data) });
    await api.post(machinePath(data.id), 'deploy', form);
    await waitFor('deploy', api, data.id, data.timeout('create'));
  },
  async read(data, api) {
    const found = await api.get<Machine>(machinePath(data.id));
    data.copy(found, 'architecture', 'fqdn', 'hostname', 'cpu_count', 'memory', 'ip_addresses');
    copyNames(data, found, 'zone', 'pool');
    data.set({ tags: found.tag_names });
  },
  async delete(data, api) {
    const { scripts, ...settings } = block(data, 'release_params');
    const form = nonZero({ ...settings, scripts: (scripts as string[] | undefined)?.join() });
    await api.post(machinePath(data.id), 'release', form);
    await waitFor('release', api, data.id, data.timeout('delete'));
  },
};

export const resources = { maas_machine: machine, maas_instance: instance };

export const dataSources: Record<string, DataSource> = {
  maas_machine: {
    exactlyOne: ['hostname', 'pxe_mac_address'],
    async read(data, api) {
      const found = await getMachine(api, data.text('hostname') || data.text('pxe_mac_address'));
      copyPlacement(data, found);
      data.set({
        id: found.system_id,
        status: found.status_name,
        pxe_mac_address: found.boot_interface?.mac_address ?? null,
        power_type: found.power_type,
        power_parameters: await powerParameters(api, found),
      });
    },
  },
  maas_machines: {
    read: async (data, api) => data.set({ id: 'maas_machines', machines: await api.get('machines/') }),
  },
};
