import { LawRun } from './run';
import { withSimulatedSite } from './site';

test('random edits converge, and change MAAS only by what the plan showed', async () => {
  await withSimulatedSite(async (site) => {
    const run = new LawRun(site, 'quick');
    for (let batch = 0; batch < 3; batch++) await run.converges(60);
    expect(run.counts.applied).toBeGreaterThan(140);
    expect(run.counts.byHand).toBeGreaterThan(0);
  });
}, 900_000);
