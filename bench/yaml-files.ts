// YAML files of a given size, in the shape that `discover` writes and in the shapes that cost the most memory.

/** `line(0)`, `line(1)` and so on between `start` and `end`, as many as fit into `bytes`. */
function filled(bytes: number, start: string, line: (at: number) => string, end = ''): string {
  const parts = [start];
  let room = bytes - start.length - end.length;
  for (let next = line(0); next.length <= room; next = line(parts.length - 1)) {
    parts.push(next);
    room -= next.length;
  }
  return parts.join('') + end;
}

const MACHINES = `subnets:
  pxe: { id: 1, cidr: 10.0.0.0/8 }

machines:
  rack:
`;

function machine(at: number): string {
  const hex = at.toString(16).padStart(6, '0').replace(/../g, ':$&');
  const ip = `10.${1 + (at >> 16)}.${(at >> 8) & 255}.${at & 255}`;
  const disk = (name: string, id: number): string => `        ${name}:
          id: ${id}
          sizeGB: 512
          sizeBytes: "512110190592"
          idPath: /dev/disk/by-id/wwn-0x${5e11 + id}
          tags: [ ssd ]
`;
  return `    node-${at}:
      id: id${at}
      mac: 52:54:00${hex}
      ip: ${ip}
      status: Deployed
      os: ubuntu/noble
      kernel: ga-24.04
      owner: admin
      power: { type: ipmi, address: bmc-${at}, password: { variable: power_pass_id${at} } }
      interfaces:
        eno1:
          id: ${2 * at}
          mac: 52:54:00${hex}
          vlan: fabric-0/0
          links:
            pxe: { id: ${at}, existing: true, mode: static, ip: ${ip} }
        eno2: { id: ${2 * at + 1}, mac: 52:54:01${hex}, vlan: fabric-0/0 }
      disks:
${disk('sda', 2 * at)}          boot: true
          partitions:
            - { sizeGB: 1, bootable: true, fsType: fat32, label: efi, mountPoint: /boot/efi }
            - { sizeGB: 512, fsType: ext4, label: root, mountPoint: / }
${disk('sdb', 2 * at + 1)}`;
}

const SHARED_DISKS = Array.from(
  { length: 200 },
  (_, at) => `  sd${at}: { sizeGB: 9, idPath: /${at} }\n`,
).join('');

export const YAML_FILES = {
  machines: (bytes: number) => filled(bytes, MACHINES, machine),
  /** js-yaml refuses this bracket, so the file is read in pieces. */
  'machines, and a bracket under its key': (bytes: number) =>
    filled(bytes, MACHINES, machine, 'x-a: [\n  b\n]\n'),
  'machines, and a mistake at the end': (bytes: number) => filled(bytes, MACHINES, machine, 'zones: {\n'),
  comments: (bytes: number) => filled(bytes, 'version: 1\n', () => '# a, b, c: [d], {e}\n'),
  'one long text': (bytes: number) => filled(bytes, 'x-a: |\n', () => '  a, b, c: [d], {e}\n'),
  'short keys': (bytes: number) => filled(bytes, 'x-a:\n', (at) => ` ${at.toString(36)}:\n`),
  'objects of one word': (bytes: number) => filled(bytes, 'zones:\n', (at) => ` z${at.toString(36)}:\n`),
  'empty maps in one list': (bytes: number) => filled(bytes, 'x-a: [', () => '{},'.repeat(100), ']\n'),
  'one long list': (bytes: number) => filled(bytes, 'x-a:\n', () => '- a\n'.repeat(100)),
  'aliases of many objects': (bytes: number) =>
    filled(bytes, `x-a: &a\n${SHARED_DISKS}${MACHINES}`, (at) => `    m${at}: { id: i${at}, disks: *a }\n`),
} satisfies Record<string, (bytes: number) => string>;
