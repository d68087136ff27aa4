import type { Construct } from 'constructs';
import { MaasObject, lookedUp, type IMaasObject, type MaasObjectProps } from '../maas-object';

/** A domain that can be referred to. */
export interface IDomain extends IMaasObject {
  /** Its name in MAAS. */
  readonly domainName: string;
}

export interface DomainProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /**
   * Time to live, in seconds.
   * @default - inherited
   */
  readonly ttl?: number;
  /**
   * Whether MAAS answers for it.
   * @default true
   */
  readonly authoritative?: boolean;
  /**
   * Whether new machines go into it.
   * @default false
   */
  readonly isDefault?: boolean;
}

/** A DNS domain. */
export class Domain extends MaasObject implements IDomain {
  /** Refers to a domain without managing it. */
  static fromName(scope: Construct, id: string, name: string): IDomain {
    return new Domain(scope, id, lookedUp({ name }));
  }

  constructor(scope: Construct, id: string, props: DomainProps = {}) {
    super(scope, id, 'domain', props);
  }

  get domainName(): string {
    return this._name;
  }
}
