import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { connectionFrom } from '../../lib/maas';

const url = 'http://maas.example.com:5240/MAAS';
const apiKey = 'consumer:token:hunter2';
let HOME: string;
beforeEach(() => (HOME = mkdtempSync(join(tmpdir(), 'home-'))));
afterEach(() => rmSync(HOME, { recursive: true }));

const read = (env: Record<string, string | undefined>) =>
  connectionFrom({ HOME, MAAS_API_URL: url, MAAS_API_KEY: apiKey, ...env });

function refusal(env: Record<string, string | undefined>): string {
  try {
    return JSON.stringify(read(env));
  } catch (error: any) {
    expect(error.message).not.toContain('hunter2');
    return error.message;
  }
}

test('takes the MAAS variables, then the TF_VAR forms, without stray space or slashes', () => {
  const other = { TF_VAR_maas_api_url: 'https://other.example.com/MAAS/', TF_VAR_maas_api_key: 'a:b:c\n' };
  expect(read(other)).toEqual({ url, apiKey });
  expect(read({ ...other, MAAS_API_URL: '', MAAS_API_KEY: undefined })).toEqual({
    url: 'https://other.example.com/MAAS',
    apiKey: 'a:b:c',
  });
});

test.each([
  [`${url}/api/2.0/`, 'includes /api/2.0'],
  ['http://maas.example.com:5240/api/2.0', 'includes /api/2.0'],
  ['http://maas.example.com:5240', 'does not end in /MAAS'],
  ['http://maas.example.com:5240/maas', 'does not end in /MAAS'],
  [`${url}/r/machines`, 'does not end in /MAAS'],
  ['http://admin:hunter2@maas.example.com:5240/MAAS', 'holds a user or a password'],
  ['maas.example.com:5240/MAAS', 'is not an http or https URL'],
  [apiKey, 'is not an http or https URL'],
])('the URL %s is refused with the one that was meant', (given, fault) => {
  const message = refusal({ MAAS_API_URL: given });
  expect(message).toContain(`MAAS_API_URL ${fault}`);
  expect(message.split(' ').at(-1)).toBe(url);
});

test.each(['hunter2', 'a:hunter2', 'a:b:c:hunter2', 'a::hunter2', '"a:b:hunter2"', 'a:b:hunter2\nx:y:z'])(
  'the key %j is malformed',
  (key) => expect(refusal({ MAAS_API_KEY: key })).toContain('the API key in MAAS_API_KEY is malformed'),
);

test('a key file serves only while nobody else has access to it', () => {
  const file = join(HOME, '.maas-api-key');
  writeFileSync(file, `\ufeff${apiKey}\r\n`, { mode: 0o600 });
  expect(read({ MAAS_API_KEY: undefined }).apiKey).toBe(apiKey);
  chmodSync(file, 0o640);
  expect(refusal({ MAAS_API_KEY: undefined })).toBe(
    `other users have access to ${file}; run chmod 600 ${file}`,
  );
});

test('the CA path is made absolute, as OpenTofu runs in another folder', () => {
  writeFileSync(join(HOME, 'ca.pem'), '');
  expect(read({ MAAS_API_CACERT: relative('.', join(HOME, 'ca.pem')) }).caCertPath).toBe(
    join(HOME, 'ca.pem'),
  );
});

test('every problem is reported at once', () => {
  expect(
    refusal({ MAAS_API_URL: undefined, MAAS_API_KEY: undefined, MAAS_API_CACERT: HOME }).split('\n'),
  ).toEqual([
    expect.stringContaining('MAAS_API_URL is not set'),
    expect.stringContaining('there is no API key'),
    expect.stringContaining('MAAS_API_CACERT names no file'),
  ]);
});
