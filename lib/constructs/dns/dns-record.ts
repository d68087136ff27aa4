import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IDomain } from './domain';

export enum DnsRecordType {
  /** All the IPv4 and IPv6 addresses of a name. */
  ADDRESS = 'A/AAAA',
  CNAME = 'CNAME',
  MX = 'MX',
  NS = 'NS',
  SRV = 'SRV',
  SSHFP = 'SSHFP',
  TXT = 'TXT',
}

/** What `Domain.addRecord` takes. */
export interface DnsRecordOptions extends MaasObjectProps {
  /**
   * Its name inside the domain; `@` is the domain itself.
   * @default - its key
   */
  readonly name?: string;
  /** Its type. */
  readonly type: DnsRecordType;
  /** Its value. Addresses are separated by spaces. */
  readonly data: string;
  /**
   * Time to live, in seconds.
   * @default - inherited
   */
  readonly ttl?: number;
}

export interface DnsRecordProps extends DnsRecordOptions {
  /** The domain that it is in. */
  readonly domain: IDomain;
}

/** A DNS record. */
export class DnsRecord extends MaasObject {
  /** Refers to a record that the stack has already, by `DOMAIN/KEY`. */
  static fromKey(scope: Construct, key: string): DnsRecord {
    return fromKey(scope, DnsRecord, 'dnsRecord', key);
  }

  constructor(scope: Construct, id: string, props: DnsRecordProps) {
    const { domain, ...values } = props;
    super(scope, id, describe('dnsRecord', values, { parent: domain }));
  }
}
