/**
 * The law "It resumes". One command is run again and again, and each write that an undisturbed run makes goes
 * wrong the first time that it is sent. So a batch with N writes costs about N runs, not 2N and N rewinds.
 */
import execa from 'execa';
import { CONTROL_FIELDS } from '../../lib/model/entry';
import { KINDS } from '../../lib/model/kinds';
import type { Fault, Write } from '../support/fault-proxy';
import { Broken, failure, leftOver, plan, stepsOf, type Planned } from './converges';
import type { Edit } from './draw';
import { withoutIds } from './replies';
import type { Site } from './site';

export const FAULTS = ['fail', 'lose', 'kill'] as const;
export type FaultName = (typeof FAULTS)[number];

export interface Resumed extends Pick<Planned, 'edits' | 'refused'> {
  writes: number;
  /** How many of those writes met each fault. */
  faults: Partial<Record<FaultName, number>>;
}

const exactly = ({ method, path, form }: Write) =>
  `${method} ${path} ${new URLSearchParams(form.toSorted())}`;

/** The same for one write in two runs, in which new objects get other ids, and users other random passwords. */
function signature({ method, path, form }: Write) {
  const anyId = (text: string) => text.replace(/^(\d+|(?!law)[a-z\d]{6}|[a-f\d-]{36})$/, '*');
  const fields = form.map(([name, value]) => `${name}=${anyId(value)}`).sort();
  return `${method} ${path.split('/').map(anyId).join('/')} ${fields.join('&')}`;
}

/** MAAS and the inventory, with ids only there or not there. */
async function outcome(site: Site) {
  const { code, objects } = await site.now();
  const written = code.all().flatMap(({ kind, key, data }) =>
    Object.keys({ ...CONTROL_FIELDS, ...KINDS[kind].fields })
      .filter((name) => name in data)
      .map(
        (name) =>
          `the code of ${kind} ${key}: ${name} ${/^(id|created)$/.test(name) ? '' : JSON.stringify(data[name])}`,
      ),
  );
  // The simulator numbers the disks that commissioning finds in the order in which it finds them.
  return [...withoutIds(objects), ...written].map((line) => line.replace(/wwn-0x\w+/, 'wwn'));
}

/** Runs `maastf` in a process group of its own, which `kill` ends with all that it started. */
function startChild({ toolchain, project }: Site, command: string[]) {
  const child = execa('maastf', command, {
    cwd: project.dir,
    env: toolchain.env,
    extendEnv: false,
    detached: true,
    reject: false,
    stdin: 'ignore',
  });
  let isKilled = false;
  const kill = () => {
    if (!isKilled) process.kill(-child.pid!, 'SIGKILL');
    isKilled = true;
  };
  return { child, kill };
}

/** Runs the command until a run meets no fault. Takes out of `waiting` the writes that met one. */
async function runWithFaults(
  site: Site,
  command: string[],
  name: FaultName,
  waiting: string[],
  history: string[],
) {
  const { proxy, project } = site;
  const met = new Set<string>();
  for (;;) {
    const earlier = met.size;
    const started = name === 'kill' ? startChild(site, command) : undefined;
    proxy.faultFor = (write): Fault | undefined => {
      const place = waiting.indexOf(signature(write));
      if (place < 0 || met.has(exactly(write))) return undefined;
      waiting.splice(place, 1);
      met.add(exactly(write));
      const fault = name === 'fail' ? 'fail' : met.size % 2 === 0 ? 'timeout' : 'drop';
      history.push(`${started ? 'kill' : fault} at ${exactly(write).slice(0, 200)}`);
      return started?.kill ?? fault;
    };
    const result = await (started?.child ?? project.run(command));
    await proxy.settle();
    proxy.faultFor = undefined;
    history.push(`  the run ended with ${result.exitCode ?? 'SIGKILL'}`);
    // A run may get over a fault by itself.
    if (result.exitCode === 0) return;
    if (met.size === earlier) throw new Broken([failure('the same command', result)]);
  }
}

export async function checkResuming(
  site: Site,
  drawn: Edit[],
  faults: readonly FaultName[],
): Promise<Resumed> {
  const rewind = site.bookmark();
  const { edits, refused, command } = await plan(site, (await site.now()).code, drawn);
  const undisturbed = await site.project.run(command);
  if (undisturbed.exitCode !== 0) throw new Broken([failure('the undisturbed apply', undisturbed)]);
  const writes = site.proxy.writes.map(signature);
  const wanted = await outcome(site);

  const resumed: Resumed = { edits, refused, writes: writes.length, faults: {} };
  for (const name of faults) {
    const waiting = [...writes];
    // Getting over one fault can make a later write needless. That write gets another go from the start.
    for (let left = Infinity; waiting.length > 0 && waiting.length < left;) {
      left = waiting.length;
      await rewind();
      (await site.now()).code.after(stepsOf(edits)).write(site.project);
      const history: string[] = [];
      try {
        await runWithFaults(site, command, name, waiting, history);
        const found = await outcome(site);
        const problems = [
          ...wanted.filter((line) => !found.includes(line)).map((line) => `only when undisturbed: ${line}`),
          ...found.filter((line) => !wanted.includes(line)).map((line) => `only after faults: ${line}`),
          ...(await leftOver(site)),
        ];
        if (problems.length > 0) throw new Broken(problems);
      } catch (error) {
        throw error instanceof Broken ? new Broken([...error.problems, 'after:', ...history]) : error;
      }
    }
    if (waiting.length > 0) throw new Broken([`no run with "${name}" sent these writes:`, ...waiting]);
    resumed.faults[name] = writes.length;
  }
  return resumed;
}
