import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { isList, Mapping, type Data } from './data';
import { fieldOf, sectionsOf } from './layout';
import type { MemoryBudget } from './memory';

/** The memory that reading and checking takes, as measured: for an object or a mistake, and for a part of a value. */
const BYTES = { object: 1200, part: 80 };

function sumOver(data: Data | undefined, bytesOf: (item: Data) => number): number {
  let sum = 0;
  if (isList(data) || data instanceof Mapping) for (const item of data.values()) sum += bytesOf(item);
  return sum;
}

const partBytes = (part: Data): number => BYTES.part + sumOver(part, partBytes);

function sectionBytes(kind: KindName, section: Data): number {
  const objectBytes = (body: Data): number => BYTES.object + memoryForObjects(body, kind);
  if (KINDS[kind].single) return objectBytes(section);
  return sumOver(section, kind === 'machine' ? (group) => sumOver(group, objectBytes) : objectBytes);
}

/** How many bytes it takes to make objects of a file's data. What an alias repeats counts each time. */
function memoryForObjects(body: Data, kind?: KindName): number {
  let sum = 0;
  for (const [name, data] of body instanceof Mapping ? body : []) {
    const inner = sectionsOf(kind).get(name);
    if (inner) sum += sectionBytes(inner, data);
    else if (kind && fieldOf(kind, name)) sum += sumOver(data, partBytes);
    else if (kind || !name.startsWith('x-')) sum += BYTES.object + sumOver(data, partBytes);
  }
  return sum;
}

/** Refuses a file whose objects would not fit. It has at most one for each of its `values`. */
export function checkRoomForObjects(root: Mapping, values: number, budget: MemoryBudget): void {
  if (budget.hasRoomFor(values * BYTES.object)) return;
  const bytes = memoryForObjects(root);
  if (!budget.hasRoomFor(bytes)) throw budget.refusal(bytes);
}
