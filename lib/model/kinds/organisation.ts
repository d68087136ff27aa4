import { checkExactlyOne } from '../check';
import { byHosts, byNobody, LABEL, NAME_IN_MAAS, ONLY_IN_CODE, UNUSED } from '../felt';
import { byIdentity, byName, called, descriptionField, kind, nameField, optional, required } from '../kind';
import { secret } from '../secret';
import { flag, matching, Refusal, set, text, value, word } from '../values';

/** MAAS's rule for the names of zones and pools. */
const modelName = matching(
  /^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u,
  'a name that MAAS accepts',
  'use letters, digits, spaces, hyphens and underscores',
);

const tagName = matching(
  /^[\w-]+$/,
  'a name that MAAS accepts',
  'use the letters a to z, digits, hyphens and underscores',
);

/** MAAS's rule for the names of spaces and fabrics. */
export const slug = matching(
  /^[\p{L}\p{N}_-]+$/u,
  'a name that MAAS accepts',
  'use letters, digits, hyphens and underscores',
);

const grouping = {
  fields: {
    name: nameField(modelName, { writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    description: descriptionField({ tf: 'description', writer: 'providerOrApi' }),
  },
  identity: ['name'],
  importId: byName,
};

export const zone = kind({
  ...grouping,
  doc: 'A physical zone, such as a rack or a room.',
  section: 'zones',
  file: 'organisation.yaml',
  path: 'zones/',
  resource: () => 'maas_zone',
  resourceTypes: ['maas_zone'],
  matching: byIdentity('zone'),
  creation: UNUSED,
  removal: byNobody('its machines only move to the default zone'),
  dependents: [
    { kind: 'machine', effect: 'moved', via: 'zone' },
    { kind: 'device', effect: 'moved', via: 'zone' },
    { kind: 'vmHost', effect: 'moved', via: 'zone' },
    { kind: 'vm', effect: 'moved', via: 'zone' },
  ],
  restore: { phase: 'beforeMachines' },
  builtIns: [{ key: 'default', id: '1', attrs: { name: 'default' } }],
});

export const pool = kind({
  ...grouping,
  doc: 'A resource pool.',
  section: 'pools',
  file: 'organisation.yaml',
  path: 'resourcepools/',
  resource: () => 'maas_resource_pool',
  resourceTypes: ['maas_resource_pool'],
  matching: byIdentity('pool'),
  creation: UNUSED,
  removal: byNobody('MAAS deletes only an empty pool'),
  dependents: [
    { kind: 'machine', effect: 'refuses', via: 'pool' },
    { kind: 'vmHost', effect: 'refuses', via: 'pool' },
    { kind: 'vm', effect: 'refuses', via: 'pool' },
  ],
  restore: { phase: 'beforeMachines' },
  builtIns: [{ key: 'default', id: '0', attrs: { name: 'default', description: 'Default pool' } }],
});

export const tag = kind({
  doc: 'A tag. Machines join it through their own `tags`.',
  section: 'tags',
  file: 'organisation.yaml',
  path: 'tags/',
  fields: {
    name: nameField(tagName, { writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    comment: optional(
      text,
      'Free text.',
      called('comment', { default: '', writer: 'providerOrApi', secrecy: 'public', felt: LABEL }),
    ),
    definition: optional(
      text,
      'An XPath that makes the tag automatic: MAAS then chooses its members.',
      called('definition', {
        default: '',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('makes MAAS choose its members anew'),
      }),
    ),
    kernelOpts: optional(
      text,
      'Kernel options for its members.',
      called('kernel_opts', {
        default: '',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the kernel options that its members get when they boot over the network'),
      }),
    ),
    exclusive: optional(
      flag,
      'This estate lists every member, so OpenTofu may hold the list and untag all other machines.',
      { local: true, default: false, writer: 'nobody', secrecy: 'public', felt: ONLY_IN_CODE },
    ),
  },
  identity: ['name'],
  resource: () => 'maas_tag',
  importId: ({ id }) => id,
  resourceTypes: ['maas_tag'],
  matching: byIdentity('tag'),
  creation: byNobody('MAAS reads the tags of a host only when it allocates it or boots it over the network'),
  removal: byHosts('takes the tag, and its kernel options, from its members'),
  dependents: [
    { kind: 'machine', effect: 'cleared', via: 'tags' },
    { kind: 'vm', effect: 'cleared', via: 'tags' },
    { kind: 'device', effect: 'cleared', via: 'tags' },
  ],
  restore: { phase: 'beforeMachines' },
  check({ attrs, report }) {
    if (attrs.exclusive && attrs.definition) {
      report('exclusive', 'MAAS chooses the members of an automatic tag', 'remove exclusive or definition');
    }
  },
});

const ACCOUNT = byNobody('an account of MAAS is no account on any host');

export const user = kind({
  doc: 'A local MAAS user.',
  section: 'users',
  file: 'organisation.yaml',
  path: 'users/',
  fields: {
    name: nameField(word, {
      whenNew: matching(/^[\p{L}\p{N}_.@+-]+$/u, 'a user name', 'use letters, digits and . @ + - _'),
      api: 'username',
      writer: 'provider',
      secrecy: 'public',
      felt: ACCOUNT,
    }),
    email: optional(
      word,
      'Its email address. The provider needs one.',
      called('email', {
        whenNew: matching(/^[^@\s]+@[^@\s]+$/, 'an email address', 'write one such as ops@example.com'),
        default: null,
        writer: 'provider',
        secrecy: 'public',
        felt: ACCOUNT,
      }),
    ),
    admin: optional(flag, 'Whether it is an administrator.', {
      api: 'is_superuser',
      tf: 'is_admin',
      default: false,
      writer: 'provider',
      secrecy: 'public',
      felt: ACCOUNT,
    }),
    password: optional(secret, 'The password of a new user.', {
      tf: 'password',
      local: true,
      writer: 'nobody',
      secrecy: 'secret',
      felt: ACCOUNT,
      setOnCreateByProvider: true,
    }),
  },
  identity: ['name'],
  resource: () => 'maas_user',
  importId: ({ id }) => id,
  resourceTypes: ['maas_user'],
  matching: byIdentity('user'),
  creation: ACCOUNT,
  removal: byNobody('MAAS refuses to delete a user who owns a host or an address'),
  dependents: [],
  restore: { phase: 'users' },
  check({ existing, lookup, isNew, has, report }) {
    if (isNew && !has('password')) report(undefined, 'a new user needs a password', 'add one');
    if (!existing && !lookup && !has('email')) {
      report(
        undefined,
        'the provider needs an email address',
        'add email, or set existing to record the user',
      );
    }
  },
});

// The refusal does not quote the value, which may be a private key pasted by mistake.
const publicKey = value({ type: 'string' }, (input) =>
  typeof input === 'string' && /^(ssh|ecdsa|sk)-\S+ [A-Za-z\d+/=]+( .*)?$/.test(input.trim())
    ? input.trim()
    : new Refusal('is not a public SSH key', 'paste the one line of a .pub file'),
);

const KEYS_AT_INSTALLATION = byNobody('a host gets its keys once, when it is installed');

export const sshKeys = kind({
  doc: "Public SSH keys of the API key's owner. The id lists MAAS's ids, joined by slashes.",
  section: 'sshKeys',
  file: 'organisation.yaml',
  path: 'account/prefs/sshkeys/',
  fields: {
    keys: optional(set(publicKey), 'The keys themselves.', {
      tf: 'keys',
      writer: 'provider',
      secrecy: 'public',
      felt: KEYS_AT_INSTALLATION,
    }),
    source: optional(
      matching(/^(lp|gh):\S+$/, 'a key source', 'write lp:NAME or gh:NAME'),
      'A Launchpad or GitHub account to take them from, as `lp:NAME` or `gh:NAME`.',
      {
        local: true,
        writer: 'nobody',
        secrecy: 'public',
        felt: KEYS_AT_INSTALLATION,
        providerWritesAs: ['keysource'],
        setOnCreateByProvider: true,
      },
    ),
  },
  identity: ['keys'],
  resource: () => 'maas_ssh_keys',
  since: '2.6',
  importId: ({ id }) => id,
  resourceTypes: ['maas_ssh_keys'],
  matching: { ...byIdentity('sshKeys'), stateId: 'own' },
  creation: KEYS_AT_INSTALLATION,
  removal: KEYS_AT_INSTALLATION,
  dependents: [],
  restore: { phase: 'afterDhcp' },
  check(object) {
    const { isNew } = object;
    if (isNew) checkExactlyOne(object, 'keys', 'source');
  },
});

// The refusal does not quote the value, which may be a private key pasted by mistake.
const certificate = value({ type: 'string' }, (input) =>
  typeof input === 'string' && input.includes('-----BEGIN ') && !input.includes('PRIVATE KEY')
    ? input.trim()
    : new Refusal('is not a certificate', 'paste a certificate in PEM form, without its private key'),
);

export const sslKey = kind({
  doc: "A certificate of the API key's owner, which MAAS installs on Windows hosts for WinRM.",
  section: 'sslKeys',
  file: 'organisation.yaml',
  path: 'account/prefs/sslkeys/',
  fields: {
    certificate: required(certificate, 'The certificate, in PEM form.', {
      api: 'key',
      writer: 'api',
      secrecy: 'public',
      felt: KEYS_AT_INSTALLATION,
      replaces: true,
    }),
  },
  identity: ['certificate'],
  resourceTypes: [],
  matching: byIdentity('sslKey'),
  creation: KEYS_AT_INSTALLATION,
  removal: KEYS_AT_INSTALLATION,
  dependents: [],
  restore: { phase: 'afterDhcp' },
  recordedSince: () => 2,
});
