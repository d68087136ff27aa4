import fc from 'fast-check';
import { CONTROL_FIELDS, type Entry } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import type { Field, KindName } from '../../lib/model/kind';
import { childKinds, KINDS } from '../../lib/model/kinds';
import { parseEntry } from '../../lib/model/parse';
import { describe } from '../../lib/inventory/schema';

// prettier-ignore
const AWKWARD = [
  'null', 'Null', '~', '007', '1e3', '0x1F', '1.50', 'true', 'no', '<<', '*a', '&a', '!a', '#a', 'a #b', 'a: b', 'a:',
  '- a', '[a]', '{a}', 'a,b', ' a ', '', '---', '=1+1', "it's", '"q"', 'a\\n', '${x}', 'é€😀', 'constructor', 'id', 'vlans',
  'a\nb\n', 'a\n\n  b', ' a\nb', 'a\n\n', 'a\r\nb', '#!/bin/sh\n\techo\n', 'a\n \nb\n', 'a\u2028b', '\u0085', '\ufeffa', 'x'.repeat(130),
];
// prettier-ignore
const SHAPED = [
  '10.0.0.1', '10.0.0.2', '2001:db8::', '::1', '10.0.0.0/24', '2001:db8::/64', '52:54:00:12:34:56', 'arm64', '1', '14', '1500',
  '1.5', '/srv', 'a@b.c', 'ssh-rsa AAAA a@b', 'gh:a', 'http://a/b?c#d', 'ipmi', 'redfish', 'core/14', 'a', 'b', 'false', '-----BEGIN CERTIFICATE-----\nAAAA',
];

export const awkwardText = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...AWKWARD) },
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.string({ unit: fc.constantFrom(...'a1 \n\t:#-|>\'"\\,'), maxLength: 6 }),
);

const SECRET = { variable: 'bmc' };
const candidate = fc.oneof(awkwardText, fc.constantFrom<unknown>(...SHAPED, SECRET));

/** Values for any schema of the model, by its shape. */
function valuesFor(schema: any, json: any = describe(schema)): fc.Arbitrary<unknown> {
  const inner = schema.def.type === 'optional' ? schema.unwrap() : schema;
  if (json.items) return fc.array(valuesFor(inner.out.element), { maxLength: 3 });
  if (inner.shape) {
    const shape = Object.entries<any>(inner.shape);
    const requiredKeys = shape.filter(([, item]) => item.def.type !== 'optional').map(([name]) => name);
    return fc.record(Object.fromEntries(shape.map(([name, item]) => [name, valuesFor(item)])), {
      requiredKeys,
    });
  }
  if (inner.def.type === 'record') {
    const maps = [
      {},
      { node_id: '007' },
      { flags: ['a', 'null'], k_g: SECRET },
      { a_key: SECRET },
      { node_id: '' },
    ];
    return fc.constantFrom(...maps.filter((map) => schema.safeParse(map).success));
  }
  const accepts = (value: unknown) => schema.safeParse(value).success;
  const known = fc.constantFrom(...(json.enum ?? [...SHAPED, ...AWKWARD, SECRET].filter(accepts)));
  return fc.tuple(candidate, known).map(([wild, tame]) => (accepts(wild) ? wild : tame));
}

export function fieldValue(field: Field): fc.Arbitrary<unknown> {
  // A larger count is loaded as several deployments.
  if (field === KINDS.deployment.fields.count) return fc.constant(1);
  return valuesFor(field.schema).map((value) => field.schema.parse(value));
}

const ownKey = fc.oneof(awkwardText, fc.constantFrom('a', 'b', '0', '14', 'maas', 'fabric-0', '10.0.0.1'));

function entriesOf(kind: KindName): fc.Arbitrary<(parent?: string) => Entry[]> {
  const fields = Object.entries<Field>({ ...CONTROL_FIELDS, ...KINDS[kind].fields });
  const values = fc.record(
    Object.fromEntries(
      fields.map(([name, field]) => [
        name,
        name === 'group' ? fc.constantFrom('rack', 'Rack', 'a/b') : fieldValue(field),
      ]),
    ),
    { requiredKeys: fields.filter(([, field]) => field.required).map(([name]) => name) },
  );
  const one = fc.tuple(ownKey, values, fc.boolean(), fc.tuple(...childKinds(kind).map(entriesOf)));
  const maxLength = KINDS[kind].single ? 1 : kind === 'machine' ? 5 : 2;
  return fc.uniqueArray(one, { maxLength, selector: ([key]) => key }).map(
    (all) => (parent) =>
      all.flatMap(([key, written, bare, nested]) => {
        // Half say as little as they can, so that short forms and keys that stand for names are covered.
        const least = Object.entries(written).filter(([name]) => {
          const field = KINDS[kind].fields[name];
          return field?.required && !(field.fromKey && field.schema.safeParse(key).success);
        });
        const values = bare ? Object.fromEntries(least) : written;
        const { entry, problems } = parseEntry({ kind, parent, ownKey: key, values });
        return problems.length > 0 ? [] : [entry, ...nested.flatMap((children) => children(entry.key))];
      }),
  );
}

/** Machines of a group take after the first, as real ones do, so that there are defaults to factor out. */
function alike(entries: Entry[]): Entry[] {
  const first = entries.find((entry) => entry.kind === 'machine')?.attrs as any;
  return entries.map((entry, at) => {
    if (entry.kind !== 'machine') return entry;
    const power = at % 3 === 0 || !first.power ? entry.attrs.power : { ...first.power, address: `bmc-${at}` };
    const attrs = {
      ...first,
      ...entry.attrs,
      ...(power && { power }),
      ...(at % 2 && { group: first.group }),
    };
    return { ...entry, attrs };
  });
}

/** Estates of every kind, in which each value is valid but the objects need not agree with one another. */
export const estates = fc
  .tuple(...childKinds(undefined).map(entriesOf))
  .map((kinds) => new Estate(alike(kinds.flatMap((entries) => entries()))));
