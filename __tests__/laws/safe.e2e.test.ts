import { MOVES } from './draw';
import { LawRun } from './run';
import { withSimulatedSite } from './site';

// The soak run draws from every kind. These are the ones through which a running host can be reached.
const REACHING =
  /^(subnet|vlan|dhcp|ipRange|staticRoute|reservedIp|domain|dnsRecord|setting|repository|pool|machine\.)/;

test('no plan that is rated safe is felt by a running host, and none that is let through is refused', async () => {
  await withSimulatedSite(async (site) => {
    const run = new LawRun(
      site,
      'safe is earned',
      MOVES.filter(({ name }) => REACHING.test(name)),
    );
    for (let batch = 0; batch < 2; batch++) await run.earnsSafe(30);
    // Each side of the law has had cases, and the oracle has seen harm where the guard said so.
    const { safe, allowed, refused, felt } = run.counts;
    expect(Math.min(safe, allowed, refused, felt)).toBeGreaterThan(0);
  });
}, 600_000);
