import type { Entry } from '../../model/entry';
import type { Nic } from '../../model/kinds/nodes';
import { UserError } from '../../model/problem';
import { listAt, PLAIN_WRITES, type Adapter } from '../adapter';
import type { RawInterface, RawNode } from '../replies';
import type { WriteContext } from '../write-context';
import { writeAnnotations, writeTags } from './node-writes';
import {
  annotationsOf,
  bySystemId,
  fixedAddresses,
  linksOf,
  manualTagFinder,
  nicsOf,
  systemIdIn,
} from './nodes';

/** Gives the device's NICs their names and addresses. Its `macs` say which NICs it has. */
async function writeNics(api: WriteContext, entry: Entry<'device'>): Promise<void> {
  const { system_id, interface_set = [] } = await api.get<RawNode>(entry);
  const pairs = (entry.attrs.nics ?? []).map((nic): [Nic, RawInterface] => {
    const raw = interface_set.find((one) => (nic.mac ? one.mac_address === nic.mac : one.name === nic.name));
    if (raw) return [nic, raw];
    const message = `it has no NIC ${nic.mac ?? nic.name}`;
    throw new UserError({
      kind: entry.kind,
      key: entry.key,
      message,
      remedy: 'give each of nics one of macs',
    });
  });
  const pathOf = ({ id }: RawInterface): string => `nodes/${system_id}/interfaces/${id}/`;

  // Old names and addresses go first, since another NIC may be about to take them.
  for (const [{ name, ips = [] }, raw] of pairs) {
    const isNameWanted = pairs.some(([other]) => other.name === raw.name);
    if (name !== raw.name && isNameWanted)
      await api.client.send('PUT', pathOf(raw), { name: `renamed${raw.id}` });
    for (const { id, mode, ip_address } of raw.links ?? []) {
      if (mode === 'static' && ip_address && !ips.includes(ip_address))
        await api.client.send('POST', `${pathOf(raw)}?op=unlink_subnet`, { id });
    }
  }
  for (const [{ name, ips = [] }, raw] of pairs) {
    const { links = [] } = raw;
    const link = `${pathOf(raw)}?op=link_subnet`;
    if (name !== raw.name) await api.client.send('PUT', pathOf(raw), { name });
    for (const ip of ips.filter((one) => !fixedAddresses(links).includes(one)))
      await api.client.send('POST', link, { mode: 'STATIC', subnet: api.subnetHolding(ip), ip_address: ip });
  }
}

/** MAAS refuses to update a device that has a parent unless the form repeats `parent`, and the provider's does not. */
export const device: Adapter<'device'> = {
  lists: listAt('devices', 'device'),
  read(snapshot, builder) {
    const manualTags = manualTagFinder(snapshot);
    for (const raw of bySystemId(snapshot.devices)) {
      const macs = (raw.interface_set ?? []).flatMap((nic) => nic.mac_address || []);
      builder.add('device', {
        id: raw.system_id,
        name: raw.hostname,
        raw,
        references: { tags: manualTags(raw) },
        values: {
          macs,
          ips: fixedAddresses(linksOf(raw)),
          nics: nicsOf(raw),
          machine: builder.find('machine', raw.parent),
          annotations: annotationsOf(raw, builder),
        },
        existing: macs.length === 0,
      });
    }
  },
  // Its machine, NICs, tags and annotations follow in an update, as they do after the provider has made it.
  create: (api, entry, extra) =>
    api.post(entry, { mac_addresses: entry.attrs.macs, ...extra }, 'machine', 'owner'),
  idIn: systemIdIn,
  async update(api, entry, attributes) {
    const form = api.form(entry, attributes);
    if (Object.keys(form).length > 0) {
      const { parent } = await api.get<RawNode>(entry);
      await api.put(entry, { parent: parent ?? undefined, ...form });
    }
    if (attributes.includes('nics')) await writeNics(api, entry);
    if (attributes.includes('tags')) await writeTags(api, entry);
    if (attributes.includes('annotations')) await writeAnnotations(api, entry);
  },
  delete: PLAIN_WRITES.delete,
  providerCannotUpdate: ({ devices }, { id }) =>
    devices.some((raw) => raw.system_id === id && Boolean(raw.parent)),
};
