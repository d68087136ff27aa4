# On real hardware, the untagged VLAN also needs DHCP from a rack controller.
fabrics:
  web:
    vlans:
      14: { name: web-app }

subnets:
  web-pxe: { cidr: 10.20.0.0/24, vlan: web/0 }
  web-app: { cidr: 10.20.14.0/24, vlan: web/14, gatewayIp: 10.20.14.1 }
