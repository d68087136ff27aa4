import type { Construct } from 'constructs';
import { describe } from '../description';
import { addChild, fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import { DnsRecord, type DnsRecordOptions } from './dns-record';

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
    return new Domain(scope, id, { name, lookup: true });
  }

  /** Refers to a domain that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Domain {
    return fromKey(scope, Domain, 'domain', key);
  }

  constructor(scope: Construct, id: string, props: DomainProps = {}) {
    super(scope, id, describe('domain', props, { unprefixedName: true }));
  }

  get domainName(): string {
    return this._name;
  }

  /** Adds a DNS record, which is named after its key by default. */
  addRecord(key: string, options: DnsRecordOptions): DnsRecord {
    return addChild(this, DnsRecord, key, { ...options, domain: this });
  }
}
