/** Puts hosts and objects that the code knows nothing of in the way of a batch's edits, and takes them away again. */
import type { KindName } from '../../lib/model/kind';
import { KINDS } from '../../lib/model/kinds';
import { addressAt, SINGLES } from './addresses';
import { lineOf, valueOf, type Code, type Declared, type Step, type Values } from './code';
import type { Random } from './random';
import type { Maas } from './site';
import type { Moment } from './truth';

/** The kinds that a name alone makes. */
const NAMED: KindName[] = ['zone', 'pool', 'space', 'fabric', 'domain'];

export class Neighbours {
  private readonly made: string[] = [];

  constructor(
    private readonly maas: Maas,
    private readonly random: Random,
    private readonly before: Moment,
  ) {}

  /** Gives about half of the steps a user or a rival, and the subnet that DHCP serves a running host. */
  async crowd(steps: Step[]) {
    const edited = this.before.code.after(steps);
    await this.runOn(this.before.code.get('subnet', 'law-pxe'));
    for (const step of steps.filter(() => this.random.chance(50))) {
      const object = (step.op === 'remove' ? this.before.code : edited).get(step.kind, step.key)!;
      if (step.op === 'create' && NAMED.includes(step.kind)) await this.takeName(object);
      else await this.use(step, object, edited);
    }
  }

  async leave() {
    for (const uri of this.made.splice(0).reverse()) await this.maas.api.call('DELETE', uri);
  }

  private async takeName(object: Declared) {
    if (!this.random.chance(40)) return;
    const made = await this.maas.api.post(KINDS[object.kind].path!, {
      name: valueOf(object, 'name'),
      description: '',
    });
    this.made.push(made.resource_uri);
  }

  private async use({ kind, values = {} }: Step, object: Declared, edited: Code) {
    const { code } = this.before;
    const outer = (wanted: KindName) => lineOf(object).find((one) => one.kind === wanted)?.key ?? '';
    const subnet =
      code.get('subnet', outer('subnet') || (object.data.source ?? object.data.subnet)) ??
      code
        .all('subnet')
        .find(({ data }) => data.vlan === outer('vlan') || data.vlan?.startsWith(`${outer('fabric')}/`));
    if (subnet && !KINDS[kind].aspect) return this.runOn(subnet, {}, values.start ?? values.ip, values.mac);

    const anywhere = code.get('subnet', 'law-storage');
    const place = kind === 'dnsRecord' ? object.parent! : object;
    const held = this.before.held(place);
    if (held && ['zone', 'pool', 'domain'].includes(place.kind)) {
      const namesake =
        kind === 'dnsRecord' && /^law/.test(valueOf(object, 'name')) && !code.get(kind, object.key);
      return this.runOn(anywhere, {
        [place.kind]: held.name,
        ...(namesake && { hostname: valueOf(object, 'name') }),
      });
    }
    if (kind !== 'machine' || !values.power) return;
    // On the chassis that the host is on, or else on the BMC that it is to get.
    const was = code.get(kind, object.key)?.data.power;
    const { type, address, user } = was?.type === 'redfish' ? was : edited.get(kind, object.key)!.data.power;
    const parameters = { power_address: address, power_user: user, power_pass: 'next-door' };
    const uri = await this.runOn(anywhere);
    const power_parameters = JSON.stringify({
      ...parameters,
      ...(was?.type === 'redfish' && { node_id: '2' }),
    });
    await this.maas.api.put(uri!, { power_type: type, power_parameters });
  }

  /** Registers a Deployed host with manual power, and gives it an address in the subnet: `wanted`, if MAAS agrees. */
  private async runOn(subnet: Declared | undefined, more: Values = {}, wanted?: string, mac?: string) {
    const held = subnet && this.before.held(subnet);
    if (!held) return undefined;
    const { api } = this.maas;
    const serial = this.random.bytes().toString('hex', 0, 4);
    const {
      resource_uri: uri,
      system_id,
      interface_set,
    } = await api.post('machines/', {
      hostname: `next-door-${serial}`,
      architecture: 'amd64/generic',
      mac_addresses: mac ?? `02:01${serial.replace(/../g, ':$&')}`,
      power_type: 'manual',
      deployed: true,
      ...more,
    });
    this.made.push(uri);
    const nic = `nodes/${system_id}/interfaces/${interface_set[0].id}/`;
    await api.post(`${uri}?op=mark_broken`);
    await api.put(nic, { vlan: held.fields.vlan.ref.split(' ')[1] });
    const spare = this.random.shuffled(SINGLES).map((place) => addressAt(subnet.data.cidr, place));
    for (const ip_address of [...(wanted ? [wanted] : []), ...spare]) {
      const form = { mode: 'STATIC', subnet: held.id, ip_address };
      // MAAS refuses an address that is taken, or in a dynamic range.
      if (await api.post(`${nic}?op=link_subnet`, form).catch(() => undefined)) break;
    }
    const { status_name } = await api.post(`${uri}?op=mark_fixed`);
    if (status_name !== 'Deployed') throw new Error(`A host that should run is ${status_name}.`);
    return uri as string;
  }
}
