import { AT_INSTALLATION, byHosts, byNobody, ONLY_IN_CODE, ONLY_REPORTED } from '../felt';
import {
  ASPECTS,
  byIdentity,
  called,
  descriptionField,
  kind,
  MACHINE_FILE,
  optional,
  required,
  SYSTEM_IDS,
} from '../kind';
import { power } from '../power';
import { architecture, choice, flag, hostname, integer, ip, mac, record, set, text, word } from '../values';

/** Where a node sits. Left out, OpenTofu follows whatever MAAS holds. */
export const placement = {
  pool: optional(
    word,
    'Its resource pool.',
    called('pool', {
      ref: 'pool',
      default: 'default',
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byNobody('a pool decides only who may use a machine'),
    }),
  ),
  zone: optional(
    word,
    'Its zone.',
    called('zone', {
      ref: 'zone',
      default: 'default',
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byNobody('a zone only groups machines'),
    }),
  ),
  domain: optional(
    word,
    'Its DNS domain.',
    called('domain', {
      ref: 'domain',
      default: 'maas',
      writer: 'providerOrApi',
      secrecy: 'public',
      felt: byHosts('changes its DNS name'),
    }),
  ),
};

const hostnameField = required(
  hostname,
  'Its hostname.',
  called('hostname', {
    fromKey: true,
    writer: 'providerOrApi',
    secrecy: 'public',
    felt: byHosts('changes its DNS name'),
  }),
);

/** What physical and virtual machines share. */
export const host = {
  hostname: hostnameField,
  mac: optional(mac, 'The MAC of the NIC that it boots from.', {
    writer: 'nobody',
    secrecy: 'public',
    felt: byHosts('changes which NIC MAAS expects it to boot from'),
  }),
  ip: optional(ip, 'Its main address. A deployment gives it this one.', {
    writer: 'nobody',
    secrecy: 'public',
    felt: byHosts('changes the address of the host'),
  }),
  role: optional(word, 'Your own label, for outputs and hand-offs.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: ONLY_IN_CODE,
  }),
  ...placement,
  tags: optional(set(word), 'The manual tags that it has.', {
    ref: 'tag',
    default: [],
    writer: 'api',
    secrecy: 'public',
    felt: byNobody('MAAS reads the tags of a host only when it allocates it or boots it over the network'),
  }),
  status: optional(word, 'Its status when last recorded, such as `Deployed`.', {
    api: 'status_name',
    writer: 'nobody',
    secrecy: 'public',
    felt: ONLY_REPORTED,
  }),
  os: optional(word, 'What it runs, such as `ubuntu/noble`.', {
    writer: 'nobody',
    secrecy: 'public',
    felt: ONLY_REPORTED,
  }),
  kernel: optional(word, 'The kernel that it was deployed with.', {
    api: 'hwe_kernel',
    writer: 'nobody',
    secrecy: 'public',
    felt: ONLY_REPORTED,
  }),
  locked: optional(flag, 'Whether MAAS refuses changes to it.', {
    api: 'locked',
    default: false,
    writer: 'api',
    secrecy: 'public',
    felt: byNobody('a lock decides only what MAAS lets its users do'),
  }),
  description: descriptionField({ writer: 'api' }),
};

const AT_ALLOCATION = byNobody('it is read only when a machine is chosen for a new installation');

const installation = {
  series: optional(word, 'The release to install, such as `noble`.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  kernel: optional(word, 'The kernel, such as `hwe-24.04`.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  userData: optional(text, 'cloud-init user data. It is stored in state, so keep secrets out.', {
    local: true,
    writer: 'nobody',
    secrecy: 'mayHoldSecret',
    felt: AT_INSTALLATION,
  }),
  userDataFile: optional(word, 'A file that holds the user data, relative to the project.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  ephemeral: optional(flag, 'Runs from memory and leaves the disks alone.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  hardwareSync: optional(flag, 'The host keeps reporting its hardware.', {
    local: true,
    writer: 'nobody',
    secrecy: 'public',
    felt: AT_INSTALLATION,
  }),
  afterDeploy: optional(text, 'A shell command to run here each time that the host has been installed.', {
    local: true,
    writer: 'nobody',
    secrecy: 'mayHoldSecret',
    felt: byNobody('it runs only after the next installation'),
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
  file: MACHINE_FILE,
  path: 'machines/',
  fields: {
    group: required(word, 'Its group: the name of the `for_each` resource.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_IN_CODE,
    }),
    ...host,
    mac: { ...host.mac, providerWritesAs: ['pxe_mac_address'], setOnCreateByProvider: true },
    architecture: optional(
      architecture,
      'Its architecture.',
      called('architecture', {
        default: 'amd64/generic',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: byHosts('changes the boot loader and the kernel that MAAS offers it'),
      }),
    ),
    minKernel: optional(
      text,
      'The oldest kernel that it may run.',
      called('min_hwe_kernel', {
        default: '',
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: AT_INSTALLATION,
      }),
    ),
    power: optional(power, 'How MAAS switches it on and off.', {
      default: { type: 'manual' },
      blind: true,
      writer: 'api',
      secrecy: 'mayHoldSecret',
      felt: byHosts('changes which BMC or outlet MAAS switches for it'),
      providerWritesAs: ['power_parameters', 'power_type'],
      setOnCreateByProvider: true,
    }),
    cores: optional(integer(0), 'Its CPU count, as recorded.', {
      api: 'cpu_count',
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_REPORTED,
    }),
    memoryMiB: optional(integer(0), 'Its memory, as recorded.', {
      api: 'memory',
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_REPORTED,
    }),
    manage: optional(set(choice(ASPECTS)), 'The recorded parts that OpenTofu manages too.', {
      local: true,
      default: [],
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_IN_CODE,
    }),
    deploy: optional(deploy, 'The operating system to install, unless it is Deployed already.', {
      local: true,
      writer: 'nobody',
      secrecy: 'mayHoldSecret',
      felt: byHosts('installs the host when it is added, and releases the host when it is removed'),
    }),
  },
  identity: ['hostname'],
  resource: () => 'maas_machine',
  // System ids are random, so a stale one finds nothing; any other spelling lists every machine.
  importId: ({ id }) => id,
  resourceTypes: ['maas_machine'],
  matching: { marks: [{ attributes: ['mac'] }, 'identity'], idSpace: () => SYSTEM_IDS, stateId: 'same' },
  creation: byNobody('MAAS refuses a MAC that it knows, so it boots only a host that is new to it'),
  removal: byHosts(
    'frees the addresses and the name of the host, and MAAS takes it over at its next network boot',
  ),
  dependents: [
    { kind: 'vmHost', effect: 'refuses', via: 'machine' },
    { kind: 'interface', effect: 'deleted', via: 'parent' },
    { kind: 'disk', effect: 'deleted', via: 'parent' },
    { kind: 'raid', effect: 'deleted', via: 'parent' },
    { kind: 'volumeGroup', effect: 'deleted', via: 'parent' },
    { kind: 'deployment', effect: 'deleted', via: 'machine' },
    { kind: 'dhcpSnippet', effect: 'deleted', via: 'machine' },
  ],
  restore: { phase: 'machines' },
});

export const deployment = kind({
  doc: 'An installed operating system, on a named machine or on any that meets the constraints.',
  section: 'deployments',
  file: 'deployments.yaml',
  fields: {
    machine: optional(word, 'The machine to install.', {
      ref: 'machine',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    pool: optional(word, 'Constraint: its pool.', {
      ref: 'pool',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    zone: optional(word, 'Constraint: its zone.', {
      ref: 'zone',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    tags: optional(set(word), 'Constraint: tags that it has.', {
      ref: 'tag',
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    minCores: optional(integer(1), 'Constraint: its least CPU count.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    minMemoryMiB: optional(integer(1), 'Constraint: its least memory.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    architecture: optional(architecture, 'Constraint: its architecture. Needs provider 2.7.', {
      local: true,
      writer: 'nobody',
      secrecy: 'public',
      felt: AT_ALLOCATION,
    }),
    ...installation,
  },
  identity: ['machine'],
  resource: () => 'maas_instance',
  importId: ({ id }) => id,
  resourceTypes: ['maas_instance'],
  matching: { ...byIdentity(SYSTEM_IDS), stateId: 'own' },
  creation: byNobody('MAAS installs only a machine that is not in use'),
  removal: byHosts('releases the host, which powers it off and can erase its disks'),
  dependents: [],
  restore: { never: 'installing a host again would erase it' },
});

export const device = kind({
  doc: 'Something on the network that MAAS names but does not deploy, such as a PDU.',
  section: 'devices',
  file: 'devices.yaml',
  path: 'devices/',
  fields: {
    hostname: hostnameField,
    macs: required(set(mac), 'The MACs of its NICs.', {
      writer: 'provider',
      secrecy: 'public',
      felt: byHosts('deletes its interfaces and makes them again, which frees their addresses'),
      providerWritesAs: ['network_interfaces'],
    }),
    ips: optional(set(ip), 'Its addresses, as recorded.', {
      default: [],
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_REPORTED,
    }),
    description: descriptionField({ tf: 'description', writer: 'providerOrApi' }),
    zone: placement.zone,
    domain: placement.domain,
  },
  identity: ['hostname'],
  resource: () => 'maas_device',
  importId: ({ id }) => id,
  resourceTypes: ['maas_device'],
  matching: byIdentity(SYSTEM_IDS),
  creation: byNobody('it takes no name or address from anything else'),
  removal: byHosts('frees its addresses, and stops its name from resolving'),
  dependents: [],
  restore: { phase: 'beforeMachines' },
});
