import { badRequest } from './errors';
import { canonicalIp, canonicalMac } from './ip';

type Scalar = string | number | boolean;
export type FormValues = Record<string, Scalar | readonly Scalar[]>;

/** A request's fields. Readers note what is wrong, and `check` refuses with all of it at once. */
export class Form {
  private readonly values: Map<string, string[]>;
  private readonly errors: Record<string, string[]> = {};

  constructor(values: FormValues) {
    this.values = new Map(Object.entries(values).map(([key, value]) => [key, [value].flat().map(String)]));
  }

  keys(): string[] {
    return [...this.values.keys()];
  }

  has(key: string): boolean {
    return this.values.has(key);
  }

  all(key: string): string[] {
    return this.values.get(key) ?? [];
  }

  /** The value as sent, white space included. */
  raw(key: string): string | undefined {
    return this.all(key).at(-1);
  }

  text(key: string): string | undefined {
    return this.raw(key)?.trim();
  }

  required(key: string, current?: string): string {
    const value = this.text(key) ?? current ?? '';
    if (!value) this.missing(key);
    return value;
  }

  /** An omitted field keeps its value; an empty one clears it. */
  nullable(key: string, current: string | null = null): string | null {
    return this.has(key) ? this.text(key) || null : current;
  }

  /** A list given as repeated fields, or with commas or spaces. */
  words(key: string): string[] | undefined {
    if (!this.has(key)) return undefined;
    return this.all(key).flatMap((value) => value.split(/[\s,]+/).filter(Boolean));
  }

  flag(key: string): boolean | undefined {
    const value = this.text(key);
    return value === undefined ? undefined : !['', '0', 'false'].includes(value.toLowerCase());
  }

  integer(key: string, min = 0): number | undefined {
    const value = this.text(key);
    if (!value) return undefined;
    if (!/^-?\d+$/.test(value)) return this.fail(key, 'Enter a whole number.');
    if (Number(value) < min) return this.fail(key, `Ensure this value is greater than or equal to ${min}.`);
    return Number(value);
  }

  nullableInteger(key: string, current: number | null = null): number | null {
    return this.has(key) ? (this.integer(key) ?? null) : current;
  }

  oneOf<T extends string>(key: string, choices: readonly T[]): T | undefined {
    const value = this.text(key);
    if (!value) return undefined;
    return (
      choices.find((choice) => choice === value) ??
      this.fail(key, `Select a valid choice. ${value} is not one of the available choices.`)
    );
  }

  ip(key: string): string | undefined {
    const value = this.text(key);
    return value ? (canonicalIp(value) ?? this.fail(key, 'Enter a valid IPv4 or IPv6 address.')) : undefined;
  }

  mac(key: string, value = this.text(key)): string | undefined {
    return value
      ? (canonicalMac(value) ?? this.fail(key, `'${value}' is not a valid MAC address.`))
      : undefined;
  }

  reference<T>(key: string, find: (value: string) => T | undefined): T | undefined {
    const value = this.text(key);
    if (!value) return undefined;
    return (
      find(value) ?? this.fail(key, 'Select a valid choice. That choice is not one of the available choices.')
    );
  }

  nullableReference<T>(
    key: string,
    find: (value: string) => T | undefined,
    current: T | null = null,
  ): T | null {
    return this.has(key) ? (this.reference(key, find) ?? null) : current;
  }

  references<T>(key: string, find: (value: string) => T | undefined): T[] {
    return this.all(key).flatMap(
      (value) =>
        find(value) ??
        this.fail(key, `Select a valid choice. ${value} is not one of the available choices.`) ??
        [],
    );
  }

  /** The `name` field, which no other of `rows` may have. */
  uniqueName<T extends { name: string }>(model: string, rows: T[], self?: T): string {
    const name = this.required('name', self?.name);
    if (rows.some((row) => row !== self && row.name === name)) {
      this.fail('name', `${model} with this Name already exists.`);
    }
    return name;
  }

  /** Refuses at once if there is no value, for a field that the remaining checks depend on. */
  need<T>(key: string, value: T | undefined): T {
    if (value !== undefined) return value;
    if (!this.failed(key)) this.missing(key);
    throw badRequest(this.errors);
  }

  missing(key: string): void {
    this.fail(key, 'This field is required.');
  }

  fail(key: string, message: string): undefined {
    (this.errors[key] ??= []).push(message);
    return undefined;
  }

  failed(key: string): boolean {
    return key in this.errors;
  }

  /** Call before the first change to the store: a refused write must leave nothing behind. */
  check(): void {
    if (Object.keys(this.errors).length > 0) throw badRequest(this.errors);
  }
}

/** Fields as the recordings spell them: a repeated one becomes a list. */
export function collect(pairs: Iterable<[string, string]>): Record<string, string | string[]> {
  const lists = new Map<string, string[]>();
  for (const [key, value] of pairs) {
    if (!lists.get(key)?.push(value)) lists.set(key, [value]);
  }
  return Object.fromEntries([...lists].map(([key, list]) => [key, list.length === 1 ? list[0] : list]));
}

/** The `add_tag` operation of NICs, disks and partitions. */
export function addTag(row: { tags: string[] }, form: Form): void {
  row.tags = [...new Set([...row.tags, form.need('tag', form.text('tag'))])];
}

export function removeTag(row: { tags: string[] }, form: Form): void {
  const tag = form.need('tag', form.text('tag'));
  row.tags = row.tags.filter((other) => other !== tag);
}

/** Text as MAAS stores a script or a snippet. */
export const unixLines = (text: string): string => text.replace(/\r\n?/g, '\n');
