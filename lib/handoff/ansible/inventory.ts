import { createHash } from 'node:crypto';
import { valueOf } from '../../model/entry';
import { compareText, type Estate } from '../../model/estate';
import { shown } from '../../model/values';
import { addressesOf, fqdnOf, hostsOf, nameAt, type Host } from '../hosts';

export type HostVariables = Readonly<Record<string, string | readonly string[]>>;

export interface AnsibleInventory {
  /** Each host's variables, by its name. */
  readonly hosts: ReadonlyMap<string, HostVariables>;
  /** Each group's hosts, by its name. */
  readonly groups: ReadonlyMap<string, readonly string[]>;
  /** What was left out or renamed. */
  readonly notes: readonly string[];
}

/** The variable behind each kind of group, by the prefix of the group's name. */
const GROUPED_BY = {
  group: 'maas_group',
  role: 'maas_role',
  pool: 'maas_pool',
  zone: 'maas_zone',
  tag: 'maas_tags',
};

// Every group of ours has an underscore, which no hostname has. Only these can clash with a host.
const BUILT_IN_GROUPS = new Set(['all', 'ungrouped']);

function variablesOf(estate: Estate, host: Host): HostVariables {
  const { hostname, mac, role, status, os, description, tags = [] } = host.attrs;
  const [ip] = addressesOf(estate, host);
  const fqdn = fqdnOf(estate, host);
  const variables = {
    ansible_host: ip ?? fqdn,
    maas_hostname: hostname,
    maas_fqdn: fqdn,
    maas_ip: ip,
    maas_mac: mac,
    maas_system_id: host.id,
    maas_group: host.kind === 'machine' ? host.attrs.group : undefined,
    maas_role: role,
    maas_pool: nameAt(estate, 'pool', valueOf(host, 'pool')),
    maas_zone: nameAt(estate, 'zone', valueOf(host, 'zone')),
    maas_tags: tags.flatMap((key) => nameAt(estate, 'tag', key) ?? []).sort(),
    maas_status: status,
    maas_os: os,
    maas_description: description,
  };
  return Object.fromEntries(Object.entries(variables).filter(([, value]) => value)) as HostVariables;
}

function append(lists: Map<string, string[]>, key: string, item: string): void {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  list.push(item);
}

/**
 * Names the groups as Ansible allows. Where names come out the same, none keeps the plain one: a playbook
 * that was written for one of them must match nothing, rather than the other's hosts.
 */
function groupsOf(hosts: AnsibleInventory['hosts'], notes: string[]): Map<string, string[]> {
  const members = new Map<string, string[]>();
  for (const [host, variables] of hosts) {
    for (const [prefix, variable] of Object.entries(GROUPED_BY)) {
      for (const value of [variables[variable] ?? []].flat()) append(members, `${prefix}_${value}`, host);
    }
  }
  const spellings = new Map<string, string[]>();
  for (const wanted of members.keys()) append(spellings, wanted.replace(/[^\p{L}\p{N}_]/gu, '_'), wanted);

  const groups: [string, string[]][] = [];
  for (const [plain, rivals] of spellings) {
    for (const wanted of rivals) {
      let name = plain;
      if (rivals.length > 1) {
        const digest = createHash('sha256').update(wanted).digest('hex').slice(0, 8);
        while (spellings.has(name)) name += `_${digest}`;
        notes.push(`${shown(wanted)} is called ${name}, because another group would be ${plain} too.`);
      }
      groups.push([name, members.get(wanted) ?? []]);
    }
  }
  return new Map(groups.sort(([a], [b]) => compareText(a, b)));
}

export function ansibleInventory(estate: Estate): AnsibleInventory {
  const notes: string[] = [];
  const named: [string, HostVariables][] = [];
  for (const host of hostsOf(estate)) {
    const { hostname } = host.attrs;
    const name = BUILT_IN_GROUPS.has(hostname) ? fqdnOf(estate, host) : hostname;
    if (name) named.push([name, variablesOf(estate, host)]);
    else notes.push(`${host.kind} ${shown(host.key)} is left out, because its hostname is not known.`);
  }
  const hosts = new Map(named.sort(([a], [b]) => compareText(a, b)));
  return { hosts, groups: groupsOf(hosts, notes), notes };
}
