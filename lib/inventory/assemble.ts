import { CONTROL_FIELDS, keyOf, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { KIND_NAMES, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { parseEntry, problemsOf } from '../model/parse';
import { chooseFrom, suggest, type Problem } from '../model/problem';
import { projectSettings, type ProjectSettings } from '../model/project';
import { shown } from '../model/values';
import { withBareKeys } from './bare-keys';
import { readRow } from './csv/machines';
import { dataAt, isList, isNothing, Mapping, NULL_WORD, toPlain, type Data } from './data';
import { NEVER_SHARED, withDefaults } from './groups';
import { fieldOf, isImplied, sectionsOf } from './layout';
import { located, placeName, type Place } from './places';
import type { CsvSource, Source } from './sources';

const TOP_LEVEL = ['version', 'project', 'groups', ...sectionsOf(undefined).keys()];

/** Whether an unquoted `null` is the text "null": the field takes such text, and its default is not nothing. */
function takesNullAsText(kind: KindName, name: string): boolean {
  const field = fieldOf(kind, name);
  if (!field || field.default === null || Object.hasOwn(CONTROL_FIELDS, name)) return false;
  return field.schema.safeParse('null').data === 'null';
}

/** An object's map. A kind with a `shorthand` may be written as that value alone, and a bare key is an empty object. */
export function asBody(kind: KindName | undefined, data: Data | undefined): Mapping | undefined {
  const isValue = (): boolean =>
    typeof data === 'string' || data === NULL_WORD || dataAt(data, ['variable']) !== undefined;
  const shorthand = kind && KINDS[kind].shorthand;
  if (shorthand && isValue()) return new Mapping([[shorthand, data ?? null]]);
  return isNothing(data) ? new Mapping() : data instanceof Mapping ? data : undefined;
}

const withoutUnresolved = ({ unresolved, ...known }: Entry): Entry => known as Entry;

export interface AssemblyOptions {
  /** Objects may lack required attributes, and parents need not be declared. */
  readonly partial?: boolean;
  /** Leaves out what is nested in machines, such as NICs and disks. That is most of an inventory. */
  readonly withoutHardware?: boolean;
}

/** Gathers the objects of all files into one estate, and remembers where each is written. */
export class Assembly {
  readonly estate = new Estate();
  readonly problems: Problem[] = [];
  readonly groups = new Map<string, Place>();
  /** The `project` map that holds each setting. */
  readonly settingPlaces = new Map<string, Place>();
  /** The groups that are named anywhere but under `groups`. */
  readonly usedGroups = new Set<string>();
  settings: ProjectSettings = {};
  private readonly places = new Map<string, Map<string, Place>>(KIND_NAMES.map((kind) => [kind, new Map()]));
  /** A mistake in an anchor or a group's defaults is told once, not once for each machine. */
  private readonly told = new Set<string>();

  constructor(
    sources: readonly Source[],
    private readonly options: AssemblyOptions = {},
  ) {
    const roots = sources.flatMap((source): Place[] =>
      source.format === 'yaml' ? [{ source, line: 1, path: [], body: source.root }] : [],
    );
    for (const source of sources) for (const problem of source.problems) this.problems.push(problem);
    for (const root of roots) this.readPreamble(root);
    for (const root of roots) this.readSections(root);
    for (const source of sources) if (source.format === 'csv') this.readSheet(source);
    this.checkGroupsAreUsed();
  }

  placeOf(kind: string, key: string): Place | undefined {
    return this.places.get(kind)?.get(key);
  }

  setPlace(kind: KindName, key: string, place: Place): void {
    this.places.get(kind)?.set(key, place);
  }

  private report(place: Place, problem: Problem): void {
    const placed = located(problem, place);
    const identity = `${placed.file}:${placed.line} ${placed.message}`;
    if (!this.told.has(identity)) this.problems.push(placed);
    this.told.add(identity);
  }

  /** The map under a key. Anything else there is reported. */
  private enter(outer: Place, key: string, kind?: KindName): Place | undefined {
    const data = outer.body.get(key);
    const body = asBody(kind, data);
    const line = outer.body.lineOf(key) ?? outer.line;
    const place = { source: outer.source, line, path: outer.path.concat(key), body: body ?? new Mapping() };
    if (body) return place;
    const message = `${shown(key)} holds ${isList(data) ? 'a list' : 'a single value'} where a map belongs`;
    const remedy = `write each ${kind ? 'field as `name: value`' : 'object as `KEY:`'} under it, with no dash`;
    this.report(place, { message, remedy });
    return undefined;
  }

  private readPreamble(root: Place): void {
    for (const name of root.body.keys()) {
      if (TOP_LEVEL.includes(name) || name.startsWith('x-')) continue;
      const inside = Object.values(KINDS).find(({ section }) => section === name)?.parent;
      const remedy = inside
        ? `move it into its ${inside}`
        : `${chooseFrom(name, TOP_LEVEL)} (a key that only holds anchors starts with x-)`;
      const line = root.body.lineOf(name) ?? 1;
      this.report({ ...root, line }, { message: `${shown(name)} is not a top-level section`, remedy });
    }
    const project = this.enter(root, 'project');
    if (project) this.readSettings(project);
    const groups = this.enter(root, 'groups');
    for (const group of groups?.body.keys() ?? []) {
      const place = groups && this.enter(groups, group, 'machine');
      if (place) this.readDefaults(group, place);
    }
  }

  private readSettings(place: Place): void {
    for (const [name, data] of place.body) {
      if (isNothing(data)) continue;
      const first = this.settingPlaces.get(name);
      const parsed = projectSettings.safeParse(Object.fromEntries([[name, toPlain(data)]]));
      if (first) {
        const message = `project.${name} is set twice, here and at ${placeName(first)}`;
        this.report(place, { attribute: name, message, remedy: 'keep one of the two' });
      } else if (parsed.success) {
        this.settings = { ...this.settings, ...parsed.data };
        this.settingPlaces.set(name, place);
      } else {
        for (const problem of problemsOf('', parsed.error.issues)) this.report(place, problem);
      }
    }
  }

  private readDefaults(group: string, place: Place): void {
    const about = { kind: 'group', key: group };
    const first = this.groups.get(group);
    if (first) {
      const message = `its defaults are defined twice, here and at ${placeName(first)}`;
      return this.report(place, { ...about, message, remedy: 'join the two' });
    }
    const body = new Mapping();
    for (const [name, data] of place.body) body.setAt(place.body.lineOf(name), name, data);
    for (const attribute of [...NEVER_SHARED, ...sectionsOf('machine').keys()]) {
      if (!body.delete(attribute)) continue;
      const remedy = `write it on each machine${NEVER_SHARED.includes(attribute) ? '' : ', or share it with an anchor'}`;
      this.report(place, { ...about, attribute, message: `${attribute} cannot be a default`, remedy });
    }
    this.groups.set(group, { ...place, body });
  }

  private checkGroupsAreUsed(): void {
    let suggestions = 20;
    for (const [key, place] of this.groups) {
      if (this.usedGroups.has(key)) continue;
      const meant = suggestions-- > 0 ? suggest(key, this.usedGroups) : undefined;
      const remedy = meant ? `did you mean ${meant}?` : 'remove them, or list the group under machines';
      this.report(place, { kind: 'group', key, message: 'no machine has these defaults', remedy });
    }
  }

  private readSections(owner: Place, ownerKind?: KindName, parent?: string, repeated = false): void {
    for (const [name, kind] of sectionsOf(ownerKind)) {
      if (isNothing(owner.body.get(name))) continue;
      const section = this.enter(owner, name, KINDS[kind].single && kind);
      if (!section) continue;
      if (KINDS[kind].single) {
        this.readEntry(section, { kind, parent, ownKey: '', repeated });
        continue;
      }
      for (const ownKey of section.body.keys()) {
        const place = this.enter(section, ownKey, kind === 'machine' ? undefined : kind);
        if (place && kind === 'machine') this.readGroup(place, ownKey);
        else if (place) this.readEntry(place, { kind, parent, ownKey, repeated });
      }
    }
  }

  private readGroup(place: Place, group: string): void {
    this.usedGroups.add(group);
    if ([...place.body].some(([name, data]) => typeof data === 'string' && fieldOf('machine', name))) {
      const remedy = 'write machines, then a group, then each machine; put what they share under groups';
      return this.report(place, { message: `${shown(group)} has fields where machines belong`, remedy });
    }
    for (const ownKey of place.body.keys()) {
      const machine = this.enter(place, ownKey, 'machine');
      if (!machine) continue;
      const named = machine.body.get('group');
      if (!isNothing(named) && named !== group) {
        const message = `it is listed under ${shown(group)} but names another group`;
        const remedy = 'remove group, and move the machine if need be';
        this.report(machine, { kind: 'machine', key: ownKey, attribute: 'group', message, remedy });
      }
      this.readEntry({ ...machine, defaults: this.groups.get(group) }, { kind: 'machine', ownKey, group });
    }
  }

  private readSheet(source: CsvSource): void {
    this.usedGroups.add(source.sheet.defaultGroup);
    for (const row of source.sheet.records()) {
      const body = readRow(source.sheet, row);
      const [ownKey, named] = [body.get('key') ?? body.get('hostname'), body.get('group')];
      const group = typeof named === 'string' ? named : source.sheet.defaultGroup;
      const place = { source, line: row.line, path: [], row, body, defaults: this.groups.get(group) };
      const power = body.get('power');
      body.delete('key');
      if (dataAt(place.defaults?.body, ['deploy', 'userDataTemplate'])) {
        // An empty cell takes the group's value, if that has one.
        const isGiven = ([name, cell]: [string, string]): boolean =>
          cell !== '' || dataAt(place.defaults?.body, ['vars', name]) === undefined;
        body.set('vars', new Mapping(source.sheet.ownCells(row).filter(isGiven)));
      }
      this.usedGroups.add(group);
      if (
        power instanceof Mapping &&
        !power.has('type') &&
        !dataAt(place.defaults?.body, ['power', 'type'])
      ) {
        power.set('type', 'manual');
      }
      if (typeof ownKey === 'string') this.readEntry(place, { kind: 'machine', ownKey, group });
      else
        this.report(place, { message: 'the row has no hostname', remedy: 'fill it in, or remove the row' });
    }
  }

  private readEntry(
    place: Place,
    found: { kind: KindName; ownKey: string; parent?: string; group?: string; repeated?: boolean },
  ): void {
    const { kind, ownKey, parent, group } = found;
    const key = keyOf(kind, parent, ownKey);
    const sections = sectionsOf(kind);
    const names = [...place.body.keys()];
    const holdsOthers = names.length > 0 && names.every((name) => sections.has(name));
    const first = this.placeOf(kind, key);
    if (holdsOthers && (this.options.partial || isImplied(kind, key)))
      return this.readSections(place, kind, key);

    const body = withDefaults(place.defaults?.body, place.body) as Mapping;
    const values = Object.create(null) as Record<string, unknown>;
    for (const [name, data] of body) {
      if (sections.has(name) || (data === NULL_WORD && !takesNullAsText(kind, name))) continue;
      const value = toPlain(kind === 'layout' ? withBareKeys(name, data) : data);
      // A misspelt field is a mistake even with no value.
      values[name] = value ?? (fieldOf(kind, name) ? undefined : '');
    }
    if (group !== undefined) values.group = group;
    const { entry, problems } = parseEntry({ kind, parent, ownKey, values });
    for (const problem of problems) {
      const { attribute = '' } = problem;
      if (this.options.partial && fieldOf(kind, attribute) && !values[attribute]) continue;
      const meant = fieldOf(kind, attribute) ? undefined : suggest(attribute, sections.keys());
      this.report(place, meant ? { ...problem, remedy: `did you mean ${meant}?` } : problem);
    }

    if (!first) {
      this.estate.set(this.options.partial ? withoutUnresolved(entry) : entry);
      this.setPlace(kind, key, place);
    } else if (!found.repeated) {
      const message = `it is defined twice, here and at ${placeName(first)}`;
      this.report(place, { kind, key, message, remedy: 'join the two, or give one another key' });
    }
    if (kind !== 'machine' || !this.options.withoutHardware)
      this.readSections(place, kind, key, first !== undefined);
  }
}
