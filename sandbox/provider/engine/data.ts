import { isDeepStrictEqual } from 'node:util';
import { filled, isZero, mapValues, UNKNOWN, type ObjectField, type Value, type Values } from './values';

/** One object during one call: its attributes, with zero for whatever is unset, and what they were before. */
export class Data {
  /** Empty while the object does not exist. */
  id: string;
  private readonly values: Values;

  constructor(
    private readonly root: ObjectField,
    values: Values,
    private readonly prior: Values = {},
  ) {
    this.values = { ...values };
    this.id = this.text('id');
  }

  get(name: string): Value {
    return filled(this.root.fields[name], this.values[name]);
  }

  text(name: string): string {
    return this.get(name) as string;
  }

  number(name: string): number {
    return this.get(name) as number;
  }

  list<T = string>(name: string): T[] {
    return this.get(name) as T[];
  }

  previous<T = string>(name: string): T[] {
    return filled(this.root.fields[name], this.prior[name]) as T[];
  }

  has(name: string): boolean {
    return !isZero(this.get(name));
  }

  changed(...names: string[]): boolean {
    return names.some((name) => !isDeepStrictEqual(this.previous(name), this.get(name)));
  }

  pick(...names: string[]): Values {
    return Object.fromEntries(names.map((name) => [name, this.get(name)]));
  }

  /** The duration written in the `timeouts` block, if any. */
  timeout(operation: 'create' | 'update' | 'delete'): string {
    return (this.get('timeouts') as Values)[operation] as string;
  }

  /** Null sets zero, as a JSON null does in the real provider; undefined sets nothing. */
  set(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) continue;
      if (name === 'id') this.id = String(value);
      else this.values[name] = filled(this.root.fields[name], value);
    }
  }

  /** Sets the attributes that have the same name in a reply. */
  copy(reply: object, ...names: string[]): void {
    for (const name of names) this.set({ [name]: (reply as Record<string, unknown>)[name] ?? null });
  }

  state(): Values | null {
    if (this.id === '') return null;
    const state = mapValues(this.root.fields, (field, name) => {
      const value = this.values[name] ?? null;
      if (field.kind === 'object') return value;
      // An attribute that was taken out of the configuration is stored as zero.
      const absent = value === UNKNOWN || (value === null && isZero(this.prior[name]));
      return absent ? null : filled(field, value);
    });
    return { ...state, id: this.id };
  }
}
