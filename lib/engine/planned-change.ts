import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Values } from '../tofu';

export type Action = 'create' | 'update' | 'replace' | 'delete' | 'import' | 'move' | 'forget' | 'unknown';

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
  planned_values: z.looseObject({}),
  errored: z.boolean().optional(),
  prior_state: z.unknown().optional(),
  configuration: z
    .object({
      root_module: z
        .object({
          resources: z
            .array(z.object({ address: z.string(), provider_config_key: z.string().optional() }))
            .optional(),
        })
        .optional(),
    })
    .optional(),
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
  /** Its `maas` provider has an alias, and so may be for another MAAS. */
  readonly isAliased?: boolean;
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

/** Every managed instance of a plan, changed or not. `aliased` has the addresses that state has under an alias. */
export function changesOf(plan: JsonPlan, aliased: ReadonlySet<string> = new Set()): PlannedChange[] {
  const drift = new Map(plan.resource_drift?.map(({ address, change }) => [address, change.before]));
  const blocks = plan.configuration?.root_module?.resources ?? [];
  const aliasedBlocks = new Set(
    blocks.flatMap((block) => (block.provider_config_key?.startsWith('maas.') ? block.address : [])),
  );
  return (plan.resource_changes ?? [])
    .filter(({ mode }) => mode !== 'data')
    .map((resource) => ({
      ...changeOf(resource, drift.get(resource.address) ?? undefined),
      isAliased: aliased.has(resource.address) || aliasedBlocks.has(resource.address.split('[')[0]),
    }));
}

export const destroys = ({ action }: PlannedChange): boolean => action === 'delete' || action === 'replace';
export const creates = ({ action }: PlannedChange): boolean => action === 'create' || action === 'replace';

/** Whether the provider writes to its object. */
export const writes = ({ action }: PlannedChange): boolean =>
  !['none', 'import', 'move', 'forget'].includes(action);
