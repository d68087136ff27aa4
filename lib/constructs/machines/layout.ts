import type { Construct } from 'constructs';
import type { Attrs } from '../../model/kinds';
import { describe } from '../description';
import { fromKey, MaasObject, type IMaasObject } from '../maas-object';
import type { LayoutDisk, LayoutInterface, LayoutRaid, LayoutVolumeGroup } from './layout-parts';

/** A layout that machines can refer to. */
export interface ILayout extends IMaasObject {
  /** A layout exists only in the code, so this is its key. */
  readonly id: string;
}

export interface LayoutProps {
  /**
   * What machines call it.
   * @default - the construct id
   */
  readonly key?: string;
  /**
   * NICs, bonds, bridges and VLAN interfaces, by name.
   * @default - the host keeps the interfaces that it has
   */
  readonly interfaces?: Readonly<Record<string, LayoutInterface>>;
  /**
   * Disks, by name. The host's other disks are left unused.
   * @default - the host keeps the storage that it has
   */
  readonly disks?: Readonly<Record<string, LayoutDisk>>;
  /**
   * Software RAIDs, by name.
   * @default - none
   */
  readonly raids?: Readonly<Record<string, LayoutRaid>>;
  /**
   * LVM volume groups, by name.
   * @default - none
   */
  readonly volumeGroups?: Readonly<Record<string, LayoutVolumeGroup>>;
}

function withKeys({ vlan, links, ...others }: LayoutInterface): object {
  const bySubnet = links?.map(({ subnet, ...link }) => [subnet.key, link]);
  return { ...others, vlan: vlan?.key, links: bySubnet && Object.fromEntries(bySubnet) };
}

/**
 * Interfaces and storage that machines share. `maastf apply` fits it to what commissioning found on each host.
 * Plain OpenTofu cannot, and refuses to install a host that has one.
 */
export class Layout extends MaasObject implements ILayout {
  /** Refers to a layout that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Layout {
    return fromKey(scope, Layout, 'layout', key);
  }

  constructor(scope: Construct, id: string, props: LayoutProps) {
    const { interfaces } = props;
    // `fromKey` passes the model's own values, whose links are no list. They are declared already, and not read again.
    const keyed = Object.entries(interfaces ?? {}).map(([name, nic]) => [
      name,
      nic.links && !Array.isArray(nic.links) ? nic : withKeys(nic),
    ]);
    const values = { ...props, interfaces: interfaces && Object.fromEntries(keyed) };
    super(scope, id, describe('layout', values as Attrs<'layout'>));
  }

  override get id(): string {
    return this.key;
  }
}
