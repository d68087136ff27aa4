import ts from 'typescript';
import { referencesOf, type Entry } from '../../model/entry';
import { exportLine } from '../app-files';
import { fileFor, followsParent, INDEX_FILE, isOfMachine, rankOf, TOPIC_ORDER, topicOf } from '../layout';
import { moduleOf } from './imports';
import { groupSlot, propertyOf, slotOf, valueNodeOf, type Anchor, type Program, type Spot } from './program';
import { isBefore } from './references';
import { NeedsHands } from './source';

/** Where a new statement goes. */
export interface Placement extends Spot {
  readonly indent: string;
  /** The statement that it follows. */
  readonly after?: Anchor;
}

const last = (anchors: readonly Anchor[]): Anchor | undefined =>
  anchors.reduce<Anchor | undefined>((best, one) => (!best || isBefore(best, one) ? one : best), undefined);

/** Whether a `new` beside this one gets the key that is written, as it would not in a `KeyScope`. */
function isUnprefixed(program: Program, { slot, call, kind }: Anchor): boolean {
  if (!call || kind === undefined) return true;
  if (!ts.isNewExpression(call)) return true;
  const props = call.arguments?.[2];
  const key = props && ts.isObjectLiteralExpression(props) ? propertyOf(props, 'key') : undefined;
  const written = key ? valueNodeOf(key) : call.arguments?.[1];
  const isAtTop = program.facts.paths.get(slot)?.split('/').length === 2;
  const hasIt = written !== undefined && ts.isStringLiteralLike(written) && slot.endsWith(` ${written.text}`);
  return isAtTop || hasIt;
}

/** The statements of an object and of all that follows it. */
function familyOf(program: Program, entry: Entry): Anchor[] {
  const own = program.intended.family(entry).filter((part) => part === entry || followsParent(part.kind));
  const slots = [...own.map(slotOf), ...(entry.kind === 'machine' ? [groupSlot(entry.attrs.group)] : [])];
  return slots.flatMap((slot) => program.anchors.get(slot) ?? []);
}

/** Starts a file of a generated app, and has `lib/index.ts` run it after those that it may refer to. */
function startFile(program: Program, entry: Entry, stack: Anchor): Placement {
  const file = fileFor(entry.kind, program.intended.machineOf(entry)?.attrs.group);
  const source = program.files.getOrStart(file, stack.source.quote);
  const index = program.files.get(INDEX_FILE);
  if (!source || !index) throw new NeedsHands('this file cannot be edited', file);
  const isListed =
    program.files.runs(index, source) || [...program.anchors.values()].some((one) => one.source === source);
  if (!isListed) {
    const rank = (module: string): number => TOPIC_ORDER.indexOf(module.split('/')[1]);
    const own = TOPIC_ORDER.indexOf(topicOf(entry.kind));
    const lines = index.tree.statements.filter(ts.isExportDeclaration);
    const isEarlier = (line: ts.ExportDeclaration, at: number): boolean =>
      at === 0 || (rank(moduleOf(line)) >= 0 && rank(moduleOf(line)) <= own);
    const end = lines.findLast(isEarlier)?.end ?? 0;
    program.draft.insert(
      index,
      index.nextLine(end) ?? end,
      exportLine(file, index.quote) + index.newline,
      own,
    );
  }
  return { source, block: source.tree, at: source.text.length, order: 0, indent: '' };
}

/** The place among a block's statements that the order of the kinds gives. */
function placeByKind(entry: Entry, anchors: readonly Anchor[], block: ts.Node): Placement | undefined {
  const here = anchors.filter((anchor) => anchor.block === block);
  const rank = ({ kind }: Anchor): number => (kind === undefined ? -1 : rankOf(kind));
  const isLater = (anchor: Anchor): boolean =>
    rank(anchor) > rankOf(entry.kind) && !(anchor.kind && followsParent(anchor.kind));
  const sibling = last(here.filter(({ kind }) => kind === entry.kind));
  const later = here.filter((anchor) => isLater(anchor) && !(sibling && isBefore(anchor, sibling)));
  const limit = later.find((one) => later.every((other) => isBefore(one, other)));
  const after = last(here.filter((anchor) => anchor !== limit && (!limit || isBefore(anchor, limit))));
  if (after) return { ...after, after };
  // Before the first statement, and before the comments that belong to it.
  const start = limit?.statement && (limit.source.nextLine(limit.statement.pos) ?? limit.statement.pos);
  return limit && { ...limit, at: start ?? limit.at, order: start === undefined ? limit.order - 0.5 : 0 };
}

function preferredPlace(program: Program, entry: Entry): Placement {
  const parent = program.intended.parentOf(entry);
  const outer = parent && program.intended.get(parent.kind, parent.key);
  const family = outer && followsParent(entry.kind) ? familyOf(program, outer) : [];
  const relative = last(family.filter(({ block }) => block === family.at(-1)?.block));
  if (relative) return { ...relative, after: relative };

  const { generatedStack } = program;
  const anchors = [...program.anchors.values()].filter((anchor) => isUnprefixed(program, anchor));
  const candidates = anchors.filter(({ call }) => !call || ts.isNewExpression(call));
  const ofTopic = (anchor: Anchor): boolean =>
    anchor.kind !== undefined && topicOf(anchor.kind) === topicOf(entry.kind);
  const home = candidates.findLast(({ kind }) => kind === entry.kind) ?? candidates.findLast(ofTopic);
  if (generatedStack && (!home || isOfMachine(entry.kind))) return startFile(program, entry, generatedStack);
  const { block } =
    home ?? candidates.find(({ kind, isPlain }) => kind === undefined && isPlain) ?? candidates[0] ?? {};
  const place = block && placeByKind(entry, anchors, block);
  if (!place) throw new NeedsHands('the app has no statement that a new one could stand beside');
  return place;
}

/** Where to declare objects that one statement will hold: with their like, and after all that they refer to. */
export function placeFor(program: Program, entries: readonly Entry[]): Placement {
  const place = preferredPlace(program, entries[0]);
  const needed = entries.flatMap((entry) =>
    [...referencesOf(entry), program.intended.parentOf(entry) ?? []].flat(),
  );
  const later = needed
    .flatMap(({ kind, key }) => {
      const machine = kind === 'machine' ? program.intended.get(kind, key) : undefined;
      return (
        program.anchors.get(slotOf({ kind, key })) ??
        program.anchors.get(groupSlot(machine?.attrs.group ?? '')) ??
        []
      );
    })
    .filter((anchor) => anchor.block === place.block && !isBefore(anchor, place));
  const after = last(later);
  return after ? { ...after, after } : place;
}
