import { badRequest, found } from './errors';
import { removeNic } from './interfaces';
import { ascending, network } from './ip';
import { isRack } from './nodes';
import { type Call, collection, type Routes, withUri } from './routing';
import { builtIn, byId, type Store } from './store';
import { renderSubnet } from './subnets';
import type { Fabric, Json, Named, Vlan } from './types';

const LABEL = /^([\p{L}\p{N}_][\p{L}\p{N}_ -]*)?$/u;

/** The placeholder that lists whatever is in no space. */
const NO_SPACE: Named = {
  id: -1,
  name: 'undefined',
  description: 'Backward compatibility object to ensure objects not associated with a space can be found.',
};

const VLAN_DEFAULTS = {
  name: null,
  mtu: 1500,
  dhcp_on: false,
  external_dhcp: null,
  primary_rack: null,
  secondary_rack: null,
  space: null,
  relay_vlan: null,
};

export const spaceName = (vlan: Vlan): string => (vlan.space ?? NO_SPACE).name;

export const renderVlan = (vlan: Vlan): Json =>
  withUri(
    {
      ...vlan,
      fabric: vlan.fabric.name,
      fabric_id: vlan.fabric.id,
      space: spaceName(vlan),
      relay_vlan: vlan.relay_vlan && renderVlan(vlan.relay_vlan),
    },
    `vlans/${vlan.id}/`,
  );

export const vlansOf = (store: Store, fabric: Fabric): Vlan[] =>
  store.vlans.all().filter((vlan) => vlan.fabric === fabric);

/** The VLAN that came with the fabric. */
export const defaultVlan = (store: Store, fabric = builtIn(store.fabrics)): Vlan =>
  vlansOf(store, fabric).sort(byId)[0];

export const addVlan = (store: Store, fabric: Fabric, vid: number): Vlan =>
  store.vlans.save({ ...VLAN_DEFAULTS, fabric, vid, name: vid === 0 ? 'untagged' : null });

export function addFabric(store: Store): Fabric {
  const id = store.fabrics.ids.next();
  const fabric = store.fabrics.put({ id, name: `fabric-${id}`, class_type: null });
  addVlan(store, fabric, 0);
  return fabric;
}

function saveFabric({ store, form }: Call, existing?: Fabric): Fabric {
  const name = form.text('name');
  if (name && name !== existing?.name) {
    if (!/^[\p{L}\p{N}_-]+$/u.test(name)) form.fail('name', `Invalid fabric name: ${name}.`);
    else if (/^fabric-\d+$/.test(name) && name !== `fabric-${existing?.id}`) {
      form.fail('name', 'Reserved fabric name.');
    } else form.uniqueName('Fabric', store.fabrics.all(), existing);
  }
  if (!LABEL.test(form.text('class_type') ?? '')) form.fail('class_type', 'Enter a valid value.');
  form.check();
  const fabric = existing ?? addFabric(store);
  return Object.assign(fabric, {
    name: name || fabric.name,
    class_type: form.text('class_type') || fabric.class_type,
  });
}

function whyFabricStays(store: Store, fabric: Fabric): string | undefined {
  if (fabric === builtIn(store.fabrics)) return 'This fabric is the default fabric, it cannot be deleted.';
  const cidrs = store.subnets
    .all()
    .flatMap((subnet) => (subnet.vlan.fabric === fabric ? subnet.cidr : []))
    .sort((a, b) => ascending(network(a).first, network(b).first));
  if (cidrs.length > 0)
    return `Can't delete fabric; the following subnets are still present: ${cidrs.join(', ')}`;
  const nics = store.allNics().filter((nic) => nic.vlan?.fabric === fabric);
  if (nics.length === 0) return undefined;
  const names = nics.map((nic) => `${nic.name} (${nic.type}) on ${nic.node.fields.hostname}`);
  return `Can't delete fabric; the following interfaces are still connected: ${names.join(', ')}`;
}

function dropVlan(store: Store, vlan: Vlan): void {
  store.vlans.delete(vlan);
  for (const other of store.vlans.all()) if (other.relay_vlan === vlan) other.relay_vlan = null;
}

/** Deletes a fabric that nothing uses, or says why it cannot go. */
export function tryToRemoveFabric(store: Store, fabric: Fabric): string | undefined {
  const reason = whyFabricStays(store, fabric);
  if (reason) return reason;
  for (const vlan of vlansOf(store, fabric)) dropVlan(store, vlan);
  store.fabrics.delete(fabric);
  return undefined;
}

function readDhcp(
  { store, form }: Call,
  existing?: Vlan,
): Pick<Vlan, 'dhcp_on' | 'primary_rack' | 'secondary_rack' | 'relay_vlan'> {
  const rack = (id: string): string | undefined => {
    const node = store.nodes.get(id);
    return node && isRack(node) && node.nics.some((nic) => nic.vlan?.vid === existing?.vid) ? id : undefined;
  };
  let primary = form.nullableReference('primary_rack', rack, existing?.primary_rack);
  let secondary = form.nullableReference('secondary_rack', rack, existing?.secondary_rack);
  // Clearing the primary rack promotes the secondary.
  if (existing?.secondary_rack && (!primary || primary === existing.secondary_rack)) {
    [primary, secondary] = [existing.secondary_rack, null];
  }
  if (secondary && secondary === existing?.primary_rack) {
    form.fail('__all__', `${secondary} is already set as the primary rack controller`);
  } else if (secondary && secondary === primary) {
    form.fail('__all__', 'The primary and secondary rack must be different');
  }

  const on = form.flag('dhcp_on') ?? existing?.dhcp_on ?? false;
  if (on && !store.ranges.all().some((range) => range.type === 'dynamic' && range.subnet.vlan === existing)) {
    form.fail('dhcp_on', 'dhcp can only be turned on when a dynamic IP range is defined.');
  } else if (on && !primary && !existing?.primary_rack) {
    form.fail('__all__', 'dhcp can only be turned on when a primary rack controller is set.');
  }

  const relayTarget = (id: string): Vlan | undefined => {
    const target = store.vlans.byId(id);
    return target !== existing && !target?.relay_vlan && !existing?.dhcp_on ? target : undefined;
  };
  const relay = form.nullableReference('relay_vlan', relayTarget, existing?.relay_vlan);
  return { dhcp_on: on, primary_rack: primary, secondary_rack: secondary, relay_vlan: on ? null : relay };
}

function saveVlan(call: Call, existing?: Vlan): Vlan {
  const { store, form, params } = call;
  const home = existing?.fabric ?? store.fabrics.get(params[0]);
  const fabric = (existing && form.reference('fabric', (key) => store.fabrics.lookup(key))) ?? home;
  const vid = form.integer('vid', -Infinity) ?? existing?.vid;
  if (vid === undefined && !form.failed('vid')) form.missing('vid');
  if (vid === undefined || vid < 0 || vid > 4094) form.fail('vid', 'VID must be between 0 and 4094.');
  if (vlansOf(store, fabric).some((other) => other !== existing && other.vid === vid)) {
    form.fail('__all__', 'A VLAN with the specified VID already exists in the destination fabric.');
  }
  const space = (key: string): Named | undefined =>
    key === NO_SPACE.name ? NO_SPACE : store.spaces.lookup(key);
  if (!LABEL.test(form.text('name') ?? '')) form.fail('name', 'Enter a valid value.');
  const chosen = form.nullableReference('space', space, existing?.space);
  const values = {
    ...readDhcp(call, existing),
    external_dhcp: existing?.external_dhcp ?? null,
    name: form.nullable('name', existing?.name),
    mtu: form.integer('mtu', 552) ?? existing?.mtu ?? VLAN_DEFAULTS.mtu,
    space: chosen === NO_SPACE ? null : chosen,
    vid: form.need('vid', vid),
    fabric,
  };
  if (values.mtu > 65535) form.fail('mtu', 'MTU must be between 552 and 65535.');
  form.check();
  return store.vlans.save(values, existing);
}

function removeVlan(vlan: Vlan, { store }: Call): void {
  const untagged = defaultVlan(store, vlan.fabric);
  if (vlan === untagged)
    throw badRequest('This VLAN is the default VLAN in the fabric, it cannot be deleted.');
  for (const nic of store.allNics().filter((other) => other.vlan === vlan)) {
    if (nic.type === 'vlan') removeNic(store, nic);
    else nic.vlan = untagged;
  }
  for (const subnet of store.subnets.all()) if (subnet.vlan === vlan) subnet.vlan = untagged;
  dropVlan(store, vlan);
}

function renderSpace(space: Named, { store }: Call): Json {
  const place = ({ id }: Vlan): number => store.vlanOrder.get(id) ?? store.vlanOrder.size + id;
  const vlans = store.vlans
    .all()
    .filter((vlan) => (vlan.space ?? NO_SPACE) === space)
    .sort((a, b) => place(a) - place(b));
  const subnets = store.subnets.all().filter((subnet) => vlans.includes(subnet.vlan));
  return withUri(
    { ...space, vlans: vlans.map(renderVlan), subnets: subnets.map(renderSubnet) },
    `spaces/${space === NO_SPACE ? space.name : space.id}/`,
  );
}

function saveSpace({ store, form }: Call, existing?: Named): Named {
  if (existing === NO_SPACE) throw badRequest('Space cannot be modified: undefined');
  const name = form.uniqueName('Space', store.spaces.all(), existing);
  if (name === NO_SPACE.name || (/^space-\d+$/.test(name) && name !== `space-${existing?.id}`)) {
    form.fail('name', 'Reserved space name.');
  } else if (!/^[\p{L}\p{N}_-]*$/u.test(name)) form.fail('name', `Invalid space name: ${name}.`);
  form.check();
  return store.spaces.save(
    { name, description: form.text('description') ?? existing?.description ?? '' },
    existing,
  );
}

export const fabricRoutes: Routes = {
  ...collection<Fabric>('fabrics/', 'fabrics/{id}/', {
    list: ({ store }) => store.fabrics.all(),
    find: ({ store, params }) => store.fabrics.get(params[0]),
    render: (fabric, { store }) =>
      withUri({ ...fabric, vlans: vlansOf(store, fabric).map(renderVlan) }, `fabrics/${fabric.id}/`),
    save: saveFabric,
    remove(fabric, { store }) {
      const reason = tryToRemoveFabric(store, fabric);
      if (reason) throw badRequest(reason);
    },
  }),
  ...collection<Vlan>('fabrics/{fabric}/vlans/', 'fabrics/{fabric}/vlans/{vid}/', {
    list: ({ store, params }) => vlansOf(store, store.fabrics.get(params[0])),
    find: ({ store, params: [fabric, vid] }) =>
      found(
        vlansOf(store, store.fabrics.get(fabric)).find(
          (vlan) => String(vlan.vid) === vid || vlan.name === vid,
        ),
        'VLAN',
      ),
    render: renderVlan,
    save: saveVlan,
    remove: removeVlan,
  }),
  'GET vlans/{id}/': ({ store, params }) => renderVlan(store.vlans.get(params[0])),
  'PUT vlans/{id}/': (call) => renderVlan(saveVlan(call, call.store.vlans.get(call.params[0]))),
  'DELETE vlans/{id}/': (call) => removeVlan(call.store.vlans.get(call.params[0]), call),
  ...collection<Named>('spaces/', 'spaces/{id}/', {
    list: ({ store }) => [
      ...store.spaces.all(),
      ...(store.vlans.all().some((vlan) => !vlan.space) ? [NO_SPACE] : []),
    ],
    find: ({ store, params: [key] }) =>
      key === '-1' || key === NO_SPACE.name ? NO_SPACE : store.spaces.get(key),
    render: renderSpace,
    save: saveSpace,
    remove(space, { store }) {
      if (space === NO_SPACE) throw badRequest('Space cannot be deleted: undefined');
      for (const vlan of store.vlans.all()) if (vlan.space === space) vlan.space = null;
      store.spaces.delete(space);
    },
  }),
};
