import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import execa from 'execa';

const ROOT = join(__dirname, '..');
const WORK = join(ROOT, '.tools', 'api');
const ENTRY_POINTS = { 'cdktf-maas': 'index', testing: 'testing' };

function isCurrent(name: string, entry: string, write: boolean): boolean {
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
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
  const result = Extractor.invoke(config, { localBuild: write, printApiReportDiff: true });
  return result.succeeded;
}

/** Writes the reports of the public API in `api/`. With `--check`, fails if they are stale. */
export async function main(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { check: { type: 'boolean', default: false } } });
  const tsc = ['-p', 'tsconfig.build.json', '--emitDeclarationOnly', '--outDir', WORK];
  await execa('tsc', tsc, { cwd: ROOT, preferLocal: true, stdio: 'inherit' });
  const stale = Object.entries(ENTRY_POINTS).filter(
    ([name, entry]) => !isCurrent(name, entry, !values.check),
  );
  if (stale.length > 0) {
    throw new Error(
      'The public API has changed. If nothing that worked before breaks, run `npm run api` and commit api/.',
    );
  }
}
