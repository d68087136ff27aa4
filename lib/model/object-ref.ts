import type { KindName } from './kind';
import { suggest, type Problem } from './problem';
import { shown } from './values';

/** Names one object of an estate. */
export interface ObjectRef {
  readonly kind: KindName;
  readonly key: string;
}

export const refOf = ({ kind, key }: ObjectRef): ObjectRef => ({ kind, key });

/** `KIND.KEY`: the form that a user types, and the key under which maps and sets hold an object. */
export const refText = ({ kind, key }: ObjectRef): string => `${kind}.${key}`;

/** Something that a flag or an argument can name. An instance that only state has may lack a `ref`. */
export interface NamedObject {
  readonly ref?: ObjectRef;
  /** Its Terraform addresses. */
  readonly addresses: readonly string[];
  /** The bare keys that mean it. DHCP has none, because its key means its VLAN. */
  readonly keys: readonly string[];
}

/** Shells remove the quotes of `maas_machine.rack["a"]`, so addresses are compared without them. */
export const unquoted = (address: string): string => address.replaceAll('"', '');

const MOST_LISTED = 6;

/** Reads the names that users give objects: `KEY`, `KIND.KEY` or a Terraform address. */
export class ObjectNames {
  private readonly byFullName = new Map<string, Set<NamedObject>>();
  private readonly byKey = new Map<string, Set<NamedObject>>();

  /** `unknown` begins the message for a name that fits nothing. */
  constructor(
    objects: Iterable<NamedObject>,
    private readonly unknown = 'nothing has the key',
  ) {
    const add = (index: typeof this.byKey, name: string, object: NamedObject): void =>
      void index.set(name, (index.get(name) ?? new Set<NamedObject>()).add(object));
    for (const object of objects) {
      if (object.ref) add(this.byFullName, refText(object.ref), object);
      for (const address of object.addresses) add(this.byFullName, unquoted(address), object);
      for (const key of object.keys) add(this.byKey, key, object);
    }
  }

  /** Every object that the text could mean. A full name wins over a key that looks like one. */
  matches(text: string): NamedObject[] {
    return [
      ...(this.byFullName.get(text) ?? this.byFullName.get(unquoted(text)) ?? this.byKey.get(text) ?? []),
    ];
  }

  /** The one object that the text means, or why there is no such object. */
  parse(text: string): NamedObject | Problem {
    const found = this.matches(text);
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const names = found.map(({ ref, addresses }) => (ref ? refText(ref) : addresses[0]));
      const remedy = `write one of ${names.slice(0, MOST_LISTED).join(', ')}`;
      return { message: `${shown(text)} could mean several objects`, remedy };
    }
    const meant = suggest(text, text.includes('.') ? this.byFullName.keys() : this.byKey.keys());
    return {
      message: `${this.unknown} ${shown(text)}`,
      remedy: meant ? `did you mean ${meant}?` : 'give a key, KIND.KEY, or an address from maastf plan',
    };
  }
}
