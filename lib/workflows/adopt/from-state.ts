import { isEmpty, listOf } from '../../engine/planned-change';
import { StateIndex } from '../../engine/state-index';
import type { LiveEstate } from '../../maas';
import { parseIp } from '../../model/address';
import { attrsOf, nameOf, valueOf, withAttrs, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { groupBy } from '../../model/group-by';
import type { Aspect } from '../../model/kind';
import { kindOfResourceType, KINDS } from '../../model/kinds';
import { DEPLOYED } from '../../model/management';
import { UserError } from '../../model/problem';
import { isSecretRef } from '../../model/secret';
import { instancesOf, type AddressedInstance, type State, type StateResource, type Values } from '../../tofu';
import { resourceAddress } from '../../tofu/state';

/** An instance of the old state whose object is not adopted. */
export interface Unadopted {
  readonly address: string;
  readonly reason: string;
}

/** What `adopt --from-state` takes from MAAS, and what becomes of the rest of the old state. */
export interface StateSelection {
  /** MAAS's objects. Those that the state does not manage are marked `existing`, so that they get no resource. */
  readonly live: LiveEstate;
  /** Whether an object of `live` is to be added, under whatever key. */
  wants(entry: Entry): boolean;
  /** The resources that the old code must forget. */
  readonly retired: readonly StateResource[];
  readonly notAdopted: readonly Unadopted[];
  /** The addresses of the resources that stay in the old state. */
  readonly staying: readonly string[];
}

/** The provider was first published as `maas/maas`. */
const isOfMaas = ({ provider }: StateResource): boolean => /\/(canonical|maas)\/maas"\]/.test(provider);

/** Finds the objects of MAAS that instances of a state hold. */
class Finder {
  private readonly index = new StateIndex();
  private readonly hosts: ReadonlyMap<unknown, Entry>;

  constructor(private readonly live: Estate) {
    this.hosts = new Map([...live.all('machine'), ...live.all('vm')].map((host) => [host.id, host]));
  }

  objectsOf(held: AddressedInstance): Entry[] {
    const { type } = held.resource;
    const { attributes } = held.instance;
    const id = String(attributes.id);
    const kind = kindOfResourceType(type);
    if (kind === 'machine' || kind === 'vm' || kind === 'deployment') {
      const host = this.hosts.get(id);
      return host && (kind !== 'deployment' || attrsOf(host).status === DEPLOYED) ? [host] : [];
    }
    if (kind === 'sshKeys') return this.live.all(kind).filter((key) => id.split('/').includes(key.id ?? ''));
    if (kind !== undefined && KINDS[kind].aspect && type.endsWith('_tag')) {
      return this.live.all(kind).filter((part) => part.id === id.split('/')[1]);
    }
    const found = this.index.objectOf(held, this.live);
    return found ? [found, ...this.inlineRanges(found, attributes)] : [];
  }

  private inlineRanges(subnet: Entry, { ip_ranges: ranges }: Values): Entry[] {
    const span = (start: unknown, end: unknown): string =>
      [start, end].map((ip) => parseIp(String(ip))?.text).join();
    const listed = new Set(listOf<Values>(ranges).map((range) => span(range.start_ip, range.end_ip)));
    const all = subnet.kind === 'subnet' ? this.live.children('ipRange', subnet.key) : [];
    return all.filter(({ attrs }) => listed.has(span(attrs.start, attrs.end)));
  }
}

/** Whether state has the values by which the object is known. On another MAAS, the same id is another object. */
function isSameObject({ instance: { attributes } }: AddressedInstance, found: Entry): boolean {
  const { identity, fields } = KINDS[found.kind];
  return identity.every((name) => {
    const { tf, ref } = fields[name];
    const held = tf === undefined || ref ? undefined : attributes[tf];
    return (
      isEmpty(held) ||
      typeof held === 'object' ||
      isSecretRef(attrsOf(found)[name]) ||
      String(held) === String(valueOf(found, name))
    );
  });
}

/** Leaves out a provider block most of whose objects this MAAS does not have: that block is for another MAAS. */
function ofThisMaas(state: State, finder: Finder): AddressedInstance[] {
  const all = [...instancesOf(state).values()].filter(({ resource }) => isOfMaas(resource));
  return [...groupBy(all, ({ resource }) => resource.provider).values()].flatMap((instances) => {
    const known = instances.filter((held) =>
      finder.objectsOf(held).some((found) => isSameObject(held, found)),
    );
    return known.length >= instances.length / 2 ? instances : [];
  });
}

/** An object's identity that no change of keys affects. */
const idOf = (entry: Entry): string =>
  `${entry.kind} ${KINDS[entry.kind].matching.idSpace(entry.attrs)} ${entry.id ?? nameOf(entry)}`;

/** Chooses the objects of MAAS that a state manages. `file` is for messages. */
export function selectFromState(file: string, state: State, found: LiveEstate): StateSelection {
  const finder = new Finder(found.estate);
  const instances = ofThisMaas(state, finder);
  if (instances.length === 0) {
    throw new UserError(
      state.resources.some((resource) => resource.mode === 'managed' && isOfMaas(resource))
        ? { file, message: 'this MAAS lacks most of what this state manages', remedy: 'check MAAS_API_URL' }
        : {
            file,
            message: 'this state manages nothing in MAAS',
            remedy: 'give the state of the code that has the maas provider',
          },
    );
  }

  const managed = new Set<Entry>();
  const aspects = new Map<Entry, Set<Aspect>>();
  const deployedVms: Entry[] = [];
  const notAdopted: Unadopted[] = [];
  for (const held of instances) {
    const objects = finder.objectsOf(held);
    const isDeployment = held.resource.type === 'maas_instance';
    if (objects.length === 0) {
      const reason = isDeployment
        ? 'its machine is not Deployed'
        : 'MAAS does not have it, or maastf cannot hold it';
      notAdopted.push({ address: held.address, reason });
    }
    for (const object of objects) {
      const [machine, aspect] = [
        found.estate.machineOf(object),
        isDeployment ? 'os' : KINDS[object.kind].aspect,
      ];
      if (!isDeployment) managed.add(object);
      if (machine && aspect) aspects.set(machine, (aspects.get(machine) ?? new Set<Aspect>()).add(aspect));
      else if (isDeployment)
        deployedVms.push({ kind: 'deployment', key: object.key, id: object.id, attrs: {} });
    }
  }

  const marked = found.estate.entries().map((entry): Entry => {
    const manage = aspects.get(entry);
    const own = manage ? withAttrs(entry, { ...entry.attrs, manage: [...manage].sort() }) : entry;
    return managed.has(entry) ? own : { ...own, existing: true };
  });
  const wanted = new Set([...managed, ...aspects.keys(), ...deployedVms].map(idOf));
  const retired = new Set(instances.map(({ resource }) => resource));
  return {
    live: { ...found, estate: new Estate([...marked, ...deployedVms]) },
    wants: (entry) => wanted.has(idOf(entry)),
    retired: [...retired],
    notAdopted,
    staying: state.resources
      .filter((one) => one.mode === 'managed' && !retired.has(one))
      .map(resourceAddress),
  };
}
