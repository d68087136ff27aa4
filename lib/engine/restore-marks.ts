import type { MaasSnapshot } from '../maas';
import { UserError } from '../model/problem';

/**
 * MAAS itself remembers which machines a restore registered, so that any copy of the project can go on with it.
 * A machine carries the note from its first moment, and then joins the tag, which lasts until the very end.
 */
export const RESTORE_TAG = 'maastf-restore';
export const RESTORE_NOTE = 'Registered by maastf restore, which has not finished.';

/** MAAS as it will be once the restore has deleted its tag. */
export function withoutRestoreTag(snapshot: MaasSnapshot): MaasSnapshot {
  const tags = snapshot.tags.filter(({ name }) => name !== RESTORE_TAG);
  if (tags.length === snapshot.tags.length) return snapshot;
  const machines = snapshot.machines.map((raw) => ({
    ...raw,
    tag_names: raw.tag_names?.filter((name) => name !== RESTORE_TAG),
  }));
  return { ...snapshot, tags, machines };
}

/** For commands that would take a half-filled MAAS for the truth, or act on the old ids. */
export function refuseDuringRestore({ tags }: MaasSnapshot): void {
  if (!tags.some(({ name }) => name === RESTORE_TAG)) return;
  throw new UserError({
    message: 'a restore into this MAAS has not finished',
    remedy: `run maastf restore again, or give it up by deleting the tag ${RESTORE_TAG} in MAAS`,
  });
}
