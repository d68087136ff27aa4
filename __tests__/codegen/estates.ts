import fc from 'fast-check';
import { checkEstate } from '../../lib/model/checks';
import { attrsOf, ownKey, withAttrs, type Entry } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import { asStored } from '../../lib/model/field';
import { withValue } from '../../lib/model/file-edit';
import { KIND_NAMES, type Field, type KindName } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { isManaged } from '../../lib/model/management';
import { parseEntry } from '../../lib/model/parse';
import { fieldValue } from '../inventory/arbitraries';

/** Each would set `globalThis.broken`, or fail to compile, if it got out of its quotes. */
// prettier-ignore
export const AWKWARD = [
  'constructor', 'toString', '1e3', '007', 'class', 'stack', 'backend', 'Default', 'index', 'test', 'a/b', 'a--b', 'A', 'a',
  '`', '`${globalThis.broken=1}`', '${x}', "');globalThis.broken=1;('", '"', '\\', '\\`', '*/globalThis.broken=1/*',
  '// x', 'é€😀', '東京', 'a\u00a0b', '\u202eab', '<!--', 'a b', '$', '%{x}',
];
// prettier-ignore
const LINES = ['a\nb', '`\n${globalThis.broken=1}\n`', 'a\\\nb\\', 'a \n\tb\n', 'a\r\nb', 'a\u2028b\n\u2029c', 'a\n\0\u001bb'];

const draws = new Map<Field, fc.Arbitrary<unknown>>();

/** A source of choices, from one seed. */
export function chooser(seed: number) {
  let drawn = 0;
  const draw = <T>(arbitrary: fc.Arbitrary<T>) =>
    fc.sample(arbitrary, { seed: seed + 7919 * drawn++, numRuns: 1 })[0];
  const one = <T>(items: readonly T[]) => items[draw(fc.noBias(fc.nat(1e6))) % items.length];

  /** A valid value that leads to an object of the estate if it is a reference, and is awkward where it can be. */
  const value = (estate: Estate, parent: string | undefined, field: Field) => {
    if (field.ref) {
      const targets: Entry[] = field.sibling ? estate.children(field.ref, parent!) : estate.all(field.ref);
      const keys = targets.map((entry) => (field.sibling ? ownKey(entry) : entry.key));
      return keys.length > 0 ? field.schema.parse(one(keys)) : undefined;
    }
    const awkward = field.schema.safeParse(asStored(field, one([...AWKWARD, ...LINES])));
    if (awkward.success && one([true, true, false])) return awkward.data;
    if (!draws.has(field)) draws.set(field, fieldValue(field));
    return field.schema.safeParse(asStored(field, draw(draws.get(field)!))).data;
  };
  return { one, value };
}

/** Values that belong together, which chance would seldom find. */
function plausible(kind: KindName, number: number, subnet?: Entry): object {
  const net = String(subnet && attrsOf(subnet).cidr).replace(/0\/24$/, '');
  const mac = `52:54:00:00:${String(Math.floor(number / 100)).padStart(2, '0')}:${String(number % 100).padStart(2, '0')}`;
  const host = (number % 120) * 2 + 2;
  const values: Record<string, object> = {
    subnet: { cidr: `10.${number % 250}.0.0/24` },
    staticRoute: { gatewayIp: net + 1 },
    ipRange: { start: net + host, end: net + (host + 1) },
    machine: { group: AWKWARD[number % 3 === 0 ? number % AWKWARD.length : 0] },
    interface: { type: ['physical', 'physical', 'bond', 'bridge', 'vlan'][number % 5] },
    dnsRecord: { type: 'TXT' },
    disk: { idPath: `/dev/${number}` },
  };
  const { fields } = KINDS[kind];
  return {
    ...(fields.mac && { mac }),
    ...(fields.macs && { macs: [mac] }),
    ...(fields.ip?.required && { ip: net + host }),
    ...values[kind],
  };
}

/** The checks pass an adopted interface as it is, but MAAS has no NIC with a parent and no VLAN without one. */
export function isPossible(entry: Entry): boolean {
  if (entry.kind !== 'interface') return true;
  const { type = 'physical', parents = [], mac, vlan } = entry.attrs;
  if (type === 'physical') return parents.length === 0 && mac !== undefined;
  return parents.length === 1 && (type !== 'vlan' || vlan !== undefined);
}

/** Adds an object with as many of its values as the checks accept, and says whether any would do. */
function tryAdding(estate: Estate, entry: Entry): boolean {
  const optional = Object.keys(entry.attrs).filter((name) => !KINDS[entry.kind].fields[name].required);
  for (let candidate = entry; ;) {
    estate.set(candidate);
    const [problem] = checkEstate(estate);
    if (!problem && isPossible(candidate)) return true;
    const blamed = optional.indexOf(problem ? (problem.attribute?.split('.')[0] ?? '') : 'parents');
    const [name] = optional.splice(blamed, 1);
    if (name === undefined) break;
    candidate = withValue(candidate, name, undefined);
  }
  estate.delete(entry.kind, entry.key);
  return false;
}

/** A valid estate with objects of every kind, made from the descriptions alone. */
export function awkwardEstate(seed: number): Estate {
  const { one, value } = chooser(seed);
  const estate = new Estate();
  let number = seed % 50;
  for (const kind of KIND_NAMES) {
    const { fields, parent: outer, aspect } = KINDS[kind];
    for (let tries = kind === 'machine' || kind === 'interface' ? 8 : 3; tries > 0; tries--) {
      const parent: Entry | undefined = outer && one(estate.all(outer).slice(0, 2));
      if (outer && !parent) continue;
      const drawn = Object.entries(fields).flatMap(([name, field]) =>
        field.required || one([true, true, false]) ? [[name, value(estate, parent?.key, field)]] : [],
      );
      const hasId = kind === 'machine' || (kind !== 'layout' && one([true, true, false]));
      const controls = { id: hasId ? `${++number}` : undefined };
      const given = Object.fromEntries(drawn);
      const subnet = kind === 'staticRoute' ? estate.get('subnet', given.source) : parent;
      const values = { ...given, ...plausible(kind, ++number, subnet), ...controls };
      const key =
        kind === 'vlan'
          ? one([String(values.vid), 'a'])
          : one(AWKWARD.filter((text) => !outer || !text.includes('/')));
      const { entry, problems } = parseEntry({ kind, parent: parent?.key, ownKey: key, values });
      if (problems.length > 0 || estate.get(kind, entry.key)) continue;
      const { userDataFile: _file, afterDeploy: _hook, ...attrs } = attrsOf(entry) as any;
      // A count stands for several objects, which fleet.test.ts covers.
      for (const name of ['count', 'spreadBy', 'memberOf', 'userDataTemplate']) delete attrs[name];
      if (attrs.deploy) attrs.deploy = { series: attrs.deploy.series, userData: attrs.deploy.userData };
      // A part that is declared as a construct is managed through `manage`, so the estate must say the same.
      const machine = estate.machineOf(entry);
      const isImplied = aspect && isManaged(estate, entry) && !machine?.attrs.manage?.includes(aspect);
      tryAdding(estate, { ...withAttrs(entry, attrs), ...(isImplied && { existing: true }) });
    }
  }
  return estate;
}
