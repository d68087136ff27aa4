import type { HandEdit } from '../codegen/edit';
import type { LeftOut } from '../model/live';

/** The new objects that an app's source could not take. The recorded file has them instead. */
export function onlyRecorded(byHand: readonly HandEdit[]): LeftOut[] {
  return byHand.flatMap(({ edit, reason, file, line }) => {
    if (edit.op !== 'add') return [];
    const { kind, key: name, id } = edit.entry;
    const place = file === undefined ? '' : ` (${[file, line].filter(Boolean).join(':')})`;
    return { kind, name, id, reason: `it is recorded but not in the code, because ${reason}${place}` };
  });
}
