import { randomBytes } from 'node:crypto';
import { unescape } from 'node:querystring';
import { Refusal } from './errors';

const LARGEST_CLOCK_SKEW_SECONDS = 300;

const refuse = (reason: string): Refusal =>
  new Refusal(401, `Authorization Error: '${reason}'`, { 'www-authenticate': 'OAuth realm="API"' });

export const newApiKey = (): string => [9, 9, 16].map((size) => randomBytes(size).toString('hex')).join(':');

/** Checks OAuth 1.0 with the PLAINTEXT signature, as MAAS does. */
export class Authenticator {
  private readonly nonces = new Set<string>();

  constructor(private readonly apiKeys: string[]) {}

  /** Returns the key that signed the request. Like MAAS, a refusal may repeat part of the caller's key. */
  authenticate(header: string | undefined): string {
    if (!header?.startsWith('OAuth ')) throw new Refusal(401, 'Forbidden');
    const fields = new Map(
      [...header.matchAll(/oauth_(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, unescape(value)]),
    );
    const field = (name: string): string => {
      const value = fields.get(name);
      if (!value) throw refuse(`Parameter not found: oauth_${name}`);
      return value;
    };

    const key = this.apiKeys.find((candidate) => candidate.startsWith(`${field('consumer_key')}:`));
    if (!key) throw refuse('Invalid consumer.');
    const [, token, secret] = key.split(':');
    if (field('token') !== token) throw refuse(`Invalid access token: ${field('token')}`);
    if (field('signature_method') !== 'PLAINTEXT') throw refuse('Signature method not supported.');
    if (field('signature') !== `&${secret}`) throw refuse('Invalid signature.');
    if (!(Math.abs(Date.now() / 1000 - Number(field('timestamp'))) <= LARGEST_CLOCK_SKEW_SECONDS)) {
      throw refuse(`Expired timestamp: given ${field('timestamp')}`);
    }
    const nonce = `${token} ${field('nonce')}`;
    if (this.nonces.has(nonce)) throw refuse(`Nonce already used: ${field('nonce')}`);
    this.nonces.add(nonce);
    return key;
  }
}
