/** VM hosts and the machines composed on them. */
import type { Data } from '../engine/data';
import { crash, type DataSource, type Resource } from '../engine/definition';
import { oneOf } from '../engine/validate';
import type { Values } from '../engine/values';
import { nonZero, type Api, type Form } from '../maas/api';
import { fail, getMachine, getVmHost, machinePath } from '../maas/lookup';
import type { Machine, VmHost } from '../maas/replies';
import { copyNames, machineId, userData, waitFor } from './common';

const RATIOS = ['cpu_over_commit_ratio', 'memory_over_commit_ratio'];
const VIRSH = ['power_user', 'power_pass'];
const LXD = ['certificate', 'key', 'password'];

type Parameters = Record<string, string | null | undefined>;

function parameters(api: Api, host: VmHost): Promise<Parameters> {
  return api.get(`pods/${host.id}/`, { op: 'parameters' });
}

function copyPresent(data: Data, values: Parameters, ...names: string[]): void {
  for (const name of names) data.set({ [name]: values[name] });
}

function copyHost(data: Data, host: VmHost): void {
  data.copy(host, 'name', 'tags', 'default_macvlan_mode', ...RATIOS);
  copyNames(data, host, 'zone', 'pool');
  data.set({
    resources_cores_total: host.total.cores,
    resources_memory_total: host.total.memory,
    resources_local_storage_total: host.total.local_storage,
  });
}

function hostForm(data: Data): Form {
  return nonZero({
    ...data.pick('name', 'type', 'zone', 'pool', 'default_macvlan_mode', ...RATIOS),
    ...data.pick('power_address', 'project', 'password', ...VIRSH),
    certificate: data.text('certificate').trim(),
    key: data.text('key').trim(),
    tags: data.list('tags').join(),
  });
}

async function deployHost(data: Data, api: Api): Promise<VmHost> {
  const system_id = await machineId(data, api);
  const [settings = {}] = data.list<Values>('deploy_params');
  const role = data.text('type') === 'lxd' ? 'register_vmhost' : 'install_kvm';
  await api.post('machines/', 'allocate', { system_id });
  const form = nonZero({ ...settings, user_data: userData(settings.user_data), [role]: true });
  await api.post(machinePath(system_id), 'deploy', form);
  await waitFor('deploy', api, system_id, data.timeout('create'));
  const found = (await api.get<VmHost[]>('pods/')).find(({ host }) => host?.system_id === system_id);
  return found ?? fail(`cannot find registered VM host on machine '${data.text('machine')}'`);
}

async function registerHost(data: Data, api: Api): Promise<VmHost> {
  const { id } = await api.post('pods/', '', hostForm(data));
  return api.post(`pods/${id}/`, 'refresh');
}

const vmHost: Resource = {
  replaces: [
    ...['type', 'machine', 'deploy_params'],
    ...['distro_series', 'enable_hw_sync', 'hwe_kernel', 'user_data'].map((name) => `deploy_params.${name}`),
  ],
  fractions: RATIOS,
  exactlyOne: ['machine', 'power_address'],
  conflicts: {
    machine: ['power_address', ...VIRSH, ...LXD],
    power_address: ['machine'],
    ...Object.fromEntries(VIRSH.map((name) => [name, ['machine', ...LXD]])),
    ...Object.fromEntries([...LXD, 'project'].map((name) => [name, ['machine', ...VIRSH]])),
  },
  checks: { type: oneOf(['lxd', 'virsh']) },
  updatesAfterCreate: true,
  async import(data, api) {
    const found = await getVmHost(api, data.id);
    data.copy(found, 'id', 'type');
    if (found.host?.system_id) data.set({ machine: found.host.system_id });
    else copyPresent(data, await parameters(api, found), 'power_address', ...VIRSH);
  },
  create: async (data, api) =>
    data.copy(await (data.has('machine') ? deployHost : registerHost)(data, api), 'id'),
  async read(data, api) {
    const found = await api.get<VmHost>(`pods/${data.id}/`);
    const { power_address, power_pass, project, certificate, key } = await parameters(api, found);
    copyHost(data, found);
    data.set({ power_address });
    if (found.type === 'virsh') data.set({ power_pass });
    if (found.type === 'lxd') data.set({ project, certificate: certificate?.trim(), key: key?.trim() });
  },
  update: (data, api) => api.put(`pods/${data.id}/`, hostForm(data)),
  // Even a host that is no machine of MAAS's gets a release, for the empty system id.
  async delete(data, api) {
    const path = `pods/${data.id}/`;
    const systemId = (await api.get<VmHost>(path)).host?.system_id ?? '';
    await api.delete(path);
    const gone = await api.get(machinePath(systemId)).then(
      () => false,
      (error: Error) => error.message.startsWith('ServerError: 404'),
    );
    if (gone) return;
    await api.run('machines/', 'release', { machines: systemId, comment: 'Released by Terraform' });
    await waitFor('release', api, systemId, data.timeout('delete'));
  },
};

function nicConstraint({ name, fabric, vlan, subnet_cidr, ip_address: ip }: Record<string, string>): string {
  if (!vlan && !subnet_cidr && !ip) {
    fail('at least one of the network interface properties (vlan, subnet_cidr, ip_address) is required');
  }
  const properties = Object.entries(nonZero({ fabric, vlan, subnet_cidr, ip }));
  return `${name}:${properties.map((pair) => pair.join('=')).join()}`;
}

function diskConstraint({ size_gigabytes, pool }: Record<string, string>, index: number): string {
  return `disk${index}:${size_gigabytes}${pool && `(${pool})`}`;
}

const vmHostMachine: Resource = {
  replaces: ['vm_host', 'cores', 'pinned_cores', 'memory', 'network_interfaces', 'storage_disks'],
  updatesAfterCreate: true,
  async import(data, api) {
    const found = await getMachine(api, data.id);
    if (!found.pod) crash('the machine to import belongs to no VM host');
    data.set({ id: found.system_id, vm_host: found.pod.id, cores: found.cpu_count });
    data.copy(found, 'memory');
  },
  async create(data, api) {
    const { id } = await getVmHost(api, data.text('vm_host'));
    const form = nonZero({
      ...data.pick('hostname', 'cores', 'pinned_cores', 'memory'),
      interfaces: data.list<Record<string, string>>('network_interfaces').map(nicConstraint).join(';'),
      storage: data.list<Record<string, string>>('storage_disks').map(diskConstraint).join(),
    });
    data.id = (await api.post<Machine>(`pods/${id}/`, 'compose', form)).system_id;
    await waitFor('commission', api, data.id, data.timeout('create'));
  },
  async read(data, api) {
    const found = await api.get<Machine>(machinePath(data.id));
    data.copy(found, 'hostname');
    copyNames(data, found, 'domain', 'zone', 'pool');
  },
  update: (data, api) =>
    api.put(machinePath(data.id), nonZero(data.pick('hostname', 'domain', 'zone', 'pool'))),
  delete: (data, api) => api.delete(machinePath(data.id)),
};

export const resources = { maas_vm_host: vmHost, maas_vm_host_machine: vmHostMachine };

export const dataSources: Record<string, DataSource> = {
  maas_vm_host: {
    async read(data, api) {
      const found = await getVmHost(api, data.text('name'));
      copyHost(data, found);
      data.copy(found, 'id', 'type');
      copyPresent(
        data,
        await parameters(api, found),
        'power_address',
        'certificate',
        'key',
        'project',
        ...VIRSH,
      );
    },
  },
};
