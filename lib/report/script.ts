import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `npm run build` writes it, with the options that are used below. */
const BUILT = join(__dirname, 'browser.js');

let script: string | undefined;

/** Only a checkout gets here, and a checkout has esbuild. */
function bundleSource(): string {
  const { buildSync } = require('esbuild') as typeof import('esbuild');
  const entryPoints = [join(__dirname, 'browser', 'main.ts')];
  return buildSync({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0]
    .text;
}

/** The page's script: `browser/main.ts`, with all that it imports. */
export function pageScript(): string {
  return (script ??= existsSync(BUILT) ? readFileSync(BUILT, 'utf8') : bundleSource());
}
