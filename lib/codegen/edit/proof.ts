import { isDeepStrictEqual } from 'node:util';
import { valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { CONTROL_PROPS } from '../props';

/** Plain data, without the fields that say nothing. */
const plain = (value: unknown): unknown =>
  JSON.parse(
    JSON.stringify(value ?? null, (name, item: unknown) => (name && item === null ? undefined : item)),
  );

function differingName(meant: Entry, found: Entry, hasRecordedId: boolean): string | undefined {
  const controls = [...CONTROL_PROPS, 'unresolved' as const].filter(
    (name) => name !== 'id' || !hasRecordedId,
  );
  return (
    controls.find((name) => !isDeepStrictEqual(meant[name] || undefined, found[name] || undefined)) ??
    Object.keys(KINDS[meant.kind].fields).find(
      (name) => !isDeepStrictEqual(plain(valueOf(meant, name)), plain(valueOf(found, name))),
    )
  );
}

/**
 * The first way in which an app declares something other than what was meant. A lookup manages nothing, so it may
 * come and go with the references to it. An id in the record wins over the code's.
 */
export function differenceFrom(intended: Estate, declared: Estate, recorded: Estate): string | undefined {
  for (const meant of intended.entries()) {
    const { kind, key } = meant;
    const found: Entry | undefined = declared.get(kind, key);
    if (meant.lookup && (!found || found.lookup)) continue;
    if (!found) return `the edited app lacked ${kind} ${key}`;
    const name = differingName(meant, found, recorded.get(kind, key)?.id !== undefined);
    if (name !== undefined) return `the edited app gave ${kind} ${key} another ${name} than was meant`;
  }
  const extra = declared.entries().find(({ kind, key, lookup }) => !lookup && !intended.get(kind, key));
  return extra && `the edited app also declared ${extra.kind} ${extra.key}`;
}
