import type { Estate } from '../model/estate';
import type { MaasClient } from './client';

/**
 * The defaults that MAAS 3.4 to 3.7 share. A later setting is listed too, since an older MAAS refuses its
 * name. `maas_name` is not: it starts as the controller's hostname.
 */
const DEFAULTS = new Map(
  Object.entries({
    active_discovery_interval: 10800,
    allow_only_trusted_transfers: false,
    auto_vlan_creation: true,
    boot_images_auto_import: true,
    boot_images_no_proxy: false,
    completed_intro: false,
    curtin_verbose: true,
    default_boot_interface_link_type: 'auto',
    default_dns_ttl: 30,
    default_min_hwe_kernel: '',
    default_osystem: 'ubuntu',
    default_storage_layout: 'flat',
    disk_erase_with_quick_erase: false,
    disk_erase_with_secure_erase: true,
    dns_trusted_acl: '',
    dnssec_validation: 'auto',
    enable_analytics: true,
    enable_disk_erasing_on_release: false,
    enable_http_proxy: true,
    enable_kernel_crash_dump: false,
    enable_third_party_drivers: true,
    enlist_commissioning: true,
    force_v1_network_yaml: false,
    hardware_sync_interval: '15m',
    http_proxy: '',
    kernel_opts: '',
    maas_auto_ipmi_cipher_suite_id: '3',
    maas_auto_ipmi_k_g_bmc_key: '',
    maas_auto_ipmi_user: 'maas',
    maas_auto_ipmi_user_privilege_level: 'ADMIN',
    maas_auto_ipmi_workaround_flags: '',
    maas_internal_domain: 'maas-internal',
    maas_proxy_port: 8000,
    maas_syslog_port: 5247,
    max_node_commissioning_results: 10,
    max_node_installation_results: 3,
    max_node_release_results: 3,
    max_node_testing_results: 10,
    network_discovery: 'enabled',
    node_timeout: 30,
    ntp_external_only: false,
    ntp_servers: 'ntp.ubuntu.com',
    prefer_v4_proxy: false,
    prometheus_enabled: false,
    prometheus_push_gateway: '',
    prometheus_push_interval: 60,
    promtail_enabled: false,
    promtail_port: 5238,
    release_notifications: true,
    remote_syslog: '',
    session_length: 1209600,
    subnet_ip_exhaustion_threshold_count: 16,
    theme: '',
    tls_cert_expiration_notification_enabled: false,
    tls_cert_expiration_notification_interval: 30,
    upstream_dns: '',
    use_peer_proxy: false,
    use_rack_proxy: true,
    vcenter_datacenter: '',
    vcenter_password: '',
    vcenter_server: '',
    vcenter_username: '',
    windows_kms_host: '',
  }),
);

const SERIES = ['commissioning_distro_series', 'default_distro_series'];

/** The release that a new MAAS commissions and deploys with. */
function defaultSeries(version: string): string {
  const [major, minor] = version.split('.').map((part) => Number.parseInt(part, 10));
  if (major === 3 && minor <= 4) return 'focal';
  return major === 3 && minor === 5 ? 'jammy' : 'noble';
}

/** What a new MAAS of this version holds for a setting, unless that is unknown or depends on the installation. */
export function settingDefault(version: string, name: string): string | undefined {
  if (SERIES.includes(name)) return defaultSeries(version);
  return DEFAULTS.get(name)?.toString();
}

/** The defaults of those of `names` that have one. */
export function settingDefaults(version: string, names: Iterable<string>): Map<string, string> {
  return new Map(
    [...names].flatMap((name) => {
      const value = settingDefault(version, name);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

/** The settings that an estate names, which a read asks for even if MAAS does not list them. */
export function settingsIn(estate: Estate): string[] {
  return estate.all('setting').flatMap(({ attrs }) => attrs.name ?? []);
}

/** The path that asks for one setting. MAAS has no request that lists settings with their values. */
export const settingPath = (name: string): string => `maas/?op=get_config&name=${name}`;

/** The names of this MAAS's settings. It lists them only when it refuses a name. */
export async function readSettingNames(client: Pick<MaasClient, 'getRefusal'>): Promise<string[]> {
  const refusal = await client.getRefusal(settingPath('list_the_settings'));
  const listed = /valid settings are: ([\w, ]+)\)/.exec(refusal)?.[1];
  return listed?.split(', ') ?? ['maas_name', ...SERIES, ...DEFAULTS.keys()];
}
