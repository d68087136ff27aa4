import { renderDisk } from './disk-layout';
import { badRequest } from './errors';
import { hasImage, kernelOf, usableArchitectures } from './images';
import { addPhysicalNics, bootNicOf, renderNic } from './interfaces';
import { commission, isRunning, recordAction } from './lifecycle';
import { defaultGateways } from './links';
import { COMMISSIONING_PENDING, machineFields, sizeFields } from './node-fields';
import {
  addNode,
  isMachine,
  machineOfCall,
  readMacs,
  readPlacement,
  removeNode,
  renderNode,
  setStatus,
  visibleNodes,
} from './nodes';
import { findNamed, renderPool } from './organisation';
import { countUse } from './pods';
import { checkBmcIsFree, readPower, setPower } from './power';
import { type Call, type Routes, withUri } from './routing';
import { setting } from './settings';
import { builtIn, type Store } from './store';
import type { DiskGroup, Json, Node } from './types';

export function renderMachine(node: Node): Json {
  const { system_id } = node.fields;
  const disks = node.disks.map(renderDisk);
  const physical = node.disks.filter((disk) => disk.type === 'physical');
  const bootDisk = node.bootDisk ?? physical.at(0);
  const bootNic = bootNicOf(node);
  const stubs = (kind: DiskGroup['kind']): Json[] =>
    node.groups
      .filter((group) => group.kind === kind)
      .map(({ id }) => ({ id, system_id, __incomplete__: true }));
  return Object.assign(renderNode(node, 'machines/'), {
    pool: node.pool ? renderPool(node.pool) : null,
    pod: node.pod ? withUri({ id: node.pod.id, name: node.pod.name }, `pods/${node.pod.id}/`) : null,
    boot_interface: bootNic ? renderNic(bootNic) : null,
    default_gateways: defaultGateways(node),
    boot_disk: bootDisk ? disks[node.disks.indexOf(bootDisk)] : null,
    blockdevice_set: disks,
    physicalblockdevice_set: disks.filter((disk) => disk.type === 'physical'),
    virtualblockdevice_set: disks.filter((disk) => disk.type === 'virtual'),
    storage: physical.reduce((total, disk) => total + disk.size, 0) / 1000 / 1000,
    raids: stubs('raid'),
    volume_groups: stubs('volume-group'),
    bcaches: stubs('bcache'),
    cache_sets: stubs('bcache-cache-set'),
  });
}

export function addMachine(store: Store, hostname: string, macs: string[]): Node {
  const node = addNode(store, { ...machineFields(store, hostname), ...sizeFields(0, 0) });
  node.pool = builtIn(store.pools);
  addPhysicalNics(store, node, macs);
  return node;
}

function readArchitecture({ store, form }: Call, existing?: Node): string {
  const typed = form.text('architecture');
  if (!typed) return existing?.fields.architecture ?? '';
  const architecture = typed.includes('/') ? typed : `${typed}/${form.text('subarchitecture') || 'generic'}`;
  const usable = usableArchitectures(store);
  if (!usable.includes(architecture)) {
    const choices = usable.map((choice) => `'${choice}'`).join(', ');
    form.fail(
      'architecture',
      `'${architecture}' is not a valid architecture.  It should be one of: ${choices}.`,
    );
  }
  return architecture;
}

/** The operating system that a write asks for, which needs an image. */
export function readOs(
  { store, form }: Call,
  architecture: string,
  typed = form.text('distro_series'),
): Json {
  if (!typed) return form.has('osystem') ? { osystem: form.text('osystem') } : {};
  const [series, prefix] = typed.split('/').reverse();
  const osystem = prefix ?? (form.text('osystem') || String(setting(store, 'default_osystem')));
  if (!form.failed('architecture') && !hasImage(store, `${osystem}/${series}`, architecture)) {
    if (osystem === 'ubuntu') form.fail('hwe_kernel', `${series} has no kernels available.`);
    else form.fail('distro_series', `'${typed}' is not a valid distro_series.`);
  }
  return { osystem, distro_series: series, hwe_kernel: form.text('hwe_kernel') || kernelOf(series) };
}

/** Checks what creating and updating have in common, and returns the function that stores it. */
function readMachine(
  call: Call,
  hasNics: boolean,
  existing?: Node,
): { hostname: string; apply(node: Node): void } {
  const { store, form } = call;
  const architecture = readArchitecture(call, existing);
  const power = readPower(call, existing);
  if (power?.type && power.type !== 'ipmi' && !hasNics) {
    form.fail('power_type', `Can't set power type to ${power.type} without network interfaces`);
  }
  const os = readOs(call, architecture);
  const pool = form.reference('pool', (key) => findNamed(store.pools, key));
  const { hostname, domain, zone } = readPlacement(call, existing);
  const [cores, memory, swap] = ['cpu_count', 'memory', 'swap_size'].map((key) => form.integer(key));
  if (
    store.since(6) &&
    (form.flag('is_dpu') ?? existing?.fields.is_dpu) &&
    !architecture.startsWith('arm64/')
  )
    form.fail('__all__', "Invalid DPU architecture provided. Only 'arm64' architecture is supported.");
  form.check();
  checkBmcIsFree(store, power, existing);

  const apply = (node: Node): void => {
    const { fields } = node;
    Object.assign(node, { domain, zone, pool: pool ?? node.pool });
    Object.assign(fields, { hostname, architecture }, os);
    for (const key of ['description', 'min_hwe_kernel']) fields[key] = form.text(key) ?? fields[key];
    if (cores !== undefined || memory !== undefined) {
      Object.assign(fields, sizeFields(cores ?? fields.cpu_count ?? 0, memory ?? fields.memory ?? 0));
    }
    const flags = [
      'ephemeral_deploy',
      'enable_hw_sync',
      ...(store.since(6) ? ['is_dpu', 'enable_kernel_crash_dump'] : []),
    ];
    for (const key of flags) fields[key] = form.flag(key) ?? fields[key];
    // MAAS turns crash dumps off without a word on a machine that is too small or too large for them.
    const [threads, mebibytes] = [fields.cpu_count ?? 0, fields.memory ?? 0];
    if (form.flag('enable_kernel_crash_dump') && (threads < 4 || mebibytes < 6144 || mebibytes > 2 ** 21))
      fields.enable_kernel_crash_dump &&= false;
    fields.swap_size = swap ?? fields.swap_size;
    if (power) setPower(store, node, power);
  };
  return { hostname, apply };
}

function createMachine(call: Call): Json {
  const { store, form, user } = call;
  const deployed = form.flag('deployed');
  const bareIsEnough = form.text('power_type') === 'ipmi' || (deployed && !form.has('power_type'));
  if (!bareIsEnough) form.required('architecture');
  const macs = readMacs(call, !bareIsEnough);
  const { hostname, apply } = readMachine(call, macs.length > 0);

  // Without an architecture, MAAS drops the MACs and says nothing.
  const node = addMachine(store, hostname, form.text('architecture') ? macs : []);
  apply(node);
  if (deployed) {
    setStatus(node, 'Deployed');
    Object.assign(node.fields, COMMISSIONING_PENDING, {
      owner: user.username,
      current_commissioning_result_id: store.ids.scriptSet.next(),
    });
  } else if ((form.flag('commission') ?? true) && node.fields.power_type) {
    try {
      commission(store, node, user);
    } catch (error) {
      removeNode(store, node);
      throw error;
    }
  }
  return renderMachine(node);
}

function removeMachine(call: Call): void {
  const { store } = call;
  const node = machineOfCall(call, 'write');
  const hosted = store.pods.all().filter((pod) => pod.host.system_id === node.fields.system_id);
  if (hosted.length > 0) {
    throw badRequest(
      `The following VM hosts must be removed first: ${hosted.map((pod) => pod.name).join(', ')}`,
    );
  }
  if (node.pod) {
    recordAction(store, node, 'destroy');
    countUse(node.pod, node, -1);
  }
  removeNode(store, node);
}

export const machineRoutes: Routes = {
  'GET machines/': (call) => visibleNodes(call, isMachine).map(renderMachine),
  'POST machines/': createMachine,
  'GET machines/ power_parameters': (call) =>
    Object.fromEntries(visibleNodes(call, isMachine).map((node) => [node.fields.system_id, node.power])),
  'GET machines/{id}/': (call) => renderMachine(machineOfCall(call, 'read')),
  'PUT machines/{id}/': (call) => {
    const node = machineOfCall(call, 'write');
    readMachine(call, node.nics.length > 0, node).apply(node);
    return renderMachine(node);
  },
  'DELETE machines/{id}/': removeMachine,
  'GET machines/{id}/ power_parameters': (call) => machineOfCall(call, 'read').power,
  'GET machines/{id}/ get_token': (call) => {
    const node = machineOfCall(call, 'read');
    const part = (name: string): string =>
      call.store.digest(`${node.fields.system_id} ${name}`).toString('hex', 0, 9);
    return isRunning(node)
      ? { consumer_key: part('consumer'), token_key: part('token'), token_secret: part('secret') }
      : null;
  },
  'POST machines/{id}/ clear_default_gateways': (call) =>
    renderMachine(Object.assign(machineOfCall(call, 'write'), { gatewayLinks: {} })),
};
