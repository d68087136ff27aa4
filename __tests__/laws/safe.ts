/** The law "Safe is earned", for one batch of edits. Its oracle knows nothing of the guard or the descriptions. */
import { harmBetween, readExperience } from '../../sandbox/simulator';
import type { Write } from '../support/fault-proxy';
import { Code } from './code';
import { blamed, Broken, failure, plan, stepsOf, type Planned } from './converges';
import type { Edit } from './draw';
import { Neighbours } from './neighbours';
import type { Random } from './random';
import type { Site } from './site';
import type { Line } from './truth';

export interface Judged extends Pick<Planned, 'refused'> {
  /** The edits that went through without `--allow`, and those that needed it. */
  safe: Edit[];
  allowed: Edit[];
  /** How many things the oracle saw change under the allowed ones. */
  felt: number;
}

/** MAAS frees an address with its DNS record. The provider then releases it too, and expects the refusal. */
const isNeedlessRelease = ({ path, form }: Write) =>
  path === 'ipaddresses/?op=release' && !form.some(([name]) => name === 'force');

/** Runs an apply that the guard lets through, and gives what running hosts felt of it. */
async function apply({ project, proxy, maas }: Site, command: string[]) {
  const before = await readExperience(maas.api.get);
  proxy.writes.length = 0;
  const result = await project.run(command);
  const refusedWrites = proxy.writes.filter(
    (write) => write.status! >= 400 && write.status! < 500 && !isNeedlessRelease(write),
  );
  const problems = [
    ...refusedWrites.map(
      (write) => `the guard let through a write that MAAS refused: ${JSON.stringify(write)}`,
    ),
    ...([0, 3].includes(result.exitCode) ? [] : [failure('apply', result)]),
  ];
  if (problems.length > 0) throw new Broken(problems);
  const harm = harmBetween(before, await readExperience(maas.api.get));
  return { lines: result.json.changes as Line[], isRefused: result.exitCode === 3, harm };
}

/** Applies, all at once and with no `--allow`, those of the edits that are rated safe. */
async function applySafe(site: Site, code: Code, planned: Planned) {
  for (let { edits, lines } = planned; ;) {
    const edited = code.after(stepsOf(edits));
    const unsafe = lines.filter(({ allowed }) => !allowed);
    const culprits = unsafe.flatMap((line) => blamed(edits, edited, line));
    if (unsafe.length > 0 && culprits.length === 0)
      throw new Broken([`no edit accounts for ${JSON.stringify(unsafe)}`]);
    edits = edits.filter((edit) => !culprits.includes(edit));
    code.after(stepsOf(edits)).write(site.project);
    const applied = await apply(site, ['apply', '--yes', '--json']);
    if (applied.harm.length > 0) {
      throw new Broken([
        ...applied.harm.map((one) => `rated safe, yet ${one}`),
        ...applied.lines.map(({ address }) => `  in ${address}`),
      ]);
    }
    if (!applied.isRefused) return edits;
    lines = applied.lines;
  }
}

export async function checkSafety(site: Site, random: Random, drawn: Edit[]): Promise<Judged> {
  const before = await site.now();
  const neighbours = new Neighbours(site.maas, random, before);
  await neighbours.crowd(stepsOf(drawn));
  const first = await plan(site, before.code, drawn);
  const safe = await applySafe(site, before.code, first);

  const rest = first.edits.filter((edit) => !safe.includes(edit));
  const second = await plan(site, Code.read(site.project), rest);
  const { harm, isRefused } = await apply(site, second.command);
  if (isRefused) throw new Broken(['apply refused the flags that its plan asked for']);
  await neighbours.leave();
  return { safe, allowed: second.edits, refused: [...first.refused, ...second.refused], felt: harm.length };
}
