import { createHash } from 'node:crypto';
import { z } from 'zod';
import { choice, flag, matching, record, Refusal, value, word } from './values';

/** The sensitive variable that holds the passphrase of an encrypted state. */
export const PASSPHRASE_VARIABLE = 'maas_state_passphrase';

interface BackendType {
  readonly required: readonly string[];
  readonly optional: readonly string[];
  /** Where its credentials come from. */
  readonly credentials: string;
}

const HTTP_LOGIN = 'set TF_HTTP_USERNAME and TF_HTTP_PASSWORD';

const TYPES = {
  local: { required: [], optional: [], credentials: 'local state needs none' },
  s3: {
    required: ['bucket'],
    optional: ['region', 'prefix', 'url'],
    credentials: 'set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY',
  },
  pg: {
    required: [],
    optional: ['url', 'prefix'],
    credentials: 'set PGPASSWORD, or the whole URL as PG_CONN_STR',
  },
  consul: { required: [], optional: ['url', 'prefix'], credentials: 'set CONSUL_HTTP_TOKEN' },
  http: { required: ['url'], optional: [], credentials: HTTP_LOGIN },
  gitlab: { required: ['project'], optional: ['url'], credentials: HTTP_LOGIN },
  kubernetes: {
    required: [],
    optional: ['namespace', 'context', 'inCluster'],
    credentials: 'set KUBE_CONFIG_PATH',
  },
} satisfies Record<string, BackendType>;

type TypeName = keyof typeof TYPES;

const CREDENTIAL = /pass|secret|token|user|auth|access.?key|conn.?str|private|credential/i;

// No refusal here may quote its input, which can hold a password.
const url = value({ type: 'string' }, (input) => {
  const text = String(input).trim();
  if (!/^(https?|postgres(ql)?):\/\//.test(text) || !URL.canParse(text)) {
    return new Refusal('is not a URL', 'write one such as https://state.example.com');
  }
  const { password, username, protocol, searchParams } = new URL(text);
  const inQuery = [...searchParams.keys()].some((name) => /pass|token|secret/i.test(name));
  return password || inQuery || (username && protocol.startsWith('http'))
    ? new Refusal('holds credentials', 'take them out: the backend reads them from the environment')
    : text.replace(/\/+$/, '');
});

const settings = record({
  type: choice(Object.keys(TYPES) as TypeName[]),
  url: url
    .optional()
    .describe('The server. For s3, one that is not AWS; for gitlab, one that is not gitlab.com.'),
  bucket: word.optional().describe('s3: the bucket.'),
  region: word.optional().describe("s3: the bucket's region. Default: AWS_REGION."),
  prefix: matching(/^[\w.-]+(\/[\w.-]+)*\/?$/, 'a prefix', 'write one such as infra/maas')
    .optional()
    .describe("s3, pg, consul: what comes before the stack's name. Default: terraform."),
  project: word.optional().describe("gitlab: the project's id or path."),
  namespace: word.optional().describe('kubernetes: the namespace. Default: default.'),
  context: word.optional().describe('kubernetes: the context in KUBE_CONFIG_PATH.'),
  inCluster: flag.optional().describe("kubernetes: use the pod's service account."),
}).superRefine((backend, context) => {
  const report = (name: string, message: string, remedy: string): void =>
    context.addIssue({ code: 'custom', path: [name], message, params: { remedy } });
  const { required, optional }: BackendType = TYPES[backend.type];
  const known = [...required, ...optional];
  const given = Object.entries(backend).flatMap(([name, set]) =>
    set === undefined || name === 'type' ? [] : [name],
  );
  for (const name of required.filter((each) => !given.includes(each))) report(name, 'is missing', 'add it');
  for (const name of given.filter((each) => !known.includes(each))) {
    report(
      name,
      `is not a setting of ${backend.type}`,
      `remove it; ${backend.type} takes ${known.join(', ') || 'none'}`,
    );
  }
  const scheme = backend.type === 'pg' ? 'postgres' : 'http';
  if (backend.url?.startsWith(scheme) === false)
    report('url', 'is of the wrong kind', `start it with ${scheme}://`);
});

/** Where state is kept. A type alone, such as `pg`, stands for `{ type: pg }`. */
export const backendSettings = z.preprocess((input, context) => {
  if (typeof input === 'string') return { type: input };
  if (typeof input !== 'object' || input === null) return input;
  const type = String((input as { type?: unknown }).type).toLowerCase();
  const remedy = Object.hasOwn(TYPES, type) ? TYPES[type as TypeName].credentials : 'use the environment';
  for (const name of Object.keys(input).filter((each) => CREDENTIAL.test(each))) {
    const params = { remedy: `keep it out of files: ${remedy}` };
    context.addIssue({ code: 'custom', path: [name], message: 'is a credential', params });
  }
  return input;
}, settings);

export type BackendSettings = z.output<typeof backendSettings>;

/** A stack's state file in its project, while the backend is local. */
export function localStateFile(stack: string): string {
  return `terraform.${stack}.tfstate`;
}

/** The provider lock file in a working folder. */
export const LOCK_FILE = '.terraform.lock.hcl';

/** The copy of a stack's lock file that is kept in its project. */
export function keptLockFile(stack: string): string {
  return `terraform.${stack}.lock.hcl`;
}

/** The name as it is if `allowed` matches it. Any other gets a digest, so that two stacks never share a state. */
export function fitted(name: string, allowed: RegExp): string {
  if (allowed.test(name)) return name;
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const digest = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${words.join('-').slice(0, 40) || 'stack'}-${digest}`;
}

type Block = Record<string, unknown>;

/** The `backend` block that keeps and locks one stack's state, unless it is local. These locations never change. */
export function backendBlock(
  backend: BackendSettings,
  stack: string,
): { type: string; config: Block } | undefined {
  const { type, url } = backend;
  const path = `${(backend.prefix ?? 'terraform').replace(/\/$/, '')}/${stack}`;
  switch (type) {
    case 'local':
      return undefined;
    case 's3': {
      // Other servers have neither AWS's account service nor its metadata address.
      const elsewhere = url && {
        region: backend.region ?? 'us-east-1',
        endpoints: { s3: url },
        use_path_style: true,
        skip_credentials_validation: true,
        skip_metadata_api_check: true,
        skip_region_validation: true,
        skip_requesting_account_id: true,
      };
      const { bucket, region } = backend;
      return { type, config: { bucket, key: `${path}.tfstate`, region, use_lockfile: true, ...elsewhere } };
    }
    case 'pg':
      // PostgreSQL silently cuts a longer name.
      return { type, config: { conn_str: url, schema_name: fitted(path.replaceAll('/', '_'), /^.{1,63}$/) } };
    case 'consul': {
      const server = url === undefined ? undefined : new URL(url);
      return {
        type,
        config: {
          address: server?.host,
          scheme: server?.protocol.slice(0, -1),
          path: `${path}.tfstate`,
          gzip: true,
        },
      };
    }
    case 'http': {
      const address = `${url}/${encodeURIComponent(stack)}`;
      return { type, config: { address, lock_address: address, unlock_address: address } };
    }
    case 'gitlab': {
      const project = `${url ?? 'https://gitlab.com'}/api/v4/projects/${encodeURIComponent(backend.project ?? '')}`;
      const address = `${project}/terraform/state/${encodeURIComponent(stack)}`;
      const lock = `${address}/lock`;
      const config = {
        address,
        lock_address: lock,
        unlock_address: lock,
        lock_method: 'POST',
        unlock_method: 'DELETE',
      };
      return { type: 'http', config };
    }
    case 'kubernetes': {
      // The suffix is a label's value, and Terraform refuses one that ends in a number.
      const suffix = `${fitted(stack, /^[a-z\d][a-z\d-]{0,49}$/)}-state`;
      const { namespace, context, inCluster } = backend;
      return {
        type,
        config: { secret_suffix: suffix, namespace, config_context: context, in_cluster_config: inCluster },
      };
    }
  }
}

/** Without `ephemeral`, a saved plan would hold the passphrase. */
export const PASSPHRASE_BLOCK = {
  description: 'The passphrase of the state, of at least 16 characters.',
  type: 'string',
  sensitive: true,
  ephemeral: true,
};

/** OpenTofu's `encryption` block. Its names are stored in every encrypted state, so they can never change. */
export function encryptionBlock(): Block & { method: Block } {
  const enforced = { method: 'method.aes_gcm.maas', enforced: true };
  return {
    key_provider: { pbkdf2: { maas: { passphrase: `\${var.${PASSPHRASE_VARIABLE}}` } } },
    method: { aes_gcm: { maas: { keys: '${key_provider.pbkdf2.maas}' } } },
    state: { ...enforced },
    plan: { ...enforced },
  };
}
