import { resolve } from 'node:path';
import { STACK_OF_MAAS, type CommandSpec } from '../command';
import { count, style } from '../text';

export const report: CommandSpec<{ out: string; plan: boolean; force?: boolean; stack?: string }> = {
  usage: 'report',
  summary: 'Write one HTML page on the estate, its drift and its plan',
  examples: ['maastf report', 'maastf report --no-plan --out estate.html'],
  options: (command) =>
    command
      .option('--out <file>', 'where to write it', 'maas-report.html')
      .option('--no-plan', "leave out the plan and the guard's verdicts, which take longest")
      .option(...STACK_OF_MAAS)
      .option('--force', 'overwrite a file that is not an earlier report'),

  async run(context, { out, plan, force, stack }) {
    const { writeReport } = require('../../report') as typeof import('../../report');
    const { cwd, signal, terminal } = context;
    const request = { file: resolve(cwd, out), plan, force, stack, signal, onProgress: terminal.progress };
    const written = await writeReport(context.project(), request);
    for (const { message, cause } of written.gaps) {
      terminal.note([[style.yellow('warning: '), message], ...cause.split('\n').map((line) => `  ${line}`)]);
    }
    const isPlanned = plan && written.plan !== 'failed';
    const changes = isPlanned ? count(written.changes, 'planned change') : 'no plan';
    return { json: written, lines: [`Wrote ${out}: ${count(written.findings, 'finding')}, ${changes}.`] };
  },
};
