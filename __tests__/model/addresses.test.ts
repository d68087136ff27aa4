import fc from 'fast-check';
import { hclString, machineAddress, terraformName } from '../../lib/model/addresses';

test.each([
  [['pxe'], /^pxe$/],
  [['core', '14'], /^core_14$/],
  [['10.1.11.0'], /^_10_1_11_0--[\da-f]{8}$/],
])('%j is named %s', (parts, pattern) => expect(terraformName(...parts)).toMatch(pattern));

test('keys of one depth get distinct names that Terraform accepts', () => {
  const part = fc.string({ unit: fc.constantFrom(...'aA1_-./é'), minLength: 1, maxLength: 3 });
  for (const depth of [1, 2, 3]) {
    const keys = fc.sample(fc.array(part, { minLength: depth, maxLength: depth }), {
      seed: 7,
      numRuns: 3000,
    });
    // A key may also be spelt like the name that another was given.
    if (depth === 1) keys.push(...keys.map((parts) => [terraformName(...parts)]));
    const names = keys.map((parts) => terraformName(...parts));
    expect(names.filter((name) => !/^[A-Za-z_][\w-]*$/.test(name))).toEqual([]);
    expect(new Set(names).size).toBe(new Set(keys.map((parts) => JSON.stringify(parts))).size);
  }
});

test('a key stays text in an address', () => {
  expect(hclString('${a} %{b} "c"')).toBe('"$${a} %%{b} \\"c\\""');
  expect(machineAddress('rack', 'a.b')).toBe('maas_machine.rack["a.b"]');
});
