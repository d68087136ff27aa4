import { differencesOf, type Comparison } from '../../engine/compare';
import type { PutBackDebt } from '../../engine/journal';
import { valueOf, type Entry } from '../../model/entry';
import { isChosenByMaas } from '../../model/management';
import { refOf, type ObjectRef } from '../../model/object-ref';
import { isHandEdit } from './hand-edits';

export const becomesDefaultDomain = ({ expected, live }: Comparison, { kind, key }: ObjectRef): boolean =>
  kind === 'domain' && !!expected.get(kind, key)?.attrs.isDefault && !live.get(kind, key)?.attrs.isDefault;

/**
 * When a domain becomes the default, MAAS moves the devices and idle hosts of the old default into it. If one of the
 * `written` objects is such a domain, these debts put those of the project back.
 */
export function defaultDomainDebts(
  comparison: Comparison,
  stack: string,
  written: readonly ObjectRef[],
): PutBackDebt[] {
  const { expected, live } = comparison;
  const old =
    written.some((ref) => becomesDefaultDomain(comparison, ref)) &&
    live.all('domain').find(({ attrs }) => attrs.isDefault);
  if (!old) return [];
  return [...expected.all('machine'), ...expected.all('vm'), ...expected.all('device')].flatMap(
    (ours): PutBackDebt[] => {
      const found: Entry | undefined = live.get(ours.kind, ours.key);
      if (ours.lookup || (!found && isChosenByMaas(ours, 'domain'))) return [];
      const edit = differencesOf(comparison, ours).find(({ attribute }) => attribute === 'domain');
      const domain =
        found && (!edit || isHandEdit(comparison, edit)) ? valueOf(found, 'domain') : valueOf(ours, 'domain');
      return live.resolve('domain', String(domain)) === old
        ? [{ type: 'putBack', stack, ...refOf(ours), values: { domain: old.key } }]
        : [];
    },
  );
}
