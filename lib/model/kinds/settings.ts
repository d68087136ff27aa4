import { checkExactlyOne } from '../check';
import { AT_INSTALLATION, byHosts, byNobody, NAME_IN_MAAS, WHILE_DISABLED } from '../felt';
import { byIdentity, byName, called, kind, nameField, optional, required } from '../kind';
import { secret, textOrSecret, urlOrSecret, whyKeptOutOfState } from '../secret';
import { flag, matching, set, text, word } from '../values';
import { FELT_BY_SETTING } from './settings-felt';

const PACKAGE_SOURCES = byHosts(
  'changes the package sources that MAAS gives to hosts',
  'everyHost',
  WHILE_DISABLED,
);
const KEYRING = byNobody('it only verifies the images that MAAS downloads');
const IMAGES = byHosts('changes the images that machines boot and install', 'always');

/** The settings that coverage level 1 read. */
const FIRST_SETTINGS = new Set([
  'commissioning_distro_series',
  'default_distro_series',
  'default_osystem',
  'default_storage_layout',
  'dnssec_validation',
  'enable_disk_erasing_on_release',
  'enable_http_proxy',
  'http_proxy',
  'kernel_opts',
  'network_discovery',
  'ntp_external_only',
  'ntp_servers',
  'upstream_dns',
]);

export const setting = kind({
  doc: 'A global setting of MAAS, such as `upstream_dns`.',
  section: 'settings',
  file: 'settings.yaml',
  fields: {
    name: nameField(matching(/^[a-z]\w*$/, "a setting's name", 'write one such as upstream_dns'), {
      tf: 'key',
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes another setting, which can reach every host', 'everyHost'),
    }),
    value: required(
      textOrSecret,
      'Its value, as text.',
      called('value', {
        writer: 'providerOrApi',
        canonical: (value) =>
          typeof value === 'string' && /^(true|false)$/i.test(value) ? value.toLowerCase() : value,
        secrecy: 'mayHoldSecret',
        felt: byHosts('changes a setting that can reach every host', 'everyHost'),
      }),
    ),
  },
  identity: ['name'],
  resource: () => 'maas_configuration',
  since: '2.6',
  resourceTypes: ['maas_configuration'],
  matching: { ...byIdentity('setting'), stateId: 'own' },
  creation: byHosts('changes a setting that can reach every host', 'everyHost'),
  removal: byHosts('puts a setting that can reach every host back to its default', 'everyHost'),
  feltByName: FELT_BY_SETTING,
  dependents: [],
  // MAAS checks some settings against its images.
  restore: { phase: 'beforeDhcp' },
  shorthand: 'value',
  recordedSince: ({ name = '' }) => (FIRST_SETTINGS.has(name) ? 1 : 2),
});

export const repository = kind({
  doc: 'An APT repository for deployed machines.',
  section: 'repositories',
  file: 'settings.yaml',
  path: 'package-repositories/',
  fields: {
    name: nameField(word, { writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    url: required(
      urlOrSecret,
      'Where it is.',
      called('url', { writer: 'providerOrApi', secrecy: 'mayHoldSecret', felt: PACKAGE_SOURCES }),
    ),
    arches: optional(
      set(word),
      'The architectures that use it.',
      called('arches', { writer: 'providerOrApi', secrecy: 'public', felt: PACKAGE_SOURCES }),
    ),
    distributions: optional(
      set(word),
      'Its distributions.',
      called('distributions', {
        default: [],
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: PACKAGE_SOURCES,
      }),
    ),
    components: optional(
      set(word),
      'Its components.',
      called('components', {
        default: [],
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: PACKAGE_SOURCES,
      }),
    ),
    disabledComponents: optional(
      set(word),
      'Components of an Ubuntu archive to leave out.',
      called('disabled_components', {
        default: [],
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: PACKAGE_SOURCES,
      }),
    ),
    disabledPockets: optional(
      set(word),
      'Pockets of an Ubuntu archive to leave out.',
      called('disabled_pockets', {
        default: [],
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: PACKAGE_SOURCES,
      }),
    ),
    disableSources: optional(
      flag,
      'Leaves out deb-src lines.',
      called('disable_sources', {
        default: true,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: PACKAGE_SOURCES,
      }),
    ),
    enabled: optional(
      flag,
      'Whether it is in use.',
      called('enabled', { default: true, writer: 'providerOrApi', secrecy: 'public', felt: PACKAGE_SOURCES }),
    ),
    signingKey: optional(
      text,
      'Its public GPG key.',
      called('key', { default: '', writer: 'providerOrApi', secrecy: 'public', felt: PACKAGE_SOURCES }),
    ),
  },
  identity: ['name'],
  resource: () => 'maas_package_repository',
  since: '2.6',
  whyOnlyRecorded: ({ url }) => whyKeptOutOfState(url),
  importId: byName,
  resourceTypes: ['maas_package_repository'],
  matching: byIdentity('repository'),
  creation: byNobody('it takes no package source away from any host'),
  removal: PACKAGE_SOURCES,
  dependents: [],
  restore: { phase: 'afterDhcp' },
  check({ attrs, report }) {
    if (attrs.components?.length && attrs.disabledComponents?.length) {
      report('disabledComponents', 'it has both components and disabledComponents', 'give one of the two');
    }
  },
  builtIns: [
    {
      key: 'main_archive',
      id: '1',
      attrs: { name: 'main_archive', url: 'http://archive.ubuntu.com/ubuntu', arches: ['amd64', 'i386'] },
    },
    {
      key: 'ports_archive',
      id: '2',
      attrs: {
        name: 'ports_archive',
        url: 'http://ports.ubuntu.com/ubuntu-ports',
        arches: ['arm64', 'armhf', 'ppc64el', 's390x'],
      },
    },
  ],
});

export const bootSource = kind({
  doc: 'Where MAAS gets its images. The provider can manage it only while MAAS has exactly one.',
  section: 'bootSources',
  file: 'settings.yaml',
  path: 'boot-sources/',
  fields: {
    url: required(
      urlOrSecret,
      'The simplestreams mirror.',
      called('url', {
        writer: 'providerOrApi',
        secrecy: 'mayHoldSecret',
        felt: byHosts('changes the images that every machine boots and installs', 'always'),
      }),
    ),
    keyringFilename: optional(
      text,
      'A keyring on the controller.',
      called('keyring_filename', { default: '', writer: 'providerOrApi', secrecy: 'public', felt: KEYRING }),
    ),
    keyringData: optional(
      text,
      'A public keyring, in base64.',
      called('keyring_data', {
        default: '',
        cannotBeCleared: 'remove the boot source and apply, then add it again',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: KEYRING,
      }),
    ),
  },
  identity: ['url'],
  resource: () => 'maas_boot_source',
  resourceTypes: ['maas_boot_source'],
  matching: byIdentity('bootSource'),
  creation: byHosts('overwrites the source of the images that every machine boots and installs', 'always'),
  removal: byHosts('changes the images that every machine boots and installs', 'always'),
  dependents: [{ kind: 'bootSelection', effect: 'deleted', via: 'parent' }],
  restore: { phase: 'afterDhcp' },
  check(object) {
    const { isNew } = object;
    if (isNew) checkExactlyOne(object, 'keyringFilename', 'keyringData');
  },
});

// No importId: before provider 2.7 an imported selection fails every plan.
export const bootSelection = kind({
  doc: 'A release to keep in sync from a boot source.',
  section: 'selections',
  file: 'settings.yaml',
  parent: 'bootSource',
  path: 'boot-sources/{parent}/selections/',
  fields: {
    os: optional(
      word,
      'The operating system.',
      called('os', { default: 'ubuntu', writer: 'providerOrApi', secrecy: 'public', felt: IMAGES }),
    ),
    release: required(
      word,
      'The release, such as `noble`.',
      called('release', { fromKey: true, writer: 'providerOrApi', secrecy: 'public', felt: IMAGES }),
    ),
    arches: optional(
      set(word),
      'Its architectures.',
      called('arches', { default: ['amd64'], writer: 'providerOrApi', secrecy: 'public', felt: IMAGES }),
    ),
    subarches: optional(
      set(word),
      'Its sub-architectures.',
      called('subarches', { default: ['*'], writer: 'providerOrApi', secrecy: 'public', felt: IMAGES }),
    ),
    labels: optional(
      set(word),
      'Its labels.',
      called('labels', { default: ['*'], writer: 'providerOrApi', secrecy: 'public', felt: IMAGES }),
    ),
  },
  identity: ['os', 'release'],
  resource: () => 'maas_boot_source_selection',
  resourceTypes: ['maas_boot_source_selection'],
  matching: byIdentity('bootSelection'),
  creation: byNobody('it only adds images'),
  removal: byHosts('deletes images that machines boot and install', 'always'),
  dependents: [],
  restore: { phase: 'afterDhcp' },
});

export const licenseKey = kind({
  doc: 'The license key that MAAS installs a release with. Its id is `OS/RELEASE`.',
  section: 'licenseKeys',
  file: 'settings.yaml',
  path: 'license-keys/',
  fields: {
    os: required(word, 'The operating system, such as `windows`.', {
      api: 'osystem',
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_INSTALLATION,
    }),
    release: required(word, 'The release, such as `win2022`.', {
      api: 'distro_series',
      fromKey: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_INSTALLATION,
    }),
    licenseKey: required(secret, 'The key.', {
      api: 'license_key',
      writer: 'api',
      secrecy: 'secret',
      felt: AT_INSTALLATION,
    }),
  },
  identity: ['os', 'release'],
  resourceTypes: [],
  matching: byIdentity('licenseKey'),
  creation: AT_INSTALLATION,
  removal: AT_INSTALLATION,
  dependents: [],
  // MAAS takes a key only for a release whose image it has.
  restore: { phase: 'afterDhcp' },
  recordedSince: () => 2,
});
