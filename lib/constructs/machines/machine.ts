import { Construct } from 'constructs';
import type { Entry } from '../../model/entry';
import { declare } from '../declare';
import type { IDomain } from '../dns/domain';
import { Handle, lookedUp, type IMaasObject } from '../maas-object';
import { MaasStack } from '../maas-stack';
import type { IResourcePool } from '../organisation/resource-pool';
import type { ITag } from '../organisation/tag';
import type { IZone } from '../organisation/zone';
import type { DeployOptions } from './deployment';
import type { Power } from './power';

/** A machine that can be referred to. Its id is its system id. */
export interface IMachine extends IMaasObject {
  /** Its hostname. */
  readonly hostname: string;
  /** The MAC that it boots from. */
  readonly mac: string;
  /** The address that it was declared with. */
  readonly ip?: string;
  /** The role that it was declared with. */
  readonly role?: string;
}

/** What a group can set for all of its machines. */
export interface MachineDefaults {
  /**
   * How MAAS switches it on and off. OpenTofu uses this only to create it; `maastf apply` makes later changes.
   * @default Power.manual()
   */
  readonly power?: Power;
  /**
   * Its architecture, such as `arm64`.
   * @default amd64/generic
   */
  readonly architecture?: string;
  /**
   * Your own label, for outputs and hand-offs.
   * @default - none
   */
  readonly role?: string;
  /**
   * Its resource pool.
   * @default - as MAAS has it
   */
  readonly pool?: IResourcePool;
  /**
   * Its zone.
   * @default - as MAAS has it
   */
  readonly zone?: IZone;
  /**
   * Its DNS domain.
   * @default - as MAAS has it
   */
  readonly domain?: IDomain;
  /**
   * Its manual tags.
   * @default - none
   */
  readonly tags?: readonly ITag[];
  /**
   * The oldest kernel that it may run.
   * @default - as MAAS has it
   */
  readonly minKernel?: string;
  /**
   * The system to install, unless it is recorded as Deployed already.
   * @default - none
   */
  readonly deploy?: DeployOptions;
}

/** One machine of a group. It needs an `id` or a `mac`. */
export interface MachineOptions extends MachineDefaults {
  /**
   * Its system id. The machine is then adopted, and nothing is done to it.
   * @default - it is created, which boots and commissions it
   */
  readonly id?: string;
  /**
   * The MAC that it boots from.
   * @default - supplied by the import
   */
  readonly mac?: string;
  /**
   * Its hostname. Changing it leaves its address as it is.
   * @default - its key
   */
  readonly hostname?: string;
  /**
   * Its main address. A deployment gives it this one.
   * @default - none
   */
  readonly ip?: string;
  /**
   * Whether MAAS refuses changes to it. The provider cannot hold it, so it is only recorded.
   * @default - as MAAS has it
   */
  readonly locked?: boolean;
  /**
   * Free text. The provider cannot hold it, so it is only recorded.
   * @default - as MAAS has it
   */
  readonly description?: string;
  /**
   * Its previous key, or `GROUP/KEY`, which becomes a `moved` block.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
}

/** @internal */
export class MachineHandle extends Handle implements IMachine {
  get id(): string {
    return this.refs.machineAttribute(this.entry, 'id') ?? super.id;
  }

  get hostname(): string {
    return this.refs.machineAttribute(this.entry, 'hostname') ?? this.entry.attrs.hostname;
  }

  get mac(): string {
    return (
      this.refs.machineAttribute(this.entry, 'pxe_mac_address') ??
      this.entry.attrs.mac ??
      this.refs.read(this.entry, 'mac')
    );
  }

  get ip(): string | undefined {
    return this.declared('ip');
  }

  get role(): string | undefined {
    return this.declared('role');
  }

  private get entry(): Entry<'machine'> {
    return this.refs.entry('machine', this.key);
  }

  private declared(name: 'ip' | 'role'): string | undefined {
    const tokens = this.origin.stack._builder.declarations.tokensOf(this.entry);
    return this.entry.attrs[name] ?? (tokens[name] as string | undefined);
  }
}

/** Finds machines that are not in a `MachineGroup` of this program. */
export class Machine {
  /** Refers to a machine without managing it. Its BMC password stays out of state. */
  static fromHostname(scope: Construct, id: string, hostname: string): IMachine {
    const values = lookedUp({ hostname, group: 'looked-up' });
    const [origin] = declare(new Construct(scope, id), [{ kind: 'machine', ownKey: id, values }]);
    return new MachineHandle(origin);
  }

  /** Refers to a machine that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): IMachine {
    const stack = MaasStack.of(scope);
    return new MachineHandle({ stack, kind: 'machine', key: stack._builder.refs.entry('machine', key).key });
  }

  private constructor() {}
}
