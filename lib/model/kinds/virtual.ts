import { byName, called, kind, nameField, optional, required } from '../kind';
import { secret, textOrSecret } from '../secret';
import { choice, integer, ip, list, ratio, record, set, text, word } from '../values';
import { host, placement } from './machines';

export const vmHost = kind({
  doc: 'An LXD or libvirt host. Give either `machine`, which a new host is deployed on, or `address`.',
  section: 'vmHosts',
  path: 'pods/',
  fields: {
    name: nameField(),
    type: required(choice(['lxd', 'virsh']), 'Its hypervisor.', called('type')),
    machine: optional(word, 'The machine that it runs on.', { ref: 'machine', default: null, blind: true }),
    address: optional(textOrSecret, 'The URL of a hypervisor that already runs.', { tf: 'power_address' }),
    user: optional(text, 'The libvirt user.', { tf: 'power_user', blind: true }),
    password: optional(secret, 'The libvirt password, or the LXD trust password (provider 2.6).', {
      local: true,
    }),
    certificate: optional(secret, 'The LXD client certificate (provider 2.6).', {
      tf: 'certificate',
      local: true,
    }),
    privateKey: optional(secret, "The certificate's key (provider 2.6).", { tf: 'key', local: true }),
    project: optional(word, 'The LXD project (provider 2.6).', { tf: 'project' }),
    pool: placement.pool,
    zone: placement.zone,
    tags: optional(set(word), 'Its tags.', called('tags', { default: [] })),
    cpuOverCommit: optional(
      ratio,
      'Its CPU overcommit ratio.',
      called('cpu_over_commit_ratio', { default: 1 }),
    ),
    memoryOverCommit: optional(
      ratio,
      'Its memory overcommit ratio.',
      called('memory_over_commit_ratio', { default: 1 }),
    ),
    macvlanMode: optional(
      choice(['bridge', 'passthru', 'private', 'vepa']),
      'The macvlan mode of its VMs.',
      called('default_macvlan_mode', { default: null }),
    ),
  },
  identity: ['name'],
  resource: () => 'maas_vm_host',
  importId: byName,
});

export const vm = kind({
  doc: 'A virtual machine that MAAS composed. Changing its size replaces it.',
  section: 'vms',
  fields: {
    ...host,
    host: required(word, 'Its VM host.', { ref: 'vmHost', blind: true }),
    cores: optional(integer(0), 'Its CPU count.', { api: 'cpu_count', tf: 'cores', blind: true }),
    memoryMiB: optional(integer(0), 'Its memory.', called('memory', { blind: true })),
    disks: optional(
      list(record({ sizeGB: integer(1), storagePool: word.optional() })),
      'The disks of a new VM.',
      {
        local: true,
      },
    ),
    networks: optional(
      list(record({ name: word, cidr: word.optional(), ip: ip.optional() })),
      'The NICs of a new VM.',
      { local: true },
    ),
  },
  identity: ['hostname'],
  resource: () => 'maas_vm_host_machine',
  importId: ({ id }) => id,
});
