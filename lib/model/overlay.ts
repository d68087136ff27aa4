import type { Entry } from './entry';
import { Estate } from './estate';
import type { PowerSettings } from './power';

/** Code may give a BMC's address alone; the record keeps the rest, unless it is of another driver. */
function blendedPower(declared: Entry, recorded: Entry): { power?: PowerSettings } {
  if (declared.kind !== 'machine' || recorded.kind !== 'machine') return {};
  const [own, noted] = [declared.attrs.power, recorded.attrs.power];
  if (!own || own.type !== noted?.type) return {};
  const parameters = (own.parameters ?? noted.parameters) && { ...noted.parameters, ...own.parameters };
  return { power: { ...noted, ...written(own), ...(parameters && { parameters }) } };
}

function written(values: object): object {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

/** Whether MAAS chose a fabric's name, which is then `fabric-` and its id. */
export function isNumberedFabric(entry: Entry | undefined): entry is Entry<'fabric'> {
  return entry?.kind === 'fabric' && /^fabric-\d+$/.test(entry.attrs.name);
}

/** A declared object with what maastf could write only into the record: a `lost` or `created` mark, or a fabric's number. */
export function asRestored(declared: Entry, recorded: Entry | undefined): Entry {
  if (recorded?.lost) {
    const { id: _stale, ...rest } = declared;
    return { ...rest, lost: true };
  }
  if (recorded?.created) return { ...declared, created: true };
  return isNumberedFabric(declared) && isNumberedFabric(recorded)
    ? { ...declared, attrs: { ...declared.attrs, name: recorded.attrs.name } }
    : declared;
}

function layOver(own: Entry, recorded: Entry): Entry {
  const declared = asRestored(own, recorded);
  const { unresolved = [], ...known } = declared;
  const attrs = { ...recorded.attrs, ...written(declared.attrs), ...blendedPower(declared, recorded) };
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

/** The objects of several stacks as one estate. One stack may look up, or only record, what another declares. */
export function joined(entries: readonly Entry[]): Estate {
  const rank = ({ lookup, existing }: Entry): number => (lookup ? 0 : existing ? 1 : 2);
  return new Estate(entries.toSorted((a, b) => rank(a) - rank(b)));
}
