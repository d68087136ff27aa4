import { Testing } from 'cdktf';
import { Linter } from 'eslint';
import js from '@eslint/js';
import tseslint from 'typescript-eslint';
import { EstateStack } from '../../lib';
import { format } from '../../lib/codegen/format';
import { mergeLive } from '../../lib/engine/merge';
import { Estate } from '../../lib/model/estate';
import { ASPECTS } from '../../lib/model/kind';
import { inScope } from '../../lib/model/scope';
import { synthStack } from '../../lib/testing';
import { maas } from '../maas/support';
import { generated, load, meaning, typeErrors, type Files } from './support';

const apps = new Map<string, Files>();

/** An import supplies the boot MAC, so the app leaves that in the record. The state's path depends on the folder. */
const configuration = (stack: any) => synthStack(stack).replace(/"(mac|path)": "[^"]*"/g, '"$1": ""');

test.each([
  ['campus', 'campus-3.7', {}],
  ['odd', 'odd', {}],
  ['campus with all parts managed', 'campus-3.7', { manage: ASPECTS }],
  ['odd with all parts managed', 'odd', { manage: ASPECTS }],
  ['the machines of one pool', 'campus-3.7', { scope: { pools: ['k8s'], kinds: ['machine'] } }],
] as [string, string, any][])(
  '%s gives an app that says what its inventory says',
  async (name, recording, { manage, scope }) => {
    const live = await (await maas(recording)).read();
    const wants = (entry: any) => inScope(scope, entry, live.estate, live.hosts);
    const estate = new Estate(
      mergeLive({ expected: new Estate(), settings: {} }, live, { wants, manage }).added,
    );
    const files = await generated(estate, { scope });
    apps.set(name, files);
    const { expected, stack } = load(files);
    expect(meaning(expected)).toEqual(meaning(estate));
    expect(configuration(stack)).toBe(configuration(new EstateStack(Testing.app(), 'maas', { estate })));
    expect(stack._record().settings).toEqual({ scope });
  },
);

test('a machine takes one line, under the defaults of its group, and its hardware stays in the record', () => {
  const { 'maas.recorded.yaml': recorded, ...sources } = apps.get('campus')!;
  expect(sources['lib/machines/k8s.ts']).toMatchSnapshot();
  for (const fact of ['52:54:00:2d:d2:b5', 'memoryMiB: 32768\n', 'Deployed', 'wwn-0x5002a39eb8b1']) {
    expect(recorded).toContain(fact);
    expect(Object.values(sources).join()).not.toContain(fact);
  }
});

test("an inventory's settings become the stack's props", async () => {
  const settings = {
    name: 'site',
    backend: { type: 'pg', prefix: 'infra' },
    encryptState: true,
    ignore: [{ kind: 'machine', key: 'ci-*', attribute: 'status' }],
  } as any;
  const estate = new Estate();
  const files = await generated(estate, settings);
  apps.set('settings', files);
  const { stack } = load(files);
  expect(synthStack(stack)).toBe(
    synthStack(new EstateStack(Testing.app(), 'site', { estate, _settings: settings })),
  );
  expect(stack._record().settings).toEqual({ ignore: settings.ignore });
});

test('all of them pass strict tsc, ESLint and Prettier', async () => {
  expect(apps.size).toBe(6);
  expect(typeErrors([...apps.values()])).toEqual([]);
  const config = [
    js.configs.recommended,
    ...tseslint.configs.strict,
    ...tseslint.configs.stylistic,
  ] as Linter.Config[];
  const sources = [...apps.values()].flatMap(Object.entries).filter(([file]) => file.endsWith('.ts'));
  for (const [file, text] of sources) {
    expect(new Linter().verify(text, config, file)).toEqual([]);
    expect(await format(text)).toBe(text);
  }
});
