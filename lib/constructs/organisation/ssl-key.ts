import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';

export interface SslKeyProps extends MaasObjectProps {
  /** The certificate, in PEM form. */
  readonly certificate: string;
}

/** A WinRM certificate of the API key's owner. Only `maastf apply` writes it, as the provider has no resource for it. */
export class SslKey extends MaasObject {
  /** Refers to a certificate that the stack has already. */
  static fromKey(scope: Construct, key: string): SslKey {
    return fromKey(scope, SslKey, 'sslKey', key);
  }

  constructor(scope: Construct, id: string, props: SslKeyProps) {
    super(scope, id, describe('sslKey', props));
  }
}
