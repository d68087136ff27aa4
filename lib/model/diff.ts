import { isDeepStrictEqual } from 'node:util';
import { attrsOf, ownKey, valueOf, type Entry } from './entry';
import type { Estate } from './estate';
import { asStored, fieldList } from './field';
import { KIND_NAMES, type KindName } from './kind';
import { KINDS } from './kinds';
import { isUntouched, type LiveEstate } from './live';
import { DEPLOYED, isManaged } from './management';
import { POWER_DRIVERS, POWER_FIELDS, powerParameters, type PowerSettings } from './power';
import type { ProjectSettings } from './project';
import { fits, inScope } from './scope';
import { isSecretRef } from './secret';
import { HIDDEN } from './url-secrets';

export { HIDDEN };

/** One way in which MAAS is not as expected. A variable's value is `HIDDEN`; pass the rest through `shownValue`. */
export interface Difference {
  /** `missing` and `unmanaged` stand for all that is nested in the object too. */
  readonly type: 'changed' | 'missing' | 'unmanaged';
  readonly kind: KindName;
  readonly key: string;
  /** For `changed`: `id`, an attribute, or a part of `power`, such as `power.address`. */
  readonly attribute?: string;
  /** `null` for nothing. */
  readonly declared?: unknown;
  readonly live?: unknown;
}

/** What `estateFrom` knows besides the estate. Without `savedSecrets`, secrets are not compared. */
export interface DiffFacts extends Partial<Omit<LiveEstate, 'estate'>> {
  readonly savedSecrets?: ReadonlyMap<string, string>;
}

type AttributeDifference = Pick<Difference, 'attribute' | 'declared' | 'live'>;

function compare(
  attribute: string,
  declared: unknown,
  live: unknown,
  facts: DiffFacts,
): AttributeDifference[] {
  if (isSecretRef(declared)) {
    const saved = facts.savedSecrets?.get(declared.variable);
    const held = isSecretRef(live) ? facts.secrets?.get(live.variable) : live;
    if (live === null || live === '') return [{ attribute, declared: HIDDEN, live: null }];
    const differs = saved !== undefined && held !== undefined && saved !== held;
    return differs ? [{ attribute, declared: HIDDEN, live: HIDDEN }] : [];
  }
  // Code may hold as plain text a URL that is read from MAAS as a secret, since it looks to have a token.
  const held = isSecretRef(live) ? facts.secrets?.get(live.variable) : live;
  if (isDeepStrictEqual(declared, held)) return [];
  return [{ attribute, declared, live: isSecretRef(live) ? HIDDEN : live }];
}

function comparePower(declared: PowerSettings, live: PowerSettings, facts: DiffFacts): AttributeDifference[] {
  // Drivers have different parameters, so only the change of type is reported.
  if (declared.type !== live.type) return compare('power.type', declared.type, live.type, facts);
  const defaults = POWER_DRIVERS.get(live.type)?.defaults ?? {};
  const [ours, theirs] = [powerParameters(declared), powerParameters(live)];
  const fields: Readonly<Record<string, string>> = POWER_FIELDS;
  return Object.keys({ ...ours, ...theirs }).flatMap((name) => {
    // Code may leave a secret out altogether.
    if (ours[name] === undefined && isSecretRef(theirs[name])) return [];
    const [before, after] = [ours[name] || defaults[name] || null, theirs[name] || defaults[name] || null];
    const isOneItem = typeof before === 'string' && Array.isArray(after);
    return compare(
      `power.${fields[name] ?? `parameters.${name}`}`,
      isOneItem ? [before] : before,
      after,
      facts,
    );
  });
}

/** One spelling for the values that mean the same to MAAS. Empty text is nothing, unless it is the default. */
function canonical(entry: Entry, attribute: string, value: unknown): unknown {
  const field = KINDS[entry.kind].fields[attribute];
  const stored = asStored(field, value);
  if (stored === null || (stored === '' && !field.required && field.default !== '')) return null;
  return field.canonical ? field.canonical(stored, entry.attrs) : stored;
}

/** Whether the `ip` that a host declares is any of its addresses, or is one that it gets when it is deployed. */
function hasAddress(
  declared: Entry<'machine' | 'vm'>,
  live: Entry<'machine' | 'vm'>,
  estate: Estate,
  facts: DiffFacts,
): boolean {
  const links = live.kind === 'machine' ? estate.family(live).filter((part) => part.kind === 'link') : [];
  const known = [
    ...(facts.hosts?.get(live.id ?? '')?.addresses ?? []),
    ...links.map(({ attrs }) => attrs.ip),
  ];
  // Until a machine is deployed, its `ip` is only the one that it is to get.
  const waiting =
    live.attrs.status !== DEPLOYED && declared.attrs.status !== DEPLOYED && live.attrs.ip === undefined;
  return waiting || known.includes(declared.attrs.ip);
}

/** MAAS copies the MTU of a bond or a bridge to its members, and the provider's update stores the VLAN's. */
function hasInheritedMtu(nic: Entry<'interface'>, estate: Estate): boolean {
  const vlan = estate.resolve('vlan', nic.attrs.vlan ?? '');
  const children = estate
    .children('interface', nic.parent ?? '')
    .filter(({ attrs }) => attrs.parents?.includes(ownKey(nic)));
  return [...(vlan ? [vlan] : []), ...children].some((other) => valueOf(other, 'mtu') === nic.attrs.mtu);
}

/** The attributes on which two entries for one object differ. */
export function compareEntries(
  declared: Entry,
  live: Entry,
  liveEstate: Estate,
  facts: DiffFacts,
): AttributeDifference[] {
  const changes: AttributeDifference[] = [];
  for (const [name, field] of fieldList(KINDS[declared.kind].fields)) {
    // Most attributes are written the same way on both sides, or are left to the same default.
    if (attrsOf(declared)[name] === attrsOf(live)[name] && !field.defaultFor) continue;
    const [ours, theirs] = [valueOf(declared, name), valueOf(live, name)];
    if (field.local || ours === undefined || live.unresolved?.includes(name)) continue;
    if (ours === theirs) continue;
    if (declared.kind === 'machine' && name === 'power') {
      changes.push(...comparePower(ours as PowerSettings, theirs as PowerSettings, facts));
      continue;
    }
    if (name === 'mtu' && ours === null && live.kind === 'interface' && hasInheritedMtu(live, liveEstate))
      continue;
    const isHost = declared.kind === 'machine' || declared.kind === 'vm';
    if (name === 'ip' && isHost && hasAddress(declared, live as typeof declared, liveEstate, facts)) continue;
    changes.push(
      ...compare(name, canonical(declared, name, ours), canonical(live, name, theirs ?? null), facts),
    );
  }
  return changes;
}

/** Whether a live object that nobody declared is reported as unmanaged. */
function isReportable(
  entry: Entry,
  expected: Estate,
  live: Estate,
  settings: ProjectSettings,
  facts: DiffFacts,
): boolean {
  const settingDefaults = facts.settingDefaults ?? new Map<string, string>();
  // MAAS's own domain stops being the default when the code makes another one the default.
  const needsNoDeclaring = (one: Entry): boolean =>
    isUntouched(
      one.kind === 'domain' && expected.all('domain').some(({ attrs }) => attrs.isDefault)
        ? ({ ...one, attrs: { ...one.attrs, isDefault: true } } as Entry)
        : one,
      { settingDefaults },
    );
  if (needsNoDeclaring(entry)) return false;
  const parent = live.parentOf(entry);
  const declaredParent = parent && expected.get(parent.kind, parent.key);
  if (declaredParent?.lookup) return false;
  if (declaredParent?.kind === 'machine' && declaredParent.attrs.status === undefined) {
    // A machine without a status was never read from MAAS, so its NICs and disks are not expected to be listed.
    return false;
  }
  // An unmanaged parent is reported in place of its children. An untouched built-in parent is not, so they are.
  for (let outer = parent; outer && !expected.get(outer.kind, outer.key); outer = live.parentOf(outer)) {
    if (!needsNoDeclaring(outer) || expected.parentOf(outer)?.lookup) return false;
    const next = live.parentOf(outer);
    if (next && expected.get(next.kind, next.key)) return true;
  }
  return declaredParent !== undefined || inScope(settings.scope, entry, live, facts.hosts);
}

export function isIgnored(
  { ignore = [] }: ProjectSettings,
  { kind, key, attribute }: Pick<Difference, 'kind' | 'key' | 'attribute'>,
): boolean {
  const coversAttribute = (pattern: string): boolean =>
    attribute !== undefined && (fits(pattern, attribute) || attribute.startsWith(`${pattern}.`));
  return ignore.some(
    (rule) =>
      (rule.kind ?? kind) === kind &&
      (rule.key === undefined || fits(rule.key, key)) &&
      (rule.attribute === undefined || coversAttribute(rule.attribute)),
  );
}

/** How MAAS differs from what is expected of it. `live` must have been aligned with `expected`. */
export function diffEstates(
  expected: Estate,
  live: Estate,
  settings: ProjectSettings = {},
  facts: DiffFacts = {},
): Difference[] {
  const unreadable = new Set(
    facts.leftOut?.flatMap(({ kind, id }) => (id === undefined ? [] : `${kind} ${id}`)),
  );
  // A hidden machine may be a virtual one, and its system id is like no other id.
  const hidden = new Set(facts.leftOut?.flatMap(({ id, isHidden }) => (isHidden ? [id] : [])));
  const isMissing = (entry: Entry): boolean => {
    const parent = expected.parentOf(entry);
    if (unreadable.has(`${entry.kind} ${entry.id}`) || hidden.has(entry.id)) return false;
    if (parent && !live.get(parent.kind, parent.key)) return false;
    if (entry.kind === 'dhcp') return entry.attrs.enabled !== false || entry.attrs.primaryRack !== undefined;
    // With neither its id nor its identity known, it cannot be found, which does not make it missing.
    return (
      entry.id !== undefined ||
      !entry.unresolved?.some((name) => name === 'id' || KINDS[entry.kind].identity.includes(name))
    );
  };

  const differences: Difference[] = [];
  // MAAS has no object for a deployment; only its machine's status shows it. Nor has it one for a layout.
  for (const kind of KIND_NAMES.filter((name) => name !== 'deployment' && name !== 'layout')) {
    for (const entry of expected.all(kind)) {
      const { key } = entry;
      const found = live.get(kind, key);
      if (!found && isMissing(entry)) differences.push({ type: 'missing', kind, key });
      if (!found || entry.lookup) continue;
      const replaced =
        entry.id !== undefined &&
        found.id !== undefined &&
        entry.id !== found.id &&
        isManaged(expected, entry);
      const changes = [
        ...(replaced ? [{ attribute: 'id', declared: entry.id, live: found.id }] : []),
        ...compareEntries(entry, found, live, facts),
      ];
      for (const change of changes) differences.push({ type: 'changed', kind, key, ...change });
    }
    for (const entry of live.all(kind)) {
      if (expected.get(kind, entry.key) || !isReportable(entry, expected, live, settings, facts)) continue;
      differences.push({ type: 'unmanaged', kind, key: entry.key });
    }
  }
  return differences.filter((difference) => !isIgnored(settings, difference));
}

/** MAAS's name for the power parameter that an attribute such as `power.address` stands for. */
export function powerParameterOf(attribute: string): string {
  const field = attribute.slice('power.'.length);
  return (
    Object.entries(POWER_FIELDS).find(([, own]) => own === field)?.[0] ?? field.replace('parameters.', '')
  );
}

/** The value behind a difference's `attribute`, with a secret as its reference. */
export function valueAt(entry: Entry, attribute: string): unknown {
  if (!attribute.startsWith('power.')) return valueOf(entry, attribute);
  const power = valueOf(entry, 'power') as PowerSettings | undefined;
  return attribute === 'power.type'
    ? power?.type
    : power && powerParameters(power)[powerParameterOf(attribute)];
}
