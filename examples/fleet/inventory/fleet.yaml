version: 1

subnets:
  servers:
    cidr: 10.0.0.0/24
    gatewayIp: 10.0.0.1

domains:
  k8s.example:
    records:
      prod: { type: A, data: 10.0.0.20 }

machines:
  mgmt:
    mgmt-1: { mac: 52:54:00:00:00:11, ip: 10.0.0.11, role: control-plane }
  prod:
    prod-1: { mac: 52:54:00:00:00:21, ip: 10.0.0.21, role: control-plane }
    prod-2: { mac: 52:54:00:00:00:22, ip: 10.0.0.22, role: control-plane }
    prod-3: { mac: 52:54:00:00:00:23, ip: 10.0.0.23, role: worker }
