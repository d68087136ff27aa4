import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(__dirname, '..');
const sources = (readdirSync(join(ROOT, 'lib'), { recursive: true }) as string[])
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file, text: readFileSync(join(ROOT, 'lib', file), 'utf8') }));
const filesWith = (pattern: RegExp) =>
  sources
    .filter(({ text }) => pattern.test(text))
    .map(({ file }) => file)
    .sort();

test('the examples of a new kind and a new attribute are the code itself', () => {
  const page = readFileSync(join(ROOT, 'docs', 'architecture.md'), 'utf8');
  const steps = page.slice(page.indexOf('## Adding a kind'), page.indexOf('## Checks'));
  const examples = [...steps.matchAll(/```text\n([^]*?)```/g)].map(([, code]) => code);
  expect(examples).toHaveLength(6);
  expect(examples.filter((code) => !sources.some(({ text }) => text.includes(code)))).toEqual([]);
});

test('nothing else in lib/ knows that kind or that attribute', () => {
  expect(filesWith(/sslKey/i).filter((file) => !file.startsWith('maas/accounting/'))).toEqual([
    'constructs/build/index.ts',
    'constructs/catalog.ts',
    'constructs/organisation/ssl-key.ts',
    'index.ts',
    'maas/adapters/index.ts',
    'maas/adapters/organisation.ts',
    'model/kind.ts',
    'model/kinds/index.ts',
    'model/kinds/organisation.ts',
  ]);
  expect(filesWith(/classType/)).toEqual(['constructs/network/fabric.ts', 'model/kinds/network.ts']);
});
