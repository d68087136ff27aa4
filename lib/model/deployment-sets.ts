import { valueOf, type Entry } from './entry';
import type { Attrs } from './kinds';

/** The key of a deployment's second or later host. No hostname has an underscore, so it is no machine's key. */
export const memberKey = (key: string, number: number): string => `${key}_${number}`;

/** The numbers of a deployment's hosts after the first, which the deployment itself stands for. */
export const furtherNumbers = (count = 1): number[] =>
  Array.from({ length: count - 1 }, (_, index) => index + 2);

/** The deployments that a `count` adds to the one that was written. */
export function furtherMembers(first: Entry<'deployment'>): Entry<'deployment'>[] {
  const { count, ...attrs } = first.attrs;
  const { ignoreChanges, preventDestroy } = first;
  return furtherNumbers(count).map((number) => ({
    kind: 'deployment',
    key: memberKey(first.key, number),
    ...(ignoreChanges && { ignoreChanges }),
    ...(preventDestroy !== undefined && { preventDestroy }),
    attrs: { ...attrs, memberOf: first.key },
  }));
}

/** The key of the deployment with a `count` that this one is, or belongs to. */
export const setKeyOf = ({ key, attrs }: Entry<'deployment'>): string | undefined =>
  attrs.memberOf ?? (attrs.count === undefined ? undefined : key);

/** Whether a host meets a deployment's constraints. `hasTag` takes a tag's key. */
export function meetsConstraints(
  wanted: Attrs<'deployment'>,
  host: Entry<'machine'>,
  hasTag: (key: string) => boolean,
): boolean {
  const { minCores = 0, minMemoryMiB = 0, tags = [] } = wanted;
  return (
    (['pool', 'zone', 'architecture'] as const).every(
      (name) => wanted[name] === undefined || wanted[name] === valueOf(host, name),
    ) &&
    (host.attrs.cores ?? 0) >= minCores &&
    (host.attrs.memoryMiB ?? 0) >= minMemoryMiB &&
    tags.every(hasTag)
  );
}
