/** Plans a change as the legacy plugin SDK does. */
import { isDeepStrictEqual } from 'node:util';
import type { Rules } from './definition';
import { normalJson } from './json';
import {
  filled,
  isCollection,
  isKnown,
  isZero,
  mapValues,
  memberCode,
  reconcile,
  UNKNOWN,
  type CollectionField,
  type Field,
  type ObjectField,
  type Value,
  type Values,
} from './values';

export type Path = (string | number)[];

export interface Plan {
  planned: Values;
  replacePaths: Path[];
}

/** How the rules name the attribute at a path. */
export function ruleName(path: Path): string {
  return path.filter((step) => typeof step === 'string').join('.');
}

function asText(value: Value): string {
  return String(value ?? '');
}

class Planner {
  readonly replacePaths: Path[] = [];

  constructor(
    private readonly rules: Rules,
    private readonly creating: boolean,
  ) {}

  object(field: ObjectField, old: Values | undefined, wanted: Values | null, path: Path): Values {
    return mapValues(field.fields, (inner, name) =>
      this.value(inner, old?.[name] ?? null, wanted?.[name] ?? null, [...path, name]),
    );
  }

  private value(field: Field, old: Value, wanted: Value, path: Path): Value {
    if (field.kind === 'object') return old;
    // One unknown member hides a whole collection, unless its members are blocks.
    if (field.block ? wanted === UNKNOWN : !isKnown(wanted)) return this.change(path, UNKNOWN);
    if (field.kind === 'map') return isZero(old) && isZero(wanted) ? old : (wanted ?? {});
    if (isCollection(field)) return this.collection(field, old as Value[], wanted as Value[], path);

    const name = ruleName(path);
    let value = wanted ?? this.rules.defaults?.[name] ?? null;
    if (this.rules.json?.includes(name) && typeof value === 'string') {
      value = normalJson(value);
      if (value === normalJson(asText(old))) return old;
    }
    if (field.computed && asText(value) === '') return this.creating ? UNKNOWN : old;
    const same = value === null ? isZero(old) : asText(old) === asText(value);
    return same ? old : this.change(path, value);
  }

  private collection(field: CollectionField, old: Value[] | null, wanted: Value[] | null, path: Path): Value {
    const computed = field.computed || this.rules.computedBlocks?.includes(ruleName(path));
    const unsaid = field.block || (this.creating && field.kind === 'set') ? isZero(wanted) : wanted === null;
    if (computed && unsaid) return old ?? UNKNOWN;
    const [before, after] = [old ?? [], wanted ?? []];
    const { element } = field;
    if (before.length === 0 && after.length === 0) return old;

    if (field.kind === 'set') {
      const codes = new Set(before.map((item) => memberCode(element, item)));
      const isOld = (item: Value): boolean => isKnown(item) && codes.has(memberCode(element, item));
      if (after.length === codes.size && after.every(isOld)) return old;
      return this.change(
        path,
        after.map((item) => (isOld(item) ? item : newMember(element, item))),
      );
    }
    if (element.kind !== 'object') return isDeepStrictEqual(before, after) ? old : this.change(path, after);
    const items = after.map((item, index) => {
      const previous = index < before.length ? (filled(element, before[index]) as Values) : undefined;
      return this.object(element, previous, item as Values, [...path, index]);
    });
    return before.length === after.length ? items : this.change(path, items);
  }

  private change(path: Path, value: Value): Value {
    if (this.rules.replaces?.includes(ruleName(path))) this.replacePaths.push(path);
    return value;
  }
}

/** A block that joins a set has the empty string for each string that it leaves out. */
function newMember(element: Field, wanted: Value): Value {
  if (element.kind !== 'object') return wanted;
  return mapValues(element.fields, ({ computed, kind }, name) => {
    const unset = kind === 'string' ? '' : null;
    return (wanted as Values)[name] ?? (computed ? UNKNOWN : unset);
  });
}

export function plan(root: ObjectField, rules: Rules, prior: Values | null, proposed: Values): Plan {
  const planner = new Planner(rules, prior === null);
  const diffed = planner.object(root, prior ?? undefined, proposed, []);
  const planned = { ...(reconcile(root, diffed, proposed, false) as Values) };
  if ('timeouts' in planned) planned.timeouts = proposed.timeouts;

  // A difference only between null and zero is no change, and neither is one only in timeouts.
  const unchanged =
    prior !== null &&
    (isDeepStrictEqual(diffed, prior) ||
      (isKnown(planned) && isDeepStrictEqual(filled(root, planned), filled(root, prior))));
  if (unchanged) return { planned: prior, replacePaths: [] };
  const { replacePaths } = planner;
  return { planned, replacePaths: replacePaths.length > 0 ? [...replacePaths, ['id']] : [] };
}
