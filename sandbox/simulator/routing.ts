import type { Form } from './form';
import type { Store } from './store';
import type { Json, User } from './types';

export const API = '/MAAS/api/2.0/';

export interface Call {
  store: Store;
  user: User;
  form: Form;
  query: Form;
  /** What each `{placeholder}` of the path matched. */
  params: string[];
}

/** Returns the reply's body, or nothing for a 204. */
export type Handler = (call: Call) => unknown;

/** Keyed by method, path and operation if any: `POST machines/{id}/ deploy`. */
export type Routes = Record<string, Handler>;

/** A successful reply that is not JSON. */
export class PlainText {
  constructor(readonly text: string) {}
}

export const withUri = (row: object, path: string): Json => ({ ...row, resource_uri: API + path });

/** The date format of revision histories. */
export const revisionDate = (): string => new Date().toUTCString().replace('GMT', '+0000');

interface Collection<T> {
  list(call: Call): T[];
  find(call: Call): T;
  render(row: T, call: Call): Json;
  /** Creates, or updates `existing`. */
  save(call: Call, existing?: T): T;
  remove(row: T, call: Call): void;
}

/** The five routes that most kinds of object have. */
export function collection<T>(listPath: string, itemPath: string, kind: Collection<T>): Routes {
  return {
    [`GET ${listPath}`]: (call) => kind.list(call).map((row) => kind.render(row, call)),
    [`POST ${listPath}`]: (call) => kind.render(kind.save(call), call),
    [`GET ${itemPath}`]: (call) => kind.render(kind.find(call), call),
    [`PUT ${itemPath}`]: (call) => kind.render(kind.save(call, kind.find(call)), call),
    [`DELETE ${itemPath}`]: (call) => void kind.remove(kind.find(call), call),
  };
}

/** Serves the same routes under MAAS's second spelling of a path too. */
export function aliased(routes: Routes, path: string, alias: string): Routes {
  const copies = Object.entries(routes).map(([key, handler]) => [key.replace(path, alias), handler]);
  return { ...routes, ...Object.fromEntries(copies) };
}
