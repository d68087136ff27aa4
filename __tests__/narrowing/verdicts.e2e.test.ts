// A narrowed read gives the same verdicts as a whole one. NARROWING_SEEDS="a b c" tries other seeds.
import { compareConcerned, hostsBehind } from '../../lib/engine/concern';
import { withSession, type Session } from '../../lib/engine/session';
import { notCovered } from '../../lib/engine/unread';
import { judgeOperations, type StackToJudge } from '../../lib/guard/operations';
import type { MachineFilter } from '../../lib/maas';
import { refText, type ObjectRef } from '../../lib/model/object-ref';
import { openProject } from '../../lib/project/project';
import { judgeProject, type JudgedPlan } from '../../lib/workflows/apply';
import { Code, type Step } from '../laws/code';
import { blamed, stepsOf } from '../laws/converges';
import { Deck, MOVES, type Edit } from '../laws/draw';
import { Neighbours } from '../laws/neighbours';
import { Random } from '../laws/random';
import { simulatedMaas, Site } from '../laws/site';

const SEEDS = (process.env.NARROWING_SEEDS ?? 'narrow-1 narrow-2').split(' ');
const WITH_HOSTS =
  /^(zone|pool|tag|fabric|vlan|subnet|ipRange|reservedIp|userReservedIp|domain|dnsRecord|setting|machine|interface|link|deployment|device)\b/;

let site: Site;
let goBack: () => Promise<void>;
beforeAll(async () => {
  site = await Site.open(await simulatedMaas());
  await site.begin();
  goBack = site.bookmark();
});
afterAll(() => site.close());

const open = () => openProject(site.project.dir, site.toolchain.env);

/** Registers a machine that the project does not know for some of the hostnames and MACs that the steps give out. */
async function addRivals(random: Random, steps: Step[]) {
  for (const [index, { values: { hostname, mac } = {} }] of steps.entries()) {
    if ((hostname ?? mac) === undefined || !random.chance(50)) continue;
    const own = { architecture: 'amd64/generic', power_type: 'manual', commission: false };
    const mac_addresses = (!hostname && mac) || `02:02:00:00:00:${index.toString(16).padStart(2, '0')}`;
    // MAAS refuses a name or a MAC that a neighbour has taken already.
    await site.maas.api
      .post('machines/', {
        ...own,
        hostname: hostname ?? `rival-${index}`,
        mac_addresses,
      })
      .catch(() => undefined);
  }
}

/** Writes the edits, less those that the code's own checks refuse. */
async function writeValid(code: Code, drawn: Edit[]) {
  for (let edits = drawn; ;) {
    const edited = code.after(stepsOf(edits));
    edited.write(site.project);
    const { errors = [] } = (await site.project.run(['synth', '--json'])).json;
    if (errors.length === 0) return;
    const refused = errors.flatMap((error: any) => blamed(edits, edited, error));
    if (refused.length === 0) throw new Error(JSON.stringify(errors));
    edits = edits.filter((edit) => !refused.includes(edit));
  }
}

/** Each change of a plan as a plan of its own, so that no other change has its machines read. */
function apart({ stacks: [whole] }: JudgedPlan): [StackToJudge, ObjectRef[]][] {
  const none = { ...whole, changes: [], operations: [], plan: { ...whole.plan, output_changes: {} } };
  const { resources } = whole.stack.record;
  return [
    ...whole.changes
      .filter(({ action }) => action !== 'none')
      .map((change): any => [
        { ...none, changes: [change] },
        resources.filter(({ address }) => address === change.address),
      ]),
    ...whole.operations.flatMap((one): any =>
      one.op === 'write' ? [[{ ...none, operations: [one] }, [one.entry]]] : [],
    ),
  ];
}

/** The verdicts when only a change's own hosts were read, and once all that the guard asks for has been. */
async function judgeNarrowed(session: Session, whole: JudgedPlan, subject: StackToJudge, refs: ObjectRef[]) {
  const compare = () =>
    compareConcerned(
      session,
      { first: () => [], rest: (one) => hostsBehind(one, refs) },
      async () => whole.comparison.stateIndex,
    );
  const rounds = [];
  for (;;) {
    const comparison = await compare();
    const needs: MachineFilter[] = [];
    rounds.push(judgeOperations(comparison, subject, undefined, (filter) => needs.push(filter)));
    const lacking = notCovered(comparison.snapshot, needs);
    if (lacking.length === 0)
      return { first: rounds[0], last: rounds.at(-1), read: comparison.snapshot.machines.length };
    await session.readMore(lacking);
  }
}

test.each(SEEDS)('each change is rated as after a whole read (seed %s)', async (seed) => {
  await goBack();
  const random = new Random(seed);
  const before = await site.now();
  const moves = MOVES.filter(({ name }) => WITH_HOSTS.test(name));
  const drawn = new Deck(random, site.maas.can, moves).deal(before.code, 40);
  await new Neighbours(site.maas, random, before).crowd(stepsOf(drawn));
  await addRivals(random, stepsOf(drawn));
  await writeValid(before.code, drawn);

  const project = open();
  const whole = await withSession(project, { access: 'read' }, (session) => judgeProject(session, {}));
  const counts = { narrowed: 0, decidedByOthers: 0 };
  const decided: ObjectRef[] = [];
  for (const [subject, refs] of apart(whole)) {
    const expected = judgeOperations(whole.comparison, subject);
    const { first, last, read } = await withSession(project, { access: 'read' }, (session) =>
      judgeNarrowed(session, whole, subject, refs),
    );
    expect(last).toEqual(expected);
    if (read < whole.comparison.snapshot.machines.length) counts.narrowed++;
    if (JSON.stringify(first) === JSON.stringify(expected)) continue;
    counts.decidedByOthers++;
    decided.push(...refs);
  }
  expect(counts.narrowed).toBeGreaterThan(15);
  expect(counts.decidedByOthers).toBeGreaterThan(0);

  // The same from end to end, for a target whose verdict other machines decide and for two others.
  const changed = whole.report.changes.flatMap(({ kind, key }) => (kind && key ? { kind, key } : []));
  for (const ref of [...decided.slice(0, 1), ...random.shuffled(changed).slice(0, 2)]) {
    const request = { target: [refText(ref)] };
    const plan = (isWhole: boolean) =>
      withSession(open(), { access: 'read' }, async (session) => {
        if (isWhole) await session.snapshot();
        return (await judgeProject(session, request)).report;
      });
    expect(await plan(false)).toEqual(await plan(true));
  }
});
