import { estateFrom, type MaasClient, type MaasSnapshot } from '../../maas';
import { align } from '../../model/align';
import type { Estate } from '../../model/estate';
import type { Comparison } from '../drift';
import { readMaas } from '../plan';

/** MAAS as it was last read. After a write, it is read again when next needed. */
export class Reading {
  /** Whether this run has yet to write anything. */
  isUntouched = true;
  private stale = false;

  constructor(
    private readonly comparison: Comparison,
    readonly client: MaasClient,
    private last: MaasSnapshot,
  ) {}

  written(): void {
    this.stale = true;
    this.isUntouched = false;
  }

  async snapshot(): Promise<MaasSnapshot> {
    if (this.stale) this.last = await readMaas(this.comparison.project, this.client);
    this.stale = false;
    return this.last;
  }

  /** Under the code's keys. An object stays the one that was judged, whatever it has been renamed to. */
  async estate(): Promise<Estate> {
    const { expected, live } = this.comparison;
    return align(
      expected,
      estateFrom(await this.snapshot()).estate,
      ({ kind, key }) => live.get(kind, key)?.id,
    );
  }
}
