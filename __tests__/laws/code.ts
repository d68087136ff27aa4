/** A project's inventory as plain data, read and written as a user's script would. */
import { parse, stringify } from 'yaml';
import type { KindName } from '../../lib/model/kind';
import { childKinds, KINDS } from '../../lib/model/kinds';
import type { TestProject } from '../support';

export type Values = Record<string, any>;

export interface Declared {
  kind: KindName;
  key: string;
  parent?: Declared;
  /** As written, nested objects included. */
  data: Values;
  remove(): void;
}

/** One change to the files. In `values`, `null` takes an attribute out. */
export interface Step {
  op: 'create' | 'set' | 'remove';
  kind: KindName;
  key: string;
  values?: Values;
}

const NEW_OBJECTS = 'inventory/laws.yaml';
const NEW_MACHINES = 'law';

export const ownKey = ({ key, parent }: Pick<Declared, 'key' | 'parent'>) =>
  parent ? key.slice(parent.key.length + 1) : key;

/** An attribute as written, else what leaving it out means. */
export function valueOf(object: Declared, attribute: string) {
  const field = KINDS[object.kind].fields[attribute];
  return object.data[attribute] ?? (field.fromKey ? ownKey(object) : field.default);
}

export const machineOf = (object?: Declared): Declared | undefined =>
  !object || object.kind === 'machine' ? object : machineOf(object.parent);

export const lineOf = (object?: Declared): Declared[] => (object ? [object, ...lineOf(object.parent)] : []);

function objectsIn(data: Values, parent?: Declared): Declared[] {
  return childKinds(parent?.kind).flatMap((kind) => {
    const { section, single } = KINDS[kind];
    if (!data[section]) return [];
    const holders = kind === 'machine' ? Object.values<Values>(data[section]) : [data[section]];
    const places: [Values, string][] = single
      ? [[data, section]]
      : holders.flatMap((holder) => Object.keys(holder).map((own): [Values, string] => [holder, own]));
    return places.flatMap(([holder, own]) => {
      // A setting may be written as its value alone.
      if (typeof holder[own] !== 'object') holder[own] = { value: holder[own] };
      const key = single ? parent!.key : parent ? `${parent.key}/${own}` : own;
      const object = { kind, key, parent, data: (holder[own] ??= {}), remove: () => void delete holder[own] };
      return [object, ...objectsIn(object.data, object)];
    });
  });
}

/** Gives each machine the values of its group, so that an edit need not know about groups. */
function spellOutGroups(files: Values[]) {
  const groups = Object.assign({}, ...files.map((file) => file.groups));
  for (const file of files) {
    delete file.groups;
    for (const [group, machines] of Object.entries<Values>(file.machines ?? {})) {
      for (const [key, own] of Object.entries(machines)) {
        const shared = structuredClone(groups[group] ?? {});
        const blends =
          own?.power && shared.power && (own.power.type ?? shared.power.type) === shared.power.type;
        const all = { ...shared, ...own, ...(blends && { power: { ...shared.power, ...own.power } }) };
        machines[key] = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null));
      }
    }
  }
}

export class Code {
  private index?: Declared[];

  constructor(private readonly files: Record<string, Values>) {}

  static read(project: TestProject) {
    const texts = Object.entries(project.files('inventory')).filter(([path]) => path.endsWith('.yaml'));
    const files = Object.fromEntries(texts.map(([path, text]) => [path, parse(text) ?? {}]));
    spellOutGroups(Object.values(files));
    return new Code(files);
  }

  write(project: TestProject) {
    const text = (data: Values) => stringify(data, { aliasDuplicateObjects: false, lineWidth: 0 });
    project.write(Object.fromEntries(Object.entries(this.files).map(([path, data]) => [path, text(data)])));
  }

  /** In an order that does not depend on the files. */
  all(kind?: KindName) {
    this.index ??= Object.values(this.files)
      .flatMap((file) => objectsIn(file))
      .sort((a, b) => (`${a.key} ${a.kind}` < `${b.key} ${b.kind}` ? -1 : 1));
    return this.index.filter((object) => !kind || object.kind === kind);
  }

  get(kind: KindName, key: string) {
    return this.all(kind).find((object) => object.key === key);
  }

  children(kind: KindName, parent?: Pick<Declared, 'key'>) {
    return this.all(kind).filter((object) => object.parent?.key === parent?.key);
  }

  /** A copy with the steps made. */
  after(steps: readonly Step[]) {
    const code = new Code(JSON.parse(JSON.stringify(this.files)));
    for (const step of steps) code.make(step);
    return code;
  }

  make({ op, kind, key, values = {} }: Step) {
    if (op === 'remove') this.get(kind, key)!.remove();
    else {
      const data = this.dataOf(kind, key);
      for (const [name, value] of Object.entries(values)) {
        if (value === null) delete data[name];
        else data[name] = JSON.parse(JSON.stringify(value));
      }
    }
    if (op !== 'set') this.index = undefined;
  }

  /** Makes the object's place if it has none, and that of a parent which MAAS makes by itself. */
  private dataOf(kind: KindName, key: string): Values {
    const found = this.get(kind, key);
    if (found) return found.data;
    const { parent, section, single } = KINDS[kind];
    if (single) return (this.dataOf(parent!, key)[section] = {});
    const slash = key.lastIndexOf('/');
    const outer = parent ? this.dataOf(parent, key.slice(0, slash)) : (this.files[NEW_OBJECTS] ??= {});
    const holder = (outer[section] ??= {});
    return ((kind === 'machine' ? (holder[NEW_MACHINES] ??= {}) : holder)[key.slice(slash + 1)] = {});
  }
}
