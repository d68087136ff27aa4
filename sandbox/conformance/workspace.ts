import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RunResult, Toolchain } from '../toolchain';
import { differences } from './compare';
import type { Change, Diagnostic } from './scenario';

const PROVIDER = {
  terraform: { required_providers: { maas: { source: 'canonical/maas' } } },
  provider: { maas: {} },
};
const PLAN_FILE = 'saved.tfplan';
/** More than any scenario has resources, so that the turnstile alone decides the order of writes. */
const PARALLELISM = '-parallelism=200';

/** Actions that `plan -json` describes in full, which saves starting `tofu show`. */
const PLAIN_ACTIONS: Readonly<Record<string, string>> = {
  create: 'create',
  delete: 'delete',
  import: 'no-op',
  noop: 'no-op',
  move: 'no-op',
};

type Attributes = Record<string, unknown>;

interface Message {
  readonly type: string;
  readonly diagnostic?: Diagnostic & { readonly severity: string };
  readonly change?: { resource: { addr: string }; action: string; importing?: { id: string } };
}

interface ResourceChange {
  readonly address: string;
  readonly change: {
    actions: string[];
    before: Attributes | null;
    after: Attributes | null;
    importing?: { id: string };
    replace_paths?: unknown[];
  };
}

interface StateResource {
  readonly mode: string;
  readonly type: string;
  readonly name: string;
  readonly instances: readonly { index_key?: string | number; attributes: Attributes }[];
}

/** One OpenTofu working folder, which reports outcomes in the form of the recordings. */
export class Workspace {
  private readonly dir: string;
  private initialised = false;

  constructor(
    private readonly toolchain: Toolchain,
    private readonly env: Readonly<Record<string, string>> = {},
  ) {
    this.dir = join(toolchain.dir, 'workspace');
  }

  async configure(configuration: object): Promise<void> {
    if (!this.initialised) {
      await mkdir(this.dir);
      await writeFile(join(this.dir, 'provider.tf.json'), JSON.stringify(PROVIDER));
      await this.tofu(['init']);
      this.initialised = true;
    }
    await writeFile(join(this.dir, 'main.tf.json'), JSON.stringify(configuration));
  }

  async plan(flags: readonly string[] = []): Promise<{ changes?: Change[]; errors?: Diagnostic[] }> {
    const { messages, errors } = await this.stream(['plan', '-json', `-out=${PLAN_FILE}`, ...flags]);
    if (errors) return { errors };

    const planned = messages.flatMap(({ type, change }) =>
      type === 'planned_change' && change ? [change] : [],
    );
    const changes = planned.every(({ action }) => action in PLAIN_ACTIONS)
      ? planned.map(({ resource, action, importing }) => ({
          address: resource.addr,
          actions: [PLAIN_ACTIONS[action]],
          importing: importing?.id,
        }))
      : await this.savedChanges();
    return { changes: changes.filter(({ actions, importing }) => importing || actions[0] !== 'no-op') };
  }

  async apply(): Promise<Diagnostic[] | undefined> {
    return (await this.stream(['apply', '-json', PARALLELISM, PLAN_FILE])).errors;
  }

  /** The last plan, as JSON. */
  savedPlan(): Promise<string> {
    return this.tofu(['show', '-json', PLAN_FILE]);
  }

  /** The attributes of every instance, by address. */
  async state(): Promise<Record<string, Attributes>> {
    const text = await readFile(join(this.dir, 'terraform.tfstate'), 'utf8');
    const { resources } = JSON.parse(text) as { resources: StateResource[] };
    return Object.fromEntries(
      resources.flatMap(({ mode, type, name, instances }) =>
        instances.map(({ index_key: key, attributes }) => [
          `${mode === 'data' ? 'data.' : ''}${type}.${name}${key === undefined ? '' : `[${JSON.stringify(key)}]`}`,
          attributes,
        ]),
      ),
    );
  }

  /** Runs a command that must succeed. */
  async tofu(args: readonly string[]): Promise<string> {
    const { exitCode, stdout, all } = await this.run(args);
    if (exitCode !== 0) throw new Error(`tofu ${args.join(' ')} failed:\n${all}`);
    return stdout;
  }

  private run(args: readonly string[]): Promise<RunResult> {
    return this.toolchain.run('tofu', args, { cwd: this.dir, env: this.env });
  }

  private async stream(args: readonly string[]): Promise<{ messages: Message[]; errors?: Diagnostic[] }> {
    const { exitCode, stdout, all } = await this.run(args);
    const messages = stdout
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line) as Message);
    if (exitCode === 0) return { messages };

    const errors = messages.flatMap(({ diagnostic }) =>
      diagnostic?.severity === 'error'
        ? [
            {
              address: diagnostic.address,
              summary: diagnostic.summary,
              detail: diagnostic.detail || undefined,
            },
          ]
        : [],
    );
    if (errors.length === 0) throw new Error(`tofu ${args.join(' ')} failed:\n${all}`);
    return { messages, errors };
  }

  private async savedChanges(): Promise<Change[]> {
    const plan = JSON.parse(await this.savedPlan()) as {
      resource_changes: ResourceChange[];
    };
    return plan.resource_changes.map(({ address, change }) => ({
      address,
      actions: change.actions,
      importing: change.importing?.id,
      replace_paths: change.replace_paths,
      changed: changedAttributes(change.before, change.after),
    }));
  }
}

/** A value that is unknown until apply is missing from `after`, and is not recorded as a change. */
function changedAttributes(before: Attributes | null, after: Attributes | null): Change['changed'] {
  if (!before || !after) return undefined;
  const changed = Object.keys(after).filter(
    (name) => differences(before[name], after[name], name).length > 0,
  );
  if (changed.length === 0) return undefined;
  return Object.fromEntries(changed.map((name) => [name, [before[name], after[name]]]));
}
