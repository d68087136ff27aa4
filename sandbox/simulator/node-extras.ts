import { newFilesystem } from './disk-layout';
import { conflict, Refusal } from './errors';
import { renderMachine } from './machines';
import { hasStatus, isDevice, machineOfCall, nodeOfCall, renderNode } from './nodes';
import type { Call, Routes } from './routing';
import type { Json, Node } from './types';

/** An empty value removes an annotation, and those that are left out stay. */
function annotate({ form, user }: Call, node: Node): Node {
  if (node.fields.owner !== user.username)
    throw conflict("Cannot set workload annotation: it hasn't been acquired.");
  const all = { ...(node.fields.workload_annotations as Json) };
  for (const name of form.keys().filter((key) => key !== 'op')) {
    const value = form.raw(name);
    if (value && !/^[\p{L}\p{N}_.-]+$/u.test(name)) throw new Refusal(500, 'Invalid character in key name');
    if (value) all[name] = value;
    else delete all[name];
  }
  Object.assign(node.fields, { workload_annotations: all, owner_data: all });
  return node;
}

/** Gives a machine the special filesystems that `change` makes of those it has. */
function remount(
  call: Call,
  verb: string,
  change: (held: Json[], isAtPath: (one: Json) => boolean) => Json[],
): Json {
  const node = machineOfCall(call, 'write');
  if (!hasStatus(node, 'Ready', 'Allocated'))
    throw conflict(`Cannot ${verb} the filesystem because the machine is not Ready or Allocated.`);
  const path = call.form.required('mount_point');
  const next = change(node.fields.special_filesystems as Json[], (one) => one.mount_point === path);
  call.form.check();
  node.fields.special_filesystems = next;
  return renderMachine(node);
}

/** Workload annotations, and filesystems in memory. */
export const nodeExtraRoutes: Routes = {
  'POST machines/{id}/ set_workload_annotations': (call) =>
    renderMachine(annotate(call, machineOfCall(call, 'write'))),
  'POST devices/{id}/ set_workload_annotations': (call) =>
    renderNode(annotate(call, nodeOfCall(call, 'write', 'Device', isDevice)), 'devices/'),
  'POST machines/{id}/ mount_special': (call) =>
    remount(call, 'mount', (held, isAtPath) => {
      const { store, form } = call;
      const [mount_point, mount_options = ''] = [form.text('mount_point'), form.text('mount_options')];
      const fstype = form.need('fstype', form.oneOf('fstype', ['ramfs', 'tmpfs']));
      if (held.some(isAtPath))
        form.fail('__all__', `Another filesystem is already mounted at ${mount_point}.`);
      return [...held, { ...newFilesystem(store, fstype), label: null, mount_point, mount_options }];
    }),
  'POST machines/{id}/ unmount_special': (call) =>
    remount(call, 'unmount', (held, isAtPath) => {
      if (!held.some(isAtPath))
        call.form.fail('mount_point', 'No special filesystem is mounted at this path.');
      return held.filter((one) => !isAtPath(one));
    }),
};
