import type { Entry } from './entry';
import { Estate } from './estate';

function layOver(declared: Entry, recorded: Entry): Entry {
  const { unresolved = [], ...known } = declared;
  const written = Object.entries(declared.attrs).filter(([, value]) => value !== undefined);
  const attrs = { ...recorded.attrs, ...Object.fromEntries(written) };
  const id = recorded.id ?? declared.id;
  const unknown = unresolved.filter((name) => (name === 'id' ? id === undefined : !(name in attrs)));
  return {
    ...known,
    attrs,
    ...(id !== undefined && { id }),
    ...(unknown.length > 0 && { unresolved: unknown }),
  } as Entry;
}

/**
 * What we expect of MAAS: the declared objects, filled in from the record. The code's attributes win, but the
 * record's ids do, because a restore changes ids and cannot edit a program.
 */
export function overlay(declared: Estate, recorded: Estate): Estate {
  const expected = new Estate(declared.entries());
  for (const entry of recorded.entries()) {
    const own = declared.get(entry.kind, entry.key);
    if (own) expected.set(layOver(own, entry));
    else expected.set(entry.lookup ? entry : { ...entry, existing: true });
  }
  return expected;
}
