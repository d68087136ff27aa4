/** Plans as `tofu show -json` gives them, judged against a recorded estate. */
import { jsonPlan } from '../../lib/engine/planned-change';
import { judgePlan, type Image } from '../../lib/guard';
import { MaasClient, readSnapshot } from '../../lib/maas';
import { loadEstate, startSimulator, type FormValues } from '../../sandbox/simulator';

export const resource = (address: string, actions: string[], before: any, after: any, more = {}) => ({
  address,
  type: address.split('.')[0],
  change: { actions, before, after, ...more },
});
export const create = (address: string, after: any, more = {}) =>
  resource(address, ['create'], null, after, more);
export const remove = (address: string, before: any) => resource(address, ['delete'], before, null);
export const update = (address: string, before: any, edit: any) =>
  resource(address, ['update'], before, { ...before, ...edit });

/** Reads an estate after the given writes, with these settings besides the usual ones. */
export async function readEstate(
  name: string,
  writes: [string, string, FormValues][] = [],
  settings: string[] = [],
) {
  const simulator = await startSimulator({ estate: loadEstate(name) });
  const client = new MaasClient(simulator);
  try {
    for (const write of writes) expect(simulator.call(...write).status).toBeLessThan(300);
    const snapshot = await readSnapshot(client, { settings });
    const images = await client.get<Image[]>('boot-resources/');
    const judge = (changes: any[], more = {}) =>
      judgePlan(
        jsonPlan.parse({ format_version: '1.2', planned_values: {}, resource_changes: changes, ...more }),
        snapshot,
        images,
      );
    return { snapshot, judge };
  } finally {
    await client.close();
    await simulator.close();
  }
}
