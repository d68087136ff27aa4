import { blockMapping, dataAt, Mapping, type Data } from './data';
import type { Source, YamlSource } from './sources';

/** The data of each file, with the edits so far. An alias shares its anchor's data, so a map is copied before it changes. */
export class Drafts {
  readonly changed = new Set<Source>();
  private readonly copies = new WeakSet<Mapping>();

  private writable(data: Data | undefined): Mapping {
    if (data instanceof Mapping && this.copies.has(data)) return data;
    const copy =
      data instanceof Mapping ? Object.assign(new Mapping(data), { block: data.block }) : blockMapping();
    this.copies.add(copy);
    return copy;
  }

  /** The map at `path`, made if need be, and safe to change. */
  open(source: YamlSource, path: readonly string[]): Mapping {
    this.changed.add(source);
    let at = (source.root = this.writable(source.root));
    for (const key of path) {
      const inner = this.writable(at.get(key));
      at.set(key, inner);
      at = inner;
    }
    return at;
  }

  put(source: YamlSource, path: readonly string[], data: Data): void {
    this.open(source, path.slice(0, -1)).set(path[path.length - 1], data);
  }

  /** Removes what is at `path`, and up to `levels` maps around it that are left empty. */
  remove(source: YamlSource, path: readonly string[], levels = 0): void {
    if (dataAt(source.root, path) === undefined) return;
    const outer = this.open(source, path.slice(0, -1));
    outer.delete(path[path.length - 1]);
    if (outer.size === 0 && levels > 0 && path.length > 1) this.remove(source, path.slice(0, -1), levels - 1);
  }
}
