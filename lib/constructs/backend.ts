import { TerraformBackend, type TerraformRemoteState, type TerraformStack } from 'cdktf';
import {
  backendBlock,
  backendSettings,
  encryptionBlock,
  PASSPHRASE_BLOCK,
  PASSPHRASE_VARIABLE,
  type BackendSettings,
} from '../model/backend';
import { problemsOf } from '../model/parse';
import { UserError } from '../model/problem';
import { holdsToken, literal, mapStrings } from './text';

export interface PrefixOptions {
  /**
   * What comes before the stack's name in the state's key, path or schema.
   * @default terraform
   */
  readonly prefix?: string;
}

export interface S3Options extends PrefixOptions {
  readonly bucket: string;
  /** @default - `AWS_REGION`, or us-east-1 with `url` */
  readonly region?: string;
  /**
   * An S3 server that is not AWS. It must support conditional writes, which the lock needs.
   * @default - AWS
   */
  readonly url?: string;
}

export interface PostgresOptions extends PrefixOptions {
  /**
   * Such as `postgres://tofu@db.example.com/states`, without a password.
   * @default - `PG_CONN_STR`
   */
  readonly url?: string;
}

export interface ConsulOptions extends PrefixOptions {
  /**
   * Such as `https://consul.example.com:8501`.
   * @default - `CONSUL_HTTP_ADDR`
   */
  readonly url?: string;
}

export interface HttpOptions {
  /** The state is at this URL followed by `/` and the stack's name. It is locked with LOCK and UNLOCK. */
  readonly url: string;
}

export interface GitLabOptions {
  /** The project's id or path. */
  readonly project: string;
  /** @default https://gitlab.com */
  readonly url?: string;
}

export interface KubernetesOptions {
  /** @default default */
  readonly namespace?: string;
  /** @default - the current context of the file in `KUBE_CONFIG_PATH` */
  readonly context?: string;
  /**
   * Use the service account of the pod that OpenTofu runs in.
   * @default false
   */
  readonly inCluster?: boolean;
}

/** Where state is kept and locked. Each stack gets a state of its own, and credentials come from the environment. */
export class Backend {
  /** `terraform.NAME.tfstate`, beside `cdktf.json`. */
  static local(): Backend {
    return Backend._from({ type: 'local' });
  }

  /** Reads `AWS_ACCESS_KEY_ID` and `AWS_SECRET_ACCESS_KEY`, or any other source of the AWS SDK. */
  static s3(options: S3Options): Backend {
    return Backend._from({ ...options, type: 's3' });
  }

  /** Reads `PGPASSWORD` or `PG_CONN_STR`. */
  static postgres(options: PostgresOptions = {}): Backend {
    return Backend._from({ ...options, type: 'pg' });
  }

  /** Reads `CONSUL_HTTP_TOKEN`. */
  static consul(options: ConsulOptions = {}): Backend {
    return Backend._from({ ...options, type: 'consul' });
  }

  /** Reads `TF_HTTP_USERNAME` and `TF_HTTP_PASSWORD`. */
  static http(options: HttpOptions): Backend {
    return Backend._from({ ...options, type: 'http' });
  }

  /** Reads `TF_HTTP_USERNAME` and, as the token, `TF_HTTP_PASSWORD`. */
  static gitlab(options: GitLabOptions): Backend {
    return Backend._from({ ...options, type: 'gitlab' });
  }

  /** A Secret. Reads `KUBE_CONFIG_PATH`. */
  static kubernetes(options: KubernetesOptions = {}): Backend {
    return Backend._from({ ...options, type: 'kubernetes' });
  }

  /** @internal */
  static _from(settings: BackendSettings): Backend {
    if (holdsToken(settings)) {
      throw new UserError({
        message: 'a backend is set up before any value of a plan is known',
        remedy: 'give it plain values',
      });
    }
    const parsed = backendSettings.safeParse(settings);
    if (!parsed.success) throw new UserError(problemsOf('backend', parsed.error.issues));
    return new Backend(parsed.data);
  }

  private constructor(private readonly settings: BackendSettings) {}

  /** @internal */
  _addTo(stack: TerraformStack): void {
    // A MaasStack keeps local state by itself, at a path that depends on its folders.
    const block = backendBlock(this.settings, stack.node.id);
    if (block) new BackendBlock(stack, block.type, mapStrings(block.config, literal));
  }
}

/** CDKTF's own classes lack S3's lock file, and need credentials that must come from the environment. */
class BackendBlock extends TerraformBackend {
  constructor(
    stack: TerraformStack,
    type: string,
    private readonly config: Record<string, unknown>,
  ) {
    super(stack, 'backend', type);
  }

  getRemoteStateDataSource(): TerraformRemoteState {
    throw new UserError({
      path: this.node.path,
      message: "another stack cannot read this one's state",
      remedy: 'look the object up there by name, with its fromXxx method',
    });
  }

  protected synthesizeAttributes(): Record<string, unknown> {
    return this.config;
  }
}

/** Has OpenTofu encrypt a stack's state and plans, and refuse to write either in plain text. */
export function encryptState(stack: TerraformStack): void {
  stack.addOverride(`variable.${PASSPHRASE_VARIABLE}`, PASSPHRASE_BLOCK);
  stack.addOverride('terraform.encryption', encryptionBlock());
}
