import { ASPECTS, called, descriptionField, kind, optional, required } from '../kind';
import { power } from '../power';
import { architecture, choice, flag, hostname, integer, ip, mac, record, set, text, word } from '../values';

/** Where a node sits. Left out, OpenTofu follows whatever MAAS holds. */
export const placement = {
  pool: optional(word, 'Its resource pool.', called('pool', { ref: 'pool', default: 'default' })),
  zone: optional(word, 'Its zone.', called('zone', { ref: 'zone', default: 'default' })),
  domain: optional(word, 'Its DNS domain.', called('domain', { ref: 'domain', default: 'maas' })),
};

const hostnameField = required(hostname, 'Its hostname.', called('hostname', { fromKey: true }));

/** What physical and virtual machines share. */
export const host = {
  hostname: hostnameField,
  mac: optional(mac, 'The MAC of the NIC that it boots from.'),
  ip: optional(ip, 'Its main address. A deployment gives it this one.'),
  role: optional(word, 'Your own label, for outputs and hand-offs.', { local: true }),
  ...placement,
  tags: optional(set(word), 'The manual tags that it has.', { ref: 'tag', default: [] }),
  status: optional(word, 'Its status when last recorded, such as `Deployed`.', { api: 'status_name' }),
  os: optional(word, 'What it runs, such as `ubuntu/noble`.'),
  kernel: optional(word, 'The kernel that it was deployed with.', { api: 'hwe_kernel' }),
  locked: optional(flag, 'Whether MAAS refuses changes to it.', { api: 'locked', default: false }),
  description: descriptionField(),
};

const installation = {
  series: optional(word, 'The release to install, such as `noble`.', { local: true }),
  kernel: optional(word, 'The kernel, such as `hwe-24.04`.', { local: true }),
  userData: optional(text, 'cloud-init user data. It is stored in state, so keep secrets out.', {
    local: true,
  }),
  userDataFile: optional(word, 'A file that holds the user data, relative to the project.', { local: true }),
  ephemeral: optional(flag, 'Runs from memory and leaves the disks alone.', { local: true }),
  hardwareSync: optional(flag, 'The host keeps reporting its hardware.', { local: true }),
  afterDeploy: optional(text, 'A shell command to run here each time that the host has been installed.', {
    local: true,
  }),
};

const deploy = record({
  series: installation.series.schema.optional(),
  kernel: installation.kernel.schema.optional(),
  userData: installation.userData.schema.optional(),
  userDataFile: installation.userDataFile.schema.optional(),
  ephemeral: installation.ephemeral.schema.optional(),
  hardwareSync: installation.hardwareSync.schema.optional(),
  afterDeploy: installation.afterDeploy.schema.optional(),
});

export const machine = kind({
  doc: 'A physical machine. Its key is unique across groups.',
  section: 'machines',
  path: 'machines/',
  fields: {
    group: required(word, 'Its group: the name of the `for_each` resource.', { local: true }),
    ...host,
    architecture: optional(
      architecture,
      'Its architecture.',
      called('architecture', { default: 'amd64/generic' }),
    ),
    minKernel: optional(
      text,
      'The oldest kernel that it may run.',
      called('min_hwe_kernel', { default: '' }),
    ),
    power: optional(power, 'How MAAS switches it on and off.', { default: { type: 'manual' }, blind: true }),
    cores: optional(integer(0), 'Its CPU count, as recorded.', { api: 'cpu_count' }),
    memoryMiB: optional(integer(0), 'Its memory, as recorded.', { api: 'memory' }),
    manage: optional(set(choice(ASPECTS)), 'The recorded parts that OpenTofu manages too.', {
      local: true,
      default: [],
    }),
    deploy: optional(deploy, 'The operating system to install, unless it is Deployed already.', {
      local: true,
    }),
  },
  identity: ['hostname'],
  resource: () => 'maas_machine',
  // System ids are random, so a stale one finds nothing; any other spelling lists every machine.
  importId: ({ id }) => id,
});

export const deployment = kind({
  doc: 'An installed operating system, on a named machine or on any that meets the constraints.',
  section: 'deployments',
  fields: {
    machine: optional(word, 'The machine to install.', { ref: 'machine', local: true }),
    pool: optional(word, 'Constraint: its pool.', { ref: 'pool', local: true }),
    zone: optional(word, 'Constraint: its zone.', { ref: 'zone', local: true }),
    tags: optional(set(word), 'Constraint: tags that it has.', { ref: 'tag', local: true }),
    minCores: optional(integer(1), 'Constraint: its least CPU count.', { local: true }),
    minMemoryMiB: optional(integer(1), 'Constraint: its least memory.', { local: true }),
    architecture: optional(architecture, 'Constraint: its architecture. Needs provider 2.7.', {
      local: true,
    }),
    ...installation,
  },
  identity: ['machine'],
  resource: () => 'maas_instance',
  importId: ({ id }) => id,
});

export const device = kind({
  doc: 'Something on the network that MAAS names but does not deploy, such as a PDU.',
  section: 'devices',
  path: 'devices/',
  fields: {
    hostname: hostnameField,
    macs: required(set(mac), 'The MACs of its NICs.'),
    ips: optional(set(ip), 'Its addresses, as recorded.', { default: [] }),
    description: descriptionField({ tf: 'description' }),
    zone: placement.zone,
    domain: placement.domain,
  },
  identity: ['hostname'],
  resource: () => 'maas_device',
  importId: ({ id }) => id,
});
