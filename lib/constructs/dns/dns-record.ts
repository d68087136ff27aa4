import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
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

export interface DnsRecordProps extends MaasObjectProps {
  /** The domain that it is in. */
  readonly domain: IDomain;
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

/** A DNS record. */
export class DnsRecord extends MaasObject {
  constructor(scope: Construct, id: string, props: DnsRecordProps) {
    const { domain, ...values } = props;
    super(scope, id, 'dnsRecord', values, { parent: domain });
  }
}
