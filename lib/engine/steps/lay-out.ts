import pLimit from 'p-limit';
import { layOut, MaasError } from '../../maas';
import { meetsConstraints } from '../../model/deployment-sets';
import { UserError, type Problem } from '../../model/problem';
import { some } from '../../model/some';
import type { Run } from '../execute';
import { fitLayout, misfitProblem } from '../layouts';
import { liftGate } from '../layouts/gate';
import { factsDebt, type LayOutOperation } from '../lifecycle-operations';
import { beforeWritingMaas, readTarget } from './api';

/** A region has about four workers, and other people use it too. */
const PARALLEL_HOSTS = 2;

/** A host that cannot be laid out holds back only its own deployment, and those that might take it. */
export async function layOutHosts(run: Run, operation: LayOutOperation): Promise<void> {
  const { session, results } = run;
  const { stack, hosts, misfits, deployments } = operation;
  const target = await readTarget(run);
  const [snapshot, { expected, locate }] = [await session.snapshot(), await session.project.load()];
  const { live } = target;
  const raws = new Map(snapshot.machines.map((raw) => [raw.system_id, raw]));
  const problems: Problem[] = [];
  /** The keys of the machines that have a layout and are not laid out by it. */
  const unfit = new Set<string>();

  const layOutOne = async (key: string): Promise<void> => {
    const [machine, raw] = [expected.get('machine', key), raws.get(live.get('machine', key)?.id ?? '')];
    if (machine?.attrs.layout === undefined) return;
    const fit = raw && fitLayout({ expected, live, snapshot }, machine, raw);
    if (fit && 'layout' in fit && !fit.pending) return;
    unfit.add(key);
    if (!raw || !fit || !(hosts.includes(key) || misfits.includes(key))) return;
    if ('misfit' in fit) return void problems.push(misfitProblem(machine, fit.misfit));
    if (!hosts.includes(key)) return;
    session.options.signal?.throwIfAborted();
    session.options.onProgress?.(`Laying out ${raw.hostname}`);
    run.journal.add([factsDebt({ key, stack: stack.name })]);
    beforeWritingMaas(run);
    try {
      await layOut(target, raw.system_id, fit.layout);
      unfit.delete(key);
    } catch (error) {
      if (!(error instanceof UserError || error instanceof MaasError)) throw error;
      problems.push(...error.problems.map((problem) => ({ ...problem, kind: 'machine', key })));
    }
  };
  const limit = pLimit(PARALLEL_HOSTS);
  const outcomes = await Promise.allSettled(expected.all('machine').map(({ key }) => limit(layOutOne, key)));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

  for (const { address, key, machine } of deployments) {
    const wanted = expected.get('deployment', key)?.attrs ?? {};
    const couldTake = (hostKey: string): boolean => {
      const host = live.get('machine', hostKey);
      if (machine !== undefined || host?.attrs.status !== 'Ready') return hostKey === machine;
      const hasTag = (tag: string): boolean =>
        raws.get(host.id ?? '')?.tag_names?.includes(live.get('tag', tag)?.attrs.name ?? tag) === true;
      return meetsConstraints(wanted, host, hasTag);
    };
    const inTheWay = [...unfit].filter(couldTake);
    if (inTheWay.length === 0) stack.workspace.edit((config) => liftGate(config, address));
    else run.heldBack.set(stack.name, [...(run.heldBack.get(stack.name) ?? []), address]);
    if (inTheWay.length === 0 || problems.some((problem) => problem.key === machine)) continue;
    const message = `it was not installed, because it could get ${some(inTheWay)} without its layout`;
    problems.push({
      kind: 'deployment',
      key,
      message,
      remedy: 'run maastf apply again once that is laid out',
    });
  }
  results.leftUndone.push(...problems.map(locate));
}
