import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { replaceFile } from '../inventory/replace-file';
import { UserError } from '../model/problem';
import type { Project } from '../project/project';
import type { PlanReport } from '../workflows/apply/plan';
import { survey, type Gap, type GatherOptions } from './gather';
import { renderPage, SIGNATURE } from './page';
import { Picture, totalOf, type Coverage } from './picture';

export interface ReportRequest extends GatherOptions {
  readonly file: string;
  /** Overwrites a file that is not a report. */
  readonly force?: boolean;
}

/** What `maastf report --json` prints. */
export interface Written {
  readonly file: string;
  readonly findings: number;
  readonly plan: PlanReport['result'] | 'skipped' | 'failed';
  readonly changes: number;
  readonly coverage: Coverage;
  readonly gaps: readonly Gap[];
}

function checkTarget({ file, force }: ReportRequest): void {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) return;
  if (!found.isFile()) {
    throw new UserError({
      file,
      message: 'this is not a plain file',
      remedy: 'give --out the name of a file',
    });
  }
  // Git or a mail program may have changed the line ends.
  const start = (): string =>
    readFileSync(file)
      .toString('utf8', 0, 2 * SIGNATURE.length)
      .replaceAll('\r', '');
  if (force || start().startsWith(SIGNATURE)) return;
  throw new UserError({
    file,
    message: 'this file is not a report of maastf',
    remedy: 'choose another with --out, or overwrite it with --force',
  });
}

/** Writes one self-contained page about a project and its MAAS. It changes neither MAAS nor state. */
export async function writeReport(project: Project, request: ReportRequest): Promise<Written> {
  const { file } = request;
  checkTarget(request);
  const picture = new Picture(await survey(project, request));
  const page = renderPage(picture);
  // The plan can take minutes.
  checkTarget(request);
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(file, page);
  const { drift, plan, gaps } = picture.survey;
  return {
    file,
    findings: drift.findings.length,
    plan: typeof plan === 'string' ? plan : plan.result,
    changes: picture.verdicts.length,
    coverage: totalOf(picture.coverage()),
    gaps: gaps.map(({ message, cause }) => ({ message, cause: picture.mask(cause) })),
  };
}
