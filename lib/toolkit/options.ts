import type { PlanReport } from '../workflows/apply/plan';
import type { RestorePlan } from '../workflows/restore';

/** Something that happened while a function ran. It holds no secret. */
export type ToolkitEvent =
  /** The present step. The next one takes its place. */
  | { readonly type: 'progress'; readonly message: string }
  /** A line that a person should see beside the result. */
  | { readonly type: 'notice'; readonly message: string }
  /** A host's status has changed during a long wait. */
  | { readonly type: 'status'; readonly hostname: string; readonly status: string };

/** What every function takes. The other options are the flags of the command with the same name. */
export interface ToolkitOptions {
  /** @default - the working directory */
  readonly projectDir?: string;
  /**
   * The whole environment: MAAS's URL and key, secret variables, and what OpenTofu needs, such as `PATH`.
   * @default process.env
   */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** @default - all stacks */
  readonly stack?: string;
  /** Stops the work, which then rejects with an error named `AbortError`. The same call goes on from there. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: ToolkitEvent) => void;
}

export interface DiscoverOptions extends ToolkitOptions {
  readonly pools?: readonly string[];
  readonly zones?: readonly string[];
  readonly tags?: readonly string[];
  /** `*` stands for any text. */
  readonly hostnames?: readonly string[];
  /** Kinds of object, such as `subnet`. */
  readonly kinds?: readonly string[];
  /** The parts of the machines to manage too: `interfaces`, `storage` or `os`. */
  readonly manage?: readonly string[];
  /** Saves BMC passwords in the git-ignored `maas.secrets.json`. */
  readonly saveSecrets?: boolean;
  /** @default - `typescript` in an app that was generated, and else `yaml` */
  readonly language?: 'yaml' | 'typescript';
}

export interface AdoptOptions extends DiscoverOptions {
  /** The path of a state of other code, from the project. Exactly the objects that it manages are adopted. */
  readonly fromState?: string;
  /** Accepts this MAAS although it has none of the controllers that the project knows. */
  readonly rebind?: boolean;
}

export interface DriftOptions extends ToolkitOptions {
  /** Adds who and when to each finding, where MAAS's events say so. */
  readonly blame?: boolean;
}

export interface PullOptions extends ToolkitOptions {
  /** Names of objects, each with what is nested in it. @default - all */
  readonly keys?: readonly string[];
  /** Also undoes the edits to the code that were never applied. */
  readonly all?: boolean;
  readonly dryRun?: boolean;
}

export interface ChangeOptions extends ToolkitOptions {
  /** Names of objects, groups and patterns whose changes may go ahead though they are not safe. */
  readonly allow?: readonly string[];
  /** Names of objects that get the code's values, whatever was changed in MAAS. */
  readonly push?: readonly string[];
  /** Names of what was released or deleted, and is to be made again. */
  readonly rebuild?: readonly string[];
  /** Names of the only objects to change, with what they need. @default - all */
  readonly target?: readonly string[];
}

export interface PlanOptions extends ChangeOptions {
  /** The path of what `tofu show -json` printed, from the project. That plan is judged in place of the project's. */
  readonly fromJson?: string;
}

export interface ApplyOptions extends ChangeOptions {
  /** Sees the judged plan before anything is written. It is not asked about an empty or a refused plan. */
  approve(plan: PlanReport): boolean | Promise<boolean>;
}

export interface RestoreCheckOptions extends ToolkitOptions {
  /** Marks no host broken, so that each keeps an owner. Its NICs then wait for its own hardware report. */
  readonly keepOwner?: boolean;
}

export interface RestoreOptions extends RestoreCheckOptions {
  readonly dryRun?: boolean;
  /** Goes ahead although MAAS holds other machines, which are left alone. */
  readonly merge?: boolean;
  /** Lets a host come back with no OS recorded if MAAS lacks its image. */
  readonly withoutOs?: boolean;
  /** Commissions the machines that were idle, which boots them. */
  readonly commission?: boolean;
  /** Restores into a spare MAAS with no real power settings and no DHCP, and changes nothing in the project. */
  readonly rehearse?: boolean;
  /** For how many seconds what MAAS refuses is tried again. */
  readonly retryFor?: number;
  /** Sees the plan before anything is written. It is not asked in a dry run. */
  approve(plan: RestorePlan): boolean | Promise<boolean>;
}
