/** A disk, partition or RAID, as a member of a RAID or volume group. */
export interface IStorageDevice {
  /** Its name on the machine, such as `sda-part2`. */
  readonly deviceName: string;
}

export interface FilesystemOptions {
  /**
   * Its filesystem, such as `ext4`.
   * @default - unformatted
   */
  readonly fsType?: string;
  /**
   * Where it is mounted.
   * @default - unmounted
   */
  readonly mountPoint?: string;
  /**
   * Its mount options.
   * @default - none
   */
  readonly mountOptions?: string;
}

/** @internal */
export function deviceNames(devices: readonly IStorageDevice[] | undefined): string[] | undefined {
  return devices?.map(({ deviceName }) => deviceName);
}
