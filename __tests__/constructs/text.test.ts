import { Fn, TerraformVariable, Testing } from 'cdktf';
import fc from 'fast-check';
import {
  Estate,
  EstateStack,
  MaasStack,
  MachineGroup,
  Subnet,
  Vlan,
  Fabric,
  Zone,
  type Entry,
} from '../../lib';
import { startSandbox } from '../../sandbox';
import { synth, synthOf, tofuFor } from './synth';

const PIECES = [
  '$',
  '%',
  '{',
  '}',
  '${',
  '%{',
  '$${',
  '"',
  '\\',
  '~',
  '\n',
  ' ',
  'x',
  'é',
  '\uFDD0',
  '0',
  '+',
];
const LOOKALIKES = [
  '${TfToken[TOKEN.99999999]}',
  '#{TfToken[TOKEN.99999999]}',
  '&{TfToken[TOKEN.1]}',
  '1e+3',
];
const awkward = fc
  .array(fc.constantFrom(...PIECES, ...LOOKALIKES), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(''));

test.each([
  ['${x}', '$${x}'],
  ['%{if y}', '%%{if y}'],
  ['$${x}', '$$${x}'],
  ['${TfToken[TOKEN.99999999]}', '$${TfToken[TOKEN.99999999]}'],
  ['plain $ and % and {}', 'plain $ and % and {}'],
])('%s is written as %s', (description, written) => {
  expect(synthOf((stack) => new Zone(stack, 'z', { description })).resource.maas_zone.z.description).toBe(
    written,
  );
});

test("a caller's tokens resolve, alone, beside text and inside functions", () => {
  const {
    resource,
    locals,
    import: imports,
  } = synthOf((stack) => {
    const variable = new TerraformVariable(stack, 'v', {});
    const text = variable.stringValue;
    new Zone(stack, 'mixed', { description: `\${x} costs $${text} in ${Fn.upper(text)}` });
    const vlan = new Vlan(stack, 'vlan', { fabric: new Fabric(stack, 'f'), vid: variable.numberValue });
    new Subnet(stack, 's', { id: text, cidr: text, vlan, dnsServers: variable.listValue });
    new MachineGroup(stack, 'g', { machines: { a: { id: text, hostname: text } } });
  });
  expect(resource.maas_zone.mixed.description).toBe('$${x} costs ${"$"}${var.v} in ${upper(var.v)}');
  expect(resource.maas_vlan.vlan.vid).toBe('${var.v}');
  expect(resource.maas_subnet.s).toMatchObject({ cidr: '${var.v}', dns_servers: '${var.v}' });
  expect(locals.maas_machines_g.a.hostname).toBe('${var.v}');
  expect(imports).toEqual([
    { to: 'maas_machine.g["a"]', id: '${var.v}' },
    { to: 'maas_subnet.s', id: '${var.v}' },
  ]);
});

test("an inventory's text is never a token, even one that this process handed out", () => {
  const app = Testing.app();
  const token = new TerraformVariable(new MaasStack(app, 'other'), 'v', {}).stringValue;
  const estate = new Estate([{ kind: 'zone', key: 'z', attrs: { name: 'z', description: token } }]);
  expect(synth(new EstateStack(app, 'test', { estate })).resource.maas_zone.z.description).toBe(`$${token}`);
});

test('any text, as a value or a key, survives the trip through Terraform JSON into a plan', async () => {
  const texts = [
    ...new Set(
      fc.sample(fc.oneof(awkward, fc.string({ unit: 'grapheme', minLength: 1 })), { seed: 7, numRuns: 300 }),
    ),
  ];
  const keys = texts.filter((text) => !/\p{Cc}/u.test(text) && text === text.normalize()).slice(0, 60);
  const sandbox = await startSandbox({ estate: 'lab' });
  try {
    const ids = ['nbc6cx', 'sby3w7', 'q6m3px'];
    const tofu = await tofuFor(sandbox, (app) => {
      const machines = ['a"b\\${c}%{d}', '$${e}', '}', ...keys].map((key, index): Entry => ({
        kind: 'machine',
        key,
        id: ids[index],
        attrs: {
          group: 'g',
          hostname: `h${index}`,
          mac: `52:54:00:00:00:${index.toString(16).padStart(2, '0')}`,
        },
      }));
      const stack = new EstateStack(app, 'test', { estate: new Estate(machines) });
      texts.forEach((description, index) => new Zone(stack, `z${index}`, { description }));
      return stack;
    });
    await tofu.succeed('plan', '-out=plan');
    const changes: any[] = JSON.parse(await tofu.succeed('show', '-json', 'plan')).resource_changes;
    const planned = new Map(changes.map(({ name, change }) => [name, change.after.description]));
    // Text is trimmed as MAAS trims it, and OpenTofu keeps it in Unicode's composed form.
    expect(texts.map((_, index) => planned.get(`z${index}`))).toEqual(
      texts.map((text) => text.trim().normalize() || null),
    );
    expect(changes.map(({ index }) => index)).toEqual(expect.arrayContaining(keys));
    expect(changes.filter(({ change }) => change.importing)).toHaveLength(3);
  } finally {
    await sandbox.close();
  }
});
