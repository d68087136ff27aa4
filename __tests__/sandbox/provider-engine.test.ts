import fc from 'fast-check';
import { Data } from '../../sandbox/provider/engine/data';
import { plan } from '../../sandbox/provider/engine/plan';
import { recordedSchema } from '../../sandbox/provider/engine/schema';
import { validate } from '../../sandbox/provider/engine/validate';
import { blockField, fromJson, fromWire, toWire, UNKNOWN } from '../../sandbox/provider/engine/values';
import { dataSources, resources } from '../../sandbox/provider/resources';

const schema = recordedSchema();

function type(name: string) {
  const root = blockField(schema.resource_schemas[`maas_${name}`].block);
  const rules = resources[`maas_${name}`];
  const whole = (values: object) => fromJson(root, values)!;
  const required = Object.fromEntries(
    Object.keys(root.fields).flatMap((key) => (root.fields[key].required ? [[key, UNKNOWN]] : [])),
  );
  return {
    root,
    whole,
    problems: (config: object) =>
      validate(root, rules, whole({ ...required, ...config })).map((p) => p.detail ?? p.summary),
    create: (config: object) => plan(root, rules, null, whole(config)).planned,
    edit: (prior: object, changes: object) =>
      plan(root, rules, whole(prior), whole({ ...prior, ...changes })),
  };
}

describe('the definitions', () => {
  test('cover the recorded schema', () => {
    expect(Object.keys(resources).sort()).toEqual(Object.keys(schema.resource_schemas).sort());
    expect(Object.keys(dataSources).sort()).toEqual(Object.keys(schema.data_source_schemas).sort());
  });

  test('have rules only for attributes that exist', () => {
    const strays = Object.entries(resources).flatMap(([name, rules]) => {
      const { attributes, block_types: blocks = {} } = schema.resource_schemas[name].block;
      const known = Object.keys({ ...attributes, ...blocks }).concat(
        Object.entries(blocks).flatMap(([outer, { block }]) =>
          Object.keys(block.attributes!).map((inner) => `${outer}.${inner}`),
        ),
      );
      const { replaces, computedBlocks, fractions, json, exactlyOne, atLeastOne } = rules;
      return [
        [replaces, computedBlocks, fractions, json, exactlyOne, atLeastOne],
        Object.keys({ ...rules.defaults, ...rules.checks }),
        Object.entries({ ...rules.conflicts }),
        Object.entries({ ...rules.requiredWith }),
      ]
        .flat(3)
        .filter((attribute) => attribute && !known.includes(attribute))
        .map((attribute) => `${name}.${attribute}`);
    });
    expect(strays).toEqual([]);
  });
});

describe('values', () => {
  test('survive the wire, fractions and unknowns included', () => {
    const { root, whole } = type('vm_host');
    const values = fc.record({
      name: fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom(null, UNKNOWN)),
      cpu_over_commit_ratio: fc.integer({ min: 1, max: 1e4 }).map((n) => n / 100),
      resources_local_storage_total: fc.maxSafeNat(),
      tags: fc.option(fc.array(fc.string())),
    });
    fc.assert(
      fc.property(values, (given) => {
        expect(fromWire(root, toWire(root, whole(given)))).toEqual(whole(given));
      }),
      { seed: 1 },
    );
  });

  test('of an attribute taken out of the configuration are stored as zero', () => {
    const { root, whole } = type('dns_domain');
    const state = new Data(root, whole({ id: '1' }), whole({ id: '1', ttl: 60 })).state();
    expect(state).toMatchObject({ ttl: 0, name: null });
  });
});

// The expected values below are what the real provider gave for the same input.
describe('validation', () => {
  test.each([
    ['subnet', { rdns_mode: 3 }, ['expected rdns_mode to be in the range (0 - 2), got 3']],
    ['subnet', { rdns_mode: 1.5 }, ['Attribute must be a whole number, got 1.5']],
    ['subnet', { gateway_ip: '' }, ['expected gateway_ip to contain a valid IP, got: ']],
    ['subnet', { dns_servers: ['1.1.1.1', 'x'] }, ['expected element 1 to contain a valid IP, got: x']],
    ['subnet', { vlan: '1' }, ['"vlan": all of `fabric,vlan` must be specified']],
    ['subnet', { gateway_ip: UNKNOWN }, []],
    ['subnet', { cidr: null }, ['The argument "cidr" is required, but no definition was found.']],
    ['machine', { power_parameters: '' }, []],
    ['machine', { id: 'abc' }, ['Invalid or unknown key']],
    ['vlan_dhcp', { relay_vlan: 0 }, ['expected relay_vlan to be at least (1), got 0']],
    [
      'network_interface_link',
      { device: 'a', default_gateway: false },
      ['"default_gateway": conflicts with device'],
    ],
    [
      'ssh_keys',
      {},
      ['keys', 'keysource'].map((name) => `"${name}": one of \`keys,keysource\` must be specified`),
    ],
  ])('%s %j', (name, config, expected) => {
    expect(type(name).problems(config)).toEqual(expected);
  });
});

test('rules about attributes that 2.5 lacks do not apply to its schema', () => {
  const root = blockField(recordedSchema('2.5').resource_schemas.maas_vm_host.block);
  expect(root.fields.certificate).toBeUndefined();
  expect(validate(root, resources.maas_vm_host, fromJson(root, { type: 'lxd', machine: 'a' })!)).toEqual([]);
});

describe('planning', () => {
  const machine = type('machine');
  const imported = {
    id: 'abc',
    block_devices: [],
    network_interfaces: [],
    architecture: 'amd64/generic',
    power_parameters: '{"a":"1","b":"2"}',
  };

  test('a create fills defaults, leaves computed values unknown and normalises JSON', () => {
    expect(machine.create({ power_parameters: '{ "b": "<", "a": 1 }', testing_scripts: [] })).toMatchObject({
      id: UNKNOWN,
      zone: UNKNOWN,
      architecture: 'amd64/generic',
      power_parameters: '{"a":1,"b":"\\u003c"}',
      testing_scripts: [],
      commissioning_scripts: null,
    });
  });

  test.each([
    { power_parameters: '{ "b": "2", "a": "1" }' },
    { is_dpu: false, testing_scripts: [], script_parameters: {} },
    { timeouts: { update: '1m' } },
  ])('%j alone is no change', (changes) => {
    expect(machine.edit(imported, changes)).toEqual({ planned: machine.whole(imported), replacePaths: [] });
  });

  test('no power parameters differ from an empty object', () => {
    const { planned } = machine.edit({ ...imported, power_parameters: '' }, { power_parameters: '{}' });
    expect(planned.power_parameters).toBe('{}');
  });

  test('a false that state lacks replaces the machine once anything else changes', () => {
    expect(machine.edit(imported, { is_dpu: false, zone: 'x' }).replacePaths).toEqual([['is_dpu'], ['id']]);
  });

  test('a disk keeps its partitions when none is written', () => {
    const partitions = [{ id: 1, size_gigabytes: 5 }];
    const { planned } = type('block_device').edit({ id: '1', partitions }, { partitions: [], name: 'sdb' });
    expect(planned).toMatchObject({ name: 'sdb', partitions });
  });

  test('only a new member of a set gets empty strings', () => {
    const [kept, added] = ['1', '2'].map((start_ip) => ({ start_ip, comment: null }));
    const prior = { id: '1', dns_servers: [], ip_ranges: [{ ...kept, comment: '' }] };
    const { planned } = type('subnet').edit(prior, { ip_ranges: [kept, added] });
    expect(planned.ip_ranges).toMatchObject([kept, { ...added, comment: '' }]);
  });

  test('an empty computed set is unknown on create, and an empty computed list is not', () => {
    expect(type('vm_host').create({ tags: [] }).tags).toBe(UNKNOWN);
    expect(type('subnet').create({ dns_servers: [] }).dns_servers).toEqual([]);
  });

  test('the order of a set is no change', () => {
    const bond = type('network_interface_bond');
    const prior = { id: '1', parents: ['a', 'b'], tags: [] };
    expect(bond.edit(prior, { parents: ['b', 'a'] }).replacePaths).toEqual([]);
    expect(bond.edit(prior, { parents: ['a', 'c'] }).replacePaths).toEqual([['parents'], ['id']]);
  });
});
