import { Construct } from 'constructs';
import type { Entry } from '../../model/entry';
import { UserError } from '../../model/problem';
import type { References } from '../build/references';
import { declare, origins, type Origin } from '../declare';
import type { IDomain } from '../dns/domain';
import { KeyScope } from '../key-scope';
import { addChild, idFor, type IMaasObject } from '../maas-object';
import { MaasStack } from '../maas-stack';
import type { IResourcePool } from '../organisation/resource-pool';
import type { ITag } from '../organisation/tag';
import type { IZone } from '../organisation/zone';
import { Bcache, type BcacheOptions } from './bcache';
import { BlockDevice, type BlockDeviceOptions } from './block-device';
import { BondInterface, type BondInterfaceOptions } from './bond-interface';
import { BridgeInterface, type BridgeInterfaceOptions, type BridgeInterfaceProps } from './bridge-interface';
import type { DeployOptions } from './deployment';
import type { HostOptions, SpecialFilesystem } from './node-options';
import { PhysicalInterface, type PhysicalInterfaceOptions } from './physical-interface';
import type { Power } from './power';
import type { ILayout } from './layout';
import { Raid, type RaidOptions } from './raid';
import { VlanInterface, type VlanInterfaceOptions } from './vlan-interface';
import { VolumeGroup, type VolumeGroupOptions } from './volume-group';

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

/** The parts of a machine that are always recorded, and that OpenTofu manages only on request. */
export enum MachinePart {
  /** Its NICs, bonds, bridges and VLAN interfaces, and their links. */
  INTERFACES = 'interfaces',
  /** Its disks, RAID and LVM. */
  STORAGE = 'storage',
  /** The system that it runs. Destroying that resource releases the host. */
  OS = 'os',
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
  /**
   * The layout of its interfaces and storage.
   * @default - it keeps what commissioning gave it
   */
  readonly layout?: ILayout;
  /**
   * Values for its `userDataTemplate`. A machine's replace those of its group.
   * @default - none
   */
  readonly vars?: Readonly<Record<string, string>>;
  /**
   * `maastf release` returned it to the pool, so its `deploy` waits.
   * @default - as the recorded file has it
   */
  readonly released?: boolean;
  /**
   * The recorded parts that OpenTofu manages too.
   * @default - those that are declared as constructs, without `existing`
   */
  readonly manage?: readonly MachinePart[];
  /**
   * Its CPU count, as recorded.
   * @default - as the recorded file has it
   */
  readonly cores?: number;
  /**
   * Its memory, as recorded.
   * @default - as the recorded file has it
   */
  readonly memoryMiB?: number;
}

/** One machine of a group. It needs an `id` or a `mac`. */
export interface MachineOptions extends MachineDefaults, HostOptions {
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
   * Whether MAAS refuses changes to it. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly locked?: boolean;
  /**
   * Free text. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly description?: string;
  /**
   * Its previous key, `GROUP/KEY`, or a whole address such as `module.hosts.maas_machine.node[0]`. It becomes a `moved` block.
   * @default - it has not moved
   */
  readonly movedFrom?: string;
  /**
   * Its status when last recorded, such as `Deployed`.
   * @default - as the recorded file has it
   */
  readonly status?: string;
  /**
   * What it runs, as recorded, such as `ubuntu/noble`.
   * @default - as the recorded file has it
   */
  readonly os?: string;
  /**
   * The kernel that it was deployed with, as recorded.
   * @default - as the recorded file has it
   */
  readonly kernel?: string;
  /**
   * It is in MAAS already, and is recorded for drift and restore without an OpenTofu resource.
   * @default false
   */
  readonly existing?: boolean;
  /**
   * It belongs to someone else: it can be referred to, and nothing more.
   * @default false
   */
  readonly lookup?: boolean;
  /**
   * Attributes for `ignore_changes`. They hold for its whole group.
   * @default - its group's
   */
  readonly ignoreChanges?: readonly string[];
  /**
   * Whether plain OpenTofu refuses to delete it. The guard goes only when the whole group says false.
   * @default - its group's
   */
  readonly preventDestroy?: boolean;
  /**
   * Whether it is a DPU. Needs MAAS 3.6. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly isDpu?: boolean;
  /**
   * Its filesystems in memory. Only `maastf apply` sets them, while it is Ready or Allocated.
   * @default - as MAAS has it
   */
  readonly specialFilesystems?: readonly SpecialFilesystem[];
}

/** A machine. Machines are made by a `MachineGroup`; this class finds them, and adds their NICs and disks. */
export class Machine implements IMachine {
  /** Refers to a machine without managing it. Its BMC password stays out of state. */
  static fromHostname(scope: Construct, id: string, hostname: string): IMachine {
    const values = { hostname, group: 'looked-up', lookup: true };
    const ownKey = KeyScope._prefixAt(scope) + id;
    const holder = new Construct(scope, id);
    return Machine._at(holder, declare(holder, [{ kind: 'machine', ownKey, values }])[0]);
  }

  /** Refers to a machine that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): IMachine {
    const stack = MaasStack.of(scope);
    return Machine._at(scope, { stack, kind: 'machine', key: stack._builder.refs.entry('machine', key).key });
  }

  /** A machine of a group, or from `fromKey` or `fromHostname`, with its `addXxx` methods. */
  static of(machine: IMachine): Machine {
    if (machine instanceof Machine) return machine;
    const remedy = 'pass one from a MachineGroup, Machine.fromKey or Machine.fromHostname';
    throw new UserError({
      kind: 'machine',
      key: machine.key,
      message: 'it is not an object of this library',
      remedy,
    });
  }

  /** @internal */
  static _at(scope: Construct, origin: Origin): Machine {
    return new Machine(scope, origin);
  }

  readonly key: string;
  private readonly scope: Construct;
  private readonly origin: Origin;

  private constructor(scope: Construct, origin: Origin) {
    this.scope = scope;
    this.origin = origin;
    this.key = origin.key;
    origins.set(this, origin);
  }

  get id(): string {
    return this.refs.machineAttribute(this.entry, 'id') ?? this.refs.id('machine', this.key);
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

  /** Adds a NIC, which is named after its key by default. */
  addPhysicalInterface(key: string, options: PhysicalInterfaceOptions): PhysicalInterface {
    return addChild(this.partsScope, PhysicalInterface, key, { ...options, machine: this });
  }

  /** Adds a bond. */
  addBond(key: string, options: BondInterfaceOptions): BondInterface {
    return addChild(this.partsScope, BondInterface, key, { ...options, machine: this });
  }

  /** Adds a bridge. */
  addBridge(key: string, options: BridgeInterfaceOptions): BridgeInterface {
    return addChild(this.partsScope, BridgeInterface, key, {
      ...options,
      machine: this,
    } as BridgeInterfaceProps);
  }

  /** Adds an interface that tags its traffic. */
  addVlanInterface(key: string, options: VlanInterfaceOptions): VlanInterface {
    return addChild(this.partsScope, VlanInterface, key, { ...options, machine: this });
  }

  /** Adds a disk. */
  addBlockDevice(key: string, options: BlockDeviceOptions): BlockDevice {
    return addChild(this.partsScope, BlockDevice, key, { ...options, machine: this });
  }

  /** Adds a software RAID. */
  addRaid(key: string, options: RaidOptions): Raid {
    return addChild(this.partsScope, Raid, key, { ...options, machine: this });
  }

  /** Adds an LVM volume group. */
  addVolumeGroup(key: string, options: VolumeGroupOptions): VolumeGroup {
    return addChild(this.partsScope, VolumeGroup, key, { ...options, machine: this });
  }

  /** Adds a bcache. */
  addBcache(key: string, options: BcacheOptions): Bcache {
    return addChild(this.partsScope, Bcache, key, { ...options, machine: this });
  }

  /** A machine is no construct, so its parts go into one that is made on first use. */
  private get partsScope(): Construct {
    const id = idFor('machine', this.key);
    return this.scope.node.tryFindChild(id) ?? new Construct(this.scope, id);
  }

  private get refs(): References {
    return this.origin.stack._builder.refs;
  }

  private get entry(): Entry<'machine'> {
    return this.refs.entry('machine', this.key);
  }

  private declared(name: 'ip' | 'role'): string | undefined {
    const tokens = this.origin.stack._builder.declarations.tokensOf(this.entry);
    return this.entry.attrs[name] ?? (tokens[name] as string | undefined);
  }
}
