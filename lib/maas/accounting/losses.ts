/** Something that an operator would miss after a restore, because no project records it. */
export interface Loss {
  readonly what: string;
  readonly reason: string;
  /** Nearly every object has it, so its holders are not listed. */
  readonly general?: true;
}

const NO_API_WRITE = "MAAS's API cannot set it";

/** All that is knowingly not kept. The shapes and collections of replies say where MAAS shows each. */
export const LOSSES = {
  hardware: {
    what: 'hardware details: CPUs, NUMA nodes, firmware, vendors, link speeds, PCI and USB devices',
    reason: 'the host reports them when it is next commissioned',
    general: true,
  },
  results: {
    what: 'the results and logs of commissioning, tests and installations',
    reason: "MAAS's API cannot set them",
    general: true,
  },
  events: { what: 'the event log', reason: NO_API_WRITE, general: true },
  history: {
    what: 'earlier revisions of scripts and DHCP snippets',
    reason: 'the present text is recorded, and version control holds its history',
    general: true,
  },
  uuids: {
    what: 'the UUIDs of partitions, filesystems, RAIDs and volumes',
    reason: 'MAAS makes new ones with each layout, and a running host keeps its own',
    general: true,
  },
  partitionTable: {
    what: 'a partition table that is not GPT',
    reason: `${NO_API_WRITE}, and new tables are GPT`,
  },
  filesystemLabel: {
    what: 'the label of a filesystem that is not on a partition',
    reason: 'hosts mount by UUID, and only the labels of partitions are recorded',
  },
  partitionTags: { what: 'the tags of partitions', reason: 'only the tags of physical disks are recorded' },
  virtualDiskTags: {
    what: 'the tags of RAIDs, logical volumes and bcaches',
    reason: 'only the tags of physical disks are recorded',
  },
  virtualDiskPartitions: {
    what: 'the partitions of RAIDs, logical volumes and bcaches',
    reason: 'the provider cannot partition them',
  },
  unusedCacheSet: {
    what: 'a cache set that no bcache uses',
    reason: 'a cache set is recorded with its bcaches',
  },
  datastores: { what: 'VMFS datastores', reason: "MAAS makes them from a host's VMFS storage layout" },
  vmDisks: { what: 'the disks of virtual machines', reason: 'the VM host reports them' },
  vmHostDetails: {
    what: "a VM host's storage pools, and its default one",
    reason: 'the VM host reports them',
  },
  vmClusters: { what: 'LXD clusters', reason: 'MAAS finds a cluster when one of its VM hosts is added' },
  addressTtl: { what: "the TTL of a node's own DNS name", reason: NO_API_WRITE },
  otherParent: {
    what: 'the parent of a device, where that is a virtual machine or a controller',
    reason: 'only a physical machine is recorded as a parent',
  },
  controllerSettings: {
    what: "a controller's zone, domain, description, tags and power settings",
    reason: 'a controller registers itself, and only its name and NICs are recorded',
  },
  rangeCreator: {
    what: 'the user who made an IP range',
    reason: 'MAAS puts down whoever makes it, which in a restore is the owner of the API key',
  },
  keySource: {
    what: 'the Launchpad or GitHub account that an SSH key came from',
    reason: 'the key itself is recorded, and importing it again could bring other keys',
  },
  images: {
    what: 'uploaded images',
    reason: 'they are too large for a project, so keep the files and upload them again',
  },
  files: { what: "files in MAAS's file store", reason: 'they belong to the programs that put them there' },
  notifications: {
    what: 'notifications',
    reason: 'most are about the installation that showed them',
    general: true,
  },
  bootSourceOptions: {
    what: "a boot source's name, priority, and switches for use and for verification",
    reason: 'no supported release of MAAS has them',
  },
  userGroups: { what: 'user groups and their permissions', reason: 'no supported release of MAAS has them' },
  identityProviders: { what: 'OIDC providers', reason: 'no supported release of MAAS has them' },
  hiddenMachines: {
    what: 'machines that MAAS does not list for this API key',
    reason: 'access rules (RBAC) hide their pools, so give its owner a role in each',
  },
} as const satisfies Record<string, Loss>;

export type LossName = keyof typeof LOSSES;

/** What an operator can set and no reply shows. Nothing can tell whether a MAAS has any. */
export const UNREADABLE: readonly Loss[] = [
  {
    what: 'the descriptions of fabrics and VLANs',
    reason: "MAAS's API takes them, and never gives them back",
  },
  {
    what: 'passwords and API keys of users',
    reason: "MAAS's API shows no password, and only the caller's keys",
  },
  { what: "other users' SSH keys and certificates", reason: "MAAS's API shows only the caller's" },
  {
    what: 'the user data and license key that a host was deployed with',
    reason: 'no list of machines has them',
  },
  { what: "a domain's forward DNS servers", reason: "MAAS's API takes them, and never gives them back" },
  {
    what: "TLS, Vault, external authentication, preseed files and the rest of the controllers' own configuration",
    reason: 'they are set on the controllers, outside the API',
  },
];
