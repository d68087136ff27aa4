/** The laws "It converges" and "The plan is the whole truth", for one batch of edits. */
import { rmSync } from 'node:fs';
import type { CliResult } from '../support';
import { machineOf, type Code, type Step } from './code';
import type { Edit } from './draw';
import type { HandEdit } from './hand-edits';
import type { Site } from './site';
import { shows, Truth, type Line, type Moment } from './truth';

/** What breaks a law, one line each. */
export class Broken extends Error {
  constructor(readonly problems: string[]) {
    super(problems.join('\n'));
  }
}

export interface Planned {
  /** The edits that are left in the files. */
  edits: Edit[];
  /** The others, which `check` or the guard turned down, and why. */
  refused: { edit: Edit; why: string }[];
  lines: Line[];
  notes: any[];
  /** The command that applies them. */
  command: string[];
}

export const stepsOf = (edits: Edit[]) => edits.flatMap(({ steps }) => steps);
const brief = ({ action, address, edits, reasons }: Line) =>
  `${action} ${address} ${edits.map((edit) => JSON.stringify(edit)).join(' ')} ${reasons.map(({ message }) => message).join('; ')}`;

export function failure(what: string, { exitCode, stdout, stderr }: Omit<CliResult, 'json'>) {
  const refused = exitCode === 3 && JSON.parse(stdout).changes.filter(({ allowed }: Line) => !allowed);
  const why = refused ? refused.map(brief).join('\n') : stderr.includes('error') ? stderr : stdout + stderr;
  return `${what} ended with ${exitCode}:\n${why.slice(-3000)}`;
}

/** The edits that a refusal is about: those of the object, or failing that those of its host, or of its kind. */
export function blamed(edits: Edit[], code: Code, { kind, key = '', address = '' }: Partial<Line>) {
  const host = kind && machineOf(code.get(kind, key));
  const tests: ((step: Step) => boolean)[] = [
    (step) => step.kind === kind && step.key === key,
    (step) => kind === 'deployment' && step.kind === 'machine' && step.key === key,
    (step) => step.kind === kind && address.includes(step.key.split('/').at(-1)!),
    (step) => step.op === 'remove' && (step.kind === kind || key.startsWith(`${step.key}/`)),
    (step) => !!host && step.key.split('/')[0] === host.key,
    (step) => step.kind === kind && 'type' in (step.values ?? {}),
  ];
  return (
    tests.map((test) => edits.filter(({ steps }) => steps.some(test))).find((found) => found.length > 0) ?? []
  );
}

/** Writes the edits into the files, and takes back each that is blocked, once `apply` has refused it too. */
export async function plan(site: Site, code: Code, drawn: Edit[]): Promise<Planned> {
  const { project, proxy } = site;
  const refused: Planned['refused'] = [];
  proxy.writes.length = 0;
  for (let edits = drawn; ;) {
    const edited = code.after(stepsOf(edits));
    edited.write(project);
    const result = await project.run(['plan', '--json']);
    const {
      changes = [],
      notes,
      errors = [],
    } = result.json as { changes?: Line[]; notes: any[]; errors?: any[] };
    const allow = changes.filter(({ allowed }) => !allowed).flatMap(({ address }) => ['--allow', address]);
    const command = ['apply', '--yes', '--json', ...allow];
    const blocked = changes.filter((line) => line.blocked);
    const applied = blocked.length > 0 ? await project.run(command) : undefined;
    if (applied && applied.exitCode !== 3) throw new Broken([failure('apply of a blocked plan', applied)]);
    if (proxy.writes.length > 0)
      throw new Broken([`a plan or a refused apply sent ${JSON.stringify(proxy.writes)}`]);
    if (blocked.length + errors.length === 0) return { edits, refused, lines: changes, notes, command };

    const refusals = [
      ...errors.map((error) => ({ subject: error, why: `invalid: ${error.message}` })),
      ...blocked.map((line) => ({
        subject: line,
        why: `blocked: ${line.reasons.find(({ blocks }) => blocks)!.message}`,
      })),
    ];
    const found = refusals.flatMap(({ subject, why }) =>
      blamed(edits, edited, subject).map((edit) => ({ edit, why })),
    );
    if (found.length === 0)
      throw new Broken([
        'refused for what no edit touched:',
        ...blocked.map(brief),
        ...errors.map((error) => JSON.stringify(error)),
      ]);
    refused.push(
      ...found.filter(({ edit }, index) => found.findIndex((other) => other.edit === edit) === index),
    );
    edits = edits.filter((edit) => !found.some((one) => one.edit === edit));
  }
}

const isAbout =
  ({ object, attribute }: HandEdit) =>
  (item: any) =>
    item.kind === object.kind && item.key === object.key && item.attribute === attribute;

/** What `drift` and `maastf plan` still find, apart from the hand edits. */
export async function leftOver({ project }: Site, byHand: HandEdit[] = []) {
  const [drift, again] = [await project.run(['drift', '--json']), await project.run(['plan', '--json'])];
  if (drift.exitCode === 1) return [failure('drift', drift)];
  if (again.exitCode === 1) return [failure('the next plan', again)];
  const isTheirs = (item: any) => byHand.some((edit) => isAbout(edit)(item));
  return [
    ...drift.json.findings
      .filter((one: any) => !isTheirs(one) || one.cause !== 'maas')
      .map((one: any) => `drift finds ${JSON.stringify(one)}`),
    ...byHand
      .filter((edit) => !drift.json.findings.some(isAbout(edit)))
      .map(({ object }) => `drift misses the hand edit of ${object.key}`),
    ...again.json.changes.map((line: Line) => `the next plan has ${brief(line)}`),
  ];
}

/** Plain OpenTofu has nothing to do, and a clone without state only imports. */
async function leftForOthers(site: Site) {
  const plain = await site.project.plainPlan();
  const clone = site.clone();
  const cloned = await clone.run(['plan', '--json']);
  rmSync(clone.dir, { recursive: true });
  const lines: Line[] = cloned.json.changes ?? [];
  return [
    ...(plain.exitCode === 0
      ? []
      : [
          `plain tofu plan ended with ${plain.exitCode}:\n${plain.all.replace(/^.*(Refreshing state|Read(ing| complete)).*\n/gm, '').slice(0, 4000)}`,
        ]),
    ...(cloned.exitCode === 1 ? [failure("a clone's plan", cloned)] : []),
    ...lines
      .filter(({ action, blocked }) => action !== 'import' || blocked)
      .map((line) => `a clone plans ${brief(line)}`),
  ];
}

/** Applies what was planned, and throws if either law is broken. */
export async function applyAndCheck(site: Site, before: Moment, planned: Planned, byHand: HandEdit[]) {
  const { edits, lines, notes, command } = planned;
  const applied = await site.project.run(command);
  if (applied.exitCode !== 0) throw new Broken([failure('apply', applied)]);
  const truth = new Truth(before, await site.now(), lines);
  const named = (all: Line[]) =>
    all
      .map(({ action, address }) => `${action} ${address}`)
      .sort()
      .join(', ');
  const problems = [
    ...(named(applied.json.changes) === named(lines)
      ? []
      : [`apply did ${named(applied.json.changes)}, and the plan had ${named(lines)}`]),
    ...truth.unshown().map((change) => `not in the plan: ${change}`),
    ...truth.unmet(stepsOf(edits)),
    ...byHand.flatMap((edit) => {
      const { kind, key } = edit.object;
      const touching = lines
        .filter((line) => line.kind === kind && line.key === key)
        // An update may come from elsewhere, such as a new name for what the object refers to.
        .filter((line) => line.action !== 'update' || shows(line, kind, edit.attribute));
      return [
        ...(notes.some(isAbout(edit))
          ? []
          : [`no note on the hand edit of ${kind} ${key}: ${edit.attribute}`]),
        ...touching.map((line) => `a hand edit of ${edit.attribute} made the plan ${brief(line)}`),
      ];
    }),
    ...(await leftOver(site, byHand)),
  ];
  // Plain OpenTofu would undo the hand edits, so they are taken into the code first.
  const pulled = byHand.length > 0 ? await site.project.run(['pull']) : undefined;
  if (pulled && pulled.exitCode !== 0) problems.push(failure('pull', pulled));
  problems.push(...(await leftForOthers(site)));
  if (problems.length > 0) throw new Broken(problems);
}
