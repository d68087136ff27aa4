import { groupBy } from '../model/group-by';
import type { MaasSettings } from '../model/maas-name';
import { UserError, type Problem } from '../model/problem';
import type { StackRecord } from '../model/stack-record';

const SHARED_SETTINGS = { url: 'apiUrl', caCertPath: 'caCertPath' } as const;

/** What the stacks of one MAAS say about it. A setting that one of them gives holds for all. */
export function settingsOf(records: readonly StackRecord[]): MaasSettings {
  return Object.assign({}, ...records.map(({ maas }) => maas)) as MaasSettings;
}

/** Stacks that share a key and a record must mean the same MAAS. */
function disagreements(records: readonly StackRecord[]): Problem[] {
  return (['url', 'caCertPath'] as const).flatMap((setting) => {
    const given = records.flatMap(({ stack, maas }) => (maas?.[setting] ? [[stack, maas[setting]]] : []));
    if (new Set(given.map(([, value]) => value)).size < 2) return [];
    const list = given.map(([stack, value]) => `${stack} has ${value}`).join(', ');
    return {
      message: `stacks that share one key and one record differ in ${SHARED_SETTINGS[setting]}: ${list}`,
      remedy: `give the stacks of each further MAAS a name of its own, as in maasName: '${given[1][0].toLowerCase()}'`,
    };
  });
}

/** An app's stacks, by MAAS. Throws if two MAAS would share a file or a key. */
export function groupByMaas<T extends { readonly record: StackRecord }>(
  stacks: readonly T[],
  hasInventory: boolean,
): T[][] {
  const groups = [...groupBy(stacks, ({ record }) => record.maas?.name).values()];
  const records = groups.map((group) => group.map(({ record }) => record));
  const problems = records.flatMap(disagreements);
  for (const [file, sharing] of groupBy(records, ([{ recordedFile }]) => recordedFile)) {
    if (sharing.length < 2) continue;
    const names = sharing.map(([{ stack }]) => stack).join(' and ');
    const message = `the stacks ${names} belong to different MAAS, and both record in ${file}`;
    problems.push({ message, remedy: 'leave recordedFile out' });
  }
  const readers = records.flatMap((group) => group.find(({ readsInventory }) => readsInventory)?.stack ?? []);
  if (hasInventory && readers.length > 1) {
    problems.push({
      message: `the stacks ${readers.join(' and ')} belong to different MAAS, and the inventory holds the ids of one`,
      remedy: "build one MAAS from the inventory, and declare the other's objects in a MaasStack",
    });
  }
  if (problems.length > 0) throw new UserError(problems);
  return groups;
}
