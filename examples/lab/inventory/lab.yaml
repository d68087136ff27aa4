# The lab of main.ts, as an inventory.
version: 1
project:
  name: lab

subnets:
  cluster:
    id: 3
    name: 10.0.0.0/24
    cidr: 10.0.0.0/24
    gatewayIp: 10.0.0.1
    ranges:
      dhcp:
        id: 1
        type: dynamic
        start: 10.0.0.10
        end: 10.0.0.100
        comment: Added via 'Provide DHCP...' in Web UI.

machines:
  cluster:
    set-hog: { id: nbc6cx, ip: 10.0.0.2, role: control-plane }
    fast-skunk: { id: sby3w7, ip: 10.0.0.4, role: worker }
    fast-heron: { id: q6m3px, ip: 10.0.0.7, role: worker }
