import { isDeepStrictEqual } from 'node:util';
import type { Run } from '../execute';
import type { StateValuesDebt } from '../journal';
import type { MigrateStateOperation, ReplaceStateOperation, StateOperation } from '../operations';
import { storePatches } from '../state-patches';

export async function editState(run: Run, { stack, patches, reason }: StateOperation): Promise<void> {
  const { session, journal, results, written } = run;
  const snapshot = patches.some(({ type }) => type === 'power') ? await session.snapshot() : undefined;
  session.dropStates();
  const { changed, backup } = await storePatches(stack.workspace, patches, reason, snapshot);
  if (changed) written.states.add(stack.name);
  if (backup) results.backups.push({ stack: stack.name, number: backup.number });

  const forgotten = new Set(patches.flatMap((patch) => (patch.type === 'forget' ? patch.addresses : [])));
  const isSet = ({ address, values }: StateValuesDebt): boolean =>
    patches.some(
      (patch) => patch.type === 'set' && patch.address === address && isDeepStrictEqual(patch.values, values),
    );
  journal.settle(
    (debt) =>
      debt.type === 'stateValues' &&
      debt.stack === stack.name &&
      (forgotten.has(debt.address) || isSet(debt)),
  );
}

export async function replaceState(
  { session, results }: Run,
  operation: ReplaceStateOperation,
): Promise<void> {
  const { stack, current, next, reason } = operation;
  session.dropStates();
  const backup = current && (await stack.workspace.history.save(current, reason));
  if (backup) results.backups.push({ stack: stack.name, number: backup.number });
  await stack.workspace.pushState({ ...next, serial: (current ?? next).serial + 1 });
}

export function migrateState({ session }: Run, { migration }: MigrateStateOperation): Promise<void> {
  session.dropStates();
  return migration.run();
}
