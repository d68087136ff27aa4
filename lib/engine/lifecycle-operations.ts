// The operations that lay hosts out, release them and install them.
import type { Form } from '../maas';
import type { Estate } from '../model/estate';
import type { HostLayout } from '../model/host-layout';
import type { ObjectRef } from '../model/object-ref';
import type { OpenStack } from './session';
import type { Debt, Journal } from './journal';

/** How far a host has come, in order. A release ends at `released`. */
export const STAGES = [
  'waiting',
  'releasing',
  'released',
  'installing',
  'installed',
  'configured',
  'done',
] as const;
export type Stage = (typeof STAGES)[number];

/** An address that MAAS gave a host by itself, and takes back at a release. */
export interface AutomaticAddress {
  readonly nic: string;
  readonly subnetId: number;
  readonly ip: string;
  readonly isGateway: boolean;
}

/** A lifecycle command has brought a host to a stage. A host's debts pile up, and the furthest counts. */
export interface LifecycleDebt extends ObjectRef {
  readonly type: 'lifecycle';
  readonly stack: string;
  /** An erase is that of a release or of a decommissioning. */
  readonly task: 'reinstall' | 'erase';
  readonly id: string;
  readonly stage: Stage;
  /** With `waiting`: what a release makes MAAS forget, and the `--series` of the roll. */
  readonly was?: {
    readonly os?: string;
    readonly ephemeral?: boolean;
    readonly hardwareSync?: boolean;
    readonly addresses: readonly AutomaticAddress[];
  };
  readonly series?: string;
}

/** One host of a lifecycle command. */
export interface Host {
  readonly key: string;
  readonly id: string;
  readonly hostname: string;
  readonly stack: string;
  readonly task: LifecycleDebt['task'];
}

export function debtAt({ key, id, stack, task }: Host, stage: Stage): LifecycleDebt {
  return { type: 'lifecycle', kind: 'machine', key, stack, task, id, stage };
}

export const debtsOf = (journal: Journal, { id, task }: Host): LifecycleDebt[] =>
  journal.all('lifecycle').filter((debt) => debt.id === id && debt.task === task);

export const hasReached = (debts: readonly LifecycleDebt[], stage: Stage): boolean =>
  debts.some((debt) => STAGES.indexOf(debt.stage) >= STAGES.indexOf(stage));

/** The debt that has `recordResults` write down a host's status, system and parts. */
export const factsDebt = ({ key, stack }: Pick<Host, 'key' | 'stack'>): Debt => ({
  type: 'host',
  kind: 'machine',
  key,
  stack,
});

/** Fits each host's layout to what commissioning found, lays it out, and then lets OpenTofu install. */
export interface LayOutOperation {
  readonly op: 'layOut';
  readonly stack: OpenStack;
  /** The keys of the machines. */
  readonly hosts: readonly string[];
  /** Those that the plan found not to fit. They are only reported. */
  readonly misfits: readonly string[];
  /** The deployments that follow. One without a `machine` takes any host that meets its constraints. */
  readonly deployments: readonly {
    readonly address: string;
    readonly key: string;
    readonly machine?: string;
  }[];
}

/** Runs a shell command on this computer for one host, with the host's facts in its environment. */
export interface RunCommandOperation {
  readonly op: 'runCommand';
  readonly host: Host;
  /** What the user calls it, such as `--after`. */
  readonly name: string;
  readonly command: string;
  readonly ip?: string;
  readonly role?: string;
  /** The stage that the host has reached once it succeeds. */
  readonly reaches?: Stage;
}

/** Releases hosts, and waits for them. It passes over those that an earlier run has taken further. */
export interface ReleaseOperation {
  readonly op: 'release';
  readonly hosts: readonly Host[];
  readonly erase: boolean;
}

export interface Installation extends Host {
  /** The form of MAAS's `deploy`. */
  readonly form: Form;
  readonly layout?: HostLayout;
  readonly addresses: readonly AutomaticAddress[];
}

/** Lays released hosts out, gives them back their addresses, deploys them, and waits for them. */
export interface InstallOperation {
  readonly op: 'install';
  readonly hosts: readonly Installation[];
  /** It has the ids of the VLANs and subnets. */
  readonly live: Estate;
}

/** Deletes a machine, or an object that names it, by its id. */
export interface DeleteOperation {
  readonly op: 'deleteWithHost';
  readonly host: Host;
  readonly object: ObjectRef;
  readonly live: Estate;
}

/** Changes `deploy.series` in the defaults of groups. */
export interface GroupSeriesOperation {
  readonly op: 'setGroupSeries';
  readonly groups: readonly string[];
  readonly series: string;
}

/** Strikes out what the journal has on these hosts from lifecycle commands. */
export interface CloseOperation {
  readonly op: 'closeLifecycle';
  readonly hosts: readonly Host[];
}

export type LifecycleOperation =
  | LayOutOperation
  | RunCommandOperation
  | ReleaseOperation
  | InstallOperation
  | DeleteOperation
  | GroupSeriesOperation
  | CloseOperation;
