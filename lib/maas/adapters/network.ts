import { groupBy } from '../../model/group-by';
import { UserError } from '../../model/problem';
import { plain, PLAIN_WRITES, type Adapter } from '../adapter';
import { byId } from '../builder';
import type { RawRange, RawSubnet } from '../replies';

/** The name that replies give to "no space". Its id in the list of spaces is -1. */
const NO_SPACE = 'undefined';

export const space: Adapter<'space'> = {
  ...plain('space', 'spaces'),
  referredToByName: true,
  read(snapshot, builder) {
    for (const raw of byId(snapshot.spaces))
      if (raw.id >= 0) builder.add('space', { id: raw.id, name: raw.name, raw });
  },
};

export const fabric = plain('fabric', 'fabrics');

export const vlan: Adapter<'vlan'> = {
  ...PLAIN_WRITES,
  read(snapshot, builder) {
    for (const owner of byId(snapshot.fabrics)) {
      const parent = builder.key('fabric', owner);
      for (const [index, raw] of byId(owner.vlans).entries()) {
        // MAAS takes a fabric's oldest VLAN for the untagged one, whatever its VID.
        const values = { untagged: (index === 0 && raw.vid !== 0) || undefined };
        const references = { space: raw.space === NO_SPACE ? null : raw.space };
        if (parent === undefined) builder.skip('vlan', raw.id);
        else builder.add('vlan', { id: raw.id, name: String(raw.vid), parent, raw, references, values });
      }
    }
  },
  serve(snapshot, routes) {
    for (const { id, vlans } of snapshot.fabrics) {
      routes.set(`fabrics/${id}/vlans/`, vlans);
      for (const raw of vlans) routes.set(`fabrics/${id}/vlans/${raw.vid}/`, raw);
    }
  },
  path: (api, live) => `${api.listPath(live)}${live.attrs.vid}/`,
  // The untagged VLAN comes with its fabric as VLAN 0, and only gets its VID here.
  create: (api, entry, extra) =>
    entry.attrs.untagged
      ? api.client.send('PUT', `${api.listPath(entry)}0/`, {
          ...api.form(entry, api.initial(entry)),
          ...extra,
        })
      : api.post(entry, extra),
};

/** MAAS names a subnet after its CIDR unless told otherwise, which makes a poor key. */
function subnetName({ name, cidr }: RawSubnet): string {
  return name && name !== cidr ? name : `net-${cidr.replace(/[^\da-f]+/gi, '-').replace(/^-/, '')}`;
}

/** A PUT keeps only one of the disabled boot architectures unless it has them all, and the provider's has none. */
export const subnet: Adapter<'subnet'> = {
  ...plain('subnet', 'subnets', { found: (raw: RawSubnet) => ({ name: subnetName(raw) }) }),
  async update(api, entry, attributes) {
    const { disabled_boot_architectures: held } = await api.get<RawSubnet>(entry);
    return api.put(entry, {
      disabled_boot_architectures: held?.join(',') || undefined,
      ...api.form(entry, attributes),
    });
  },
  providerCannotUpdate: (_, { attrs }) => (attrs.disabledBootArchitectures?.length ?? 0) > 1,
};

export const ipRange: Adapter<'ipRange'> = {
  ...plain('ipRange', 'ranges', {
    found: ({ type }: RawRange) => ({ name: type === 'dynamic' ? 'dhcp' : type }),
  }),
  update(api, entry, attributes) {
    // MAAS takes an empty comment for one that was not sent.
    if (
      attributes.includes('comment') &&
      !entry.attrs.comment &&
      api.live('ipRange', entry.key).attrs.comment
    ) {
      const remedy = 'write another comment, such as "-"';
      throw new UserError({
        kind: entry.kind,
        key: entry.key,
        message: "MAAS cannot clear a range's comment",
        remedy,
      });
    }
    return PLAIN_WRITES.update(api, entry, attributes);
  },
};

/** The provider finds a route's subnets by name, so it cannot hold one whose subnet has a namesake. */
export const staticRoute: Adapter<'staticRoute'> = {
  ...plain('staticRoute', 'routes'),
  read(snapshot, builder) {
    const namesakes = groupBy(snapshot.subnets, ({ name }) => name);
    for (const raw of byId(snapshot.routes)) {
      const ends = [raw.source, raw.destination];
      builder.add('staticRoute', {
        id: raw.id,
        name: ends.map((end) => builder.key('subnet', end)).join('-to-'),
        raw,
        existing: ends.some(({ name }) => (namesakes.get(name)?.length ?? 0) > 1),
      });
    }
  },
};
