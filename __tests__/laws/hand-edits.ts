/** Edits that somebody else makes in MAAS, to objects that a batch leaves alone. */
import { KINDS } from '../../lib/model/kinds';
import type { Declared, Step } from './code';
import { Draw } from './draw';
import type { Random } from './random';
import type { Site } from './site';
import type { Moment } from './truth';

/** Attributes that one PUT sets, with nothing else following from it. */
const BY_HAND = {
  zone: ['description'],
  pool: ['description'],
  tag: ['comment', 'kernelOpts'],
  space: ['description'],
  vlan: ['name', 'mtu'],
  subnet: ['gatewayIp', 'allowDns', 'allowProxy', 'rdnsMode', 'description'],
  ipRange: ['comment'],
  staticRoute: ['metric'],
  domain: ['ttl'],
  repository: ['url', 'enabled'],
  machine: ['pool', 'zone', 'description'],
  device: ['description'],
  dhcpSnippet: ['description', 'enabled'],
} as const;

export interface HandEdit {
  object: Declared;
  attribute: string;
  value: unknown;
}

export async function editByHand(site: Site, random: Random, now: Moment, steps: Step[], count: number) {
  const draw = new Draw(random, site.maas.can, now.code, steps);
  const made: HandEdit[] = [];
  for (const kind of random.shuffled(Object.keys(BY_HAND) as (keyof typeof BY_HAND)[]).slice(0, count)) {
    const object = random.pick(draw.all(kind).filter((one) => !draw.isTaken(one) && !one.data.locked));
    const attribute = random.pick<string>(BY_HAND[kind])!;
    const [held, drawn] = [
      object && now.held(object),
      object && draw.valuesFor(object, attribute)?.[attribute],
    ];
    if (!object || !held || drawn === undefined) continue;
    // MAAS refuses this one, and no guard stands before a hand edit.
    if (attribute === 'ttl' && drawn === 0) continue;
    const { api, ref } = KINDS[kind].fields[attribute];
    const target = ref && draw.code.get(ref, drawn);
    if (ref && (!target || draw.isTaken(target))) continue;
    const value = target ? now.held(target)!.name : drawn;
    // A repository's form takes a flag that is left out for false.
    const kept =
      kind === 'repository'
        ? { enabled: held.fields.enabled, disable_sources: held.fields.disableSources }
        : {};
    await site.maas.api.put(held.uri!, { ...kept, [api!]: value });
    made.push({ object, attribute, value });
  }
  return made;
}
