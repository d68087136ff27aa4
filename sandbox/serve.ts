import { appendFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { startSandbox, type Sandbox } from '.';
import { stopRequested } from './signals';
import { fleet, freshFrom, loadEstate, type EstateFile } from './simulator';
import { shellQuote } from './tools';

const MAX_MACHINES = 20_000;
const MAX_WORKERS = 64;

interface Flags {
  readonly estate: string;
  readonly machines?: number;
  readonly freshFrom?: string;
  readonly latency?: boolean;
  readonly workers: number;
  readonly envFile?: string;
  readonly log?: string;
}

export async function main(args: string[]): Promise<void> {
  const flags = new Command('npm run sandbox --')
    .description('Serves a simulated MAAS on loopback until it is stopped.')
    .option('--estate <file>', 'an estate file, or lab, campus, odd or empty', 'lab')
    .addOption(
      new Option('--machines <n>', 'a fleet of this many machines')
        .argParser(countUpTo(MAX_MACHINES))
        .conflicts('estate'),
    )
    .addOption(
      new Option('--fresh-from <file>', "the MAAS that this estate's owner has just reinstalled").conflicts([
        'estate',
        'machines',
      ]),
    )
    .option('--latency', "add a real server's response times")
    .option('--workers <n>', 'with --latency, serve this many requests at once', countUpTo(MAX_WORKERS), 1)
    .option('--env-file <file>', 'once ready, write the lines that a shell needs here (default: print them)')
    .option('--log <file>', 'log each request here, as METHOD path')
    .parse(args, { from: 'user' })
    .opts<Flags>();

  // npm starts scripts in the clone, but paths are meant from where the user stands.
  process.chdir(process.env.INIT_CWD ?? '.');

  const { log, envFile } = flags;
  const estate = chooseEstate(flags);
  if (log) writeFileSync(log, '');
  const sandbox = await startSandbox({
    estate,
    latency: flags.latency,
    workers: flags.workers,
    onRequest: log ? ({ method, path }) => appendFileSync(log, `${method} ${path}\n`) : undefined,
  });
  const stopped = stopRequested();
  try {
    if (envFile) await writeFileAtomic(envFile, shellLines(sandbox));
    console.log(
      `A simulated MAAS is at ${sandbox.simulator.url}, with ${sandbox.provider}. Ctrl-C stops it.`,
    );
    console.log(
      `In another shell:\n\n${envFile ? `. ${shellQuote(resolve(envFile))}\n` : shellLines(sandbox)}`,
    );
    await stopped;
  } finally {
    await sandbox.close();
  }
}

function countUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

function chooseEstate(flags: Flags): EstateFile {
  if (flags.machines) return fleet(flags.machines);
  return flags.freshFrom ? freshFrom(loadEstate(flags.freshFrom)) : loadEstate(flags.estate);
}

function shellLines({ exports }: Sandbox): string {
  return Object.entries(exports)
    .map(([name, value]) => `export ${name}=${shellQuote(value)}\n`)
    .join('');
}
