import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { loadRecorded, saveRecorded } from '../../inventory';
import { withoutSecrets } from '../../maas';
import { refText } from '../../model/object-ref';
import { followRenames } from '../../model/renames';
import type { AddressedInstance } from '../../tofu';
import type { Comparison } from '../compare';
import type { Run } from '../execute';
import type { Debt } from '../journal';
import type { RecordResultsOperation } from '../operations';
import {
  hostEdits,
  idEdits,
  keptHardwareEdits,
  machineKeyOf,
  placementEdits,
  removalEdits,
  replacementEdits,
  sideEffectEdits,
} from '../results';
import type { OpenStack } from '../session';
import { byIds } from '../unread';
import { addFiles, record, storeBaseline } from './files';
import { editState } from './state';

function holdsPowerSecrets({ instance }: AddressedInstance): boolean {
  const parameters: unknown = JSON.parse(String(instance.attributes.power_parameters || '{}'));
  return !isDeepStrictEqual(parameters, withoutSecrets(parameters));
}

/** Gives state the power settings of the hosts that were made or changed, and takes every BMC password out of it. */
async function tidyPower(run: Run, stacks: readonly OpenStack[]): Promise<void> {
  const stateIndex = await run.session.stateIndex(stacks);
  const hosts = new Set(run.journal.all('host').map(({ key }) => key));
  for (const stack of stacks) {
    const systemIds = stateIndex
      .instances(stack.name)
      .filter((held) => held.ref?.kind === 'machine' && (hosts.has(held.ref.key) || holdsPowerSecrets(held)))
      .map(({ instance }) => String(instance.attributes.id));
    if (systemIds.length === 0) continue;
    await editState(run, {
      op: 'editState',
      stack,
      reason: 'tidy power settings',
      patches: [{ type: 'power', systemIds }],
    });
  }
}

/** Only state says which host a deployment by constraints has taken. */
async function rereadDeployedHosts({ session, journal }: Run, stacks: readonly OpenStack[]): Promise<void> {
  const deployments = journal.all('host').filter(({ kind }) => kind === 'deployment');
  if (deployments.length === 0) return;
  const { idOf } = await session.stateIndex(stacks);
  session.rereadToo(byIds(deployments.map(({ key }) => idOf({ kind: 'deployment', key, attrs: {} }))));
}

/** An apply can take an hour, in which a checkout or another stack's apply may have written the recorded file. */
async function rereadRecorded(run: Run): Promise<void> {
  const { project } = run.session;
  const { declared, recorded: loaded, recordedFile } = await project.load();
  const onDisk = loadRecorded(join(project.dir, recordedFile));
  const recorded = followRenames(declared, onDisk);
  if (!isDeepStrictEqual(onDisk.entries(), recorded.entries())) {
    saveRecorded(join(project.dir, recordedFile), recorded);
    addFiles(run, [recordedFile]);
  }
  if (!isDeepStrictEqual(recorded.entries(), loaded.entries())) project.reload();
}

export async function recordResults(
  run: Run,
  { stacks, applied, only }: RecordResultsOperation,
): Promise<void> {
  const { session, journal } = run;
  await rereadDeployedHosts(run, stacks);
  await tidyPower(run, stacks);
  await rereadRecorded(run);

  // The stacks stay as they were judged: recording ids moves no address, and a synth is slow.
  const compare = (): Promise<Comparison> => session.compare(() => session.stateIndex(stacks));
  const before = await compare();
  const hosts = journal
    .all('host')
    .flatMap((debt) => (debt.powerOnly ? [] : (machineKeyOf(before, debt) ?? [])));
  const edits = [
    ...idEdits(before),
    ...placementEdits(before),
    ...replacementEdits(before),
    ...[...new Set(hosts)].flatMap((key) => hostEdits(before, key)),
    ...sideEffectEdits(before),
    ...keptHardwareEdits(before, hosts),
    ...removalEdits(before),
  ];
  await record(run, { edits });
  storeBaseline(run, edits.length > 0 ? await compare() : before);
  const names = stacks.map(({ name }) => name);
  // An unfinished roll stays in the journal until its own command has finished it.
  const isOfRoll = (debt: Debt): boolean => debt.type === 'lifecycle' && debt.task === 'reinstall';
  const isPaid = (debt: Debt): boolean =>
    (applied.includes(debt.stack) && (only?.has(refText(debt)) ?? true)) || !names.includes(debt.stack);
  if (!run.hasFailed) journal.settle((debt) => isPaid(debt) && !isOfRoll(debt));
}
