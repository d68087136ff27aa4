import type { Operation } from '../../engine/operations';
import { isWritable, type RestoreContext } from '../../engine/restore/context';
import { isController } from '../../engine/restore/losses';
import { PLACEHOLDER_DISK } from '../../engine/restore/target';
import { nameOf, ownKey, valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import { refOf } from '../../model/object-ref';
import { isNumberedFabric } from '../../model/overlay';

/** One thing that a restore does to MAAS. NICs, links and disks go with their machine. */
export interface Step {
  /** `register-running` records a host as Deployed; `finish` goes on with one that an earlier run registered. */
  readonly action: 'create' | 'update' | 'register-running' | 'register' | 'finish' | 'commission';
  readonly kind: KindName;
  readonly key: string;
  /** For `update`. */
  readonly attributes?: readonly string[];
}

/** Something that comes back in another form, which is written into the project. */
export interface Mapping {
  readonly kind: KindName;
  readonly key: string;
  readonly attribute: string;
  readonly from: string;
  readonly to: string;
}

/** The operations as a plan shows them. */
export function stepsOf(operations: readonly Operation[]): Step[] {
  return operations.flatMap((operation): Step[] => {
    if (operation.op !== 'restore') return [];
    switch (operation.action) {
      case 'create':
        return [{ action: 'create', ...refOf(operation) }];
      case 'update':
        return [{ action: 'update', ...refOf(operation), attributes: operation.attributes }];
      case 'register': {
        const { key, earlier, running } = operation;
        return [
          { action: earlier ? 'finish' : running ? 'register-running' : 'register', kind: 'machine', key },
        ];
      }
      case 'commission':
        return [{ action: 'commission', kind: 'machine', key: operation.key }];
      default:
        return [];
    }
  });
}

function mapping(entry: Entry, attribute: string, before: unknown, after: unknown): Mapping[] {
  return before === after ? [] : [{ ...refOf(entry), attribute, from: String(before), to: String(after) }];
}

/** The automatic links that come back as static ones. */
export function linkMappings(wanted: Estate, expected: Estate): Mapping[] {
  return expected.all('link').flatMap((old) => {
    const link = wanted.get('link', old.key) ?? old;
    return mapping(link, 'mode', valueOf(old, 'mode'), valueOf(link, 'mode'));
  });
}

export function mappingsOf(context: RestoreContext, expected: Estate): Mapping[] {
  const { wanted } = context;
  const isWritten = (entry: Entry | undefined): boolean => entry !== undefined && isWritable(context, entry);
  const renamed = wanted.entries().flatMap((entry) => {
    const old: Entry | undefined = expected.resolve(entry.kind, entry.key);
    if (!old || !(isController(old) || isNumberedFabric(old))) return [];
    return mapping(entry, isController(old) ? 'hostname' : 'name', nameOf(old), nameOf(entry));
  });
  const placeholders = wanted
    .all('disk')
    .filter((disk) => ownKey(disk) === PLACEHOLDER_DISK && !expected.get('disk', disk.key) && isWritten(disk))
    .flatMap((disk) => mapping(disk, 'name', 'none', PLACEHOLDER_DISK));
  const links = linkMappings(wanted, expected).filter(({ key }) => isWritten(wanted.get('link', key)));
  return [...renamed, ...links, ...placeholders];
}
