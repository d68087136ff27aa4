import { Testing } from 'cdktf';
import { EstateStack } from '../../lib';
import { DEFAULT_STYLE, format } from '../../lib/codegen/format';
import { checkEstate } from '../../lib/model/checks';
import { attrsOf, type Entry } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import { withValue, type FileEdit } from '../../lib/model/file-edit';
import { KIND_NAMES } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { addressesOf } from '../../lib/testing';
import { awkwardEstate, chooser, isPossible } from './estates';
import { edited, generated, load, meaning, typeErrors, type Files } from './support';

const SEEDS = Array.from({ length: Number(process.env.CODEGEN_RUNS ?? 6) }, (_, index) => index + 1);
const EDITED_SEEDS = SEEDS.slice(SEEDS.length / 2);
const estates = new Map(SEEDS.map((seed) => [seed, awkwardEstate(seed)]));
const apps: Files[] = [];

test('the estates have objects of every kind', () => {
  const kinds = new Set([...estates.values()].flatMap((estate) => estate.entries().map(({ kind }) => kind)));
  expect(KIND_NAMES.filter((kind) => !kinds.has(kind))).toEqual([]);
});

test.each(SEEDS)(
  'awkward estate %d gives code that declares the same estate, at the same addresses',
  async (seed) => {
    const estate = estates.get(seed)!;
    const files = await generated(estate);
    apps.push(files);
    const { expected, stack } = load(files);
    expect(meaning(expected)).toEqual(meaning(estate));
    expect(addressesOf(stack)).toEqual(addressesOf(new EstateStack(Testing.app(), 'maas', { estate })));
    expect(globalThis).not.toHaveProperty('broken');
  },
);

function listsMember(holder: Entry, device: Entry): boolean {
  const { members = [], spares = [] } = attrsOf(holder) as any;
  return [...members, ...spares].some((member) => member.replace(/-part\d+$/, '') === attrsOf(device).name);
}

/** Takes objects away and changes values, for as long as the estate stays valid. */
function mutated(start: Estate, seed: number) {
  const { one, value } = chooser(-seed);
  let estate = start;
  for (let tries = 0; tries < 60; tries++) {
    const next = new Estate(estate.entries());
    const entry = one(next.entries());
    const [name, field] = one(Object.entries(KINDS[entry.kind].fields));
    if (tries % 3 === 0) for (const { kind, key } of next.family(entry)) next.delete(kind, key);
    // MAAS reports no local attribute, and another type of interface is another interface.
    // A new parent may be declared further down, which `pull` leaves to the user.
    else if (
      !field.local &&
      !(entry.kind === 'interface' && /^(type|parents)$/.test(name)) &&
      name !== 'status'
    ) {
      next.set(
        withValue(
          entry,
          name,
          !field.required && tries % 4 === 0 ? undefined : value(next, entry.parent, field),
        ),
      );
    }
    // MAAS lets no disk go, or take another name, while a RAID or a volume group lists it.
    const isMember = next
      .entries()
      .some((other) => other.parent === entry.parent && listsMember(other, entry));
    if (!isMember && checkEstate(next).length === 0 && next.all('interface').every(isPossible)) estate = next;
  }
  return estate;
}

/** The edits that `pull` would make to turn one estate into another. */
function editsBetween(from: Estate, to: Estate): FileEdit[] {
  const gone = from.entries().filter(({ kind, key }) => !to.get(kind, key));
  const changes = to.entries().flatMap((entry): FileEdit[] => {
    const { kind, key } = entry;
    const old: Entry | undefined = from.get(kind, key);
    if (!old) return [{ op: 'add', entry }];
    return Object.entries(KINDS[kind].fields)
      .filter(([name]) => JSON.stringify(attrsOf(old)[name]) !== JSON.stringify(attrsOf(entry)[name]))
      .map(([attribute, field]) => ({
        op: 'set',
        kind,
        key,
        attribute,
        value: attrsOf(entry)[attribute] ?? field.default ?? undefined,
      }));
  });
  return [...gone.map(({ kind, key }): FileEdit => ({ op: 'remove', kind, key })), ...changes];
}

/** A new machine may join another group than the one that it was given. */
const ungrouped = (estate: Estate) =>
  meaning(estate).map((entry: any) => ({ ...entry, attrs: { ...entry.attrs, group: 0 } }));

test.each(EDITED_SEEDS)('the app of awkward estate %d follows random edits, there and back', async (seed) => {
  const start = estates.get(seed)!;
  const other = mutated(start, seed);
  let files = await generated(start);
  for (const [from, to] of [
    [start, other],
    [other, start],
  ]) {
    const edits = editsBetween(from, to);
    expect(edits.length).toBeGreaterThan(10);
    const result = await edited(files, edits, DEFAULT_STYLE);
    expect(result.hands).toEqual([]);
    expect(ungrouped(result.expected)).toEqual(ungrouped(to));
    apps.push((files = result.files));
  }
  for (const [file, text] of Object.entries(files))
    if (file.endsWith('.ts')) expect(await format(text)).toBe(text);
  expect(globalThis).not.toHaveProperty('broken');
});

test('all of those apps pass strict tsc', () => {
  expect(apps).toHaveLength(SEEDS.length + EDITED_SEEDS.length * 2);
  expect(typeErrors(apps)).toEqual([]);
});
