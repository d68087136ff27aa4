import { createObject, layOut, updateObject } from '../../maas';
import { attrsOf, type Entry } from '../../model/entry';
import { hostLayoutOf } from '../../model/host-layout';
import { oncePerComparison } from '../compare';
import type { Run } from '../execute';
import { beforeWritingMaas, readTarget } from '../steps/api';
import { awaitsRestore } from './awaited';
import { isLayout, LAYOUT_ATTRIBUTES } from './layout';
import type { RestoreLayoutOperation } from './operations';

/** The keys of the machines whose recorded layout has not come back since a restore. A named layout replaces it. */
export const hostsAwaitingLayout = oncePerComparison((comparison): ReadonlySet<string> => {
  const { expected, differences } = comparison;
  const awaited = differences.filter(
    (one) => isLayout(one.kind, one.attribute) && awaitsRestore(comparison, one),
  );
  return new Set(
    awaited.flatMap(({ kind, key }) => {
      const entry: Entry | undefined = expected.get(kind, key);
      const machine = entry && expected.machineOf(entry);
      return machine && attrsOf(machine).layout === undefined ? machine.key : [];
    }),
  );
});

export async function restoreLayout(run: Run, { key }: RestoreLayoutOperation): Promise<void> {
  const { session } = run;
  const { expected } = await session.project.load();
  const before = await readTarget(run);
  const [machine, id] = [expected.get('machine', key), before.live.get('machine', key)?.id];
  if (!machine || id === undefined) return;
  session.options.onProgress?.(`Laying out ${key} as it was before the restore`);
  const parts = expected.family(machine);
  beforeWritingMaas(run);
  await layOut(before, id, { storage: hostLayoutOf(parts).storage });

  // `layOut` knows partitions, RAID and LVM. The API writer makes the rest, such as bcaches.
  const target = await readTarget(run);
  beforeWritingMaas(run);
  for (const part of parts.filter(({ kind, key: own }) => isLayout(kind) && !target.live.get(kind, own)))
    await createObject(target, part);
  const own = LAYOUT_ATTRIBUTES.machine?.filter((name) => attrsOf(machine)[name] !== undefined) ?? [];
  await updateObject(target, machine, own);
}
