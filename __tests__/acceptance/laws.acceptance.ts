import { MOVES } from '../laws/draw';
import { FAULTS } from '../laws/resumes';
import { LawRun } from '../laws/run';
import type { Site } from '../laws/site';
import { realSite } from './real-maas';

const { LAWS_SEED = 'acceptance', LAWS_EDITS = '250', LAWS_FAULTED = '8', LAWS_RATED = '150' } = process.env;
const { LAWS_WITHOUT } = process.env;
const moves = MOVES.filter(({ name }) => !LAWS_WITHOUT || !new RegExp(LAWS_WITHOUT).test(name));

/** Reading a real MAAS before and after a batch takes longer than the batch's writes. */
const BATCH = 60;

let site: Site;
beforeEach(async () => {
  site = await realSite();
  await site.begin();
});
afterEach(() => site?.close());

const report = ({ counts, applied, refusals }: LawRun) =>
  process.stderr.write(
    `Seed ${LAWS_SEED}: ${JSON.stringify({ ...counts, sorts: applied.size })}\n${[...refusals].map((line) => `  ${line}\n`).join('')}`,
  );

test('it converges, and the plan is the whole truth', async () => {
  const run = new LawRun(site, LAWS_SEED, moves);
  while (run.counts.applied < Number(LAWS_EDITS) && run.counts.refused <= Number(LAWS_EDITS))
    await run.converges(BATCH);
  report(run);
  expect(run.counts.applied).toBeGreaterThanOrEqual(Number(LAWS_EDITS));
});

test('it resumes', async () => {
  const run = new LawRun(site, `${LAWS_SEED} faults`, moves);
  await run.resumes(Number(LAWS_FAULTED), FAULTS);
  report(run);
  expect(run.counts.faults).toBeGreaterThan(0);
});

test('safe is earned', async () => {
  const run = new LawRun(site, `${LAWS_SEED} ratings`, moves);
  const { counts } = run;
  const wanted = Number(LAWS_RATED);
  while (counts.safe + counts.allowed < wanted && counts.refused <= wanted) await run.earnsSafe(BATCH);
  report(run);
  expect(counts.safe + counts.allowed).toBeGreaterThanOrEqual(wanted);
  expect(counts.felt).toBeGreaterThan(0);
});
