import type { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import type { Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { UserError } from '../model/problem';
import type { References } from './build/references';
import { declare, origins, type Origin } from './declare';

/** Something in MAAS that other constructs can refer to, whether or not this stack manages it. */
export interface IMaasObject {
  /** Its key in the estate. */
  readonly key: string;
  /** Its id in MAAS. Usually a token. */
  readonly id: string;
}

/** What every object takes. */
export interface MaasObjectProps {
  /**
   * Its identity in OpenTofu: the name in its address, wherever the construct is nested.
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
   * Its previous key, which becomes a `moved` block.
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

/** @internal Marks props as a lookup. The flag is not a public prop: the `fromXxx` methods set it. */
export function lookedUp<P extends object>(props: P): P {
  return { ...props, lookup: true };
}

/** @internal Where a nested object sits: its parent, and its key there if that is not its own key. */
export interface Nesting {
  readonly parent: IMaasObject;
  readonly ownKey?: string;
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

  /** @internal */
  protected constructor(
    scope: Construct,
    id: string,
    kind: KindName,
    props: MaasObjectProps,
    nesting?: Nesting,
  ) {
    super(scope, id);
    const { key = id, ...values } = props;
    const place = nesting
      ? { parent: nesting.parent, ownKey: nesting.ownKey ?? key, addressKey: key }
      : { ownKey: key };
    [this._origin] = declare(this, [{ kind, values, ...place }]);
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
