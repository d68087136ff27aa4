import { TerraformVariable, type TerraformStack } from 'cdktf';
import type { Cluster } from './clusters';

/** A cluster's login, in the two forms that need it. */
export interface Credentials {
  /** Settings of the Kubernetes and Helm providers. */
  readonly provider: Readonly<Record<string, string>>;
  /** The expression for the `config` of Argo CD's Secret. */
  readonly argoConfig: string;
}

/** Declares the sensitive variables `cluster_NAME_ca`, and `_token` or `_cert` and `_key`. */
export function declareCredentials(stack: TerraformStack, { name, auth }: Cluster): Credentials {
  const variable = (suffix: string, what: string): string => {
    const id = `cluster_${name.replaceAll('-', '_')}_${suffix}`;
    const description = `${what} of cluster ${name}.`;
    new TerraformVariable(stack, id, { type: 'string', sensitive: true, description }).overrideLogicalId(id);
    return `var.${id}`;
  };
  const ca = variable('ca', 'The CA certificate, in PEM,');
  const trust = { cluster_ca_certificate: `\${${ca}}` };
  const tls = `insecure = false, caData = base64encode(${ca})`;

  if (auth === 'token') {
    // A token that was read from a file ends in a line break, which no HTTP header may hold.
    const token = `trimspace(${variable('token', 'A bearer token')})`;
    return {
      provider: { ...trust, token: `\${${token}}` },
      argoConfig: `\${jsonencode({ bearerToken = ${token}, tlsClientConfig = { ${tls} } })}`,
    };
  }
  const [cert, key] = [
    variable('cert', 'A client certificate, in PEM,'),
    variable('key', 'The client key, in PEM,'),
  ];
  const login = `certData = base64encode(${cert}), keyData = base64encode(${key})`;
  return {
    provider: { ...trust, client_certificate: `\${${cert}}`, client_key: `\${${key}}` },
    argoConfig: `\${jsonencode({ tlsClientConfig = { ${tls}, ${login} } })}`,
  };
}
