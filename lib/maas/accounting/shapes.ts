import { NODE_SHAPES } from './node-shapes';
import { lostAs, type Shape } from './shape';

const hasEarlierRevisions = (history: unknown[], { default: isBuiltIn }: { default?: unknown }): boolean =>
  !isBuiltIn && history.length > 1;

/** Every sort of object in the replies of MAAS 3.4 to 3.7, and of the release after that. */
export const SHAPES: Readonly<Record<string, Shape>> = {
  ...NODE_SHAPES,
  version: { volatile: 'version subversion capabilities' },
  zone: { recorded: 'name description' },
  pool: { recorded: 'name description' },
  tag: { recorded: 'name comment definition kernel_opts' },
  user: { recorded: 'username email is_superuser', derived: 'is_local' },
  sshKey: { recorded: 'key', notKept: { keysource: 'keySource' } },
  sslKey: { recorded: 'key' },
  space: {
    recorded: 'name description',
    derived: 'subnets vlans',
    copies: { subnets: 'subnet', vlans: 'vlan' },
  },
  fabric: { recorded: 'name class_type vlans', parts: { vlans: 'vlan' } },
  vlan: {
    recorded: 'vid name mtu space dhcp_on primary_rack secondary_rack relay_vlan',
    derived: 'fabric fabric_id',
    volatile: 'external_dhcp',
    copies: { relay_vlan: 'vlan' },
  },
  subnet: {
    recorded: `name cidr description vlan gateway_ip dns_servers allow_dns allow_proxy rdns_mode managed
      active_discovery disabled_boot_architectures`,
    derived: 'space',
    copies: { vlan: 'vlan' },
  },
  ipRange: {
    recorded: 'type start_ip end_ip comment subnet',
    notKept: { user: 'rangeCreator' },
    tests: {
      user: (user: { username: string } | null, _, { caller }) =>
        user !== null && user.username !== caller.username,
    },
    copies: { subnet: 'subnet', user: 'user' },
  },
  staticRoute: {
    recorded: 'source destination gateway_ip metric',
    copies: { source: 'subnet', destination: 'subnet' },
  },
  reservedIp: { recorded: 'ip mac_address comment subnet', copies: { subnet: 'subnet' } },
  address: {
    recorded: 'ip subnet owner interface_set',
    derived: 'alloc_type alloc_type_name',
    volatile: 'created',
    copies: { subnet: 'subnet', owner: 'user', interface_set: 'interface' },
  },
  addressInSubnet: {
    derived: 'ip alloc_type user node_summary dns_records bmcs',
    volatile: 'created updated',
  },
  freeRange: { derived: 'start end num_addresses' },
  dhcpSnippet: {
    recorded: 'name value description enabled subnet node',
    derived: 'global_snippet',
    notKept: { history: 'history' },
    tests: { history: hasEarlierRevisions },
    copies: { subnet: 'subnet' },
  },
  domain: { recorded: 'name ttl authoritative is_default', derived: 'resource_record_count' },
  dnsName: {
    recorded: 'fqdn address_ttl ip_addresses',
    derived: 'resource_records',
    copies: { ip_addresses: 'address', resource_records: 'dnsRecord' },
  },
  dnsRecord: { recorded: 'fqdn rrtype rrdata ttl' },
  repository: {
    recorded: `name url key enabled arches distributions components disabled_components disabled_pockets
      disable_sources`,
  },
  script: {
    recorded: `name title description type tags hardware_type parallel timeout destructive may_reboot recommission
      apply_configured_networking for_hardware packages history`,
    // MAAS takes `parameters` and `results` only from the script's metadata block.
    derived: 'default type_name hardware_type_name parallel_name parameters results',
    alsoLost: { history: 'history' },
    tests: { history: hasEarlierRevisions },
    parts: { history: 'revision' },
  },
  revision: {
    recorded: 'data',
    volatile: 'created',
    notKept: { comment: 'history' },
    tests: { comment: (text: string | null) => Boolean(text) && !text?.startsWith('Created by maas') },
  },
  bootSource: {
    recorded: 'url keyring_filename keyring_data',
    volatile: 'created updated',
    notKept: lostAs('bootSourceOptions', 'name priority enabled skip_keyring_verification'),
  },
  bootSelection: { recorded: 'os release arches subarches labels', derived: 'boot_source_id' },
  // An image that MAAS has synced follows from the selections.
  image: {
    derived: 'type name title architecture subarches platform supported_platforms base_image',
    volatile: 'last_deployed sets',
    alsoLost: { type: 'images' },
    tests: { type: (type: string) => type !== 'Synced' },
  },
  licenseKey: { recorded: 'osystem distro_series license_key' },
};
