import type { HostInterface, HostLink } from '../../model/host-layout';
import { KINDS } from '../../model/kinds';
import { byId } from '../builder';
import type { Form } from '../client';
import type { RawInterface, RawLink, RawMachine } from '../replies';
import { firstStage, isSameSet, post, remove, type LayoutWrite } from './held';

/** MAAS's id for the VLAN or the subnet with a key. */
export type IdOf = (kind: 'vlan' | 'subnet', key: string) => number;

const isPhysical = ({ type = 'physical' }: { readonly type?: string }): boolean => type === 'physical';
const pathOf = ({ id }: RawInterface): string => `interfaces/${id}/`;

/** The attributes that MAAS keeps in an interface's `params`, under their `api` names. */
function parametersOf(nic: HostInterface): Record<string, string> {
  return Object.fromEntries(
    Object.entries(nic).flatMap(([name, value]) =>
      /^(mtu$|acceptRa$|bond[A-Z]|bridge[A-Z])/.test(name) && value !== undefined
        ? [[KINDS.interface.fields[name].api, String(value)]]
        : [],
    ),
  );
}

/** Works out the writes that give a host its interfaces and links. */
export class NetworkWrites {
  private readonly nics: readonly RawInterface[];

  constructor(
    private readonly machine: RawMachine,
    private readonly wanted: readonly HostInterface[],
    private readonly idOf: IdOf,
  ) {
    this.nics = byId(machine.interface_set);
  }

  /** The physical NICs that the host lacks. */
  missing(): string[] {
    return this.wanted
      .filter((nic) => isPhysical(nic) && !this.find(nic))
      .map(({ name, mac }) => `NIC ${name}${mac ? ` (${mac})` : ''}`);
  }

  /** The writes that can be made now. There are none once the host matches. */
  next(): readonly LayoutWrite[] {
    const present = this.wanted.flatMap((nic) => {
      const raw = this.find(nic);
      return raw ? [[nic, raw] as const] : [];
    });
    return firstStage([
      () => this.deletions(),
      () => present.flatMap(([nic, raw]) => this.rename(nic, raw)).slice(0, 1),
      () => this.nics.flatMap((raw) => this.unlinks(raw)),
      // MAAS passes a VLAN or an MTU on to parents and children, so each edit is worked out after the one before.
      () => present.flatMap(([nic, raw]) => this.update(nic, raw)).slice(0, 1),
      () => this.wanted.flatMap((nic) => (this.find(nic) ? [] : this.create(nic))),
      () => present.flatMap(([nic, raw]) => this.links(nic, raw)),
    ]);
  }

  private find(nic: HostInterface): RawInterface | undefined {
    return this.nics.find((raw) =>
      isPhysical(nic)
        ? isPhysical(raw) && (nic.mac ? raw.mac_address === nic.mac : raw.name === nic.name)
        : !isPhysical(raw) && raw.name === nic.name,
    );
  }

  private wantedAs(raw: RawInterface): HostInterface | undefined {
    return this.wanted.find((nic) => this.find(nic) === raw);
  }

  private parentsOf({ parents }: RawInterface): RawInterface[] {
    return this.nics.filter(({ name }) => parents?.includes(name));
  }

  private mustGo(raw: RawInterface): boolean {
    if (isPhysical(raw)) return false;
    const [nic, parents] = [this.wantedAs(raw), this.parentsOf(raw)];
    return (
      nic?.type !== raw.type ||
      !isSameSet(
        nic.parents,
        parents.map((parent) => this.wantedAs(parent)?.name),
      ) ||
      (raw.type === 'vlan' && raw.vlan?.id !== this.vlanOf(nic)) ||
      parents.some((parent) => this.mustGo(parent))
    );
  }

  private deletions(): LayoutWrite[] {
    const going = this.nics.filter((raw) => this.mustGo(raw));
    return going
      .filter((raw) => !going.some((other) => other.parents?.includes(raw.name)))
      .map((raw) => remove(raw.name, pathOf(raw)));
  }

  private rename({ name }: HostInterface, raw: RawInterface): LayoutWrite[] {
    if (raw.name === name) return [];
    const holder = this.nics.find((other) => other.name === name);
    return [holder ? this.put(holder, { name: `rename${holder.id}` }) : this.put(raw, { name })];
  }

  /** The VLAN that an interface must be on. MAAS bonds only NICs that are on the bond's VLAN. */
  private vlanOf(nic: HostInterface): number | undefined {
    const carrier = this.wanted.find(({ type, parents }) => type !== 'vlan' && parents?.includes(nic.name));
    if (carrier) return this.vlanOf(carrier);
    return nic.vlan === undefined ? this.presentVlanOf(nic) : this.idOf('vlan', nic.vlan);
  }

  private presentVlanOf(nic: HostInterface): number | undefined {
    const parents = this.wanted.filter(({ name }) => nic.parents?.includes(name));
    const isBoot = (one: HostInterface): number =>
      Number(this.find(one)?.id === this.machine.boot_interface?.id);
    const vlans = parents.sort((a, b) => isBoot(b) - isBoot(a)).map((parent) => this.presentVlanOf(parent));
    return this.find(nic)?.vlan?.id ?? vlans.find((id) => id !== undefined);
  }

  private put(raw: RawInterface, form: Form): LayoutWrite {
    const what = `set ${Object.keys(form).join(', ')} of ${raw.name}`;
    // A PUT keeps only one of the tags, unless it has them all.
    const tags = raw.tags?.join(',') || undefined;
    return { what, method: 'PUT', path: pathOf(raw), form: { tags, ...form } };
  }

  private update(nic: HostInterface, raw: RawInterface): LayoutWrite[] {
    const params = (typeof raw.params === 'object' && raw.params) || {};
    const held = (name: string): string => String(params[name] ?? params[name.replace('_', '-')]);
    const vlan = this.vlanOf(nic);
    // A bond takes its members along to another VLAN.
    const isCarried = this.nics.some(({ type, parents }) => type !== 'vlan' && parents?.includes(raw.name));
    const tags = [...new Set([...(raw.tags ?? []), ...(nic.tags ?? [])])].filter(Boolean);
    const form = {
      ...(vlan !== undefined && vlan !== raw.vlan?.id && !isCarried && { vlan }),
      ...(nic.mac !== undefined && nic.mac !== raw.mac_address && { mac_address: nic.mac }),
      ...(nic.tags?.some((tag) => !raw.tags?.includes(tag)) && { tags: tags.join(',') }),
      ...Object.fromEntries(Object.entries(parametersOf(nic)).filter(([name, to]) => held(name) !== to)),
    };
    return Object.keys(form).length > 0 ? [this.put(raw, form)] : [];
  }

  private create(nic: HostInterface): LayoutWrite[] {
    const parents = (nic.parents ?? []).flatMap((name) => this.nics.find((raw) => raw.name === name) ?? []);
    if (parents.length < (nic.parents?.length ?? 0)) return [];
    // MAAS knows the host by the MAC that it boots from, so a bond over that NIC takes its MAC.
    const first = parents.find(({ id }) => id === this.machine.boot_interface?.id) ?? parents[0];
    return [
      post(`create ${nic.name}`, `interfaces/?op=create_${nic.type}`, {
        name: nic.name,
        [nic.type === 'bond' ? 'parents' : 'parent']: parents.map(({ id }) => id),
        vlan: this.vlanOf(nic),
        mac_address: nic.type === 'vlan' ? undefined : (nic.mac ?? first?.mac_address ?? undefined),
        tags: nic.tags?.join(',') || undefined,
        ...parametersOf(nic),
      }),
    ];
  }

  /** Each wanted link with the one that MAAS has for it. Those with an address choose first. */
  private pairs(nic: HostInterface, raw: RawInterface): Map<HostLink, RawLink | undefined> {
    const free = new Set(byId(raw.links));
    const pairs = new Map<HostLink, RawLink | undefined>();
    for (const link of nic.links.toSorted((a, b) => Number(!a.ip) - Number(!b.ip))) {
      const { mode = 'auto', ip } = link;
      const found = [...free].find(
        (held) =>
          held.subnet?.id === this.idOf('subnet', link.subnet) &&
          held.mode === mode &&
          (mode !== 'static' || ip === undefined || held.ip_address === ip),
      );
      if (found) free.delete(found);
      pairs.set(link, found);
    }
    return pairs;
  }

  private unlinks(raw: RawInterface): LayoutWrite[] {
    const nic = this.wantedAs(raw);
    const kept = nic && [...this.pairs(nic, raw).values()];
    const isWantedElsewhere = ({ ip_address: ip }: RawLink): boolean =>
      this.wanted.some(({ links }) => links.some((link) => link.mode === 'static' && ip && link.ip === ip));
    return (
      byId(raw.links)
        // MAAS gives every interface without another link one that is merely up.
        .filter((link) => link.mode !== 'link_up' && (kept ? !kept.includes(link) : isWantedElsewhere(link)))
        .map(({ id, mode, ip_address: ip }) =>
          post(`unlink ${ip ?? `the ${mode} link`} from ${raw.name}`, `${pathOf(raw)}?op=unlink_subnet`, {
            id,
          }),
        )
    );
  }

  private links(nic: HostInterface, raw: RawInterface): LayoutWrite[] {
    const gateways = Object.values(this.machine.default_gateways ?? {}).map((gateway) => gateway?.link_id);
    return [...this.pairs(nic, raw)].flatMap(([{ subnet, mode = 'auto', ip, defaultGateway }, held]) => {
      if (!held) {
        return post(`link ${nic.name} to ${subnet}`, `${pathOf(raw)}?op=link_subnet`, {
          mode: mode.toUpperCase(),
          subnet: this.idOf('subnet', subnet),
          ip_address: mode === 'static' ? ip : undefined,
        });
      }
      if (!defaultGateway || gateways.includes(held.id)) return [];
      const path = `${pathOf(raw)}?op=set_default_gateway`;
      return post(`make ${subnet} the default gateway`, path, { link_id: held.id });
    });
  }
}
