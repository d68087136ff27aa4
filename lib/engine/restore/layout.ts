import type { KindName } from '../../model/kind';
import { restoredIn } from '../../model/kinds';

/** The attributes that MAAS takes only on a Ready machine, of objects that a restore makes on any. */
export const LAYOUT_ATTRIBUTES: Partial<Record<KindName, readonly string[]>> = {
  machine: ['specialFilesystems'],
  disk: ['partitions', 'partitionBytes', 'tags', 'fsType', 'mountPoint', 'mountOptions'],
};

const LAYOUT_KINDS = new Set(restoredIn('nextInstallation'));

/** Whether an object, or one attribute of it, is a part of a host's storage layout. */
export function isLayout(kind: KindName, attribute?: string | null): boolean {
  return LAYOUT_KINDS.has(kind) || LAYOUT_ATTRIBUTES[kind]?.includes(attribute ?? '') === true;
}
