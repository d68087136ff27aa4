import { nameOf, valueOf, type Entry } from '../model/entry';
import { Estate } from '../model/estate';
import { KINDS } from '../model/kinds';
import type { Values } from '../tofu';

/**
 * One attribute of an object of `estate` as the provider holds it in state. It is empty where only the construct
 * knows that spelling. `live` supplies the ids.
 */
export function providerValues(estate: Estate, live: Estate, entry: Entry, attribute: string): Values {
  const { tf, ref } = KINDS[entry.kind].fields[attribute] ?? {};
  const value = valueOf(entry, attribute);
  const target: Entry | undefined = ref && typeof value === 'string' ? estate.resolve(ref, value) : undefined;
  if (entry.kind === 'subnet' && target?.kind === 'vlan') {
    return { fabric: live.get('fabric', target.parent ?? '')?.id, vlan: String(target.attrs.vid) };
  }
  return tf === undefined ? {} : { [tf]: target ? nameOf(target) : value };
}
