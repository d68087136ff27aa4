import { creates, isEmpty, listOf, textOf, type PlannedChange } from '../engine/planned-change';
import { stateIdOf } from '../engine/state-index';
import { attrsOf, keyOf, nameOf, valueOf, type Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import type { KindName, Values } from '../model/kind';
import { kindOfResourceType, KINDS, providerAttributes } from '../model/kinds';
import { createTakesOver } from '../model/management';
import type { PowerSettings } from '../model/power';
import {
  differing,
  powerAfter,
  revealedPower,
  withPowerRevealed,
  withValues,
  type LiveObjects,
  type ObjectChange,
} from './object-change';
import type { Rule } from './rule';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export function parsePower(text: unknown): Values | undefined {
  try {
    return Object(JSON.parse(textOf(text))) as Values;
  } catch {
    return undefined;
  }
}

/** The text by which an object is told from its siblings, if all of it is known. */
export function identityOf(entry: Entry): string | undefined {
  const { uniqueBy, identity } = KINDS[entry.kind];
  const values = (uniqueBy?.(entry.attrs) ?? identity).map((name) => valueOf(entry, name));
  return values.includes(undefined) ? undefined : JSON.stringify([entry.parent, values]);
}

/** Puts OpenTofu's changes into the model's terms, by the provider's attributes that the descriptions name. */
export class ProviderChanges {
  private readonly indexes = new Map<KindName, Map<string, { entry: Entry }[]>>();

  /** `declared` gives the object that a project's code has at an address, under the keys of `live`. */
  constructor(
    private readonly live: LiveObjects,
    private readonly declared: (address: string) => Entry | undefined = () => undefined,
  ) {}

  /** The object that the provider takes a spelling for: an id, a name, a CIDR or a MAC. */
  private find(kind: KindName, spelling: unknown, parent?: string): Entry | undefined {
    const found = this.all(kind, textOf(spelling)).filter(
      (entry) => (parent ?? entry.parent) === entry.parent,
    );
    return found.find(({ id }) => id === textOf(spelling)) ?? found[0];
  }

  describe(change: PlannedChange, rule: Rule): ObjectChange | undefined {
    const { address, type, after } = change;
    const kind = kindOfResourceType(type);
    if (!kind || kind === 'deployment' || rule.onlyLabels) return undefined;
    const action = change.action as ObjectChange['action'];
    const held = action === 'create' ? undefined : this.holding(kind, change);
    const found = held && withPowerRevealed(held, this.live);
    const base = { address, via: 'opentofu', kind, action, found, attributes: [], undescribed: [] } as const;
    if (action === 'delete') return rule.deleteOnlyForgets ? undefined : base;

    const declared = this.declared(address);
    const isNew = creates(change);
    const names = Object.keys(KINDS[kind].fields).filter((name) =>
      this.spellingsOf(kind, name).some((one) =>
        isNew ? !isEmpty(after[one]) : change.changed.includes(one),
      ),
    );
    const values = Object.fromEntries(
      names.map((name) => [
        name,
        this.valueOf(kind, name, change, found) ?? this.unread(name, change, declared),
      ]),
    );
    const parent = this.parentOf(kind, after)?.key ?? declared?.parent;
    if (isNew)
      return this.ofCreate(base, change, withValues(this.blank(kind, change, parent), values), names);

    const wanted = withValues(found ?? this.blank(kind, change, parent), values);
    const described = Object.keys(KINDS[kind].fields).flatMap((name) => this.spellingsOf(kind, name));
    const isSameParent = found !== undefined && parent === found.parent;
    const covered = [
      'id',
      'timeouts',
      ...described,
      ...(rule.covers ?? []),
      isSameParent && this.parentAttribute(kind),
    ];
    const attributes = differing(found, wanted, names, this.live.secrets);
    const movesName = kind === 'dnsRecord' && !isSameParent && !attributes.includes('name');
    return {
      ...base,
      wanted: kind === 'dnsRecord' ? { ...wanted, parent } : wanted,
      attributes: movesName ? [...attributes, 'name'] : attributes,
      undescribed: change.changed.filter((name) => !covered.includes(name)),
    };
  }

  private ofCreate(base: ObjectChange, change: PlannedChange, wanted: Entry, names: string[]): ObjectChange {
    const { kind, action } = base;
    const identity = identityOf(wanted);
    const isPhysicalNic = kind === 'interface' && change.type.endsWith('_physical');
    // The provider expects to find the selection of the release that MAAS commissions with.
    const isForCommissioning =
      wanted.kind === 'bootSelection' &&
      this.live.estate
        .all('setting')
        .some(
          ({ attrs }) => attrs.name === 'commissioning_distro_series' && attrs.value === wanted.attrs.release,
        );
    const takesOver =
      action === 'create' &&
      (kind === 'interface' ? isPhysicalNic : createTakesOver(wanted) || isForCommissioning);
    const twin = !takesOver
      ? undefined
      : isPhysicalNic
        ? this.find(kind, attrsOf(wanted).mac, wanted.parent ?? '')
        : this.all(kind, identity ?? '')[0];
    if (!twin) return { ...base, wanted: base.found ? { ...wanted, key: base.found.key } : wanted };
    const merged = withValues(twin, Object.fromEntries(names.map((name) => [name, valueOf(wanted, name)])));
    const attributes = differing(twin, merged, names, this.live.secrets);
    return { ...base, action: 'update', found: twin, wanted: merged, attributes };
  }

  /** A new object. What OpenTofu does not know yet is as the code has it, or else unresolved. */
  private blank(kind: KindName, change: PlannedChange, parent: string | undefined): Entry {
    const declared = this.declared(change.address);
    if (declared) return { ...declared, id: undefined };
    const unresolved = Object.keys(KINDS[kind].fields).filter((name) =>
      this.spellingsOf(kind, name).some((one) => change.unknown.includes(one)),
    );
    // A parent that is not known yet is no other object's parent.
    const place = KINDS[kind].parent && (parent ?? change.address);
    const attrs = kind === 'interface' ? { type: change.type.split('_').at(-1) } : {};
    return { kind, key: keyOf(kind, place, change.address), parent: place, attrs, unresolved } as Entry;
  }

  private all(kind: KindName, spelling: string): Entry[] {
    const { estate } = this.live;
    const spellings = (entry: Entry): unknown[] => {
      const { cidr, mac, vid, domain } = attrsOf(entry);
      const fqdn = domain && `${nameOf(entry)}.${estate.get('domain', String(domain))?.attrs.name}`;
      return [entry.id, stateIdOf(estate, entry), nameOf(entry), cidr, mac, vid, fqdn, identityOf(entry)];
    };
    const index =
      this.indexes.get(kind) ??
      groupBy(
        estate
          .all(kind)
          .flatMap((entry) => [...new Set(spellings(entry).map(textOf))].map((text) => ({ text, entry }))),
        ({ text }) => text,
      );
    this.indexes.set(kind, index);
    return spelling === '' ? [] : (index.get(spelling)?.map(({ entry }) => entry) ?? []);
  }

  private holding(kind: KindName, { id = '', before }: PlannedChange): Entry | undefined {
    const { matching } = KINDS[kind];
    const space = matching.idSpace({ type: before.type });
    const isIt = (entry: Entry): boolean =>
      stateIdOf(this.live.estate, entry) === id && matching.idSpace(entry.attrs) === space;
    return this.all(kind, id).find(isIt) ?? (kind === 'machine' ? this.all('vm', id).find(isIt) : undefined);
  }

  private spellingsOf(kind: KindName, name: string): readonly string[] {
    const own = providerAttributes(kind, name);
    return kind === 'dnsRecord' && name === 'name' ? [...own, 'name', 'domain'] : own;
  }

  private parentAttribute(kind: KindName): string {
    const { parent = '' } = KINDS[kind];
    return parent === 'interface' ? 'network_interface' : snakeCase(parent);
  }

  private vlanOf({ fabric, vlan }: Values): Entry | undefined {
    return this.find('vlan', vlan, isEmpty(fabric) ? undefined : (this.find('fabric', fabric)?.key ?? ''));
  }

  private parentOf(kind: KindName, values: Values): Entry | undefined {
    const { parent } = KINDS[kind];
    if (!parent) return undefined;
    if (parent === 'vlan') return this.vlanOf(values);
    if (kind === 'dnsRecord' && isEmpty(values.domain)) return this.splitFqdn(textOf(values.fqdn)).domain;
    const machine =
      KINDS[parent].parent === 'machine' ? (this.find('machine', values.machine)?.key ?? '') : undefined;
    return this.find(parent, values[this.parentAttribute(kind)], machine);
  }

  private splitFqdn(fqdn: string): { name?: string; domain?: Entry } {
    const labels = fqdn.split('.');
    for (const length of labels.keys()) {
      const domain = this.find('domain', labels.slice(length).join('.'));
      if (domain) return { name: labels.slice(0, length).join('.') || '@', domain };
    }
    return {};
  }

  /** The value that the change gives an attribute, if the plan shows one that the model can read. */
  private valueOf(kind: KindName, name: string, change: PlannedChange, found: Entry | undefined): unknown {
    const { after, unknown } = change;
    const { ref, schema } = KINDS[kind].fields[name];
    const spellings = this.spellingsOf(kind, name);
    if (name === 'name' && kind === 'dnsRecord') return after.name || this.splitFqdn(textOf(after.fqdn)).name;
    if (spellings.some((one) => unknown.includes(one))) return undefined;
    if (name === 'power') return this.powerOf(after, found);
    if (ref === 'vlan' && spellings.length > 1) return this.vlanOf(after)?.key;
    if (spellings.length !== 1) return undefined;
    const value = after[spellings[0]];
    if (ref) return this.find(ref, value)?.key;
    if (name === 'partitions') {
      return listOf<Values>(value).map((one) => ({
        sizeGB: one.size_gigabytes,
        mountPoint: one.mount_point || undefined,
      }));
    }
    // A script's attribute holds all of its values at once, and text may be a secret that the schema refuses.
    if (kind === 'script') return undefined;
    return schema.safeParse(value).data ?? (typeof value === 'string' && value ? value : undefined);
  }

  /** Where the plan shows no value to read: nothing if it is empty there, else the code's, else unknown. */
  private unread(
    name: string,
    { type, after, unknown }: PlannedChange,
    declared: Entry | undefined,
  ): unknown {
    const spellings = this.spellingsOf(kindOfResourceType(type) as KindName, name);
    if (spellings.every((one) => isEmpty(after[one]) && !unknown.includes(one))) return null;
    return declared && valueOf(declared, name);
  }

  private powerOf(after: Values, found: Entry | undefined): PowerSettings | undefined {
    const now = revealedPower(found, undefined);
    const sent = Object.entries(parsePower(after.power_parameters) ?? {}).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(String) : textOf(value),
    ]);
    return powerAfter(now, textOf(after.power_type) || now.type, Object.fromEntries(sent) as Values);
  }
}
