import { join } from 'node:path';
import type { HandEdit } from '../codegen/edit';
import { editInventory, saveRecorded, type Inventory } from '../inventory';
import type { Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { outline, withValue, writtenValue, type FileEdit, type SetEdit } from '../model/file-edit';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import type { ProjectSettings } from '../model/project';

export type { FileEdit, SetEdit };

export interface Recorded {
  /** The files that were written, relative to the project. */
  readonly files: string[];
  /** Changes that an app overrules, until its code is edited. */
  readonly overruled: FileEdit[];
  /** Why an edit to an app's source was not made. It may be one that adds an object, which is then only recorded. */
  readonly byHand?: readonly HandEdit[];
}

interface Books {
  readonly dir: string;
  readonly declared: Estate;
  readonly recorded: Estate;
  readonly recordedFile: string;
  /** Absent when the code does not read one. */
  readonly inventory?: Inventory;
}

/** Writes each change into the inventory where that can hold it, and otherwise into the recorded file. */
export function recordChanges(
  books: Books,
  changes: readonly FileEdit[],
  settings?: ProjectSettings,
): Recorded {
  const { dir, declared, recordedFile, inventory } = books;
  const editor = inventory && editInventory(dir);
  const recorded = new Estate(books.recorded.entries());
  const added = new Estate();
  const overruled: FileEdit[] = [];
  let recordedChanged = false;

  const inInventory = (kind: KindName, key: string): boolean =>
    inventory?.sourceOf(kind, key) !== undefined || added.get(kind, key) !== undefined;
  // The file nests, so whatever an object sits in must be there too.
  const keep = (entry: Entry): void => {
    for (
      let outer = declared.parentOf(entry) ?? added.parentOf(entry);
      outer;
      outer = declared.parentOf(outer)
    ) {
      const { kind, key } = outer;
      if (!recorded.get(kind, key) && (declared.get(kind, key) ?? added.get(kind, key)))
        recorded.set(outline(outer));
    }
    recorded.set(entry);
    recordedChanged = true;
  };

  const add = (entry: Entry): void => {
    const outer = KINDS[entry.kind].parent;
    const { parent = '' } = entry;
    const fits =
      !outer ||
      (inInventory(outer, parent)
        ? inventory?.sourceOf(outer, parent)?.format !== 'csv'
        : !recorded.get(outer, parent) && !declared.get(outer, parent));
    if (!editor || !fits) return keep(entry);
    editor.add(entry);
    added.set(entry);
  };

  const set = (change: SetEdit): void => {
    const { kind, key, attribute, value } = change;
    const [own, noted] = [declared.get(kind, key), recorded.get(kind, key)];
    if (inInventory(kind, key) && editor?.canHold(kind, key, attribute)) {
      editor.set(kind, key, attribute, value);
      if (noted && writtenValue(noted, attribute) !== undefined) keep(withValue(noted, attribute, undefined));
      return;
    }
    if (attribute !== 'id' && writtenValue(own, attribute) !== undefined) overruled.push(change);
    const entry = noted ?? (own && outline(own));
    if (!entry) throw new Error(`There is no ${kind} ${key} to record ${attribute} of`);
    keep(withValue(entry, attribute, value));
  };

  for (const change of changes) {
    if (change.op === 'add') add(change.entry);
    else if (change.op === 'set') set(change);
    else {
      const isFixed = inventory?.sourceOf(change.kind, change.key)?.readOnly;
      if (inInventory(change.kind, change.key) && !isFixed) editor?.remove(change.kind, change.key);
      else if (declared.get(change.kind, change.key)) overruled.push(change);
      const noted: Entry | undefined = recorded.get(change.kind, change.key);
      for (const part of noted ? recorded.family(noted) : []) recorded.delete(part.kind, part.key);
      recordedChanged ||= noted !== undefined;
    }
  }

  if (settings) editor?.setSettings(settings);
  const files = editor?.save() ?? [];
  if (recordedChanged) saveRecorded(join(dir, recordedFile), recorded);
  return { files: recordedChanged ? [...files, recordedFile] : files, overruled };
}
