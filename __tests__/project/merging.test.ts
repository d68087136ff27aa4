import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { renderInventory } from '../../lib/inventory/render';
import { loadInventory, loadRecorded, saveRecorded } from '../../lib/inventory';
import type { Entry } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import { BASELINE_FILE, readBaselineFile, writeBaselineFile } from '../../lib/project/baseline-file';

const CAMPUS = join(__dirname, '../fixtures/format-1/campus');
const campus = loadInventory(CAMPUS).estate;
const dir = mkdtempSync(join(tmpdir(), 'merging-'));
const file = join(dir, BASELINE_FILE);
afterAll(() => rmSync(dir, { recursive: true }));

/** What git makes of three texts, or `undefined` for a conflict. */
function merge(base = '', ours = '', theirs = '') {
  if (ours === base || theirs === base) return ours === base ? theirs : ours;
  for (const [name, text] of Object.entries({ base, ours, theirs })) writeFileSync(join(dir, name), text);
  const git = spawnSync('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], {
    cwd: dir,
    encoding: 'utf8',
  });
  expect(git.stderr).toBe('');
  return git.status === 0 ? git.stdout : undefined;
}

type Edit = (estate: Estate) => void;
const named = (name: string, edit: Edit): Edit => Object.assign(edit, { toString: () => name });
const set = (kind, key, name, value) =>
  named(`set ${kind} ${key} ${name}`, (estate) => {
    const entry = estate.get(kind, key);
    if (entry) estate.set({ ...entry, attrs: { ...entry.attrs, [name]: value } } as Entry);
  });
const add = (kind, key, attrs) => named(`add ${kind} ${key}`, (estate) => estate.set({ kind, key, attrs }));
const remove = (kind, key) =>
  named(`remove ${kind} ${key}`, (estate) => {
    const entry = estate.get(kind, key);
    for (const part of entry ? estate.family(entry) : []) estate.delete(part.kind, part.key);
  });
const addMachine = (key, like) =>
  add('machine', key, { ...campus.get('machine', like)!.attrs, hostname: key });

function edited(...edits: Edit[]) {
  const estate = new Estate(campus.entries());
  for (const edit of edits) edit(estate);
  return estate;
}

function inventoryMerges(ours: Edit[], theirs: Edit[]) {
  const versions = [[], ours, theirs].map((edits) => renderInventory(edited(...edits), {}));
  const names = new Set(versions.flatMap((files) => [...files.keys()]));
  return [...names].every((name) => merge(...versions.map((files) => files.get(name))) !== undefined);
}

/** Git can take a removal and an addition for a rename, and put the other side's edit on the wrong object. */
const editsRemoved = (edits: Edit[], others: Edit[]) =>
  others.some((other) => edits.some((edit) => `${edit}`.startsWith(`${other} `.replace('remove', 'set'))));

function baselineText(edits: Edit[]) {
  writeBaselineFile({ dir }, { entries: edited(...edits).entries() });
  return readFileSync(file, 'utf8');
}

/** Whether the baseline merges. If it does, it must hold the edits of both sides and nothing else. */
function baselineMerges(ours: Edit[], theirs: Edit[]) {
  const merged = merge(...[[], ours, theirs].map(baselineText));
  if (merged === undefined) return false;
  writeFileSync(file, merged);
  expect(new Estate(readBaselineFile({ dir })?.entries).entries()).toEqual(
    edited(...ours, ...theirs).entries(),
  );
  return true;
}

const machines = campus.all('machine').map(({ key }) => key);
const PLAIN_KINDS = ['zone', 'pool', 'tag', 'space'] as const;
const anyEdit = (side: string) =>
  fc.oneof(
    fc.constantFrom(
      ...campus.entries().flatMap(({ kind, key, attrs }) =>
        Object.entries(attrs)
          .filter(([name, value]) => typeof value === 'string' && name !== 'group')
          .map(([name, value]) => set(kind, key, name, `${value}-${side}`)),
      ),
    ),
    fc.constantFrom(...machines.map((key) => set('machine', key, 'description', side))),
    fc.constantFrom(...machines.map((key, index) => addMachine(`node-${index}-${side}`, key))),
    fc.constantFrom(...machines.map((key) => remove('machine', key))),
    fc.constantFrom(
      ...PLAIN_KINDS.flatMap((kind) => [
        ...[`a-${side}`, `z-${side}`].map((name) => add(kind, name, { name })),
        ...campus.all(kind).map(({ key }) => remove(kind, key)),
      ]),
    ),
  );

describe(BASELINE_FILE, () => {
  test.each([
    [set('machine', 'cp-1', 'description', 'a'), set('machine', 'cp-2', 'description', 'b')],
    [set('machine', 'cp-1', 'pool', 'ceph'), set('machine', 'cp-1', 'zone', 'other')],
    [set('machine', 'cp-1', 'description', 'a'), set('machine', 'cp-1', 'hostname', 'b')],
    [remove('machine', 'cp-1'), set('machine', 'cp-2', 'description', 'b')],
    [remove('machine', 'cp-1'), remove('machine', 'cp-2')],
    [addMachine('node-41', 'cp-1'), addMachine('node-42', 'worker-1')],
    [add('zone', 'z', { name: 'z' }), add('pool', 'a', { name: 'a' })],
    [add('zone', 'a', { name: 'a' }), set('zone', 'rack-a', 'description', 'the first')],
    [remove('zone', 'rack-a'), set('zone', 'rack-b', 'description', 'now the first')],
    [remove('dhcpSnippet', 'lease'), remove('vm', 'vm-1')],
  ])('merges "%s" with "%s"', (ours, theirs) => {
    expect(baselineMerges([ours], [theirs])).toBe(true);
  });

  test('merges when the inventory does, and never wrongly', () => {
    const edits = (side: string) => fc.array(anyEdit(side), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(edits('ours'), edits('theirs'), (ours, theirs) => {
        fc.pre(!editsRemoved(ours, theirs) && !editsRemoved(theirs, ours) && inventoryMerges(ours, theirs));
        return baselineMerges(ours, theirs);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test('two values for one attribute conflict', () => {
    expect(baselineMerges([set('pool', 'k8s', 'name', 'a')], [set('pool', 'k8s', 'name', 'b')])).toBe(false);
  });

  test('keeps properties that it does not know, and is written only when it changes', () => {
    const attrs = { name: 'a\n<<<<<<< b', list: [], nested: [{ a: null, b: {} }] };
    const entries = [{ kind: 'zone', key: 'a', attrs, declared: true }] as unknown as Entry[];
    writeBaselineFile({ dir }, { entries });
    const { ino } = statSync(file);
    writeBaselineFile({ dir }, { entries });
    expect(statSync(file).ino).toBe(ino);
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ version: 1, entries });
    expect(readBaselineFile({ dir })?.entries).toEqual(entries);
  });

  test('conflict markers are named', () => {
    writeFileSync(file, '{"version":1,"entries":[\n<<<<<<< HEAD\n=======\n>>>>>>> other\n]}\n');
    expect(() => readBaselineFile({ dir })).toThrow('maas.applied.json:2: it has the conflict markers');
  });
});

test.each([
  [set('pool', 'ceph', 'description', 'a'), set('pool', 'k8s', 'description', 'b')],
  [set('zone', 'rack-a', 'description', 'a'), remove('zone', 'rack-b')],
  [set('disk', 'worker-1/sda', 'sizeGB', 500), set('disk', 'worker-1/sdb', 'sizeGB', 600)],
  [set('machine', 'cp-1', 'description', 'a'), set('machine', 'cp-2', 'description', 'b')],
  [add('zone', 'z', { name: 'z' }), add('pool', 'a', { name: 'a' })],
])('maas.recorded.yaml merges "%s" with "%s"', (ours, theirs) => {
  const recorded = join(dir, 'maas.recorded.yaml');
  const textOf = (edits: Edit[]) => (
    saveRecorded(recorded, edited(...edits)),
    readFileSync(recorded, 'utf8')
  );
  expect(merge(...[[], [ours], [theirs]].map(textOf))).toBe(textOf([ours, theirs]));
  expect(loadRecorded(recorded).entries()).toEqual(edited(ours, theirs).entries());
});
