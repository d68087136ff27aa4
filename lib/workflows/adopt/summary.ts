import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { KINDS } from '../../model/kinds';
import { isManaged } from '../../model/management';
import type { ObjectRef } from '../../model/object-ref';

export interface Summary {
  readonly managed: readonly ObjectRef[];
  /** Kept for drift and restore, with no resource in OpenTofu. */
  readonly recorded: readonly (ObjectRef & { readonly reason: string })[];
  /** Outside the scope, and only referred to. */
  readonly lookedUp: readonly ObjectRef[];
}

function whyUnmanaged(entry: Entry): string {
  const { resource, importId, aspect } = KINDS[entry.kind];
  const own = KINDS[entry.kind].whyOnlyRecorded?.(entry.attrs);
  if (own !== undefined) return own;
  if (!resource) return 'the provider has no resource for it';
  if (!importId) return 'the provider cannot import it, and creating it would be a write';
  if (aspect && !entry.existing) return `it is managed only on request, with --manage ${aspect}`;
  if (entry.kind === 'user')
    return "the provider refuses the API key's owner, external users and those with no email";
  return 'the provider cannot import it as it is';
}

/** Sorts objects of an estate by how they are held. */
export function summarize(estate: Estate, entries: readonly Entry[]): Summary {
  const summary = {
    managed: [] as ObjectRef[],
    recorded: [] as Summary['recorded'][number][],
    lookedUp: [] as ObjectRef[],
  };
  for (const entry of entries) {
    const { kind, key } = entry;
    if (entry.lookup) summary.lookedUp.push({ kind, key });
    else if (isManaged(estate, entry)) summary.managed.push({ kind, key });
    else summary.recorded.push({ kind, key, reason: whyUnmanaged(entry) });
  }
  return summary;
}
