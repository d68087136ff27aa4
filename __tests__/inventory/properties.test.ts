import { join } from 'node:path';
import Ajv from 'ajv';
import fc from 'fast-check';
import { isMap, parse, parseDocument, visit } from 'yaml';
import {
  editInventory,
  loadInventory,
  loadRecorded,
  renderInventory,
  saveInventory,
  saveRecorded,
} from '../../lib/inventory';
import { dataAt } from '../../lib/inventory/data';
import { valuesOf } from '../../lib/inventory/layout';
import { inventorySchema } from '../../lib/inventory/schema';
import { readYaml } from '../../lib/inventory/yaml/read';
import { writePairs } from '../../lib/inventory/yaml/write';
import { ownKey } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import { KIND_NAMES } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { parseEntry } from '../../lib/model/parse';
import { awkwardText, estates, fieldValue } from './arbitraries';
import { project, read } from './project';

const runs = (numRuns: number) => ({ seed: 20261, numRuns, endOnFailure: true });
const settings = { name: '007', scope: { pools: ['null'] }, ignore: [{ key: '*' }] };

function saved(estate: Estate): string {
  const dir = project();
  saveInventory(dir, estate, settings);
  return dir;
}

test('any text survives as a key and as a value, at any indentation', () => {
  const property = fc.property(awkwardText, awkwardText, (key, text) => {
    const yaml = `top:\n${writePairs(
      [
        [key, text],
        ['list', [text]],
      ],
      4,
    )}`;
    const { data } = readYaml('f', yaml);
    expect([dataAt(data, ['top', key]), dataAt(data, ['top', 'list'])]).toEqual([text, [text]]);
    // A reader that knows numbers and flags sees the same spelling.
    expect(String(parse(yaml).top.list[0])).toBe(text);
  });
  fc.assert(property, runs(1000));
});

test('load, save, load is the identity for every kind, and the schema accepts the files', () => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(inventorySchema());
  const seen = new Set<string>();
  let factored = 0;
  const property = fc.property(estates, (estate) => {
    const loaded = loadInventory(saved(estate));
    expect(loaded.estate.entries()).toEqual(estate.entries());
    expect(loaded.settings).toEqual(settings);
    const files = renderInventory(estate, settings);
    expect(renderInventory(loaded.estate, loaded.settings)).toEqual(files);
    for (const text of files.values()) {
      validate(parse(text));
      expect(validate.errors).toBeNull();
      factored += Number(/^groups:/m.test(text));
    }
    for (const { kind } of estate.entries()) seen.add(kind);
  });
  fc.assert(property, runs(60));
  expect([...seen].sort()).toEqual([...KIND_NAMES].sort());
  expect(factored).toBeGreaterThan(5);
});

test('the recorded file gives back what was saved', () => {
  const file = join(project(), 'maas.recorded.yaml');
  const property = fc.property(estates, (estate) => {
    saveRecorded(file, estate);
    expect(loadRecorded(file).entries()).toEqual(estate.entries());
  });
  fc.assert(property, runs(30));
});

test('the order of objects, fields and files changes nothing', () => {
  const property = fc.property(estates, fc.infiniteStream(fc.nat()), (estate, random) => {
    const shuffled = <T>(items: T[]) =>
      items
        .map((item) => [random.next().value, item] as const)
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item);
    const files = renderInventory(estate);
    expect([...renderInventory(new Estate(shuffled(estate.entries())))]).toEqual([...files]);
    const mixed = shuffled([...files.values()]).map((text, at) => {
      const document = parseDocument(text, { schema: 'failsafe' });
      visit(document, (_, node) => void (isMap(node) && (node.items = shuffled(node.items))));
      return [`${at}.yml`, document.toString({ lineWidth: 0, doubleQuotedAsJSON: true })];
    });
    expect(loadInventory(project(Object.fromEntries(mixed))).estate.entries()).toEqual(estate.entries());
  });
  fc.assert(property, runs(25));
});

/** Makes random edits, and returns what the inventory must then hold. */
function editAtRandom(dir: string, pick: fc.GeneratorValue, donor: Estate, count: number): Estate {
  const expected = loadInventory(dir).estate;
  const editor = editInventory(dir);
  const choose = <T>(items: T[]) => items[pick(fc.noBias, fc.nat()) % items.length];
  for (let step = 0; step < count && expected.entries().length > 0; step++) {
    const [action, entry] = [choose(['set', 'set', 'unset', 'add', 'remove']), choose(expected.entries())];
    const { kind, key, parent } = entry;
    if (action === 'remove') {
      editor.remove(kind, key);
      for (const gone of expected.family(entry)) expected.delete(gone.kind, gone.key);
    } else if (action === 'add') {
      const fresh = choose(
        donor.entries().filter((each) => !each.parent && !expected.get(each.kind, each.key)),
      );
      for (const each of fresh ? donor.family(fresh) : []) {
        editor.add(each);
        expected.set(each);
      }
    } else {
      const [name, field] = choose(Object.entries(KINDS[kind].fields));
      const value = action === 'unset' && !field.required ? undefined : pick(fieldValue, field);
      editor.set(kind, key, name, value);
      const values = { ...valuesOf(entry), [name]: value };
      expected.set(parseEntry({ kind, parent, ownKey: ownKey(entry), values }).entry);
    }
  }
  editor.save();
  return expected;
}

test('edits to a written inventory change what they name and nothing else', () => {
  const property = fc.property(estates, estates, fc.gen(), (estate, donor, pick) => {
    const dir = saved(estate);
    const expected = editAtRandom(dir, pick, donor, 25);
    expect(loadInventory(dir).estate.entries()).toEqual(expected.entries());
  });
  fc.assert(property, runs(30));
});

const TANGLED = `# top
x-disk: &disk {sizeGB: 100, tags: &fast [ssd]}
groups:
    rack: &shared
        pool: prod   # shared
        power: &bmc {type: ipmi, user: admin}
machines:
    rack:
        a: &a
            <<: &inline {role: worker}
            zone: &zone east
            description: |
                two
                lines

            tags:
            - x   # why
            - y
            disks: &disks
                sda: &sda
                    <<: *disk
                    partitions:
                      - sizeGB: 1
                        fsType: *zone
                # between
                sdb: *disk
            interfaces: &nics {eno1: {tags: *fast, links: {pxe: }}, eno2}
        b: *a
        c:
            <<: [*a, *shared]
            pool: ~
            power: {<<: *bmc, address: c}
            disks: {<<: *disks, sdc: *sda}
    spare:
        d: {
            zone: *zone, # here
            power: *bmc,
            interfaces: *nics,
        }
        e:
settings: {ntp_servers: *zone}
# end`;

test.each([
  ['LF', TANGLED],
  ['CRLF and a byte order mark', `\ufeff${TANGLED.replaceAll('\n', '\r\n')}`],
])('edits among anchors, merges and defaults change nothing else (%s)', (_, text) => {
  const property = fc.property(fc.gen(), fc.integer({ min: 1, max: 8 }), (pick, count) => {
    const dir = project({ 'a.yaml': text });
    const expected = editAtRandom(dir, pick, new Estate(), count);
    expect(loadInventory(dir).estate.entries()).toEqual(expected.entries());
    expect(read(dir, 'a.yaml')).toMatch(/# top[^]*# shared[^]*# end/);
  });
  fc.assert(property, runs(150));
});
