import { badRequest } from './errors';
import type { Form } from './form';
import { type Call, collection, PlainText, type Routes, withUri } from './routing';
import type { Store } from './store';
import type { Json, Repository } from './types';

const DEFAULTS: Json = {
  maas_name: 'maas',
  theme: '',
  kernel_opts: null,
  enable_http_proxy: true,
  maas_proxy_port: 8000,
  use_peer_proxy: false,
  prefer_v4_proxy: false,
  http_proxy: null,
  default_dns_ttl: 30,
  upstream_dns: null,
  dnssec_validation: 'auto',
  maas_internal_domain: 'maas-internal',
  dns_trusted_acl: null,
  ntp_servers: 'ntp.ubuntu.com',
  ntp_external_only: false,
  allow_only_trusted_transfers: false,
  remote_syslog: null,
  maas_syslog_port: 5247,
  network_discovery: 'enabled',
  active_discovery_interval: 10800,
  default_boot_interface_link_type: 'auto',
  default_osystem: 'ubuntu',
  default_distro_series: 'noble',
  default_min_hwe_kernel: '',
  enable_kernel_crash_dump: false,
  default_storage_layout: 'flat',
  commissioning_distro_series: 'noble',
  enable_third_party_drivers: true,
  windows_kms_host: null,
  enable_disk_erasing_on_release: false,
  disk_erase_with_secure_erase: true,
  disk_erase_with_quick_erase: false,
  boot_images_auto_import: true,
  boot_images_no_proxy: false,
  curtin_verbose: true,
  force_v1_network_yaml: false,
  enable_analytics: true,
  completed_intro: false,
  max_node_commissioning_results: 10,
  max_node_testing_results: 10,
  max_node_installation_results: 3,
  max_node_release_results: 3,
  subnet_ip_exhaustion_threshold_count: 16,
  release_notifications: true,
  use_rack_proxy: true,
  node_timeout: 30,
  prometheus_enabled: false,
  prometheus_push_gateway: null,
  prometheus_push_interval: 60,
  promtail_enabled: false,
  promtail_port: 5238,
  enlist_commissioning: true,
  maas_auto_ipmi_user: 'maas',
  maas_auto_ipmi_user_privilege_level: 'ADMIN',
  maas_auto_ipmi_k_g_bmc_key: '',
  maas_auto_ipmi_cipher_suite_id: '3',
  maas_auto_ipmi_workaround_flags: null,
  vcenter_server: '',
  vcenter_username: '',
  vcenter_password: '',
  vcenter_datacenter: '',
  hardware_sync_interval: '15m',
  tls_cert_expiration_notification_enabled: false,
  tls_cert_expiration_notification_interval: 30,
  session_length: 1209600,
  auto_vlan_creation: true,
};

const CHOICES: Record<string, string[]> = {
  dnssec_validation: ['auto', 'yes', 'no'],
  network_discovery: ['enabled', 'disabled'],
  default_storage_layout: ['bcache', 'blank', 'custom', 'flat', 'lvm', 'vmfs6', 'vmfs7'],
};

const BUILT_IN_REPOSITORIES = ['main_archive', 'ports_archive'];
const REPOSITORY_LISTS = ['arches', 'components', 'disabled_components', 'disabled_pockets', 'distributions'];

export const setting = (store: Store, name: string): unknown =>
  store.config.has(name) ? store.config.get(name) : DEFAULTS[name];

/** Of those above, MAAS 3.4 lacks these. */
const LATER_SETTINGS = [
  'allow_only_trusted_transfers',
  'default_boot_interface_link_type',
  'enable_kernel_crash_dump',
  'max_node_release_results',
];

function settingName(store: Store, form: Form): string {
  const names = Object.keys(DEFAULTS).filter((known) => store.since(5) || !LATER_SETTINGS.includes(known));
  const name = form.text('name');
  if (!name) throw badRequest('No provided name!');
  if (names.includes(name)) return name;
  const valid = names.join(', ');
  throw badRequest({ [name]: [`${name} is not a valid config setting (valid settings are: ${valid}).`] });
}

function readValue(form: Form, name: string): unknown {
  if (name in CHOICES) return form.oneOf('value', CHOICES[name]) ?? DEFAULTS[name];
  if (typeof DEFAULTS[name] === 'boolean') return form.flag('value');
  return typeof DEFAULTS[name] === 'number' ? form.nullableInteger('value') : form.text('value');
}

function setConfig({ store, form }: Call): PlainText {
  const name = settingName(store, form);
  if (!form.has('value')) throw badRequest('No provided value!');
  const value = readValue(form, name);
  form.check();
  store.config.set(name, value);
  return new PlainText('OK');
}

function saveRepository({ store, form }: Call, existing?: Repository): Repository {
  const blank = Object.fromEntries(REPOSITORY_LISTS.map((key) => [key, []]));
  const lists = REPOSITORY_LISTS.filter((key) => form.has(key)).map((key) => [key, form.words(key)]);
  const values = {
    ...(existing ?? { ...blank, arches: ['amd64', 'i386'] }),
    ...(Object.fromEntries(lists) as Json),
    name: form.uniqueName('Package repository', store.repositories.all(), existing),
    url: form.required('url', existing?.url),
    key: form.text('key') ?? existing?.key ?? '',
    enabled: form.flag('enabled') ?? existing?.enabled ?? true,
    disable_sources: form.flag('disable_sources') ?? existing?.disable_sources ?? false,
  };
  if (values.url && !/^(https?:\/\/|ftps?:\/\/|ppa:)\S+$/.test(values.url)) {
    form.fail('url', 'Enter a valid repository URL or PPA location.');
  }
  for (const key of ['components', 'distributions']) {
    if (form.all(key).includes(''))
      form.fail(key, 'Item 1 in the array did not validate: This field cannot be blank.');
  }
  const isArchive = BUILT_IN_REPOSITORIES.includes(existing?.name ?? '');
  if (isArchive && form.words('components')?.length) {
    form.fail(
      'components',
      'This is a default Ubuntu repository. Please update disabled_components instead.',
    );
  }
  if (!isArchive && form.words('disabled_components')?.length) {
    form.fail('disabled_components', 'This is a custom repository. Please update components instead.');
  }
  form.check();
  return store.repositories.save(values, existing);
}

export const settingRoutes: Routes = {
  'GET version/': ({ store }) => store.version,
  'GET maas/ get_config': ({ store, query }) => setting(store, settingName(store, query)),
  'POST maas/ set_config': setConfig,
  ...collection<Repository>('package-repositories/', 'package-repositories/{id}/', {
    list: ({ store }) => store.repositories.all(),
    find: ({ store, params }) => store.repositories.get(params[0]),
    render: (repository) => withUri(repository, `package-repositories/${repository.id}/`),
    save: saveRepository,
    remove(repository, { store }) {
      if (BUILT_IN_REPOSITORIES.includes(repository.name))
        throw badRequest('Cannot delete default Ubuntu archives.');
      store.repositories.delete(repository);
    },
  }),
};
