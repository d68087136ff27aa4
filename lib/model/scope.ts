import { nameOf, valueOf, type Entry } from './entry';
import type { Estate } from './estate';
import type { KindName } from './kind';
import type { LiveEstate } from './live';
import type { ProjectSettings } from './project';

/** Whether text fits a pattern in which `*` stands for any text. */
export function fits(pattern: string, text: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= at;
}

function isChosenHost(
  { pools, zones, tags, hostnames }: NonNullable<ProjectSettings['scope']>,
  entry: Entry<'machine' | 'vm'>,
  live: Estate,
  hosts?: LiveEstate['hosts'],
): boolean {
  const named = (kind: KindName, key: unknown): string => {
    const found = live.resolve(kind, String(key));
    return (found && nameOf(found)) ?? String(key);
  };
  const hasOne = (patterns: readonly string[] | undefined, names: readonly string[]): boolean =>
    !patterns?.length || patterns.some((pattern) => names.some((name) => fits(pattern, name)));
  return (
    hasOne(pools, [named('pool', valueOf(entry, 'pool'))]) &&
    hasOne(zones, [named('zone', valueOf(entry, 'zone'))]) &&
    hasOne(hostnames, [entry.attrs.hostname]) &&
    hasOne(tags, hosts?.get(entry.id ?? '')?.tags ?? (entry.attrs.tags ?? []).map((key) => named('tag', key)))
  );
}

/**
 * Whether a live object is in the part of MAAS that a project covers. A machine must pass every filter, by any
 * one of its values. With such filters, other kinds are in only if `kinds` lists them. Nested objects follow.
 * With `declaredOnly`, the project covers nothing but its own objects.
 */
export function inScope(
  scope: ProjectSettings['scope'] = {},
  entry: Entry,
  live: Estate,
  hosts?: LiveEstate['hosts'],
): boolean {
  const { kinds = [], pools, zones, tags, hostnames, declaredOnly } = scope;
  if (declaredOnly) return false;
  const isListed = (one: Entry | undefined): boolean =>
    one !== undefined && (kinds.includes(one.kind) || isListed(live.parentOf(one)));
  const host = entry.kind === 'vm' ? entry : live.machineOf(entry);
  if (host) return (kinds.length === 0 || isListed(entry)) && isChosenHost(scope, host, live, hosts);
  return isListed(entry) || [kinds, pools, zones, tags, hostnames].every((filter) => !filter?.length);
}
