import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Api } from '../../sandbox/provider/maas/api';
import { waitUntil } from '../../sandbox/provider/maas/clock';

let reply: RequestListener;
let requests: string[];
let version: string;
let env: NodeJS.ProcessEnv;

const server = createServer(async (request, response) => {
  if (request.url === '/MAAS/api/2.0/version/') return void response.end(JSON.stringify({ version }));
  requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
  reply(request, response);
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  env = { MAAS_API_URL: `http://127.0.0.1:${port}/MAAS`, MAAS_API_KEY: 'a:b:c' };
});
beforeEach(() => {
  requests = [];
  version = '3.7.3';
});
afterAll(() => void server.close());

test('a setting in the provider block wins over the environment', async () => {
  reply = (request, response) => response.end(JSON.stringify(request.headers.authorization));
  const api = await Api.connect({ api_key: 'x:y:z' }, env);
  expect(await api.get('zones/')).toMatch(/^OAuth .*oauth_token="y".*oauth_signature="%26z"/);
});

test.each([
  [{ api_key: '' }, 'MAAS API key cannot be empty'],
  [{ api_url: '' }, 'MAAS API URL cannot be empty'],
  [{ api_key: 'malformed' }, 'Unable to create MAAS client'],
])('refuses the settings %j', async (settings, message) => {
  await expect(Api.connect(settings, env)).rejects.toThrow(message);
});

test.each([
  [503, { 'Retry-After': '1' }, 5],
  [409, { 'Retry-After': '1' }, 5],
  [409, {}, 1],
  [500, { 'Retry-After': '1' }, 1],
])('a write answered with %i and %j is sent %i times', async (status, headers, times) => {
  reply = (_, response) => response.writeHead(status, headers).end('busy');
  const api = await Api.connect({}, env);
  await expect(api.post('zones/', '', { name: 'a' })).rejects.toThrow(
    new RegExp(`^ServerError: ${status} .* \\(busy\\)$`),
  );
  expect(requests).toEqual(Array(times).fill('POST /MAAS/api/2.0/zones/?op= name=a'));
});

test.each([
  [302, 'GET /moved'],
  [307, 'PUT /moved name=a'],
])('after a %i a write becomes %s', async (status, second) => {
  reply = (request, response) =>
    request.url === '/moved' ? response.end('{}') : response.writeHead(status, { Location: '/moved' }).end();
  await (await Api.connect({}, env)).put('zones/a/', { name: 'a' });
  expect(requests[1]).toBe(second);
});

test.each([
  ['3.4.10', false],
  ['3.6.0~beta1', false],
  ['3.6.0', true],
  ['3.10.0~rc1', true],
])('MAAS %s is at least 3.6: %s', async (running, enough) => {
  version = running;
  const api = await Api.connect({}, env);
  const check = expect(() => api.requireVersion(3, 6));
  if (enough) check.not.toThrow();
  else check.toThrow('does not satisfy constraint `>=3.6.0`');
});

test('a timeout allows as many polls as the real provider would have had time for', async () => {
  const poll = jest.fn(async () => false);
  await expect(waitUntil('35s', poll)).rejects.toThrow('context deadline exceeded');
  expect(poll).toHaveBeenCalledTimes(3);
});
