import type { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { GATE_CONDITION, previousAddress, previousResourceName, resourceNameOf } from '../../model/addresses';
import { withAttrs, type Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { importIdOf, isAdopted } from '../../model/management';
import { isSecretRef, type SecretRef } from '../../model/secret';
import type { ResourceRecord } from '../../model/stack-record';
import type { Declarations } from '../declarations';
import { literal, literalAroundTokens } from '../text';
import { Additions } from './additions';
import type { KindBuilders } from './kind-builder';
import { References } from './references';

export type ResourceClass<C> = (new (scope: Construct, id: string, config: C) => TerraformResource) & {
  readonly tfResourceType: string;
};

export interface ResourceOptions {
  /** Provider attributes that cannot plan clean. */
  readonly ignore?: readonly string[];
  /** Arguments that depend on objects that may be declared later. */
  readonly late?: () => Record<string, unknown>;
  /** What else its `lifecycle` needs, once all objects are declared. `refusal` keeps plain OpenTofu from applying it. */
  readonly lifecycle?: () => { readonly ignore?: readonly string[]; readonly refusal?: string };
  /** The objects to make first, beyond those that the arguments refer to. */
  readonly after?: () => readonly (Entry | undefined)[];
}

const camelCase = (name: string): string =>
  name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Stands in for a required secret of an adopted object, where the attribute is ignored and never sent. */
const UNUSED_URL = 'http://unused.invalid/';

/** Makes the Terraform resources of one stack's objects. */
export class Builder extends Construct {
  readonly additions: Additions;
  readonly refs: References;
  readonly records: ResourceRecord[] = [];
  /** The resource that holds each object, under `KIND KEY`. */
  readonly resources = new Map<string, TerraformResource>();
  private readonly shared = new Map<unknown, unknown>();

  constructor(
    scope: Construct,
    id: string,
    readonly declarations: Declarations,
    builders: KindBuilders,
    readonly projectDir: string,
    providerVersion?: string,
  ) {
    super(scope, id);
    this.additions = new Additions(this, 'additions', providerVersion);
    this.refs = new References(this, declarations, this.additions, builders);
  }

  get estate(): Estate {
    return this.declarations.estate;
  }

  /** One value for the whole stack, such as an index that many resources search at synth. */
  once<T>(make: (builder: Builder) => T): T {
    if (!this.shared.has(make)) this.shared.set(make, make(this));
    return this.shared.get(make) as T;
  }

  /** The expression for a secret, whose variable the stack then declares. */
  secret({ variable }: SecretRef): string {
    this.additions.addSecret(variable);
    return `\${var.${variable}}`;
  }

  /** The arguments that the kind's description maps straight to the provider's, in the bindings' spelling. */
  described(entry: Entry): { config: Record<string, unknown>; ignore: string[] } {
    const config: Record<string, unknown> = {};
    const ignore: string[] = [];
    for (const [name, value] of Object.entries(this.declarations.values(entry))) {
      const field = KINDS[entry.kind].fields[name];
      if (field?.tf === undefined || value === null || (value === '' && !field.required)) continue;
      let argument: unknown = value;
      if (field.ref) argument = this.refs.name(field.ref, (entry.attrs as Record<string, string>)[name]);
      else if (isSecretRef(value) && (!isAdopted(entry) || entry.created)) argument = this.secret(value);
      else if (isSecretRef(value)) {
        // MAAS has the secret already, so planning must not need it.
        ignore.push(field.tf);
        argument = field.local ? undefined : UNUSED_URL;
      }
      config[camelCase(field.tf)] = argument;
    }
    return { config, ignore };
  }

  /** Makes an object's main resource. `extra` overrides what the kind's description gives. */
  resource<C>(
    scope: Construct,
    entry: Entry,
    Binding: ResourceClass<C>,
    extra: Partial<C> = {},
    options: ResourceOptions = {},
  ): TerraformResource {
    const { config, ignore } = this.described(entry);
    const ignored = [...ignore, ...(options.ignore ?? []), ...this.ignoredByUser(entry)];
    const resource = this.block(scope, entry, Binding, { ...config, ...extra } as C, this.importId(entry), {
      ...options,
      ignore: ignored,
    });
    if (KINDS[entry.kind].since) this.additions.requireRelease('2.6');
    this.resources.set(`${entry.kind} ${entry.key}`, resource);
    return resource;
  }

  /** Makes one resource block for an object, with its address, import, move and lifecycle. */
  block<C>(
    scope: Construct,
    entry: Entry,
    Binding: ResourceClass<C>,
    config: C,
    importId: string | undefined,
    options: ResourceOptions = {},
  ): TerraformResource {
    const type = Binding.tfResourceType;
    const name = resourceNameOf(this.estate, entry);
    // Two objects with one address are reported with the other problems, at synth.
    const resource = new Binding(scope, `${type} ${entry.key}`, config);
    resource.overrideLogicalId(name);
    const isMain = type === KINDS[entry.kind].resource?.(entry.attrs);
    const previous = isMain
      ? previousAddress(this.estate, entry)
      : `${type}.${previousResourceName(this.estate, entry)}`;
    this.track(entry, type, `${type}.${name}`, importId, previous);
    this.additions.addToResource(type, name, () => ({
      ...this.lifecycle(
        entry.preventDestroy ?? (isAdopted(entry) && !entry.created),
        [...(options.ignore ?? []), ...(options.lifecycle?.().ignore ?? [])],
        options.lifecycle?.().refusal,
      ),
      ...this.dependsOn(options.after?.() ?? []),
      ...options.late?.(),
    }));
    return resource;
  }

  /** Notes a resource instance, and writes its import and moved blocks. */
  track(entry: Entry, type: string, address: string, importId: string | undefined, previous: string): void {
    const hasTokens = entry.unresolved !== undefined;
    const known = importId !== undefined && !entry.unresolved?.includes('id');
    this.records.push({ address, type, kind: entry.kind, key: entry.key, ...(known && { importId }) });
    if (importId !== undefined)
      this.additions.addImport(address, (hasTokens ? literalAroundTokens : literal)(importId));
    this.additions.addMove(previous, address);
  }

  importId(entry: Entry): string | undefined {
    const { id, type } = this.declarations.tokensOf(entry);
    const subject = type === undefined ? entry : withAttrs(entry, { ...entry.attrs, type });
    return importIdOf(this.estate, subject, entry.id ?? (id as string | undefined));
  }

  /** `ignoreChanges` takes our names for attributes as well as the provider's. */
  ignoredByUser(entry: Entry): string[] {
    const { fields } = KINDS[entry.kind];
    return (entry.ignoreChanges ?? []).map((name) => fields[name]?.tf ?? snakeCase(name));
  }

  lifecycle(preventDestroy: boolean, ignore: readonly string[], refusal?: string): Record<string, unknown> {
    const lifecycle = {
      ...(refusal && { precondition: [{ condition: GATE_CONDITION, error_message: refusal }] }),
      ...(preventDestroy && { prevent_destroy: true }),
      ...(ignore.length > 0 && { ignore_changes: [...new Set(ignore)].sort() }),
    };
    return Object.keys(lifecycle).length > 0 ? { lifecycle } : {};
  }

  dependsOn(entries: readonly (Entry | undefined)[]): Record<string, unknown> {
    const blocks = entries.flatMap((entry) => this.refs.address(entry)?.replace(/\[.*$/s, '') ?? []);
    return blocks.length > 0 ? { depends_on: [...new Set(blocks)].sort() } : {};
  }
}
