import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadSecrets, saveSecrets, SECRETS_FILE } from '../../inventory';
import { type MaasClient } from '../../maas';
import { align } from '../../model/align';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import type { LeftOut } from '../../model/live';
import { loadBaseline, saveBaseline } from '../../project/baseline';
import { compareWith, compareWithMaas, explain, type Comparison, type Finding } from '../drift';
import type { FileEdit, Project } from '../../project/project';
import { refuseDuringRestore } from '../../engine/restore-marks';
import { choose, type Choice } from './choose';
import { editsFor } from './edits';
import { addressesToForget, forgetAll } from './forget';
import { updateState } from './import';
import { withProjectClient } from '../../engine/client';

export interface PullOptions extends Choice {
  /** Says what would be taken, and changes nothing. */
  readonly dryRun?: boolean;
  readonly onProgress?: (message: string) => void;
}

/** A change that only the author of a hand-written app can make. */
export interface CodeEdit {
  readonly kind: KindName;
  readonly key: string;
  /** The construct. */
  readonly path?: string;
  /** Absent where the whole construct must go. */
  readonly attribute?: string;
  /** `null` where the prop must go. */
  readonly value?: unknown;
}

export interface Pulled {
  readonly pulled: readonly Finding[];
  /** What drift still reports. */
  readonly remaining: readonly Finding[];
  readonly files: readonly string[];
  readonly forgotten: readonly string[];
  readonly imported: readonly string[];
  /** Addresses that a plan still changes; `null` if no plan was or could be made. */
  readonly pending: readonly string[] | null;
  readonly codeEdits: readonly CodeEdit[];
  /** Variables whose value in the environment is no longer MAAS's. */
  readonly staleVariables: readonly string[];
  readonly leftOut: readonly LeftOut[];
}

/** Only a project that saves secrets already gets new ones. */
function updateSecrets({ dir }: Project, secrets: ReadonlyMap<string, string>): string[] {
  if (!existsSync(join(dir, SECRETS_FILE))) return [];
  const saved = loadSecrets(dir);
  if ([...secrets].every(([name, value]) => saved.get(name) === value)) return [];
  saveSecrets(dir, new Map([...saved, ...secrets]));
  return [SECRETS_FILE];
}

/** What an app overrules, and what it leaves to a default that the provider would write back. */
async function codeEditsFor(
  before: Comparison,
  changes: readonly FileEdit[],
  overruled: readonly FileEdit[],
  pending: readonly string[] = [],
): Promise<CodeEdit[]> {
  const stacks = before.project.type === 'app' ? await before.project.synth() : [];
  const addresses = new Set(pending);
  const planned = new Set(
    stacks.flatMap(({ record }) =>
      record.resources
        .filter(({ address }) => addresses.has(address))
        .map(({ kind, key }) => `${kind} ${key}`),
    ),
  );
  return changes.flatMap((change): CodeEdit[] => {
    if (change.op === 'add') return [];
    const { kind, key } = change;
    const field = change.op === 'set' ? KINDS[kind].fields[change.attribute] : undefined;
    const isWrittenBack = planned.has(`${kind} ${key}`) && (field?.tf !== undefined || field?.blind);
    if (!overruled.includes(change) && !isWrittenBack) return [];
    const { path } = before.locate({ kind, key, message: '', remedy: '' });
    return [
      {
        kind,
        key,
        path,
        ...(change.op === 'set' && { attribute: change.attribute, value: change.value ?? null }),
      },
    ];
  });
}

async function pullFrom(before: Comparison, client: MaasClient, options: PullOptions): Promise<Pulled> {
  const { project, stateIndex } = before;
  const explained = explain(before);
  const chosen = choose(before, explained, options);
  const edits = editsFor(
    before,
    chosen.flatMap(({ differences }) => differences),
  );
  const leaving = addressesToForget(before, await project.synth(), edits);
  const taken = new Set(chosen);
  const result: Pulled = {
    pulled: chosen.map(({ finding }) => finding),
    remaining: explained.filter((one) => !one.ignored && !taken.has(one)).map(({ finding }) => finding),
    files: [],
    forgotten: [...leaving.values()].flat(),
    imported: [],
    pending: null,
    codeEdits: [],
    staleVariables: [...edits.secrets].flatMap(([name, value]) =>
      (project.env[`TF_VAR_${name}`] ?? value) === value ? [] : name,
    ),
    leftOut: edits.leftOut,
  };
  if (options.dryRun) return result;

  // In this order, a run that is cut short never leaves a destroy in the plan, and the next run finishes it.
  const applied = loadBaseline(project.dir);
  const files = edits.ids.length > 0 ? (await project.record(edits.ids)).files : [];
  await forgetAll(before, leaving);
  files.push(...updateSecrets(project, edits.secrets));
  const recorded = await project.record(edits.changes);
  files.push(...recorded.files);

  const after = await compareWith(project, before.snapshot);
  const remaining = explain(after)
    .filter(({ ignored }) => !ignored)
    .map(({ finding }) => finding);
  const disagreements = after.differences.filter(({ type }) => type !== 'unmanaged');
  saveBaseline(project.dir, after.expected, disagreements, applied && align(after.expected, applied));

  const hasImports = (await project.synth()).some(({ name, record }) =>
    record.resources.some(
      ({ address, importId }) => importId !== undefined && !after.stateIndex.states.get(name)?.has(address),
    ),
  );
  // A project without state was never adopted, which is not for this command to do.
  const isDue = stateIndex.states.size > 0 && (hasImports || files.length > 0 || leaving.size > 0);
  const { imported, pending } = isDue
    ? await updateState(after, client, options.onProgress)
    : { imported: [], pending: undefined };
  const addresses = pending?.map(({ address }) => address);
  const again = new Set(imported);
  return {
    ...result,
    remaining,
    files: [...new Set(files)].sort(),
    forgotten: result.forgotten.filter((address) => !again.has(address)),
    imported,
    pending: addresses ?? null,
    codeEdits: await codeEditsFor(before, edits.changes, recorded.overruled, addresses),
  };
}

/** Takes MAAS's side of a drift into the project's files and state. It can only read MAAS. */
export async function pull(project: Project, options: PullOptions = {}): Promise<Pulled> {
  if (project.type === 'empty') await project.load();
  return withProjectClient(project, true, async (client) => {
    const comparison = await compareWithMaas(project, client, options.onProgress);
    refuseDuringRestore(comparison.snapshot);
    return pullFrom(comparison, client, options);
  });
}
