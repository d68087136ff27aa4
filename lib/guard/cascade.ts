import { dependentMachines } from '../maas';
import { dependentsOf, type Affected } from '../model/dependents';
import { nameOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { isUntouched } from '../model/live';
import { refText } from '../model/object-ref';
import { some } from '../model/some';
import type { ObjectChange } from './object-change';
import type { Outcome } from './outcome';
import { KEEP_IT } from './rule';
import { fqdnOfRecord, whoOf, type UserFinder } from './users';
import { blocked, destructive, disruptive, type Reason } from './verdict';

/** Names a few objects of each kind, so that no kind hides behind the many of another. */
function listed(affected: readonly Affected[], outcome: Outcome): string {
  const label = ({ entry }: Affected): string =>
    entry.kind === 'dnsRecord'
      ? fqdnOfRecord(outcome, entry)
      : entry.kind === 'reservedIp'
        ? entry.attrs.ip
        : (entry.parent === undefined && nameOf(entry)) || entry.key;
  return [...groupBy(affected, ({ entry }) => entry.kind)]
    .map(([kind, all]) => `${kind} ${some([...new Set(all.map(label))])}`)
    .join('; ');
}

/** Why MAAS never deletes an object, whatever depends on it. */
function permanence(found: Entry, { maas }: Outcome): string | false {
  if (found.kind === 'vlan') return found.attrs.vid === 0 && 'the untagged VLAN of a fabric';
  if (found.kind === 'domain') return found.attrs.isDefault === true && 'the default domain';
  if (found.kind === 'user') {
    const { name } = found.attrs;
    if (name === maas.snapshot.caller.username) return 'the user whose API key this is';
    const owned = maas.ownedBy(name);
    return owned.length > 0 && `a user who owns ${some(owned)}`;
  }
  return KINDS[found.kind].builtIns?.some(({ id }) => id === found.id) === true && `its own ${found.kind}`;
}

function refusals(found: Entry, outcome: Outcome): Reason[] {
  const holders = dependentsOf(outcome.atDeletion, found).filter(({ effect }) => effect === 'refuses');
  const what = permanence(found, outcome);
  const reasons = [
    what && blocked('undeletable', `MAAS does not delete ${what}`, { remedy: KEEP_IT }),
    holders.length > 0 &&
      blocked('still-used', `MAAS refuses to delete it while it has ${listed(holders, outcome)}`, {
        remedy: 'keep it in the code until an apply has moved or deleted those',
      }),
  ];
  return reasons.flatMap((reason) => (reason ? { ...reason, rating: 'destructive' } : []));
}

/** A replacement comes back empty. OpenTofu brings back only those of its dependents that it changes too. */
function stranded(found: Entry, outcome: Outcome): Reason[] {
  const left = dependentsOf(outcome.before, found).filter(
    ({ entry, effect }) =>
      effect !== 'refuses' &&
      outcome.expected?.get(entry.kind, entry.key) &&
      outcome.changesTo(entry).every(({ via, action }) => via !== 'opentofu' && action !== 'delete'),
  );
  if (left.length === 0) return [];
  const message = `nothing would put back what the project still has: ${listed(left, outcome)}`;
  const remedy = 'undo the edit, make it in MAAS, and run maastf pull';
  return [{ ...blocked('not-put-back', message, { remedy }), rating: 'destructive' }];
}

/**
 * Rates a delete, or the delete of a replacement, by what MAAS takes with it and by what refers to it, managed or
 * not. `namedByRule` has the kinds that the rule of its resource type has named already.
 */
export function cascadeReasons(
  { action, found }: ObjectChange,
  outcome: Outcome,
  finder: UserFinder,
  namedByRule: readonly KindName[],
): Reason[] {
  if (!found || action === 'create' || action === 'update') return [];
  const { before, maas } = outcome;
  maas.need(dependentMachines(found, maas.snapshot));
  const host = before.machineOf(found);
  const isUsed = (entry: Entry): boolean => whoOf(finder.of(entry), 'usersOrNames') !== '';
  const isPartOfHost = (entry: Entry): boolean =>
    host !== undefined && before.machineOf(entry)?.key === host.key;
  // OpenTofu's own deletes have lines of their own, and so do the edits that take an object out of harm's way.
  const isAccountedFor = ({ entry, via }: Affected): boolean =>
    outcome.deletionOf(entry)?.via === 'opentofu' ||
    outcome.changesTo(entry).some(({ attributes }) => attributes.includes(via));
  const isTrivial = ({ entry, via }: Affected): boolean =>
    (entry.kind === 'vlan' && isUntouched(entry, { settingDefaults: new Map() })) ||
    (via === 'parent' && KINDS[entry.kind].single === true) ||
    (isPartOfHost(entry) && (found.kind === 'machine' || (via === 'parent' && !isUsed(entry))));

  // An object that holds up a delete goes with it once something else no longer does.
  const reached = [...dependentsOf(before, found), ...dependentsOf(outcome.atDeletion, found)];
  const affected = [...new Map(reached.map((one) => [refText(one.entry), one])).values()].filter(
    (one) =>
      one.effect !== 'refuses' &&
      !namedByRule.includes(one.entry.kind) &&
      !isAccountedFor(one) &&
      !isTrivial(one),
  );
  const isLoss = ({ entry, effect }: Affected): boolean =>
    effect === 'deleted' ? !isPartOfHost(entry) || isUsed(entry) : entry.kind === 'dnsRecord';
  const sentences = {
    deleted: (names: string) => `MAAS deletes with it ${names}`,
    cleared: (names: string) => `MAAS takes it, or its addresses, out of ${names}`,
    moved: (names: string) => `MAAS moves to its default ${names}`,
    refuses: (names: string) => names,
  };
  return [
    ...[...groupBy(affected, ({ effect }) => effect)].map(([effect, all]) =>
      (all.some(isLoss) ? destructive : disruptive)('takes-others', sentences[effect](listed(all, outcome)), {
        remedy: action === 'delete' ? KEEP_IT : undefined,
      }),
    ),
    ...refusals(found, outcome),
    ...(action === 'replace' && !host ? stranded(found, outcome) : []),
  ];
}
