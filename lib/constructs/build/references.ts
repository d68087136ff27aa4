import { ref, TerraformStack, Token, type TerraformDataSource } from 'cdktf';
import type { Construct } from 'constructs';
import * as tf from '../../../imports/providers/maas';
import { addressOf, hclString, resourceNameOf } from '../../model/addresses';
import { nameOf, type Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import { isManaged } from '../../model/management';
import { UserError } from '../../model/problem';
import type { Declarations } from '../declarations';
import { literal, mask } from '../text';
import type { Additions } from './additions';

type DataSourceClass<C> = (new (scope: Construct, id: string, config: C) => TerraformDataSource) & {
  readonly tfResourceType: string;
};

/** A string token where a binding wants a number. Terraform converts the value itself. */
export function asNumber(value: string): number {
  return value as unknown as number;
}

/**
 * Turns a key into the expression for that object's id or name: from its resource if it is managed,
 * else from a data source, which finds it by name on any MAAS.
 */
export class References {
  constructor(
    private readonly scope: Construct,
    private readonly declarations: Declarations,
    private readonly additions: Additions,
  ) {}

  entry<K extends KindName>(kind: K, key: string | undefined): Entry<K> {
    const { estate, recorded } = this.declarations;
    // After a restore, what was the default fabric may be another.
    const renumbered = kind === 'fabric' && key === 'fabric-0' && !estate.get(kind, key);
    const entry = (renumbered && recorded.get(kind, key)) || estate.resolve(kind, key ?? '');
    if (entry) return entry;
    throw new UserError({
      kind,
      key,
      message: 'it is not in this stack',
      remedy: 'declare it, or look it up',
    });
  }

  /** The address of the object's resource, if it has one. */
  address(entry: Entry | undefined): string | undefined {
    const { estate } = this.declarations;
    return entry && estate.get(entry.kind, entry.key) && isManaged(estate, entry)
      ? addressOf(estate, entry)
      : undefined;
  }

  /** An attribute of the object's resource, if it has one. */
  attribute(entry: Entry, name: string): string | undefined {
    const address = this.address(entry);
    return address && this.expression(`${address}.${name}`);
  }

  /**
   * A machine's attribute for a caller's own use. `tofu import` evaluates outputs while the
   * group holds only the machines imported so far, so a plain index would stop it.
   */
  machineAttribute(machine: Entry<'machine'>, name: string): string | undefined {
    const address = this.address(machine);
    return address && this.expression(`try(${address}.${name}, null)`);
  }

  /** An attribute of the object's resource, or else of its data source. */
  read(entry: Entry, name: string): string {
    const found = this.attribute(entry, name) ?? this.dataSource(entry)?.getStringAttribute(name);
    if (found !== undefined) return found;
    const message = `its ${name} is not known, as it has no resource and the provider cannot look it up`;
    throw new UserError({ kind: entry.kind, key: entry.key, message, remedy: 'adopt it by its id' });
  }

  id(kind: KindName, key: string | undefined): string {
    const entry = this.entry(kind, key);
    const managed = this.attribute(entry, 'id');
    if (managed !== undefined) return managed;
    // The default fabric is 0 on every MAAS. No data source can find the other kinds here, or does so cheaply.
    const stable =
      kind === 'fabric' ? entry.id === '0' : !['vlan', 'subnet', 'zone', 'pool', 'rack'].includes(kind);
    if (stable && entry.id !== undefined) return literal(entry.id);
    return entry.kind === 'machine' ? this.systemId(entry) : this.read(entry, 'id');
  }

  name(kind: KindName, key: string | undefined): string {
    const entry = this.entry(kind, key);
    const needsData = kind === 'subnet' || (entry.lookup && (kind === 'zone' || kind === 'pool'));
    if (needsData) return this.read(entry, 'name');
    const { name } = this.declarations.values(entry) as { name?: string };
    return this.attribute(entry, 'name') ?? name ?? literal(nameOf(entry) ?? entry.key);
  }

  /** A VLAN as most resources want it: its fabric's id and its VID. */
  vlan(key: string | undefined): { readonly fabric: string; readonly vid: string } {
    const vlan = this.entry('vlan', key);
    const vid = vlan.lookup ? this.read(vlan, 'vlan') : this.attribute(vlan, 'vid');
    return { fabric: this.id('fabric', vlan.parent), vid: vid ?? String(this.declarations.values(vlan).vid) };
  }

  private expression(source: string): string {
    return Token.asString(ref(mask(source), TerraformStack.of(this.scope)));
  }

  // The data source for one machine would put its BMC password into state; the one for all of them does not.
  private systemId(machine: Entry<'machine'>): string {
    const all = this.declare(tf.dataMaasMachines.DataMaasMachines, 'all', {});
    const hostname = hclString(machine.attrs.hostname);
    const matches = `[for m in data.maas_machines.${all.friendlyUniqueId}.machines : m.system_id if m.hostname == ${hostname}]`;
    return this.expression(`${matches}[0]`);
  }

  private dataSource(entry: Entry): TerraformDataSource | undefined {
    const name = resourceNameOf(this.declarations.estate, entry);
    const values = this.declarations.values(entry) as {
      name: string;
      hostname: string;
      cidr: string;
      vid: number;
    };
    switch (entry.kind) {
      case 'fabric':
        return this.declare(tf.dataMaasFabric.DataMaasFabric, name, { name: values.name });
      case 'vlan':
        return this.declare(tf.dataMaasVlan.DataMaasVlan, name, {
          fabric: this.id('fabric', entry.parent),
          vlan: String(values.vid),
        });
      case 'subnet':
        return this.declare(tf.dataMaasSubnet.DataMaasSubnet, name, { cidr: values.cidr });
      case 'zone':
        return this.declare(tf.dataMaasZone.DataMaasZone, name, { name: values.name });
      case 'pool':
        return this.declare(tf.dataMaasResourcePool.DataMaasResourcePool, name, { name: values.name });
      case 'rack':
        return this.declare(tf.dataMaasRackController.DataMaasRackController, name, {
          hostname: values.hostname,
        });
      case 'device':
        return this.declare(tf.dataMaasDevice.DataMaasDevice, name, { hostname: values.hostname });
      case 'bootSource':
        return this.declare(tf.dataMaasBootSource.DataMaasBootSource, name, {});
      case 'vmHost':
        this.additions.requireRelease('2.6');
        return this.declare(tf.dataMaasVmHost.DataMaasVmHost, name, { name: values.name });
      default:
        return undefined;
    }
  }

  /** Data sources are made on first use, so a lookup that nothing reads costs no request. */
  private declare<C>(Binding: DataSourceClass<C>, name: string, config: C): TerraformDataSource {
    const id = `data.${Binding.tfResourceType}.${name}`;
    const made = this.scope.node.tryFindChild(id) as TerraformDataSource | undefined;
    if (made) return made;
    const source = new Binding(this.scope, id, config);
    source.overrideLogicalId(name);
    return source;
  }
}
