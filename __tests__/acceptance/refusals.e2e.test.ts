import { loadEstate, startSimulator, type Simulator } from '../../sandbox/simulator';
import { buildEstate } from '../laws/estate';
import { disposableMaas } from './real-maas';

let simulator: Simulator;
afterEach(() => simulator.close());

async function environment(estate: string) {
  simulator = await startSimulator({ estate: loadEstate(estate) });
  return { MAAS_API_URL: simulator.url, MAAS_API_KEY: simulator.apiKey, MAAS_DISPOSABLE: simulator.url };
}

test.each([undefined, '1', 'http://127.0.0.1:1/MAAS'])(
  'MAAS_DISPOSABLE=%s is no opt-in, so nothing is sent',
  async (MAAS_DISPOSABLE) => {
    const env = { ...(await environment('empty')), MAAS_DISPOSABLE };
    await expect(disposableMaas(env)).rejects.toThrow('set MAAS_DISPOSABLE to that URL');
    expect(simulator.requests).toEqual([]);
  },
);

test('a MAAS that has machines is refused, also through a key that cannot see them', async () => {
  const env = await environment('lab');
  await expect(disposableMaas(env)).rejects.toThrow('has 3 machines');
  await expect(disposableMaas({ ...env, MAAS_API_KEY: simulator.userApiKey })).rejects.toThrow(
    "not an administrator's",
  );
  expect(simulator.writes()).toEqual([]);
});

test('closing takes the estate away', async () => {
  const maas = await disposableMaas(await environment('empty'));
  simulator.hardware.auto = false;
  await buildEstate(maas.api, false);
  expect(await maas.api.get('machines/')).not.toEqual([]);
  await maas.close();
  expect(await maas.api.get('machines/')).toEqual([]);
});
