/** "The plan is the whole truth", judged from MAAS's raw replies before and after an apply. */
import { isDeepStrictEqual } from 'node:util';
import type { KindName } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { machineOf, valueOf, type Code, type Declared, type Step } from './code';
import { labelOf, type Held, type MaasObjects } from './replies';

/** An item of `changes` in `maastf plan --json`. */
export interface Line {
  address: string;
  action: string;
  kind?: KindName;
  key?: string;
  blocked: boolean;
  allowed: boolean;
  edits: { attribute: string }[];
  reasons: { message: string; blocks: boolean }[];
  machine?: { hostname: string };
}

/** The code and MAAS at one time. */
export class Moment {
  constructor(
    readonly code: Code,
    readonly objects: MaasObjects,
  ) {}

  /** The object of the code that stands for one of MAAS's: by its id, or else by its name. */
  declared(key?: string): Declared | undefined {
    const held = this.objects.get(key ?? '');
    if (!held) return undefined;
    const owner = this.declared(held.owner);
    const siblings = this.code.all(held.kind).filter(({ parent }) => parent?.key === owner?.key);
    const hasId = ({ data }: Declared) =>
      data.id === held.id ||
      String(data.id)
        .split('/')
        .includes(held.id.replace(/^A(?=\d+$)/, ''));
    const isSameSort = ({ data }: Declared) => held.kind !== 'dnsRecord' || data.type === held.fields.type;
    const hasName = (object: Declared) =>
      held.kind === 'sshKeys'
        ? object.data.keys.includes(held.name)
        : KINDS[held.kind].identity.every((name) => this.agrees(object, held, name) !== false);
    return (
      siblings.find((one) => hasId(one) && isSameSort(one)) ??
      siblings.find((one) => !one.data.id && hasName(one))
    );
  }

  held({ kind, key }: Pick<Step, 'kind' | 'key'>) {
    return [...this.objects].find(([at, held]) => held.kind === kind && this.declared(at)?.key === key)?.[1];
  }

  /** Whether MAAS holds the value that the code says, or `undefined` if one of them says nothing. */
  agrees(object: Declared, held: Held, attribute: string) {
    const [written, found] = [valueOf(object, attribute), held.fields[attribute]];
    if (written === undefined || found === undefined) return undefined;
    if (attribute === 'power') return written.type === found.type && written.address === found.power_address;
    const { ref, sibling } = KINDS[object.kind].fields[attribute];
    const keyOf = (key: string) => this.declared(key)?.key ?? this.builtInKey(key);
    const spell = (value: any): string =>
      value?.ref
        ? keyOf(value.ref)
        : value?.sizeGB
          ? `${value.sizeGB} ${value.fsType ?? ''} ${value.mountPoint ?? ''}`
          : typeof value === 'object'
            ? Object.entries(value)
                .map(([name, item]) => `${name}=${String(item).trim()}`)
                .sort()
                .join()
            : String(value).trim();
    const words = (value: unknown) => {
      const items = attribute === 'data' ? String(value).split(' ') : [value ?? []].flat();
      const spelt = items.map(spell).filter((item) => item !== '');
      return attribute === 'dnsServers' ? spelt : spelt.sort();
    };
    const inFull = ref && sibling ? [written].flat().map((key) => `${object.parent!.key}/${key}`) : written;
    const isUntaggedName =
      object.kind === 'vlan' && attribute === 'name' && written === '' && found === 'untagged';
    return isUntaggedName || isDeepStrictEqual(words(inFull), words(found));
  }

  private builtInKey(key: string): string {
    const { name, owner } = this.objects.get(key)!;
    return owner ? `${this.declared(owner)?.key ?? this.builtInKey(owner)}/${name}` : name;
  }
}

const WHOLE = /^(create|delete|replace)$/;

/** What MAAS itself changes on a host's other parts, as a part of the change that a line shows. */
const ALSO_CHANGES: Partial<Record<KindName, Partial<Record<KindName, string[]>>>> = {
  // A bond's members follow its VLAN and MTU, a child takes its parent's MAC, and a link puts a NIC on its subnet's VLAN.
  interface: { interface: ['vlan', 'mtu', 'mac', 'link_connected', 'link_speed', 'interface_speed'] },
  link: { interface: ['vlan'] },
  // A host has one boot disk.
  disk: { disk: ['boot'] },
};

/** Whether a line names the attribute, in our words or the provider's. */
export function shows(line: Line, kind: KindName, attribute: string) {
  const { tf, providerWritesAs = [] } = KINDS[kind].fields[attribute] ?? {};
  if (attribute === 'tags' && line.reasons.some(({ message }) => message.startsWith('takes the tags')))
    return true;
  return line.edits.some((edit) =>
    [attribute, tf, ...providerWritesAs].includes(edit.attribute.split(/[.[]/)[0]),
  );
}

export class Truth {
  constructor(
    private readonly before: Moment,
    private readonly after: Moment,
    private readonly lines: Line[],
  ) {}

  /** What changed in MAAS that the plan did not show. */
  unshown(): string[] {
    const keys = new Set([...this.before.objects.keys(), ...this.after.objects.keys()]);
    return [...keys].flatMap((key) => {
      const [was, is] = [this.before.objects.get(key), this.after.objects.get(key)];
      const label = labelOf((is ? this.after : this.before).objects, key);
      if (isDeepStrictEqual(was?.fields, is?.fields) || this.isMadeOrUnmade(key)) return [];
      if (!was || !is) return this.isRemade(key) ? [] : [`${label} was ${is ? 'made' : 'deleted'}`];
      return [...new Set([was, is].flatMap(({ fields }) => Object.keys(fields)))]
        .filter(
          (name) =>
            !isDeepStrictEqual(was.fields[name] ?? '', is.fields[name] ?? '') &&
            !this.isShown(key, was, is, name),
        )
        .map(
          (name) =>
            `${label}: ${name} went from ${JSON.stringify(was.fields[name])} to ${JSON.stringify(is.fields[name])}`,
        );
    });
  }

  /** The steps that the plan does not mention, or that MAAS does not show afterwards. */
  unmet(steps: Step[]): string[] {
    return steps.flatMap((step) => {
      const { op, kind, key, values = {} } = step;
      const name = `${kind} ${key}`;
      const object = (op === 'remove' ? this.before : this.after).code.get(kind, key);
      if (!object) return [`${name} is gone from the code`];
      if (op === 'set' && Object.keys(values).length === 0) return [];
      const lines = 'deploy' in values ? this.linesOfHost(object) : this.linesOf(object);
      if (lines.length === 0) return [`the plan has no line for ${name}`];
      if (kind === 'deployment') return [];
      if (op === 'remove') {
        const was = this.before.held(step);
        // The provider only disconnects a NIC or empties a disk, and the plan must say so.
        const isKept = lines.some(({ reasons }) =>
          reasons.some(({ message }) => /stays in MAAS/.test(message)),
        );
        const stays = was && kind !== 'setting' && !isKept && this.after.objects.has(`${kind} ${was.id}`);
        return stays ? [`${name} is still in MAAS`] : [];
      }
      const held = this.after.held(step);
      if (!held) return [`${name} is not in MAAS`];
      return Object.keys(values).flatMap((attribute) => {
        if (attribute === 'id') return [];
        if (attribute === 'deploy')
          return (held.fields.status === 'Deployed') === (values.deploy !== null)
            ? []
            : [`${name} is ${held.fields.status}`];
        const wanted = { ...object, data: { ...object.data, [attribute]: values[attribute] } };
        return this.after.agrees(wanted, held, attribute) === false
          ? [
              `${name} has ${attribute} ${JSON.stringify(held.fields[attribute])} in MAAS, not ${JSON.stringify(values[attribute])}`,
            ]
          : [];
      });
    });
  }

  /** A removed object may go by the key that discovery would give it, which no object of the code has. */
  private linesOf({ kind, key }: Declared) {
    const isRemoved = !this.after.code.get(kind, key);
    const isNameless = (line: Line) =>
      line.action === 'delete' && !this.before.code.get(kind, line.key ?? '');
    return this.lines.filter(
      (line) => line.kind === kind && (line.key === key || (isRemoved && isNameless(line))),
    );
  }

  private linesOfHost(machine: Declared) {
    const hostnames = [this.before, this.after]
      .flatMap(({ code }) => code.get('machine', machine.key) ?? [])
      .map((one) => valueOf(one, 'hostname'));
    return this.lines.filter(
      ({ key = '', machine: host }) =>
        `${key}/`.startsWith(`${machine.key}/`) || hostnames.includes(host?.hostname),
    );
  }

  /** The code's objects for one of MAAS's, before and after. */
  private declared(key?: string) {
    return [this.before, this.after].flatMap((moment) => moment.declared(key) ?? []);
  }

  private heldAt(key?: string) {
    return this.after.objects.get(key ?? '') ?? this.before.objects.get(key ?? '');
  }

  /** Whether a line makes, deletes or installs the object as a whole, or something that it is in. */
  private isMadeOrUnmade(key?: string): boolean {
    const held = this.heldAt(key);
    if (!held) return false;
    const lines = this.declared(key).flatMap((object) => this.linesOf(object));
    const [was, is] = [this.before, this.after].map(({ objects }) => objects.get(key!));
    // A setting is there before it is created and after it is deleted.
    const isWhole =
      lines.some(({ action }) => WHOLE.test(action)) &&
      (!was || !is || lines.every(({ action }) => action !== 'update'));
    const installs = this.lines.some(
      ({ kind, action }) => (kind === 'deployment' || kind === 'vmHost') && WHOLE.test(action),
    );
    const isInstalled =
      held.kind === 'machine' &&
      installs &&
      was?.fields.status !== is?.fields.status &&
      this.isInstalledByPlan(key!);
    if (isWhole || isInstalled) return true;
    // What is in an object that stays, such as a DHCP setting that was created, needs its own line.
    return this.isMadeOrUnmade(held.owner);
  }

  private isInstalledByPlan(key: string) {
    return this.declared(key).some((machine) => {
      const isChosen = ({ data }: Declared) =>
        data.machine === machine.key || data.tags?.some((tag: string) => machine.data.tags?.includes(tag));
      const takers = [this.before, this.after]
        .flatMap(({ code }) => [...code.all('deployment'), ...code.all('vmHost')])
        .filter(isChosen);
      return [...this.linesOfHost(machine), ...takers.flatMap((one) => this.linesOf(one))].some(
        ({ action }) => WHOLE.test(action),
      );
    });
  }

  /** An object whose id is its name, or that MAAS cannot update, is another object after a change. */
  private isRemade(key: string) {
    const { kind } = this.heldAt(key)!;
    // MAAS keeps an address reserved when the DNS record that brought it is given another.
    const isRecordEdited = (line: Line) => line.kind === 'dnsRecord' && line.action !== 'create';
    if (kind === 'userReservedIp' && !this.before.objects.has(key) && this.lines.some(isRecordEdited))
      return true;
    const renames = (line: Line) =>
      Object.entries(KINDS[kind].fields).some(
        ([name, { replaces }]) =>
          (replaces || (name === 'name' && /^(tag|script)$/.test(kind))) && shows(line, kind, name),
      );
    return this.declared(key).some((object) => this.linesOf(object).some(renames));
  }

  private isShown(key: string, was: Held, is: Held, attribute: string) {
    const objects = this.declared(key);
    const { kind } = is;
    if (objects.some((object) => this.linesOf(object).some((line) => shows(line, kind, attribute))))
      return true;
    // It still refers to the same objects of the code, which got new ids.
    const keys = (moment: Moment, value: any) =>
      [value]
        .flat()
        .map((item) => moment.declared(item?.ref)?.key ?? JSON.stringify(item))
        .sort();
    if (isDeepStrictEqual(keys(this.before, was.fields[attribute]), keys(this.after, is.fields[attribute])))
      return true;
    // MAAS has one default domain.
    if (attribute === 'isDefault')
      return this.lines.some((line) => line.kind === kind && shows(line, kind, attribute));
    const machine = machineOf(objects[0] ?? this.declared(is.owner)[0]);
    return (
      !!machine &&
      this.linesOfHost(machine).some((line) => ALSO_CHANGES[line.kind!]?.[kind]?.includes(attribute))
    );
  }
}
