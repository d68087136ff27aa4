import { isDeepStrictEqual } from 'node:util';
import { ownKey, type Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { parseEntry } from '../model/parse';
import { UserError } from '../model/problem';
import { projectSettings, type ProjectSettings } from '../model/project';
import { asBody, Assembly } from './assemble';
import { commit } from './commit';
import { hasColumn, writeCells } from './csv/machines';
import { blockMapping, dataAt, isList, Mapping, sameData, toData, toPlain, type Data } from './data';
import { Drafts } from './drafts';
import { overrideOf } from './groups';
import {
  fieldOf,
  fileFor,
  followsFromPlace,
  INVENTORY_DIR,
  isImplied,
  PROJECT_FILE,
  schemaComment,
  sectionsOf,
  valuesOf,
} from './layout';
import { readSources } from './load';
import type { Place } from './places';
import { bodyOf, keepDeclared, pathTo, topKind } from './render';
import { isReadOnly, yamlSource, type Source, type YamlSource } from './sources';
import { patchYaml } from './yaml/patch';

/** Changes an inventory in place. An edit to one object never changes another. */
export interface InventoryEditor {
  /** Writes an attribute, or a control such as `id`. `undefined` leaves it out. */
  set(kind: KindName, key: string, attribute: string, value: unknown): void;
  /** Adds an object to the file that holds others of its kind. Add a parent before what nests in it. */
  add(entry: Entry): void;
  /** Removes an object, with all that is nested in it. */
  remove(kind: KindName, key: string): void;
  /** Replaces the settings that are named. `undefined` removes one. */
  setSettings(settings: Partial<ProjectSettings>): void;
  /** False for an object that is not declared or is in a workbook, and for what a CSV file can have no column for. */
  canHold(kind: KindName, key: string, attribute: string): boolean;
  /** Writes the files that changed, and returns their paths from the project's folder. */
  save(): string[];
}

/** A list with its old items in their old order, if the field does not care about order. */
function inOldOrder(kind: KindName, attribute: string, old: Data | undefined, wanted: Data): Data {
  if (!isList(old) || !isList(wanted)) return wanted;
  const [had, has] = [new Set(old), new Set(wanted)];
  const arranged = [...old.filter((item) => has.has(item)), ...wanted.filter((item) => !had.has(item))];
  const read = fieldOf(kind, attribute)?.schema.safeParse(toPlain(arranged)).data;
  return sameData(toData(read), wanted) ? arranged : wanted;
}

/** The entry as it will be read back. Throws if one of the `attributes` is refused. */
function checked(entry: Entry, values: Record<string, unknown>, attributes: readonly string[]): Entry {
  const parsed = parseEntry({ kind: entry.kind, parent: entry.parent, ownKey: ownKey(entry), values });
  const refused = parsed.problems.filter(
    ({ attribute }) => !attribute || attributes.includes(attribute.split('.')[0]),
  );
  if (refused.length > 0) throw new UserError(refused);
  return parsed.entry;
}

function refuseWorkbook({ kind, key }: Entry, { source, line }: Place, remedy: string): void {
  if (!isReadOnly(source)) return;
  throw new UserError({
    kind,
    key,
    file: source.file,
    line,
    message: 'maastf never edits a workbook',
    remedy,
  });
}

class Editor implements InventoryEditor {
  private readonly sources: Source[];
  private readonly assembly: Assembly;
  private readonly drafts = new Drafts();
  private readonly created = new Set<Source>();
  /** The file that holds each top-level section, or group of machines, that has been added to. */
  private readonly homes = new Map<string, YamlSource>();

  constructor(private readonly projectDir: string) {
    const { sources, unreadable } = readSources(projectDir);
    const problems = [...unreadable, ...sources.flatMap((source) => source.problems)];
    if (problems.length > 0) throw new UserError(problems);
    this.sources = sources;
    this.assembly = new Assembly(sources);
  }

  canHold(kind: KindName, key: string, attribute: string): boolean {
    const place = this.assembly.estate.get(kind, key) && this.assembly.placeOf(kind, key);
    if (!place || !fieldOf(kind, attribute) || isReadOnly(place.source)) return false;
    return place.source.format === 'yaml' || hasColumn(attribute);
  }

  private find(kind: KindName, key: string): [Entry, Place] {
    const [entry, place] = [this.assembly.estate.get(kind, key), this.assembly.placeOf(kind, key)];
    if (entry && place) return [entry, place];
    throw new UserError({ kind, key, message: 'it is not in the inventory', remedy: 'check its key' });
  }

  set(kind: KindName, key: string, attribute: string, value: unknown): void {
    const [before, place] = this.find(kind, key);
    const entry = checked(before, { ...valuesOf(before), [attribute]: value }, [attribute]);
    const same = isDeepStrictEqual(valuesOf(entry), valuesOf(before));
    if (same && !before.unresolved?.includes(attribute)) return;
    refuseWorkbook(before, place, `change ${attribute} in its row yourself`);
    if (!this.canHold(kind, key, attribute)) {
      const [message, remedy] = [`a CSV file cannot hold ${attribute}`, 'move the machine to a YAML file'];
      throw new UserError({ kind, key, file: place.source.file, line: place.line, message, remedy });
    }
    if (entry.kind === 'machine' && attribute === 'group') return this.move(entry, place);
    this.assembly.estate.set(entry);
    this.write(entry, place, attribute);
  }

  private write(entry: Entry, { source, path, row, defaults }: Place, attribute: string): void {
    const value = valuesOf(entry)[attribute];
    const data = overrideOf(defaults?.body.get(attribute), toData(value));
    if (source.format === 'csv') {
      this.drafts.changed.add(source);
      if (!row) return;
      // A row's key is its hostname, until a column says otherwise.
      if (attribute === 'hostname')
        writeCells(source.sheet, row, 'key', value === entry.key ? undefined : entry.key);
      return writeCells(source.sheet, row, attribute, data);
    }
    const written = dataAt(source.root, path);
    const asMap = asBody(entry.kind, written) ?? new Mapping();
    if (asMap !== written) {
      if (attribute === KINDS[entry.kind].shorthand && data !== undefined)
        return this.drafts.put(source, path, data);
      this.drafts.put(source, path, asMap);
    }
    const body = this.drafts.open(source, path);
    if (data === undefined || followsFromPlace(entry, attribute, value)) body.delete(attribute);
    else
      body.set(
        attribute,
        data === null ? data : inOldOrder(entry.kind, attribute, body.get(attribute), data),
      );
    this.keepDeclared(entry, source, path);
  }

  private keepDeclared(entry: Entry, source: YamlSource, path: readonly string[]): void {
    if (!isImplied(entry.kind, entry.key)) return;
    const body = this.drafts.open(source, path);
    if ([...sectionsOf(entry.kind).keys()].some((name) => body.has(name))) keepDeclared(entry, body);
  }

  /** Puts a machine into another group. It keeps its values, whatever that group's defaults. */
  private move(machine: Entry<'machine'>, place: Place): void {
    const { group } = machine.attrs;
    const defaults = this.assembly.groups.get(group);
    const shared = new Set([defaults, place.defaults].flatMap((from) => [...(from?.body.keys() ?? [])]));
    const moved = { ...place, defaults };
    if (place.source.format === 'yaml') {
      const body = dataAt(place.source.root, place.path) ?? null;
      this.drafts.remove(place.source, place.path, 2);
      moved.path = ['machines', group, machine.key];
      const source = (moved.source = this.homeOf('machine', group));
      this.drafts.put(source, moved.path, body);
      for (const { kind, key } of this.assembly.estate.family(machine)) {
        const [, inner] = this.find(kind, key);
        const path = [...moved.path, ...inner.path.slice(moved.path.length)];
        this.assembly.setPlace(kind, key, { ...inner, source, path });
      }
    }
    this.assembly.estate.set(machine);
    this.assembly.setPlace('machine', machine.key, moved);
    for (const attribute of ['group', ...shared]) this.write(machine, moved, attribute);
  }

  private yamlWith(path: readonly string[]): YamlSource | undefined {
    return this.sources.find(
      (source): source is YamlSource => source.format === 'yaml' && dataAt(source.root, path) !== undefined,
    );
  }

  private yamlNamed(name: string): YamlSource {
    const file = `${INVENTORY_DIR}/${name}`;
    const known = this.sources.find((source) => source.file.toLowerCase() === file);
    if (known?.format === 'yaml') return known;
    const source = yamlSource(file, schemaComment(name));
    this.sources.push(source);
    this.created.add(source);
    return source;
  }

  private homeOf(kind: KindName, group: string): YamlSource {
    const path = kind === 'machine' ? ['machines', group] : [KINDS[kind].section];
    const home =
      this.homes.get(path.join('/')) ?? this.yamlWith(path) ?? this.yamlNamed(fileFor(kind, group));
    this.homes.set(path.join('/'), home);
    return home;
  }

  add(given: Entry): void {
    const { estate, groups } = this.assembly;
    const { kind, key, parent = '' } = given;
    const refuse = (message: string, remedy: string): never => {
      throw new UserError({ kind, key, message, remedy });
    };
    if (estate.get(kind, key)) refuse('it is in the inventory already', 'give it another key');
    const entry = checked(given, valuesOf(given), Object.keys(valuesOf(given)));
    const outerKind = KINDS[kind].parent;
    const outer = outerKind && estate.get(outerKind, parent) && this.find(outerKind, parent);
    if (outerKind && !estate.resolve(outerKind, parent))
      refuse(`its ${outerKind} is not declared`, 'add that first');
    if (outer?.[1].source.format === 'csv')
      refuse('a CSV file cannot hold it', 'move its machine to a YAML file');

    estate.set(entry);
    const path = pathTo(estate, entry);
    // The object or its parent may already have a map that only holds nested sections, and does not declare it.
    const holder = outerKind ? this.yamlWith(path.slice(0, 2)) : isImplied(kind, key) && this.yamlWith(path);
    const source = (outer?.[1].source as YamlSource) ?? (holder || this.homeOf(topKind(kind), path[1]));
    const defaults = kind === 'machine' ? groups.get(path[1]) : undefined;
    const body = bodyOf(entry, defaults?.body);
    for (const [name, data] of asBody(kind, dataAt(source.root, path)) ?? []) body.set(name, data);
    this.drafts.put(source, path, body);
    this.assembly.setPlace(kind, key, { source, line: 1, path, body, defaults });
    this.keepDeclared(entry, source, path);
    for (let above = outer?.[0] ?? estate.parentOf(entry); above; above = estate.parentOf(above)) {
      if (estate.get(above.kind, above.key)) this.keepDeclared(above, source, pathTo(estate, above));
    }
  }

  remove(kind: KindName, key: string): void {
    const { estate } = this.assembly;
    const [entry, place] = this.find(kind, key);
    const { source, path, row } = place;
    refuseWorkbook(entry, place, 'delete its row yourself');
    for (const gone of estate.family(entry)) estate.delete(gone.kind, gone.key);
    this.drafts.changed.add(source);
    if (source.format === 'csv') return row && source.sheet.remove(row);
    // Sections go when they are empty, and so do parents that were only there to hold them.
    let owner = estate.parentOf(entry);
    while (owner && !estate.get(owner.kind, owner.key)) owner = estate.parentOf(owner);
    const kept = owner ? pathTo(estate, owner).length : 0;
    this.drafts.remove(source, path, path.length - kept - 1);
  }

  setSettings(changes: Partial<ProjectSettings>): void {
    const { assembly } = this;
    for (const [name, value] of Object.entries(changes)) {
      const { [name as keyof ProjectSettings]: old, ...others } = assembly.settings;
      const parsed = value === undefined ? {} : projectSettings.parse(toPlain(toData({ [name]: value })));
      const [wanted] = Object.values(parsed);
      if (isDeepStrictEqual(old, wanted)) continue;
      assembly.settings = { ...others, ...parsed };
      const source =
        this.yamlWith(['project', name]) ?? this.yamlWith(['project']) ?? this.yamlNamed(PROJECT_FILE);
      if (wanted === undefined) this.drafts.remove(source, ['project', name], 1);
      else this.drafts.put(source, ['project', name], toData(wanted));
    }
  }

  /** Defaults for a group that is listed nowhere are an error, so a group that loses its last machine stays listed. */
  private keepEmptiedGroups(): void {
    const { estate, groups, usedGroups } = this.assembly;
    const filled = new Set(estate.all('machine').map(({ attrs }) => attrs.group));
    for (const [group, { source }] of groups) {
      if (filled.has(group) || !usedGroups.has(group) || this.drafts.changed.size === 0) continue;
      if (source.format === 'yaml' && !this.yamlWith(['machines', group])) {
        this.drafts.put(source, ['machines', group], blockMapping());
      }
    }
  }

  save(): string[] {
    this.keepEmptiedGroups();
    const { estate, settings } = this.assembly;
    const byPath = new Map(estate.entries().map((entry) => [pathTo(estate, entry).join('\n'), entry]));
    const cancel = (path: readonly string[], name: string): Data | undefined => {
      const entry = byPath.get(path.join('\n'));
      if (!entry || !fieldOf(entry.kind, name)) return undefined;
      return this.assembly.placeOf(entry.kind, entry.key)?.defaults?.body.get(name) ?? null;
    };
    const texts = new Map<Source, string>();
    for (const source of this.drafts.changed) {
      const text =
        source.format === 'csv'
          ? source.sheet.toString()
          : patchYaml(source.file, source.text, source.root, cancel);
      if (text !== source.text) texts.set(source, text);
    }
    const files = commit(this.projectDir, {
      sources: this.sources,
      texts,
      created: this.created,
      estate,
      settings,
    });
    for (const [source, text] of texts) {
      source.text = text;
      this.created.delete(source);
    }
    return files;
  }
}

/** Opens `inventory/` for editing. Throws a `UserError` if one of its files cannot be read. */
export function editInventory(projectDir: string): InventoryEditor {
  return new Editor(projectDir);
}
