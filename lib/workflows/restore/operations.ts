import type { Operation } from '../../engine/operations';
import { unlinkedAddresses } from '../../engine/restore/addresses';
import { editsOf, isMissing, isWritable, type RestoreContext } from '../../engine/restore/context';
import { isIdle } from '../../engine/restore/hosts';
import type { Begin, HostStep, PutObject, RestoreStep } from '../../engine/restore/operations';
import { needsNewRecord } from '../../engine/restore/wiring';
import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { RestorePhase } from '../../model/kind';
import { KINDS, restoredIn } from '../../model/kinds';
import { refOf } from '../../model/object-ref';

export interface RefillOptions {
  /** Commissions the machines that were idle, which boots them. */
  readonly commission?: boolean;
  /** For how many seconds an optional object that MAAS refuses is tried again. @default 30 */
  readonly retryFor?: number;
}

const RETRY_SECONDS = 30;

/** The phases whose objects no running host needs. */
export const OPTIONAL_PHASES: readonly RestorePhase[] = ['users', 'devices', 'beforeDhcp', 'afterDhcp'];

const asOperations = (steps: readonly RestoreStep[]): Operation[] =>
  steps.map((step) => ({ op: 'restore', ...step }));

/** A relay needs the VLAN that it leads to to be served, and a domain stays the default until another is. */
function rank(entry: Entry): number {
  if (entry.kind === 'dhcp') return Number(entry.attrs.relay !== undefined);
  return entry.kind === 'domain' ? Number(!entry.attrs.isDefault) : 0;
}

/** The writes of one phase, for those of its objects that pass `isChosen`. */
function objectSteps(
  context: RestoreContext,
  phase: RestorePhase,
  isChosen = (entry: Entry): boolean => isWritable(context, entry),
): PutObject[] {
  const optional = OPTIONAL_PHASES.includes(phase);
  return restoredIn(phase)
    .flatMap((kind) => context.wanted.all(kind).sort((a, b) => rank(a) - rank(b)))
    .filter(isChosen)
    .flatMap((entry): PutObject[] => {
      if (isMissing(context, entry)) return [{ action: 'create', ...refOf(entry), optional }];
      const lacksAddresses = entry.kind === 'device' && unlinkedAddresses(context, entry).length > 0;
      const attributes = [...editsOf(context, entry), ...(lacksAddresses ? ['ips'] : [])];
      return attributes.length > 0 ? [{ action: 'update', ...refOf(entry), attributes, optional }] : [];
    });
}

/** The writes to MAAS, in the one order in which no running host is disturbed. */
export function refillOperations(
  begin: Pick<Begin, 'context' | 'contextOf'>,
  { commission, retryFor = RETRY_SECONDS }: RefillOptions = {},
): Operation[] {
  const { context } = begin;
  const { wanted, live, running } = context;
  const machines = wanted.all('machine').filter((machine) => isWritable(context, machine));
  const phase = (name: RestorePhase): PutObject[] => objectSteps(context, name);
  const each = (action: HostStep['action'], chosen = machines): HostStep[] =>
    chosen.map(({ key }) => ({ action, key }));
  const settle = { action: 'settle' } as const;
  const stop = (before: string): RestoreStep => ({ action: 'stopIfRefused', before });

  return asOperations([
    { action: 'begin', ...begin, addsTag: !context.isUnderWay },
    ...phase('fabrics'),
    settle,
    ...phase('beforeMachines'),
    ...phase('users'),
    settle,
    // A running host can be wired only once, so all that it needs must be there.
    stop('the machines'),

    ...machines.map((machine): RestoreStep => {
      const { key } = machine;
      const earlier = live.get('machine', key) && (needsNewRecord(context, machine) ? 'replaced' : 'kept');
      return { action: 'register', key, running: running.has(key), earlier };
    }),
    settle,
    { action: 'tagMachines' },
    // One at a time, so that at most one host is ever marked broken.
    ...each('wire'),
    settle,
    ...each('complete'),
    // What follows would take the addresses of a host that is still missing, and DHCP would enlist it.
    stop('turning DHCP on'),

    ...phase('devices'),
    settle,
    ...phase('afterMachines'),
    ...phase('beforeDhcp'),
    { action: 'holdAddresses' },
    stop('turning DHCP on'),
    ...each(
      'lock',
      machines.filter(({ attrs }) => attrs.locked),
    ),
    ...phase('dhcp'),

    ...phase('afterDhcp'),
    settle,
    { action: 'retry', seconds: retryFor },
    stop('writing the new ids'),
    ...each('commission', commission ? machines.filter((machine) => isIdle(context, machine)) : []),
    stop('writing the new ids'),
  ]);
}

/** Makes the project and its state describe the MAAS that was refilled. */
export function adoptOperations(declared: Estate): Operation[] {
  const takeOver = declared.entries().filter(({ kind }) => !KINDS[kind].importId);
  return [
    { op: 'restore', action: 'recordIds' },
    { op: 'import', mode: 'adopt', takeOver },
    // What is lost counts as MAAS's doing, so that the next apply does not try to make it.
    { op: 'saveBaseline', agreeToAll: true, afterRestore: true },
    { op: 'restore', action: 'end' },
  ];
}

/** Tries again the objects that a finished restore left. It gives no operations if there is nothing to write. */
export function leftoverOperations(
  begin: Pick<Begin, 'context' | 'contextOf'>,
  isLeftover: (entry: Entry) => boolean,
  { retryFor = RETRY_SECONDS }: RefillOptions,
): Operation[] {
  const phases: RestorePhase[] = ['beforeMachines', 'afterMachines', ...OPTIONAL_PHASES];
  const steps = phases
    .flatMap((phase) => objectSteps(begin.context, phase, isLeftover))
    .map((step) => ({ ...step, optional: true }));
  if (steps.length === 0) return [];
  return [
    ...asOperations([
      { action: 'begin', ...begin, addsTag: false },
      ...steps,
      { action: 'settle' },
      { action: 'retry', seconds: retryFor },
      { action: 'recordIds', only: steps },
    ]),
    { op: 'import', mode: 'refresh', takeOver: steps.filter(({ kind }) => !KINDS[kind].importId) },
    { op: 'saveBaseline' },
  ];
}
