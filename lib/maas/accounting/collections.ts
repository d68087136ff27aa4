import type { LossName } from './losses';

/**
 * What one path of the API holds.
 * - `shape`: objects, whose fields each have a class.
 * - `recorded`: values that are recorded whole, whatever their names.
 * - `derived`, `volatile`: nothing that a project needs, for the reason given.
 * - `notKept`: a loss. With `surveyed`, `discover` and `pull` ask whether this MAAS has any.
 */
export type Collection =
  | { readonly shape: string; readonly surveyed?: true }
  | { readonly recorded: string }
  | { readonly derived: string }
  | { readonly volatile: string }
  | { readonly notKept: LossName; readonly surveyed?: true };

/** Every collection of API 2.0 in MAAS 3.4 to 3.7, and in the release after that. `*` stands for an id or a name. */
export const COLLECTIONS: Readonly<Record<string, Collection>> = {
  'version/': { shape: 'version' },
  'maas/?op=get_config': { recorded: 'every setting that is not at its default' },
  'zones/': { shape: 'zone' },
  'resourcepools/': { shape: 'pool' },
  'tags/': { shape: 'tag' },
  'users/': { shape: 'user' },
  'users/?op=whoami': { shape: 'user' },
  'account/': { volatile: "the caller's API keys, which a new MAAS issues anew" },
  'account/prefs/sshkeys/': { shape: 'sshKey' },
  'account/prefs/sslkeys/': { shape: 'sslKey' },
  'groups/': { notKept: 'userGroups', surveyed: true },
  'oidc-providers/': { notKept: 'identityProviders', surveyed: true },

  'spaces/': { shape: 'space' },
  'fabrics/': { shape: 'fabric' },
  'fabrics/*/vlans/': { shape: 'vlan' },
  'subnets/': { shape: 'subnet' },
  'subnets/*/?op=ip_addresses': { shape: 'addressInSubnet' },
  'subnets/*/?op=unreserved_ip_ranges': { shape: 'freeRange' },
  'networks/': { derived: 'an older view of subnets' },
  'ipranges/': { shape: 'ipRange' },
  'static-routes/': { shape: 'staticRoute' },
  'reservedips/': { shape: 'reservedIp' },
  'ipaddresses/': { shape: 'address' },
  'dhcp-snippets/': { shape: 'dhcpSnippet' },
  'discovery/': { volatile: 'what rack controllers have overheard' },
  'domains/': { shape: 'domain' },
  'dnsresources/': { shape: 'dnsName' },
  'dnsresourcerecords/': { shape: 'dnsRecord' },

  'package-repositories/': { shape: 'repository' },
  'scripts/': { shape: 'script' },
  'scripts/*': { shape: 'script' },
  'commissioning-scripts/': { derived: 'an older view of scripts' },
  'boot-sources/': { shape: 'bootSource' },
  'boot-sources/*/selections/': { shape: 'bootSelection' },
  'boot-resources/': { shape: 'image', surveyed: true },
  'images-sync-progress/': { volatile: 'how far downloads have come' },
  'license-keys/': { shape: 'licenseKey' },
  'files/': { notKept: 'files', surveyed: true },
  'events/': { notKept: 'events' },
  'notifications/': { notKept: 'notifications' },

  'machines/': { shape: 'machine' },
  'machines/?op=power_parameters': { recorded: 'every power parameter, the secret ones as variables' },
  'devices/': { shape: 'device' },
  'rackcontrollers/': { shape: 'controller' },
  'regioncontrollers/': { shape: 'controller' },
  'nodes/': { derived: 'machines, devices and controllers in one list' },
  'nodes/*/interfaces/': { shape: 'interface' },
  'nodes/*/blockdevices/': { derived: 'the disks that its machine lists' },
  'nodes/*/blockdevices/*/partitions/': { shape: 'partition' },
  'nodes/*/raids/': { shape: 'raid' },
  'nodes/*/volume-groups/': { shape: 'volumeGroup' },
  'nodes/*/bcaches/': { shape: 'bcache' },
  'nodes/*/bcache-cache-sets/': { shape: 'cacheSet' },
  'nodes/*/vmfs-datastores/': { notKept: 'datastores' },
  'nodes/*/devices/': { notKept: 'hardware' },
  'nodes/*/results/': { notKept: 'results' },
  'commissioning-results/': { notKept: 'results' },
  'installation-results/': { notKept: 'results' },
  'agents/*/services/*/config/': { derived: "a rack controller's configuration, made from the rest" },
  'pods/': { shape: 'vmHost' },
  'pods/*/?op=parameters': {
    recorded: "a VM host's address, user and project, and its secrets as variables",
  },
  'vm-hosts/': { shape: 'vmHost' },
  'vm-clusters/': { notKept: 'vmClusters', surveyed: true },
  'virtual-machines/': { volatile: 'what VM hosts report about their guests' },
};

/** What a request's reply holds, if the path is known. */
export function collectionAt(request: string): Collection | undefined {
  const [path, query] = request.split('?');
  const operation = new URLSearchParams(query).get('op');
  const wanted = (operation === null ? path : `${path}?op=${operation}`).split('/');
  const fits = (pattern: readonly string[]): boolean =>
    pattern.length === wanted.length &&
    pattern.every((part, index) => part === wanted[index] || (part === '*' && wanted[index] !== ''));
  return Object.entries(COLLECTIONS).find(([pattern]) => fits(pattern.split('/')))?.[1];
}
