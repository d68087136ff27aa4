import { ref, TerraformStack, Token, type TerraformDataSource } from 'cdktf';
import type { Construct } from 'constructs';
import { addressOf, resourceNameOf } from '../../model/addresses';
import { builtIn } from '../../model/built-ins';
import { nameOf, type Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import type { Attrs } from '../../model/kinds';
import { isManaged } from '../../model/management';
import { suggest, UserError } from '../../model/problem';
import type { Declarations } from '../declarations';
import { literal, mask } from '../text';
import type { Additions } from './additions';
import type { KindBuilder, KindBuilders } from './kind-builder';

type DataSourceClass<C> = (new (scope: Construct, id: string, config: C) => TerraformDataSource) & {
  readonly tfResourceType: string;
};

/**
 * Turns a key into the expression for that object's id or name: from its resource if it is managed,
 * else from a data source, which finds it by name on any MAAS.
 */
export class References {
  /** CDKTF takes a stack trace for each token, and every machine refers to the same few pools and zones. */
  private readonly tokens = new Map<string, string>();

  constructor(
    private readonly scope: Construct,
    private readonly declarations: Declarations,
    readonly additions: Additions,
    private readonly builders: KindBuilders,
  ) {}

  builderOf(kind: KindName): KindBuilder<KindName> {
    return this.builders[kind] as KindBuilder<KindName>;
  }

  entry<K extends KindName>(kind: K, key = ''): Entry<K> {
    const { estate, recorded } = this.declarations;
    const mayHaveChanged =
      this.builderOf(kind).builtInMayChange && builtIn(kind, key) && !estate.get(kind, key);
    const entry = (mayHaveChanged && recorded.get(kind, key)) || this.declarations.resolve(kind, key);
    if (entry) return entry;
    const meant = suggest(
      key,
      estate.all(kind).map((other) => other.key),
    );
    const remedy = meant === undefined ? 'declare it first, or look it up' : `did you mean ${meant}?`;
    throw new UserError({ kind, key, message: 'it is not in this stack', remedy });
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
    const { prefersDataSource, findId } = this.builderOf(kind);
    if (entry.id !== undefined && !prefersDataSource?.(entry)) return literal(entry.id);
    return findId?.(this, entry) ?? this.read(entry, 'id');
  }

  name(kind: KindName, key: string | undefined): string {
    const entry = this.entry(kind, key);
    if (this.builderOf(kind).readsName?.(entry)) return this.read(entry, 'name');
    const { name } = this.declarations.values(entry) as { name?: string };
    return this.attribute(entry, 'name') ?? name ?? literal(nameOf(entry) ?? entry.key);
  }

  /** A VLAN as most resources want it: its fabric's id and its VID. */
  vlan(key: string | undefined): { readonly fabric: string; readonly vid: string } {
    const vlan = this.entry('vlan', key);
    const vid = vlan.lookup ? this.read(vlan, 'vlan') : this.attribute(vlan, 'vid');
    return { fabric: this.id('fabric', vlan.parent), vid: vid ?? String(this.declarations.values(vlan).vid) };
  }

  /** A token for an expression in Terraform's own syntax. */
  expression(source: string): string {
    const token = this.tokens.get(source) ?? Token.asString(ref(mask(source), TerraformStack.of(this.scope)));
    this.tokens.set(source, token);
    return token;
  }

  /** Data sources are made on first use, so a lookup that nothing reads costs no request. */
  declare<C>(Binding: DataSourceClass<C>, name: string, config: C): TerraformDataSource {
    const id = `data.${Binding.tfResourceType}.${name}`;
    const made = this.scope.node.tryFindChild(id) as TerraformDataSource | undefined;
    if (made) return made;
    const source = new Binding(this.scope, id, config);
    source.overrideLogicalId(name);
    return source;
  }

  private dataSource(entry: Entry): TerraformDataSource | undefined {
    const name = resourceNameOf(this.declarations.estate, entry);
    const values = this.declarations.values(entry) as Attrs<KindName>;
    return this.builderOf(entry.kind).dataSource?.(this, name, values, entry);
  }
}
