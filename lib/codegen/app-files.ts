import type { Options } from 'prettier';
import type { Estate } from '../model/estate';
import { DEFAULT_STACK_NAME, type ProjectSettings } from '../model/project';
import { divide } from './divide';
import { data, print, quoted, type Expression, type Props } from './expression';
import { DEFAULT_STYLE, format } from './format';
import { topicFiles } from './generate';
import { INDEX_FILE, LIBRARY, MAIN_FILE, specifierOf, STACK_FILE, TEST_FILE } from './layout';

export interface GeneratedApp {
  /** The TypeScript files, by their paths in the project. */
  readonly sources: ReadonlyMap<string, string>;
  /** What those declare. */
  readonly code: Estate;
  /** The rest of the estate, for `maas.recorded.yaml`. */
  readonly recorded: Estate;
}

const MAIN = `import { app } from './lib';

// The objects are declared under lib/, and maastf pull keeps them current there.
app.synth();
`;

const TEST = `import { expect, test } from '@jest/globals';
import { addressesOf, synthStack } from '${LIBRARY}/testing';
import { stack } from '../lib';

// An address that disappears is an object that OpenTofu would destroy, unless movedFrom takes it along.
test('every object keeps its address', () => {
  expect(addressesOf(stack)).toMatchSnapshot();
});

// Read the difference, then accept it with: npm test -- -u
test('the configuration is as it was reviewed', () => {
  expect(synthStack(stack)).toMatchSnapshot();
});
`;

/** The props of the stack that stand for an inventory's settings. */
export function stackProps({ backend, encryptState, scope, ignore }: ProjectSettings): Props {
  const { type, ...options } = backend ?? { type: 'local' };
  const member = type === 'pg' ? 'postgres' : type;
  const chosen: Expression = { type: 'member', owner: 'Backend', member, args: [data(options)] };
  return {
    ...(type !== 'local' && { backend: chosen }),
    ...(encryptState && { encryptState: data(true) }),
    ...(scope && { scope: data(scope) }),
    ...(ignore && { ignore: data(ignore) }),
  };
}

function stackFile(settings: ProjectSettings): string {
  const props = stackProps(settings);
  const names = { library: String, object: String };
  const given = Object.keys(props).length > 0 ? `, ${print({ type: 'object', props }, names)}` : '';
  return `import { App } from 'cdktf';
import { ${props.backend ? 'Backend, ' : ''}MaasStack } from '${LIBRARY}';

export const app = new App();
export const stack = new MaasStack(app, ${quoted(settings.name ?? DEFAULT_STACK_NAME)}${given});
`;
}

/** The line of `lib/index.ts` that runs a file. */
export function exportLine(file: string, quote?: string): string {
  return `export * from ${quoted(specifierOf(INDEX_FILE, file), quote)};`;
}

/** A CDKTF app for an estate whose checks have passed. An estate always gives the same bytes. */
export async function generateApp(
  estate: Estate,
  settings: ProjectSettings = {},
  style: Options = DEFAULT_STYLE,
): Promise<GeneratedApp> {
  const { code, recorded } = divide(estate);
  const topics = topicFiles(code, style);
  const lines = [STACK_FILE, ...topics.keys()].map((file) => exportLine(file));
  const index = `// Each file refers only to those above it.\n${lines.join('\n')}\n`;
  const sources = new Map([
    [MAIN_FILE, MAIN],
    [INDEX_FILE, index],
    [STACK_FILE, stackFile(settings)],
    ...topics,
    [TEST_FILE, TEST],
  ]);
  for (const [file, source] of sources) sources.set(file, await format(source, style));
  return { sources, code, recorded };
}
