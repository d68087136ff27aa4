import { baselineOf, isTagMembership } from '../../engine/baseline';
import { causeOf, isOwedPutBack, wasInMaas, type Cause } from '../../engine/cause';
import { differencesOf, fieldName, type Comparison } from '../../engine/compare';
import type { AttributeEdit, WriteOperation } from '../../engine/operations';
import { creates, isEmpty, type PlannedChange } from '../../engine/planned-change';
import { canCreate, canUpdate } from '../../maas';
import { HIDDEN, isIgnored, valueAt, type Difference } from '../../model/diff';
import { attrsOf, withoutDefaults, type Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import { KINDS, providerAttributes } from '../../model/kinds';
import { DEPLOYED, isManaged } from '../../model/management';
import { refText } from '../../model/object-ref';
import { isHandEdit } from './hand-edits';
import { noteOn, type Note } from './notes';

export interface EditContext {
  /** The change that OpenTofu makes to an object's own resource. */
  changeOf(entry: Entry): PlannedChange | undefined;
  /** Whether the machine is made again or taken over in this run, so that the baseline says nothing about it. */
  isNew(entry: Entry): boolean;
  /** Keys of the machines that this run deploys. */
  readonly deployed: ReadonlySet<string | undefined>;
  /** The objects under `--push`, by `refText`. */
  readonly pushed: ReadonlySet<string>;
}

const isApiOnly = (kind: KindName, name: string): boolean => KINDS[kind].fields[name].writer === 'api';
const isSetAfterCreate = (kind: KindName, name: string): boolean =>
  isApiOnly(kind, name) && !KINDS[kind].fields[name].setOnCreateByProvider;

/** The edits that give a new object those of its attributes that pass `test`. */
function initialEdits(entry: Entry, test: (name: string) => boolean): AttributeEdit[] {
  return Object.entries(withoutDefaults(entry).attrs)
    .filter(([name]) => test(name))
    .map(([attribute, to]) => ({
      attribute,
      to,
      cause: 'code',
      ...(isTagMembership(entry.kind, attribute) && { members: { add: to as string[], remove: [] } }),
    }));
}

const without = (all: readonly string[], some: readonly string[]): string[] =>
  all.filter((one) => !some.includes(one));

/** Sorts what differs between the code and MAAS: OpenTofu changes it, the API writer does, or it stays and is noted. */
export class ApiEdits {
  readonly writes: WriteOperation[] = [];
  readonly notes: Note[] = [];
  /** By `refText`: the attributes that are left to OpenTofu. */
  readonly byOpenTofu = new Map<string, string[]>();

  constructor(
    private readonly comparison: Comparison,
    entries: readonly Entry[],
    private readonly context: EditContext,
  ) {
    for (const entry of entries.filter(({ lookup, kind }) => !lookup && kind !== 'deployment')) {
      const found = differencesOf(comparison, entry).filter((one) => !isIgnored(comparison.settings, one));
      if (!comparison.live.get(entry.kind, entry.key)) this.ofMissing(entry, found[0]);
      else this.ofPresent(entry, found);
      if (entry.kind === 'machine') this.noteSeries(entry);
    }
  }

  private update(entry: Entry, attributes: readonly AttributeEdit[]): void {
    if (attributes.length > 0) this.writes.push({ op: 'write', action: 'update', entry, attributes });
  }

  /** A replacement is a new object, so it needs again all that only the API writer sets. */
  private ofPresent(entry: Entry, differences: readonly Difference[]): void {
    const edits = differences.flatMap((one) => this.ofDifference(entry, one));
    if (this.context.changeOf(entry)?.action !== 'replace') return this.update(entry, edits);
    const isLost = (name: string): boolean => isSetAfterCreate(entry.kind, name);
    const others = edits.filter(({ attribute }) => !isLost(fieldName(attribute)));
    this.update(entry, [...others, ...initialEdits(entry, isLost)]);
  }

  private ofMissing(entry: Entry, difference: Difference | undefined): void {
    const { kind, key } = entry;
    const { declared, journal } = this.comparison;
    const isUntagged = entry.kind === 'vlan' && entry.attrs.vid === 0;
    if (isManaged(declared, declared.get(kind, key) ?? entry) || isUntagged) {
      return this.update(
        entry,
        initialEdits(entry, (name) => (isUntagged ? name !== 'vid' : isSetAfterCreate(kind, name))),
      );
    }
    const isOff =
      entry.kind === 'dhcp' && entry.attrs.enabled === false && entry.attrs.primaryRack === undefined;
    const isNew = entry.id === undefined && !entry.existing && !wasInMaas(this.comparison, entry);
    const wasOff =
      baselineOf(this.comparison)?.get(kind, key) !== undefined && !wasInMaas(this.comparison, entry);
    const isOnlyOurs = KINDS[kind].resource === undefined && canCreate(kind);
    const isWanted =
      (isNew && (isOnlyOurs || KINDS[kind].aspect !== undefined)) || wasOff || journal.find('create', entry);
    if (!isOff && ((isWanted && !entry.lost) || (difference && this.context.pushed.has(refText(entry))))) {
      this.writes.push({ op: 'write', action: 'create', entry, attributes: [] });
    } else if (difference) this.leave(difference, 'MAAS does not have it');
  }

  private ofDifference(entry: Entry, difference: Difference): AttributeEdit[] {
    const { attribute, declared: to, live: from } = difference;
    if (attribute === undefined || attribute === 'id') return [];
    const name = fieldName(attribute);
    const { kind, key } = entry;
    const { declared, recorded, expected, journal } = this.comparison;
    const spellings = [name, ...providerAttributes(kind, name)];
    if (entry.ignoreChanges?.some((ignored) => spellings.includes(ignored))) {
      this.leave(difference, 'differs in MAAS, and is under ignoreChanges', false);
      return [];
    }
    if (isOwedPutBack(this.comparison, difference) && journal.find('putBack', entry)?.values[name] === to)
      return [];
    if (this.isLeftToOpenTofu(entry, difference)) {
      this.byOpenTofu.set(refText(entry), [...(this.byOpenTofu.get(refText(entry)) ?? []), attribute]);
      return [];
    }

    const has = (holder: Entry | undefined): boolean =>
      holder !== undefined && attrsOf(holder)[name] !== undefined;
    if (this.context.isNew(expected.machineOf(entry) ?? entry)) {
      return isApiOnly(kind, name) && has(entry) ? this.ofTakenOver(difference) : [];
    }
    const isWritten = has(declared.get(kind, key));
    // Code that gives no power settings does not mean that the BMC is to be forgotten.
    const isPushed =
      this.context.pushed.has(refText(entry)) &&
      canUpdate(kind, attribute) &&
      (has(entry) || name !== 'power');
    const cause = isPushed ? 'code' : this.causeOf(difference);
    if (isTagMembership(kind, name) && !isPushed) return this.ofTags(entry, difference, isWritten);

    // The code asks for a value by writing it, or by taking it out. The recorded file only describes.
    const wasRemoved = cause === 'code' && has(baselineOf(this.comparison)?.get(kind, key));
    const isAskedFor = isPushed || isWritten || (wasRemoved && !has(recorded.get(kind, key)));
    // An old password looks like a new one, so `--allow` cannot send it: that takes `--push`.
    const canBeAllowed =
      cause !== 'maas' && to !== HIDDEN && canUpdate(kind, attribute) && !KINDS[kind].aspect;
    if (!isAskedFor || (cause !== 'code' && !canBeAllowed)) {
      this.leave(difference, cause === 'maas' ? 'was changed in MAAS' : 'differs in MAAS');
      return [];
    }
    const lists = isTagMembership(kind, name) ? ([to, from] as string[][]) : undefined;
    const members = lists && { add: without(lists[0], lists[1]), remove: without(lists[1], lists[0]) };
    return [{ attribute, from, to, cause, members }];
  }

  /** `apply` copies MAAS's power settings into state, so only the baseline can show that the code changed them. */
  private causeOf(difference: Difference): Cause {
    const { kind, key, attribute = '' } = difference;
    if (isHandEdit(this.comparison, difference)) return 'maas';
    const cause = causeOf(this.comparison, difference);
    const base: Entry | undefined = baselineOf(this.comparison)?.get(kind, key);
    const isUnproven = attribute.startsWith('power.') && (!base || base.unresolved?.includes('power'));
    return cause === 'code' && isUnproven ? 'unknown' : cause;
  }

  private isLeftToOpenTofu(entry: Entry, difference: Difference): boolean {
    const { kind, key } = entry;
    const name = fieldName(difference.attribute ?? '');
    if (kind === 'machine' && name === 'ip' && this.context.deployed.has(key)) return true;
    const change = this.context.changeOf(entry);
    if (!change || isApiOnly(kind, name)) return false;
    if (creates(change)) return true;
    // The tags of a NIC or a disk have a resource of their own.
    if (KINDS[kind].aspect && name === 'tags') return !isHandEdit(this.comparison, difference);
    // The provider sends no empty value, so it cannot clear a field.
    const isDropped = isEmpty(difference.declared) && canUpdate(kind, name) && !KINDS[kind].aspect;
    const isChanged = providerAttributes(kind, name).some((one) => change.changed.includes(one));
    return change.action === 'update' && isChanged && !isDropped;
  }

  /** A host that enlisted itself keeps what it found out, such as its BMC's login, unless the code says more. */
  private ofTakenOver({ attribute = '', declared: to, live: from, kind, key }: Difference): AttributeEdit[] {
    if (attribute === 'tags') {
      const add = without(to as string[], from as string[]);
      return add.length > 0 ? [{ attribute, from, to, cause: 'code', members: { add, remove: [] } }] : [];
    }
    const isPower = attribute.startsWith('power.');
    const ours: Entry | undefined = this.comparison.expected.get(kind, key);
    if (isPower && (to === 'manual' || to === null || !ours || valueAt(ours, attribute) === undefined))
      return [];
    const isBlank = !isPower || from === null || from === 'manual';
    if (to === HIDDEN && !isBlank) return [];
    return [{ attribute, from, to, cause: isBlank ? 'code' : 'unknown' }];
  }

  /** Each membership is judged by itself, so a tag that was added in MAAS survives one added in code. */
  private ofTags(entry: Entry, difference: Difference, isWritten: boolean): AttributeEdit[] {
    const [to, from] = [difference.declared, difference.live] as string[][];
    const baseline = baselineOf(this.comparison);
    const base: Entry | undefined = baseline?.get(entry.kind, entry.key);
    const isKnown = base !== undefined && !base.unresolved?.includes('tags');
    // A tag that the code has dropped altogether has MAAS's name for a key.
    const agreed = ((base && (attrsOf(base).tags as string[] | undefined)) ?? []).map((key) =>
      this.comparison.expected.get('tag', key) ? key : (baseline?.get('tag', key)?.attrs.name ?? key),
    );
    const [missing, extra] = [without(to, from), without(from, to)];
    const members = isKnown
      ? { add: without(missing, agreed), remove: extra.filter((key) => agreed.includes(key)) }
      : { add: isWritten ? missing : [], remove: isWritten ? extra : [] };
    const count = members.add.length + members.remove.length;
    if (count < missing.length + extra.length)
      this.leave(difference, isKnown ? 'were changed in MAAS' : 'differ in MAAS');
    const after = [...without(from, members.remove), ...members.add].sort();
    return count > 0
      ? [{ attribute: 'tags', from, to: after, cause: isKnown ? 'code' : 'unknown', members }]
      : [];
  }

  /** The plan ignores `deploy` on a running host, since heeding it would wipe that host. */
  private noteSeries({ kind, key, attrs: { deploy } }: Entry<'machine'>): void {
    const { os, status } = this.comparison.live.get(kind, key)?.attrs ?? {};
    if (status !== DEPLOYED || !os || !deploy?.series || `/${os}`.endsWith(`/${deploy.series}`)) return;
    const remedy = `to install that, release it in MAAS and use --rebuild ${key}`;
    this.notes.push({
      kind,
      key,
      attribute: 'deploy',
      message: `it runs ${os}, not ${deploy.series}`,
      remedy,
    });
  }

  private leave(difference: Difference, what: string, canPush?: boolean): void {
    this.notes.push(noteOn(difference, what, canPush));
  }
}
