/** Draws an attribute's value from its description alone. */
import { z } from 'zod';
import type { Field } from '../../lib/model/kind';
import { addressAt, ELSEWHERE, SINGLES } from './addresses';
import type { Draw } from './draw';

/** Text that some layer between a file and MAAS has a reason to change. */
const AWKWARD = [
  'plain words',
  'two\nlines',
  'ends in a line break\n',
  'a blank\n\nline and a\ttab',
  '${x} $${y} %{z} %%{w}',
  'réseau 机房 🖥',
  `"double" 'single' back\\slash`,
  'a+b=c&d %41 #hash: [x]',
];

export const PASSWORD = { variable: 'law_password' };

export const awkwardText = (draw: Draw) => `${draw.name()} ${draw.random.pick(AWKWARD)}`;

/** The most unusual name that the schema takes, at times. */
function nameFor(draw: Draw, accepts: (value: unknown) => boolean) {
  const plain = draw.name();
  const unusual = [`${plain} é`, `${plain}-é`, `${plain}_X`, `${plain}-x`];
  return draw.random.pick([plain, ...unusual.filter(accepts).slice(0, 1)]);
}

function scalar(draw: Draw, json: any, accepts: (value: unknown) => boolean, isName: boolean): unknown {
  const { random } = draw;
  if (json.enum) return random.pick(json.enum);
  if (json.type === 'boolean') return random.chance(50);
  if (json.type === 'number') return random.integer(5, 40) / 10;
  if (json.type === 'integer') {
    const most = Math.min(json.maximum, json.minimum + 9000);
    return random.chance(15) ? json.minimum : random.integer(json.minimum, most);
  }
  if (isName) return nameFor(draw, accepts);
  const name = draw.name();
  return [
    awkwardText(draw),
    name,
    draw.mac(),
    addressAt(ELSEWHERE, random.pick(SINGLES)!),
    `http://${name}.invalid/${name}`,
    `${name}@example.com`,
    PASSWORD,
  ].find(accepts);
}

/** A value that the field's schema takes, or `undefined` if none can be found. */
export function valueFor(draw: Draw, field: Field): unknown {
  const json: any = z.toJSONSchema(field.schema, { unrepresentable: 'any' });
  const isList = json.type === 'array';
  const accepts = (value: unknown) => field.schema.safeParse(isList ? [value] : value).success;
  const one = () =>
    field.ref
      ? draw.random.pick(draw.all(field.ref))?.key
      : scalar(draw, isList ? json.items : json, accepts, field.fromKey === true);
  const drawn = isList ? [...new Set(draw.random.some([one(), one()]))] : one();
  return [drawn].flat().includes(undefined) ? undefined : field.schema.safeParse(drawn).data;
}
