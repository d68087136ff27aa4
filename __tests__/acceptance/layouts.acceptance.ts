import { MaasClient } from '../../lib/maas';
import type { Site } from '../laws/site';
import { layOutInTurn } from '../maas/lay-out-story';
import {
  changeLayoutAndRoll,
  decommissionFirst,
  installRack,
  releaseAndDeployAgain,
} from '../workflows/lifecycle/rack-story';
import { realSite } from './real-maas';

let site: Site;
beforeAll(async () => {
  site = await realSite();
});
afterAll(() => site?.close());

// These need a MAAS on which commissioning and deploying end by themselves, for made-up hosts with made-up BMCs.
(process.env.MAAS_DEPLOYS ? describe : describe.skip)('with MAAS_DEPLOYS', () => {
  test('one apply takes rows and a layout to running hosts', () => installRack(site, 2));
  test('a release and a new deployment leave the layout as it was', () => releaseAndDeployAgain(site));
  test('a changed layout waits for a roll, which keeps every address', () => changeLayoutAndRoll(site));
  test('a decommissioned host leaves MAAS, state and the code with its names', () => decommissionFirst(site));

  test('a host goes from one layout to another, and back to a recorded one', async () => {
    const client = new MaasClient({ url: site.maas.api.url, apiKey: site.maas.api.key });
    await layOutInTurn(client).finally(() => client.close());
  });
});
