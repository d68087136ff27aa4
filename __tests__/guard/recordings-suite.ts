import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { replay } from '../../sandbox/conformance/replay';
import { loadScenario } from '../../sandbox/conformance/scenario';
import { runCli } from '../support';
import { brief } from '../workflows/apply/support';
import { VERDICTS } from './verdicts';

/** Jest shares out whole files, so each of recordings-N.test.ts takes every other scenario. */
export function judgeShare(share: number) {
  const names = Object.keys(VERDICTS).filter((_, index) => index % 2 === share - 1);
  test.each(names)('replays %s, refusing each harmful change and no other', async (name) => {
    const refused: Record<number, string[]> = {};
    await replay(loadScenario(name), async (step, json, { dir, env, simulator }) => {
      writeFileSync(join(dir, 'plan.json'), json);
      const run = (...flags: string[]) =>
        runCli(dir, ['plan', '--from-json', 'plan.json', ...flags], { env });
      const result = await run('--json');
      const { changes } = result.json;
      const harmful = brief({ changes: changes.filter(({ allowed }: any) => !allowed) });
      if (harmful.length > 0) refused[step] = harmful;
      expect(result.exitCode).toBe(harmful.length > 0 ? 3 : changes.length > 0 ? 2 : 0);
      expect(simulator.writes()).toEqual([]);
      expect(result.stdout).not.toMatch(/bmc-secret|rotated|pa\$\$|cloud-config/);
    });
    expect(refused).toEqual(VERDICTS[name]);
  });
}
