import { childrenOf } from './interfaces';
import type { Call } from './routing';
import type { Nic } from './types';

type Layout = Pick<Nic, 'node' | 'type' | 'name' | 'mac_address' | 'vlan' | 'parents'>;

function checkVlanInterface({ form }: Call, { vlan, parents }: Layout): void {
  const [parent] = parents;
  if (parents.length !== 1) form.fail('parent', 'A VLAN interface must have exactly one parent.');
  else if (parent.type === 'vlan')
    form.fail('parent', "A VLAN interface can't have another VLAN interface as parent.");
  else if (childrenOf(parent).some((child) => child.type === 'bond')) {
    form.fail('parent', "A VLAN interface can't have a parent that is already in a bond.");
  }
  if (!vlan) form.fail('vlan', 'A VLAN interface must be connected to a tagged VLAN.');
  else if (vlan.vid === 0) form.fail('vlan', 'A VLAN interface can only belong to a tagged VLAN.');
  else if (parent?.vlan?.fabric !== vlan.fabric) {
    form.fail(
      'vlan',
      'A VLAN interface can only belong to a tagged VLAN on the same fabric as its parent interface.',
    );
  }
}

function checkMembers({ form }: Call, { type, vlan, parents }: Layout, self?: Nic): void {
  const key = type === 'bond' ? 'parents' : 'parent';
  // A bridge may share its parent with VLAN interfaces; a bond shares with nothing.
  const busy = parents.filter((parent) =>
    childrenOf(parent).some((child) => child !== self && (type === 'bond' || child.type !== 'vlan')),
  );
  if (busy.length > 0)
    form.fail(
      key,
      `Interfaces already in-use: ${busy
        .map(({ name }) => name)
        .sort()
        .join(', ')}.`,
    );
  if (type === 'bridge' && parents.some((parent) => parent.type === 'bridge')) {
    form.fail(key, "A bridge interface can't have another bridge interface as parent.");
  }
  if (type === 'bond' && !self && parents.some((parent) => parent.vlan !== vlan)) {
    form.fail(key, 'All parents must belong to the same VLAN.');
  }
}

/** Notes on the form what is wrong with a new interface, or with the edit of `self`. */
export function checkLayout(call: Call, layout: Layout, self?: Nic): void {
  const { store, form } = call;
  const { node, type, name, mac_address } = layout;
  if (node.nics.some((other) => other !== self && other.name === name)) {
    form.fail(
      'name',
      `Node ${node.fields.system_id} (${node.fields.hostname}) already has an interface named '${name}'.`,
    );
  }
  if (mac_address !== self?.mac_address) {
    const holder = store
      .allNics()
      .find(
        (other) =>
          other.mac_address === mac_address &&
          (other.node !== node || (type === 'physical' && other.type === type)),
      );
    if (holder) {
      form.fail(
        'mac_address',
        `This MAC address is already in use by ${holder.name} (${holder.type}) on ${holder.node.fields.hostname}.`,
      );
    }
  }
  if (type === 'vlan') checkVlanInterface(call, layout);
  else if (type !== 'physical') checkMembers(call, layout, self);
}
