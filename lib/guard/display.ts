import { isEmpty, type PlannedChange } from '../engine/planned-change';
import { holdsCredentials } from '../model/secret';
import { shown } from '../model/values';
import type { Edit } from './verdict';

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
