import { builtIn } from '../model/built-ins';
import { referencesOf, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import { suggest, UserError, type Problem } from '../model/problem';
import type { AddressedInstance } from '../tofu';
import { loadBaseline } from '../project/baseline';
import { some } from '../guard/verdict';
import { withStacks } from './plan';
import { byHandIn, HOOK, machineBehind, systemIdOf, type OpenStack } from './plan/stack';
import type { Loaded, Project } from '../project/project';

/** What `maastf forget --json` prints. */
export interface Forgotten {
  /** The instances that state lets go of. */
  readonly addresses: readonly string[];
  /** The objects that are taken out of the inventory, or out of the recorded file. */
  readonly objects: readonly { readonly kind: string; readonly key: string }[];
  readonly files: readonly string[];
}

export interface ForgetRequest {
  /** Keys, `KIND.KEY`s or addresses. */
  readonly names: readonly string[];
  /** Also all that state holds and the code no longer has. */
  readonly removed?: boolean;
  /** Is shown what would be forgotten, and throws unless the user agrees. */
  confirm(forgotten: Omit<Forgotten, 'files'>): Promise<void>;
}

interface Held extends AddressedInstance {
  readonly stack: OpenStack;
  /** The object that the code declares at its address. */
  readonly entry?: Pick<Entry, 'kind' | 'key'>;
  /** The code no longer has it. */
  readonly isDropped: boolean;
}

/** One object that a name could mean. */
interface Candidate {
  readonly label: string;
  readonly entry?: Entry;
  readonly held?: Held;
}

function heldIn(stacks: readonly OpenStack[]): Held[] {
  return stacks.flatMap((stack) => {
    const records = new Map(stack.record.resources.map((record) => [record.address, record]));
    const isByHand = byHandIn(stack);
    return [...stack.instances.values()]
      .filter(
        (held) => held.resource.type.startsWith('maas_') || (held.resource.type === HOOK && systemIdOf(held)),
      )
      .map((held) => {
        const entry = records.get(held.address);
        return { ...held, stack, entry, isDropped: !entry && !isByHand(held) };
      });
  });
}

/** What the code has dropped can only go by the names that state has for it. */
function namesOf({ resource, instance: { index_key: index, attributes } }: Held): unknown[] {
  if (resource.type === 'maas_instance' || attributes.machine) return [];
  return [index ?? resource.name, attributes.hostname, attributes.name];
}

/** What was taken out of the code may linger in the recorded file. */
function isRecordOf(entry: Entry, held: Held, declared: Estate): boolean {
  if (declared.get(entry.kind, entry.key) || KINDS[entry.kind].resource?.(entry.attrs) !== held.resource.type)
    return false;
  return entry.id === undefined
    ? namesOf(held).includes(entry.key)
    : entry.id === held.instance.attributes.id;
}

function candidateAt(held: Held, { declared, expected }: Pick<Loaded, 'declared' | 'expected'>): Candidate {
  const entry: Entry | undefined = held.entry
    ? expected.get(held.entry.kind, held.entry.key)
    : expected.entries().find((one) => isRecordOf(one, held, declared));
  return { label: held.address, held, entry };
}

function candidatesFor(
  name: string,
  { declared, expected }: Loaded,
  all: readonly Held[],
  past: Estate,
): Candidate[] {
  const unquoted = (text: string): string => text.replaceAll('"', '');
  const at = all.find(({ address }) => unquoted(address) === unquoted(name));
  if (at) return [candidateAt(at, { declared, expected })];
  const isNamed = ({ kind, key }: Entry): boolean => name === key || name === `${kind}.${key}`;
  const former = new Set(
    past
      .entries()
      .filter(isNamed)
      .map((entry) => `${KINDS[entry.kind].resource?.(entry.attrs)} ${entry.id}`),
  );
  const wasNamed = ({ resource, instance }: Held): boolean =>
    former.has(`${resource.type} ${instance.attributes.id}`);
  const orphans = all.filter((held) => !held.entry && (namesOf(held).includes(name) || wasNamed(held)));
  // DHCP shares its VLAN's key.
  const entries = expected
    .entries()
    .filter((entry) => isNamed(entry) && (entry.kind !== 'dhcp' || name !== entry.key));
  const dropped = orphans.map((held) => ({
    label: held.address,
    held,
    entry: entries.find((entry) => isRecordOf(entry, held, declared)),
  }));
  const others = entries.filter((entry) => dropped.every((one) => one.entry !== entry));
  return [...dropped, ...others.map((entry) => ({ label: `${entry.kind}.${entry.key}`, entry }))];
}

function resolve(name: string, loaded: Loaded, all: readonly Held[], past: Estate): Candidate | Problem {
  const found = candidatesFor(name, loaded, all, past);
  if (found.length === 1) return found[0];
  if (found.length > 1)
    return {
      message: `${name} could mean several objects`,
      remedy: `write one of ${some(found.map(({ label }) => label))}`,
    };
  const meant = suggest(
    name,
    loaded.expected.entries().map(({ key }) => key),
  );
  return {
    message: `neither the code nor state has ${name}`,
    remedy: meant ? `did you mean ${meant}?` : 'give a key, or an address from maastf plan',
  };
}

/** What must stay true for the rest of the code to go on working. */
function obstacles(loaded: Loaded, leaving: Estate): Problem[] {
  const { declared, inventory } = loaded;
  const inCode = leaving
    .entries()
    .filter(({ kind, key }) => declared.get(kind, key) && !inventory?.estate.get(kind, key));
  const stranded = declared
    .entries()
    .filter(({ kind, key }) => !leaving.get(kind, key))
    .flatMap((entry) =>
      referencesOf(entry)
        .filter(
          ({ kind, key }) =>
            (leaving.get(kind, key) && !builtIn(kind, key)) ||
            (kind === 'vlan' && leaving.get('fabric', key.split('/')[0])),
        )
        .map(({ kind, key, attribute }) => ({
          kind: entry.kind,
          key: entry.key,
          attribute,
          message: `it refers to ${kind} ${key}`,
          remedy: `forget it too, or keep ${key} in the code with existing: true, and apply`,
        })),
    );
  return [
    ...inCode.slice(0, 1).map(({ kind, key }) => ({
      kind,
      key,
      message: 'the app still declares it, and would take it up again',
      remedy: 'take it out of the code first',
    })),
    ...stranded,
  ].map((problem) => loaded.locate(problem));
}

/** What was nested in a dropped object has been dropped with it, and would be destroyed next. */
function nestedIn(direct: readonly Held[]): (held: Held) => boolean {
  const outer = (type: string): Set<string> =>
    new Set(
      direct
        .filter(({ resource }) => resource.type === type)
        .map(({ instance }) => String(instance.attributes.id)),
    );
  const [machines, subnets, fabrics] = ['maas_machine', 'maas_subnet', 'maas_fabric'].map(outer);
  const domains = direct
    .filter(({ resource }) => resource.type === 'maas_dns_domain')
    .map(({ instance }) => `.${instance.attributes.name}`);
  return (held) => {
    const { subnet, fabric, fqdn } = held.instance.attributes;
    switch (held.resource.type) {
      case 'maas_subnet_ip_range':
        return subnets.has(String(subnet));
      case 'maas_vlan':
      case 'maas_vlan_dhcp':
        return fabrics.has(String(fabric));
      case 'maas_dns_record':
        return domains.some((domain) => `.${fqdn}`.endsWith(domain));
      default:
        return machines.has(String(systemIdOf(held)));
    }
  };
}

/** Stops managing objects: state and the inventory let go of them. MAAS is not even asked. */
export async function forget(
  project: Project,
  { names, removed = false, confirm }: ForgetRequest,
): Promise<Forgotten> {
  const loaded = await project.load();
  const { expected } = loaded;
  return withStacks(project, async (stacks) => {
    const all = heldIn(stacks);
    const past = loadBaseline(project.dir) ?? new Estate();
    const resolved = names.map((name) => resolve(name, loaded, all, past));
    const unknown = resolved.filter((one) => 'message' in one);
    if (unknown.length > 0) throw new UserError(unknown);
    const chosen: Candidate[] = [
      ...resolved.filter((one) => 'label' in one),
      ...all.filter(({ isDropped }) => removed && isDropped).map((held) => candidateAt(held, loaded)),
    ];

    const roots = chosen.flatMap(({ entry }) => entry ?? []);
    const leaving = new Estate(roots.flatMap((entry) => expected.family(entry)));
    const problems = obstacles(loaded, leaving);
    if (problems.length > 0) throw new UserError(problems);

    const named = new Set(chosen.map(({ held }) => held));
    const isLeaving = ({ entry }: Held): boolean =>
      entry !== undefined &&
      Boolean(
        leaving.get(entry.kind, entry.key) ??
        leaving.get('machine', machineBehind(expected, entry)?.key ?? ''),
      );
    const direct = all.filter((held) => named.has(held) || isLeaving(held));
    const isNested = nestedIn(direct);
    const going = new Set([...direct, ...all.filter((held) => held.isDropped && isNested(held))]);

    const summary = {
      addresses: [...going].map(({ address }) => address),
      objects: roots.map(({ kind, key }) => ({ kind, key })),
    };
    if (going.size === 0 && roots.length === 0) return { ...summary, files: [] };
    await confirm(summary);
    // State first: were the run cut short here, the code would only import the object again.
    for (const stack of stacks) {
      const addresses = [...going].filter((held) => held.stack === stack).map(({ address }) => address);
      if (addresses.length > 0) await stack.workspace.stateRm(addresses, `forget ${some(names)}`.trim());
    }
    const { files } = await project.record(summary.objects.map((object) => ({ op: 'remove', ...object })));
    return { ...summary, files };
  });
}
