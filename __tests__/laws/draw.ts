/** Draws batches of independent edits. What can be drawn follows from the descriptions of the kinds. */
import { isDeepStrictEqual } from 'node:util';
import { KIND_NAMES, type KindName } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { addressAt } from './addresses';
import { lineOf, valueOf, type Code, type Declared, type Step, type Values } from './code';
import { HELP, NOT_DRAWN, type Ability } from './help';
import type { Random } from './random';
import { valueFor } from './values';

/** A sort of edit, such as `subnet create` or `subnet.gatewayIp clear`. */
export interface Move {
  name: string;
  kind: KindName;
  action: 'create' | 'set' | 'clear' | 'remove';
  attribute?: string;
}

export interface Edit {
  move: string;
  steps: Step[];
}

const isWritable = (kind: KindName, attribute: string) =>
  KINDS[kind].fields[attribute].writer !== 'nobody' || HELP[kind]?.alsoEdits?.includes(attribute);

const attributesOf = (kind: KindName) =>
  Object.keys(KINDS[kind].fields).filter((name) => isWritable(kind, name));

/** Every move that the descriptions allow for. Only an attribute with a default means anything when left out. */
export const ALL_MOVES: Move[] = KIND_NAMES.flatMap((kind) => [
  ...(['create', 'remove'] as const).map((action) => ({ name: `${kind} ${action}`, kind, action })),
  ...attributesOf(kind).flatMap((attribute) => {
    const { default: fallback } = KINDS[kind].fields[attribute];
    const canClear = fallback !== undefined || HELP[kind]?.alsoEdits?.includes(attribute);
    const actions = canClear ? (['set', 'clear'] as const) : (['set'] as const);
    return actions.map((action) => ({ name: `${kind}.${attribute} ${action}`, kind, action, attribute }));
  }),
]);

export const MOVES = ALL_MOVES.filter(({ name }) => !NOT_DRAWN[name]);

/** Whether the laws made the object. On a real MAAS they leave all else alone. */
export const isOurs = (object: Declared) =>
  HELP[object.kind]?.isOurs?.(object) ?? lineOf(object).at(-1)!.key.includes('law');

const slot = ({ kind, key }: Pick<Step, 'kind' | 'key'>) => `${kind} ${key}`;

/** The keys that an object's attributes refer to, as slots. */
export function referencesOf(object: Declared) {
  return Object.entries(KINDS[object.kind].fields).flatMap(([name, { ref, sibling }]) =>
    [(ref && object.data[name]) || []]
      .flat()
      .map((key) => slot({ kind: ref!, key: sibling ? `${object.parent!.key}/${key}` : key })),
  );
}

/** One edit in the making. The help for a kind draws through it. */
export class Draw {
  readonly steps: Step[] = [];
  readonly code: Code;

  constructor(
    readonly random: Random,
    readonly can: ReadonlySet<Ability>,
    /** The code before the batch. */
    readonly before: Code,
    /** The steps of the batch's earlier edits. */
    private readonly earlier: readonly Step[],
  ) {
    this.code = before.after(earlier);
  }

  name() {
    return `law${this.random.bytes().toString('hex', 0, 3)}`;
  }

  mac() {
    return `02:00${this.random.bytes().toString('hex', 0, 4).replace(/../g, ':$&')}`;
  }

  /** Those of the laws' objects that another may refer to, or nest in. What other edits create is left out. */
  all(kind: KindName) {
    const isNew = (object: Declared) =>
      this.earlier.some((step) => step.op === 'create' && slot(step) === slot(object));
    return this.code.all(kind).filter((object) => isOurs(object) && !isNew(object));
  }

  /** Whether any value, before the batch or now, has this word in it. */
  isUsed(word: string) {
    return [this.before, this.code].some((code) =>
      code.all().some((object) => wordsOf(object).includes(word)),
    );
  }

  freeAddress(cidr: string, places: readonly number[]) {
    return this.random
      .shuffled(places.map((place) => addressAt(cidr, place)))
      .find((one) => !this.isUsed(one));
  }

  /** Whether an object outside this one refers to it, or to one inside it. */
  isReferredTo(object: Declared) {
    return [this.before, this.code].some((code) => {
      const isInside = (other: Declared) => lineOf(other).some((outer) => slot(outer) === slot(object));
      const inside = new Set(code.all().filter(isInside).map(slot));
      return code.all().some((other) => !isInside(other) && referencesOf(other).some((to) => inside.has(to)));
    });
  }

  /** Whether an earlier edit of the batch touched the object, what is in it, or what it is in. */
  isTaken(object: Declared) {
    const line = lineOf(object).map(slot);
    return this.earlier.some((step) => {
      const touched = this.code.get(step.kind, step.key) ?? this.before.get(step.kind, step.key);
      return line.includes(slot(step)) || lineOf(touched).map(slot).includes(slot(object));
    });
  }

  /** Adds an object with exactly these values. */
  add(kind: KindName, parent: string | undefined, own: string, values: Values) {
    const key = parent === undefined ? own : KINDS[kind].single ? parent : `${parent}/${own}`;
    this.make({ op: 'create', kind, key, values });
    return this.code.get(kind, key)!;
  }

  set({ kind, key }: Declared, values: Values) {
    this.make({ op: 'set', kind, key, values });
  }

  /** Adds an object with drawn values, among them one for `wanted` if that is possible. */
  create(kind: KindName, wanted?: string): Declared | undefined {
    const help = HELP[kind] ?? {};
    const parentKind = KINDS[kind].parent;
    const parents = parentKind ? this.all(parentKind).filter((one) => this.canNestIn(kind, one)) : [];
    const parent = this.random.pick(parents);
    if (parentKind && !parent && !help.makesItsParent) return undefined;
    const object = help.start
      ? help.start(this, parent!, wanted)
      : this.add(kind, parent?.key, this.name(), {});
    if (!object) return undefined;

    const fields = Object.entries(KINDS[kind].fields);
    const needed = fields.filter(([, { required, fromKey, local }]) => required && !fromKey && !local);
    const extra = attributesOf(kind).filter((name) => name === wanted || this.random.chance(35));
    for (const name of [...needed.map(([name]) => name), ...extra]) {
      if (object.data[name] !== undefined || help.notAtCreation?.includes(name)) continue;
      const values = this.valuesFor(object, name);
      if (values) this.set(object, values);
    }
    return needed.every(([name]) => object.data[name] !== undefined) ? object : undefined;
  }

  /** Makes the move, and says whether it could. */
  try({ kind, action, attribute = '' }: Move): boolean {
    const help = HELP[kind] ?? {};
    if (action === 'create') return this.create(kind) !== undefined;
    const objects = this.random.shuffled(this.all(kind)).filter((object) => !this.isTaken(object));
    return objects.some((object) => {
      if (action === 'remove') {
        // Taking out what is only recorded is a note, not a change.
        if (object.data.existing || this.isReferredTo(object) || help.canRemove?.(this, object) === false)
          return false;
        this.make({ op: 'remove', kind, key: object.key });
        return true;
      }
      const values = action === 'set' ? this.valuesFor(object, attribute) : this.cleared(object, attribute);
      if (!values) return false;
      this.set(object, values);
      // Two attributes at once, since one write can undo another.
      const other = this.random.pick(attributesOf(kind))!;
      const isPlain = (name: string) => !help.alone?.includes(name);
      if (this.random.chance(30) && isPlain(attribute) && isPlain(other) && !(other in values)) {
        const more = this.valuesFor(object, other);
        if (more) this.set(object, more);
      }
      return true;
    });
  }

  /** A new value for the attribute, with any others that must change with it. */
  valuesFor(object: Declared, attribute: string): Values | undefined {
    const help = HELP[object.kind] ?? {};
    if (help.canEdit?.(this, object, attribute) === false) return undefined;
    if (help.related?.[attribute]) return help.related[attribute](this, object);
    const field = KINDS[object.kind].fields[attribute];
    const now = field.schema.safeParse(valueOf(object, attribute) ?? undefined).data;
    for (let tries = 0; tries < 8; tries++) {
      const value = (help.values?.[attribute] ?? (() => valueFor(this, field)))(this, object);
      if (value === undefined) return undefined;
      // A flag that is left out and has no default is off in MAAS.
      if (value === false && now === undefined) continue;
      if (!isDeepStrictEqual(field.schema.parse(value), now)) return { [attribute]: value };
    }
    return undefined;
  }

  private cleared(object: Declared, attribute: string) {
    const help = HELP[object.kind] ?? {};
    const written = object.data[attribute];
    const isSet =
      written !== undefined && !isDeepStrictEqual(written, KINDS[object.kind].fields[attribute].default);
    const may =
      help.canEdit?.(this, object, attribute) !== false && help.canClear?.(this, object, attribute) !== false;
    return isSet && may ? { [attribute]: null } : undefined;
  }

  canNestIn(kind: KindName, parent: Declared) {
    const isChanged = this.earlier.some((step) => lineOf(parent).map(slot).includes(slot(step)));
    return !isChanged && HELP[kind]?.fits?.(this, parent) !== false;
  }

  private make(step: Step) {
    this.code.make(step);
    const same = this.steps.find((other) => slot(other) === slot(step));
    if (same) same.values = { ...same.values, ...step.values };
    else this.steps.push(step);
  }
}

/** The words in an object's own attributes. */
export function wordsOf({ kind, data }: Declared): string[] {
  const values = Object.keys(KINDS[kind].fields).flatMap((name) => data[name] ?? []);
  return values.flatMap((value) => String(value).split(' '));
}

/** Deals the moves that have been made least often, so that a run meets them all. */
export class Deck {
  private readonly dealt = new Map<string, number>();

  constructor(
    private readonly random: Random,
    private readonly can: ReadonlySet<Ability>,
    private readonly moves = MOVES,
  ) {}

  /** Up to `size` edits, of which none depends on another. */
  deal(code: Code, size: number): Edit[] {
    const times = ({ name }: Move) => this.dealt.get(name) ?? 0;
    const moves = this.random
      .shuffled(this.moves)
      .filter(({ kind }) => !HELP[kind]?.needs || this.can.has(HELP[kind].needs))
      .sort((a, b) => times(a) - times(b));
    const edits: Edit[] = [];
    const prepared = new Set<KindName>();
    const start = () =>
      new Draw(
        this.random,
        this.can,
        code,
        edits.flatMap(({ steps }) => steps),
      );
    for (const move of moves) {
      if (edits.length === size) break;
      const draw = start();
      if (draw.try(move)) {
        edits.push({ move: move.name, steps: draw.steps });
        this.dealt.set(move.name, times(move) + 1);
      } else if (
        !prepared.has(move.kind) &&
        code.all(move.kind).length < 12 * (KINDS[move.kind].aspect ? 3 : 1)
      ) {
        // Nothing suits the move yet, so make an object that will in a later batch.
        prepared.add(move.kind);
        const other = start();
        if (other.create(move.kind, move.attribute))
          edits.push({ move: `${move.kind} create`, steps: other.steps });
      }
    }
    return edits;
  }
}

export const describeEdit = ({ move, steps }: Edit) =>
  `${move}: ${steps.map(({ op, kind, key, values }) => `${op} ${kind} ${key} ${JSON.stringify(values) ?? ''}`).join('; ')}`;
