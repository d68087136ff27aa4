import { canUpdate, estateFrom, type MaasSnapshot, type RawMachine } from '../../maas';
import { align } from '../../model/align';
import { compareEntries, type DiffFacts } from '../../model/diff';
import { attrsOf, valueOf, withAttrs, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isNumberedFabric } from '../../model/overlay';
import type { Blueprint } from './blueprint';
import { isController } from './losses';
import { isLayout } from './layout';
import { refText } from '../../model/object-ref';
import { forTarget, type TargetBlueprint } from './target';
import { RESTORE_NOTE, RESTORE_TAG, withoutRestoreTag } from '../restore-marks';
import { partnersOf } from './partners';

/** Whether MAAS can record a system, such as `ubuntu/noble`, for an architecture; without one, any system. */
export type HasImage = (architecture: string, os?: string) => boolean;

/** The blueprint beside what MAAS holds now. */
export interface RestoreContext extends TargetBlueprint {
  readonly hasImage: HasImage;
  /** Without the restore's own tag. */
  readonly snapshot: MaasSnapshot;
  /** What MAAS holds, under the keys of `wanted`. Writes keep it up to date. */
  readonly live: Estate;
  readonly facts: DiffFacts;
  /** A restore was begun on this MAAS, and has not finished. */
  readonly isUnderWay: boolean;
  /** The machines that this restore registered, by system id. It writes to no other. */
  readonly ours: ReadonlyMap<string | undefined, RawMachine>;
  readonly others: readonly RawMachine[];
}

const isMarked = ({ tag_names, description }: RawMachine): boolean =>
  description === RESTORE_NOTE || tag_names?.includes(RESTORE_TAG) === true;

/** Matches MAAS's objects with the blueprint's by name, CIDR or MAC. No id takes part. */
export function contextByIdentity(whole: Blueprint, read: MaasSnapshot, hasImage: HasImage): RestoreContext {
  const blueprint = forTarget(whole, read);
  const snapshot = { ...read, tags: read.tags.filter(({ name }) => name !== RESTORE_TAG) };
  const found = estateFrom(withoutRestoreTag(read));
  const partners = partnersOf(blueprint, found, snapshot, !snapshot.machines.every(isMarked));

  // `known` says what MAAS calls each object now, and `wanted` what it is to be called.
  const [known, wanted] = [new Estate(blueprint.wanted.entries()), new Estate(blueprint.wanted.entries())];
  for (const fabric of wanted.all('fabric').filter(isNumberedFabric)) {
    known.set(withAttrs(fabric, {}));
  }
  for (const [own, partner] of partners) {
    const [name] = KINDS[own.kind].identity;
    const renamed = withAttrs(own, { ...own.attrs, [name]: attrsOf(partner)[name] });
    known.set(renamed);
    if (isController(own) || isNumberedFabric(own)) wanted.set(renamed);
  }
  const live = align(known, found.estate, { identityOnly: true });

  const named = new Set(wanted.all('machine').map(({ key }) => live.get('machine', key)?.id));
  const isOurs = (raw: RawMachine): boolean => isMarked(raw) && named.has(raw.system_id);
  return {
    ...blueprint,
    wanted,
    hasImage,
    snapshot,
    live,
    facts: { ...found, savedSecrets: blueprint.secrets },
    isUnderWay: snapshot.tags.length < read.tags.length,
    ours: new Map(snapshot.machines.filter(isOurs).map((raw) => [raw.system_id, raw])),
    others: snapshot.machines.filter((raw) => !isOurs(raw)),
  };
}

/** Matches by the ids that a finished restore wrote into the project. No machine may be written to. */
export function contextByIds(
  blueprint: Blueprint,
  snapshot: MaasSnapshot,
  hasImage: HasImage,
  expected: Estate,
): RestoreContext {
  const found = estateFrom(snapshot);
  return {
    ...forTarget(blueprint, snapshot),
    snapshot,
    hasImage,
    live: align(expected, found.estate),
    facts: { ...found, savedSecrets: blueprint.secrets },
    isUnderWay: false,
    ours: new Map(),
    others: snapshot.machines,
  };
}

/** Whether the restore may write to the object. */
export function isWritable({ wanted, live, skipped, ours }: RestoreContext, entry: Entry): boolean {
  if (entry.lookup || skipped.has(refText(entry)) || 'never' in KINDS[entry.kind].restore) return false;
  const owner = entry.kind === 'dhcpSnippet' ? entry.attrs.machine : wanted.machineOf(entry)?.key;
  const host = owner === undefined ? undefined : live.get('machine', owner);
  return !host || ours.has(host.id);
}

/** The attributes in which MAAS's object differs, and that an update can set. */
export function editsOf({ live, facts }: RestoreContext, entry: Entry): string[] {
  const found: Entry | undefined = live.get(entry.kind, entry.key);
  const changed = found ? compareEntries(entry, found, live, facts) : [];
  return (
    changed
      .map(({ attribute = '' }) => attribute)
      .filter((name) => canUpdate(entry.kind, name) && !isLayout(entry.kind, name))
      // A NIC takes its VLAN from its links or its bond where none is written, and would lose them with it.
      .filter((name) => entry.kind !== 'interface' || attrsOf(entry)[name] !== undefined)
  );
}

/** Whether MAAS lacks the object. An automatic link in place of a static one is no match. */
export function isMissing({ live }: RestoreContext, entry: Entry): boolean {
  const found: Entry | undefined = live.get(entry.kind, entry.key);
  if (entry.kind === 'link' && found) return valueOf(found, 'mode') !== valueOf(entry, 'mode');
  return (
    !found &&
    (entry.kind !== 'dhcp' || entry.attrs.enabled !== false || entry.attrs.primaryRack !== undefined)
  );
}

/** DHCP as this MAAS can serve it: by those of its racks that have registered. */
export function servable({ live }: RestoreContext, dhcp: Entry<'dhcp'>): Entry<'dhcp'> {
  const racks = [dhcp.attrs.primaryRack, dhcp.attrs.secondaryRack];
  const [primaryRack, secondaryRack] = racks.filter((key) => key !== undefined && live.get('rack', key));
  return withAttrs(dhcp, { ...dhcp.attrs, primaryRack, secondaryRack });
}
