import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { utils, write } from '@e965/xlsx';
import { zipSync } from 'fflate';
import { editInventory, loadInventory, renderInventory } from '../../lib/inventory';
import { formatProblem } from '../../lib/model/problem';
import { openProject } from '../../lib/project/project';
import { runCli } from '../support';
import { clean, problems, project, read } from './project';

const CSV = 'hostname,mac,role\n007,52:54:00:12:34:56,db\nb,52:54:00:aa:00:02,db\n';
const ROWS = CSV.trim()
  .split('\n')
  .map((line) => line.split(','));

function workbook(sheets: Record<string, unknown[][]>, merges: string[] = []): any {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    utils.book_append_sheet(
      book,
      { ...utils.aoa_to_sheet(rows), '!merges': merges.map(utils.decode_range) },
      name,
    );
  }
  return write(book, { type: 'buffer', bookType: 'xlsx' });
}

const AS_TYPED = workbook(
  {
    Notes: [['Racked in May']],
    Rack: [
      ['Rack 1\nservers'],
      [],
      ['Host Name', 'MAC Address', 'Role', 'Bought'],
      [{ t: 'n', v: 7, z: '000' }, 525400123456, 'db', new Date(0), 'a note with no header'],
      [{ t: 's', v: 'b', f: 'LOWER("B")' }, '52-54-00-AA-00-02'],
    ],
    '#old': ROWS,
  },
  ['C4:C5'],
);

test.each([
  ['rack.tsv', CSV.replaceAll(',', '\t')],
  ['rack.TSV', CSV.replaceAll(',', '\t')],
  ['rack.xlsx', workbook({ Sheet1: ROWS })],
  ['rack.XLSX', AS_TYPED],
  ['rack.xlsx', workbook({ a: ROWS.slice(0, 2), b: [ROWS[0], ROWS[2]] })],
])('%s says what the CSV file says', (name, content) => {
  expect(renderInventory(clean({ [name]: content }))).toEqual(renderInventory(clean({ 'rack.csv': CSV })));
});

test('a place in a workbook is its sheet and row', () => {
  expect(loadInventory(project({ 'rack.xlsx': AS_TYPED })).sourceOf('machine', 'b')).toMatchObject({
    file: 'inventory/rack.xlsx[Rack]',
    line: 5,
  });
});

const withCell = (cell: object) => workbook({ s: [ROWS[0], [cell, ROWS[1][1]]] });

test.each([
  ['an error', withCell({ t: 'e', v: 0x17 }), /:2: cell A2 holds the error #REF!/],
  ['a date', withCell({ t: 'n', v: 46357, z: 'mmm-d' }), /:2: cell A2 was turned into the date Dec-1/],
  [
    'a formula that was never run',
    withCell({ t: 'n', f: 'A1' }),
    /:2: cell A2 holds a formula with no result/,
  ],
  [
    'a sheet with no MAC column',
    workbook({ a: ROWS, b: [['hostname'], ['c']] }),
    /\[b\]:1: .*no mac column.*start its name with #/,
  ],
  ['machines with no header', workbook({ a: ROWS.slice(1) }), /:1: it has no header row/],
  ['a password column', workbook({ a: [[...ROWS[0], 'BMC password']] }), /would keep passwords/],
  ['no bytes', Buffer.alloc(0), /cannot be opened as a workbook/],
  ['half of its bytes', AS_TYPED.subarray(0, 9000), /cannot be opened as a workbook/],
  [
    'too much inside',
    Buffer.from(zipSync({ a: new Uint8Array(51 * 2 ** 20) }, { level: 1 })),
    /unpacks to over 50 MB/,
  ],
])('a workbook with %s is one problem', (_, bytes, pattern) => {
  expect(problems({ 'r.xlsx': bytes })).toEqual([expect.stringMatching(pattern)]);
});

test('a TSV file is edited in place', () => {
  const dir = project({ 'r.tsv': 'hostname\tmac\na\t020000000001\n' });
  const editor = editInventory(dir);
  editor.set('machine', 'a', 'id', 'abc');
  editor.save();
  expect(read(dir, 'r.tsv')).toBe('hostname\tmac\tid\na\t020000000001\tabc\n');
});

test('a workbook is never written: facts go to the record, and what the workbook overrules is handed back', async () => {
  const dir = project({ 'rack.xlsx': AS_TYPED });
  const opened = openProject(dir, {});
  const set = (attribute: string, value: string) =>
    ({ op: 'set', kind: 'machine', key: 'b', attribute, value }) as const;
  const overruled = [set('mac', '02:00:00:00:00:09'), { op: 'remove', kind: 'machine', key: '007' } as const];
  expect(await opened.record([set('id', 'abc'), set('ip', '10.0.0.9'), ...overruled])).toMatchObject({
    files: ['maas.recorded.yaml'],
    overruled,
  });
  expect((await opened.load()).expected.get('machine', 'b')).toMatchObject({
    id: 'abc',
    attrs: { ip: '10.0.0.9' },
  });
  expect(readFileSync(join(dir, 'inventory/rack.xlsx')).equals(AS_TYPED)).toBe(true);
  expect(() => editInventory(dir).remove('machine', 'b')).toThrow(/never edits a workbook; delete its row/);
});

test('a file that looks meant for us and is not read is named, and the project still opens', async () => {
  const named = {
    'a.xls': 'x',
    'b.ODS': 'x',
    'c.csv.txt': 'x',
    'd.txt': CSV,
    'e.json': '{\n  "machines": {} }',
    'f.yam': '# mine\nsubnets:\n',
    'g.xlsx': workbook({ Budget: [['Item', 'Cost']] }),
    'rack.xlsx': AS_TYPED,
  };
  const dir = project({
    ...named,
    'rack.csv': CSV,
    'README.md': 'machines:',
    'rack.csv.bak': CSV,
    'notes.txt': 'name\nx',
  });
  const { skipped = [], estate } = loadInventory(dir);
  expect(skipped.map(({ file }) => file).sort()).toEqual(
    Object.keys(named).map((name) => `inventory/${name}`),
  );
  expect(estate.all('machine')).toHaveLength(2);
  const { exitCode, stderr } = await runCli(dir, ['check']);
  expect([exitCode, stderr]).toEqual([0, skipped.map((one) => `warning: ${formatProblem(one)}\n`).join('')]);
  expect(problems({ 'a.xls': 'x' })).toEqual([
    expect.stringMatching(/a.xls: it was not read; save it as .xlsx/),
  ]);
});

test('large sections with no blank line between them are read, whatever their sizes', () => {
  const section = (name: string, size: number) =>
    `${name}:\n${Array.from({ length: size }, (_, at) => `  ${name}${at}: {}\n`).join('')}`;
  for (const tags of [1990, 2000, 2600, 5000]) {
    const dir = project({ 'a.yaml': '' });
    writeFileSync(
      join(dir, 'inventory/a.yaml'),
      section('zones', 80) + section('pools', 3) + section('tags', tags),
    );
    const { problems: found, estate } = loadInventory(dir);
    expect([found, estate.entries().length]).toEqual([[], 83 + tags]);
  }
});

test.each([
  ['dashes', `x-a:\n  ${'- '.repeat(100_000)}a\nb: c`],
  ['indentation', Array.from({ length: 100 }, (_, at) => `${' '.repeat(at)}x-a:`).join('\n')],
  [
    'indentation that the parser has no stack for',
    `${Array.from({ length: 5000 }, (_, at) => `${' '.repeat(at)}x-a:`).join('\n')}\nb: c`,
  ],
])('depth made of %s is refused', (_, text) => {
  expect(problems({ 'a.yaml': text })).toEqual([expect.stringMatching(/a.yaml:\d+: .*nested more than 64/)]);
});
