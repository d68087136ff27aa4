import type { ISubnet } from '../network/subnet';
import type { IVlan } from '../network/vlan';
import type { LinkMode } from './interface-link';

export enum LayoutInterfaceType {
  PHYSICAL = 'physical',
  BOND = 'bond',
  BRIDGE = 'bridge',
  VLAN = 'vlan',
}

/** Which of the disks that meet a rule is taken first. */
export enum DiskPick {
  SMALLEST = 'smallest',
  LARGEST = 'largest',
}

/** A rule that picks a NIC. The boot NIC comes first, then those with a cable, each by name. */
export interface NicMatch {
  /**
   * Its name, in which `*` stands for any text.
   * @default - any
   */
  readonly name?: string;
  /**
   * Whether the host boots from it.
   * @default - any
   */
  readonly boot?: boolean;
  /**
   * A tag that it has.
   * @default - any
   */
  readonly tag?: string;
  /**
   * Its least speed.
   * @default - any
   */
  readonly minSpeedMbps?: number;
  /**
   * Its greatest speed.
   * @default - any
   */
  readonly maxSpeedMbps?: number;
}

/** An interface's place in a subnet. */
export interface LayoutLink {
  /** The subnet. It must be declared or looked up in the stack of the layout. */
  readonly subnet: ISubnet;
  /**
   * A static link takes the host's `ip` if that is in the subnet, and otherwise the next free address.
   * @default LinkMode.AUTO
   */
  readonly mode?: LinkMode;
  /**
   * Whether the subnet's gateway is the host's default.
   * @default false
   */
  readonly defaultGateway?: boolean;
}

/** A NIC, or an interface that is built on others. */
export interface LayoutInterface {
  /**
   * For a physical one, the rule that picks it.
   * @default - the NIC with this interface's name
   */
  readonly match?: NicMatch;
  /**
   * Its type.
   * @default LayoutInterfaceType.PHYSICAL
   */
  readonly type?: LayoutInterfaceType;
  /**
   * The interfaces that it is built on, by their names in the layout or on the host.
   * @default - none
   */
  readonly parents?: readonly string[];
  /**
   * Its VLAN.
   * @default - that of its links, else the one that it is on
   */
  readonly vlan?: IVlan;
  /**
   * Its links, one for each subnet.
   * @default - none
   */
  readonly links?: readonly LayoutLink[];
  /**
   * Its MTU.
   * @default - its VLAN's
   */
  readonly mtu?: number;
  /**
   * Whether it accepts IPv6 router advertisements.
   * @default - MAAS's default
   */
  readonly acceptRa?: boolean;
  /**
   * A bond's mode, such as `802.3ad`.
   * @default - MAAS's default
   */
  readonly bondMode?: string;
  /**
   * Milliseconds between link checks.
   * @default - MAAS's default
   */
  readonly bondMiimon?: number;
  /**
   * Milliseconds before a link counts as up.
   * @default - MAAS's default
   */
  readonly bondUpdelay?: number;
  /**
   * Milliseconds before a link counts as down.
   * @default - MAAS's default
   */
  readonly bondDowndelay?: number;
  /**
   * `fast` or `slow`.
   * @default - MAAS's default
   */
  readonly bondLacpRate?: string;
  /**
   * Announcements after a failover.
   * @default - MAAS's default
   */
  readonly bondNumGratArp?: number;
  /**
   * How traffic is spread, such as `layer3+4`.
   * @default - MAAS's default
   */
  readonly bondXmitHashPolicy?: string;
  /**
   * `standard` or `ovs`.
   * @default - MAAS's default
   */
  readonly bridgeType?: string;
  /**
   * Whether a bridge runs spanning tree.
   * @default - MAAS's default
   */
  readonly bridgeStp?: boolean;
  /**
   * A bridge's forward delay, in seconds.
   * @default - MAAS's default
   */
  readonly bridgeFd?: number;
}

/** What a disk, a partition, a RAID or a volume holds. */
export interface LayoutFilesystem {
  /**
   * Its filesystem, such as `ext4`.
   * @default - none
   */
  readonly fsType?: string;
  /**
   * Where it is mounted, or `none` for swap.
   * @default - it is not mounted
   */
  readonly mountPoint?: string;
  /**
   * Its mount options.
   * @default - none
   */
  readonly mountOptions?: string;
}

/** A logical volume. */
export interface LayoutVolume extends LayoutFilesystem {
  /**
   * Its size.
   * @default - the rest
   */
  readonly sizeGB?: number;
}

/** A partition. */
export interface LayoutPartition extends LayoutVolume {
  /**
   * Whether it has the boot flag.
   * @default false
   */
  readonly bootable?: boolean;
  /**
   * Its filesystem's label.
   * @default - none
   */
  readonly label?: string;
}

/** A rule that picks a disk. */
export interface DiskMatch {
  /**
   * Its name, in which `*` stands for any text.
   * @default - any
   */
  readonly name?: string;
  /**
   * A tag that it has, such as `ssd`.
   * @default - any
   */
  readonly tag?: string;
  /**
   * Its model, in which `*` stands for any text.
   * @default - any
   */
  readonly model?: string;
  /**
   * Its least size.
   * @default - any
   */
  readonly minSizeGB?: number;
  /**
   * Its greatest size.
   * @default - any
   */
  readonly maxSizeGB?: number;
  /**
   * Which of several to take.
   * @default DiskPick.SMALLEST
   */
  readonly pick?: DiskPick;
}

/** A physical disk. */
export interface LayoutDisk extends LayoutFilesystem {
  /**
   * The rule that picks it.
   * @default - the disk with this one's name
   */
  readonly match?: DiskMatch;
  /**
   * Whether the host boots from it.
   * @default - true for the layout's first disk, if no other has it
   */
  readonly boot?: boolean;
  /**
   * Its partitions, in order.
   * @default - none
   */
  readonly partitions?: readonly LayoutPartition[];
}

/** A software RAID. */
export interface LayoutRaid extends LayoutFilesystem {
  /** 0, 1, 5, 6 or 10. */
  readonly level: number;
  /** Its active members: a disk such as `a`, a partition such as `a-part2`, or a RAID. */
  readonly members: readonly string[];
  /**
   * Its spares.
   * @default - none
   */
  readonly spares?: readonly string[];
}

/** An LVM volume group. */
export interface LayoutVolumeGroup {
  /** Its physical volumes, named as the members of a RAID are. */
  readonly members: readonly string[];
  /**
   * Its logical volumes, by name.
   * @default - none
   */
  readonly volumes?: Readonly<Record<string, LayoutVolume>>;
}
