import { isDeepStrictEqual } from 'node:util';
import type { Comparison } from '../../engine/compare';
import { isReleased } from '../../engine/findings';
import { lookUpAround, mergeLive } from '../../engine/merge';
import { checkEstate } from '../../model/checks';
import { powerParameterOf, valueAt, type Difference } from '../../model/diff';
import { attrsOf, valueOf, withAttrs, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import type { LeftOut } from '../../model/live';
import { DEPLOYED, isManaged } from '../../model/management';
import { refText } from '../../model/object-ref';
import { powerParameters, powerSettings, type PowerSettings, type PowerValue } from '../../model/power';
import { UserError } from '../../model/problem';
import { setKeyOf } from '../../model/deployment-sets';
import { isSecretRef, secretVariables } from '../../model/secret';
import type { FileEdit } from '../../project/project';

/** The changes that make the project say what MAAS says. */
export interface Edits {
  /** Ids for the objects to import again. They are written before state lets go of them. */
  readonly ids: readonly FileEdit[];
  readonly changes: readonly FileEdit[];
  /** `refText` of each object that leaves state, for good or to be imported again. */
  readonly forget: ReadonlySet<string>;
  /** New values, by variable. */
  readonly secrets: ReadonlyMap<string, string>;
  readonly leftOut: readonly LeftOut[];
}

/** Works the edits out on a copy of the estate, so that nothing is written unless the result is sound. */
class Editor {
  readonly next: Estate;
  readonly ids: FileEdit[] = [];
  readonly changes: FileEdit[] = [];
  readonly forget = new Set<string>();
  readonly secrets = new Map<string, string>();
  /** How many values refer to each variable. */
  private uses?: Map<string, number>;

  /** `refText` of each object with a difference that is not taken. */
  private readonly unsettled: ReadonlySet<string>;

  constructor(
    private readonly comparison: Comparison,
    taken: ReadonlySet<Difference>,
  ) {
    this.unsettled = new Set(comparison.differences.flatMap((one) => (taken.has(one) ? [] : refText(one))));
    this.next = new Estate(comparison.expected.entries());
  }

  remove(entry: Entry): void {
    if (!this.next.get(entry.kind, entry.key)) return;
    this.changes.push({ op: 'remove', kind: entry.kind, key: entry.key });
    for (const part of this.next.family(entry)) {
      this.next.delete(part.kind, part.key);
      this.forget.add(refText(part));
    }
    if (entry.kind === 'machine') this.endDeployment(entry.key);
  }

  /** Lets go of a machine's operating system. Left in state, it would be released again or installed anew. */
  endDeployment(key: string): void {
    this.forget.add(refText({ kind: 'deployment', key }));
    const machine = this.next.get('machine', key);
    if (machine?.attrs.deploy) this.set(machine, 'deploy', undefined);
    for (const deployment of this.next.all('deployment')) {
      const { machine: on } = deployment.attrs;
      if (on === key || (on === undefined && !machine && deployment.key === key)) this.remove(deployment);
    }
  }

  /** A member of a `count` lets go of its host, and takes another at the next apply. */
  vacate(member: Entry<'deployment'>): void {
    this.set(member, 'id', undefined);
    this.forget.add(refText(member));
  }

  take({ kind, key, attribute = '' }: Difference): void {
    const [ours, theirs]: (Entry | undefined)[] = [
      this.next.get(kind, key),
      this.comparison.live.get(kind, key),
    ];
    // MAAS has no layout to take.
    if (!ours || !theirs || attribute === 'layout') return;
    const [name] = attribute.split('.');
    if (name === 'power') this.set(ours, name, this.power(ours, theirs, attribute));
    else if (name !== 'id')
      this.set(
        ours,
        name,
        this.adapt(attrsOf(ours)[name], attrsOf(theirs)[name] ?? valueOf(theirs, name) ?? undefined),
      );

    // An attribute without a default is no difference while it is left out, so it comes with the one that it follows.
    for (const [other, { follows }] of Object.entries(KINDS[kind].fields)) {
      const isUnknown = follows?.includes(name) && valueOf(ours, other) === undefined;
      if (isUnknown) this.set(ours, other, attrsOf(theirs)[other]);
    }
    if (ours.kind === 'machine' && name === 'status') {
      if (valueOf(ours, name) === DEPLOYED && isReleased(valueOf(theirs, name))) this.endDeployment(key);
      else if (!ours.attrs.deploy && ours.attrs.manage?.includes('os'))
        this.forget.add(refText({ kind: 'deployment', key }));
    }
    if (this.leavesStateStale(ours, name))
      this.importAgain(
        ours,
        name === 'id' || (ours.kind === 'machine' && name === this.comparison.settings.splitBy),
      );
  }

  keepSecrets(value: unknown): void {
    for (const variable of secretVariables(value)) {
      const held = this.comparison.facts.secrets.get(variable);
      if (held !== undefined) this.secrets.set(variable, held);
    }
  }

  private set({ kind, key }: Entry, attribute: string, value: unknown): void {
    const entry: Entry | undefined = this.next.get(kind, key);
    if (!entry || isDeepStrictEqual(attrsOf(entry)[attribute], value)) return;
    const { [attribute]: _old, ...attrs } = attrsOf(entry);
    this.next.set(withAttrs(entry, value === undefined ? attrs : { ...attrs, [attribute]: value }));
    this.changes.push({ op: 'set', kind, key, attribute, value });
  }

  /** MAAS's value. Where ours is a variable, the variable stays and its saved value changes. */
  private adapt(ours: unknown, theirs: unknown): unknown {
    if (!isSecretRef(ours) || theirs === undefined || theirs === '') {
      this.keepSecrets(theirs);
      return theirs;
    }
    const held = isSecretRef(theirs) ? this.comparison.facts.secrets.get(theirs.variable) : String(theirs);
    if (held === undefined) return ours;
    if (!this.isShared(ours.variable) || !isSecretRef(theirs)) {
      this.secrets.set(ours.variable, held);
      return ours;
    }
    // Other objects still have the old value, so this one gets a variable of its own.
    if (held === this.comparison.facts.savedSecrets?.get(ours.variable)) return ours;
    this.keepSecrets(theirs);
    return theirs;
  }

  private isShared(variable: string): boolean {
    if (!this.uses) {
      this.uses = new Map();
      for (const name of this.comparison.expected.entries().flatMap(({ attrs }) => secretVariables(attrs))) {
        this.uses.set(name, (this.uses.get(name) ?? 0) + 1);
      }
    }
    return (this.uses.get(variable) ?? 0) > 1;
  }

  private power(ours: Entry, theirs: Entry, attribute: string): PowerSettings {
    const [mine, live] = [ours, theirs].map((entry) => valueOf(entry, 'power') as PowerSettings);
    const isNewType = attribute === 'power.type';
    const [had, held] = [powerParameters(mine), powerParameters(live)];
    const parameters: Record<string, PowerValue> = isNewType ? {} : { ...had };
    for (const name of isNewType ? Object.keys(held) : [powerParameterOf(attribute)]) {
      parameters[name] = (this.adapt(had[name], held[name]) ?? '') as PowerValue;
    }
    const same =
      !isNewType && isDeepStrictEqual(parameters[powerParameterOf(attribute)], valueAt(ours, attribute));
    return same ? mine : powerSettings(live.type, parameters);
  }

  private leavesStateStale(entry: Entry, name: string): boolean {
    const { declared, stateIndex, settings, inventory } = this.comparison;
    const own = declared.get(entry.kind, entry.key);
    if (name === 'id') return true;
    if (!own || !isManaged(declared, own) || !stateIndex.attributesOf(entry)) return false;
    const { tf, blind } = KINDS[entry.kind].fields[name];
    // A change to these adds a resource, removes one, or moves one to another stack.
    if ((entry.kind === 'dhcp' && name === 'enabled') || (name === 'tags' && KINDS[entry.kind].aspect))
      return true;
    if (entry.kind === 'machine' && name === settings.splitBy) return true;
    // Power is ignored in state.
    if (blind) return name !== 'power';
    // Drift reads state without a refresh, so the object is imported again. That works only if it has no other difference.
    const isEditable = inventory !== undefined || this.comparison.project.isGenerated;
    const isSettled = isEditable && !this.unsettled.has(refText(entry));
    return tf !== undefined && entry.id !== undefined && isSettled;
  }

  /** An id makes an import block; a kind that has no importer is only recorded from then on. */
  private importAgain(entry: Entry, withFamily: boolean): void {
    const { live } = this.comparison;
    for (const { kind, key } of withFamily ? this.next.family(entry) : [entry]) {
      const [part, id] = [this.next.get(kind, key), live.get(kind, key)?.id];
      this.forget.add(refText({ kind, key }));
      if (kind === 'machine' && withFamily) this.forget.add(refText({ kind: 'deployment', key }));
      if (!part || id === undefined || id === part.id) continue;
      const { lost, ...found } = part;
      this.next.set({ ...found, id });
      this.ids.push({ op: 'set', kind, key, attribute: 'id', value: id });
      if (lost) this.ids.push({ op: 'set', kind, key, attribute: 'lost', value: undefined });
    }
  }
}

/** The changes to files, secrets and state that make the project say what MAAS says. */
export function editsFor(comparison: Comparison, differences: readonly Difference[]): Edits {
  const { expected, live, facts, settings, locate } = comparison;
  const editor = new Editor(comparison, new Set(differences));
  const { next } = editor;
  const arriving = new Set<Entry>();
  for (const difference of differences) {
    const { type, kind, key } = difference;
    const entry: Entry | undefined = (type === 'unmanaged' ? live : expected).get(kind, key);
    if (kind === 'deployment') {
      if (type === 'changed' && !isReleased(difference.live)) continue;
      if (entry?.kind === 'deployment' && setKeyOf(entry) !== undefined) editor.vacate(entry);
      else if (entry) editor.remove(entry);
      else editor.endDeployment(key);
    } else if (type === 'changed') editor.take(difference);
    else if (entry && type === 'missing') editor.remove(entry);
    else if (entry) for (const part of live.family(entry)) arriving.add(part);
  }

  // Without the new objects that were not chosen, and the machines whose hardware nobody asked about.
  const unchosen = [...comparison.differences, ...comparison.unrecorded]
    .filter(({ type }) => type === 'unmanaged')
    .flatMap(({ kind, key }) => live.get(kind, key) ?? []);
  const offered = new Estate(live.entries());
  for (const part of unchosen.flatMap((entry) => (arriving.has(entry) ? [] : live.family(entry))))
    offered.delete(part.kind, part.key);

  const lookups = new Estate([...next.entries(), ...arriving]);
  const known = new Set(lookups.entries());
  const changed = editor.changes.flatMap((change) =>
    change.op === 'set' ? (next.get(change.kind, change.key) ?? []) : [],
  );
  for (const entry of [...changed, ...arriving]) lookUpAround(entry, lookups, { ...facts, estate: live });
  const lookedUp = lookups.entries().filter((entry) => !known.has(entry));
  for (const entry of lookedUp) next.set(entry);

  const merge = mergeLive(
    { expected: next, settings },
    { ...facts, estate: offered },
    { wants: (entry) => arriving.has(entry) },
  );
  for (const entry of merge.added) {
    next.set(entry);
    editor.keepSecrets(entry.attrs);
  }
  const problems = checkEstate(next);
  if (problems.length > 0) {
    const remedy = 'nothing was changed; put that right, or pull the objects at fault too';
    throw new UserError([
      ...problems.map(locate),
      { message: "MAAS's side would leave the project with these problems", remedy },
    ]);
  }
  const changes = [
    ...lookedUp.map((entry): FileEdit => ({ op: 'add', entry })),
    ...editor.changes,
    ...merge.changes,
  ];
  return { ids: editor.ids, changes, forget: editor.forget, secrets: editor.secrets, leftOut: merge.leftOut };
}
