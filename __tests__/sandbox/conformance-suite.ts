import { replay } from '../../sandbox/conformance/replay';
import { loadScenario, scenarioNames } from '../../sandbox/conformance/scenario';

/** Jest shares out whole files, so each of conformance-N.test.ts takes a share of the scenarios. */
export const SHARES = 4;

/** Recorded with an older provider, whose lookups list every machine, so its counts of reads do not apply. */
const OLDER_PROVIDER = 'adopt-campus-2.6';

export function replayShare(share: number) {
  const names = scenarioNames().filter((_, index) => index % SHARES === share - 1);
  for (const name of names) {
    (name === OLDER_PROVIDER ? test.skip : test)(`replays ${name}`, () => replay(loadScenario(name)));
  }
}
