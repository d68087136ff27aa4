/** A NIC of a device, a virtual machine or a controller. */
export interface NodeNic {
  /** Its name on the node. */
  readonly name: string;
  /**
   * Its MAC.
   * @default - none
   */
  readonly mac?: string;
  /**
   * Its fixed addresses.
   * @default - none
   */
  readonly ips?: readonly string[];
}

/** A filesystem in memory. */
export interface SpecialFilesystem {
  /** `tmpfs` or `ramfs`. */
  readonly fsType: string;
  /** Where it is mounted. */
  readonly mountPoint: string;
  /**
   * Its mount options.
   * @default - none
   */
  readonly mountOptions?: string;
}

/** What machines, virtual machines and devices share. */
export interface OwnedNodeOptions {
  /**
   * The user who holds it, as recorded.
   * @default - as MAAS has it
   */
  readonly owner?: string;
  /**
   * Its workload annotations. Only `maastf apply` sets them, and only with the API key of its owner.
   * @default - as MAAS has it
   */
  readonly annotations?: Readonly<Record<string, string>>;
}

/** What physical and virtual machines share. Only `maastf apply` sets these, as the provider cannot. */
export interface HostOptions extends OwnedNodeOptions {
  /**
   * Whether it runs from memory. A deployment sets it.
   * @default - as MAAS has it
   */
  readonly ephemeral?: boolean;
  /**
   * Whether MAAS takes its hardware reports. A deployment sets it.
   * @default - as MAAS has it
   */
  readonly hardwareSync?: boolean;
  /**
   * Whether it is installed with kernel crash dumps on. Needs MAAS 3.6.
   * @default - as MAAS has it
   */
  readonly kernelCrashDump?: boolean;
  /**
   * The size of the swap file that an installation makes.
   * @default - as MAAS has it
   */
  readonly swapBytes?: number;
}
