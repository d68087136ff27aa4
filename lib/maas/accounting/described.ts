import type { Kind } from '../../model/kind';
import { collectionAt } from './collections';
import type { Shape } from './shape';
import { SHAPES } from './shapes';

/** The shapes of MAAS's replies, and which shape each path lists. */
export interface Catalogue {
  readonly shapes: Readonly<Record<string, Shape>>;
  /** By path: the shapes of the kinds that the list of collections does not name. */
  readonly paths: ReadonlyMap<string, string>;
}

/** The shapes, with every field that a description reads counted as recorded. So a new kind or attribute needs no line there. */
export function withDescribed(kinds: Readonly<Record<string, Pick<Kind, 'path' | 'fields'>>>): Catalogue {
  const shapes = { ...SHAPES };
  const paths = new Map<string, string>();
  for (const [kind, { path, fields }] of Object.entries(kinds)) {
    if (path === undefined) continue;
    const collection = collectionAt(path);
    const name = collection && 'shape' in collection ? collection.shape : kind;
    if (!collection || 'notKept' in collection) paths.set(path, name);
    const { recorded = '', notKept = {}, ...others } = shapes[name] ?? {};
    const described = Object.values(fields).flatMap(({ api }) => api ?? []);
    shapes[name] = {
      ...others,
      recorded: [recorded, ...described].join(' '),
      notKept: Object.fromEntries(Object.entries(notKept).filter(([field]) => !described.includes(field))),
    };
  }
  return { shapes, paths };
}
