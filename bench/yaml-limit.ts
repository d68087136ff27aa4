import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { INVENTORY_DIR } from '../lib/inventory';
import { MAX_MEGABYTES } from '../lib/inventory/files';
import { withFleet, type Usage } from './measure';
import type { Scoreboard } from './scoreboard';
import { YAML_FILES } from './yaml-files';

/** The heap under which the manual says that a file of the largest size is read. */
const HEAP_MB = 2048;
const LARGEST = MAX_MEGABYTES * 2 ** 20;
const NO_MEMORY = 'MB of memory';

type Shape = keyof typeof YAML_FILES;

/** A crash has neither exit code, so it fails the run. */
export function yamlLimit(board: Scoreboard): Promise<void> {
  board.heading(`check of one YAML file of ${MAX_MEGABYTES} MB, under a heap of ${HEAP_MB} MB`);
  return withFleet(0, false, async (rig) => {
    const cwd = await rig.folder();
    mkdirSync(join(cwd, INVENTORY_DIR));
    const check = async (
      shape: Shape,
      refusal?: string,
      { bytes = LARGEST, heap = HEAP_MB } = {},
    ): Promise<Usage> => {
      writeFileSync(join(cwd, INVENTORY_DIR, 'large.yaml'), YAML_FILES[shape](bytes));
      const env = { NODE_OPTIONS: `--max-old-space-size=${heap}` };
      const usage = await rig.maastf(['check'], { cwd, env, exitCode: refusal ? 1 : 0 });
      if (usage.stderr.includes(refusal ?? '')) return usage;
      throw new Error(`A file of ${shape} was refused for another reason:\n${usage.stderr.slice(0, 2000)}`);
    };
    const report = (name: string, { cpuSeconds, peakMB }: Usage): void => {
      board.figure(`${name}: CPU time`, cpuSeconds, 's');
      board.figure(`${name}: peak memory`, peakMB, 'MB', { atMost: HEAP_MB });
    };

    const reading = await check('machines');
    report('machines', reading);
    for (const shape of ['machines, and a bracket under its key', 'comments', 'one long text'] as const)
      report(shape, await check(shape));
    report(
      'machines, and a mistake at the end',
      await check('machines, and a mistake at the end', 'not valid YAML'),
    );

    const refused = (name: string, { cpuSeconds }: Usage): void =>
      board.figure(`refusing ${name}, against reading machines`, cpuSeconds / reading.cpuSeconds, 'x', {
        atMost: 0.25,
      });
    refused('a larger file', await check('machines', `over ${MAX_MEGABYTES} MB`, { bytes: LARGEST + 2000 }));
    refused(`a heap of ${HEAP_MB / 4} MB`, await check('machines', NO_MEMORY, { heap: HEAP_MB / 4 }));
    for (const shape of [
      'short keys',
      'objects of one word',
      'empty maps in one list',
      'one long list',
    ] as const)
      refused(shape, await check(shape, NO_MEMORY));
  });
}
