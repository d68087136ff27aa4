import type { Entry } from '../model/entry';
import { refText, type ObjectRef } from '../model/object-ref';
import type { Stack } from '../project/project';
import type { Comparison } from './compare';

/** By `refText`, the stack that writes each declared object: the one with its resource, else the first to declare it. */
export function owningStacks(stacks: readonly Stack[]): Map<string, string> {
  const owners = new Map<string, string>();
  for (const { name, record } of stacks.toReversed()) {
    for (const entry of record.entries) if (!entry.lookup) owners.set(refText(entry), name);
  }
  for (const { name, record } of stacks)
    for (const resource of record.resources) owners.set(refText(resource), name);
  return owners;
}

/** Tells which stack an object goes with: its own, else that of what it is nested in, else the first. */
export function stackFinder(
  { expected, live }: Comparison,
  stacks: readonly Stack[],
): (ref: ObjectRef) => string {
  const owners = owningStacks(stacks);
  const stackOf = (ref: ObjectRef): string => {
    const estate = expected.get(ref.kind, ref.key) ? expected : live;
    const entry: Entry | undefined = estate.get(ref.kind, ref.key);
    const parent = entry && estate.parentOf(entry);
    return owners.get(refText(ref)) ?? (parent ? stackOf(parent) : stacks[0].name);
  };
  return stackOf;
}
