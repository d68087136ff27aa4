import { groupBy } from '../model/group-by';
import type { KindName } from '../model/kind';
import { parseQuery } from './query';

/** The object that has an address, a MAC or a name: for a NIC or a disk, its machine. */
export interface Holder {
  /** A kind of the model, or a word for what only MAAS's replies show, such as `neighbour`. */
  readonly kind: string;
  readonly key: string;
  readonly name: string;
  readonly id?: string;
  /** Set for a machine, a device or a controller. */
  readonly isNode?: true;
}

/** An attribute of an object. */
export interface Origin {
  readonly kind: KindName;
  readonly key: string;
  /** Dotted, as in `power.address`. */
  readonly attribute: string;
}

/** One value and who has it. */
export interface Holding {
  readonly type: 'ip' | 'mac' | 'name' | 'id' | 'serial';
  readonly value: string;
  readonly holder: Holder;
  /** What it is to its holder, such as `NIC`, `BMC` or `gateway`. */
  readonly use: string;
  /** The interface or disk that has it. */
  readonly part?: string;
  /** Where a project could have it written. */
  readonly origins: readonly Origin[];
  /** Set when MAAS was asked, and only the project has it. */
  readonly onlyInProject?: true;
}

/** The uses that say only that a node has the value. A holding that names the interface takes their place. */
export const UNSPECIFIC = { ip: 'address', mac: 'MAC' } as const;

export const useText = ({ use, part }: Pick<Holding, 'use' | 'part'>): string =>
  part ? `${use} ${part}` : use;

export const holderSlot = ({ kind, key }: Pick<Holder, 'kind' | 'key'>): string => `${kind}.${key}`;

const isUnspecific = ({ use }: Holding): boolean => use === UNSPECIFIC.ip || use === UNSPECIFIC.mac;

function isSameFact(a: Holding, b: Holding): boolean {
  if (a.type !== b.type || a.value !== b.value) return false;
  return (
    isUnspecific(a) || isUnspecific(b) || (a.part === b.part && (a.part !== undefined || a.use === b.use))
  );
}

/** Every address, MAC, name, system id and serial number, with its holder. */
export class HoldingIndex {
  private readonly byHolder = new Map<string, Holding[]>();
  private byValue?: Map<string, Holding[]>;

  /** A fact that is told twice is kept once, as it was first told. */
  add(holding: Holding): void {
    this.byValue = undefined;
    const slot = holderSlot(holding.holder);
    const held = this.byHolder.get(slot) ?? [];
    this.byHolder.set(slot, held);
    const at = held.findIndex((other) => isSameFact(other, holding));
    if (at < 0) return void held.push(holding);
    const known = held[at];
    const { use, part } = isUnspecific(known) ? holding : known;
    held[at] = { ...known, use, part, origins: [...known.origins, ...holding.origins] };
  }

  all(): Holding[] {
    return [...this.byHolder.values()].flat();
  }

  holders(): Holder[] {
    return [...this.byHolder.values()].map(([{ holder }]) => holder);
  }

  of(holder: Pick<Holder, 'kind' | 'key'>): readonly Holding[] {
    return this.byHolder.get(holderSlot(holder)) ?? [];
  }

  /** The exact matches of typed text, in any spelling. */
  find(text: string): Holding[] {
    const byValue = (this.byValue ??= groupBy(this.all(), ({ value }) => value.toLowerCase()));
    return parseQuery(text).terms.flatMap((term) => byValue.get(term) ?? []);
  }
}
