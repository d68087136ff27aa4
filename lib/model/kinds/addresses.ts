import { byHosts, byNobody, ONLY_REPORTED } from '../felt';
import { byIdentity, kind, optional, required, withTraits } from '../kind';
import { ip, mac } from '../values';
import { owner } from './nodes';

export const userReservedIp = kind({
  doc: 'An address that a user took out of a subnet, so that MAAS gives it to no host. Its id is the address.',
  section: 'userReservedIps',
  file: 'network.yaml',
  parent: 'subnet',
  fields: {
    ip: required(ip, 'The address.', {
      api: 'ip',
      fromKey: true,
      writer: 'api',
      secrecy: 'public',
      felt: byHosts('lets MAAS give the old address to a host', 'always'),
      replaces: true,
    }),
    mac: optional(mac, 'The NIC that DHCP gives it to, as recorded.', {
      writer: 'nobody',
      secrecy: 'public',
      felt: ONLY_REPORTED,
    }),
    owner: withTraits(owner, { api: undefined }),
  },
  identity: ['ip'],
  resourceTypes: [],
  matching: byIdentity('userReservedIp'),
  creation: byNobody('MAAS reserves only an address that nothing has'),
  removal: byHosts('lets MAAS give the address to a host, although something may still use it', 'always'),
  dependents: [{ kind: 'dnsRecord', effect: 'cleared', via: 'data', lists: 'ip' }],
  restore: { phase: 'afterMachines' },
  recordedSince: () => 2,
  leftBehindBy: { kind: 'dnsRecord', via: 'data', lists: 'ip' },
});
