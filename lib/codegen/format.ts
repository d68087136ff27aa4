import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from 'prettier';
import * as babel from 'prettier/plugins/babel';
import * as estree from 'prettier/plugins/estree';
import { format as prettier } from 'prettier/standalone';
import { parseDocument } from 'yaml';

export const PRETTIER_FILE = '.prettierrc.json';

/** Prettier's own default. */
export const PRETTIER_WIDTH = 80;

/** Wide enough for one machine to a line. */
export const DEFAULT_STYLE: Options = { singleQuote: true, printWidth: 120 };

/** The project's own Prettier settings, where it keeps them as data that can be read. Code is never run for them. */
export function styleOf(dir: string): Options | undefined {
  const read = (file: string): unknown => {
    const document = parseDocument(readFileSync(join(dir, file), 'utf8'));
    return document.errors.length > 0 ? undefined : document.toJS();
  };
  const file = readdirSync(dir).find((name) => /^\.prettierrc(\.(json|ya?ml))?$/.test(name));
  const manifest = existsSync(join(dir, 'package.json')) ? read('package.json') : undefined;
  const style = (manifest as { prettier?: unknown } | undefined)?.prettier ?? (file && read(file));
  return typeof style === 'object' && style !== null ? style : undefined;
}

export function format(source: string, style: Options = DEFAULT_STYLE): Promise<string> {
  const plugins = [babel, estree] as Options['plugins'];
  return prettier(source, { ...style, parser: 'babel-ts', plugins, embeddedLanguageFormatting: 'off' });
}
