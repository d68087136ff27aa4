import { findAddress } from './addresses';
import { badRequest, Refusal } from './errors';
import { unixLines } from './form';
import { inNetwork, network, position } from './ip';
import { findNode, hasStatus } from './nodes';
import { dynamicRangeHolding } from './ranges';
import { type Call, collection, revisionDate, type Routes, withUri } from './routing';
import { findSubnet, renderSubnet, subnetHolding } from './subnets';
import type { DhcpSnippet, Json, Node, ReservedIp } from './types';

/** MAAS gives most fields of a snippet's node, but not its system id. It fails on the results of commissioning. */
function renderNode(node: Node): Json {
  if (!hasStatus(node, 'New')) throw new Refusal(500, "'ScriptSet' object has no attribute 'filters'");
  return { hostname: node.fields.hostname };
}

const renderSnippet = ({ node, subnet, ...snippet }: DhcpSnippet): Json =>
  withUri(
    {
      ...snippet,
      node: node && renderNode(node),
      subnet: subnet && renderSubnet(subnet),
      global_snippet: !node && !subnet,
    },
    `dhcp-snippets/${snippet.id}/`,
  );

function saveSnippet({ store, form }: Call, existing?: DhcpSnippet): DhcpSnippet {
  const name = form.uniqueName('DHCP snippet', store.snippets.all(), existing);
  // Left out of an update, the text becomes the id of the present revision.
  const value = unixLines(form.raw('value') ?? String(existing?.history[0].id ?? ''));
  if (!value) form.missing('value');
  const node = form.reference('node', (key) => findNode(store, key));
  const subnet = form.reference('subnet', (key) => findSubnet(store, key));
  // The old owner gives way to a new one only if the form leaves it out.
  if ((node && subnet) || (subnet && existing?.node && form.has('node')))
    form.fail('__all__', 'A DHCP snippet cannot be enabled on a node and subnet at the same time.');
  form.check();
  const scope = form.flag('global_snippet') ? undefined : node || subnet ? { node, subnet } : existing;
  // The failure of its reply takes the write back.
  if (scope?.node) renderNode(scope.node);
  const revision =
    value === existing?.value ? [] : [{ id: store.ids.revision.next(), value, created: revisionDate() }];
  return store.snippets.save(
    {
      name,
      value,
      description: form.text('description') ?? existing?.description ?? '',
      enabled: form.flag('enabled') ?? existing?.enabled ?? true,
      history: [...revision, ...(existing?.history ?? [])],
      node: scope?.node ?? null,
      subnet: scope?.subnet ?? null,
    },
    existing,
  );
}

function createReservedIp({ store, form }: Call): ReservedIp {
  const ip = form.need('ip', form.ip('ip'));
  const mac_address = form.need('mac_address', form.mac('mac_address'));
  const subnet = form.reference('subnet', (key) => findSubnet(store, key)) ?? subnetHolding(store, ip);
  if (!subnet)
    throw badRequest({ subnet: [`There is no subnet for ${ip}. Create the subnet and try again.`] });

  const holder = findAddress(store, ip);
  const dynamic = dynamicRangeHolding(store, subnet, ip);
  const { first, last } = network(subnet.cidr);
  if (holder && holder.nic?.mac_address !== mac_address) {
    form.fail('ip', `The ip ${ip} is already in use by another machine.`);
  }
  if (!inNetwork(ip, subnet.cidr)) form.fail('ip', `${ip} is not part of the subnet.`);
  if (position(ip) === first) form.fail('ip', 'The network address cannot be a reserved IP.');
  if (position(ip) === last) form.fail('ip', 'The broadcast address cannot be a reserved IP.');
  if (dynamic) {
    form.fail(
      'ip',
      `The reserved IP ${ip} must be outside the dynamic range ${dynamic.start_ip} - ${dynamic.end_ip}.`,
    );
  }
  for (const other of store.reservedIps.all()) {
    if (other.ip === ip) form.fail('ip', 'Reserved IP with this IP address already exists.');
    if (other.mac_address === mac_address && other.subnet === subnet) {
      form.fail('__all__', 'Reserved IP with this MAC address and Subnet already exists.');
    }
  }
  form.check();
  return store.reservedIps.save({ ip, mac_address, subnet, comment: form.text('comment') ?? '' });
}

function updateReservedIp({ form }: Call, reserved: ReservedIp): ReservedIp {
  const fixed = { ip: reserved.ip, mac_address: reserved.mac_address, subnet: String(reserved.subnet.id) };
  if (Object.entries(fixed).some(([key, value]) => form.has(key) && form.text(key) !== value)) {
    throw badRequest({
      __all__: [
        'The ip, mac_address and the subnet of a reserved IP are immutable. Delete the entry and recreate it.',
      ],
    });
  }
  return Object.assign(reserved, { comment: form.text('comment') ?? reserved.comment });
}

export const dhcpRoutes: Routes = {
  ...collection<DhcpSnippet>('dhcp-snippets/', 'dhcp-snippets/{id}/', {
    list: ({ store }) => store.snippets.all(),
    find: ({ store, params }) => store.snippets.get(params[0]),
    render: renderSnippet,
    save: saveSnippet,
    remove: (snippet, { store }) => store.snippets.delete(snippet),
  }),
  ...collection<ReservedIp>('reservedips/', 'reservedips/{id}/', {
    list: ({ store }) => store.reservedIps.all(),
    find: ({ store, params }) => store.reservedIps.get(params[0]),
    render: (reserved) =>
      withUri({ ...reserved, subnet: renderSubnet(reserved.subnet) }, `reservedips/${reserved.id}/`),
    save: (call, existing) => (existing ? updateReservedIp(call, existing) : createReservedIp(call)),
    remove: (reserved, { store }) => store.reservedIps.delete(reserved),
  }),
};
