import { byHosts, byNobody, ONLY_REPORTED } from '../felt';
import { byIdentity, descriptionField, kind, optional, required, SYSTEM_IDS, withTraits } from '../kind';
import { ip, mac, set, word } from '../values';
import { hostnameField, placement } from './machines';
import { annotations, manualTags, nics, owner } from './nodes';

export const device = kind({
  doc: 'Something on the network that MAAS names but does not deploy, such as a PDU.',
  section: 'devices',
  file: 'devices.yaml',
  path: 'devices/',
  fields: {
    hostname: hostnameField,
    macs: required(set(mac), 'The MACs of its NICs.', {
      writer: 'provider',
      unique: 'mac',
      secrecy: 'public',
      felt: byHosts(
        'deletes its interfaces and makes them again, which frees their addresses',
        'usersOrNames',
      ),
      providerWritesAs: ['network_interfaces'],
    }),
    ips: optional(set(ip), 'Its addresses, as recorded.', {
      default: [],
      writer: 'nobody',
      unique: 'ip',
      follows: ['macs', 'nics'],
      secrecy: 'public',
      felt: ONLY_REPORTED,
    }),
    description: descriptionField({ tf: 'description', writer: 'providerOrApi' }),
    zone: placement.zone,
    domain: placement.domain,
    nics: {
      ...withTraits(nics, {
        writer: 'api',
        felt: byHosts('changes its addresses and their names', 'usersOrNames'),
        follows: ['macs'],
      }),
      doc: 'Its NICs: each with its `name`, one of `macs` as its `mac`, and its `ips`.',
    },
    machine: optional(
      word,
      'Its parent: the machine that it runs on. MAAS deletes it when that is released.',
      {
        api: 'parent',
        ref: 'machine',
        default: null,
        writer: 'api',
        cannotBeCleared: 'name another machine, or remove the device and apply, then add it again',
        secrecy: 'public',
        felt: byHosts(
          'has MAAS delete it, and free its addresses, when that machine is released',
          'usersOrNames',
        ),
        recordedSince: 2,
      },
    ),
    tags: withTraits(manualTags, { recordedSince: 2 }),
    owner,
    annotations,
  },
  identity: ['hostname'],
  resource: () => 'maas_device',
  importId: ({ id }) => id,
  resourceTypes: ['maas_device'],
  matching: byIdentity(SYSTEM_IDS),
  creation: byNobody('it takes no name or address from anything else'),
  removal: byHosts('frees its addresses, and stops its name from resolving', 'usersOrNames'),
  dependents: [],
  restore: { phase: 'devices' },
  check({ attrs, existing, report }) {
    if (attrs.macs?.length === 0 && !existing) report('macs', 'macs is empty', 'list at least one');
  },
});
