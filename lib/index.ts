export { MaasStack, type MaasStackProps } from './constructs/maas-stack';
export type { IgnoreRule, MaasScope } from './constructs/drift-settings';
export { EstateStack, type EstateStackProps } from './constructs/estate-stack';
export {
  Backend,
  type ConsulOptions,
  type GitLabOptions,
  type HttpOptions,
  type KubernetesOptions,
  type PostgresOptions,
  type PrefixOptions,
  type S3Options,
} from './constructs/backend';
export { MaasObject, type IMaasObject, type MaasObjectProps } from './constructs/maas-object';
export { KeyScope, type KeyScopeProps } from './constructs/key-scope';
export { Secret } from './constructs/secret';
export { Space, type ISpace, type SpaceProps } from './constructs/network/space';
export { Fabric, type IFabric, type FabricProps } from './constructs/network/fabric';
export { Vlan, type IVlan, type VlanOptions, type VlanProps } from './constructs/network/vlan';
export {
  RackController,
  type IRackController,
  type RackControllerProps,
} from './constructs/network/rack-controller';
export { VlanDhcp, type VlanDhcpOptions, type VlanDhcpProps } from './constructs/network/vlan-dhcp';
export { Subnet, type ISubnet, type SubnetProps } from './constructs/network/subnet';
export { IpRangeType, IpRange, type IpRangeOptions, type IpRangeProps } from './constructs/network/ip-range';
export { RegionController, type RegionControllerProps } from './constructs/network/region-controller';
export {
  UserReservedIp,
  type UserReservedIpOptions,
  type UserReservedIpProps,
} from './constructs/network/user-reserved-ip';
export { ReservedIp, type ReservedIpOptions, type ReservedIpProps } from './constructs/network/reserved-ip';
export { DhcpSnippet, type DhcpSnippetProps } from './constructs/network/dhcp-snippet';
export { StaticRoute, type StaticRouteProps } from './constructs/network/static-route';
export { Domain, type IDomain, type DomainProps } from './constructs/dns/domain';
export {
  DnsRecordType,
  DnsRecord,
  type DnsRecordOptions,
  type DnsRecordProps,
} from './constructs/dns/dns-record';
export { Zone, type IZone, type ZoneProps } from './constructs/organisation/zone';
export {
  ResourcePool,
  type IResourcePool,
  type ResourcePoolProps,
} from './constructs/organisation/resource-pool';
export { Tag, type ITag, type TagProps } from './constructs/organisation/tag';
export { User, type UserProps } from './constructs/organisation/user';
export { SshKeys, type SshKeysProps } from './constructs/organisation/ssh-keys';
export { SslKey, type SslKeyProps } from './constructs/organisation/ssl-key';
export { LicenseKey, type LicenseKeyProps } from './constructs/settings/license-key';
export { Configuration, type ConfigurationProps } from './constructs/settings/configuration';
export { PackageRepository, type PackageRepositoryProps } from './constructs/settings/package-repository';
export {
  NodeScriptType,
  ScriptHardwareType,
  ScriptParallel,
  NodeScript,
  type NodeScriptProps,
} from './constructs/settings/node-script';
export { BootSource, type IBootSource, type BootSourceProps } from './constructs/settings/boot-source';
export {
  BootSelection,
  type BootSelectionOptions,
  type BootSelectionProps,
} from './constructs/settings/boot-selection';
export { Device, type DeviceProps } from './constructs/machines/device';
export { VmHostType, VmHost, type IVmHost, type VmHostProps } from './constructs/machines/vm-host';
export {
  VirtualMachine,
  type VmDisk,
  type VmNetwork,
  type VirtualMachineProps,
} from './constructs/machines/virtual-machine';
export {
  Deployment,
  SpreadBy,
  type DeployOptions,
  type DeploymentProps,
} from './constructs/machines/deployment';
export { Layout, type ILayout, type LayoutProps } from './constructs/machines/layout';
export {
  DiskPick,
  LayoutInterfaceType,
  type DiskMatch,
  type LayoutDisk,
  type LayoutFilesystem,
  type LayoutInterface,
  type LayoutLink,
  type LayoutPartition,
  type LayoutRaid,
  type LayoutVolume,
  type LayoutVolumeGroup,
  type NicMatch,
} from './constructs/machines/layout-parts';
export {
  NetworkInterface,
  type INetworkInterface,
  type NetworkInterfaceOptions,
  type NetworkInterfaceProps,
} from './constructs/machines/network-interface';
export {
  PhysicalInterface,
  type PhysicalInterfaceOptions,
  type PhysicalInterfaceProps,
} from './constructs/machines/physical-interface';
export {
  BondInterface,
  type BondInterfaceOptions,
  type BondInterfaceProps,
} from './constructs/machines/bond-interface';
export {
  BridgeInterface,
  type BridgeInterfaceOptions,
  type BridgeInterfaceProps,
} from './constructs/machines/bridge-interface';
export {
  VlanInterface,
  type VlanInterfaceOptions,
  type VlanInterfaceProps,
} from './constructs/machines/vlan-interface';
export {
  LinkMode,
  InterfaceLink,
  type InterfaceLinkOptions,
  type InterfaceLinkProps,
} from './constructs/machines/interface-link';
export { type IStorageDevice, type FilesystemOptions } from './constructs/machines/storage-device';
export {
  BlockDevice,
  type Partition,
  type BlockDeviceOptions,
  type BlockDeviceProps,
} from './constructs/machines/block-device';
export { BcacheMode, Bcache, type BcacheOptions, type BcacheProps } from './constructs/machines/bcache';
export {
  type NodeNic,
  type SpecialFilesystem,
  type OwnedNodeOptions,
  type HostOptions,
} from './constructs/machines/node-options';
export { Raid, type RaidOptions, type RaidProps } from './constructs/machines/raid';
export {
  VolumeGroup,
  type IVolumeGroup,
  type VolumeGroupOptions,
  type VolumeGroupProps,
} from './constructs/machines/volume-group';
export {
  LogicalVolume,
  type LogicalVolumeOptions,
  type LogicalVolumeProps,
} from './constructs/machines/logical-volume';
export {
  MachinePart,
  Machine,
  type IMachine,
  type MachineDefaults,
  type MachineOptions,
} from './constructs/machines/machine';
export { MachineGroup, type MachineGroupProps } from './constructs/machines/machine-group';
export { Power, type PowerOptions } from './constructs/machines/power';
export { Estate, loadInventory, type Entry, type Inventory } from './deprecated';
export type { KindName } from './model/kind';
export { UserError, type Problem } from './model/problem';
export { FleetHub, type FleetHubProps } from './handoff/fleet/fleet-hub';
export { OutputsConfigMap, type OutputsConfigMapProps } from './handoff/outputs-config-map';
