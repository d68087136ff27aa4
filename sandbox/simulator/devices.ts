import { addPhysicalNics } from './interfaces';
import { deviceFields } from './node-fields';
import {
  addNode,
  isDevice,
  isRack,
  isRegion,
  nodeOfCall,
  readMacs,
  readPlacement,
  removeNode,
  renderNode,
  visibleNodes,
} from './nodes';
import { type Call, collection, type Routes } from './routing';
import type { Node } from './types';

function saveDevice(call: Call, existing?: Node): Node {
  const { store, form, user } = call;
  const macs = existing ? [] : readMacs(call, true);
  const { hostname, domain, zone } = readPlacement(call, existing);
  const parent = form.reference('parent', (id) => store.nodes.get(id));
  // Left out, it is filled in with the parent's database id, which is no valid choice.
  if (existing?.fields.parent && !form.has('parent')) {
    form.fail('parent', 'Select a valid choice. That choice is not one of the available choices.');
  }
  form.check();
  const device = existing ?? addNode(store, { ...deviceFields(store, hostname), owner: user.username });
  addPhysicalNics(store, device, macs);
  Object.assign(device.fields, {
    hostname,
    parent: parent?.fields.system_id ?? device.fields.parent,
    description: form.text('description') ?? device.fields.description,
  });
  return Object.assign(device, { domain, zone });
}

const controllerRoutes = (path: string, model: string, isKind: (node: Node) => boolean): Routes => ({
  [`GET ${path}`]: (call) => visibleNodes(call, isKind).map((node) => renderNode(node, path)),
  [`GET ${path}{id}/`]: (call) => renderNode(nodeOfCall(call, 'read', model, isKind), path),
});

/** The nodes that are not machines: devices and controllers. */
export const deviceRoutes: Routes = {
  ...collection<Node>('devices/', 'devices/{id}/', {
    list: (call) => visibleNodes(call, isDevice),
    find: (call) => nodeOfCall(call, 'read', 'Device', isDevice),
    render: (device) => renderNode(device, 'devices/'),
    save: saveDevice,
    remove: (device, { store }) => removeNode(store, device),
  }),
  ...controllerRoutes('rackcontrollers/', 'RackController', isRack),
  ...controllerRoutes('regioncontrollers/', 'RegionController', isRegion),
};
