import type { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { isAddress } from '../model/addresses';
import type { Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { UserError } from '../model/problem';
import type { References } from './build/references';
import { declare, origins, type Declaration, type Origin } from './declare';
import type { Description } from './description';
import { KeyScope } from './key-scope';
import { MaasStack } from './maas-stack';

/**
 * Something in MAAS that other constructs can refer to, whether or not this stack manages it. They go by its
 * `key`, so your own implementation must give the key of an object that the stack has declared.
 */
export interface IMaasObject {
  /** Its key in the estate. */
  readonly key: string;
  /** Its id in MAAS. Usually a token. */
  readonly id: string;
}

/** What every object takes. */
export interface MaasObjectProps {
  /**
   * Its identity in OpenTofu: the name in its address. Nesting changes it only inside a `KeyScope`.
   * @default - the construct id
   */
  readonly key?: string;
  /**
   * Its id in MAAS. The object is then adopted: imported, and guarded by `prevent_destroy`.
   * @default - it is created
   */
  readonly id?: string;
  /**
   * It is in MAAS already, and is recorded for drift and restore without an OpenTofu resource.
   * This is the way to declare what the provider cannot import.
   * @default false
   */
  readonly existing?: boolean;
  /**
   * It belongs to someone else: it can be referred to, and nothing more. The `fromXxx` methods set this.
   * @default false
   */
  readonly lookup?: boolean;
  /**
   * The name in its Terraform address.
   * @default - made from its key
   */
  readonly resourceName?: string;
  /**
   * Its previous key, or a whole address such as `module.net.maas_subnet.pxe`. It becomes a `moved` block.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
  /**
   * Attributes for `ignore_changes`, beyond those that the construct knows to ignore.
   * @default - none
   */
  readonly ignoreChanges?: readonly string[];
  /**
   * Whether plain OpenTofu refuses to destroy it.
   * @default - true for an adopted object, and for any machine
   */
  readonly preventDestroy?: boolean;
}

/** Marks the props of an object that an `addXxx` method makes. */
const ADDED = Symbol('added');
/** Marks the props of a construct that stands for an object that is declared already, and holds that object. */
const DECLARED = Symbol('declared');

interface MarkedProps extends MaasObjectProps {
  readonly [ADDED]?: true;
  readonly [DECLARED]?: Origin;
}

type ObjectClass<P, T> = new (scope: Construct, id: string, props: P) => T;

/** @internal A construct id for a key. Construct ids cannot hold a slash, and CDKTF's substitute is ambiguous. */
export function idFor(label: string, key: string): string {
  return `${label} ${key.replace(/[%/]/g, encodeURIComponent)}`;
}

/** @internal The body of each `addXxx` method: it makes a nested object with an inventory's key and address. */
export function addChild<P extends MaasObjectProps, T>(
  scope: Construct,
  Class: ObjectClass<P, T>,
  key: string,
  props: P,
): T {
  const ownKey = props.key ?? key;
  const id = idFor(Class.name, ownKey);
  if (scope.node.tryFindChild(id)) {
    const message = `it has the ${Class.name} ${ownKey} already`;
    throw new UserError({ path: scope.node.path, message, remedy: 'give each its own key' });
  }
  return new Class(scope, id, { ...props, key: ownKey, [ADDED]: true });
}

/** @internal The body of each `fromKey` method: a construct for an object that the stack has, declaring nothing. */
export function fromKey<T>(scope: Construct, Class: ObjectClass<never, T>, kind: KindName, key: string): T {
  const stack = MaasStack.of(scope);
  const entry = stack._builder.refs.entry(kind, key);
  const id = idFor(`fromKey ${kind}`, entry.key);
  const props = {
    ...entry.attrs,
    ...stack._builder.declarations.tokensOf(entry),
    [DECLARED]: { stack, kind, key: entry.key },
  };
  return (scope.node.tryFindChild(id) as T | undefined) ?? new Class(scope, id, props as never);
}

/**
 * Gives an object its keys. With `P` for the prefix of a `KeyScope`:
 *
 * | Made by       | Key in the estate | Name in its address |
 * | ------------- | ----------------- | ------------------- |
 * | `new`         | `P-KEY`           | `P-KEY`             |
 * | `new`, nested | `PARENT/P-KEY`    | `P-KEY`             |
 * | `addXxx`      | `PARENT/KEY`      | `PARENT_KEY`        |
 *
 * `addXxx` uses the prefix only under a lookup or a `fromKey`, as that parent is shared between scopes.
 */
function declarationOf(
  id: string,
  { kind, values: props, placement }: Description,
  prefix: string,
): Declaration {
  const { key = id, [ADDED]: isAdded, ...values } = props as MarkedProps;
  const { parent, unprefixedName } = placement;
  const isNested = KINDS[kind].parent !== undefined;
  const ownPrefix = isNested && unprefixedName ? '' : prefix;
  const { movedFrom } = values;
  const movedPrefix = isAdded ? ownPrefix : prefix;
  const moved = movedPrefix && movedFrom && !isAddress(movedFrom) && { movedFrom: movedPrefix + movedFrom };
  if (isAdded) return { kind, parent, ownKey: ownPrefix + key, values: { ...values, ...moved } };
  if (isNested) {
    const ownKey = placement.ownKey ?? ownPrefix + key;
    return { kind, parent, ownKey, addressKey: prefix + key, values: { ...values, ...moved } };
  }
  const names = Object.entries(KINDS[kind].fields)
    .filter(([, { fromKey }]) => fromKey && unprefixedName)
    .map(([name]) => [name, (values as Record<string, unknown>)[name] ?? key]);
  return { kind, ownKey: prefix + key, values: { ...values, ...moved, ...Object.fromEntries(names) } };
}

/** @internal An object that is referred to without a construct of its own. */
export class Handle implements IMaasObject {
  readonly key: string;

  constructor(protected readonly origin: Origin) {
    this.key = origin.key;
    origins.set(this, origin);
  }

  get id(): string {
    return this.refs.id(this.origin.kind, this.key);
  }

  protected get refs(): References {
    return this.origin.stack._builder.refs;
  }
}

/** One object of MAAS, as a construct. */
export abstract class MaasObject extends Construct implements IMaasObject {
  readonly key: string;
  /** @internal */
  protected readonly _origin: Origin;
  /** @internal It only refers to its object: it is a lookup, or comes from `fromKey`. */
  private readonly _isReference: boolean;

  /** @internal */
  protected constructor(scope: Construct, id: string, description: Description) {
    super(scope, id);
    const { lookup, [ADDED]: isAdded, [DECLARED]: declared } = description.values as MarkedProps;
    const isPrefixed = !isAdded || (scope instanceof MaasObject && scope._isReference);
    const prefix = isPrefixed ? KeyScope._prefixAt(scope) : '';
    this._isReference = lookup === true || declared !== undefined;
    this._origin = declared ?? declare(this, [declarationOf(id, description, prefix)])[0];
    this.key = this._origin.key;
    origins.set(this, this._origin);
  }

  get id(): string {
    return this._refs.id(this._origin.kind, this.key);
  }

  /** The wrapped resource: the escape hatch, for `addOverride` and `lifecycle`. */
  get resource(): TerraformResource {
    const resource = this._origin.stack._builder.resources.get(`${this._origin.kind} ${this.key}`);
    if (resource) return resource;
    const remedy = 'only an object that is created or adopted has one';
    throw new UserError({ path: this.node.path, message: 'it has no resource', remedy });
  }

  /** @internal */
  protected get _refs(): References {
    return this._origin.stack._builder.refs;
  }

  /** @internal */
  protected get _entry(): Entry {
    return this._refs.entry(this._origin.kind, this.key);
  }

  /** @internal Its name in MAAS, as a reference that orders it first. */
  protected get _name(): string {
    return this._refs.name(this._origin.kind, this.key);
  }
}
