import ts from 'typescript';
import { builtIn } from '../../model/built-ins';
import { freeKey, referencesOf, valueOf, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import { codePart, hasConstruct } from '../divide';
import { followsParent } from '../layout';
import { identifier, nameFor } from '../naming';
import { declaration, groupDeclaration, isExported, machineLine, type Place } from '../statements';
import { machinesIn, type Group, type Groups } from './groups';
import { placeFor } from './placement';
import { groupSlot, slotOf, type Program } from './program';
import { PlaceInProgram, positionOf } from './references';
import { NeedsHands, propertyNameOf } from './source';

type Machine = Entry<'machine'>;

/** Declares objects that the app lacks. */
export class Adder {
  private lastOrder = 0;

  constructor(
    private readonly program: Program,
    private readonly groups: Groups,
    /** All that the project is to hold, in code or in the record. */
    private readonly wanted: Estate,
    /** Whether an object of `wanted` is referred to by one that is to be declared. */
    private readonly isReferredTo: (entry: Entry) => boolean,
  ) {}

  /** Declares an object that is referred to, if the code lacks it. One that was only recorded stays `existing`. */
  ensure(kind: KindName, key: string): void {
    const entry: Entry | undefined = this.wanted.get(kind, key);
    if (!entry || this.program.intended.get(kind, key) || (entry.existing && builtIn(kind, key))) return;
    if (entry.existing && entry.kind === 'vlan' && entry.attrs.vid === 0)
      return this.ensure('fabric', entry.parent ?? '');
    if (!hasConstruct(entry)) throw new NeedsHands(`it refers to ${slotOf(entry)}, which has no construct`);
    if (entry.kind === 'machine') this.addMachines([entry]);
    else this.add(entry);
  }

  /** Declares any object but a machine. */
  add(entry: Entry): void {
    const inCode = this.prepare(entry);
    this.program.intend(inCode, inCode);
    const name = this.isReferredTo(entry) ? nameFor(entry) : undefined;
    const exported = isExported(entry.kind) ? nameFor(entry) : undefined;
    this.insert(slotOf(entry), [inCode], name, exported, (place) => declaration(inCode, place));
  }

  /** Declares machines that were given one group. They join it, or else the first after it that they fit into. */
  addMachines(entries: readonly Machine[]): void {
    const { program, groups } = this;
    const machines = entries.map((entry) => this.prepare(entry) as Machine);
    const key = freeKey(machines[0].attrs.group, (taken) => {
      const group = groups.get(taken);
      return group ? !this.fits(group, machines) : program.anchors.has(groupSlot(taken));
    });
    const placed = machines.map((machine) => ({ ...machine, attrs: { ...machine.attrs, group: key } }));
    const group = groups.get(key);
    if (!group) {
      for (const machine of placed) program.intend(machine, machine);
      const name = identifier(key, 'machines');
      const isUsed = entries.some(this.isReferredTo);
      return this.insert(groupSlot(key), placed, isUsed ? name : undefined, name, (place) =>
        groupDeclaration(placed, place),
      );
    }
    const { source } = group.call;
    const list = machinesIn(program, group.call);
    const { defaults } = group;
    const place = new PlaceInProgram(program, positionOf(source, list));
    group.hasGrown = true;
    for (const machine of placed) {
      program.draft.append(source, list, machineLine(machine, defaults, place));
      const cancelled = [...defaults.keys()].map((name) => [name, valueOf(machine, name)]);
      program.intend(machine, { ...machine, attrs: { ...Object.fromEntries(cancelled), ...machine.attrs } });
    }
  }

  /** A machine must be able to cancel all that its group would give it, and must get the key that is written. */
  private fits(group: Group, machines: readonly Machine[]): boolean {
    const { defaults, props, members } = group;
    const isKnown = (name: string | undefined): boolean =>
      name === 'key' || name === 'machines' || defaults.has(name ?? '');
    const canCancel = (machine: Machine): boolean =>
      [...defaults.keys()].every((name) => (valueOf(machine, name) ?? undefined) !== undefined);
    const isUnprefixed = [...members].every(
      ([{ key }, member]) => !member?.property || propertyNameOf(member.property) === key,
    );
    return (
      props !== undefined &&
      props.properties.every((property) => isKnown(propertyNameOf(property))) &&
      machines.every(canCancel) &&
      isUnprefixed &&
      this.program.draft.attempt(() => machinesIn(this.program, group.call)) === undefined
    );
  }

  /** The part of an object that the code is to say. What that needs is declared first. */
  private prepare(entry: Entry): Entry {
    const inCode = codePart(this.wanted, entry);
    const parent = this.wanted.parentOf(entry);
    for (const { kind, key } of [...(parent ? [parent] : []), ...referencesOf(inCode)])
      this.ensure(kind, key);
    return inCode;
  }

  /** `name` is for an object that is referred to, and `exported` for one that a generated app names anyway. */
  private insert(
    slot: string,
    entries: readonly Entry[],
    name: string | undefined,
    exported: string | undefined,
    write: (place: Place) => string,
  ): void {
    const { program } = this;
    const [{ kind }] = entries;
    const { source, block, at, indent, after, order: previous } = placeFor(program, entries);
    const isFollower = followsParent(kind) && after?.kind !== undefined;
    // What follows its parent comes before a new neighbour of that parent.
    const order = isFollower || previous % 1 !== 0 ? previous : ++this.lastOrder;
    const call = write(new PlaceInProgram(program, { source, at, order }));
    const isTopLevel = ts.isSourceFile(block);
    const isExported =
      isTopLevel && exported !== undefined && (name !== undefined || program.generatedStack !== undefined);
    const wanted = isExported ? exported : name;
    const constant = wanted === undefined ? undefined : program.constants.take(wanted);
    const declared = constant === undefined ? '' : `${isExported ? 'export ' : ''}const ${constant} = `;

    const isParagraph = !isFollower && (after?.kind !== kind || kind === 'machine');
    const lead = (source.startsLine(at) ? '' : source.newline) + (isParagraph ? source.newline : '');
    const lines = call.includes('`') ? call : call.replaceAll('\n', source.newline + indent);
    program.draft.insert(source, at, `${lead}${indent}${declared}${lines};${source.newline}`, order);
    program.addAnchor({ slot, kind, source, block, at, order, indent, constant, isExported, isPlain: true });
  }
}
