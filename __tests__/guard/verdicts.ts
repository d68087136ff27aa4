const CLUSTER = (key: string) => `maas_machine.cluster["${key}"]`;
const HOSTS = ['fast-heron', 'fast-skunk', 'set-hog'];
const REDEPLOY = ['maas_instance.hog replace destructive replaced releases deploys'];

/**
 * What the guard must refuse in each recorded plan, by step: address, action, rating and rules. The steps
 * that follow a plan show its harm. Every change that is not listed here did none, and must be allowed.
 */
export const VERDICTS: Record<string, Record<number, string[]>> = {
  'hazard-lab-machines': {
    5: HOSTS.map((key) => `${CLUSTER(key)} update blocked empty-power`),
    11: [
      `${CLUSTER('heron')} delete destructive machine-deleted`,
      `${CLUSTER('heron-1')} create blocked machine-created placeholder-mac`,
    ],
    16: ['fast-skunk', 'heron-1'].map((key) => `${CLUSTER(key)} delete destructive machine-deleted`),
    21: REDEPLOY,
    26: REDEPLOY,
  },
  'hazard-campus-machines': {
    7: [
      'maas_machine.cp-1 update blocked locked',
      'maas_machine.cp-2 update destructive stale-power',
      'maas_machine.cp-3 update destructive stale-power',
      'maas_machine.just-racked update blocked empty-power',
    ],
    // The failed updates left their pool in state, which looks just like an edit made in MAAS.
    13: [
      'maas_machine.cp-1 update blocked locked undoes-edit',
      'maas_machine.just-racked update blocked empty-power undoes-edit',
    ],
    16: [
      'maas_machine.cp-1 delete blocked machine-deleted locked',
      'maas_machine.cp-2 delete destructive machine-deleted',
      'maas_machine.kvm-1 delete blocked machine-deleted hosts-vms',
    ],
    23: ['maas_machine.new update disruptive recommissions'],
    25: ['maas_machine.new update disruptive recommissions'],
  },
  'hazard-known-machine': {
    1: ['ipmi', 'manual'].map((name) => `maas_machine.${name} create blocked machine-created machine-known`),
    4: ['maas_machine.twin create blocked machine-created machine-known'],
  },
  'hazard-network': {
    8: [
      'maas_subnet.bmc update disruptive subnet-flags subnet-flags',
      'maas_subnet.pxe update destructive ranges-wiped last-dynamic-range',
      'maas_subnet.tenant update destructive ranges-wiped last-dynamic-range',
      'maas_tag.control update disruptive untags-others',
      'maas_tag.worker update disruptive untags-others',
      'maas_vlan.pxe update disruptive felt-by-hosts',
      'maas_vlan.tenant update disruptive felt-by-hosts',
    ],
    21: ['maas_dns_record.ingress delete disruptive felt-by-hosts'],
    29: ['maas_dns_record.api delete destructive dns-takes-others'],
    39: ['maas_dns_record.alias delete disruptive felt-by-hosts'],
    48: ['maas_vlan_dhcp.pxe delete destructive dhcp-off'],
  },
  'hazard-disks-and-nics': {
    8: [
      'maas_block_device.cp-2 update blocked partitions-lost wrong-status',
      'maas_block_device.worker-2 update destructive partitions-lost',
    ],
    14: ['maas_block_device.cp-2 update blocked partitions-lost wrong-status undoes-edit'],
    16: [
      'maas_block_device.cp-2 delete blocked disk-deleted wrong-status',
      'maas_block_device.worker-2 delete destructive disk-deleted',
    ],
    ...Object.fromEntries(
      [27, 30].map((step) => [
        step,
        ['bond.bond0', 'physical.eno1'].map((nic) => `maas_network_interface_${nic} update blocked dropped`),
      ]),
    ),
    34: [
      'maas_network_interface_link.deployed create blocked wrong-status',
      'maas_network_interface_link.ready create destructive wipes-links',
    ],
  },
  'power-without-secrets': {},
  deploy: {
    6: ['maas_instance.worker create disruptive deploys'],
    9: ['maas_instance.worker replace destructive replaced releases deploys'],
    11: ['maas_instance.worker delete destructive releases'],
    16: [
      'maas_block_device.sdb delete destructive disk-deleted',
      'maas_network_interface_link.ceph delete disruptive felt-by-hosts',
      'maas_network_interface_vlan.ceph delete disruptive felt-by-hosts',
    ],
    22: ['maas_machine.new create disruptive machine-created'],
    27: ['maas_instance.new create disruptive deploys'],
    32: ['maas_instance.new delete destructive releases'],
  },
  'rebuild-naive': {
    1: HOSTS.map((key) => `${CLUSTER(key)} create blocked machine-created placeholder-mac`),
    5: [
      `${CLUSTER(HOSTS[0])} replace blocked replaced machine-deleted machine-created placeholder-mac`,
      ...HOSTS.slice(1).map((key) => `${CLUSTER(key)} create blocked machine-created placeholder-mac`),
    ],
    8: [
      `${CLUSTER(HOSTS[0])} replace destructive replaced machine-deleted machine-created`,
      ...HOSTS.slice(1).map((key) => `${CLUSTER(key)} create disruptive machine-created`),
    ],
  },
  'rebuild-naive-old-state': {
    13: ['subnet.cluster', 'subnet_ip_range.cluster_dhcp'].map(
      (name) => `maas_${name} update blocked wrong-object`,
    ),
  },
};
