import { nameOf, valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import { isNumberedFabric } from '../../model/overlay';
import { isIdle } from './hosts';
import { editsOf, isMissing, isWritable, type RestoreContext } from './context';

/** One thing that a restore does to MAAS. NICs and links go with their machine. */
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

function machineSteps(
  context: RestoreContext,
  { kind, key }: Entry<'machine'>,
  commissions: boolean,
): Step[] {
  const isNew = !context.live.get(kind, key);
  const action = !isNew ? 'finish' : context.running.has(key) ? 'register-running' : 'register';
  return [{ action, kind, key }, ...(commissions ? [{ action: 'commission' as const, kind, key }] : [])];
}

export function stepsOf(context: RestoreContext, commission = false): Step[] {
  return context.wanted.entries().flatMap((entry): Step[] => {
    const { kind, key } = entry;
    if (!isWritable(context, entry) || kind === 'interface' || kind === 'link') return [];
    if (entry.kind === 'machine') return machineSteps(context, entry, commission && isIdle(context, entry));
    if (isMissing(context, entry)) return [{ action: 'create', kind, key }];
    const attributes = editsOf(context, entry);
    return attributes.length > 0 ? [{ action: 'update', kind, key, attributes }] : [];
  });
}

export function mappingsOf(context: RestoreContext, expected: Estate): Mapping[] {
  return context.wanted.entries().flatMap((entry): Mapping[] => {
    const { kind, key } = entry;
    const old: Entry | undefined = expected.resolve(kind, key);
    if (!old) return [];
    const attribute =
      kind === 'rack' ? 'hostname' : kind === 'link' && isWritable(context, entry) ? 'mode' : 'name';
    if (attribute === 'name' && !isNumberedFabric(old)) return [];
    const [from, to] = [old, entry].map((one) =>
      String(attribute === 'mode' ? valueOf(one, 'mode') : nameOf(one)),
    );
    return from === to ? [] : [{ kind, key, attribute, from, to }];
  });
}
