import ts from 'typescript';
import type { Entry } from '../../model/entry';
import { memberOf } from './groups';
import { groupSlot, slotOf, type Program } from './program';
import { handlesOf, namesMachine } from './references';
import { descendants, type Source } from './source';

const STILL_USED = 'it is still used here';

/** Refuses if anything that stays reads a constant. */
function checkUnused(program: Program, source: Source, statement: ts.Statement, name: string): void {
  const isExported = ts.canHaveModifiers(statement) && ts.getModifiers(statement) !== undefined;
  const { pos, end } = statement.parent;
  for (const reader of [source, ...(isExported ? program.files.importersOf(name) : [])]) {
    const isInScope = (node: ts.Node): boolean => reader !== source || (pos <= node.pos && node.end <= end);
    const use = reader.usesOf(name).find((node) => isInScope(node) && !program.draft.isGone(node));
    if (use) throw reader.needsHands(use, STILL_USED);
  }
}

function removeCall(program: Program, entry: Entry): void {
  const { source, node } = program.callOf(slotOf(entry));
  const { statement, constant, isPlain } = program.anchors.get(slotOf(entry)) ?? {};
  if (!statement || !isPlain) throw source.needsHands(node, 'it is part of a larger statement');
  if (constant !== undefined) checkUnused(program, source, statement, constant);
  program.draft.removeStatement(source, statement);
}

function removeMachine(program: Program, machine: Entry<'machine'>): void {
  const { draft, anchors } = program;
  const { source, property } = memberOf(program, machine);
  const group = anchors.get(groupSlot(machine.attrs.group));
  const importers = group?.isExported && group.constant ? program.files.importersOf(group.constant) : [];
  for (const reader of new Set([source, ...importers])) {
    for (const { name, statement } of handlesOf(reader, machine.key)) {
      checkUnused(program, reader, statement, name);
      draft.removeStatement(reader, statement);
    }
    const calls = descendants(reader.tree, ts.isCallExpression);
    const use = calls.find((call) => namesMachine(call, machine.key) && !draft.isGone(call));
    if (use) throw reader.needsHands(use, STILL_USED);
  }
  if (property) draft.removeItem(source, property);
  else removeCall(program, machine);
}

/** Removes an object with all that is nested in it, unless something that stays uses one of them. */
export function removeObject(program: Program, entry: Entry): void {
  // What comes later in a file may refer to what comes earlier.
  const positionOf = (part: Entry): number =>
    part === entry ? -1 : (program.anchors.get(slotOf(part))?.at ?? Infinity);
  const family = program.intended.family(entry).sort((a, b) => positionOf(b) - positionOf(a) || 0);
  for (const part of family) {
    if (part.kind === 'machine' && !part.lookup) removeMachine(program, part);
    else removeCall(program, part);
    program.intend(part, undefined);
  }
}
