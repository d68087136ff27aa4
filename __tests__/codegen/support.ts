import { mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App } from 'cdktf';
import ts from 'typescript';
import type { MaasStack } from '../../lib';
import { generateApp } from '../../lib/codegen/app-files';
import { editProgram } from '../../lib/codegen/edit';
import { differenceFrom } from '../../lib/codegen/edit/proof';
import { writeText } from '../../lib/inventory/files';
import { loadRecorded, renderRecorded } from '../../lib/inventory/recorded';
import { withoutDefaults } from '../../lib/model/entry';
import { Estate } from '../../lib/model/estate';
import type { FileEdit } from '../../lib/model/file-edit';
import { isManaged } from '../../lib/model/management';
import { joined, overlay } from '../../lib/model/overlay';
import { CALL_SITES_VARIABLE } from '../../lib/model/stack-record';
import { recordChanges } from '../../lib/project/record';
import { ROOT } from '../../sandbox/tools';

jest.mock('cdktf-maas', () => jest.requireActual('../../lib'), { virtual: true });

export type Files = Record<string, string>;

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'apps-')));
symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function written(files: Files) {
  const dir = mkdtempSync(join(folder, 'app-'));
  for (const [file, text] of Object.entries(files)) writeText(join(dir, file), text);
  return dir;
}

export async function generated(estate: Estate, settings = {}): Promise<Files> {
  const { sources, recorded } = await generateApp(estate, settings);
  return { ...Object.fromEntries(sources), 'maas.recorded.yaml': renderRecorded(recorded) };
}

/** Runs an app in this process, as `maastf` would have it run. Its entry exports `app`, and does not synthesize. */
export function load(files: Files) {
  const dir = written(files);
  const recordedFile = join(dir, 'maas.recorded.yaml');
  Object.assign(process.env, { [CALL_SITES_VARIABLE]: '1', CDKTF_OUTDIR: join(dir, 'cdktf.out') });
  const before = process.cwd();
  process.chdir(dir);
  try {
    const { app } = jest.requireActual(join(dir, 'lib/index.ts' in files ? 'lib/index.ts' : 'main.ts'));
    const stacks = (app as App).node.children as MaasStack[];
    expect(stacks.flatMap((stack) => stack.node.validate())).toEqual([]);
    const records = JSON.parse(JSON.stringify(stacks.map((stack) => stack._record())));
    const declared = joined(records.flatMap(({ entries }: any) => entries));
    const recorded = loadRecorded(recordedFile);
    const all = (name: string) =>
      new Map<string, any>(records.flatMap((one: any) => Object.entries(one[name])));
    const facts = { dir, declared, recorded, sites: all('sites'), paths: all('paths') };
    return { ...facts, stack: stacks[0], expected: overlay(declared, recorded) };
  } finally {
    process.chdir(before);
    delete process.env[CALL_SITES_VARIABLE];
    delete process.env.CDKTF_OUTDIR;
  }
}

/** Edits an app as `pull` does, and fails unless it then says what the editor meant. */
export async function edited(files: Files, edits: FileEdit[], style?: object) {
  const before = load(files);
  const { changes, intended, byHand, forRecord } = await editProgram(before, edits, style);
  const next = { ...files, ...Object.fromEntries(changes.map(({ file, after }) => [file, after])) };
  const after = load(next);
  expect(differenceFrom(intended, after.declared, after.recorded)).toBeUndefined();
  const { files: saved } = recordChanges({ ...after, recordedFile: 'maas.recorded.yaml' }, forRecord);
  for (const file of saved) next[file] = readFileSync(join(after.dir, file), 'utf8');
  const expected = overlay(after.declared, loadRecorded(join(after.dir, 'maas.recorded.yaml')));
  const hands = byHand.map(({ file, line, reason }) => `${file}:${line}: ${reason}`);
  return { files: next, hands, expected };
}

/** What an estate says of MAAS, and which objects OpenTofu holds, however that is spelled. */
export function meaning(estate: Estate) {
  const entries = estate.entries().map((entry) => {
    const { existing: _existing, unresolved: _unresolved, ...rest } = withoutDefaults(entry);
    return { ...rest, isManaged: isManaged(estate, entry) };
  });
  return JSON.parse(JSON.stringify(entries));
}

/** The errors of strict `tsc` in some apps. One program checks them all, and it skips the library itself. */
export function typeErrors(apps: Files[]) {
  const names = apps.flatMap((files) => {
    const dir = written(files);
    return Object.keys(files).flatMap((file) => (file.endsWith('.ts') ? join(dir, file) : []));
  });
  const program = ts.createProgram(names, {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    types: [],
    strict: true,
    noUnusedLocals: true,
    skipLibCheck: true,
    paths: {
      'cdktf-maas': [join(ROOT, 'lib/index.ts')],
      'cdktf-maas/testing': [join(ROOT, 'lib/testing.ts')],
    },
  });
  return names.flatMap((name) => {
    const file = program.getSourceFile(name)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ messageText, start = 0 }) =>
        `${file.text.slice(start).split('\n')[0]}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
  });
}
