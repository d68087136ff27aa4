import { checkExactlyOne } from '../check';
import { byHosts, byNobody, LABEL, NAME_IN_MAAS } from '../felt';
import {
  byIdentity,
  byName,
  called,
  kind,
  nameField,
  optional,
  required,
  SYSTEM_IDS,
  withTraits,
} from '../kind';
import { secret, textOrSecret, whyKeptOutOfState } from '../secret';
import { choice, integer, ip, list, ratio, record, set, text, word } from '../values';
import { host, placement } from './machines';
import { nics } from './nodes';

const REPLACES_VM_HOST = byHosts('replaces the VM host, which deletes the records of its VMs', 'always');
const REPLACES_VM = byHosts('destroys the VM and composes another', 'always');
const VM_POWER = byHosts('changes how MAAS reaches its VMs to switch them on and off');
const AT_COMPOSITION = byNobody('it is read only when a new VM is composed');

/** MAAS adds this tag at every write of a VM host. */
export const CONSOLE_TAG = 'pod-console-logging';

export const vmHost = kind({
  doc: 'An LXD or libvirt host. Give either `machine`, which a new host is deployed on, or `address`.',
  section: 'vmHosts',
  file: 'virtual.yaml',
  path: 'pods/',
  fields: {
    name: nameField(word, { writer: 'providerOrApi', secrecy: 'public', felt: NAME_IN_MAAS }),
    type: required(
      choice(['lxd', 'virsh']),
      'Its hypervisor.',
      called('type', { writer: 'provider', secrecy: 'public', felt: REPLACES_VM_HOST }),
    ),
    machine: optional(word, 'The machine that it runs on.', {
      ref: 'machine',
      default: null,
      blind: true,
      writer: 'provider',
      secrecy: 'public',
      felt: REPLACES_VM_HOST,
      providerWritesAs: ['machine'],
    }),
    address: optional(textOrSecret, 'The URL of a hypervisor that already runs.', {
      tf: 'power_address',
      writer: 'provider',
      secrecy: 'mayHoldSecret',
      felt: VM_POWER,
    }),
    // MAAS takes the user from the address, and does not store this one.
    user: optional(text, 'The libvirt user.', {
      tf: 'power_user',
      local: true,
      writer: 'nobody',
      setOnCreateByProvider: true,
      secrecy: 'public',
      felt: VM_POWER,
    }),
    password: optional(secret, 'The libvirt password, or the LXD trust password (provider 2.6).', {
      local: true,
      writer: 'nobody',
      secrecy: 'secret',
      felt: VM_POWER,
      providerWritesAs: ['password', 'power_pass'],
      setOnCreateByProvider: true,
    }),
    certificate: optional(secret, 'The LXD client certificate (provider 2.6).', {
      tf: 'certificate',
      local: true,
      writer: 'nobody',
      secrecy: 'secret',
      felt: VM_POWER,
      setOnCreateByProvider: true,
    }),
    privateKey: optional(secret, "The certificate's key (provider 2.6).", {
      tf: 'key',
      local: true,
      writer: 'nobody',
      secrecy: 'secret',
      felt: VM_POWER,
      setOnCreateByProvider: true,
    }),
    project: optional(word, 'The LXD project (provider 2.6).', {
      tf: 'project',
      writer: 'provider',
      secrecy: 'public',
      felt: VM_POWER,
    }),
    pool: placement.pool,
    zone: placement.zone,
    tags: optional(
      set(word),
      'Its tags.',
      called('tags', {
        default: [],
        canonical: (tags) => (tags as string[]).filter((tag) => tag !== CONSOLE_TAG),
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: LABEL,
      }),
    ),
    cpuOverCommit: optional(
      ratio,
      'Its CPU overcommit ratio.',
      called('cpu_over_commit_ratio', {
        limits: [0, 10],
        default: 1,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: AT_COMPOSITION,
      }),
    ),
    memoryOverCommit: optional(
      ratio,
      'Its memory overcommit ratio.',
      called('memory_over_commit_ratio', {
        limits: [0, 10],
        default: 1,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: AT_COMPOSITION,
      }),
    ),
    macvlanMode: optional(
      choice(['bridge', 'passthru', 'private', 'vepa']),
      'The macvlan mode of its VMs.',
      called('default_macvlan_mode', {
        default: null,
        writer: 'providerOrApi',
        secrecy: 'public',
        felt: AT_COMPOSITION,
      }),
    ),
  },
  identity: ['name'],
  resource: () => 'maas_vm_host',
  whyOnlyRecorded: ({ address }) => whyKeptOutOfState(address),
  importId: byName,
  resourceTypes: ['maas_vm_host'],
  // MAAS names a VM host after the machine that it has just installed.
  matching: {
    ...byIdentity('vmHost'),
    marks: ['identity', { attributes: ['machine'], only: ({ machine }) => machine !== undefined }],
  },
  creation: byHosts('makes MAAS commission the VMs that it finds on the hypervisor', 'always'),
  removal: byHosts('deletes the records of its VMs, and releases the machine that it runs on', 'always'),
  dependents: [{ kind: 'vm', effect: 'deleted', via: 'host' }],
  restore: { never: 'adding a VM host makes MAAS commission the VMs that it finds' },
  check(object) {
    const { isNew } = object;
    if (isNew) checkExactlyOne(object, 'machine', 'address');
  },
});

export const vm = kind({
  doc: 'A virtual machine that MAAS composed. Changing its size replaces it.',
  section: 'vms',
  file: 'virtual.yaml',
  fields: {
    ...host,
    host: required(word, 'Its VM host.', {
      ref: 'vmHost',
      blind: true,
      writer: 'provider',
      secrecy: 'public',
      felt: REPLACES_VM,
      providerWritesAs: ['vm_host'],
    }),
    cores: optional(integer(0), 'Its CPU count.', {
      api: 'cpu_count',
      tf: 'cores',
      blind: true,
      writer: 'provider',
      secrecy: 'public',
      felt: REPLACES_VM,
    }),
    memoryMiB: optional(
      integer(0),
      'Its memory.',
      called('memory', { blind: true, writer: 'provider', secrecy: 'public', felt: REPLACES_VM }),
    ),
    nics: withTraits(nics, { follows: ['status'] }),
    disks: optional(
      list(record({ sizeGB: integer(1), storagePool: word.optional() })),
      'The disks of a new VM.',
      {
        local: true,
        writer: 'nobody',
        secrecy: 'public',
        felt: AT_COMPOSITION,
        providerWritesAs: ['storage_disks'],
        setOnCreateByProvider: true,
      },
    ),
    networks: optional(
      list(record({ name: word, cidr: word.optional(), ip: ip.optional() })),
      'The NICs of a new VM.',
      {
        local: true,
        writer: 'nobody',
        secrecy: 'public',
        felt: AT_COMPOSITION,
        providerWritesAs: ['network_interfaces'],
        setOnCreateByProvider: true,
      },
    ),
  },
  identity: ['hostname'],
  resource: () => 'maas_vm_host_machine',
  importId: ({ id }) => id,
  resourceTypes: ['maas_vm_host_machine'],
  matching: { marks: [{ attributes: ['mac'] }, 'identity'], idSpace: () => SYSTEM_IDS, stateId: 'same' },
  creation: byNobody('the VM is new, and takes only what its host has to spare'),
  removal: byHosts('destroys the VM with its disks', 'always'),
  dependents: [],
  restore: { never: 'it comes back only with its VM host' },
});
