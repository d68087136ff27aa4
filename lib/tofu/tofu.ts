import { UserError } from '../model/problem';
import { binaryOf, scrubber } from './environment';
import { diagnosticsIn, TofuError, type Diagnostic, type Setting } from './errors';
import { INSTALL_URL, type Environment, type Runner } from './runner';

/** One line of OpenTofu's JSON output. */
export interface Progress {
  /** OpenTofu's own word, such as `refresh_complete`, `planned_change` or `apply_complete`. */
  readonly type: string;
  readonly message: string;
  readonly address?: string;
  readonly action?: string;
}

export interface CommandOptions {
  /** Makes exit code 2, by which `-detailed-exitcode` reports changes, a result instead of a failure. */
  readonly onChanges?: () => void;
  readonly cwd: string;
  readonly env?: Environment;
  readonly input?: string;
  readonly onProgress?: (progress: Progress) => void;
}

interface Event {
  readonly type: string;
  readonly '@message': string;
  readonly diagnostic?: Diagnostic & { readonly severity: string };
  readonly hook?: { readonly resource?: { readonly addr: string }; readonly action?: string };
  readonly change?: Event['hook'];
}

function eventIn(line: string): Event | undefined {
  try {
    return line.startsWith('{"@level"') ? (JSON.parse(line) as Event) : undefined;
  } catch {
    // The last line of a killed process.
    return undefined;
  }
}

const CANCELLED = /(context|operation|request|execution) (was )?(cancell?ed|halted)|Plugin did not respond/i;

/** The oldest release of either binary with `removed` blocks that keep the object, and S3 lock files. */
const OLDEST_MINOR = 10;
/** The first OpenTofu with ephemeral variables. */
const OLDEST_MINOR_TO_ENCRYPT = 11;

/** The binary, with the environment of one stack. */
export class Tofu {
  readonly binary: string;

  constructor(
    private readonly runner: Runner,
    readonly env: Environment,
    private readonly sensitiveVariables: readonly string[],
    private readonly setting: Setting,
  ) {
    this.binary = binaryOf(env);
  }

  /** Returns standard output, or throws a `TofuError`. */
  async run(
    args: readonly string[],
    { cwd, input, onProgress, onChanges, ...options }: CommandOptions,
  ): Promise<string> {
    const env = { ...this.env, ...options.env };
    const [ofUser, ofRun] = [this.env, env].map((each) => scrubber(each, this.sensitiveVariables));
    const scrub = (text: string): string => ofUser(ofRun(text));
    const reported: Diagnostic[] = [];
    const onLine = (line: string): void => {
      const event = eventIn(line);
      if (event?.diagnostic?.severity === 'error') reported.push(event.diagnostic);
      if (!event || event.diagnostic || !onProgress) return;
      const { resource, action } = event.hook ?? event.change ?? {};
      onProgress({ type: event.type, message: scrub(event['@message']), address: resource?.addr, action });
    };
    const streams = args[0] === 'plan' || args[0] === 'apply';
    const outcome = await this.runner({
      binary: this.binary,
      args,
      cwd,
      env,
      input,
      ...(streams && { onLine }),
    });
    const hasChanges = outcome.exitCode === 2 && onChanges !== undefined;
    if (hasChanges) onChanges();
    if ((outcome.exitCode === 0 || hasChanges) && !outcome.interrupted) return outcome.stdout;

    const command = `${this.binary} ${args[0]}`;
    let found = reported.length > 0 ? reported : diagnosticsIn(outcome.stderr);
    if (outcome.interrupted) {
      // Every request in flight fails on an interrupt. Only an apply can have other errors that matter.
      const others = found.filter(
        ({ summary, detail }) => args[0] === 'apply' && !CANCELLED.test(summary + detail),
      );
      found = [{ summary: `interrupted during ${command}`, detail: '' }, ...others];
    }
    if (found.length === 0) found.push({ summary: `${command} exited with ${outcome.exitCode}`, detail: '' });
    throw new TofuError(
      found.map(({ summary, detail, address }) => ({
        summary: scrub(summary),
        detail: scrub(detail),
        ...(address && { address }),
      })),
      this.setting,
    );
  }

  /** Refuses a binary that is too old, or Terraform for a stack whose state is encrypted. */
  async checkVersion(cwd: string, encrypted: boolean): Promise<void> {
    const { stdout } = await this.runner({ binary: this.binary, args: ['version'], cwd, env: this.env });
    const [found, product, major, minor] = /^(OpenTofu|Terraform) v(\d+)\.(\d+)\S*/m.exec(stdout) ?? [];
    const remedy = `install OpenTofu 1.${OLDEST_MINOR} or later (${INSTALL_URL}), or correct TERRAFORM_BINARY_NAME`;
    if (!found) throw new UserError({ message: `${this.binary} is neither OpenTofu nor Terraform`, remedy });
    if (Number(major) < 1 || (major === '1' && Number(minor) < OLDEST_MINOR)) {
      throw new UserError({ message: `${this.binary} is ${found}, which is too old`, remedy });
    }
    if (encrypted && product === 'OpenTofu' && major === '1' && Number(minor) < OLDEST_MINOR_TO_ENCRYPT) {
      throw new UserError({
        message: `${this.binary} is ${found}, which would store the state's passphrase in saved plans`,
        remedy: `install OpenTofu 1.${OLDEST_MINOR_TO_ENCRYPT} or later (${INSTALL_URL})`,
      });
    }
    if (encrypted && product === 'Terraform') {
      throw new UserError({
        message: `only OpenTofu can encrypt state, and ${this.binary} is ${found}`,
        remedy: 'unset TERRAFORM_BINARY_NAME to use OpenTofu',
      });
    }
  }
}
