/** `npm run test:soak`: the laws, at length, on the simulator. */
import { randomBytes } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { Broken } from './converges';
import { MOVES } from './draw';
import { FAULTS } from './resumes';
import { LawRun } from './run';
import { simulatedMaas, Site } from './site';

function count(text: string) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export async function main(args: string[]) {
  const { seed, edits, faulted, rated, batch, failures, only } = new Command('npm run test:soak --')
    .option('--seed <text>', 'the same seed draws the same edits', randomBytes(3).toString('hex'))
    .option('--edits <n>', 'apply at least this many edits', count, 500)
    .option('--faulted <n>', 'fail, lose and kill every write of at least this many more', count, 30)
    .option('--rated <n>', 'hold the ratings of at least this many more against running hosts', count, 300)
    .option('--batch <n>', 'edits in one apply', count, 25)
    .option('--only <pattern>', 'draw only the moves that match, such as "^subnet"', '')
    .option('--failures <n>', 'stop after this many batches have broken a law', count, 1)
    .parse(args, { from: 'user' })
    .opts();
  const moves = MOVES.filter(({ name }) => new RegExp(only).test(name));
  const site = await Site.open(await simulatedMaas());
  // The second deck starts afresh, so that faults meet creations and removals as often as edits.
  const runs = [
    new LawRun(site, seed, moves),
    new LawRun(site, `${seed} faults`, moves),
    new LawRun(site, `${seed} ratings`, moves),
  ];
  const [plain, faults, ratings] = runs.map(({ counts }) => counts);
  let broken = 0;
  const repeat = async (done: () => number, wanted: number, check: () => Promise<void>) => {
    for (let idle = 0; done() < wanted && broken < failures;) {
      const [rewind, before] = [site.bookmark(), done()];
      await check().catch((error) => {
        if (!(error instanceof Broken)) throw error;
        console.log(`\n${error.message}\n`);
        broken++;
        return rewind();
      });
      console.log(
        `${plain.applied} edits applied, ${faults.resumed} resumed, ${ratings.safe + ratings.allowed} rated, ${broken} batches broke a law`,
      );
      idle = done() > before ? 0 : idle + 1;
      if (idle > failures + 5) throw new Error('No more edits can be drawn and applied.');
    }
  };

  console.log(`Seed ${seed}, with ${site.toolchain.provider}`);
  try {
    await site.begin();
    await repeat(
      () => plain.applied,
      edits,
      () => runs[0].converges(batch),
    );
    await repeat(
      () => faults.resumed,
      faulted,
      () => runs[1].resumes(5, FAULTS),
    );
    await repeat(
      () => ratings.safe + ratings.allowed,
      rated,
      () => runs[2].earnsSafe(batch),
    );
  } finally {
    await site.close();
  }
  const missed = moves.filter(({ name }) => !runs[0].applied.has(name)).map(({ name }) => name);
  console.log(
    [
      `\nRefused, with no write:`,
      ...[...new Set(runs.flatMap(({ refusals }) => [...refusals]))].sort().map((line) => `  ${line}`),
      `Never applied: ${missed.length > 60 ? `${missed.length} sorts` : missed.join(', ') || 'none'}`,
      `Seed ${seed}: ${plain.applied} edits of ${moves.length - missed.length} sorts (of ${moves.length}) applied in ${plain.batches} batches, ` +
        `beside ${plain.byHand} hand edits; ${plain.refused + faults.refused} refused.`,
      `${faults.faults} faults at the ${faults.writes} writes of ${faults.resumed} more edits.`,
      `Among running hosts, ${ratings.safe} edits were safe, ${ratings.allowed} needed --allow and ${ratings.refused} were refused.`,
    ].join('\n'),
  );
  if (broken > 0) throw new Error(`${broken} batches broke a law.`);
}
