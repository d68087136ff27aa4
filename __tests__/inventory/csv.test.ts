import { editInventory, loadInventory, renderInventory } from '../../lib/inventory';
import { clean, problems, project, read } from './project';

const CLEAN = 'hostname,mac,architecture\n007,52:54:00:aa:00:01,amd64\nnull,52:54:00:aa:00:02,\n';
const EXCEL =
  '\ufeffRack 1 servers;;;\r\n;;;\r\nHost Name;MAC Address;Arch;Notes\r\n' +
  '007;52-54-00-AA-00-01;x86_64;"a;b\nc"\r\n;;;\r\n null ;5254.00AA.0002;;=A1\r\n;;;\r\n';

test.each([
  ['saved by Excel', EXCEL],
  ['with tabs', CLEAN.replaceAll(',', '\t')],
  ['with a sep line', `sep=;\n${CLEAN.replaceAll(',', ';')}`],
  ['with every cell quoted and mixed line ends', CLEAN.replace(/[^,\n]+/g, '"$&"').replace('\n', '\r\n')],
  ['with old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['with comments and a repeated header', `# rack\n${CLEAN}# end\nhostname,mac,architecture`],
  ['with spaces after commas', CLEAN.replaceAll(',', ', ')],
])('a file %s gives the same output as a clean one', (_, text) => {
  const estate = clean({ 'rack.csv': text });
  expect(estate.all('machine').map(({ key, attrs }) => [key, attrs.group, attrs.mac])).toEqual([
    ['007', 'rack', '52:54:00:aa:00:01'],
    ['null', 'rack', '52:54:00:aa:00:02'],
  ]);
  expect(renderInventory(estate)).toEqual(renderInventory(clean({ 'rack.csv': CLEAN })));
});

test.each([
  // A failed export must not read as a rack with no machines.
  ['', /:1: it has no header row/],
  ['a,b\n1,2', /:1: it has no header row/],
  ['hostname,ip\na,10.0.0.1', /:1: the header has no mac column/],
  ['hostname,id,BMC Password\na,a,hunter2', /^(?!.*hunter2).*:1: column "BMC Password" would keep passwords/],
  ['hostname,id,power_pass\na,a,', /would keep passwords/],
  ['hostname,id,zoen\na,a,z', /:1: column zoen is not known; did you mean zone\?/],
  ['hostname,id,ID\na,a,b', /two columns hold id/],
  ['hostname,id\na,a,b', /:2: the row has more cells/],
  ['hostname,id\n\n,a', /:3: the row has no hostname/],
  ['hostname,id\na,"a\nb,b', /:2: a quote is open/],
  [
    'hostname,id,notes\na,a,"x\ny"\na,b,',
    /:4: machine a: it is defined twice, here and at inventory\/r.csv:2/,
  ],
])('%j is one problem', (text, pattern) => {
  expect(problems({ 'r.csv': text })).toEqual([expect.stringMatching(pattern)]);
});

test('an edit keeps the dialect, the title and unknown columns', () => {
  const dir = project({ 'rack.csv': EXCEL });
  const editor = editInventory(dir);
  editor.set('machine', '007', 'id', 'abc');
  editor.set('machine', 'null', 'architecture', 'arm64/generic');
  expect(editor.save()).toEqual(['inventory/rack.csv']);
  expect(read(dir, 'rack.csv')).toBe(
    '\ufeffRack 1 servers;;;\r\n;;;\r\nHost Name;MAC Address;Arch;Notes;id\r\n' +
      '007;52-54-00-AA-00-01;x86_64;"a;b\nc";abc\r\n;;;\r\n" null ";5254.00AA.0002;arm64/generic;=A1;\r\n;;;\r\n',
  );
});

test.each([
  ['role', '=cmd|calc'],
  ['role', "'+1"],
  ['role', '~'],
  ['role', ' a '],
  ['role', undefined],
  ['hostname', 'renamed'],
  ['group', 'other'],
  ['tags', ['x', 'y']],
  ['tags', []],
  ['power', { type: 'manual' }],
  [
    'power',
    { type: 'ipmi', address: { variable: 'u' }, password: { variable: 'p' }, parameters: { a: ['b'] } },
  ],
])('a row holds %s %j, keeps its key, and is no formula', (name, value) => {
  const dir = project({
    'g.yaml': 'groups: { r: { role: db, tags: [x], power: { type: ipmi, user: u } } }',
    'r.csv': 'hostname,id\na,a\nb,b',
  });
  const before = loadInventory(dir).estate;
  const editor = editInventory(dir);
  editor.set('machine', 'a', name, value);
  editor.save();
  const after = loadInventory(dir).estate;
  expect(after.get('machine', 'a')?.attrs).toEqual({ ...before.get('machine', 'a')?.attrs, [name]: value });
  expect(after.get('machine', 'b')).toEqual(before.get('machine', 'b'));
  expect(read(dir, 'r.csv')).not.toMatch(/,"?[=+]/);
});

test('a repeated header stays one when a column is added', () => {
  const dir = project({ 'r.csv': `${CLEAN}hostname,mac,architecture\n` });
  const editor = editInventory(dir);
  editor.set('machine', '007', 'id', 'abc');
  editor.save();
  expect(
    loadInventory(dir)
      .estate.all('machine')
      .map(({ id }) => id),
  ).toEqual(['abc', undefined]);
});

test('a row cannot hold what has no column, and can be removed', () => {
  const dir = project({
    'g.yaml': 'groups: { g: { role: db } }\n',
    'r.csv': 'hostname,id,group\na,a,g\nb,b,',
  });
  const editor = editInventory(dir);
  expect(['pool', 'status'].map((name) => editor.canHold('machine', 'a', name))).toEqual([true, false]);
  expect(() => editor.set('machine', 'a', 'status', 'Ready')).toThrow(/r.csv:2: .*cannot hold status/);
  editor.remove('machine', 'a');
  editor.save();
  expect([read(dir, 'r.csv'), loadInventory(dir).problems]).toEqual(['hostname,id,group\nb,b,', []]);
});
