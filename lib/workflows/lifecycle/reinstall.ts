import pLimit from 'p-limit';
import {
  debtAt,
  debtsOf,
  hasReached,
  STAGES,
  type Installation,
  type LifecycleDebt,
  type Stage,
} from '../../engine/lifecycle-operations';
import type { Operation } from '../../engine/operations';
import { groupSeries } from '../../inventory/group-series';
import { MaasError, type MaasClient, type RawMachine } from '../../maas';
import { groupBy } from '../../model/group-by';
import { DEPLOYED } from '../../model/management';
import { refText } from '../../model/object-ref';
import type { Project } from '../../project/project';
import type { FileEdit } from '../../project/record';
import { deploymentsOn, type Chosen } from './hosts';
import { deploymentFor, installationOf, isSameSeries, whatItWas } from './installation';
import { runLifecycle, type Context, type LifecycleReport, type LifecycleRequest } from './run';

export interface ReinstallRequest extends LifecycleRequest {
  readonly series?: string;
  /** How many hosts may be down at once. @default 1 */
  readonly batch?: number;
  readonly before?: string;
  readonly after?: string;
}

/** One host of a roll. */
interface Rolled extends Chosen {
  readonly raw: RawMachine;
  readonly installation: Installation;
  /** What the journal has from a run that did not finish. */
  readonly debts: readonly LifecycleDebt[];
  /** That run installed another series than is wanted now, so it counts for nothing. */
  readonly startsOver: boolean;
  readonly opening: LifecycleDebt;
}

function rolled({ comparison }: Context, chosen: Chosen, raw: RawMachine, asked?: string): Rolled {
  const earlier = debtsOf(comparison.journal, chosen.host);
  const isUntouched = !hasReached(earlier, 'releasing');
  const first = earlier.findLast(({ was }) => was);
  const was = (!isUntouched && first?.was) || whatItWas(comparison, raw);
  const opening = { ...debtAt(chosen.host, 'waiting'), series: asked ?? first?.series, was };
  const installation = installationOf(comparison, chosen, raw, opening);
  const series = installation.form.distro_series?.toString();
  const startsOver =
    hasReached(earlier, 'installing') &&
    raw.status_name === DEPLOYED &&
    series !== undefined &&
    !isSameSeries(series, raw.distro_series ?? '');
  return { ...chosen, raw, installation, debts: startsOver ? [] : earlier, startsOver, opening };
}

/** Hosts that are down already come first, so that no other goes down before they are back. A batch has one zone. */
function batchesOf(hosts: readonly Rolled[], size: number): Rolled[][] {
  const isDown = ({ debts }: Rolled): boolean => hasReached(debts, 'releasing');
  const furthest = ({ debts }: Rolled): number =>
    Math.max(-1, ...debts.map(({ stage }) => STAGES.indexOf(stage)));
  const down = hosts.filter(isDown).sort((a, b) => furthest(b) - furthest(a));
  return [down, hosts.filter((host) => !isDown(host))]
    .flatMap((part) => [...groupBy(part, ({ raw }) => raw.zone?.name).values()])
    .flatMap((zone) =>
      Array.from({ length: Math.ceil(zone.length / size) }, (_, index) =>
        zone.slice(index * size, (index + 1) * size),
      ),
    );
}

function batchOperations(
  { comparison }: Context,
  batch: readonly Rolled[],
  { before, after }: ReinstallRequest,
): Operation[] {
  const command = (one: Rolled, name: string, text: string | undefined, reaches?: Stage): Operation[] => {
    const { ip, role } = one.machine.attrs;
    const isDue = text !== undefined && !(reaches && hasReached(one.debts, reaches));
    return isDue ? [{ op: 'runCommand', host: one.host, name, command: text, ip, role, reaches }] : [];
  };
  const isUp = ({ raw, debts }: Rolled): boolean =>
    raw.status_name === DEPLOYED && !hasReached(debts, 'installing');
  const uninstalled = batch.filter(({ debts }) => !hasReached(debts, 'installed'));
  const installing: Operation[] = [
    { op: 'release', hosts: uninstalled.map(({ host }) => host), erase: false },
    { op: 'install', hosts: uninstalled.map(({ installation }) => installation), live: comparison.live },
  ];
  return [
    ...batch.filter(isUp).flatMap((one) => command(one, '--before', before)),
    ...(uninstalled.length > 0 ? installing : []),
    ...batch.flatMap((one) =>
      command(one, 'afterDeploy', deploymentFor(comparison, one).attrs.afterDeploy, 'configured'),
    ),
    ...batch.flatMap((one) => command(one, '--after', after, 'done')),
  ];
}

/** The edits after which the code installs what the hosts now run. A group's default changes if all that use it were rolled. */
function seriesEdits(
  { comparison }: Context,
  hosts: readonly Rolled[],
): { operations: Operation[]; remarks: string[] } {
  const { declared, live, inventory, project } = comparison;
  const behind = hosts.flatMap((one) => {
    const [{ series }, { series: written }] = [one.opening, deploymentFor(comparison, one).attrs];
    return series !== undefined && written !== undefined && !isSameSeries(series, written)
      ? [{ ...one, series }]
      : [];
  });
  const defaults = inventory && behind.length > 0 ? groupSeries(project.dir) : new Map<string, string>();
  const [operations, remarks, edits]: [Operation[], string[], FileEdit[]] = [[], [], []];
  for (const [group, members] of groupBy(behind, ({ machine }) => machine.attrs.group)) {
    const [{ series }] = members;
    const takesDefault = ({ attrs }: Chosen['machine']): boolean =>
      attrs.group === group && attrs.deploy?.series === defaults.get(group);
    const hasIt = ({ key }: Chosen['machine']): boolean =>
      members.some((one) => one.host.key === key && one.series === series) ||
      isSameSeries(live.get('machine', key)?.attrs.os ?? series, series);
    const isWhole = defaults.has(group) && declared.all('machine').filter(takesDefault).every(hasIt);
    if (isWhole) operations.push({ op: 'setGroupSeries', groups: [group], series });
    for (const one of members) {
      const { machine, host } = one;
      const [written] = deploymentsOn(comparison, host);
      // A kernel belongs to a release.
      const { kernel, ...deploy } = deploymentFor(comparison, one).attrs;
      const [kind, key] = written ? (['deployment', written.key] as const) : (['machine', host.key] as const);
      if (kernel !== undefined)
        remarks.push(
          `${host.hostname} gets the kernel of ${one.series}, and not ${kernel}: change kernel in the code.`,
        );
      if (isWhole && !written && takesDefault(machine)) continue;
      if (inventory?.sourceOf(kind, key)?.format !== 'yaml' || written?.attrs.count !== undefined)
        remarks.push(
          `The code says ${deploy.series} for ${host.hostname}: change it to ${one.series}, or the next reinstall goes back.`,
        );
      else if (written) edits.push({ op: 'set', kind, key, attribute: 'series', value: one.series });
      else
        edits.push({
          op: 'set',
          kind,
          key,
          attribute: 'deploy',
          value: { ...machine.attrs.deploy, series: one.series },
        });
    }
  }
  return { operations: [...operations, { op: 'record', edits }], remarks };
}

/** Why MAAS cannot switch each host, by system id. It asks every BMC for its state. */
async function powerFaults(client: MaasClient, hosts: readonly Rolled[]): Promise<Map<string, string>> {
  const limit = pLimit(4);
  const faults = new Map<string, string>();
  const ask = async ({ system_id: id }: RawMachine): Promise<void> => {
    try {
      const { state } = await client.get<{ state: string }>(`machines/${id}/?op=query_power_state`);
      if (state === 'error') faults.set(id, 'its BMC answers with an error');
    } catch (error) {
      if (!(error instanceof MaasError) || error.status === undefined) throw error;
      faults.set(id, error.problems[0].message);
    }
  };
  await Promise.all(
    hosts
      .filter(({ raw }) => raw.power_type && raw.power_type !== 'manual')
      .map(({ raw }) => limit(ask, raw)),
  );
  return faults;
}

/** Installs running hosts again, a batch at a time, with the names, addresses and layouts that they have. */
export function reinstall(project: Project, request: ReinstallRequest): Promise<LifecycleReport> {
  return runLifecycle(project, request, 'reinstall', async (context) => {
    const { session, comparison, stacks, chosen } = context;
    const isDue = ({ host, raw, isNamed }: Chosen): boolean =>
      isNamed || raw?.status_name === DEPLOYED || debtsOf(comparison.journal, host).length > 0;
    const due = chosen.filter(isDue);
    const hosts = due.flatMap((one) => (one.raw ? rolled(context, one, one.raw, request.series) : []));
    const waiting = hosts.filter(({ debts }) => !hasReached(debts, 'done'));
    const batches = batchesOf(waiting, request.batch ?? 1);
    const series = seriesEdits(context, hosts);
    const returning = hosts.filter(({ machine }) => machine.attrs.released);
    const unmarks = returning.map(({ host: { key } }): FileEdit => ({
      op: 'set',
      kind: 'machine',
      key,
      attribute: 'released',
      value: undefined,
    }));
    const only = new Set(
      returning.flatMap(({ host: { key } }) => [
        refText({ kind: 'machine', key }),
        refText({ kind: 'deployment', key }),
      ]),
    );
    const operations: Operation[] = [
      { op: 'closeLifecycle', hosts: hosts.filter(({ startsOver }) => startsOver).map(({ host }) => host) },
      { op: 'record', edits: [], owes: hosts.map(({ opening }) => opening) },
      ...batches.flatMap((batch) => batchOperations(context, batch, request)),
      { op: 'recordResults', stacks, applied: [], always: true },
      ...series.operations,
      { op: 'record', edits: unmarks },
      ...(returning.length > 0 ? [{ op: 'import', mode: 'refresh', takeOver: [], only } as const] : []),
      { op: 'closeLifecycle', hosts: hosts.map(({ host }) => host) },
    ];
    const ids = new Set(hosts.map(({ host }) => host.id));
    const others = comparison.journal
      .all('lifecycle')
      .filter(({ task, id }) => task === 'reinstall' && !ids.has(id));
    const leftDown = [...groupBy(others, ({ key }) => key)].filter(
      ([key, debts]) =>
        hasReached(debts, 'releasing') && comparison.live.get('machine', key)?.attrs.status !== DEPLOYED,
    );
    const uninstalled = waiting.filter(({ debts }) => !hasReached(debts, 'installed'));
    return {
      operations,
      hosts: due.map(({ host }) => host),
      images: await session.client.get('boot-resources/'),
      powerFaults: await powerFaults(session.client, uninstalled),
      remarks: [
        ...chosen
          .filter((one) => !isDue(one))
          .map(
            ({ host, raw }) => `${host.hostname} is ${raw?.status_name ?? 'not in MAAS'}, and is left alone.`,
          ),
        ...leftDown.map(
          ([key]) => `${key} is still down from an unfinished reinstall, and is not among these hosts.`,
        ),
        ...series.remarks,
      ],
    };
  });
}
