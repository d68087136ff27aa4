import { FAULTS } from './resumes';
import { LawRun } from './run';
import { withSimulatedSite } from './site';

test('the same command finishes after each write has failed, lost its reply, or been killed', async () => {
  await withSimulatedSite(async (site) => {
    const run = new LawRun(site, 'quick');
    await run.resumes(5, FAULTS);
    expect(run.counts.writes).toBeGreaterThanOrEqual(5);
    expect(run.counts.faults).toBe(run.counts.writes * FAULTS.length);
  });
}, 900_000);
