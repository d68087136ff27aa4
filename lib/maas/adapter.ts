import type { Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { byId, type Builder, type Found } from './builder';
import type { Form } from './client';
import type { MaasSnapshot, Named } from './replies';
import type { Routes } from './routes';
import type { WriteContext } from './write-context';

/** A request that lists objects. The gateway serves the list, and each object under its id. */
export interface List {
  readonly path: string;
  /** Some versions of MAAS lack the path, and the list is then empty. */
  readonly optional?: boolean;
}

/** What an adapter may ask for during a bulk read. */
export interface Fetcher {
  /** The names of the settings that MAAS lists, and those that the caller wants, which are known later. */
  readonly settings: Readonly<Record<'listed' | 'wanted', Promise<readonly string[]>>>;
  /** One read for each name. A name for which MAAS answers with the status `absent` (404) is left out. */
  each<T>(names: readonly string[], path: (name: string) => string, absent?: number): Promise<Map<string, T>>;
  /** A list of this or another adapter. */
  list<N extends keyof MaasSnapshot>(name: N): Promise<MaasSnapshot[N]>;
}

/** An entry as MAAS has it. */
export type Live<K extends KindName> = Entry<K> & { readonly id: string };

/** How one kind of object is read from MAAS's API and written to it. */
export interface Adapter<K extends KindName = KindName> {
  /** The lists that a bulk read fetches, each under its field in the snapshot. */
  readonly lists?: Readonly<Record<string, List>>;
  /** Fetches the fields of the snapshot that are no plain list. */
  fetch?(fetcher: Fetcher): Promise<Partial<MaasSnapshot>>;
  /** Adds the kind's objects to the estate. The kinds before it in `KIND_NAMES` have been read. */
  read(snapshot: MaasSnapshot, builder: Builder): void;
  /** Adds the replies that the gateway serves besides those of `lists`. */
  serve?(snapshot: MaasSnapshot, routes: Routes): void;

  /** Forms refer to it by name instead of by id. */
  readonly referredToByName?: boolean;
  /** The path of one object, unless that is the kind's path and then the id. */
  path?(api: WriteContext, live: Live<K>): string;
  /** Gives MAAS's reply. `extra` is added to the form. Null where one request cannot make the object. */
  create: ((api: WriteContext, entry: Entry<K>, extra: Form) => Promise<unknown>) | null;
  /** The new object's id, unless that is the `id` of the reply. */
  idIn?(reply: unknown, entry: Entry<K>): string | undefined;
  /** Null where the API has no update. */
  update: ((api: WriteContext, entry: Entry<K>, attributes: readonly string[]) => Promise<unknown>) | null;
  /** Null where the API has no delete. */
  delete: ((api: WriteContext, live: Live<K>) => Promise<unknown>) | null;
  /** Whether the provider's update of this object would fail, or would change more than was asked. */
  providerCannotUpdate?(snapshot: MaasSnapshot, live: Entry<K>, wanted: Entry<K>): boolean;
}

/** POST to the kind's path, and PUT and DELETE to the object's, with the `api` name of each attribute. */
export const PLAIN_WRITES = {
  create: (api: WriteContext, entry: Entry, extra: Form) => api.post(entry, extra),
  update: (api: WriteContext, entry: Entry, attributes: readonly string[]) =>
    api.put(entry, api.form(entry, attributes)),
  delete: (api: WriteContext, live: Entry) => api.client.send('DELETE', api.path(live)),
};

export const NO_WRITES = { create: null, update: null, delete: null };

/** The kind's own path as a list, under `field` in the snapshot. */
export function listAt(field: string, kind: KindName, optional = false): Record<string, List> {
  return { [field]: { path: KINDS[kind].path ?? '', optional } };
}

interface PlainOptions<Raw> {
  readonly optional?: boolean;
  /** What differs from copying the reply under its id and name. */
  found?(raw: Raw, builder: Builder): Partial<Found>;
}

/**
 * The adapter of a kind that MAAS lists at the kind's path, and whose attributes all have an `api` name.
 * The reply and the form of a nested kind name its parent in a field called as the parent's kind.
 */
export function plain<K extends KindName, Raw extends { readonly id: number } = Named>(
  kind: K,
  field: string,
  { optional, found }: PlainOptions<Raw> = {},
): Adapter<K> {
  const outer = KINDS[kind].parent;
  return {
    ...PLAIN_WRITES,
    lists: listAt(field, kind, optional),
    read(snapshot, builder) {
      for (const raw of byId(Reflect.get(snapshot, field) as readonly Raw[])) {
        const parent = outer && builder.key(outer, Reflect.get(raw, outer));
        if (outer && parent === undefined) continue;
        const name = String(Reflect.get(raw, 'name') ?? raw.id);
        builder.add(kind, { id: raw.id, name, parent, raw, ...found?.(raw, builder) });
      }
    },
  };
}
