import { freeAddress } from './addresses';
import { addBootDisk, addDisk, volumesOf } from './disk-layout';
import { badRequest, conflict, forbidden, unavailable } from './errors';
import { logged } from './events';
import { defaultVlan } from './fabrics';
import { addNic, bootNicOf } from './interfaces';
import { readOs, renderMachine } from './machines';
import { COMMISSIONING_PASSED, COMMISSIONING_PENDING, sizeFields } from './node-fields';
import { fqdnOf, hasStatus, isMachine, machineOfCall, removeNode, setStatus, statusOf } from './nodes';
import { registerHostAsPod } from './pods';
import { hasBmc } from './power';
import type { Call, Handler, Routes } from './routing';
import { setting } from './settings';
import type { Store } from './store';
import type { HardwareAction, Json, Node, User } from './types';

const RELEASABLE = [
  'Allocated',
  'Reserved',
  'Broken',
  'Deploying',
  'Deployed',
  'Failed deployment',
  'Failed disk erasing',
  'Releasing failed',
];
const NO_OS = { osystem: '', distro_series: '', hwe_kernel: null };

/** A host that was marked broken by hand, or is being rescued, still has its system. */
export const isRunning = (node: Node): boolean =>
  hasStatus(node, 'Deployed') ||
  (/rescue mode/i.test(statusOf(node)) && Boolean(node.fields.osystem)) ||
  (hasStatus(node, 'Broken') && node.previousStatus === 'Deployed');

export function recordAction(store: Store, node: Node, action: HardwareAction['action']): void {
  const { system_id: systemId, hostname } = node.fields;
  store.surroundings.actions.push({ action, systemId, hostname, wasRunning: isRunning(node) });
}

/** Does what the machine's host would have done by now. Returns whether it was busy. */
export function finishWork(store: Store, node: Node): boolean {
  const finish = store.pending.get(node);
  store.pending.delete(node);
  finish?.();
  return finish !== undefined;
}

function begin(store: Store, node: Node, status: string, finish: () => void): void {
  setStatus(node, status);
  store.pending.set(node, finish);
}

function checkBmcInReach(store: Store, node: Node): void {
  if (!hasBmc(node) || store.surroundings.racksConnected) return;
  const vlan = bootNicOf(node)?.vlan;
  const racks = [vlan?.primary_rack, vlan?.secondary_rack].filter(Boolean);
  throw unavailable(
    racks.length > 0
      ? `Unable to connect to any rack controller ${racks.join(',')}; no connections available.`
      : `No rack controllers can access the BMC of node ${node.fields.hostname}`,
  );
}

function setPowerState(node: Node, state: 'on' | 'off'): void {
  if (hasBmc(node)) node.fields.power_state = state;
}

function finishCommissioning(store: Store, node: Node): void {
  const { fields } = node;
  Object.assign(fields, COMMISSIONING_PASSED, {
    owner: null,
    bios_boot_method: 'uefi',
    architecture: fields.architecture || 'amd64/generic',
  });
  if (store.surroundings.commissioningFindsHardware) {
    Object.assign(fields, sizeFields(fields.cpu_count || 8, fields.memory || 32768));
    if (node.disks.length === 0) {
      const { nics, disks } = store.surroundings.equipment;
      addBootDisk(store, node);
      for (const disk of disks) addDisk(store, node, { ...disk, tags: [...(disk.tags ?? [])] });
      for (const name of nics) {
        const suffix = store.digest(`${fields.system_id} ${name}`).toString('hex', 0, 3);
        addNic(store, node, { name, mac_address: `52:54:fe${suffix.replace(/../g, ':$&')}` });
      }
    }
  }
  const nic = bootNicOf(node);
  if (nic) nic.vlan ??= store.vlans.all().find((vlan) => vlan.dhcp_on) ?? defaultVlan(store);
  setPowerState(node, 'off');
  setStatus(node, 'Ready');
}

export function commission(store: Store, node: Node, user: User): void {
  if (!hasStatus(node, 'New', 'Ready', 'Broken', 'Failed commissioning', 'Failed testing')) {
    throw badRequest({ __all__: ['Commission is not available because of the current state of the node.'] });
  }
  if (!node.fields.power_type) {
    throw badRequest({
      __all__: ['Unconfigured power type. Please configure the power type and try again.'],
    });
  }
  checkBmcInReach(store, node);
  recordAction(store, node, 'commission');
  Object.assign(node.fields, COMMISSIONING_PENDING, NO_OS, {
    owner: user.username,
    current_commissioning_result_id: store.ids.scriptSet.next(),
  });
  setPowerState(node, 'on');
  begin(store, node, 'Commissioning', () => finishCommissioning(store, node));
}

function fitsConstraints({ form }: Call, node: Node): boolean {
  const { fields } = node;
  const accepts = (key: string, ...values: unknown[]): boolean =>
    !form.text(key) || values.includes(form.text(key));
  const excludes = (key: string, value?: string): boolean => form.all(key).some((other) => other === value);
  const hasTag = (name: string): boolean => node.tags.some((tag) => tag.name === name);
  return (
    accepts('system_id', fields.system_id) &&
    accepts('name', fields.hostname, fqdnOf(node)) &&
    accepts('zone', node.zone.name) &&
    accepts('pool', node.pool?.name) &&
    accepts('pod', node.pod?.name) &&
    accepts('arch', fields.architecture, fields.architecture?.split('/')[0]) &&
    !excludes('not_in_zone', node.zone.name) &&
    !excludes('not_in_pool', node.pool?.name) &&
    (fields.cpu_count ?? 0) >= Number(form.text('cpu_count') ?? 0) &&
    (fields.memory ?? 0) >= Number(form.text('mem') ?? 0) &&
    (form.words('tags') ?? []).every(hasTag) &&
    !form.words('not_tags')?.some(hasTag)
  );
}

function allocate(call: Call): Json {
  const { store, form, user } = call;
  const node = store
    .allNodes()
    .find((other) => isMachine(other) && hasStatus(other, 'Ready') && fitsConstraints(call, other));
  if (!node) {
    if (form.text('system_id'))
      throw conflict(`No machine with system ID ${form.text('system_id')} available.`);
    const constraints = form.keys().map((key) => `${key}=${form.all(key).join(',')}`);
    throw conflict(
      constraints.length > 0
        ? `No available machine matches constraints: ${constraints.join(' ')}`
        : 'No machine available.',
    );
  }
  if (!form.flag('dry_run')) {
    node.fields.owner = user.username;
    setStatus(node, 'Allocated');
  }
  return renderMachine(node);
}

function deploy(node: Node, call: Call): void {
  const { store, form, user } = call;
  if (!hasStatus(node, 'Ready', 'Allocated')) {
    throw conflict(`Can't deploy a machine that is in the '${statusOf(node)}' state`);
  }
  const series = form.text('distro_series') || String(setting(store, 'default_distro_series'));
  const os = readOs(call, node.fields.architecture ?? '', series);
  const ephemeral = Boolean(form.flag('ephemeral_deploy')) || node.disks.length === 0;
  if (!ephemeral && !volumesOf(node).some((volume) => volume.filesystem?.mount_point === '/')) {
    form.fail('storage', "Mount the root '/' filesystem to be able to deploy this node.");
  }
  form.check();
  if (!ephemeral && !store.surroundings.installerTemplates)
    throw badRequest('Failed to render preseed: curtin_userdata');
  checkBmcInReach(store, node);

  for (const nic of node.nics) {
    for (const link of nic.links) {
      if (link.mode !== 'auto' || !link.subnet) continue;
      const reserved = store.reservedIps
        .all()
        .find((row) => row.mac_address === nic.mac_address && row.subnet === link.subnet);
      link.ip ??= reserved?.ip ?? freeAddress(store, link.subnet);
    }
  }
  recordAction(store, node, 'deploy');
  Object.assign(node.fields, os, {
    owner: node.fields.owner ?? user.username,
    ephemeral_deploy: ephemeral,
    enable_hw_sync: form.flag('enable_hw_sync') ?? false,
  });
  setPowerState(node, 'on');
  begin(store, node, 'Deploying', () => {
    node.fields.netboot = ephemeral;
    setStatus(node, 'Deployed');
    if (form.flag('install_kvm')) registerHostAsPod(store, node, 'virsh');
    if (form.flag('register_vmhost')) registerHostAsPod(store, node, 'lxd');
  });
}

/** Takes a machine from its owner, and deletes its devices. One that never passed commissioning lands in New. */
function finishRelease(store: Store, node: Node): void {
  // MAAS 3.4 takes a machine without disks for an ephemeral one, and stores that here.
  if (!store.since(5)) node.fields.ephemeral_deploy = node.disks.length === 0;
  const isChild = (other: Node): boolean =>
    !isMachine(other) && other.fields.parent === node.fields.system_id;
  for (const device of store.allNodes().filter(isChild)) removeNode(store, device);
  for (const link of node.nics.flatMap((nic) => nic.links)) if (link.mode === 'auto') link.ip = null;
  Object.assign(node.fields, NO_OS, {
    owner: null,
    owner_data: {},
    workload_annotations: {},
    netboot: true,
    enable_hw_sync: false,
  });
  setPowerState(node, 'off');
  setStatus(
    node,
    node.fields.commissioning_status === COMMISSIONING_PASSED.commissioning_status ? 'Ready' : 'New',
  );
}

const needsPowerOff = (node: Node): boolean => hasBmc(node) && node.fields.power_state !== 'off';

function release(node: Node, { store, form }: Call): void {
  if (hasStatus(node, 'Ready', 'Releasing')) return;
  if (!hasStatus(node, ...RELEASABLE)) {
    throw conflict(`Machine cannot be released in its current state ('${statusOf(node)}').`);
  }
  if (needsPowerOff(node)) checkBmcInReach(store, node);
  recordAction(store, node, 'release');
  store.pending.delete(node);
  if (form.flag('erase') || setting(store, 'enable_disk_erasing_on_release')) {
    recordAction(store, node, 'erase');
    begin(store, node, 'Disk erasing', () => finishRelease(store, node));
  } else if (needsPowerOff(node)) begin(store, node, 'Releasing', () => finishRelease(store, node));
  else finishRelease(store, node);
}

function releaseMany(call: Call): string[] {
  const ids = call.form.all('machines');
  const unknown = ids.filter((id) => !call.store.nodes.has(id));
  if (unknown.length > 0) throw badRequest(`Unknown machine(s): ${unknown.join(', ')}.`);
  const nodes = ids.map((id) => machineOfCall({ ...call, params: [id] }, 'write'));
  const stuck = nodes.filter((node) => !hasStatus(node, 'Ready', ...RELEASABLE));
  if (stuck.length > 0) {
    const names = stuck.map((node) => `${node.fields.system_id} ('${statusOf(node)}')`);
    throw conflict(`Machine(s) cannot be released in their current state: ${names.join(', ')}.`);
  }
  const held = nodes.filter((node) => !hasStatus(node, 'Ready'));
  for (const node of held) release(node, call);
  return held.map((node) => node.fields.system_id);
}

/** This is a release: harmless to a host with manual power, and the end of any other. */
function markBroken(node: Node, { store, form, user }: Call): void {
  if (node.fields.owner !== user.username) throw forbidden();
  const before = statusOf(node);
  if (RELEASABLE.includes(before)) {
    if (needsPowerOff(node)) checkBmcInReach(store, node);
    if (hasBmc(node)) recordAction(store, node, 'power');
    finishRelease(store, node);
  }
  store.pending.delete(node);
  node.previousStatus = before;
  if (store.since(6)) node.fields.error_description = form.text('comment') ?? '';
  setStatus(node, 'Broken');
}

function markFixed(node: Node, { store }: Call): void {
  if (!hasStatus(node, 'Broken')) throw conflict("Can't mark a non-broken node as 'Ready'.");
  Object.assign(node.fields, NO_OS, store.since(6) && { error_description: '' });
  setStatus(node, node.previousStatus === 'Deployed' ? 'Deployed' : 'Ready');
}

function switchPower(store: Store, node: Node, action: HardwareAction['action'], state: 'on' | 'off'): void {
  checkBmcInReach(store, node);
  recordAction(store, node, action);
  setPowerState(node, state);
}

function enterRescue(node: Node, { store, user }: Call): void {
  if (!hasStatus(node, 'New', 'Ready', 'Allocated', 'Deployed', 'Broken')) {
    throw conflict(`Invalid transition: ${statusOf(node)} -> Entering rescue mode.`);
  }
  switchPower(store, node, 'rescue', 'on');
  node.previousStatus = statusOf(node);
  node.fields.owner = user.username;
  begin(store, node, 'Entering rescue mode', () => setStatus(node, 'Rescue mode'));
}

function exitRescue(node: Node, { store }: Call): void {
  if (!hasStatus(node, 'Rescue mode'))
    throw conflict(`Invalid transition: ${statusOf(node)} -> Exiting rescue mode.`);
  const back = node.previousStatus ?? (node.fields.osystem ? 'Deployed' : 'Ready');
  switchPower(store, node, 'power', back === 'Deployed' ? 'on' : 'off');
  begin(store, node, 'Exiting rescue mode', () => {
    if (back !== 'Deployed') node.fields.owner = null;
    setStatus(node, back);
  });
}

function abort(node: Node, { store }: Call): void {
  if (!hasStatus(node, 'Commissioning', 'Deploying')) {
    throw conflict(
      `Cannot abort in current state: node ${node.fields.system_id} is in state ${statusOf(node)}.`,
    );
  }
  switchPower(store, node, 'power', 'off');
  store.pending.delete(node);
  if (hasStatus(node, 'Commissioning')) node.fields.owner = null;
  setStatus(node, hasStatus(node, 'Deploying') ? 'Allocated' : 'New');
}

function lock(node: Node): void {
  if (node.fields.locked) throw conflict('Machine is already locked');
  if (!hasStatus(node, 'Deployed', 'Deploying'))
    throw conflict("Can't lock, node is not deployed or deploying");
  node.fields.locked = true;
}

function unlock(node: Node): void {
  if (!node.fields.locked) throw conflict('Machine is not locked');
  node.fields.locked = false;
}

const onMachine =
  (act: (node: Node, call: Call) => void, access: 'read' | 'write' = 'write'): Handler =>
  (call) => {
    const node = machineOfCall(call, access);
    logged(node, call, () => act(node, call));
    return renderMachine(node);
  };

export const lifecycleRoutes: Routes = {
  'POST machines/ allocate': allocate,
  'POST machines/ release': releaseMany,
  'POST machines/{id}/ commission': onMachine((node, { store, user }) => commission(store, node, user)),
  'POST machines/{id}/ deploy': onMachine(deploy),
  'POST machines/{id}/ release': onMachine(release),
  'POST machines/{id}/ abort': onMachine(abort),
  'POST machines/{id}/ mark_broken': onMachine(markBroken),
  'POST machines/{id}/ mark_fixed': onMachine(markFixed),
  'POST machines/{id}/ rescue_mode': onMachine(enterRescue),
  'POST machines/{id}/ exit_rescue_mode': onMachine(exitRescue),
  'POST machines/{id}/ power_on': onMachine((node, { store }) => switchPower(store, node, 'power', 'on')),
  'POST machines/{id}/ power_off': onMachine((node, { store }) => switchPower(store, node, 'power', 'off')),
  'POST machines/{id}/ lock': onMachine(lock, 'read'),
  'POST machines/{id}/ unlock': onMachine(unlock, 'read'),
  'GET machines/{id}/ query_power_state': (call) => {
    const node = machineOfCall(call, 'read');
    checkBmcInReach(call.store, node);
    return { state: node.fields.power_state };
  },
};
