import { renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { COMMANDS } from '../../lib/cli/main';
import { editInventory } from '../../lib/inventory';
import { KINDS } from '../../lib/model/kinds';
import { loadEstate } from '../../sandbox/simulator';
import { emptyProject, type LiveProject } from '../support';

// A marker is `marker-FIELD-ROUND`. Those of `odd` itself are url-secret-N, bmc-secret-1 and setting-secret-1.
const MARKERS = /marker-[a-z]+-\d+|(url|bmc|setting)-secret-\d/g;

const CODE = ['inventory/', 'maas.applied.json', '/maas.estate.json'];
const STACK = ['/cdk.tf.json'];
const STATE = ['terraform.maas.tfstate', '.maastf/history/'];

/** The files that hold a marker by design. Any other marker may be only in `maas.secrets.json`. */
const HOLDERS: Record<string, string[]> = {
  snippet: CODE,
  note: CODE,
  packages: [...CODE, ...STATE],
  script: [...CODE, ...STACK, ...STATE],
  userdata: [...CODE, ...STACK],
  hook: [...CODE, ...STACK],
  // The provider stores the password of a user that it creates.
  user: STATE,
};

/** The marker of each field that is not public. `machine deploy` holds those of a deployment. */
const PLANTED = {
  'user password': 'user',
  'setting value': 'proxy',
  'repository url': 'repository',
  'bootSource url': 'images',
  'licenseKey licenseKey': 'license',
  'script content': 'script',
  'script packages': 'packages',
  'machine annotations': 'note',
  'device annotations': 'note',
  'vm annotations': 'note',
  'machine power': 'bmc',
  'machine deploy': 'userdata',
  'deployment userData': 'userdata',
  'deployment userDataTemplate': 'userdata',
  'machine vars': 'note',
  'deployment afterDeploy': 'hook',
  'vmHost address': 'hypervisor',
  'vmHost password': 'virsh',
  'vmHost certificate': 'certificate',
  'vmHost privateKey': 'privatekey',
  'dhcpSnippet value': 'snippet',
};

/** What a command needs to do something. `plan --from-json` and the like are further lines. */
const ARGUMENTS: Record<string, string[]> = {
  adopt: ['--save-secrets'],
  drift: ['', '--blame'],
  pull: ['--dry-run', ''],
  apply: ['--yes --allow dhcpSnippet.keyed --allow maas_machine.fresh'],
  forget: ['--removed --yes'],
  restore: ['--check', '--dry-run --merge'],
  whois: ['10.0.9.1 --live'],
  'ip next': ['10.0.0.0/24'],
  'ip list': ['10.0.0.0/24 --live'],
  'export ansible': ['', '--live'],
  'state diff': ['1'],
  'state rollback': ['1 --yes'],
  'state rm': ['script.90-reset-raid'],
  'state unlock': ['0f8fad5b-d9cb-469f-a165-70867728950e --yes'],
  reinstall: ['set-hog --dry-run'],
  release: ['set-hog --dry-run'],
  decommission: ['set-hog --dry-run'],
  completion: ['bash'],
};

let project: LiveProject;
let round = 0;
const marker = (field: string) => `marker-${field}-${round}`;
const call = (method: string, path: string, form?: any) => {
  const { status, body } = project.sandbox.simulator.call<any>(method, path, form);
  if (status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(body)}`);
  return body;
};

/** Gives MAAS's secrets new values, so that there is drift to tell of. */
function plantInMaas() {
  round++;
  call('PUT', 'machines/fye83m/', { power_parameters_power_pass: marker('bmc') });
  call('PUT', 'machines/c4apa9/', {
    power_parameters_power_query_uri: `https://pdu.example/token/${marker('path')}/state`,
  });
  call('POST', 'maas/?op=set_config', {
    name: 'http_proxy',
    value: `http://me:${marker('proxy')}@proxy.example:3128`,
  });
  call('PUT', 'package-repositories/2/', { url: `https://ports.example/?token=${marker('repository')}` });
  call('PUT', 'boot-sources/1/', { url: `https://${marker('images')}@images.example/` });
  call('PUT', 'license-key/windows/win2022', { license_key: marker('license') });
  call('POST', 'machines/nbc6cx/?op=set_workload_annotations', { join_token: marker('note') });
  call('PUT', 'dhcp-snippets/by-hand/', { value: `key ${marker('snippet')};` });
  call('PUT', 'scripts/90-reset-raid', { script: `#!/bin/sh\necho ${marker('script')}\n` });
}

function plantInCode() {
  const editor = editInventory(project.dir);
  editor.set('dhcpSnippet', 'keyed', 'value', `key ${marker('snippet')};`);
  editor.save();
}

/** Every command, with each of its arguments in each of its formats. */
function commandLines(): string[] {
  const leaves = COMMANDS.flatMap((spec: any) =>
    (spec.commands ?? [spec]).map((leaf: any) => ({
      leaf,
      name: [spec, leaf]
        .slice(spec === leaf ? 1 : 0)
        .map(({ usage }) => usage.split(' ')[0])
        .join(' '),
    })),
  );
  const kinds = new Set(Object.keys(PLANTED).map((field) => field.split(' ')[0]));
  const listings = [...kinds].flatMap((kind) => {
    const columns = Object.keys(PLANTED).flatMap((field) =>
      field.startsWith(`${kind} `) ? field.split(' ')[1] : [],
    );
    return [`${kind} --columns ${columns}`, ...(kind === 'deployment' ? [] : [`${kind} --live`])];
  });
  return leaves.flatMap(({ leaf, name }) => {
    const command = new Command();
    leaf.options?.(command);
    const choices = command.options.find(({ long }) => long === '--format')?.argChoices ?? [];
    const formats = choices.length > 0 ? choices.map((one) => `--format ${one}`) : ['', '--json'];
    return (name === 'ls' ? listings : (ARGUMENTS[name] ?? [''])).flatMap((args) =>
      formats.map((format) => [name, args, format].filter(Boolean).join(' ')),
    );
  });
}

/** A script is in state and in the synthesized stack as base64. */
const withDecoded = (text: string) =>
  [
    text,
    ...(text.match(/[A-Za-z\d+/]{24,}={0,2}/g) ?? []).map((run) => Buffer.from(run, 'base64').toString()),
  ].join('\n');
const markersIn = (text: string) => [...new Set(withDecoded(text).match(MARKERS))];

function misplaced(): string[] {
  return Object.entries(project.files()).flatMap(([path, text]) =>
    markersIn(text).flatMap((found) => {
      const holders = HOLDERS[found.split('-')[1]] ?? ['maas.secrets.json'];
      return holders.some((part) => path.includes(part)) ? [] : `${found} in ${path}`;
    }),
  );
}

beforeAll(async () => {
  const odd: any = loadEstate('odd');
  const script = [
    odd['scripts/90-reset-raid?include_script=1'],
    ...odd['scripts/'].filter(({ id }: any) => id === 32),
  ];
  for (const reply of script)
    reply.packages = { url: [`https://tools.example/raid.tgz?token=${marker('packages')}`] };
  project = await emptyProject(odd);
  call('POST', 'license-keys/', {
    osystem: 'windows',
    distro_series: 'win2022',
    license_key: marker('license'),
  });
  for (const name of ['by-hand', 'keyed'])
    call('POST', 'dhcp-snippets/', { name, value: `key ${marker('snippet')};` });
  call('POST', 'pods/', {
    name: 'kvm',
    type: 'virsh',
    power_address: `qemu+ssh://me:${marker('hypervisor')}@10.0.9.7/system`,
    power_pass: marker('virsh'),
  });
  call('POST', 'pods/', {
    name: 'lxd',
    type: 'lxd',
    power_address: 'https://10.0.9.8:8443',
    project: 'default',
    certificate: marker('certificate'),
    key: marker('privatekey'),
  });
  plantInMaas();
  await project.succeed(['adopt', '--save-secrets']);
});
afterAll(() => project.close());

test('every field that is not public has a marker', () => {
  const fields = Object.entries(KINDS).flatMap(([kind, { fields }]) =>
    Object.entries(fields).flatMap(([name, { secrecy }]) => (secrecy === 'public' ? [] : `${kind} ${name}`)),
  );
  expect(Object.keys(PLANTED).sort()).toEqual(fields.sort());
});

test('after adopt, the secrets are in their own file and in no other', () => {
  expect(misplaced()).toEqual([]);
  const saved = [
    'url-secret-1',
    'url-secret-2',
    'url-secret-3',
    'setting-secret-1',
    'marker-virsh-0',
    'marker-path-1',
  ];
  expect(markersIn(project.read('maas.secrets.json'))).toEqual(expect.arrayContaining(saved));
  expect(markersIn(Object.values(project.files('inventory')).join())).toContain('marker-snippet-1');
  for (const file of ['maas.secrets.json', 'terraform.maas.tfstate']) {
    expect(statSync(join(project.dir, file)).mode & 0o777).toBe(0o600);
  }
});

test('a token that the first release wrote as plain text shows no drift, and is not shown', async () => {
  const files = project.files('inventory');
  const saved = JSON.parse(project.read('maas.secrets.json'));
  const plain = (text: string) =>
    text.replace(/\{ variable: (\w+) \}/g, (ref, name) =>
      /url-secret/.test(saved[name]) ? JSON.stringify(saved[name]) : ref,
    );
  project.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, plain(text)])));
  try {
    expect(
      Object.values(project.files('inventory'))
        .join()
        .match(/url-secret-\d/g),
    ).toHaveLength(3);
    expect((await project.succeed(['drift', '--json'])).json).toEqual({ findings: [] });
    expect(markersIn((await project.succeed(['ls', 'repository', '--columns', 'url'])).stdout)).toEqual([]);
  } finally {
    project.write(files);
  }
});

test('no command shows a secret in any format, or leaves one in a file', async () => {
  const env = { TF_VAR_password: marker('user'), TF_VAR_bmc: marker('bmc') };
  project.write({
    'inventory/new.yaml': `users:\n  ops: { email: ops@example.com, password: { variable: password } }\n`,
  });
  const power = '{ type: ipmi, address: 10.0.9.50, user: maas, password: { variable: bmc } }';
  project.write({
    'inventory/fresh.yaml': `machines:\n  fresh:\n    fresh-1: { mac: '52:54:00:00:99:01', power: ${power}, vars: { token: ${marker('note')} } }\n`,
  });
  const leaks: string[] = [];
  const failed: string[] = [];
  for (const line of commandLines()) {
    // The deployment is never applied. A plan with its hook would need the null provider.
    const hook = /^(ls|check|synth)/.test(line) ? `, afterDeploy: echo ${marker('hook')}` : '';
    const deployment = `deployments:\n  any: { pool: default, userData: ${marker('userdata')}${hook} }\n`;
    project.write({ 'inventory/planned.yaml': /^(plan|report|ls|check|synth)/.test(line) ? deployment : '' });
    if (/^(drift|pull|plan|apply|report)/.test(line)) {
      plantInMaas();
      plantInCode();
    }
    // The operator is refused a stack whose state is local.
    const [state, aside] = ['', '.aside'].map((ending) =>
      join(project.dir, `terraform.maas.tfstate${ending}`),
    );
    if (line.startsWith('export operator')) renameSync(state, aside);
    const { stdout, stderr, exitCode } = await project.run(line.split(' '), { env, typed: 'n\n' });
    if (line.startsWith('export operator')) renameSync(aside, state);
    // The operator's manifests carry the stack itself.
    const shown = markersIn(stdout + stderr).filter(
      (one) => !(line.startsWith('export operator') && one.includes('script')),
    );
    leaks.push(...[...shown, ...misplaced()].map((leak) => `${line}: ${leak}`));
    // A command that fails early shows nothing. `state rm` is declined after its preview, and no state is locked.
    if (exitCode === 1 && !/^state (rm|unlock)/.test(line)) failed.push(`${line}: ${stderr.slice(0, 200)}`);
  }
  expect(leaks).toEqual([]);
  expect(failed).toEqual([]);
  expect(call('GET', 'machines/').map(({ hostname }: any) => hostname)).toContain('fresh-1');
}, 900_000);
