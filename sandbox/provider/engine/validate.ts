/** Checks a configuration against a type's rules, in the plugin SDK's words. */
import { isIP } from 'node:net';
import type { Check, Rules } from './definition';
import { normalJson } from './json';
import { ruleName, type Path } from './plan';
import {
  isCollection,
  isKnown,
  isZero,
  UNKNOWN,
  type Field,
  type ObjectField,
  type Primitive,
  type Value,
  type Values,
} from './values';

export interface Problem {
  summary: string;
  detail?: string;
  path?: Path;
}

export function oneOf(choices: string[], naming: 'name' | 'key' = 'name'): Check {
  const list = choices.map((choice) => `"${choice}"`).join(' ');
  return (value, name, key) =>
    choices.includes(value as string)
      ? undefined
      : `expected ${naming === 'name' ? name : key} to be one of [${list}], got ${value}`;
}

export const ipAddress: Check = (value, name) =>
  isIP(value as string) ? undefined : `expected ${name} to contain a valid IP, got: ${value}`;

function jsonComplaint(text: string, name: string): string | undefined {
  try {
    normalJson(text);
    return undefined;
  } catch {
    // The parser's own message would quote the text, which may hold a password.
    return `"${name}" contains an invalid JSON: invalid character`;
  }
}

function checkValue(field: Field, rules: Rules, value: Value, path: Path): Problem[] {
  if (value === null && field.required) {
    const detail = `The argument "${path.join('.')}" is required, but no definition was found.`;
    return [{ summary: 'Missing required argument', detail, path: path.slice(0, 1) }];
  }
  if (value === null || field.kind === 'map') return [];
  if (isCollection(field)) {
    return (value as Value[]).flatMap((item, index) =>
      checkValue(field.element, rules, item, [...path, index]),
    );
  }
  if (field.kind === 'object') {
    return Object.entries(field.fields).flatMap(([name, inner]) =>
      checkValue(inner, rules, (value as Values)[name], [...path, name]),
    );
  }
  const rule = ruleName(path);
  const name = rule.slice(rule.lastIndexOf('.') + 1);
  let summary: string | undefined;
  if (typeof value === 'number' && !Number.isInteger(value) && !rules.fractions?.includes(rule)) {
    summary = `Attribute must be a whole number, got ${value}`;
  } else if (rules.json?.includes(rule)) {
    summary = jsonComplaint(value as string, name);
  } else {
    summary = rules.checks?.[rule]?.(value as Primitive, name, path.join('.'));
  }
  // A member of a set has no index that OpenTofu could point at.
  return summary ? [{ summary, path: path.slice(0, 1) }] : [];
}

function checkAttribute(root: ObjectField, rules: Rules, config: Values, name: string): Problem[] {
  // An older schema lacks some attributes that the rules name.
  const written = (key: string): boolean =>
    config[key] != null && !(root.fields[key].block && isZero(config[key]));
  const settled = (key: string): boolean => written(key) && config[key] !== UNKNOWN;
  const quoted = (names: string[]): string => `\`${[...names].sort().join(',')}\``;
  const problem = (summary: string, detail: string): Problem[] => [
    { summary, detail: `"${name}": ${detail}`, path: [name] },
  ];
  const { exactlyOne = [], atLeastOne = [] } = rules;

  if (exactlyOne.includes(name)) {
    const summary = 'Invalid combination of arguments';
    const given = exactlyOne.filter(settled);
    if (!exactlyOne.some(written)) return problem(summary, `one of ${quoted(exactlyOne)} must be specified`);
    if (given.length > 1) {
      const detail = `only one of ${quoted(exactlyOne)} can be specified, but ${quoted(given)} were specified.`;
      return problem(summary, detail);
    }
  }
  if (atLeastOne.includes(name) && !atLeastOne.some(written)) {
    return problem('Missing required argument', `one of ${quoted(atLeastOne)} must be specified`);
  }
  if (!written(name)) return checkValue(root.fields[name], rules, null, [name]);
  if (name === 'id') return [{ summary: 'Invalid or unknown key', path: [name] }];
  const partner = rules.requiredWith?.[name];
  if (partner && !written(partner)) {
    return problem('Missing required argument', `all of ${quoted([name, partner])} must be specified`);
  }
  if (!isKnown(config[name])) return [];
  const rival = rules.conflicts?.[name]?.find(settled);
  if (rival) return problem('Conflicting configuration arguments', `conflicts with ${rival}`);
  return checkValue(root.fields[name], rules, config[name], [name]);
}

export function validate(root: ObjectField, rules: Rules, config: Values): Problem[] {
  return Object.keys(root.fields).flatMap((name) => checkAttribute(root, rules, config, name));
}
