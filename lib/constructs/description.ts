import type { KindName } from '../model/kind';
import type { Attrs } from '../model/kinds';
import type { SecretRef } from '../model/secret';
import type { IMaasObject, MaasObjectProps } from './maas-object';

type Item<T> = NonNullable<T> extends readonly (infer I)[] ? I : NonNullable<T>;

/** What a prop may hold for an attribute of type `T`. A reference is a key in the model, and a construct here. */
type PropType<T> = T extends boolean
  ? boolean
  : T extends number
    ? number
    : T extends string
      ? string | IMaasObject
      : T extends readonly (infer I)[]
        ? readonly PropType<I>[]
        : T;

type HasFields<T> = [T] extends [SecretRef] ? false : [T] extends [object] ? true : false;

/** A sentence for each way in which props `P` and attributes `A` differ, however deep; `never` if they agree. */
type Mismatches<A, P, Path extends string = ''> =
  | `attribute ${Path}${Exclude<keyof A, keyof P> & string} has no prop`
  | `prop ${Path}${Exclude<keyof P, keyof A> & string} has no attribute`
  | {
      [N in keyof A & keyof P & string]: [NonNullable<P[N]>] extends [never]
        ? never
        : HasFields<Item<A[N]>> extends true
          ? Mismatches<Item<A[N]>, Item<P[N]>, `${Path}${N}.`>
          : [NonNullable<P[N]>] extends [PropType<NonNullable<A[N]>>]
            ? never
            : `prop ${Path}${N} has another type than its attribute`;
    }[keyof A & keyof P & string];

/** `V` itself if it matches the kind's attributes. Otherwise `tsc` names each mismatch as a missing property. */
type Matching<K extends KindName, V> = V &
  Record<Mismatches<Attrs<K>, Omit<V, keyof MaasObjectProps>>, never>;

export interface Placement {
  /** The object that it is nested in. */
  readonly parent?: IMaasObject;
  /** Its key inside the parent, where a prop gives that: a VID, or a name on a machine. */
  readonly ownKey?: string;
  /** A name that is taken from the key has a meaning of its own, so a `KeyScope` must not prefix it. */
  readonly unprefixedName?: boolean;
}

/** What a construct says about its object. Only `describe` makes one, so no construct escapes its check. */
class Description {
  declare private readonly checked: true;

  constructor(
    readonly kind: KindName,
    readonly values: MaasObjectProps,
    readonly placement: Placement,
  ) {}
}
export type { Description };

/** Ties a construct's props to its kind: every attribute needs a value of its name and type, and the reverse. */
export function describe<K extends KindName, V extends object>(
  kind: K,
  values: Matching<K, V>,
  placement: Placement = {},
): Description {
  return new Description(kind, values, placement);
}

/** Stands in `describe` for an attribute that has no prop on purpose. */
export function omitted(_reason: string): undefined {
  return undefined;
}
