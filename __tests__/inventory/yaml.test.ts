import fc from 'fast-check';
import { isList, Mapping, type Data } from '../../lib/inventory/data';
import { MemoryBudget } from '../../lib/inventory/memory';
import { nodesOfEvents } from '../../lib/inventory/yaml/events';
import { parseYaml } from '../../lib/inventory/yaml/parse';
import { nodesOfPieces, piecesOf } from '../../lib/inventory/yaml/pieces';
import { readYaml } from '../../lib/inventory/yaml/read';
import { Resolver, type NextNode } from '../../lib/inventory/yaml/resolve';
import { nodesOfTree } from '../../lib/inventory/yaml/tree';

const withLines = (data: Data): unknown => {
  if (data instanceof Mapping)
    return [...data].map(([key, item]) => [key, data.lineOf(key), withLines(item)]);
  return isList(data) ? { items: data.map(withLines) } : data;
};

const tree = (text: string) => nodesOfTree(parseYaml('f', text));

function outcome(nodes: () => NextNode) {
  try {
    const resolver = new Resolver('f', nodes(), new MemoryBudget('f', ''));
    return { data: withLines(resolver.document()), problems: resolver.problems };
  } catch (error) {
    return { error: String(error) };
  }
}

const SAMPLES = [
  `m:\n  r: &r\n    a:\n      b: 1\n      "c d": [\n        x: 1,\n        y: 2\n      ]\n    # e:\n    f:\n    - g: 1\n      h: 2\n    i: |\n      j: 1\n      k: 2\n    l: "\n      n: 1"\n  o: *r\np: 1\n`,
  `# c\na: &x\n  b: 1 # c\n  c: [ a, "b\\n", 'c''d' ]\nd:\n  <<: *x\n  e: { f: g, h: ~, i }\n`,
  `a: |\n  one\n\n   two\nb: >-\n  x\n  y\n\n  z\nc: |+\n  k\n\nd: 1\n`,
  `---\nl:\n- a\n- b: 1\n  c: 2\n-\n- [x,\n  y]\nm: "a\n  b\\\n  c"\nn: a\n  b\n\n  c\n`,
  `a:\n  ? k\n  : v\n  p: !!str 1\n  q: {pass x, key: , "token y": }\n  r: 52:54:00\n  s: http://a/b#c\n...\n`,
];
const TYPED = [
  ...' \n\t\r:-#"\'[]{},|>?\\!%@~a1é\u00a0\u0085\ufeff',
  '',
  ': ',
  '- ',
  ' #',
  '&y ',
  '*x',
  '---',
  '<<',
];

const typo = fc.tuple(fc.nat(1000), fc.nat(2), fc.constantFrom(...TYPED));
const texts = fc
  .tuple(fc.constantFrom(...SAMPLES), fc.array(typo, { maxLength: 3 }), fc.constantFrom('\n', '\r\n'))
  .map(([sample, typos, newline]) =>
    typos
      .reduce(
        (all, [at, cut, typed]) => all.slice(0, at % all.length) + typed + all.slice((at % all.length) + cut),
        sample,
      )
      .replaceAll('\n', newline),
  );

test('js-yaml reads only what the yaml library reads, and to the same values, lines and problems', () => {
  let readByBoth = 0;
  const property = fc.property(texts, (text) => {
    const quick = nodesOfEvents(text);
    if (!quick) return;
    readByBoth++;
    expect(outcome(() => quick)).toEqual(outcome(() => tree(text)));
  });
  fc.assert(property, { seed: 20262, numRuns: 3000 });
  expect(readByBoth).toBeGreaterThan(1000);
});

test('a file that is cut wherever it may be reads as the whole does, or is refused as that is', () => {
  let cuts = 0;
  const property = fc.property(texts, (text) => {
    const pieces = [...piecesOf(text, 1)];
    cuts += pieces.length - 1;
    const [cut, whole] = [
      outcome(() => nodesOfPieces(pieces, (piece) => tree(piece.text))),
      outcome(() => tree(text)),
    ];
    // Of several mistakes, another may be found first.
    expect(cut).toEqual(whole.error ? { error: expect.stringMatching(/f:\d+: /) } : whole);
  });
  fc.assert(property, { seed: 20263, numRuns: 2000 });
  expect(cuts).toBeGreaterThan(2000);
});

test('a mistake in a later piece has its line in the file', () => {
  const rows = Array.from(
    { length: 20_000 },
    (_, at) => `    node-${at}: { id: ${at === 19_000 ? '@' : at} }\n`,
  );
  expect(() => readYaml('f', `machines:\n  rack:\n${rows.join('')}`)).toThrow(
    /^f:19003: not valid YAML: a value starts/,
  );
});

test.each([
  ['a bracket that closes under its key', 'a: [\n  x,\n]\n', { items: ['x'] }],
  ['a block that states its indentation', 'a: |2\n   \n', ''],
  ['an empty line after an escaped line break', 'a: "x\\\n\n  y"\n', 'x y'],
  ['a tag', 'a: !!seq [x]\n', { items: ['x'] }],
])('%s is read as the first release read it', (_, text, value) => {
  expect(withLines(readYaml('f', text).data)).toEqual([['a', 1, value]]);
});

test('a password that starts with & and has a colon is no map', () => {
  expect(() => readYaml('f', 'password: &x y: z\n')).toThrow(/f:1: not valid YAML/);
});
