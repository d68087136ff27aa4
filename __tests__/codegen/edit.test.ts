import { editProgram } from '../../lib/codegen/edit';
import { differenceFrom } from '../../lib/codegen/edit/proof';
import { DEFAULT_STYLE } from '../../lib/codegen/format';
import { Estate } from '../../lib/model/estate';
import type { FileEdit } from '../../lib/model/file-edit';
import { changedLines } from '../support/changed-lines';
import { edited, generated, load, typeErrors, type Files } from './support';

const set = (kind: any, key: string, attribute: string, value?: unknown): FileEdit => ({
  op: 'set',
  kind,
  key,
  attribute,
  value,
});
const remove = (kind: any, key: string): FileEdit => ({ op: 'remove', kind, key });
const entry = (kind: any, key: string, attrs: object, more = {}): any => ({
  kind,
  key,
  id: '9',
  attrs,
  ...more,
});
const add = (...given: Parameters<typeof entry>): FileEdit => ({ op: 'add', entry: entry(...given) });

const results: Files[] = [];

/** An app in one function, which imports what its body names. */
function app(body: string): Files {
  const names = [
    'Fabric',
    'IpRange',
    'IpRangeType',
    'MaasStack',
    'MachineGroup',
    'Power',
    'Subnet',
    'Tag',
    'Vlan',
    'Zone',
  ];
  const used = names.filter((name) => name === 'MaasStack' || new RegExp(`\\b${name}\\b`).test(body));
  const lines = body
    .trim()
    .split('\n')
    .map((line) => line.replace(/^ {4}/, ''));
  return {
    'main.ts': `import { App } from 'cdktf';
import { ${used.join(', ')} } from 'cdktf-maas';

export const app = new App();
function site(): void {
  const stack = new MaasStack(app, 'site');
  ${lines.join('\n')}
}
site();
`,
  };
}

async function diffOf(files: Files, edits: FileEdit[], style?: object) {
  const result = await edited(files, edits, style);
  results.push(result.files);
  const sources = Object.keys(result.files).filter((file) => file.endsWith('.ts'));
  return { ...result, diff: sources.flatMap((file) => changedLines(files[file], result.files[file])) };
}

describe('a literal prop', () => {
  const files = app(`
      new Subnet(stack, 'pxe', {
        id: '1', cidr:   '10.0.0.0/24',
        // Ask the network team first.
        gatewayIp: "10.0.0.1" as string, // the core switch
        dnsServers: [
          '10.0.0.2', // ours
          '9.9.9.9', // theirs
        ],
        description: 'old' // no comma here
      });`);

  test.each([
    [
      'changes in place',
      set('subnet', 'pxe', 'gatewayIp', '10.0.0.9'),
      [
        `-    gatewayIp: "10.0.0.1" as string, // the core switch`,
        `+    gatewayIp: '10.0.0.9' as string, // the core switch`,
      ],
    ],
    [
      'goes with its line',
      set('subnet', 'pxe', 'gatewayIp'),
      [`-    gatewayIp: "10.0.0.1" as string, // the core switch`],
    ],
    [
      'is added on a line of its own',
      set('subnet', 'pxe', 'allowDns', false),
      [
        `-    description: 'old' // no comma here`,
        `+    description: 'old', // no comma here`,
        '+    allowDns: false',
      ],
    ],
    [
      'that is a list loses one item',
      set('subnet', 'pxe', 'dnsServers', ['9.9.9.9']),
      [`-      '10.0.0.2', // ours`],
    ],
    [
      'that is a list gains one at its start',
      set('subnet', 'pxe', 'dnsServers', ['1.1.1.1', '10.0.0.2', '9.9.9.9']),
      [`+      '1.1.1.1',`],
    ],
  ])('%s', async (_name, edit, diff) => {
    expect(await diffOf(files, [edit])).toMatchObject({ diff, hands: [] });
  });

  test('is edited in a file with a byte order mark, CR LF and double quotes', async () => {
    const convert = (text: string) => `\uFEFF${text.replaceAll("'", '"').replaceAll('\n', '\r\n')}`;
    const edits = [
      set('subnet', 'pxe', 'description', 'new'),
      set('subnet', 'pxe', 'allowDns', false),
      add('zone', 'a', { name: 'a' }),
    ];
    const plain = await edited(files, edits);
    expect((await edited({ 'main.ts': convert(files['main.ts']) }, edits)).files['main.ts']).toBe(
      convert(plain.files['main.ts']),
    );
  });

  test('is found through a constant that holds the props, and is given to a call that has none', async () => {
    const { diff } = await diffOf(
      app(`
      const props = { description: 'old' };
      new Zone(stack, 'a', props);
      new Zone(stack, 'b');`),
      [
        set('zone', 'a', 'description', 'new'),
        set('zone', 'b', 'description', 'too'),
        set('zone', 'b', 'name', 'c'),
      ],
    );
    expect(diff.filter((line) => line[0] === '+')).toEqual([
      `+  const props = { description: 'new' };`,
      `+  new Zone(stack, 'b', { description: 'too', name: 'c' });`,
    ]);
  });
});

test.each([
  [
    'a constant',
    `const text = 'old';\n  new Zone(stack, 'a', { description: text });`,
    '8: its value is computed',
  ],
  [
    'a template',
    'new Zone(stack, "a", {\n    description: `${stack.node.id}`,\n  });',
    '8: its value is computed',
  ],
  [
    'a spread',
    `const all = { description: 'old' };\n  new Zone(stack, 'a', { ...all });`,
    '8: its value is computed',
  ],
  [
    'a loop',
    `for (const key of ['a', 'b']) new Zone(stack, key, { description: 'old' });`,
    '7: this call declares several objects',
  ],
  [
    'shared props',
    `const all = { description: 'old' };\n  new Zone(stack, 'a', all);\n  new Zone(stack, 'b', all);`,
    '8: its props are computed',
  ],
])('a value from %s is left to its author, and the other edits are made', async (_name, body, hand) => {
  const files = app(`${body}\n      new Tag(stack, 't', { comment: 'old' });`);
  const edits = [set('zone', 'a', 'description', 'new'), set('tag', 't', 'comment', 'new')];
  expect(await diffOf(files, edits)).toMatchObject({
    hands: [`main.ts:${hand}`],
    diff: [`-  new Tag(stack, 't', { comment: 'old' });`, `+  new Tag(stack, 't', { comment: 'new' });`],
  });
});

test('a call that serves two stacks is left alone, even where only one of them is being edited', async () => {
  const facts = load(
    app(
      `for (const each of [stack, new MaasStack(app, 'staging')]) new Zone(each, 'a', { description: 'old' });`,
    ),
  );
  expect(await editProgram(facts, [set('zone', 'a', 'description', 'new')])).toMatchObject({
    changes: [],
    byHand: [{ line: 7, reason: 'this call declares several objects' }],
  });
});

describe('in a group', () => {
  const files = app(`
      const a = new Zone(stack, 'a');
      const b = new Zone(stack, 'b');
      new Zone(stack, 'c');
      const group = new MachineGroup(stack, 'g', {
        zone: a,
        machines: {
          m1: { id: 'aaaaa1', power: Power.ipmi({ address: '10.0.0.1', user: 'root' /* for now */ }) },
          // The flaky one.
          m2: { id: 'aaaaa2' }, // by the door
          m3: { id: 'aaaaa3', zone: b },
        },
      });
      group.addMachine('m4', { id: 'aaaaa4', zone: b });`);
  const zoneOf = (key: string, zone: string) => set('machine', key, 'zone', zone);
  const gained = async (edits: FileEdit[]) => {
    const { diff, hands } = await diffOf(files, edits);
    expect(hands).toEqual([]);
    return diff.filter((line) => line[0] === '+').map((line) => line.slice(1).trim());
  };

  test('one machine that leaves the default gets an override, which names the other construct', async () => {
    expect(await gained([zoneOf('m2', 'c')])).toEqual([
      `const cZone = new Zone(stack, 'c');`,
      `m2: { id: 'aaaaa2', zone: cZone }, // by the door`,
    ]);
  });

  test('the default changes when all who take it do, and a name that is now unused goes', async () => {
    expect(await gained([zoneOf('m1', 'b'), zoneOf('m2', 'b')])).toEqual([
      `new Zone(stack, 'a');`,
      'zone: b,',
    ]);
  });

  test('a machine that comes back to the default loses its override', async () => {
    expect(await gained([zoneOf('m4', 'a')])).toEqual([`group.addMachine('m4', { id: 'aaaaa4' });`]);
  });

  test('a built-in zone is referred to by its key', async () => {
    expect(await gained([zoneOf('m3', 'default')])).toEqual([
      `m3: { id: 'aaaaa3', zone: Zone.fromKey(stack, 'default') },`,
    ]);
  });

  test('power changes only where the code speaks of it, and the record takes the rest', async () => {
    const power = { type: 'ipmi', address: '10.0.0.9', user: 'root', password: { variable: 'bmc' } };
    const { diff, expected } = await diffOf(files, [set('machine', 'm1', 'power', power)]);
    expect(diff[1]).toBe(
      `+      m1: { id: 'aaaaa1', power: Power.ipmi({ address: '10.0.0.9', user: 'root' /* for now */ }) },`,
    );
    expect(expected.get('machine', 'm1')!.attrs.power).toEqual(power);
  });

  test('facts, and what the app writes nowhere, go to the record alone', async () => {
    const { diff, expected } = await diffOf(files, [
      set('machine', 'm1', 'cores', 4),
      set('machine', 'm1', 'description', 'x'),
    ]);
    expect(diff).toEqual([]);
    expect(expected.get('machine', 'm1')!.attrs).toMatchObject({ cores: 4, description: 'x' });
  });

  test('a new machine cancels the defaults that it lacks, and one that is gone leaves the comment above it', async () => {
    const { diff } = await diffOf(files, [
      add('machine', 'm5', { group: 'g', hostname: 'm5', cores: 8 }),
      remove('machine', 'm2'),
      remove('machine', 'm4'),
    ]);
    expect(diff).toEqual([
      `-  const group = new MachineGroup(stack, 'g', {`,
      `-      m2: { id: 'aaaaa2' }, // by the door`,
      `-  group.addMachine('m4', { id: 'aaaaa4', zone: b });`,
      `+  new MachineGroup(stack, 'g', {`,
      `+      m5: { id: '9', zone: Zone.fromKey(stack, 'default') },`,
    ]);
  });

  test('a new machine does not join a group that would install a system on it', async () => {
    const deploying = app(
      `new MachineGroup(stack, 'g', { deploy: { series: 'noble' }, machines: { m1: { id: 'aaaaa1' } } });`,
    );
    const { expected } = await diffOf(deploying, [add('machine', 'm5', { group: 'g', hostname: 'm5' })]);
    expect(expected.get('machine', 'm5')!.attrs).toEqual({ group: 'g-2', hostname: 'm5' });
  });
});

describe('whole objects', () => {
  const files = app(`
      const pxe = new Subnet(stack, 'pxe', { id: '1', cidr: '10.0.0.0/24' });
      new IpRange(stack, 'dhcp', { subnet: pxe, type: IpRangeType.DYNAMIC, start: '10.0.0.10', end: '10.0.0.20' });

      const bmc = new Subnet(stack, 'bmc', { id: '2', cidr: '10.1.0.0/24' });
      stack.addOverride('output.bmc.value', bmc.cidr);`);

  test('are added before their users, with their imports', async () => {
    const { files: after } = await diffOf(files, [
      add('fabric', 'pxe', { name: 'pxe' }),
      add('vlan', 'pxe/14', { vid: 14 }, { parent: 'pxe' }),
      add('ipRange', 'bmc/r', { type: 'reserved', start: '10.1.0.1', end: '10.1.0.2' }, { parent: 'bmc' }),
      set('subnet', 'pxe', 'vlan', 'pxe/14'),
    ]);
    expect(after['main.ts']).toMatchSnapshot();
    expect(Object.keys(after)).toEqual(['main.ts']);
  });

  test('are removed with what is nested in them, and with the imports that only they needed', async () => {
    const { files: after } = await diffOf(files, [remove('subnet', 'pxe')]);
    expect(after['main.ts']).not.toMatch(/pxe|IpRange/);
  });

  test('stay while other code reads them', async () => {
    expect(await diffOf(files, [remove('subnet', 'bmc')])).toMatchObject({
      diff: [],
      hands: ['main.ts:11: it is still used here'],
    });
  });

  test('that were only recorded are declared as existing once the code must refer to them', async () => {
    const recorded = {
      'maas.recorded.yaml': 'version: 1\nfabrics:\n  core: { id: 1, vlans: { 14: { id: 5 } } }\n',
    };
    const { diff } = await diffOf({ ...files, ...recorded }, [set('subnet', 'bmc', 'vlan', 'core/14')]);
    expect(diff).toEqual(
      expect.arrayContaining([
        `+  const coreFabric = new Fabric(stack, 'core', { id: '1', existing: true });`,
        `+  const coreVlan14 = coreFabric.addVlan(14, { id: '5', existing: true });`,
      ]),
    );
  });
});

test('a VLAN keeps its key when its VID changes, or else is left to its author', async () => {
  const files = app(`
      const core = new Fabric(stack, 'core');
      core.addVlan(14);
      new Vlan(stack, 'other', { fabric: core, vid: 20 });`);
  expect(
    await diffOf(files, [set('vlan', 'core/14', 'vid', 15), set('vlan', 'core/20', 'vid', 21)]),
  ).toMatchObject({
    diff: ['-  core.addVlan(14);', `+  core.addVlan(15, { key: '14' });`],
    hands: ['main.ts:9: its vid is its key too'],
  });
});

test('a generated app gains a file for a new topic or group, and keeps one that is emptied', async () => {
  const files = await generated(
    new Estate([entry('zone', 'a', { name: 'a' }), entry('domain', 'x.example', { name: 'x.example' })]),
  );
  const edits = [
    add('subnet', 'pxe', { name: 'pxe', cidr: '10.0.0.0/24' }),
    add('machine', 'm1', { group: 'g', hostname: 'm1', zone: 'a', cores: 4 }),
    remove('domain', 'x.example'),
  ];
  const { files: after } = await diffOf(files, edits, DEFAULT_STYLE);
  const { 'main.ts': _main, 'lib/stack.ts': _stack, '__tests__/main.test.ts': _test, ...changed } = after;
  expect(changed).toMatchSnapshot();
});

test('the proof names a wrong value, a missing object and a stray one', async () => {
  const files = app(`new Zone(stack, 'b');`);
  const before = load(files);
  const { intended } = await editProgram(before, [set('zone', 'b', 'name', 'c')]);
  expect(differenceFrom(intended, before.declared, before.recorded)).toBe(
    'the edited app gave zone b another name than was meant',
  );
  expect(differenceFrom(intended, new Estate(), before.recorded)).toBe('the edited app lacked zone b');
  expect(differenceFrom(new Estate(), before.declared, before.recorded)).toBe(
    'the edited app also declared zone b',
  );
});

test('every edited app above passes strict tsc, with no name left unused', () => {
  expect(results.length).toBeGreaterThan(20);
  expect(typeErrors(results)).toEqual([]);
});
