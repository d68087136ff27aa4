import { AT_INSTALLATION, byHosts, byNobody, type Felt } from '../felt';

const byAll = (how: string): Felt => byHosts(how, 'everyHost');

const GROUPS: readonly (readonly [Felt, string])[] = [
  [
    byAll('changes how MAAS resolves names for its hosts'),
    'allow_only_trusted_transfers dns_trusted_acl dnssec_validation maas_internal_domain upstream_dns',
  ],
  [
    byAll('changes the proxy through which hosts get their packages'),
    'enable_http_proxy http_proxy maas_proxy_port prefer_v4_proxy use_peer_proxy use_rack_proxy',
  ],
  [byAll('changes where hosts get the time'), 'ntp_external_only ntp_servers'],
  [
    byAll('changes where the logs of hosts go'),
    'maas_syslog_port promtail_enabled promtail_port remote_syslog',
  ],
  [byAll('changes the kernel options that hosts get when they boot over the network'), 'kernel_opts'],
  [byAll('changes the record in every domain by which Windows hosts activate'), 'windows_kms_host'],
  [
    byAll('changes whether and how the disks of a host are erased when it is released'),
    'disk_erase_with_quick_erase disk_erase_with_secure_erase enable_disk_erasing_on_release',
  ],
  [
    AT_INSTALLATION,
    `curtin_verbose default_distro_series default_min_hwe_kernel default_osystem enable_kernel_crash_dump
    enable_third_party_drivers force_v1_network_yaml hardware_sync_interval node_timeout vcenter_datacenter
    vcenter_password vcenter_server vcenter_username`,
  ],
  [
    byNobody('it is read only while a machine is enlisted or commissioned'),
    `commissioning_distro_series default_boot_interface_link_type default_storage_layout enlist_commissioning
    maas_auto_ipmi_cipher_suite_id maas_auto_ipmi_k_g_bmc_key maas_auto_ipmi_user
    maas_auto_ipmi_user_privilege_level maas_auto_ipmi_workaround_flags`,
  ],
  [byNobody('every name keeps its answers, which resolvers only keep for another time'), 'default_dns_ttl'],
  [
    byNobody('it decides only what MAAS finds out about the network'),
    'active_discovery_interval auto_vlan_creation network_discovery',
  ],
  [byNobody('it decides only how MAAS downloads images'), 'boot_images_auto_import boot_images_no_proxy'],
  [
    byNobody('it concerns only the pages, records and reports of MAAS itself'),
    `completed_intro enable_analytics maas_name max_node_commissioning_results max_node_installation_results
    max_node_release_results max_node_testing_results prometheus_enabled prometheus_push_gateway
    prometheus_push_interval release_notifications session_length subnet_ip_exhaustion_threshold_count theme
    tls_cert_expiration_notification_enabled tls_cert_expiration_notification_interval`,
  ],
];

/** Who feels each setting of MAAS. One that is not listed counts as felt by every host. */
export const FELT_BY_SETTING: ReadonlyMap<string, Felt> = new Map(
  GROUPS.flatMap(([felt, names]) => names.split(/\s+/).map((name) => [name, felt] as const)),
);
