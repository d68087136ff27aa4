import { loadEstate, withJammy } from '../../../sandbox/simulator';
import { simulatedMaas, Site } from '../../laws/site';
import { changeLayoutAndRoll, decommissionFirst, installRack, releaseAndDeployAgain } from './rack-story';

let site: Site;
beforeAll(async () => {
  site = await Site.open(await simulatedMaas(withJammy(loadEstate('empty'))));
});
afterAll(() => site.close());

// Each goes on from the one before.
test('one apply takes eight rows and a layout to eight running hosts', () => installRack(site, 8));
test('a release and a new deployment leave the layout as it was', () => releaseAndDeployAgain(site));
test('a changed layout waits for a roll, which keeps every address', () => changeLayoutAndRoll(site));
test('a decommissioned host leaves MAAS, state and the code with its names', () => decommissionFirst(site));
