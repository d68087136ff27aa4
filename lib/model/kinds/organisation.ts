import { byName, called, descriptionField, kind, nameField, optional, required } from '../kind';
import { secret } from '../secret';
import { flag, matching, Refusal, set, text, value } from '../values';

/** MAAS's rule for the names of zones and pools. */
const modelName = matching(
  /^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u,
  'a name that MAAS accepts',
  'use letters, digits, spaces, hyphens and underscores',
);

/** MAAS's rule for the names of tags, spaces and fabrics. */
export const slug = matching(
  /^[\p{L}\p{N}_-]+$/u,
  'a name that MAAS accepts',
  'use letters, digits, hyphens and underscores',
);

const grouping = {
  fields: { name: nameField(modelName), description: descriptionField({ tf: 'description' }) },
  identity: ['name'],
  importId: byName,
};

export const zone = kind({
  ...grouping,
  doc: 'A physical zone, such as a rack or a room.',
  section: 'zones',
  path: 'zones/',
  resource: () => 'maas_zone',
});

export const pool = kind({
  ...grouping,
  doc: 'A resource pool.',
  section: 'pools',
  path: 'resourcepools/',
  resource: () => 'maas_resource_pool',
});

export const tag = kind({
  doc: 'A tag. Machines join it through their own `tags`.',
  section: 'tags',
  path: 'tags/',
  fields: {
    name: nameField(slug),
    comment: optional(text, 'Free text.', called('comment', { default: '' })),
    definition: optional(
      text,
      'An XPath that makes the tag automatic: MAAS then chooses its members.',
      called('definition', { default: '' }),
    ),
    kernelOpts: optional(text, 'Kernel options for its members.', called('kernel_opts', { default: '' })),
    exclusive: optional(
      flag,
      'This estate lists every member, so OpenTofu may hold the list and untag all other machines.',
      { local: true, default: false },
    ),
  },
  identity: ['name'],
  resource: () => 'maas_tag',
  importId: ({ id }) => id,
});

export const user = kind({
  doc: 'A local MAAS user.',
  section: 'users',
  path: 'users/',
  fields: {
    name: nameField(matching(/^[\p{L}\p{N}_.@+-]+$/u, 'a user name', 'use letters, digits and . @ + - _'), {
      api: 'username',
    }),
    email: optional(
      matching(/^[^@\s]+@[^@\s]+$/, 'an email address', 'write one such as ops@example.com'),
      'Its email address. The provider needs one.',
      called('email', { default: null }),
    ),
    admin: optional(flag, 'Whether it is an administrator.', {
      api: 'is_superuser',
      tf: 'is_admin',
      default: false,
    }),
    password: optional(secret, 'The password of a new user.', { tf: 'password', local: true }),
  },
  identity: ['name'],
  resource: () => 'maas_user',
  importId: ({ id }) => id,
});

// The refusal does not quote the value, which may be a private key pasted by mistake.
const publicKey = value({ type: 'string' }, (input) =>
  typeof input === 'string' && /^(ssh|ecdsa|sk)-\S+ [A-Za-z\d+/=]+( .*)?$/.test(input.trim())
    ? input.trim()
    : new Refusal('is not a public SSH key', 'paste the one line of a .pub file'),
);

export const sshKeys = kind({
  doc: "Public SSH keys of the API key's owner. The id lists MAAS's ids, joined by slashes.",
  section: 'sshKeys',
  path: 'account/prefs/sshkeys/',
  fields: {
    keys: optional(set(publicKey), 'The keys themselves.', { tf: 'keys' }),
    source: optional(
      matching(/^(lp|gh):\S+$/, 'a key source', 'write lp:NAME or gh:NAME'),
      'A Launchpad or GitHub account to take them from, as `lp:NAME` or `gh:NAME`.',
      { local: true },
    ),
  },
  identity: ['keys'],
  resource: () => 'maas_ssh_keys',
  since: '2.6',
  importId: ({ id }) => id,
});

export const rack = kind({
  doc: 'A rack controller. It registers itself, so it is only ever referred to.',
  section: 'racks',
  path: 'rackcontrollers/',
  fields: { hostname: required(text, 'Its hostname.', { api: 'hostname', fromKey: true }) },
  identity: ['hostname'],
});
