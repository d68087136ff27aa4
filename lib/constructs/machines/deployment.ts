import type { Construct } from 'constructs';
import { furtherMembers } from '../../model/deployment-sets';
import type { Entry } from '../../model/entry';
import { declare } from '../declare';
import { describe, omitted } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IResourcePool } from '../organisation/resource-pool';
import type { ITag } from '../organisation/tag';
import type { IZone } from '../organisation/zone';
import type { IMachine } from './machine';

/** What to install. Later changes are ignored, as each would release the host and wipe it. */
export interface DeployOptions {
  /**
   * The release, such as `noble`.
   * @default - MAAS's default
   */
  readonly series?: string;
  /**
   * The kernel, such as `hwe-24.04`.
   * @default - the release's own
   */
  readonly kernel?: string;
  /**
   * cloud-init user data. It is stored in state, so keep secrets out.
   * @default - none
   */
  readonly userData?: string;
  /**
   * A file that holds the user data, relative to the project.
   * @default - none
   */
  readonly userDataFile?: string;
  /**
   * A file of user data in which `<% name %>` is filled in for each host, or that text itself. The names are
   * `hostname`, `fqdn`, `domain`, `pool`, `zone`, `group`, `role`, `mac`, `ip` and those in the machine's `vars`.
   * @default - none
   */
  readonly userDataTemplate?: string;
  /**
   * Whether to run from memory and leave the disks alone.
   * @default false
   */
  readonly ephemeral?: boolean;
  /**
   * Whether the host keeps reporting its hardware.
   * @default false
   */
  readonly hardwareSync?: boolean;
  /**
   * A shell command to run in the project's folder each time that OpenTofu has installed the host, never on
   * adoption. It gets the host's facts as `MAAS_*` variables, and needs the package `@cdktf/provider-null`.
   * @default - none
   */
  readonly afterDeploy?: string;
}

/** What the hosts of a deployment are spread over. */
export enum SpreadBy {
  ZONE = 'zone',
}

export interface DeploymentProps extends MaasObjectProps, DeployOptions {
  /**
   * The machine to install.
   * @default - none; give a constraint instead
   */
  readonly machine?: IMachine;
  /**
   * Constraint: its pool.
   * @default - any
   */
  readonly pool?: IResourcePool;
  /**
   * Constraint: its zone.
   * @default - any
   */
  readonly zone?: IZone;
  /**
   * Constraint: tags that it has.
   * @default - any
   */
  readonly tags?: readonly ITag[];
  /**
   * Constraint: its least CPU count.
   * @default - any
   */
  readonly minCores?: number;
  /**
   * Constraint: its least memory.
   * @default - any
   */
  readonly minMemoryMiB?: number;
  /**
   * Constraint: its architecture. Needs provider 2.7.
   * @default - any
   */
  readonly architecture?: string;
  /**
   * How many hosts to take. Those after the first are the deployments `KEY_2`, `KEY_3` and so on.
   * @default - one
   */
  readonly count?: number;
  /**
   * With `count`: what to spread the hosts over. Only `maastf apply` can.
   * @default - they are not spread
   */
  readonly spreadBy?: SpreadBy;
}

/**
 * An installed system, on a named machine or on one that meets constraints, never on just any.
 * To adopt one, give the Deployed machine's system id as `id`. Destroying it releases the host.
 */
export class Deployment extends MaasObject {
  /** Refers to a deployment that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Deployment {
    return fromKey(scope, Deployment, 'deployment', key);
  }

  constructor(scope: Construct, id: string, props: DeploymentProps) {
    super(scope, id, describe('deployment', { ...props, memberOf: omitted('count sets it') }));
    const { estate } = this._origin.stack._builder;
    const further = furtherMembers(this._entry as Entry<'deployment'>);
    // `fromKey` finds them declared already.
    const isNew = ({ key }: Entry): boolean => estate.get('deployment', key)?.attrs.memberOf !== this.key;
    declare(
      this,
      further.filter(isNew).map(({ kind, key, attrs, ...controls }) => ({
        kind,
        ownKey: key,
        values: {
          ...attrs,
          ...this._origin.stack._builder.declarations.tokensOf(this._entry),
          id: undefined,
          ...controls,
        },
      })),
    );
  }
}
