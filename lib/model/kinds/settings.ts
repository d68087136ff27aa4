import { byName, called, descriptionField, kind, nameField, optional, required } from '../kind';
import { textOrSecret, urlOrSecret } from '../secret';
import { choice, flag, matching, set, text, word } from '../values';

export const setting = kind({
  doc: 'A global setting of MAAS, such as `upstream_dns`.',
  section: 'settings',
  fields: {
    name: nameField(matching(/^[a-z]\w*$/, "a setting's name", 'write one such as upstream_dns'), {
      tf: 'key',
    }),
    value: required(textOrSecret, 'Its value, as text.', called('value')),
  },
  identity: ['name'],
  resource: () => 'maas_configuration',
  since: '2.6',
});

export const repository = kind({
  doc: 'An APT repository for deployed machines.',
  section: 'repositories',
  path: 'package-repositories/',
  fields: {
    name: nameField(),
    url: required(urlOrSecret, 'Where it is.', called('url')),
    arches: optional(set(word), 'The architectures that use it.', called('arches')),
    distributions: optional(set(word), 'Its distributions.', called('distributions', { default: [] })),
    components: optional(set(word), 'Its components.', called('components', { default: [] })),
    disabledComponents: optional(
      set(word),
      'Components of an Ubuntu archive to leave out.',
      called('disabled_components', { default: [] }),
    ),
    disabledPockets: optional(
      set(word),
      'Pockets of an Ubuntu archive to leave out.',
      called('disabled_pockets', { default: [] }),
    ),
    disableSources: optional(flag, 'Leaves out deb-src lines.', called('disable_sources', { default: true })),
    enabled: optional(flag, 'Whether it is in use.', called('enabled', { default: true })),
    signingKey: optional(text, 'Its public GPG key.', called('key', { default: '' })),
  },
  identity: ['name'],
  resource: () => 'maas_package_repository',
  since: '2.6',
  importId: byName,
});

export const script = kind({
  doc: 'A commissioning, testing or release script.',
  section: 'scripts',
  path: 'scripts/',
  fields: {
    name: nameField(word, { tf: undefined }),
    content: required(text, 'The script. A new one names itself in its MAAS metadata block.'),
    type: optional(
      choice(['commissioning', 'testing', 'release']),
      'When it runs; the metadata block sets it.',
    ),
    description: descriptionField({ default: undefined }),
  },
  identity: ['name'],
  resource: () => 'maas_node_script',
  since: '2.6',
  importId: byName,
});

export const bootSource = kind({
  doc: 'Where MAAS gets its images. The provider can manage it only while MAAS has exactly one.',
  section: 'bootSources',
  path: 'boot-sources/',
  fields: {
    url: required(urlOrSecret, 'The simplestreams mirror.', called('url')),
    keyringFilename: optional(
      text,
      'A keyring on the controller.',
      called('keyring_filename', { default: '' }),
    ),
    keyringData: optional(text, 'A public keyring, in base64.', called('keyring_data', { default: '' })),
  },
  identity: ['url'],
  resource: () => 'maas_boot_source',
});

// No importId: before provider 2.7 an imported selection fails every plan.
export const bootSelection = kind({
  doc: 'A release to keep in sync from a boot source.',
  section: 'selections',
  parent: 'bootSource',
  path: 'boot-sources/{parent}/selections/',
  fields: {
    os: optional(word, 'The operating system.', called('os', { default: 'ubuntu' })),
    release: required(word, 'The release, such as `noble`.', called('release', { fromKey: true })),
    arches: optional(set(word), 'Its architectures.', called('arches', { default: ['amd64'] })),
    subarches: optional(set(word), 'Its sub-architectures.', called('subarches', { default: ['*'] })),
    labels: optional(set(word), 'Its labels.', called('labels', { default: ['*'] })),
  },
  identity: ['os', 'release'],
  resource: () => 'maas_boot_source_selection',
});
