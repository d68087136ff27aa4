// The attributes that machines, virtual machines, devices and controllers share.
import { z } from 'zod';
import { byNobody, LABEL, ONLY_REPORTED } from '../felt';
import { optional } from '../kind';
import { textOrSecret } from '../secret';
import { ip, list, mac, record, set, word } from '../values';

const nic = record({ name: word, mac: mac.optional(), ips: set(ip).optional() });

export type Nic = z.output<typeof nic>;

/** The NICs of a node that is no physical machine. Those of a machine are objects of their own. */
export const nics = optional(
  list(nic),
  'Its NICs, as recorded: each with its `name`, `mac` and fixed `ips`.',
  {
    writer: 'nobody',
    canonical: (all) =>
      Object.fromEntries(
        (all as Nic[]).map(({ name, mac, ips = [] }) => [name, [mac, ...ips].filter(Boolean).join(' ')]),
      ),
    secrecy: 'public',
    felt: ONLY_REPORTED,
    recordedSince: 2,
  },
);

export const owner = optional(word, 'The user who holds it, as recorded.', {
  api: 'owner',
  writer: 'nobody',
  secrecy: 'public',
  felt: ONLY_REPORTED,
  recordedSince: 2,
});

export const annotations = optional(
  z.record(z.string(), textOrSecret).superRefine((values, context) => {
    for (const name of Object.keys(values).filter((one) => !/^[\p{L}\p{N}_.-]+$/u.test(one))) {
      const params = { remedy: 'use letters, digits and . - _' };
      context.addIssue({ code: 'custom', path: [name], message: 'is not a name that MAAS accepts', params });
    }
  }),
  'Its workload annotations, by name. MAAS lets only its owner set them.',
  {
    default: {},
    writer: 'api',
    canonical: (values) =>
      Object.fromEntries(
        Object.entries(values as object)
          .filter(([, value]) => value !== '')
          .sort(([a], [b]) => (a < b ? -1 : 1)),
      ),
    secrecy: 'mayHoldSecret',
    felt: LABEL,
    recordedSince: 2,
  },
);

export const manualTags = optional(set(word), 'The manual tags that it has.', {
  ref: 'tag',
  default: [],
  writer: 'api',
  secrecy: 'public',
  felt: byNobody('MAAS reads the tags of a host only when it allocates it or boots it over the network'),
});
