import { checkUnused, findAddress } from './addresses';
import { addBootDisk, addDisk } from './disk-layout';
import { badRequest, unavailable } from './errors';
import { commission, recordAction } from './lifecycle';
import { addLink } from './links';
import { addMachine } from './machines';
import { sizeFields } from './node-fields';
import { readPlacement, removeNode } from './nodes';
import { findNamed, renderPool, renderZone } from './organisation';
import { aliased, type Call, collection, type Routes, withUri } from './routing';
import { builtIn, type Store } from './store';
import { findSubnet, subnetHolding } from './subnets';
import type { Json, Node, Pod, Subnet } from './types';

const GB = 1_000_000_000;

const PARAMETERS: Record<string, string[]> = {
  virsh: ['power_address', 'power_pass'],
  lxd: ['power_address', 'project', 'certificate', 'key'],
};

function renderPod({ parameters, ...pod }: Pod): Json {
  const { total, used } = pod;
  const available = {
    cores: total.cores - used.cores,
    memory: total.memory - used.memory,
    local_storage: total.local_storage - used.local_storage,
  };
  return withUri(
    { ...pod, available, zone: renderZone(pod.zone), pool: renderPool(pod.pool) },
    `vm-hosts/${pod.id}/`,
  );
}

/** Adds a VM's share to what its host has in use, or with -1 takes it off. */
export function countUse(pod: Pod, { fields }: Node, sign: 1 | -1): void {
  const { cores, memory } = pod.used;
  pod.used = {
    ...pod.used,
    cores: cores + sign * (fields.cpu_count ?? 0),
    memory: memory + sign * (fields.memory ?? 0),
  };
}

function addPod(store: Store, type: string, name: string, parameters: Json, host?: Node): Pod {
  const discovered = {
    architectures: ['amd64/generic'],
    capabilities: ['composable'],
    storage_pools: [],
    version: '',
  };
  return store.pods.save({
    ...discovered,
    type,
    name,
    parameters,
    zone: host?.zone ?? builtIn(store.zones),
    pool: host?.pool ?? builtIn(store.pools),
    tags: [],
    total: {
      cores: host?.fields.cpu_count || 32,
      memory: host?.fields.memory || 131072,
      local_storage: 1000 * GB,
    },
    used: { cores: 0, memory: 0, local_storage: 0 },
    cpu_over_commit_ratio: 1,
    memory_over_commit_ratio: 1,
    default_macvlan_mode: null,
    host: { system_id: host?.fields.system_id ?? null, __incomplete__: true },
  });
}

/** What a machine does at the end of a deployment as a VM host. */
export function registerHostAsPod(store: Store, host: Node, type: 'virsh' | 'lxd'): void {
  const { hostname } = host.fields;
  const address = host.nics.flatMap((nic) => nic.links).find((link) => link.ip)?.ip ?? hostname;
  const parameters =
    type === 'virsh'
      ? { power_address: `qemu+ssh://virsh@${address}/system`, power_pass: store.newUuid() }
      : { power_address: address, project: 'maas' };
  addPod(store, type, hostname, parameters, host);
}

function checkInReach(store: Store): void {
  if (!store.surroundings.racksConnected)
    throw unavailable('Unable to get RPC connection for a rack controller.');
}

function savePod({ store, form }: Call, existing?: Pod): Pod {
  const type = existing?.type ?? form.need('type', form.oneOf('type', Object.keys(PARAMETERS)));
  const address = form.required('power_address', existing && String(existing.parameters.power_address));
  const name = form.text('name') ? form.uniqueName('Pod', store.pods.all(), existing) : undefined;
  const zone = form.reference('zone', (key) => findNamed(store.zones, key));
  const pool = form.reference('pool', (key) => findNamed(store.pools, key));
  form.check();
  if (!existing) checkInReach(store);

  const ip = /\d+(\.\d+){3}/.exec(address)?.[0];
  const host = ip ? findAddress(store, ip)?.nic?.node : undefined;
  const pod = existing ?? addPod(store, type, `host-${store.newUuid().slice(0, 8)}`, {}, host);
  const given = PARAMETERS[type].filter((key) => form.has(key)).map((key) => [key, form.text(key)]);
  return Object.assign(pod, {
    name: name ?? pod.name,
    zone: zone ?? pod.zone,
    pool: pool ?? pod.pool,
    tags: [...new Set([...(form.words('tags') ?? pod.tags), 'pod-console-logging'])],
    parameters: { ...pod.parameters, ...Object.fromEntries(given) },
    cpu_over_commit_ratio: Number(form.text('cpu_over_commit_ratio') || pod.cpu_over_commit_ratio),
    memory_over_commit_ratio: Number(form.text('memory_over_commit_ratio') || pod.memory_over_commit_ratio),
    default_macvlan_mode: form.nullable('default_macvlan_mode', pod.default_macvlan_mode),
  });
}

/** Reads constraints such as `eth0:subnet_cidr=10.0.0.0/24,ip=10.0.0.9;eth1:vlan=5002`. */
function readInterfaces({ store, form }: Call): { name: string; subnet?: Subnet; ip?: string }[] {
  return (form.text('interfaces') || 'eth0:').split(';').map((entry) => {
    const [name, ...rest] = entry.split(':');
    const wishes = new URLSearchParams(rest.join(':').replaceAll(',', '&'));
    const ip = wishes.get('ip') ?? undefined;
    if (ip) checkUnused(store, ip);
    return {
      name,
      ip,
      subnet: ip ? subnetHolding(store, ip) : findSubnet(store, wishes.get('subnet_cidr') ?? '-'),
    };
  });
}

function compose(call: Call): Json {
  const { store, form, user, params } = call;
  const pod = store.pods.get(params[0]);
  const { hostname, domain } = readPlacement(call);
  const [cores, memory] = [form.integer('cores', 1) ?? 1, form.integer('memory', 1024) ?? 2048];
  const sizes = (form.text('storage') || 'root:8')
    .split(',')
    .map((disk) => parseFloat(disk.split(':').at(-1) ?? '') * GB);
  if (sizes.some((size) => !(size >= GB)))
    form.fail('storage', `Malformed storage constraint, "${form.text('storage')}".`);
  form.check();
  if (pod.used.cores + cores > pod.total.cores * pod.cpu_over_commit_ratio) {
    throw badRequest({
      cores: [`CPU overcommit ratio is ${pod.cpu_over_commit_ratio} and too few cores are free.`],
    });
  }
  if (pod.used.memory + memory > pod.total.memory * pod.memory_over_commit_ratio) {
    throw badRequest({
      memory: [`Memory overcommit ratio is ${pod.memory_over_commit_ratio} and too little is free.`],
    });
  }
  const interfaces = readInterfaces(call);
  checkInReach(store);

  const macs = interfaces.map(() => `52:54:00${store.newUuid().slice(0, 6).replace(/../g, ':$&')}`);
  const vm = addMachine(store, hostname, macs);
  const power = { ...pod.parameters, [pod.type === 'lxd' ? 'instance_name' : 'power_id']: hostname };
  Object.assign(vm, { pod, domain, power, zone: pod.zone, pool: pod.pool });
  Object.assign(vm.fields, sizeFields(cores, memory), {
    power_type: pod.type,
    bios_boot_method: 'uefi',
    virtualmachine_id: store.ids.vm.next(),
  });
  interfaces.forEach(({ name, subnet, ip }, index) => {
    vm.nics[index].name = name;
    if (subnet) addLink(store, vm.nics[index], ip ? 'static' : 'auto', subnet, ip);
  });
  addBootDisk(store, vm, sizes[0]);
  sizes
    .slice(1)
    .forEach((size, index) => addDisk(store, vm, { name: `sd${String.fromCharCode(98 + index)}`, size }));
  countUse(pod, vm, 1);
  commission(store, vm, user);
  return withUri({ system_id: vm.fields.system_id }, `machines/${vm.fields.system_id}/`);
}

function removePod(pod: Pod, { store, query }: Call): void {
  for (const vm of store.allNodes().filter((node) => node.pod === pod)) {
    if (query.flag('decompose')) recordAction(store, vm, 'destroy');
    removeNode(store, vm);
  }
  store.pods.delete(pod);
}

export const podRoutes: Routes = aliased(
  {
    ...collection<Pod>('pods/', 'pods/{id}/', {
      list: ({ store }) => store.pods.all(),
      find: ({ store, params }) => store.pods.get(params[0]),
      render: renderPod,
      save: savePod,
      remove: removePod,
    }),
    'GET pods/{id}/ parameters': ({ store, params }) => store.pods.get(params[0]).parameters,
    'POST pods/{id}/ compose': compose,
    'POST pods/{id}/ refresh': ({ store, params }) => {
      checkInReach(store);
      return renderPod(store.pods.get(params[0]));
    },
  },
  'pods/',
  'vm-hosts/',
);
