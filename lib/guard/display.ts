import { differencesOf, fieldName, type Comparison } from '../engine/compare';
import { creates, isEmpty, type PlannedChange } from '../engine/planned-change';
import { valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import { kindOfResourceType, KINDS, providerAttributes } from '../model/kinds';
import { deploymentOf } from '../model/management';
import { refText } from '../model/object-ref';
import {
  attributeBehind,
  hasSecretName,
  isSecretInState,
  shownValue,
  type ValueOwner,
} from '../model/secrecy';
import { isSecretRef } from '../model/secret';
import { HIDDEN, holdsUrlSecret, withoutUrlSecrets } from '../model/url-secrets';
import { shown } from '../model/values';
import type { StackToJudge } from './operations';
import type { Edit, ShownValue, Verdict } from './verdict';

const UNKNOWN = '(known after apply)';

/** A value as text for a reader, unless it could be a secret or is more than a list of words. */
export function display(attribute: string, value: unknown): string | undefined {
  if (hasSecretName(attribute)) return undefined;
  if (isEmpty(value)) return 'nothing';
  const items = [value].flat();
  const isPlain = (item: unknown): boolean => typeof item !== 'object' && !holdsUrlSecret(String(item));
  return items.every(isPlain) ? items.map((item) => shown(String(item))).join(', ') : undefined;
}

/** The attributes that OpenTofu changes, under the provider's names. */
export function editsOf(change: PlannedChange): Edit[] {
  const { action, type, before, after, unknown, sensitive, forcedBy } = change;
  const names = action === 'update' ? change.changed : action === 'replace' ? forcedBy : [];
  return names.map((attribute) => {
    const from = display(attribute, before[attribute]);
    const to = unknown.includes(attribute) ? UNKNOWN : display(attribute, after[attribute]);
    const isShown = !isSecretInState(type, attribute) && !sensitive.includes(attribute) && from && to;
    return isShown ? { attribute, from, to } : { attribute };
  });
}

function edited(owner: ValueOwner, attribute: string, from: unknown, to: unknown): ShownValue {
  const [before, after] = [from, to].map((value) => shownValue(owner, attribute, value) ?? null);
  return { attribute, from: before, to: after };
}

/** All that the code says about a new object, with one line for each part of a map such as `power`. */
function valuesOfNew({ live }: Comparison, entry: Entry): ShownValue[] {
  // MAAS always has a setting, so a new resource for one replaces a value.
  const setting = entry.kind === 'setting' ? live.get('setting', entry.key) : undefined;
  if (setting) return [edited(entry, 'value', setting.attrs.value, valueOf(entry, 'value'))];
  const flatten = (attribute: string, value: unknown): ShownValue[] => {
    if (isEmpty(value)) return [];
    if (typeof value !== 'object' || Array.isArray(value) || isSecretRef(value))
      return [{ attribute, to: shownValue(entry, attribute, value) }];
    return Object.entries(value as object).flatMap(([name, part]) => flatten(`${attribute}.${name}`, part));
  };
  // A machine's deployment is a change of its own.
  const written = Object.entries(entry.attrs).filter(([name]) => name !== 'deploy');
  const unknown = entry.unresolved?.filter((name) => name !== 'id') ?? [];
  return [
    ...written.flatMap(([name, value]) => flatten(name, value)),
    ...unknown.map((attribute) => ({ attribute, to: UNKNOWN })),
  ];
}

/** The values of OpenTofu's own plan, under our names where an attribute has one. */
function providerValuesOf(change: PlannedChange, names: readonly string[]): ShownValue[] {
  const { type, before, after, unknown, sensitive } = change;
  const kind = kindOfResourceType(type);
  const safe = (path: string, value: unknown): unknown => {
    if (isEmpty(value)) return null;
    // A setting's resource has its name in `key`, and the name says whether the value is a secret.
    if (kind === 'setting') return shownValue({ kind, key: String(after.key) }, path, value);
    if (sensitive.includes(path) || isSecretInState(type, path)) return HIDDEN;
    if (Array.isArray(value)) return value.map((item) => safe(path, item));
    if (typeof value !== 'object') return typeof value === 'string' ? withoutUrlSecrets(value) : value;
    const parts = Object.entries(value as object).filter(([, part]) => !isEmpty(part));
    return Object.fromEntries(parts.map(([name, part]) => [name, safe(`${path}.${name}`, part)]));
  };
  return names.map((name) => ({
    attribute: (kind && attributeBehind(kind, name)) ?? name,
    ...(change.action !== 'create' && { from: safe(name, before[name]) }),
    to: unknown.includes(name) ? UNKNOWN : safe(name, after[name]),
  }));
}

/** What a change of OpenTofu's sets, as far as its plan alone tells. */
export function valuesInPlan(change: PlannedChange | undefined): ShownValue[] {
  if (!change || !(creates(change) || change.action === 'update')) return [];
  const isKnown = (name: string): boolean => !change.unknown.includes(name);
  const names = change.changed.filter(
    (name) => change.action === 'update' || isKnown(name) || change.forcedBy.includes(name),
  );
  return providerValuesOf(change, names);
}

function ofOpenTofu(comparison: Comparison, entry: Entry | undefined, change: PlannedChange): ShownValue[] {
  const isOwn = entry !== undefined && KINDS[entry.kind].resource?.(entry.attrs) === change.type;
  if (!isOwn || !(creates(change) || change.action === 'update')) return valuesInPlan(change);
  if (change.action === 'create') return valuesOfNew(comparison, entry);
  const namesOf = (attribute = ''): readonly string[] => providerAttributes(entry.kind, fieldName(attribute));
  const differences = differencesOf(comparison, entry).filter(({ attribute }) =>
    namesOf(attribute).some((name) => change.changed.includes(name)),
  );
  const told = new Set(differences.flatMap(({ attribute }) => namesOf(attribute)));
  const others = (change.action === 'update' ? change.changed : change.forcedBy).filter(
    (name) => !told.has(name),
  );
  return [
    ...differences.map(({ attribute = '', live, declared }) => edited(entry, attribute, live, declared)),
    ...providerValuesOf(change, others),
  ];
}

/** A reason may quote a URL of the code's or of MAAS's. */
function withoutSecrets(verdict: Verdict): Verdict {
  return {
    ...verdict,
    reasons: verdict.reasons.map((one) => ({ ...one, message: withoutUrlSecrets(one.message) })),
  };
}

/** Gives the verdicts on a plan that was made elsewhere their `values`. */
export function withPlanValues(verdicts: readonly Verdict[], changes: readonly PlannedChange[]): Verdict[] {
  const changeAt = new Map(changes.map((change) => [change.address, change]));
  return verdicts.map((one) => ({ ...withoutSecrets(one), values: valuesInPlan(changeAt.get(one.address)) }));
}

/** Gives the verdicts on a stack their `values`, in the inventory's words. */
export function withValues(
  comparison: Comparison,
  { changes, operations }: Pick<StackToJudge, 'changes' | 'operations'>,
  verdicts: readonly Verdict[],
): Verdict[] {
  const { expected, facts } = comparison;
  const changeAt = new Map(changes.map((change) => [change.address, change]));
  const writes = groupBy(
    operations.flatMap((operation) =>
      operation.op === 'write' && !operation.followsOpenTofu ? operation : [],
    ),
    ({ entry }) => refText(entry),
  );
  const entryOf = ({ kind, key = '' }: Verdict): Entry | undefined => {
    const machine = kind === 'deployment' ? expected.get('machine', key) : undefined;
    return kind && (expected.get(kind, key) ?? (machine && deploymentOf(machine)));
  };
  const valuesOf = (verdict: Verdict): ShownValue[] => {
    const { via, action, address, kind, key = '', edits } = verdict;
    if (via === 'opentofu') {
      const change = changeAt.get(address);
      return change?.action === action ? ofOpenTofu(comparison, entryOf(verdict), change) : [];
    }
    const own = (kind && writes.get(refText({ kind, key }))) ?? [];
    return own.flatMap(({ action: done, entry, attributes }): ShownValue[] => {
      if (done !== action) return [];
      if (done === 'create') return valuesOfNew(comparison, entry);
      if (done === 'delete' && entry.kind === 'setting')
        return [edited(entry, 'value', valueOf(entry, 'value'), facts.settingDefaults.get(entry.attrs.name))];
      return attributes
        .filter(({ attribute }) => edits.some((edit) => edit.attribute === attribute))
        .map(({ attribute, from, to }) => edited(entry, attribute, from, to));
    });
  };
  return verdicts.map((verdict) => {
    const values = valuesOf(verdict);
    // What is put back after an interrupted run has only edits, which are in the inventory's words.
    const isPutBack = verdict.via === 'api' && values.length === 0;
    const ofEdits = verdict.edits.map(({ attribute, from = HIDDEN, to = HIDDEN }) => ({
      attribute,
      from,
      to,
    }));
    return { ...withoutSecrets(verdict), values: isPutBack ? ofEdits : values };
  });
}
