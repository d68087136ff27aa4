import { without, type Blueprint } from '../../engine/restore/blueprint';
import { isMissing, type RestoreContext } from '../../engine/restore/context';
import { loss, type Loss } from '../../engine/restore/losses';
import { compareEntries } from '../../model/diff';
import type { Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { refText } from '../../model/object-ref';
import { shownValue } from '../../model/secrecy';
import { changeText } from './report';

/** The blueprint less all that lets a MAAS reach real hosts: power settings, DHCP and scans of subnets. */
export function forRehearsal(blueprint: Blueprint): Blueprint {
  const harmless = (entry: Entry): Entry => {
    if (entry.kind === 'machine') return without(entry, 'power');
    return entry.kind === 'subnet' ? without(entry, 'activeDiscovery') : entry;
  };
  const kept = blueprint.wanted.entries().filter(({ kind }) => kind !== 'dhcp' && kind !== 'rack');
  return { ...blueprint, wanted: new Estate(kept.map(harmless)) };
}

/** All in which MAAS differs from the blueprint. A missing object stands for what is nested in it. */
export function differencesFrom(context: RestoreContext): Loss[] {
  const { wanted, live, facts } = context;
  return wanted.entries().flatMap((entry): Loss[] => {
    if (entry.lookup || entry.kind === 'deployment' || entry.kind === 'layout') return [];
    const found: Entry | undefined = live.get(entry.kind, entry.key);
    if (found) {
      const changes = compareEntries(entry, found, live, facts);
      const followsAnother = ({ attribute = '' }): boolean =>
        changes.some((other) =>
          KINDS[entry.kind].fields[attribute]?.follows?.includes(other.attribute ?? ''),
        );
      return changes
        .filter((change) => !followsAnother(change))
        .map(({ attribute = null, declared, live: held }) =>
          loss(
            entry,
            attribute,
            changeText(
              shownValue(entry, attribute ?? '', declared),
              shownValue(entry, attribute ?? '', held),
            ),
          ),
        );
    }
    const parent = wanted.parentOf(entry);
    const isInLostParent = parent !== undefined && context.skipped.has(refText(parent));
    return isMissing(context, entry) && !isInLostParent
      ? [loss(entry, null, 'this MAAS does not have it')]
      : [];
  });
}
