import { isBetween, parseIp, parseNetwork } from '../model/address';
import { attrsOf, nameOf, valueOf, withAttrs, type Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { UserError } from '../model/problem';
import { isSecretRef } from '../model/secret';
import type { Adapter, Live } from './adapter';
import type { Form, MaasClient } from './client';

/** Where writes go, and what gives keys and variables their meaning there. */
export interface WriteTarget {
  readonly client: MaasClient;
  /** MAAS's objects with their ids, under the keys of the entries that are written. */
  readonly live: Estate;
  readonly secrets: ReadonlyMap<string, string>;
}

/** What adapters write with: it turns keys into ids, and attributes into forms. */
export class WriteContext {
  readonly client: MaasClient;

  constructor(
    private readonly target: WriteTarget,
    private readonly adapterOf: (kind: KindName) => Adapter,
  ) {
    this.client = target.client;
  }

  live<K extends KindName>(kind: K, key = ''): Live<K> {
    const found = this.target.live.get(kind, key);
    if (found?.id !== undefined) return found as Live<K>;
    throw new UserError({
      kind,
      key,
      message: 'MAAS does not have it',
      remedy: 'run maastf drift to see why',
    });
  }

  /** The object as MAAS has it, with `attributes` as `entry` has them. */
  edited<E extends Entry>(entry: E, attributes: readonly string[]): E {
    const now: Entry = this.target.live.get(entry.kind, entry.key) ?? entry;
    const edits = attributes.map((name) => [name, attrsOf(entry)[name]]);
    return withAttrs(entry, { ...now.attrs, ...Object.fromEntries(edits) });
  }

  /** How a form spells a reference. */
  spell(kind: KindName, key?: string): string {
    const found: Live<KindName> = this.live(kind, key);
    return (this.adapterOf(kind).referredToByName && nameOf(found)) || found.id;
  }

  /** The id of the smallest subnet that an address is in, if MAAS has one. */
  subnetHolding(address: string): string | undefined {
    const ip = parseIp(address);
    const holders = this.target.live.all('subnet').flatMap(({ id, attrs }) => {
      const network = parseNetwork(attrs.cidr);
      const holds = ip && network && isBetween(ip, network.first, network.last);
      return holds ? [{ id, size: network.last.value - network.first.value }] : [];
    });
    return holders.sort((a, b) => Number(a.size - b.size))[0]?.id;
  }

  /** The value itself, or the secret that it refers to. */
  reveal({ kind, key }: Entry, value: unknown): unknown {
    if (!isSecretRef(value)) return value;
    const secret = this.target.secrets.get(value.variable);
    if (secret !== undefined) return secret;
    const remedy = `set TF_VAR_${value.variable}`;
    throw new UserError({ kind, key, message: `the variable ${value.variable} has no value`, remedy });
  }

  /** The items of an attribute as a form spells them: none, one, or those of a list. */
  items(entry: Entry, attribute: string): string[] {
    const { ref, sibling } = KINDS[entry.kind].fields[attribute];
    const value = this.reveal(entry, valueOf(entry, attribute));
    return [value ?? []]
      .flat()
      .map(String)
      .map((item) => (ref ? this.spell(ref, sibling ? `${entry.parent}/${item}` : item) : item));
  }

  /** One attribute as a form spells it. Nothing is the empty string, which clears a field. */
  value(entry: Entry, attribute: string): string {
    return this.items(entry, attribute).join(',');
  }

  /** The form for those of `attributes` that have an `api` name. */
  form(entry: Entry, attributes: readonly string[]): Form {
    const { fields } = KINDS[entry.kind];
    return Object.fromEntries(
      attributes.flatMap((name) => (fields[name]?.api ? [[fields[name].api, this.value(entry, name)]] : [])),
    );
  }

  /** Like `form`, with each list as a repeated field. */
  formWithLists(entry: Entry, attributes: readonly string[]): Form {
    const { fields } = KINDS[entry.kind];
    const lists = attributes.filter((name) => fields[name].api && Array.isArray(valueOf(entry, name)));
    return {
      ...this.form(entry, attributes),
      ...Object.fromEntries(lists.map((name) => [fields[name].api, this.items(entry, name)])),
    };
  }

  /** The attributes to send for a new object. The API's defaults are not always the model's, so those go too. */
  initial(entry: Entry, ...without: string[]): string[] {
    return Object.entries(KINDS[entry.kind].fields)
      .filter(
        ([name, { ref, default: implied }]) =>
          attrsOf(entry)[name] !== undefined ||
          (!ref && String(implied ?? '') !== '' && !entry.unresolved?.includes(name)),
      )
      .map(([name]) => name)
      .filter((name) => !without.includes(name));
  }

  /** The path that lists and creates the object and its siblings. */
  listPath({ kind, parent }: Entry): string {
    const { path = '', parent: outer } = KINDS[kind];
    return outer ? path.replace('{parent}', () => this.live(outer, parent).id) : path;
  }

  /** The path of an object, given as MAAS has it. */
  path(entry: Entry): string {
    const live = (entry.id === undefined ? this.live(entry.kind, entry.key) : entry) as Live<KindName>;
    return this.adapterOf(live.kind).path?.(this, live) ?? `${this.listPath(live)}${live.id}/`;
  }

  /** The path of the object that has this entry's key in MAAS, whatever id and name the entry gives. */
  pathByKey({ kind, key }: Entry): string {
    return this.path(this.live(kind, key));
  }

  /** Creates the object from its attributes but those named in `without`, and from `form`. */
  post<T>(entry: Entry, form: Form, ...without: string[]): Promise<T> {
    const { path, parent: outer } = KINDS[entry.kind];
    return this.client.send('POST', this.listPath(entry), {
      ...this.form(entry, this.initial(entry, ...without)),
      ...(outer && !path?.includes('{parent}') && { [outer]: this.spell(outer, entry.parent) }),
      ...form,
    });
  }

  put<T>(entry: Entry, form: Form): Promise<T> {
    return this.client.send('PUT', this.pathByKey(entry), form);
  }

  /** MAAS's present reply for the object, for fields that a PUT must repeat. */
  get<T>(entry: Entry): Promise<T> {
    return this.client.get(this.pathByKey(entry));
  }
}
