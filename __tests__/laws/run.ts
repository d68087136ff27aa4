/** Runs batches of seeded edits against the laws, and keeps count. */
import { applyAndCheck, Broken, plan, stepsOf, type Planned } from './converges';
import { Deck, describeEdit, MOVES, type Edit, type Move } from './draw';
import { editByHand } from './hand-edits';
import { Random } from './random';
import { checkResuming, type FaultName } from './resumes';
import { checkSafety } from './safe';
import type { Site } from './site';

export class LawRun {
  readonly counts = {
    batches: 0,
    applied: 0,
    refused: 0,
    byHand: 0,
    resumed: 0,
    writes: 0,
    faults: 0,
    safe: 0,
    allowed: 0,
    felt: 0,
  };
  /** How often each move was applied, and why it was refused. */
  readonly applied = new Map<string, number>();
  readonly refusals = new Set<string>();

  private readonly random: Random;
  private readonly deck: Deck;
  /** After a broken law: the batch's edits that it did not name. They are the next batch. */
  private again?: Edit[];

  constructor(
    private readonly site: Site,
    private readonly seed: string,
    moves: Move[] = MOVES,
  ) {
    this.random = new Random(seed);
    this.deck = new Deck(this.random, site.maas.can, moves);
  }

  /** Checks "It converges" and "The plan is the whole truth". Every other batch comes with hand edits. */
  converges(size: number) {
    return this.batch(size, async (drawn) => {
      const { site, counts } = this;
      const wanted = counts.batches % 2 === 0 ? 4 : 0;
      const byHand = await editByHand(site, this.random, await site.now(), stepsOf(drawn), wanted);
      const before = await site.now();
      const planned = await plan(site, before.code, drawn);
      this.noteRefusals(planned);
      await applyAndCheck(site, before, planned, byHand);
      counts.byHand += byHand.length;
      counts.applied += planned.edits.length;
      for (const { move } of planned.edits) this.applied.set(move, (this.applied.get(move) ?? 0) + 1);
    });
  }

  /** Checks "It resumes", with each of the faults at every write. */
  resumes(size: number, faults: readonly FaultName[]) {
    return this.batch(size, async (drawn) => {
      const resumed = await checkResuming(this.site, drawn, faults);
      this.noteRefusals(resumed);
      this.counts.resumed += resumed.edits.length;
      this.counts.writes += resumed.writes;
      this.counts.faults += Object.values(resumed.faults).reduce((sum, count) => sum + count, 0);
    });
  }

  /** Checks "Safe is earned", among running hosts that the code does not know. */
  earnsSafe(size: number) {
    return this.batch(size, async (drawn) => {
      const judged = await checkSafety(this.site, this.random, drawn);
      this.noteRefusals(judged);
      this.counts.safe += judged.safe.length;
      this.counts.allowed += judged.allowed.length;
      this.counts.felt += judged.felt;
    });
  }

  private noteRefusals({ refused }: Pick<Planned, 'refused'>) {
    this.counts.refused += refused.length;
    for (const { edit, why } of refused) this.refusals.add(`${edit.move}: ${why.replace(/law[\w-]*/g, 'X')}`);
  }

  private async batch(size: number, check: (drawn: Edit[]) => Promise<void>) {
    const drawn = this.again ?? this.deck.deal((await this.site.now()).code, size);
    this.again = undefined;
    const number = ++this.counts.batches;
    try {
      await check(drawn);
    } catch (error) {
      if (!(error instanceof Broken)) throw error;
      const isNamed = ({ steps }: Edit) =>
        steps.some(({ key }) =>
          error.message.includes(key.split('/').findLast((part) => part.length > 4) ?? key),
        );
      const [named, others] = [drawn.filter(isNamed), drawn.filter((edit) => !isNamed(edit))];
      if (named.length > 0 && others.length > 0) this.again = others;
      const listed = (edits: Edit[]) => edits.map((edit) => `  ${describeEdit(edit)}`);
      throw new Broken([
        `Seed ${this.seed}, batch ${number}:`,
        ...error.problems,
        'The edits that this names:',
        ...listed(named),
        'The other edits:',
        ...listed(others),
      ]);
    }
  }
}
