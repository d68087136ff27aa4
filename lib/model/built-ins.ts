import type { Entry } from './entry';
import type { KindName } from './kind';

const UBUNTU_ARCHIVE = { existing: true, kind: 'repository' } as const;

/** What every new MAAS holds. An estate may refer to these without declaring them. */
export const BUILT_INS: readonly Entry[] = [
  { kind: 'zone', key: 'default', id: '1', existing: true, attrs: { name: 'default' } },
  {
    kind: 'pool',
    key: 'default',
    id: '0',
    existing: true,
    attrs: { name: 'default', description: 'Default pool' },
  },
  { kind: 'fabric', key: 'fabric-0', id: '0', existing: true, attrs: { name: 'fabric-0' } },
  { kind: 'domain', key: 'maas', id: '0', existing: true, attrs: { name: 'maas', isDefault: true } },
  {
    ...UBUNTU_ARCHIVE,
    key: 'main_archive',
    id: '1',
    attrs: { name: 'main_archive', url: 'http://archive.ubuntu.com/ubuntu', arches: ['amd64', 'i386'] },
  },
  {
    ...UBUNTU_ARCHIVE,
    key: 'ports_archive',
    id: '2',
    attrs: {
      name: 'ports_archive',
      url: 'http://ports.ubuntu.com/ubuntu-ports',
      arches: ['arm64', 'armhf', 'ppc64el', 's390x'],
    },
  },
];

export function builtIn(kind: KindName, key: string): Entry | undefined {
  return BUILT_INS.find((entry) => entry.kind === kind && entry.key === key);
}

/** The VLAN that comes with a fabric. */
export function untaggedVlan(fabricKey: string): Entry<'vlan'> {
  return { kind: 'vlan', key: `${fabricKey}/0`, parent: fabricKey, existing: true, attrs: { vid: 0 } };
}
