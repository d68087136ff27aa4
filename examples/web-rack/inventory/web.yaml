groups:
  web:
    layout: mirrored
    power: { type: ipmi, user: maas, password: { variable: bmc_password } }
    deploy:
      series: jammy
      userDataTemplate: cloud-init.tpl

layouts:
  mirrored:
    interfaces:
      first: { match: { boot: true } }
      second: { match: { boot: false } }
      bond0:
        type: bond
        parents: [first, second]
        bondMode: 802.3ad
        links:
          web-pxe: { mode: auto }
      bond0.14:
        type: vlan
        parents: [bond0]
        links:
          # The host's ip if it has one, and otherwise the next free address.
          web-app: { mode: static, defaultGateway: true }
    disks:
      a:
        match: { tag: ssd, pick: smallest }
        partitions:
          - { sizeGB: 0.5, bootable: true, fsType: fat32, mountPoint: /boot/efi }
          - { sizeGB: rest }
      b:
        match: { tag: ssd, pick: smallest }
        partitions:
          - { sizeGB: 0.5, bootable: true, fsType: fat32 }
          - { sizeGB: rest }
    raids:
      md0: { level: 1, members: [a-part2, b-part2], fsType: ext4, mountPoint: / }
