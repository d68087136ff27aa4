import type { EstateFile } from './types';

/** A row as a reply spells it: `Changed` gives the fields whose shape differs from the store's. */
export type Reply<Row, Changed> = Omit<Row, keyof Changed> & Changed;

export const listIn = <T>(estate: EstateFile, path: string): T[] => (estate[path] ?? []) as T[];

export function required<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`The estate file has no ${what}.`);
  return value;
}
