/**
 * All that a MAAS holds, straight from its replies, with each object once. A field keeps the name of the
 * attribute that describes it, or else MAAS's own. Only fields that repeat others, or tell the time, are dropped.
 */
import type { KindName } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import type { MaasApi } from '../support/maas-api';
import type { Values } from './code';
import { SETTINGS } from './help/services';

export interface Held {
  kind: KindName;
  id: string;
  /** What it is called on any MAAS, among those with the same owner. */
  name: string;
  owner?: string;
  uri?: string;
  /** Another object is `{ ref }`, with its key in the map. */
  fields: Values;
}

/** By `KIND ID`. */
export type MaasObjects = Map<string, Held>;

const ref = (kind: string, id: unknown) =>
  id === undefined || id === null ? null : { ref: `${kind} ${id}` };
const sorted = <T>(items: T[]) => items.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));

const REPEATED_BY_NODES =
  /^(fqdn|system_id|ip_addresses|.*_set|boot_(disk|interface)|raids|volume_groups|storage|status|tag_names|pod|virtualmachine_id|default_gateways|bcaches|cache_sets|owner_data)$/;
/** Progress reports, and counters that go on by themselves. */
const VOLATILE =
  /^(id|resource_uri|uuid|created|updated|history|status_(message|action)|current_\w+_id|(last|next)_sync|.*(test|testing|commissioning)_status(_name)?)$/;

/** They came with MAAS 3.6. */
export const hasReservedIps = async (api: MaasApi) =>
  !/^3\.[0-5]\b/.test((await api.get('version/')).version);

class Reading {
  readonly held: MaasObjects = new Map();

  constructor(private readonly api: MaasApi) {}

  add(
    kind: KindName,
    id: unknown,
    name: unknown,
    raw: Values,
    more: Values = {},
    dropped?: RegExp,
    owner?: string,
  ) {
    const described = Object.entries(KINDS[kind].fields);
    const { workload_annotations: annotations, special_filesystems: special, ...rest } = raw;
    const fields: Values = {
      ...(annotations && { annotations }),
      ...(special && {
        specialFilesystems: special.map((one: Values) => ({
          fsType: one.fstype,
          mountPoint: one.mount_point,
          mountOptions: one.mount_options,
        })),
      }),
    };
    for (const [field, value] of Object.entries(rest)) {
      if (VOLATILE.test(field) || dropped?.test(field)) continue;
      const [attribute, { ref: to = undefined } = {}] = described.find(([, { api }]) => api === field) ?? [
        field,
      ];
      fields[attribute] = to && value?.resource_uri ? ref(to, value.system_id ?? value.id) : value;
    }
    const key = `${kind} ${id}`;
    this.held.set(key, {
      kind,
      id: String(id),
      name: String(name),
      owner,
      uri: raw.resource_uri,
      fields: { ...fields, ...more },
    });
    return key;
  }

  async list(kind: KindName, path: string, name = 'name', dropped?: RegExp) {
    for (const raw of await this.api.get(path))
      this.add(kind, raw.id ?? raw[name], raw[name], raw, {}, dropped);
  }

  async network() {
    const spaces = (await this.api.get('spaces/')).filter(({ id }: Values) => id !== -1);
    for (const raw of spaces) this.add('space', raw.id, raw.name, raw, {}, /^(vlans|subnets)$/);
    for (const fabric of await this.api.get('fabrics/')) {
      const owner = this.add('fabric', fabric.id, fabric.name, fabric, {}, /^vlans$/);
      for (const raw of fabric.vlans) {
        const space = ref('space', spaces.find(({ name }: Values) => name === raw.space)?.id);
        const vlan = this.add(
          'vlan',
          raw.id,
          raw.vid,
          raw,
          { space },
          /^(fabric(_id)?|dhcp_on|\w+_rack|relay_vlan)$/,
          owner,
        );
        if (!raw.dhcp_on && !raw.primary_rack && !raw.relay_vlan) continue;
        const dhcp = {
          enabled: raw.dhcp_on || raw.relay_vlan !== null,
          primaryRack: ref('rack', raw.primary_rack),
          secondaryRack: ref('rack', raw.secondary_rack),
          relay: ref('vlan', raw.relay_vlan?.id),
        };
        this.add('dhcp', raw.id, '', { resource_uri: raw.resource_uri }, dhcp, undefined, vlan);
      }
    }
    await this.list('subnet', 'subnets/', 'cidr', /^space$/);
    for (const raw of await this.api.get('ipranges/'))
      this.add(
        'ipRange',
        raw.id,
        raw.start_ip,
        raw,
        { user: raw.user?.username },
        /^subnet$/,
        `subnet ${raw.subnet.id}`,
      );
    for (const raw of await this.api.get('static-routes/'))
      this.add('staticRoute', raw.id, `${raw.gateway_ip} to ${raw.destination.cidr}`, raw);
    for (const raw of (await hasReservedIps(this.api)) ? await this.api.get('reservedips/') : [])
      this.add('reservedIp', raw.id, raw.ip, raw, {}, /^subnet$/, `subnet ${raw.subnet.id}`);
    const named = (await this.api.get('dnsresources/')).flatMap((raw: Values) =>
      raw.ip_addresses.map(({ ip }: Values) => ip),
    );
    for (const { ip, subnet } of await this.api.get('ipaddresses/')) {
      if (subnet && !named.includes(ip))
        this.add('userReservedIp', ip, ip, { ip }, {}, undefined, `subnet ${subnet.id}`);
    }
    for (const raw of await this.api.get('dhcp-snippets/')) {
      const host = [...this.held.values()].find(
        ({ fields }) => raw.node && fields.hostname === raw.node.hostname,
      );
      this.add(
        'dhcpSnippet',
        raw.id,
        raw.name,
        raw,
        { machine: ref('machine', host?.id) },
        /^global_snippet$/,
      );
    }
  }

  async dns() {
    await this.list('domain', 'domains/', 'name', /^resource_record_count$/);
    const domains = [...this.held]
      .filter(([, { kind }]) => kind === 'domain')
      .sort(([, a], [, b]) => b.name.length - a.name.length);
    for (const raw of await this.api.get('dnsresources/')) {
      const [owner, domain] = domains.find(([, { name }]) => `.${raw.fqdn}`.endsWith(`.${name}`))!;
      const name = raw.fqdn.slice(0, -domain.name.length - 1) || '@';
      const add = (id: string, resource_uri: string, type: string, data: string, ttl: unknown) =>
        this.add(
          'dnsRecord',
          id,
          `${name} ${type} ${data}`,
          { resource_uri },
          { name, type, data, ttl },
          undefined,
          owner,
        );
      const addresses = raw.ip_addresses
        .map(({ ip }: Values) => ip)
        .sort()
        .join(' ');
      // A name with nothing under it is an object too: somebody left it behind.
      if (addresses || raw.resource_records.length === 0)
        add(`A${raw.id}`, raw.resource_uri, 'A/AAAA', addresses, raw.address_ttl);
      for (const record of raw.resource_records)
        add(record.id, record.resource_uri, record.rrtype, record.rrdata, record.ttl);
    }
  }

  async services() {
    await this.list('zone', 'zones/');
    await this.list('pool', 'resourcepools/');
    await this.list('tag', 'tags/');
    await this.list('user', 'users/', 'username');
    // MAAS makes this user at its first commissioning, and cannot delete it.
    this.held.delete('user maas-init-node');
    await this.list('sshKeys', 'account/prefs/sshkeys/', 'key');
    await this.list('sslKey', 'account/prefs/sslkeys/', 'key');
    for (const raw of await this.api.get('license-keys/'))
      this.add(
        'licenseKey',
        `${raw.osystem}/${raw.distro_series}`,
        raw.distro_series,
        raw,
        {},
        /^license_key$/,
      );
    await this.list('repository', 'package-repositories/');
    for (const name of Object.keys(SETTINGS))
      this.add(
        'setting',
        name,
        name,
        {},
        { name, value: String((await this.api.get(`maas/?op=get_config&name=${name}`)) ?? '') },
      );
    for (const { name } of (await this.api.get('scripts/')).filter((script: Values) => !script.default)) {
      const raw = await this.api.get(`scripts/${encodeURIComponent(name)}?include_script=1`);
      const content = Buffer.from(raw.history[0].data, 'base64').toString();
      this.add(
        'script',
        name,
        name,
        raw,
        {
          content,
          type: raw.type_name.split(' ')[0].toLowerCase(),
          hardwareType: raw.hardware_type_name.toLowerCase(),
          parallel: ['disabled', 'instance', 'any'][raw.parallel],
          timeoutSeconds: raw.timeout
            .split(':')
            .reduce((total: number, part: string) => total * 60 + Number(part), 0),
          packages: JSON.stringify(raw.packages),
          // MAAS tags a script with its hardware type, and as destructive, by itself.
          tags: raw.tags.filter(
            (tag: string) => !/^(node|cpu|memory|storage|network|gpu|destructive)$/.test(tag),
          ),
        },
        /^(type|hardware_type|parallel)_name$/,
      );
    }
    for (const source of await this.api.get('boot-sources/')) {
      const owner = this.add('bootSource', source.id, source.url, source);
      for (const raw of await this.api.get(`boot-sources/${source.id}/selections/`))
        this.add('bootSelection', raw.id, raw.release, raw, {}, /^boot_source_id$/, owner);
    }
  }

  async nodes() {
    for (const raw of await this.api.get('rackcontrollers/'))
      this.add('rack', raw.system_id, raw.hostname, { hostname: raw.hostname });
    for (const raw of await this.api.get('devices/')) {
      const macs = raw.interface_set.map((nic: Values) => nic.mac_address).sort();
      this.add(
        'device',
        raw.system_id,
        raw.hostname,
        raw,
        {
          macs,
          ips: raw.ip_addresses,
          tags: raw.tag_names.toSorted().map((name: string) => ref('tag', name)),
          machine: ref('machine', raw.parent),
        },
        REPEATED_BY_NODES,
      );
    }
    for (const raw of await this.api.get('pods/')) {
      const { power_address, power_user, project } = await this.api.get(`pods/${raw.id}/?op=parameters`);
      const more = {
        machine: ref('machine', raw.host?.system_id),
        // MAAS adds this tag at every write.
        tags: raw.tags.filter((tag: string) => tag !== 'pod-console-logging'),
        address: power_address,
        user: power_user,
        project,
      };
      this.add('vmHost', raw.id, raw.name, raw, more, /^(host|used|available|total|storage_pools)$/);
    }
    const power = await this.api.get('machines/?op=power_parameters');
    for (const raw of await this.api.get('machines/')) {
      const more = {
        tags: raw.tag_names.toSorted().map((name: string) => ref('tag', name)),
        ...(raw.pod
          ? { host: ref('vmHost', raw.pod.id) }
          : { power: { type: raw.power_type, ...power[raw.system_id] } }),
      };
      // MAAS fills in the last three when hardware sync is turned on.
      const {
        power_type: _type,
        sync_interval: _interval,
        last_sync: _last,
        next_sync: _next,
        ...rest
      } = raw;
      const owner = this.add(
        raw.pod ? 'vm' : 'machine',
        raw.system_id,
        raw.hostname,
        rest,
        more,
        REPEATED_BY_NODES,
      );
      this.interfaces(raw, owner);
      await this.storage(raw, owner);
    }
  }

  private interfaces(machine: Values, owner: string) {
    const gateways = Object.values<Values>(machine.default_gateways).map(({ link_id }) => link_id);
    for (const raw of machine.interface_set) {
      const parents = machine.interface_set.filter(({ name }: Values) => raw.parents.includes(name));
      const { 'accept-ra': accept_ra = null, mtu = null, ...params } = raw.params || {};
      const more = { parents: sorted(parents.map(({ id }: Values) => ref('interface', id))) };
      // An MTU that is the VLAN's does the same as none, and the provider's update stores it.
      const all = { ...raw, accept_ra, mtu: mtu === raw.vlan?.mtu ? null : mtu, ...params };
      const nic = this.add(
        'interface',
        raw.id,
        raw.name,
        all,
        more,
        /^(params|links|children|effective_mtu|system_id)$/,
        owner,
      );
      for (const { id, mode, subnet, ip_address } of raw.links) {
        // MAAS gives a connected NIC with no other link one of these by itself.
        if (mode === 'link_up' && !subnet) continue;
        const link = {
          subnet: ref('subnet', subnet?.id),
          mode,
          ip: ip_address ?? null,
          defaultGateway: gateways.includes(id),
        };
        this.add('link', id, `${subnet?.cidr} ${mode}`, {}, link, undefined, nic);
      }
    }
  }

  private async storage(machine: Values, owner: string) {
    const gigabytes = (bytes: number) => Math.round(bytes / 1e9);
    const filesystem = ({ filesystem: held }: Values) => ({
      fsType: /^(raid|lvm-pv|bcache)/.test(held?.fstype) ? null : (held?.fstype ?? null),
      mountPoint: held?.mount_point || null,
      mountOptions: held?.mount_options || null,
    });
    const names = (devices: Values[]) =>
      devices.map(({ name, path }) => name ?? path.split('/').at(-1)).sort();
    const repeated = /^(system_id|path|size|filesystem|partition_table_type|(available|used)_size|used_for)$/;
    for (const raw of machine.physicalblockdevice_set) {
      const partitions = raw.partitions.map((one: Values) => ({
        sizeGB: gigabytes(one.size),
        ...filesystem(one),
      }));
      const more = {
        sizeGB: gigabytes(raw.size),
        boot: machine.boot_disk?.id === raw.id,
        partitions,
        ...filesystem(raw),
      };
      this.add('disk', raw.id, raw.name, raw, more, repeated, owner);
    }
    const groups = async (field: string, path: string) =>
      machine[field].length > 0 ? this.api.get(`nodes/${machine.system_id}/${path}/`) : [];
    for (const raw of await groups('raids', 'raids')) {
      const more = {
        level: raw.level.slice('raid-'.length),
        members: names(raw.devices),
        spares: names(raw.spare_devices),
      };
      this.add(
        'raid',
        raw.id,
        raw.name,
        { name: raw.name },
        { ...more, ...filesystem(raw.virtual_device) },
        undefined,
        owner,
      );
    }
    for (const { id, name, cache_mode, backing_device, cache_set } of await groups('bcaches', 'bcaches')) {
      const [[backing], [cache]] = [names([backing_device]), names([cache_set.cache_device])];
      this.add('bcache', id, name, { name, cache_mode }, { backing, cache }, undefined, owner);
    }
    for (const raw of await groups('volume_groups', 'volume-groups')) {
      const group = this.add(
        'volumeGroup',
        raw.id,
        raw.name,
        { name: raw.name },
        { members: names(raw.devices) },
        undefined,
        owner,
      );
      for (const volume of raw.logical_volumes) {
        const name = volume.name.slice(raw.name.length + 1);
        this.add(
          'logicalVolume',
          volume.id,
          name,
          { name },
          { sizeGB: gigabytes(volume.size), ...filesystem(volume) },
          undefined,
          group,
        );
      }
    }
  }
}

export async function readObjects(api: MaasApi): Promise<MaasObjects> {
  const reading = new Reading(api);
  await reading.services();
  await reading.nodes();
  await reading.network();
  await reading.dns();
  return reading.held;
}

/** An object's name with those of its owners, which is the same on two MAASes that were given the same writes. */
export function labelOf(objects: MaasObjects, key: string): string {
  const held = objects.get(key);
  if (!held) return key;
  return [...(held.owner ? [labelOf(objects, held.owner)] : []), `${held.kind} ${held.name}`].join(' / ');
}

/** One line for each field of each object, with no id in it. */
export function withoutIds(objects: MaasObjects): string[] {
  const named = (_: string, value: any): unknown =>
    value?.ref
      ? labelOf(objects, value.ref)
      : Array.isArray(value) && value[0]?.ref
        ? value.map((one) => named('', one)).sort()
        : value;
  return [...objects]
    .flatMap(([key, { fields }]) =>
      Object.entries(fields).map(
        ([name, value]) =>
          `${labelOf(objects, key)}: ${name} ${JSON.stringify(name === 'arches' ? value.toSorted() : value, named)}`,
      ),
    )
    .sort();
}
