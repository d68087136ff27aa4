import { holdsUrlPassword } from './url-secrets';
import { Refusal, value } from './values';

/** Stands where a secret belongs: the name of the sensitive variable that holds it. */
export interface SecretRef {
  readonly variable: string;
}

export function isSecretRef(input: unknown): input is SecretRef {
  return typeof input === 'object' && input !== null && typeof (input as SecretRef).variable === 'string';
}

/** The variable of each secret in a value, however deep. */
export function secretVariables(input: unknown): string[] {
  if (isSecretRef(input)) return [input.variable];
  return typeof input === 'object' && input !== null ? Object.values(input).flatMap(secretVariables) : [];
}

/** An import puts a URL into state, and the provider's updates send what state has, so it cannot be masked there. */
export function whyKeptOutOfState(url: unknown): string | undefined {
  return isSecretRef(url) ? 'its URL holds a secret, which an import would put into state' : undefined;
}

const REMEDY = 'write { variable: NAME } and set TF_VAR_NAME, so that the secret stays out of this file';
const JSON_SCHEMA = {
  type: 'object',
  properties: { variable: { type: 'string' } },
  required: ['variable'],
  additionalProperties: false,
};

// No refusal here may quote its input, which is likely the secret itself.
function readSecret(input: unknown): SecretRef | Refusal {
  if (!isSecretRef(input) || Object.keys(input).length > 1) return new Refusal('is a secret', REMEDY);
  return /^[A-Za-z_]\w*$/.test(input.variable)
    ? { variable: input.variable }
    : new Refusal('does not name a variable', 'use letters, digits and underscores, starting with a letter');
}

export const secret = value(JSON_SCHEMA, readSecret);

export const textOrSecret = value<string | SecretRef>(
  { anyOf: [{ type: ['string', 'number', 'boolean', 'null'] }, JSON_SCHEMA] },
  (input) => {
    if (typeof input === 'object') return readSecret(input);
    return holdsUrlPassword(String(input)) ? new Refusal('holds a password', REMEDY) : String(input);
  },
);

export const urlOrSecret = textOrSecret.superRefine((url, context) => {
  // Without its slashes, `user:password@host` would pass for a URL of the scheme `user`.
  if (typeof url === 'string' && !(URL.canParse(url) && /^(ppa:|[\w+.-]+:\/)/.test(url))) {
    const params = { remedy: 'write one such as http://mirror.example.com/ubuntu' };
    context.addIssue({ code: 'custom', message: 'is not a URL', params });
  }
});
