import type { Estate } from '../model/estate';

/** The release that a new MAAS commissions and deploys with. */
function defaultSeries(version: string): string {
  const [major, minor] = version.split('.').map((part) => Number.parseInt(part, 10));
  if (major === 3 && minor <= 4) return 'focal';
  return major === 3 && minor === 5 ? 'jammy' : 'noble';
}

/** The settings that are always read, each with what a new MAAS of this version holds. */
export function settingDefaults(version: string): Map<string, string> {
  return new Map([
    ['commissioning_distro_series', defaultSeries(version)],
    ['default_distro_series', defaultSeries(version)],
    ['default_osystem', 'ubuntu'],
    ['default_storage_layout', 'flat'],
    ['dnssec_validation', 'auto'],
    ['enable_disk_erasing_on_release', 'false'],
    ['enable_http_proxy', 'true'],
    ['http_proxy', ''],
    ['kernel_opts', ''],
    ['network_discovery', 'enabled'],
    ['ntp_external_only', 'false'],
    ['ntp_servers', 'ntp.ubuntu.com'],
    ['upstream_dns', ''],
  ]);
}

/** The settings that an estate names, which a read must ask for one by one. */
export function settingsIn(estate: Estate): string[] {
  return estate.all('setting').flatMap(({ attrs }) => attrs.name ?? []);
}
