import { backendBlock, backendSettings } from '../../lib/model/backend';
import { problemsOf } from '../../lib/model/parse';
import { formatProblem } from '../../lib/model/problem';

const problems = (input: unknown) =>
  problemsOf('backend', backendSettings.safeParse(input).error?.issues ?? []).map(formatProblem);
const block = (input: unknown, stack = 'maas') => backendBlock(backendSettings.parse(input), stack);

// Changing one of these would leave every user's state behind.
test.each<[unknown, string, object]>([
  [
    { type: 'S3', bucket: 'b', region: 'eu-west-1' },
    's3',
    { bucket: 'b', key: 'terraform/maas.tfstate', region: 'eu-west-1', use_lockfile: true },
  ],
  ['pg', 'pg', { schema_name: 'terraform_maas' }],
  [
    { type: 'consul', url: 'https://c:8501/', prefix: 'a/b/' },
    'consul',
    { address: 'c:8501', scheme: 'https', path: 'a/b/maas.tfstate', gzip: true },
  ],
  [
    { type: 'http', url: 'https://h/s/' },
    'http',
    { address: 'https://h/s/maas', lock_address: 'https://h/s/maas', unlock_address: 'https://h/s/maas' },
  ],
  [
    { type: 'gitlab', project: 'a/b' },
    'http',
    {
      address: 'https://gitlab.com/api/v4/projects/a%2Fb/terraform/state/maas',
      lock_address: 'https://gitlab.com/api/v4/projects/a%2Fb/terraform/state/maas/lock',
      unlock_address: 'https://gitlab.com/api/v4/projects/a%2Fb/terraform/state/maas/lock',
      lock_method: 'POST',
      unlock_method: 'DELETE',
    },
  ],
  [
    { type: 'kubernetes', namespace: 'n', inCluster: 'yes' },
    'kubernetes',
    { secret_suffix: 'maas-state', namespace: 'n', in_cluster_config: true },
  ],
])('%j keeps its location', (input, type, config) => {
  expect(block(input)).toEqual({ type, config });
});

test('stacks with long or like names never share a state, and fit the server', () => {
  const stacks = ['Rack_1', 'rack-1', 'rack.1', `${'x'.repeat(70)}a`, `${'x'.repeat(70)}b`];
  const suffixes = stacks.map((stack) => block('kubernetes', stack)!.config.secret_suffix as string);
  const schemas = stacks.map((stack) => (block('pg', stack)!.config.schema_name as string).slice(0, 63));
  expect(new Set(suffixes.filter((suffix) => /^[a-z\d-]{1,62}[a-z]$/.test(suffix))).size).toBe(stacks.length);
  expect(new Set(schemas).size).toBe(stacks.length);
});

test.each<[object, string]>([
  [
    { type: 's3', bucket: 'b', secret_key: 'hush' },
    'backend.secret_key is a credential; keep it out of files: set AWS_ACCESS_KEY_ID',
  ],
  [{ type: 'consul', accessToken: 'hush' }, 'set CONSUL_HTTP_TOKEN'],
  [{ type: 'gitlab', project: '1', password: 'hush' }, 'set TF_HTTP_USERNAME and TF_HTTP_PASSWORD'],
  [{ type: 'pg', conn_str: 'postgres://u:hush@db' }, 'PG_CONN_STR'],
  [{ type: 'pg', url: 'postgres://u:hush@db/x' }, 'backend.url holds credentials'],
  [{ type: 'pg', url: 'postgres://db/x?password=hush' }, 'backend.url holds credentials'],
  [{ type: 'pg', url: 'host=db password=hush' }, 'backend.url is not a URL'],
  [{ type: 'http', url: 'https://hush@h' }, 'backend.url holds credentials'],
  [{ type: 's3' }, 'backend.bucket is missing'],
  [
    { type: 'consul', bucket: 'b' },
    'backend.bucket is not a setting of consul; remove it; consul takes url, prefix',
  ],
  [{ type: 'consul', url: 'postgres://db' }, 'start it with http://'],
  [{ type: 'consol' }, 'did you mean consul?'],
])('%j is refused, and no secret is repeated', (input, expected) => {
  expect(problems(input)[0]).toContain(expected);
  expect(problems(input).join()).not.toContain('hush');
});
