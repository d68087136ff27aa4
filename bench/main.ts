import { availableParallelism } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { generatedApp } from './app';
import { JUDGED_SIZE, latency } from './latency';
import { commands, reportPage } from './lookup';
import { againstRelease } from './release';
import { scale } from './scale';
import { Scoreboard } from './scoreboard';
import { yamlLimit } from './yaml-limit';

const PARTS = ['scale', 'release', 'yaml', 'latency', 'lookup', 'page', 'app'];

function size(text: string): number {
  if (/^[1-9]\d*0$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a multiple of ten.');
}

export async function main(args: string[]): Promise<void> {
  const program = new Command('npm run bench --')
    .description('Measures maastf on the sandbox, and fails if a target is missed.')
    .addArgument(new Argument('[part]', 'run only this part').choices(PARTS))
    .option('--full', 'add one tofu import for each machine, and the everyday jobs with four workers')
    .option('--machines <count>', 'the size of the fleet, in place of the usual ones', size)
    .parse(args, { from: 'user' });
  const { full = false, machines } = program.opts<{ full?: boolean; machines?: number }>();
  const parts = program.args.length > 0 ? program.args : PARTS;

  const board = new Scoreboard(console.log);
  console.log(`Sandbox figures: Node ${process.version}, ${availableParallelism()} cores.`);
  if (parts.includes('scale')) await scale(board, machines ?? 10_000);
  if (parts.includes('release')) await againstRelease(board, machines ?? 10_000);
  if (parts.includes('yaml')) await yamlLimit(board);
  if (parts.includes('latency')) await latency(board, machines ?? JUDGED_SIZE, full);
  if (parts.includes('lookup')) await commands(board, machines ?? 1000);
  if (parts.includes('page')) await reportPage(board, machines ?? 10_000);
  if (parts.includes('app')) await generatedApp(board, machines ?? 1000);
  if (board.missed.length > 0) throw new Error(`Missed: ${board.missed.join('; ')}`);
}
