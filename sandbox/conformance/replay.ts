import { startSandbox, type Sandbox } from '..';
import { loadEstate, type Simulator } from '../simulator';
import { messageOf } from '../tools';
import { differences, recordedFields, unordered } from './compare';
import { actOut, setUpAsRecorded } from './hardware';
import type { ApplyOutcome, Change, Diagnostic, Exchange, PlanOutcome, Scenario, Step } from './scenario';
import { recordedSystemIds } from './system-ids';
import { turnstile } from './turnstile';
import { Workspace } from './workspace';

const SHOWN_DIFFERENCES = 40;

/** Is given each plan that succeeds, as `tofu show -json` prints it, while MAAS is as the plan saw it. */
export type PlanObserver = (step: number, json: string, sandbox: Sandbox) => Promise<void>;

/** Replays a scenario against the sandbox. Throws at the first step that departs from the recording. */
export async function replay(scenario: Scenario, onPlan?: PlanObserver): Promise<void> {
  const sandbox = await startSandbox({ estate: scenario.estate, retryAfterSeconds: 0 });
  try {
    setUpAsRecorded(sandbox.simulator.hardware, recordedSystemIds(scenario));
    const workspace = new Workspace(sandbox, scenario.environment);
    const player = new Player(sandbox.simulator, workspace);

    for (const [index, step] of scenario.steps.entries()) {
      const found = await player.play(step).catch((error: unknown) => [messageOf(error)]);
      if (found.length === 0) {
        if ('plan' in step && !step.plan.errors) await onPlan?.(index, await workspace.savedPlan(), sandbox);
        continue;
      }
      const hidden = found.length - SHOWN_DIFFERENCES;
      throw new Error(
        [
          `steps[${index}] (${title(step)}) departs from the recording on ${sandbox.provider}:`,
          ...found.slice(0, SHOWN_DIFFERENCES),
          ...(hidden > 0 ? [`and ${hidden} more`] : []),
        ].join('\n  '),
      );
    }
  } finally {
    await sandbox.close();
  }
}

function title(step: Step): string {
  return 'maas' in step ? `${step.maas.method} ${step.maas.path}` : Object.keys(step)[0];
}

class Player {
  constructor(
    private readonly simulator: Simulator,
    private readonly workspace: Workspace,
  ) {}

  /** Performs a step and returns how its outcome differs from the recorded one. */
  async play(step: Step): Promise<string[]> {
    this.simulator.clearLog();
    this.simulator.intercept('apply' in step ? turnstile(step.apply.writes) : undefined);

    if ('plan' in step) return this.plan(step.plan);
    if ('apply' in step) return this.apply(step.apply);
    if ('maas' in step) return this.request(step.maas);

    if ('configure' in step) await this.workspace.configure(step.configure);
    else if ('state_rm' in step) await this.workspace.tofu(['state', 'rm', ...step.state_rm]);
    else if ('tofu' in step) await this.workspace.tofu(step.tofu);
    else if ('hardware' in step) actOut(step.hardware, this.simulator.hardware);
    else this.simulator.reset(loadEstate(step.reset));
    return [];
  }

  private async plan(recorded: PlanOutcome): Promise<string[]> {
    const { changes, errors } = await this.workspace.plan(recorded.flags);
    const reads: Record<string, number> = {};
    for (const { path } of this.simulator.requests) reads[path] = (reads[path] ?? 0) + 1;
    return [
      ...differences(comparableErrors(recorded.errors), comparableErrors(errors), 'errors'),
      ...differences(byAddress(recorded.changes), byAddress(changes), 'changes'),
      ...differences(recorded.reads, reads, 'reads'),
      ...differences([], this.simulator.writes(), 'writes'),
    ];
  }

  private async apply(recorded: ApplyOutcome): Promise<string[]> {
    const errors = await this.workspace.apply();
    return [
      ...writeDifferences(recorded.writes, this.simulator.writes()),
      ...differences(comparableErrors(recorded.errors), comparableErrors(errors), 'errors'),
      ...(recorded.state
        ? differences(comparableState(recorded.state), comparableState(await this.workspace.state()), 'state')
        : []),
    ];
  }

  private request(recorded: Exchange): string[] {
    const { status, body: reply } = this.simulator.call(recorded.method, recorded.path, recorded.form);
    return [
      ...differences(recorded.status, status, 'status'),
      ...differences(recorded.error, status >= 400 ? reply : undefined, 'error'),
      ...('reply' in recorded
        ? differences(recorded.reply, recordedFields(recorded.reply, reply), 'reply')
        : []),
    ];
  }
}

/** After one departure the order of writes is chance, so each is compared with its nearest recording. */
function writeDifferences(recorded: readonly Exchange[], actual: readonly Exchange[]): string[] {
  if (differences(recorded, actual, '').length === 0) return [];
  const unclaimed = [...actual];
  const found = recorded.flatMap((write, index) => {
    const name = `writes[${index}] ${write.method} ${write.path} `;
    const [nearest] = unclaimed
      .filter(({ method, path }) => method === write.method && path === write.path)
      .map((candidate) => ({ candidate, found: differences(write, candidate, name) }))
      .sort((a, b) => a.found.length - b.found.length);
    if (!nearest) return [`${name}was not sent; its form is ${JSON.stringify(write.form)}`];
    unclaimed.splice(unclaimed.indexOf(nearest.candidate), 1);
    return nearest.found;
  });
  found.push(...unclaimed.map((write) => `this write is not in the recording: ${JSON.stringify(write)}`));
  return found.length > 0 ? found : differences(recorded, actual, 'order of writes');
}

function byAddress(changes: readonly Change[] | undefined): Record<string, object> | undefined {
  return (
    changes &&
    Object.fromEntries(
      changes.map(({ address, ...change }) => [
        address,
        { ...change, replace_paths: unordered(change.replace_paths) },
      ]),
    )
  );
}

/**
 * The server behind the scenarios left `ip_addresses` out of a machine's reply, so every recorded instance has
 * none. The estate files have that field, and the simulator follows them.
 */
function comparableState(state: Readonly<Record<string, object>>): Record<string, object> {
  return Object.fromEntries(
    Object.entries(state).map(([address, attributes]) => [
      address,
      address.startsWith('maas_instance.') ? { ...attributes, ip_addresses: undefined } : attributes,
    ]),
  );
}

/** A position in the configuration depends on how its JSON was laid out. */
function comparableErrors(errors: readonly Diagnostic[] | undefined): Diagnostic[] | undefined {
  return unordered(
    errors?.map((error) => ({ ...error, detail: error.detail?.replace(/(\.tf\.json):[\d,-]*\d/g, '$1') })),
    ({ address, summary }) => [address, summary],
  );
}
