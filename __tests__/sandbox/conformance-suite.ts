import { replay } from '../../sandbox/conformance/replay';
import { loadScenario, scenarioNames } from '../../sandbox/conformance/scenario';
import { VERDICTS } from '../guard/verdicts';

/** Jest shares out whole files, so each of conformance-N.test.ts takes a share of the scenarios. */
const SHARES = 4;

const OLDER_PROVIDER = 'adopt-campus-2.6';

export function replayShare(share: number) {
  // The guard's tests replay the others, and judge their plans on the way.
  const unjudged = scenarioNames().filter((name) => !(name in VERDICTS));
  const names = unjudged.filter((_, index) => index % SHARES === share - 1);
  for (const name of names) {
    if (name === OLDER_PROVIDER) {
      test.skip(`${name} needs provider 2.6, which measures disks and looks machines up differently`, () => {});
    } else {
      test(`replays ${name}`, () => replay(loadScenario(name)));
    }
  }
}
