import type { Values } from '../../model/kind';
import type { MaasSnapshot } from '../replies';
import type { LossName } from './losses';

/** Whether an object really has something to lose in a field. Without one, any value but an empty one counts. */
export type Test = (value: never, object: Values, snapshot: MaasSnapshot) => boolean;

/**
 * The class of each field of one sort of object in MAAS's replies. Lists of fields are separated by spaces.
 * `resource_uri` and a numeric `id` need no mention: the first is derived, and a project keeps the second
 * only to find the object on the same MAAS.
 */
export interface Shape {
  /** A project holds it. */
  readonly recorded?: string;
  /** It follows from what is recorded, here or elsewhere. */
  readonly derived?: string;
  /** It changes by itself. */
  readonly volatile?: string;
  /** It is knowingly not kept. */
  readonly notKept?: Readonly<Record<string, LossName>>;
  /** Says when a field that is not kept, or one of another class that is `alsoLost`, holds a loss. */
  readonly tests?: Readonly<Record<string, Test>>;
  /** Fields of another class that are not kept on some objects. Each has a test. */
  readonly alsoLost?: Readonly<Record<string, LossName>>;
  /** The shape of the objects in a field, which have no other place in the replies. */
  readonly parts?: Readonly<Record<string, string>>;
  /** The shape of the objects in a field, which repeat what the replies have elsewhere. */
  readonly copies?: Readonly<Record<string, string>>;
}

export type FieldClass = 'recorded' | 'derived' | 'volatile' | 'notKept';

export const wordsIn = (list = ''): string[] => list.split(/\s+/).filter(Boolean);

/** The same loss for each field of a list. */
export const lostAs = (loss: LossName, list: string): Record<string, LossName> =>
  Object.fromEntries(wordsIn(list).map((field) => [field, loss]));

/** The class of each field of a shape. */
export function classesOf(shape: Shape): Map<string, FieldClass> {
  const pairs = (fields: readonly string[], as: FieldClass): [string, FieldClass][] =>
    fields.map((one) => [one, as]);
  return new Map([
    ...pairs(['resource_uri', 'id', ...wordsIn(shape.derived)], 'derived'),
    ...pairs(wordsIn(shape.volatile), 'volatile'),
    ...pairs(Object.keys(shape.notKept ?? {}), 'notKept'),
    ...pairs(wordsIn(shape.recorded), 'recorded'),
  ]);
}
