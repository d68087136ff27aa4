import { byHosts, byNobody, ONLY_REPORTED } from '../felt';
import { byIdentity, kind, required, SYSTEM_IDS } from '../kind';
import { text } from '../values';
import { nics } from './nodes';

const hostname = required(text, 'Its hostname.', {
  api: 'hostname',
  fromKey: true,
  writer: 'nobody',
  ignoresCase: true,
  secrecy: 'public',
  felt: ONLY_REPORTED,
});

export const rack = kind({
  doc: 'A rack controller. It registers itself, so it is only ever referred to.',
  section: 'racks',
  file: 'network.yaml',
  path: 'rackcontrollers/',
  fields: { hostname, nics },
  identity: ['hostname'],
  resourceTypes: [],
  matching: byIdentity(SYSTEM_IDS),
  creation: byNobody('a new rack serves no VLAN yet'),
  removal: byHosts('stops the DHCP, boot and power services that the rack gives to its hosts'),
  dependents: [
    // MAAS goes ahead if another rack can take the VLAN over.
    { kind: 'dhcp', effect: 'refuses', via: 'primaryRack' },
    { kind: 'dhcp', effect: 'cleared', via: 'secondaryRack' },
  ],
  restore: { never: 'a rack controller registers itself' },
});

export const region = kind({
  doc: 'A region controller that is no rack controller too. It registers itself, so it is only ever recorded.',
  section: 'regions',
  file: 'network.yaml',
  path: 'regioncontrollers/',
  fields: { hostname, nics },
  identity: ['hostname'],
  resourceTypes: [],
  matching: byIdentity(SYSTEM_IDS),
  creation: byNobody('a further region controller only shares the work'),
  removal: byHosts('stops the API, DNS and proxy that the controller gives to hosts'),
  dependents: [],
  restore: { never: 'a region controller registers itself' },
  recordedSince: () => 2,
});
