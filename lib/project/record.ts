import { join } from 'node:path';
import { editInventory, saveRecorded, type Inventory } from '../inventory';
import { attrsOf, CONTROL_FIELDS, withAttrs, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import type { ProjectSettings } from '../model/project';

/** One fact to write back. `attribute` may be a control such as `id`, and the value `undefined` removes it. */
export interface SetEdit {
  readonly op: 'set';
  readonly kind: KindName;
  readonly key: string;
  readonly attribute: string;
  readonly value: unknown;
}

export type FileEdit =
  | SetEdit
  | { readonly op: 'add'; readonly entry: Entry }
  | { readonly op: 'remove'; readonly kind: KindName; readonly key: string };

export interface Recorded {
  /** The files that were written, relative to the project. */
  readonly files: string[];
  /** Changes that a hand-written app overrules, until its code is edited. */
  readonly overruled: FileEdit[];
}

interface Books {
  readonly dir: string;
  readonly declared: Estate;
  readonly recorded: Estate;
  readonly recordedFile: string;
  /** Absent when the code does not read one. */
  readonly inventory?: Inventory;
}

const isControl = (name: string): boolean => Object.hasOwn(CONTROL_FIELDS, name);

function written(entry: Entry | undefined, name: string): unknown {
  return entry && (isControl(name) ? entry[name as 'id'] : attrsOf(entry)[name]);
}

function withValue(entry: Entry, name: string, value: unknown): Entry {
  const put = (object: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries({ ...object, [name]: value }).filter(([, item]) => item !== undefined));
  return isControl(name) ? (put(entry) as unknown as Entry) : withAttrs(entry, put(entry.attrs));
}

/** The least that the recorded file can say about a declared object. */
function outline({ kind, key, parent, attrs }: Entry): Entry {
  const required = Object.entries(attrs).filter(([name]) => KINDS[kind].fields[name].required);
  return { kind, key, ...(parent !== undefined && { parent }), attrs: Object.fromEntries(required) } as Entry;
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
    inventory?.estate.get(kind, key) !== undefined || added.get(kind, key) !== undefined;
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
      if (noted && written(noted, attribute) !== undefined) keep(withValue(noted, attribute, undefined));
      return;
    }
    if (attribute !== 'id' && written(own, attribute) !== undefined) overruled.push(change);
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
