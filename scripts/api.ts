import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Extractor, ExtractorConfig, ExtractorLogLevel, ExtractorMessageId } from '@microsoft/api-extractor';
import execa from 'execa';

const ROOT = join(__dirname, '..');
const WORK = join(ROOT, '.tools', 'api');
const ENTRY_POINTS = { 'cdktf-maas': 'index', testing: 'testing', toolkit: 'toolkit/index' };

/** The internal types that the API names without exporting them. All but the last serve lib/deprecated.ts. */
const KNOWN_INTERNALS = ['Entry', 'Estate', 'Inventory', 'KIND_NAMES'];

interface Report {
  readonly isCurrent: boolean;
  /** Internal types that have come into the API. */
  readonly leaks: readonly string[];
}

function extract(name: string, entry: string, write: boolean): Report {
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  const mainEntryPointFilePath = join(WORK, 'lib', `${entry}.d.ts`);
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(ROOT, 'package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { skipLibCheck: true, types: [] },
          files: [mainEntryPointFilePath],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: join(ROOT, 'api'),
        reportTempFolder: WORK,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
  const leaks: string[] = [];
  const result = Extractor.invoke(config, {
    localBuild: write,
    printApiReportDiff: true,
    messageCallback({ messageId, text }) {
      if (messageId !== ExtractorMessageId.ForgottenExport) return;
      const symbol = /"(.*?)"/.exec(text)?.[1] ?? text;
      if (!KNOWN_INTERNALS.includes(symbol.replace(/_\d+$/, ''))) leaks.push(symbol);
    },
  });
  return { isCurrent: result.succeeded, leaks };
}

/** Writes the reports of the public API in `api/`. With `--check`, fails if they are stale. Either way, fails if an internal type has leaked. */
export async function main(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { check: { type: 'boolean', default: false } } });
  const tsc = ['-p', 'tsconfig.build.json', '--emitDeclarationOnly', '--outDir', WORK];
  await execa('tsc', tsc, { cwd: ROOT, preferLocal: true, stdio: 'inherit' });
  const reports = Object.entries(ENTRY_POINTS).map(([name, entry]) => extract(name, entry, !values.check));
  const leaks = reports.flatMap((report) => report.leaks);
  if (leaks.length > 0) {
    throw new Error(
      `The public API uses ${leaks.join(', ')} without exporting it. Export it, or keep it out.`,
    );
  }
  if (reports.some(({ isCurrent }) => !isCurrent)) {
    throw new Error(
      'The public API has changed. If nothing that worked before breaks, run `npm run api` and commit api/.',
    );
  }
}
