import { Testing } from 'cdktf';
import { MaasStack, type MaasStackProps } from '../../lib';
import { connectionFrom } from '../../lib/maas/connection';
import { groupByMaas } from '../../lib/project/maas-groups';

const [PROD, STAGING] = ['http://prod.example/MAAS', 'http://staging.example/MAAS'];

function groups(stacks: Record<string, MaasStackProps>) {
  const app = Testing.app();
  const records = Object.entries(stacks).map(([id, props]) => ({
    record: (new MaasStack(app, id, props) as any)._record(),
  }));
  return groupByMaas(records, false).map((group) => group.map(({ record }) => record.stack));
}

test('stacks belong together by their maasName', () => {
  const staging = { maasName: 'staging' };
  expect(groups({ a: { apiUrl: PROD }, b: staging, c: {}, d: { ...staging, apiUrl: STAGING } })).toEqual([
    ['a', 'c'],
    ['b', 'd'],
  ]);
});

test.each([
  [{ prod: { apiUrl: PROD }, staging: { apiUrl: STAGING } }, "as in maasName: 'staging'"],
  [{ a: { recordedFile: 'r.yaml' }, b: { maasName: 'b', recordedFile: 'r.yaml' } }, 'both record in r.yaml'],
  [{ a: { maasName: '../up' } }, 'maasName cannot name a MAAS'],
])('two MAAS never share a key or a file: %j', (stacks, message) => {
  expect(() => groups(stacks)).toThrow(message);
});

describe('the connection', () => {
  const env = { HOME: __dirname, MAAS_API_URL: STAGING, MAAS_API_KEY: 'a:b:c', MAAS_API_CACERT: __filename };

  test('of an app with one MAAS follows MAAS_API_URL, and else apiUrl', () => {
    expect(connectionFrom(env, { url: PROD }).url).toBe(STAGING);
    expect(connectionFrom({ ...env, MAAS_API_URL: '' }, { url: PROD }).url).toBe(PROD);
  });

  test('of one of several is refused if MAAS_API_URL and apiUrl disagree', () => {
    expect(() => connectionFrom(env, { url: PROD, others: [{ name: 'b' }] })).toThrow(
      `MAAS_API_URL is ${STAGING}, and`,
    );
  });

  test("is refused if it would take one MAAS's key to the URL of another", () => {
    const own = { MAAS_B_API_URL: `${PROD}/`, MAAS_B_API_KEY: 'd:e:f' };
    expect(() => connectionFrom(own, { name: 'b', others: [{ url: PROD }] })).toThrow(
      'also the URL of MAAS default',
    );
  });

  test("of a MAAS with a name takes nothing from another's variables", () => {
    expect(() => connectionFrom(env, { name: 'dc-2' })).toThrow(
      /MAAS_DC_2_API_URL is not set[^]*set MAAS_DC_2_API_KEY/,
    );
    const own = { TF_VAR_maas_dc_2_api_url: PROD, MAAS_DC_2_API_KEY: 'd:e:f' };
    expect(connectionFrom({ ...env, ...own }, { name: 'dc-2' })).toEqual({ url: PROD, apiKey: 'd:e:f' });
  });
});
