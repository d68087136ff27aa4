/**
 * What the running hosts of a MAAS experience, worked out from its raw replies alone. It shares nothing with `lib/`,
 * so it can judge the guard, and it reads a real MAAS as it reads the simulator.
 */
import type { Json } from './types';

/** By what is experienced, such as `cp-1: gateway of 10.0.0.5`. Something new is a new key, and harms nobody. */
export type Experience = ReadonlyMap<string, string>;

/** Gives the parsed reply to a GET of a path under `api/2.0/`. */
export type Get = (path: string) => Promise<unknown>;

interface Vlan {
  id: number;
  vid: number;
  mtu: number;
  dhcp_on: boolean;
  primary_rack: string | null;
  secondary_rack: string | null;
  relay_vlan: Vlan | null;
}

interface Subnet {
  id: number;
  cidr: string;
  vlan: Vlan;
  gateway_ip: string | null;
  dns_servers: string[];
  allow_dns: boolean;
  allow_proxy: boolean;
  rdns_mode: number;
  disabled_boot_architectures: string[];
}

interface Nic {
  id: number;
  name: string;
  mac_address: string;
  effective_mtu: number;
  vlan: Vlan | null;
  links: { mode: string; ip_address?: string; subnet?: Subnet }[];
}

interface Host {
  system_id: string;
  hostname: string;
  fqdn: string;
  domain: { id: number };
  /** A device has none. */
  status_name?: string;
  power_type?: string;
  interface_set: Nic[];
  default_gateways?: Record<string, { gateway_ip: string | null }>;
}

interface Replies {
  'machines/': Host[];
  'devices/': Host[];
  'machines/?op=power_parameters': Record<string, Json>;
  'static-routes/': { source: Subnet; destination: Subnet; gateway_ip: string; metric: number }[];
  'domains/': { id: number; name: string; authoritative: boolean; is_default: boolean }[];
  'dnsresources/': {
    fqdn: string;
    ip_addresses: { ip: string | null }[];
    resource_records: { rrtype: string; rrdata: string }[];
  }[];
  'dhcp-snippets/': { enabled: boolean; value: string; subnet: Subnet | null; node: Host | null }[];
  'reservedips/': { ip: string; mac_address: string }[];
  'package-repositories/': ({ id: number; enabled: boolean } & Json)[];
}

const PATHS =
  `machines/ devices/ machines/?op=power_parameters static-routes/ domains/ dnsresources/ dhcp-snippets/
  package-repositories/`.split(/\s+/);

const SETTINGS = {
  resolver: 'upstream_dns dnssec_validation dns_trusted_acl maas_internal_domain',
  proxy: 'enable_http_proxy http_proxy use_peer_proxy use_rack_proxy maas_proxy_port prefer_v4_proxy',
  time: 'ntp_servers ntp_external_only',
  syslog: 'remote_syslog maas_syslog_port',
};

const RUNNING = ['Deployed', 'Deploying', 'Rescue mode'];
const SOURCE_FIELDS = `url arches distributions components disabled_components disabled_pockets disable_sources key`;
/** The parameters that say whom MAAS asks to switch what. The others say how to log in. */
const WHICH_SWITCH =
  /^(power_(address|hwaddress|port|id|uuid|vm_name|partition_name|o(n|ff)_uri)|\w*outlet\w*|(node|blade|system|nova)_id|instance_name|server_name|lpar|uuid)$/;

class Observer {
  readonly facts = new Map<string, string>();

  constructor(
    private readonly replies: Replies,
    private readonly settings: Record<string, unknown>,
  ) {}

  observe(): Experience {
    const { 'machines/': machines, 'devices/': devices } = this.replies;
    this.dnsAnswers([...machines, ...devices]);
    for (const device of devices) this.network(device);
    for (const machine of machines.filter(({ status_name: status = '' }) => RUNNING.includes(status))) {
      this.network(machine);
      this.services(machine);
    }
    return this.facts;
  }

  private note(what: string, value: unknown = 'yes'): void {
    const sorted = Array.isArray(value) ? value.map(String).sort() : value;
    this.facts.set(what, JSON.stringify(sorted ?? ''));
  }

  private dnsAnswers(hosts: Host[]): void {
    const addresses = new Map<string, string[]>();
    const answer = (name: string, ip: string): void =>
      void addresses.set(name, [...(addresses.get(name) ?? []), ip]);
    for (const host of hosts) {
      for (const nic of host.interface_set) {
        for (const { ip_address: ip, subnet } of nic.links) {
          if (!ip) continue;
          answer(host.fqdn, ip);
          if (subnet?.rdns_mode) this.note(`DNS: ${ip} PTR`, host.fqdn);
        }
      }
    }
    for (const { fqdn, ip_addresses: held, resource_records: records } of this.replies['dnsresources/']) {
      for (const { ip } of held) if (ip) this.note(`DNS: ${fqdn} A ${ip}`);
      for (const { rrtype, rrdata } of records) this.note(`DNS: ${fqdn} ${rrtype} ${rrdata}`);
      // A host's name must lead to that host alone.
      if (addresses.has(fqdn) && held.length > 0) addresses.set(fqdn, []);
    }
    for (const [name, ips] of addresses) for (const ip of ips) this.note(`DNS: host ${name} is ${ip}`);
    const answers = [...this.facts.keys()];
    for (const { name, authoritative } of this.replies['domains/']) {
      const isInUse = answers.some((fact) => fact.includes(`.${name} `));
      if (isInUse) this.note(`DNS: MAAS answers for ${name}`, authoritative);
    }
  }

  private network(host: Host): void {
    const note = (what: string, value?: unknown): void => this.note(`${label(host)}: ${what}`, value);
    for (const nic of host.interface_set) {
      for (const { mode, ip_address: ip, subnet } of nic.links) {
        if (!subnet || mode === 'link_up') continue;
        const address = ip ?? `a lease on NIC ${nic.id}`;
        const { vlan } = subnet;
        note(
          `address ${address}`,
          `in ${subnet.cidr} on ${nic.mac_address}, VLAN ${vlan.id} tagged ${vlan.vid}`,
        );
        note(`MTU of ${address}`, `${nic.effective_mtu} on a VLAN of ${vlan.mtu}`);
        note(`gateway of ${address}`, subnet.gateway_ip);
        note(
          `DNS servers of ${address}`,
          `${subnet.allow_dns ? 'MAAS ' : ''}${subnet.dns_servers.join(' ')}`,
        );
        note(`proxy for ${address}`, subnet.allow_proxy);
        for (const route of this.replies['static-routes/'].filter(({ source }) => source.id === subnet.id)) {
          note(`route to ${route.destination.cidr} via ${route.gateway_ip}`, route.metric);
        }
        note(`DHCP for ${address}`, this.dhcp(host, nic, subnet));
      }
    }
    for (const [family, { gateway_ip: gateway }] of Object.entries(host.default_gateways ?? {})) {
      if (gateway) note(`default ${family} gateway`, gateway);
    }
  }

  private dhcp(host: Host, nic: Nic, subnet: Subnet): string {
    const server = subnet.vlan.relay_vlan ?? subnet.vlan;
    if (!server.dhcp_on) return 'off';
    const snippets = this.replies['dhcp-snippets/']
      .filter(({ enabled }) => enabled)
      .filter(
        (one) => (one.subnet ?? subnet).id === subnet.id && (one.node ?? host).system_id === host.system_id,
      );
    return JSON.stringify({
      racks: [server.primary_rack, server.secondary_rack],
      snippets: snippets.map(({ value }) => value).sort(),
      reserved: this.replies['reservedips/'].flatMap((one) =>
        one.mac_address === nic.mac_address ? one.ip : [],
      ),
      searchDomain: this.replies['domains/'].find((domain) => domain.is_default)?.id,
      noBoot: subnet.disabled_boot_architectures.toSorted(),
    });
  }

  private services(machine: Host): void {
    const note = (what: string, value?: unknown): void => this.note(`${label(machine)}: ${what}`, value);
    note('runs');
    for (const [service, names] of Object.entries(SETTINGS)) {
      for (const name of names.split(' ')) note(`${service}, ${name}`, this.settings[name]);
    }
    for (const source of this.replies['package-repositories/'].filter(({ enabled }) => enabled)) {
      for (const field of SOURCE_FIELDS.split(' '))
        note(`package source ${source.id}, ${field}`, source[field]);
    }
    const switchOf = (host: Host): string => {
      const parameters = Object.entries(this.replies['machines/?op=power_parameters'][host.system_id] ?? {});
      const which = parameters.filter(([name, value]) => WHICH_SWITCH.test(name) && value);
      return which
        .map((pair) => pair.join('='))
        .sort()
        .join(' ');
    };
    const own = switchOf(machine);
    note('power switch', `${machine.power_type} ${own}`);
    const others = this.replies['machines/'].filter(
      (other) => other !== machine && own && switchOf(other) === own,
    );
    note('hosts whose power switch is the same', others.map(label));
  }
}

/** A host keeps its system id when it is renamed. */
const label = (host: Host): string => `host ${host.system_id}`;

export async function readExperience(get: Get): Promise<Experience> {
  const replies: Record<string, unknown> = {};
  for (const path of PATHS) replies[path] = await get(path);
  const { version } = (await get('version/')) as { version: string };
  replies['reservedips/'] = /^3\.[0-5]\./.test(version) ? [] : await get('reservedips/');
  const settings: Record<string, unknown> = {};
  for (const name of Object.values(SETTINGS).flatMap((names) => names.split(' '))) {
    settings[name] = await get(`maas/?op=get_config&name=${name}`);
  }
  return new Observer(replies as unknown as Replies, settings).observe();
}

/** What was taken away or changed, one line each. */
export function harmBetween(before: Experience, after: Experience): string[] {
  return [...before]
    .filter(([what, value]) => after.get(what) !== value)
    .map(
      ([what, value]) => `${what}: was ${value}, ${after.has(what) ? `is ${after.get(what)}` : 'is gone'}`,
    );
}
