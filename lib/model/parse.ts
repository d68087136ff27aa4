import type { z } from 'zod';
import { CONTROL_FIELDS, keyOf, type Entry } from './entry';
import { asStored, fieldList } from './field';
import type { Field, KindName } from './kind';
import { KINDS } from './kinds';
import { chooseFrom, type Problem } from './problem';
import { readWith, shown } from './values';

/** An object as a user wrote it: attributes and controls side by side, values perhaps still text. */
export interface Written<K extends KindName = KindName> {
  readonly kind: K;
  readonly parent?: string;
  readonly ownKey: string;
  readonly values: Readonly<Record<string, unknown>>;
  /** Names whose values are not known yet, and so cannot be checked. */
  readonly unresolved?: readonly string[];
}

export interface Parsed<K extends KindName = KindName> {
  /** What could be read. It is there despite problems, so that checks across objects still run. */
  readonly entry: Entry<K>;
  readonly problems: readonly Problem[];
}

function unknownField(prefix: string, name: string, known: readonly string[]): Problem {
  const attribute = prefix + name;
  return { attribute, message: `${shown(attribute)} is not a field`, remedy: chooseFrom(name, known) };
}

/** Turns a schema's complaints about `name` into problems. */
export function problemsOf(name: string, issues: readonly z.core.$ZodIssue[]): Problem[] {
  return issues.flatMap((issue): Problem[] => {
    const attribute = [name, ...issue.path].filter((part) => part !== '').join('.');
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) =>
        unknownField(attribute && `${attribute}.`, key, issue.message.split(' ')),
      );
    }
    if (issue.code === 'invalid_union') return problemsOf(attribute, issue.errors.at(-1) ?? []);
    if (issue.code === 'custom') {
      return [{ attribute, message: `${attribute} ${issue.message}`, remedy: String(issue.params?.remedy) }];
    }
    return [
      {
        attribute,
        message: `${attribute} has the wrong shape`,
        remedy: 'write it as a map of names to values',
      },
    ];
  });
}

/** Reads one object: checks each value, and spells it as MAAS does. */
export function parseEntry<K extends KindName>(written: Written<K>): Parsed<K> {
  const { kind, parent, ownKey, values } = written;
  const { fields, single } = KINDS[kind];
  const unresolved = [...(written.unresolved ?? [])];
  const problems: Problem[] = [];

  const read = (from: Readonly<Record<string, Field>>): Record<string, unknown> => {
    const result: Record<string, unknown> = {};
    for (const [name, field] of fieldList(from)) {
      const input = values[name] ?? (field.fromKey ? ownKey : undefined);
      if ((input === undefined && !field.required) || unresolved.includes(name)) continue;
      const parsed = input === undefined ? undefined : readWith(field.schema, asStored(field, input));
      if (parsed?.success) {
        result[name] = parsed.data;
        continue;
      }
      unresolved.push(name);
      if (parsed) problems.push(...problemsOf(name, parsed.error.issues));
      // A lookup needs only what finds the object.
      else if (!controls.lookup || KINDS[kind].identity.includes(name)) {
        problems.push({
          attribute: name,
          message: `${name} is missing`,
          remedy: `add it (${field.doc.slice(0, -1)})`,
        });
      }
    }
    return result;
  };

  const controls: Record<string, unknown> = read(CONTROL_FIELDS);
  const attrs = read(fields);
  for (const name of Object.keys(values)) {
    if (values[name] === undefined || Object.hasOwn(fields, name) || Object.hasOwn(CONTROL_FIELDS, name))
      continue;
    problems.push(unknownField('', name, [...Object.keys(fields), ...Object.keys(CONTROL_FIELDS)]));
  }
  if (!single && (!/^[^\p{Cc}]{1,200}$/u.test(ownKey) || ownKey === '__proto__')) {
    problems.push({
      message: 'its key cannot be used',
      remedy: 'choose another, on one line and up to 200 characters',
    });
  }

  const key = keyOf(kind, parent, ownKey);
  const entry: Record<string, unknown> = parent === undefined ? { kind, key } : { kind, key, parent };
  Object.assign(entry, controls).attrs = attrs;
  if (unresolved.length > 0) entry.unresolved = unresolved;
  return {
    entry: entry as unknown as Entry<K>,
    problems: problems.map((problem) => ({ ...problem, kind, key })),
  };
}
