import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MaasClient } from '../../lib/maas';
import type { Fault } from '../../sandbox/simulator';
import { clientFor, failure, maas, owned } from './support';

/** A MAAS whose first requests meet these faults. */
async function faulty(...faults: Fault[]) {
  const started = await maas('lab');
  started.simulator.intercept(() => faults.shift());
  return started;
}

const busy = (status: number, wait?: string): Fault => ({
  status,
  body: 'Busy',
  headers: wait === undefined ? {} : { 'retry-after': wait },
});

test('signs reads and writes, and sends lists, files and no undefined fields', async () => {
  const { client, simulator } = await maas('lab');
  expect(await client.get('version/')).toMatchObject({ version: '3.7.3' });
  const form = {
    name: 'a',
    description: 'é & "co"',
    unsent: undefined,
    extra: ['x', 2, true],
    file: new Blob(['#!']),
  };
  expect(await client.send('POST', 'zones/', form)).toMatchObject({ name: 'a', description: 'é & "co"' });
  expect(simulator.writes()[0].form).toEqual({
    name: 'a',
    description: 'é & "co"',
    extra: ['x', '2', 'true'],
    file: '#!',
  });
  expect(await client.send('DELETE', 'zones/a/')).toBe('');
});

test.each<[string, Fault]>([
  ['a dropped connection', 'drop'],
  ['a truncated reply', 'truncate'],
  ['a 502', busy(502)],
  ['a 503', busy(503)],
  ['a 409 with Retry-After', busy(409, '0')],
  ['a 429 with a date', busy(429, new Date(0).toUTCString())],
])('a read is repeated after %s, but only three times', async (_name, fault) => {
  const { client, simulator } = await faulty(fault, fault, fault, undefined!, fault, fault, fault, fault);
  expect(await client.get('zones/')).toHaveLength(1);
  expect(await failure(client.get('zones/'))).toMatch(/GET zones\//);
  expect(simulator.requests).toHaveLength(8);
});

test('Retry-After is waited for, unless it is too long', async () => {
  const { client, simulator } = await faulty(busy(503, '1'), undefined!, busy(503, '3600'));
  const started = performance.now();
  await client.get('zones/');
  expect(performance.now() - started).toBeGreaterThan(950);
  expect(await failure(client.get('zones/'))).toContain('with 503: Busy');
  expect(simulator.requests).toHaveLength(3);
});

test.each(['POST', 'PUT', 'DELETE'] as const)(
  'a %s that may have been made is never repeated',
  async (method) => {
    for (const fault of ['drop', 'drop-after', 'truncate', busy(504), busy(502)] as Fault[]) {
      const { client, simulator } = await faulty(fault);
      await expect(client.send(method, 'zones/default/', { description: 'x' })).rejects.toMatchObject({
        outcomeUnknown: true,
        message: expect.stringContaining('may or may not have been made'),
      });
      expect(simulator.requests).toHaveLength(1);
    }
  },
);

test('a write is repeated only when MAAS asks for it', async () => {
  const { client, simulator } = await faulty(busy(409, '0'), busy(503, '0'), undefined!, busy(503));
  expect(await client.send('POST', 'zones/', { name: 'a' })).toMatchObject({ name: 'a' });
  await expect(client.send('POST', 'zones/', { name: 'b' })).rejects.toMatchObject({
    status: 503,
    outcomeUnknown: false,
  });
  expect(simulator.requests.map(({ status }) => status)).toEqual([409, 503, 200, 503]);
});

test('a read-only client sends no write', async () => {
  const { simulator } = await maas('lab');
  expect(await failure(clientFor(simulator, { readOnly: true }).send('DELETE', 'zones/default/'))).toContain(
    'only reads',
  );
  expect(simulator.requests).toEqual([]);
});

test("a refusal gives MAAS's reason on one line, less secrets and HTML", async () => {
  const { client } = await faulty(
    { status: 400, body: { power_pass: ['hunter2 is too short.'], __all__: ['Try\nagain.'] } },
    { status: 500, body: '<html>Traceback</html>' },
  );
  expect(
    await failure(client.send('PUT', 'machines/x/', { power_parameters_power_pass: 'hunter2' })),
  ).toContain('MAAS answered PUT machines/x/ with 400: power_pass: (secret) is too short. Try again;');
  expect(await failure(client.get('zones/'))).toContain('GET zones/ with 500; check');
});

test('a refused key is named without a word of it, or of the reply', async () => {
  const { simulator } = await maas('lab');
  const [consumer, , secret] = simulator.apiKey.split(':');
  const message = await failure(
    clientFor({ url: simulator.url, apiKey: `${consumer}:mistyped:${secret}` }).get('zones/'),
  );
  expect(simulator.requests[0].error).toContain('mistyped');
  expect(message).toContain('refused the API key');
  expect(message).not.toMatch(new RegExp(`${consumer}|mistyped|${secret}|Authorization`));
});

test('a redirect is reported, not followed', async () => {
  const { client, simulator } = await maas('lab');
  const meant = simulator.url.replace('/MAAS', '/moved/MAAS');
  simulator.intercept(() => ({ status: 301, headers: { location: `${meant}/api/2.0/zones/` } }));
  expect(await failure(client.get('zones/'))).toContain(`redirects to ${meant},`);
  expect(simulator.requests).toHaveLength(1);
});

test('a reply that is not JSON is not quoted', async () => {
  const { client } = await faulty({ status: 200, body: '{"power_pass": "hunter2' });
  expect(await failure(client.get('machines/'))).toMatch(
    /^the reply to GET machines\/ is not whole JSON; [^{]+$/,
  );
});

test('a MAAS that is down, or silent, is named', async () => {
  const { client, simulator } = await maas('lab');
  simulator.intercept(() => new Promise(() => {}));
  expect(await failure(clientFor(simulator, { timeoutMs: 50 }).get('zones/'))).toContain(
    'took too long to answer GET zones/',
  );
  await simulator.close();
  expect(await failure(client.get('zones/'))).toContain(
    `cannot reach MAAS at ${simulator.url} (ECONNREFUSED)`,
  );
});

test('a private CA is trusted only through its setting', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'ca-'));
  owned({ close: async () => rmSync(dir, { recursive: true }) });
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=maas';
  execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
    cwd: dir,
    stdio: 'ignore',
  });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(dir, name)));
  const { client, simulator } = await maas('lab', { tls: { key, cert } });
  expect(await failure(client.get('zones/'))).toMatch(/is not trusted .*set MAAS_API_CACERT/);
  const trusting = owned(
    new MaasClient({ url: simulator.url, apiKey: simulator.apiKey, caCertPath: join(dir, 'cert') }),
  );
  expect(await trusting.get('zones/')).toHaveLength(1);
});

test('https to a plain port is explained', async () => {
  const { url, apiKey } = (await maas('lab')).simulator;
  expect(await failure(clientFor({ url: url.replace('http', 'https'), apiKey }).get('zones/'))).toContain(
    'does not speak TLS',
  );
});
