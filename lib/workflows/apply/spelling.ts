import type { Comparison } from '../../engine/compare';
import { hostStatusOf } from '../../engine/orphans';
import { listOf } from '../../engine/planned-change';
import type { AddressedInstance } from '../../tofu';

/** The provider takes these references as a name or an id, and compares them as text. Our constructs write the id. */
const REFERENCES = ['fabric', 'subnet', 'machine', 'vm_host'];

/**
 * Whether hand-written code left an instance in a form that our configuration cannot match. OpenTofu would replace
 * a VLAN whose fabric is given by name, and delete every range of a subnet that has inline ones. Such an instance is
 * imported again.
 */
export function isSpeltOtherwise(comparison: Comparison, held: AddressedInstance): boolean {
  const { attributes } = held.instance;
  const isId = (name: string, value: string): boolean =>
    name === 'machine'
      ? held.resource.type === 'maas_vm_host' || hostStatusOf(comparison, held) !== undefined
      : /^\d+$/.test(value);
  const hasName = REFERENCES.some((name) => {
    const value = attributes[name];
    return typeof value === 'string' && value !== '' && !isId(name, value);
  });
  return hasName || listOf(attributes.ip_ranges).some((range) => typeof range === 'object');
}
