import type { Entry } from './entry';
import type { KindName } from './kind';
import { kindOfResourceType, KINDS, providerAttributes } from './kinds';
import { isSecretParameter } from './power';
import { isSecretRef } from './secret';
import { HIDDEN, withoutUrlSecrets } from './url-secrets';

// What output may show is decided here, from each attribute's `secrecy`:
//
// | Secrecy       | Output shows                                                                     |
// | ------------- | -------------------------------------------------------------------------------- |
// | secret        | nothing                                                                          |
// | privateText   | nothing                                                                          |
// | mayHoldSecret | all but variables, the parts with a secret's name, and the secrets of its URLs   |
// | public        | all but the secrets of its URLs                                                  |

/** An object whose values are shown. A setting's name is its key, unless `attrs` has another. */
export interface ValueOwner {
  readonly kind: KindName;
  readonly key: string;
  readonly attrs?: Entry['attrs'];
}

/** Whether no value of the attribute is ever shown. */
export function isNeverShown(kind: KindName, attribute: string): boolean {
  const secrecy = KINDS[kind].fields[attribute]?.secrecy;
  return secrecy === 'secret' || secrecy === 'privateText';
}

/** `path` is an attribute, and the names of the parts under it. */
function isHidden({ kind, key, attrs }: ValueOwner, [attribute, ...parts]: readonly string[]): boolean {
  if (isNeverShown(kind, attribute)) return true;
  if (KINDS[kind].fields[attribute]?.secrecy !== 'mayHoldSecret') return false;
  if (kind === 'setting') return isSecretParameter((attrs as { name?: string } | undefined)?.name ?? key);
  // A machine's `deploy` holds the attributes of its deployment.
  if (attribute === 'deploy' && parts.length > 0) return isNeverShown('deployment', parts[0]);
  return parts.some(isSecretParameter);
}

/** A value of an attribute, or of a part such as `power.address`, as output may show it. */
export function shownValue(owner: ValueOwner, attribute: string, value: unknown): unknown {
  if (value === undefined || value === null || value === '') return value;
  if (isSecretRef(value) || isHidden(owner, attribute.split('.'))) return HIDDEN;
  if (Array.isArray(value)) return value.map((item) => shownValue(owner, attribute, item));
  if (typeof value !== 'object') return typeof value === 'string' ? withoutUrlSecrets(value) : value;
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, shownValue(owner, `${attribute}.${name}`, part)]),
  );
}

/** For attributes that come without their object, or that no description covers. */
const SECRET_NAME =
  /pass|secret|token|(^|\.)(key|certificate|keyring_?data|value|script|content|power_parameters|user_?data)$/i;

export const hasSecretName = (attribute: string): boolean => SECRET_NAME.test(attribute);

/** Our name for an attribute of one of the provider's resources, if exactly one of ours is held in it. */
export function attributeBehind(kind: KindName, providerName: string): string | undefined {
  const names = Object.keys(KINDS[kind].fields).filter((name) =>
    providerAttributes(kind, name).includes(providerName),
  );
  return names.length === 1 ? names[0] : undefined;
}

/** Whether an attribute in state or in OpenTofu's plan is never shown. A nested one is dotted. */
export function isSecretInState(resourceType: string, attribute: string): boolean {
  // Nothing is known about what other providers keep, such as a Helm release's values.
  if (!resourceType.startsWith('maas_')) return true;
  const kind = kindOfResourceType(resourceType);
  const ours = kind && attributeBehind(kind, attribute);
  return hasSecretName(attribute) || (kind !== undefined && ours !== undefined && isNeverShown(kind, ours));
}
