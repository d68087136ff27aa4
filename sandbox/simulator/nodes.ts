import { removeAddress } from './addresses';
import { defaultDomain, renderDomain } from './dns';
import { forbidden, found } from './errors';
import { logEvent } from './events';
import { renderNic } from './interfaces';
import { findNamed, renderZone } from './organisation';
import { type Call, withUri } from './routing';
import { builtIn, type Store } from './store';
import type { Json, Node, NodeFields, User } from './types';

/** In the order of MAAS's status numbers. */
const STATUSES = [
  'New',
  'Commissioning',
  'Failed commissioning',
  'Missing',
  'Ready',
  'Reserved',
  'Deployed',
  'Retired',
  'Broken',
  'Deploying',
  'Allocated',
  'Failed deployment',
  'Releasing',
  'Releasing failed',
  'Disk erasing',
  'Failed disk erasing',
  'Rescue mode',
  'Entering rescue mode',
  'Failed to enter rescue mode',
  'Exiting rescue mode',
  'Failed to exit rescue mode',
  'Testing',
  'Failed testing',
];

export const isMachine = (node: Node): boolean => node.fields.node_type === 0;
export const isDevice = (node: Node): boolean => node.fields.node_type === 1;
export const isRack = (node: Node): boolean => [2, 4].includes(node.fields.node_type);
export const isRegion = (node: Node): boolean => [3, 4].includes(node.fields.node_type);

export const statusOf = (node: Node): string => node.fields.status_name ?? '';
export const hasStatus = (node: Node, ...statuses: string[]): boolean => statuses.includes(statusOf(node));
export const fqdnOf = (node: Node): string => `${node.fields.hostname}.${node.domain.name}`;

export function setStatus(node: Node, status: string): void {
  const { status_name: before } = node.fields;
  if (before && before !== status) logEvent(node, 'Node changed status', `From '${before}' to '${status}'`);
  Object.assign(node.fields, { status: STATUSES.indexOf(status), status_name: status });
}

export const findNode = (store: Store, key: string): Node | undefined =>
  store.nodes.get(key) ?? store.allNodes().find((node) => node.fields.hostname === key);

const isVisible = (node: Node, user: User): boolean =>
  user.is_superuser || node.fields.owner === user.username || (isMachine(node) && !node.fields.owner);

/** The node that the path names. A locked one refuses every write, even an admin's. */
export function nodeOfCall(
  { store, user, params }: Call,
  access: 'read' | 'write',
  model = 'Node',
  isKind: (node: Node) => boolean = () => true,
): Node {
  const candidate = store.nodes.get(params[0]);
  const node = found(candidate && isKind(candidate) ? candidate : undefined, model);
  if (!isVisible(node, user) || (access === 'write' && node.fields.locked)) throw forbidden();
  return node;
}

export const machineOfCall = (call: Call, access: 'read' | 'write'): Node =>
  nodeOfCall(call, access, 'Machine', isMachine);

const FILTERS: Record<string, (node: Node) => (string | undefined)[]> = {
  id: (node) => [node.fields.system_id],
  hostname: (node) => [node.fields.hostname],
  mac_address: (node) => node.nics.map((nic) => nic.mac_address),
  zone: (node) => [node.zone.name],
  pool: (node) => [node.pool?.name],
  domain: (node) => [node.domain.name],
  tags: (node) => node.tags.map(({ name }) => name),
  subnets: (node) => node.nics.flatMap(({ links }) => links.map(({ subnet }) => `id:${subnet?.id}`)),
  vlans: (node) => node.nics.map(({ vlan }) => `id:${vlan?.id}`),
};

/** A node must have every value of these filters, and any one value of the others. */
const FILTERS_OF_ALL = ['tags', 'subnets'];

/** What a list shows this user, narrowed by the query. Nothing tells a non-admin that nodes are left out. */
export function visibleNodes({ store, user, query }: Call, isKind: (node: Node) => boolean): Node[] {
  const filters = Object.entries(FILTERS)
    .filter(([key]) => query.has(key))
    .map(([key, valuesOf]) => {
      const wanted = new Set<unknown>(
        query.all(key).map((value) => (key === 'mac_address' ? value.toLowerCase() : value)),
      );
      return FILTERS_OF_ALL.includes(key)
        ? (node: Node) => query.all(key).every((value) => valuesOf(node).includes(value))
        : (node: Node) => valuesOf(node).some((value) => wanted.has(value));
    });
  const excluded = new Set(query.all('not_id'));
  filters.push((node) => !excluded.has(node.fields.system_id));
  return store
    .allNodes()
    .filter((node) => isKind(node) && isVisible(node, user) && filters.every((test) => test(node)));
}

/** The part of a reply that every kind of node has. */
export const renderNode = (node: Node, listPath: string): Json =>
  withUri(
    {
      ...node.fields,
      fqdn: fqdnOf(node),
      domain: renderDomain(node.domain),
      zone: renderZone(node.zone),
      tag_names: node.tags.map((tag) => tag.name),
      interface_set: node.nics.map(renderNic),
      ip_addresses: node.nics.flatMap((nic) => nic.links.flatMap((link) => link.ip ?? [])),
    },
    `${listPath}${node.fields.system_id}/`,
  );

export const addNode = (store: Store, fields: NodeFields): Node =>
  store.addNode({
    fields,
    domain: defaultDomain(store),
    zone: builtIn(store.zones),
    tags: [],
    nics: [],
    disks: [],
    groups: [],
    power: {},
    gatewayLinks: {},
  });

export function removeNode(store: Store, node: Node): void {
  for (const link of node.nics.flatMap((nic) => nic.links)) removeAddress(store, link);
  if (node.bmcAddress) removeAddress(store, node.bmcAddress);
  store.snippets.deleteWhere((snippet) => snippet.node === node);
  store.pending.delete(node);
  store.nodes.delete(node.fields.system_id);
}

/** The hostname, domain and zone that a write asks for. A hostname may carry its domain. */
export function readPlacement(
  { store, form }: Call,
  existing?: Node,
): { hostname: string } & Pick<Node, 'domain' | 'zone'> {
  const typed = form.text('hostname') || existing?.fields.hostname || `node-${store.newUuid().slice(0, 8)}`;
  const [hostname, ...suffix] = typed.split('.');
  if (hostname.includes('_')) form.fail('hostname', `Host label cannot contain underscore: '${hostname}'.`);
  else if (!/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/i.test(hostname)) {
    form.fail('hostname', `Label contains disallowed characters: '${hostname}'.`);
  } else if (
    hostname !== existing?.fields.hostname &&
    store.allNodes().some((node) => node.fields.hostname === hostname)
  ) {
    form.fail('hostname', 'Node with this Hostname already exists.');
  }
  const implied =
    suffix.length > 0
      ? (store.domains.lookup(suffix.join('.')) ?? form.fail('hostname', 'Nonexistent domain.'))
      : undefined;
  const domain = form.reference('domain', (key) => store.domains.lookup(key));
  return {
    hostname,
    domain: domain ?? implied ?? existing?.domain ?? defaultDomain(store),
    zone:
      form.reference('zone', (key) => findNamed(store.zones, key)) ?? existing?.zone ?? builtIn(store.zones),
  };
}

/** The MACs of a new node. One that is malformed or taken leaves none. */
export function readMacs({ store, form }: Call, required: boolean): string[] {
  const typed = form.all('mac_addresses').filter(Boolean);
  if (required && typed.length === 0) form.missing('mac_addresses');
  const macs = [...new Set(typed.flatMap((mac) => form.mac('mac_addresses', mac) ?? []))];
  for (const { mac_address, node } of store.allNics()) {
    if (macs.includes(mac_address)) {
      form.fail('mac_addresses', `MAC address ${mac_address} already in use on ${node.fields.hostname}.`);
    }
  }
  return form.failed('mac_addresses') ? [] : macs;
}
