import { conflict, forbidden, found } from './errors';
import { renderVlan, tryToRemoveFabric } from './fabrics';
import { addTag, type Form, removeTag } from './form';
import { clearLinks, ensureLinkUp, linkSubnet, renderLink, setDefaultGateway, unlinkSubnet } from './links';
import { checkLayout } from './nic-rules';
import { hasStatus, isDevice, isMachine, nodeOfCall } from './nodes';
import { type Call, type Handler, type Routes, withUri } from './routing';
import type { Store } from './store';
import type { Json, Nic, Node, Vlan } from './types';

const EDITABLE = ['New', 'Ready', 'Allocated', 'Broken', 'Failed testing'];

const DEFAULT_PARAMS: Record<string, Json> = {
  bond: {
    bond_mode: 'balance-rr',
    bond_miimon: 100,
    bond_downdelay: 0,
    bond_updelay: 0,
    bond_num_grat_arp: 1,
    bond_lacp_rate: 'fast',
    bond_xmit_hash_policy: 'layer2',
  },
  bridge: { bridge_type: 'standard', bridge_stp: false, bridge_fd: 15 },
};

const PARAM_CHOICES: Record<string, string[]> = {
  bond_mode: [
    'balance-rr',
    'active-backup',
    'balance-xor',
    'broadcast',
    '802.3ad',
    'balance-tlb',
    'balance-alb',
  ],
  bond_lacp_rate: ['fast', 'slow'],
  bond_xmit_hash_policy: ['layer2', 'layer2+3', 'layer3+4', 'encap2+3', 'encap3+4'],
  bridge_type: ['standard', 'ovs'],
};

export const childrenOf = (nic: Nic): Nic[] => nic.node.nics.filter((other) => other.parents.includes(nic));
export const bootNicOf = (node: Node): Nic | undefined => node.bootNic ?? node.nics.at(0);

const effectiveMtu = (nic: Nic): number =>
  Math.max(Number(nic.params.mtu ?? nic.vlan?.mtu ?? 1500), ...childrenOf(nic).map(effectiveMtu));

export function renderNic(nic: Nic): Json {
  const { node, ...fields } = nic;
  const { system_id } = node.fields;
  return withUri(
    {
      ...fields,
      system_id,
      vlan: nic.vlan && renderVlan(nic.vlan),
      parents: nic.parents.map((parent) => parent.name),
      children: childrenOf(nic).map((child) => child.name),
      links: nic.links.map(renderLink),
      effective_mtu: effectiveMtu(nic),
    },
    `nodes/${system_id}/interfaces/${nic.id}/`,
  );
}

export function addNic(
  store: Store,
  node: Node,
  values: Pick<Nic, 'name' | 'mac_address'> & Partial<Nic>,
): Nic {
  const type = values.type ?? 'physical';
  const nic = {
    type,
    enabled: true,
    link_connected: type === 'physical',
    params: {},
    tags: [],
    vlan: null,
    parents: [],
    discovered: null,
    firmware_version: null,
    product: null,
    vendor: null,
    interface_speed: 0,
    link_speed: 0,
    sriov_max_vf: 0,
    numa_node: type === 'physical' && !isDevice(node) ? 0 : null,
    ...values,
    id: store.ids.nic.next(),
    node,
    links: [],
  };
  node.nics.push(nic);
  return nic;
}

function nextName(node: Node): string {
  let index = 0;
  while (node.nics.some((nic) => nic.name === `eth${index}`)) index++;
  return `eth${index}`;
}

export function addPhysicalNics(store: Store, node: Node, macs: string[]): void {
  for (const mac_address of macs) addNic(store, node, { name: nextName(node), mac_address });
}

/** Whatever stood on this interface alone goes with it. */
export function removeNic(store: Store, nic: Nic): void {
  const { node } = nic;
  for (const child of childrenOf(nic)) {
    child.parents = child.parents.filter((parent) => parent !== nic);
    if (child.parents.length === 0) removeNic(store, child);
  }
  clearLinks(store, nic);
  node.nics = node.nics.filter((other) => other !== nic);
  if (node.bootNic === nic) node.bootNic = undefined;
}

/** A change of VLAN drops the links, and MAAS deletes the old fabric if that leaves it empty. */
function moveToVlan(store: Store, nic: Nic, vlan: Vlan | null): void {
  const before = nic.vlan;
  if (vlan === before) return;
  clearLinks(store, nic);
  nic.vlan = vlan;
  if (before) tryToRemoveFabric(store, before.fabric);
}

/** @param operation Its name in the refusal. */
function checkEditable(node: Node, operation: string, alsoWhen: string[] = []): void {
  if (!isMachine(node) && !isDevice(node)) throw forbidden(`Cannot ${operation} interface on a controller.`);
  if (isMachine(node) && !hasStatus(node, ...EDITABLE, ...alsoWhen)) {
    throw conflict(
      `Cannot ${operation} interface because the machine is not New, Ready, Allocated, or Broken.`,
    );
  }
}

const findNic = (node: Node, key: string): Nic | undefined =>
  node.nics.find((nic) => String(nic.id) === key || nic.name === key);

const nicOfCall = (call: Call, access: 'read' | 'write'): Nic =>
  found(findNic(nodeOfCall(call, access), call.params[1]), 'Interface');

/** A write to one interface, answered with that interface. */
const onNic =
  (operation: string | undefined, act: (nic: Nic, call: Call) => void, alsoWhen?: string[]): Handler =>
  (call) => {
    const nic = nicOfCall(call, 'write');
    if (operation) checkEditable(nic.node, operation, alsoWhen);
    act(nic, call);
    return renderNic(nic);
  };

function readParams(form: Form, type: string, before: Json): Json {
  const params = { ...before };
  for (const [key, like] of Object.entries(DEFAULT_PARAMS[type] ?? {})) {
    const read =
      key in PARAM_CHOICES
        ? form.oneOf(key, PARAM_CHOICES[key])
        : typeof like === 'number'
          ? form.integer(key)
          : form.flag(key);
    if (read !== undefined) params[key] = read;
  }
  if (form.text('mtu')) params.mtu = form.integer('mtu', 552);
  else if (form.has('mtu')) delete params.mtu;
  if (form.text('accept_ra')) params['accept-ra'] = form.flag('accept_ra');
  else if (form.has('accept_ra')) delete params['accept-ra'];
  return params;
}

function readParents({ form }: Call, node: Node): Nic[] {
  return ['parents', 'parent'].flatMap((key) =>
    form.references(key, (id) => node.nics.find((nic) => String(nic.id) === id)),
  );
}

/** No interface may have a larger MTU than those under it. */
function spreadMtu(nic: Nic): void {
  const mtu = Number(nic.params.mtu);
  const parents = nic.parents.filter((parent) => Number(parent.params.mtu ?? 0) < mtu);
  const children = childrenOf(nic).filter((child) => Number(child.params.mtu) > mtu);
  for (const other of [...parents, ...children]) {
    other.params = { ...other.params, mtu };
    spreadMtu(other);
  }
}

/** A bond or bridge takes its members over. */
function settle(store: Store, nic: Nic): void {
  for (const parent of nic.type === 'vlan' ? [] : nic.parents) {
    clearLinks(store, parent);
    parent.vlan = nic.vlan;
  }
  spreadMtu(nic);
}

const create =
  (type: string, operation: string): Handler =>
  (call) => {
    const { store, form } = call;
    const node = nodeOfCall(call, 'write');
    checkEditable(node, operation);
    const parents = type === 'physical' ? [] : readParents(call, node);
    const first =
      type === 'physical' ? undefined : form.need(type === 'bond' ? 'parents' : 'parent', parents.at(0));
    const chosen = form.reference('vlan', (id) => store.vlans.byId(id));
    const vlan = chosen ?? (type === 'vlan' ? null : (first?.vlan ?? null));
    const implied = { physical: nextName(node), vlan: `${first?.name}.${vlan?.vid}` }[type];
    const values = {
      type,
      parents,
      vlan,
      name: form.need('name', form.text('name') || implied),
      mac_address: form.need('mac_address', form.mac('mac_address') ?? first?.mac_address),
      params: readParams(form, type, DEFAULT_PARAMS[type] ?? {}),
      tags: form.words('tags') ?? [],
      enabled: form.flag('enabled') ?? true,
    };
    checkLayout(call, { ...values, node });
    form.check();
    const nic = addNic(store, node, values);
    settle(store, nic);
    ensureLinkUp(store, nic);
    return renderNic(nic);
  };

function update(nic: Nic, call: Call): void {
  const { store, form } = call;
  const identity = {
    name: form.text('name') || nic.name,
    mac_address: form.mac('mac_address') ?? nic.mac_address,
  };
  // On a deployed machine MAAS accepts the other fields and drops them.
  if (hasStatus(nic.node, 'Deployed')) {
    checkLayout(call, { ...nic, ...identity }, nic);
    form.check();
    Object.assign(nic, identity);
    return;
  }
  const parents = nic.type === 'physical' ? [] : readParents(call, nic.node);
  const vlan = form.nullableReference('vlan', (id) => store.vlans.byId(id), nic.vlan);
  const values = {
    ...identity,
    parents: parents.length > 0 ? parents : nic.parents,
    params: readParams(form, nic.type, nic.params),
    // Left out, MAAS keeps only the last.
    tags: form.words('tags') ?? nic.tags.slice(-1),
    enabled: form.flag('enabled') ?? nic.enabled,
    link_connected: form.flag('link_connected') ?? nic.link_connected,
  };
  checkLayout(call, { ...nic, ...values, vlan }, nic);
  form.check();
  moveToVlan(store, nic, vlan);
  settle(store, Object.assign(nic, values));
}

const LIST = 'nodes/{node}/interfaces/';
const NIC = `${LIST}{id}/`;

export const interfaceRoutes: Routes = {
  [`GET ${LIST}`]: (call) => nodeOfCall(call, 'read').nics.map(renderNic),
  [`POST ${LIST} create_physical`]: create('physical', 'create'),
  [`POST ${LIST} create_bond`]: create('bond', 'create bond'),
  [`POST ${LIST} create_bridge`]: create('bridge', 'create bridge'),
  [`POST ${LIST} create_vlan`]: create('vlan', 'create VLAN'),
  [`GET ${NIC}`]: (call) => renderNic(nicOfCall(call, 'read')),
  [`PUT ${NIC}`]: onNic('update interface', update, ['Deployed']),
  [`DELETE ${NIC}`]: (call) => {
    const nic = nicOfCall(call, 'write');
    checkEditable(nic.node, 'delete interface');
    removeNic(call.store, nic);
  },
  [`POST ${NIC} disconnect`]: onNic('disconnect', (nic, { store }) => {
    clearLinks(store, nic);
    moveToVlan(store, nic, null);
  }),
  [`POST ${NIC} link_subnet`]: onNic('link subnet', linkSubnet),
  [`POST ${NIC} unlink_subnet`]: onNic('unlink subnet', unlinkSubnet),
  [`POST ${NIC} set_default_gateway`]: onNic('set default gateway', setDefaultGateway),
  [`POST ${NIC} add_tag`]: onNic(undefined, (nic, { form }) => addTag(nic, form)),
  [`POST ${NIC} remove_tag`]: onNic(undefined, (nic, { form }) => removeTag(nic, form)),
};
