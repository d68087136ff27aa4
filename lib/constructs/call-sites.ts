import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TerraformStack } from 'cdktf';
import { CALL_SITES_VARIABLE, type CallSite } from '../model/stack-record';

const LIBRARY_DIR = resolve(__dirname, '..') + sep;
/** Enough for the library's own frames and the caller's. */
const FRAMES = 16;

const noted = new WeakMap<TerraformStack, Record<string, CallSite>>();
/** The first stack that each call served, and its site, which the later ones share. */
const calls = new Map<string, { readonly stack: TerraformStack; readonly site: CallSite }>();

/** The app's own call that is running. The text of a stack trace has source maps applied; V8's frames do not. */
function caller(): CallSite | undefined {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = FRAMES;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = limit;
  for (const [, path, line, column] of stack.matchAll(
    /^\s+at (?:.*? \()?((?:file:)?\/.*):(\d+):(\d+)\)?$/gm,
  )) {
    const file = path.startsWith('file:') ? fileURLToPath(path) : path;
    if (file.startsWith(LIBRARY_DIR) || file.includes('/node_modules/')) continue;
    return { file, line: Number(line), column: Number(column) };
  }
  return undefined;
}

/** Notes where the app declares things, if `maastf` asks for that. Each is named as in `StackRecord.sites`. */
export function noteCallSite(stack: TerraformStack, declared: readonly string[]): void {
  const found = process.env[CALL_SITES_VARIABLE] && declared.length > 0 ? caller() : undefined;
  if (!found) return;
  const spelling = JSON.stringify(found);
  const first = calls.get(spelling) ?? { stack, site: found };
  calls.set(spelling, first);
  const { site } = first;
  if (first.stack !== stack) Object.assign(site, { isShared: true });
  const sites = noted.get(stack) ?? {};
  for (const name of declared) sites[name] = site;
  noted.set(stack, sites);
}

export function callSitesOf(stack: TerraformStack): Readonly<Record<string, CallSite>> | undefined {
  return noted.get(stack);
}
