import { readSnapshot, startGateway, type GatewayOptions } from '../../lib/maas';
import { clientFor, edit, failure, maas, owned, stepsOf } from './support';

async function gatewayTo(options?: GatewayOptions) {
  const { simulator, client } = await maas();
  const gateway = owned(await startGateway(await readSnapshot(client), client, options));
  simulator.clearLog();
  return { simulator, gateway, through: clientFor(gateway) };
}

test("every read of the provider's recorded adoption gets MAAS's own reply, without asking MAAS", async () => {
  const { simulator, through } = await gatewayTo();
  const steps = stepsOf('adopt-campus');
  const paths = new Set<string>(steps.flatMap((step: any) => Object.keys(step.plan?.reads ?? {})));
  expect(paths.size).toBeGreaterThan(100);
  for (const path of [
    ...paths,
    'maas/?op=get_config&name=http_proxy',
    'nodes/arbd4y/raid/1/',
    'fabrics/1/vlans/14/',
  ]) {
    const reply = await through.get(path);
    const real = edit(simulator, 'GET', path === 'scripts/' ? 'scripts/?include_script=1' : path);
    expect({ path, reply }).toEqual({ path, reply: path.endsWith('parameters') ? expect.any(Object) : real });
  }
  expect(simulator.requests).toEqual([]);
});

test('no power secret gets through, however it is asked for', async () => {
  const { through } = await gatewayTo();
  expect(await through.get('machines/nbaabd/?op=power_parameters')).toEqual({
    node_id: '',
    power_address: '10.30.0.21',
    power_user: 'root',
  });
  for (const path of [
    'machines/?op=power_parameters',
    'machines/?id=7n87kf&op=power_parameters',
    'machines/7n87kf/?x=1&op=power_parameters',
    'pods/13/?op=parameters',
  ]) {
    const text = JSON.stringify(await through.get(path));
    expect(text).toContain('power_address');
    expect(text).not.toMatch(/power_pass|secret|k_g/);
  }
});

test('writes are refused and listed', async () => {
  const { simulator, gateway, through } = await gatewayTo();
  for (const method of ['POST', 'PUT', 'DELETE'] as const) {
    expect(await failure(through.send(method, 'zones/rack-a/', { name: 'x' }))).toContain(
      'never writes to MAAS',
    );
  }
  expect(gateway.refused).toEqual(['POST zones/rack-a/', 'PUT zones/rack-a/', 'DELETE zones/rack-a/']);
  expect(simulator.requests).toEqual([]);
});

test("it serves only its own run's key", async () => {
  const [{ simulator, gateway }, other] = [await gatewayTo(), await gatewayTo()];
  expect((await fetch(`${gateway.url}/api/2.0/zones/`)).status).toBe(401);
  for (const apiKey of [simulator.apiKey, other.gateway.apiKey]) {
    expect((await clientFor({ url: gateway.url, apiKey }).getRaw('zones/')).status).toBe(401);
  }
});

test('other reads go to MAAS once, but a failure is not remembered', async () => {
  const { simulator, through } = await gatewayTo();
  simulator.intercept(() => ({ status: 500, body: 'Oops' }));
  expect((await through.getRaw('boot-resources/')).status).toBe(500);
  simulator.intercept(undefined);
  for (let count = 0; count < 2; count++) {
    expect(await through.get('boot-resources/')).toEqual(edit(simulator, 'GET', 'boot-resources/'));
    expect((await through.getRaw('subnets/99/')).status).toBe(404);
    expect((await through.getRaw('machines/worker-1/')).status).toBe(404);
  }
  expect(simulator.requests.map(({ path }) => path)).toEqual([
    'boot-resources/',
    'boot-resources/',
    'subnets/99/',
  ]);
});

test('only the chosen tags seem to have no machines', async () => {
  const { through } = await gatewayTo({ blankTags: ['worker'] });
  expect(await through.get('tags/worker/?op=machines')).toEqual([]);
  expect(await through.get('tags/control-plane/?op=machines')).toHaveLength(3);
});
