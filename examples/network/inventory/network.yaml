# The network of ../main.ts, as an inventory.
version: 1
project:
  name: network

spaces:
  tf-space: {}

fabrics:
  tf-fabric:
    vlans:
      14: { name: tf-vlan14, space: tf-space }

subnets:
  tf-subnet:
    cidr: 10.88.88.0/24
    vlan: tf-fabric/14
    gatewayIp: 10.88.88.1
    dnsServers: [1.1.1.1]
    ranges:
      reserved: { type: reserved, start: 10.88.88.1, end: 10.88.88.50 }
      dynamic: { type: dynamic, start: 10.88.88.200, end: 10.88.88.254 }
