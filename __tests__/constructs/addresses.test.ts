import { Testing } from 'cdktf';
import { Construct } from 'constructs';
import fc from 'fast-check';
import { everything } from '../../examples/everything/main';
import * as maas from '../../lib';
import { startSandbox } from '../../sandbox';
import { synth, synthOf, tofuFor } from './synth';

test('nesting a construct does not move it', () => {
  const { resource } = synthOf(
    (stack) => new maas.Subnet(new Construct(stack, 'deep'), 'pxe', { cidr: '10.0.0.0/24' }),
  );
  expect(Object.keys(resource.maas_subnet)).toEqual(['pxe']);
});

test('keys that CDKTF would merge stay distinct, and neither depends on the other', () => {
  const names = (...keys: string[]) =>
    Object.keys(
      synthOf((stack) => keys.map((key, index) => new maas.Zone(stack, key, { name: `z${index}` }))).resource
        .maas_zone,
    );
  expect(names('10.1.11.0', '10.11.1.0', 'a.b', 'a_b').sort()).toEqual(
    ['10.1.11.0', '10.11.1.0', 'a.b', 'a_b'].flatMap((key) => names(key)).sort(),
  );
  expect(names('a.b', 'a_b')).toHaveLength(2);
});

test('a new hostname keeps the key', () => {
  const config = synthOf(
    (stack) => new maas.MachineGroup(stack, 'g', { machines: { a: { id: 'x', hostname: 'b' } } }),
  );
  expect(config.import).toEqual([{ to: 'maas_machine.g["a"]', id: 'x' }]);
  expect(config.locals.maas_machines_g.a.hostname).toBe('b');
});

test("a machine's move takes its NICs, their tags and its deployment along", () => {
  const estate = new maas.Estate([
    {
      kind: 'machine',
      key: 'new',
      id: 'x',
      movedFrom: 'was/old',
      attrs: { group: 'g', hostname: 'h', status: 'Deployed', manage: ['interfaces', 'os'] },
    },
    {
      kind: 'interface',
      key: 'new/eno1',
      parent: 'new',
      id: '1',
      attrs: { name: 'eno1', mac: '52:54:00:00:00:01', tags: ['t'] },
    },
  ]);
  expect(synth(new maas.EstateStack(Testing.app(), 's', { estate })).moved).toEqual([
    { from: 'maas_instance.old', to: 'maas_instance.new' },
    { from: 'maas_machine.was["old"]', to: 'maas_machine.g["new"]' },
    { from: 'maas_network_interface_physical.old_eno1', to: 'maas_network_interface_physical.new_eno1' },
    { from: 'maas_network_interface_tag.old_eno1', to: 'maas_network_interface_tag.new_eno1' },
  ]);
});

test('the order of entries changes no output', () => {
  const entries = everything(Testing.app())._record().entries;
  const built = (order: readonly maas.Entry[]) =>
    Testing.synth(new maas.EstateStack(Testing.app(), 's', { estate: new maas.Estate(order) }), true);
  const expected = built(entries);
  fc.assert(
    fc.property(
      fc.shuffledSubarray([...entries], { minLength: entries.length }),
      (order) => built(order) === expected,
    ),
    { seed: 3, numRuns: 5 },
  );
});

test('with movedFrom, a new key and a new group write nothing to MAAS', async () => {
  const sandbox = await startSandbox({ estate: 'lab' });
  const lab = (group: string, groupProps: object, key: string, movedFrom?: string) => (app: any) => {
    const stack = new maas.MaasStack(app, 's');
    const machines = {
      [key]: { id: 'nbc6cx', hostname: 'set-hog', movedFrom },
      'fast-skunk': { id: 'sby3w7' },
    };
    new maas.MachineGroup(stack, group, { ...groupProps, machines });
    new maas.Subnet(stack, `${key}-net`, {
      id: '3',
      cidr: '10.0.0.0/24',
      name: '10.0.0.0/24',
      movedFrom: movedFrom && `${movedFrom}-net`,
    });
    return stack;
  };
  try {
    const tofu = await tofuFor(sandbox, lab('before', {}, 'old'));
    await tofu.succeed('apply', '-auto-approve');
    tofu.use(lab('after', { movedFrom: 'before' }, 'new', 'old'));
    expect(await tofu.succeed('apply', '-auto-approve')).toContain('0 added, 0 changed, 0 destroyed');
    expect((await tofu.succeed('state', 'list')).trim().split('\n')).toEqual([
      'maas_machine.after["fast-skunk"]',
      'maas_machine.after["new"]',
      'maas_subnet.new-net',
    ]);
    expect(sandbox.simulator.writes()).toEqual([]);
  } finally {
    await sandbox.close();
  }
});
