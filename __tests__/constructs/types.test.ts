import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const LIB = join(__dirname, '../../lib');

/** One mistake in each of several files, as a contributor would make it: [file, text, its replacement]. */
const EDITS = [
  [
    'model/kinds/network.ts',
    /(?<=export const fabric = [^]*?fields: \{)/,
    "switchModel: optional(text, '', 0 as never),",
  ],
  [
    'model/kinds/machines.ts',
    /(?<=export const machine = [^]*?fields: \{)/,
    "rackUnit: optional(text, '', 0 as never),",
  ],
  [
    'model/kinds/interfaces.ts',
    /(?<=export const networkInterface = [^]*?fields: \{)/,
    "speed: optional(word, '', 0 as never),",
  ],
  ['model/kinds/storage.ts', /(?<=const partition = record\(\{)/, 'uuid: text.optional(),'],
  ['constructs/organisation/zone.ts', /(?<=interface ZoneProps .*\{)/, 'readonly colour?: string;'],
  ['constructs/network/vlan.ts', /mtu\?: number/, 'mtu?: string'],
  [
    'constructs/organisation/tag.ts',
    /describe\('tag', props\)/,
    "{ kind: 'tag', values: props, placement: {} }",
  ],
  ['constructs/network/space.ts', /readonly description\?: string;/, ''],
  ['constructs/organisation/resource-pool.ts', /readonly description\?: string;/, ''],
  ['constructs/organisation/resource-pool.ts', /import \{ describe \}/, 'import { describe, omitted }'],
  [
    'constructs/organisation/resource-pool.ts',
    /'pool', props/,
    "'pool', { ...props, description: omitted('a reason') }",
  ],
  ['constructs/build/index.ts', /space: \{\},/, ''],
] as const;

function edited(path: string) {
  return EDITS.filter(([file]) => join(LIB, file) === path).reduce(
    (text, [, from, to]) => {
      expect(text).toMatch(from);
      return text.replace(from, to);
    },
    readFileSync(path, 'utf8'),
  );
}

const options = { strict: true, module: ts.ModuleKind.Node16, lib: ['lib.es2023.d.ts'], types: ['node'] };
let program: ts.Program;
beforeAll(() => {
  program = ts.createProgram([join(LIB, 'index.ts')], options, host());
});

function host() {
  const base = ts.createCompilerHost(options);
  base.readFile = (path) =>
    path.startsWith(LIB) && path.endsWith('.ts') ? edited(path) : ts.sys.readFile(path);
  return base;
}

const errorsIn = (file: string) =>
  program
    .getSemanticDiagnostics(program.getSourceFile(join(LIB, 'constructs', file))!)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))
    .join('\n');

test.each([
  ['network/fabric.ts', 'attribute switchModel has no prop'],
  ['network/space.ts', 'attribute description has no prop'],
  ['machines/machine-group.ts', 'attribute rackUnit has no prop'],
  ['machines/network-interface.ts', 'attribute speed has no prop'],
  ['machines/block-device.ts', 'attribute partitions.uuid has no prop'],
  ['organisation/zone.ts', 'prop colour has no attribute'],
  ['network/vlan.ts', 'prop mtu has another type than its attribute'],
  ['organisation/tag.ts', "required in type 'Description'"],
  ['build/index.ts', "Property 'space' is missing"],
])('tsc refuses %s: %s', (file, message) => {
  expect(errorsIn(file)).toContain(message);
});

test('an omission with a reason compiles, as does a construct that nobody touched', () => {
  expect(errorsIn('organisation/resource-pool.ts')).toBe('');
  expect(errorsIn('network/subnet.ts')).toBe('');
});
