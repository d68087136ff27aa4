import { compareEntries } from '../../lib/model/diff';
import { Estate } from '../../lib/model/estate';
import { parseEntry } from '../../lib/model/parse';
import { UserError } from '../../lib/model/problem';
import { isSecretInState, shownValue } from '../../lib/model/secrecy';
import { holdsUrlSecret, withoutUrlSecrets } from '../../lib/model/url-secrets';

test.each([
  ['https://me:pw@host/a', 'https://me:(secret)@host/a'],
  ['https://token@host/a', 'https://(secret)@host/a'],
  ['https://token:@host/a', 'https://(secret):@host/a'],
  ['https://pdu/on?outlet=3&api_key=abc#top', 'https://pdu/on?outlet=3&api_key=(secret)#top'],
  ['https://pdu/on?t=0a1b2c3d4e5f6a7b', 'https://pdu/on?t=(secret)'],
  ['https://host/#access_token=abc', 'https://host/#access_token=(secret)'],
  ['https://dl.example/aB3dE6gH9jK2mN5p/org/deb', 'https://dl.example/(secret)/org/deb'],
  ['https://hooks.example/0f8fad5b-d9cb-469f-a165-70867728950e', 'https://hooks.example/(secret)'],
  ['https://host/token/abc/on', 'https://host/token/(secret)/on'],
  ['via http://a/ and http://u:p@b/', 'via http://a/ and http://u:(secret)@b/'],
])('%s is shown as %s', (url, shown) => {
  expect([holdsUrlSecret(url), withoutUrlSecrets(url)]).toEqual([true, shown]);
});

test.each([
  'qemu+ssh://ubuntu@10.0.0.5/system',
  'http://images.maas.io/ephemeral-v3/stable/',
  'https://snapshot.ubuntu.com/ubuntu/20240301T030400Z',
  'https://developer.download.nvidia.com/compute/cuda/repos/ubuntu2404/x86_64/',
  'https://pdu/on?outlet=3',
  'https://mirror.example/keys/archive.gpg',
  'me@example.com',
])('%s holds no secret', (url) => {
  expect(holdsUrlSecret(url)).toBe(false);
});

test.each([
  ['dhcpSnippet', 'a', 'value', 'key k;', '(secret)'],
  ['script', 'a', 'content', 'echo', '(secret)'],
  ['setting', 'vcenter_password', 'value', 'plain', '(secret)'],
  ['setting', 'upstream_dns', 'value', '10.0.0.1', '10.0.0.1'],
  ['machine', 'a', 'deploy', { series: 'noble', userData: 'x' }, { series: 'noble', userData: '(secret)' }],
  [
    'machine',
    'a',
    'power',
    { user: 'me', password: { variable: 'v' } },
    { user: 'me', password: '(secret)' },
  ],
  ['zone', 'a', 'description', 'see http://u:p@wiki/', 'see http://u:(secret)@wiki/'],
] as const)('%s %s: %s', (kind, key, attribute, value, shown) => {
  expect(shownValue({ kind, key }, attribute, value)).toEqual(shown);
});

test("state's attributes are hidden by their descriptions, their names, or their provider", () => {
  const hidden = [
    'maas_node_script script',
    'maas_instance deploy_params.0.user_data',
    'maas_vm_host key',
    'helm_release name',
  ];
  const shown = ['maas_subnet cidr', 'maas_machine hostname', 'maas_ssh_keys keys'];
  expect(
    [...hidden, ...shown].filter((one) => isSecretInState(...(one.split(' ') as [string, string]))),
  ).toEqual(hidden);
});

test('an error never holds the secret of a URL', () => {
  const error = new UserError({ message: 'cannot reach https://h/?token=abc now', remedy: 'wait' });
  expect(JSON.stringify([error.message, error.problems])).not.toContain('abc');
});

test('a token that the first release wrote as plain text is still read, and is compared with the one in MAAS', () => {
  const url = 'https://token@packages.example/ubuntu';
  const { entry, problems } = parseEntry({ kind: 'repository', ownKey: 'own', values: { url } });
  const live = { ...entry!, attrs: { ...entry!.attrs, url: { variable: 'v' } } } as any;
  const differences = (held: string) =>
    compareEntries(entry!, live, new Estate(), { secrets: new Map([['v', held]]) });
  expect([problems, differences(url), differences(`${url}/other`).length]).toEqual([[], [], 1]);
});
