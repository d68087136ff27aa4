import type { PlannedChange } from '../../engine/planned-change';
import { deploysAny, type Image } from '../../guard';
import type { MaasClient } from '../../maas';

/** MAAS's images, which the guard needs only for a plan that deploys. */
export async function imagesFor(
  changes: readonly PlannedChange[],
  client: MaasClient,
): Promise<Image[] | undefined> {
  return deploysAny(changes) ? client.get<Image[]>('boot-resources/') : undefined;
}
