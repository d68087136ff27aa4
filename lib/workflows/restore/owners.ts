import { loss, type Loss } from '../../engine/restore/losses';
import type { Blueprint } from '../../engine/restore/blueprint';
import { attrsOf, type Entry } from '../../model/entry';
import { refText } from '../../model/object-ref';

const OWNERLESS =
  'it is marked broken to restore its NICs, which leaves it with no owner, and any user may release such a host unless it is locked; --keep-owner avoids that';

/**
 * What becomes of owners. MAAS gives all that a restore makes to `caller`, the owner of the API key, and takes a
 * host away again when it is marked broken.
 */
export function ownerLosses(
  { wanted, skipped, running }: Blueprint,
  isMarkedBroken: (machine: Entry<'machine'>) => boolean,
  caller?: string,
): Loss[] {
  return wanted.entries().flatMap((entry): Loss[] => {
    const { owner, annotations = {} } = attrsOf(entry);
    if (entry.lookup || skipped.has(refText(entry))) return [];
    const notes =
      Object.keys(annotations as object).length > 0
        ? [loss(entry, 'annotations', 'only an owner can set them')]
        : [];
    if (entry.kind === 'machine' && !running.has(entry.key))
      return owner ? [loss(entry, 'owner', 'a New machine has none'), ...notes] : notes;
    if (entry.kind === 'machine' && isMarkedBroken(entry)) return [loss(entry, 'owner', OWNERLESS), ...notes];
    return owner && owner !== caller
      ? [loss(entry, 'owner', 'the owner of the API key becomes its owner')]
      : [];
  });
}
