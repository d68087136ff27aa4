import { connectionFrom, MaasClient } from '../lib/maas';
import { EverydayJobs, makeSmallPool, WRITERS } from './everyday';
import { withFleet, type Rig } from './measure';
import { plainOpenTofu, SAMPLED_IMPORTS } from './plain-opentofu';
import type { Bound, Scoreboard } from './scoreboard';

/** The size at which the targets hold. Below it, starting programs outweighs the requests. */
export const JUDGED_SIZE = 1000;
/** What a real region has. */
const REGION_WORKERS = 4;

/** One time against another. The ratios are printed together, after the times. */
interface Ratio {
  readonly name: string;
  readonly value: number;
  readonly bound?: Bound;
}

async function bareListing({ sandbox }: Rig): Promise<number> {
  const client = new MaasClient(connectionFrom(sandbox.env));
  const started = performance.now();
  await client.get('machines/').finally(() => client.close());
  return (performance.now() - started) / 1000;
}

/** Times `maastf` on one simulated fleet, and prints each time as it comes. */
class Jobs {
  private readonly everyday: EverydayJobs;
  private label = '';

  constructor(
    private readonly rig: Rig,
    private readonly board: Scoreboard,
    private readonly folders: Readonly<Record<'whole' | 'scoped', string>>,
  ) {
    this.everyday = new EverydayJobs(rig, folders.whole);
  }

  setWorkers(count: number): void {
    this.rig.sandbox.simulator.setLatency(count);
    this.label = count === 1 ? 'one worker' : `${count} workers`;
  }

  async adopt(): Promise<number> {
    const { seconds } = await this.rig.maastf(['adopt'], { cwd: this.folders.whole }, 'No changes');
    return this.timed('adopt, from an empty folder', seconds);
  }

  async drift(project: 'whole' | 'scoped' = 'whole'): Promise<number> {
    const { seconds } = await this.rig.maastf(['drift'], { cwd: this.folders[project] }, 'No drift');
    return this.timed(project === 'whole' ? 'drift' : 'drift of one pool of 50', seconds);
  }

  async againstDrift(drift: number): Promise<Ratio[]> {
    const scoped = await this.drift('scoped');
    const pull = this.timed('pull of one edit', await this.everyday.pull(false));
    this.timed('pull KEY of one edit', await this.everyday.pull(true));
    return [
      this.ratio("drift of one pool against the whole estate's", scoped / drift, 0.25),
      this.ratio('pull of one edit against drift', pull / drift, 1.5),
    ];
  }

  async againstPlan(): Promise<Ratio[]> {
    const ratios: Ratio[] = [];
    for (const [writer, attribute] of Object.entries(WRITERS)) {
      const { plan, apply } = await this.everyday.planAndApply(attribute);
      const targeted = await this.everyday.applyTarget(attribute);
      this.timed(`plan of one edit through ${writer}`, plan);
      this.timed(`apply of one edit through ${writer}`, apply);
      this.timed(`apply --target through ${writer}`, targeted);
      ratios.push(
        this.ratio(`apply through ${writer} against plan`, apply / plan, 1.3),
        this.ratio(`apply --target through ${writer} against plan`, targeted / plan, 0.25),
      );
    }
    return ratios;
  }

  private timed(job: string, seconds: number): number {
    this.board.seconds(`maastf ${job}, ${this.label}`, seconds);
    return seconds;
  }

  private ratio(name: string, value: number, atMost: number): Ratio {
    return { name: `${name}, ${this.label}`, value, bound: { atMost } };
  }
}

async function measure(
  ours: Rig,
  theirs: Rig,
  board: Scoreboard,
  size: number,
  full: boolean,
): Promise<Ratio[]> {
  const folders = { whole: await ours.folder(), scoped: await ours.folder() };
  makeSmallPool(theirs);
  await ours.maastf(['adopt', '--pool', makeSmallPool(ours)], { cwd: folders.scoped }, 'No changes');
  const jobs = new Jobs(ours, board, folders);

  jobs.setWorkers(REGION_WORKERS);
  const [adopt, drift] = [await jobs.adopt(), await jobs.drift()];

  // Both sides spend most of this time waiting for their own simulator.
  jobs.setWorkers(1);
  const withOneWorker = async (): Promise<{ listing: number; slowDrift: number; ratios: Ratio[] }> => {
    const listing = await bareListing(ours);
    board.seconds('one bare machine listing, which only one worker can serve', listing);
    const slowDrift = await jobs.drift();
    return { listing, slowDrift, ratios: await jobs.againstDrift(slowDrift) };
  };
  const [plain, { listing, slowDrift, ratios }] = await Promise.all([
    plainOpenTofu(theirs, REGION_WORKERS, full),
    withOneWorker(),
  ]);
  board.seconds(`import blocks: tofu plan, apply and plan, ${REGION_WORKERS} workers`, plain.blocks);
  board.seconds(`tofu plan, ${REGION_WORKERS} workers`, plain.plan);
  if (plain.perImport)
    board.seconds(`one tofu import each (extrapolated from ${SAMPLED_IMPORTS})`, size * plain.perImport);
  ratios.push(...(await jobs.againstPlan()));

  if (full) {
    // The targets are set for the sandbox's default of one worker.
    jobs.setWorkers(REGION_WORKERS);
    const more = [...(await jobs.againstDrift(drift)), ...(await jobs.againstPlan())];
    ratios.push(...more.map(({ name, value }) => ({ name, value })));
  }
  const region = `${REGION_WORKERS} workers`;
  return [
    { name: `drift against the listing, ${region}`, value: drift / listing, bound: { atMost: 0.45 } },
    {
      name: `drift is faster than tofu plan, ${region}, by`,
      value: plain.plan / drift,
      bound: { atLeast: 4 },
    },
    { name: 'drift against the listing, one worker', value: slowDrift / listing, bound: { atMost: 1.35 } },
    {
      name: `adopt is faster than import blocks, ${region}, by`,
      value: plain.blocks / adopt,
      bound: { atLeast: 4 },
    },
    ...ratios,
  ];
}

/** The commands on a MAAS as slow as a real one, against plain OpenTofu and against one another. */
export function latency(board: Scoreboard, size: number, full: boolean): Promise<void> {
  return withFleet(size, false, (ours) =>
    withFleet(size, false, async (theirs) => {
      board.heading(`${size} machines, with a real MAAS's latency, on ${ours.sandbox.provider}`);
      for (const { name, value, bound } of await measure(ours, theirs, board, size, full))
        board.figure(name, value, 'x', size >= JUDGED_SIZE ? bound : undefined);
    }),
  );
}
