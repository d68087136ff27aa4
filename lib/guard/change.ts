import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { holdsCredentials } from '../model/secret';
import { shown } from '../model/values';
import type { Action, Edit } from './verdict';

export type Values = Readonly<Record<string, unknown>>;

const values = z.record(z.string(), z.unknown()).nullish();

const resourceChange = z.object({
  address: z.string(),
  previous_address: z.string().optional(),
  mode: z.string().optional(),
  type: z.string(),
  deposed: z.string().optional(),
  action_reason: z.string().optional(),
  change: z.object({
    actions: z.array(z.string()),
    before: values,
    after: values,
    after_unknown: z.unknown().optional(),
    before_sensitive: z.unknown().optional(),
    after_sensitive: z.unknown().optional(),
    importing: z.object({ id: z.string().optional() }).optional(),
    replace_paths: z.array(z.array(z.union([z.string(), z.number()]))).optional(),
  }),
});

/** The part of `tofu show -json PLAN` that the guard reads. State has no `planned_values`, and is refused. */
export const jsonPlan = z.object({
  format_version: z.string().regex(/^1\./),
  planned_values: z.object({}),
  errored: z.boolean().optional(),
  prior_state: z.unknown().optional(),
  resource_changes: z.array(resourceChange).optional(),
  resource_drift: z.array(resourceChange).optional(),
  output_changes: z.record(z.string(), z.object({ actions: z.array(z.string()) })).optional(),
});

export type JsonPlan = z.output<typeof jsonPlan>;
type ResourceChange = z.output<typeof resourceChange>;

/** One resource instance of a plan. */
export interface PlannedChange {
  readonly address: string;
  readonly type: string;
  /** `none` for an instance that the plan leaves as it is. */
  readonly action: Action | 'none';
  readonly movedFrom?: string;
  readonly importing: boolean;
  /** Its id in MAAS, unless it is still to be made. */
  readonly id?: string;
  readonly before: Values;
  /** It lacks what is known only after apply. */
  readonly after: Values;
  readonly changed: readonly string[];
  readonly unknown: readonly string[];
  readonly sensitive: readonly string[];
  /** The attributes that force a replacement. */
  readonly forcedBy: readonly string[];
  readonly tainted: boolean;
  /** The state before the refresh, where the refresh changed it. */
  readonly remembered?: Values;
}

const ACTIONS = new Map<string, PlannedChange['action']>([
  ['no-op', 'none'],
  ['create', 'create'],
  ['update', 'update'],
  ['delete', 'delete'],
  ['forget', 'forget'],
  ['delete,create', 'replace'],
  ['create,delete', 'replace'],
]);

/** The provider spells "nothing" in all of these ways. */
export function isEmpty(value: unknown): boolean {
  return value == null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

export function same(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(a, b) || (isEmpty(a) && isEmpty(b));
}

/** A value that the provider may hold as text or as a number. */
export const textOf = (value: unknown): string => (value == null ? '' : String(value));
export const listOf = <T = string>(value: unknown): T[] => (Array.isArray(value) ? (value as T[]) : []);

function isMarked(mask: unknown): boolean {
  return mask === true || (typeof mask === 'object' && mask !== null && Object.values(mask).some(isMarked));
}

function marked(mask: unknown): string[] {
  return Object.entries(Object(mask) as Values).flatMap(([name, inner]) => (isMarked(inner) ? [name] : []));
}

function changeOf(resource: ResourceChange, remembered: Values | undefined): PlannedChange {
  const { address, type, change, previous_address: previous } = resource;
  const [before, after] = [change.before ?? {}, change.after ?? {}];
  const movedFrom = previous === address ? undefined : previous;
  const importing = change.importing !== undefined;
  const planned = ACTIONS.get(change.actions.join()) ?? 'unknown';
  const quiet = importing ? 'import' : movedFrom ? 'move' : 'none';
  const unknown = marked(change.after_unknown);
  const differs = (name: string): boolean => unknown.includes(name) || !same(before[name], after[name]);
  return {
    address,
    type,
    action: planned === 'none' ? quiet : planned,
    movedFrom,
    importing,
    id: before.id == null ? undefined : String(before.id),
    before,
    after,
    changed: change.after ? Object.keys({ ...before, ...after }).filter(differs) : [],
    unknown,
    sensitive: [...marked(change.before_sensitive), ...marked(change.after_sensitive)],
    forcedBy: [...new Set(change.replace_paths?.map(([name]) => String(name)))],
    tainted: resource.action_reason === 'replace_because_tainted',
    remembered,
  };
}

/** Every managed instance of a plan, changed or not. */
export function changesOf(plan: JsonPlan): PlannedChange[] {
  const drift = new Map(plan.resource_drift?.map(({ address, change }) => [address, change.before]));
  return (plan.resource_changes ?? [])
    .filter(({ mode }) => mode !== 'data')
    .map((resource) => changeOf(resource, drift.get(resource.address) ?? undefined));
}

export const destroys = ({ action }: PlannedChange): boolean => action === 'delete' || action === 'replace';
export const creates = ({ action }: PlannedChange): boolean => action === 'create' || action === 'replace';

// The provider marks few of its secrets, so names count too.
const MAY_BE_SECRET =
  /pass|secret|token|^(key|certificate|keyring_?data|value|script|content|power_parameters)$/i;

/** A value as text for a reader, unless it could be a secret or is more than a list of words. */
export function display(attribute: string, value: unknown): string | undefined {
  if (MAY_BE_SECRET.test(attribute)) return undefined;
  if (isEmpty(value)) return 'nothing';
  const items = [value].flat();
  const isPlain = (item: unknown): boolean => typeof item !== 'object' && !holdsCredentials(String(item));
  return items.every(isPlain) ? items.map((item) => shown(String(item))).join(', ') : undefined;
}

export function editsOf(change: PlannedChange): Edit[] {
  const { action, type, before, after, unknown, sensitive, forcedBy } = change;
  const names = action === 'update' ? change.changed : action === 'replace' ? forcedBy : [];
  return names.map((attribute) => {
    const from = display(attribute, before[attribute]);
    const to = unknown.includes(attribute) ? '(known after apply)' : display(attribute, after[attribute]);
    const isShown = type.startsWith('maas_') && !sensitive.includes(attribute) && from && to;
    return isShown ? { attribute, from, to } : { attribute };
  });
}
