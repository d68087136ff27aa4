import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { inventorySchema } from '../../lib/inventory/schema';
import { generatedFiles } from '../../scripts/schema';

const validate = new Ajv({ allowUnionTypes: true }).compile(inventorySchema());
const accepts = (yaml: string) => validate(parse(yaml, { merge: true }));

test.each(Object.entries(generatedFiles()))('%s is up to date (npm run schema)', (file, text) => {
  expect(readFileSync(join(__dirname, '../..', file), 'utf8')).toBe(text);
});

test.each([
  'zones: { east: }',
  'settings: { upstream_dns: 10.0.0.1, maas_proxy: { value: { variable: proxy } } }',
  'machines: { rack: { a: { hostname: 007, tags: gpu, pool: ~, power: { address: 10.0.0.1 } } } }',
  '{ x-base: &base { pool: a }, groups: { rack: { <<: *base } } }',
  'project: { backend: pg }',
])('the schema accepts %s', (yaml) => expect(accepts(yaml)).toBe(true));

test.each([
  'subnet: {}',
  'version: 2',
  'project: { nmae: a }',
  'subnets: { a: { gateway: 10.0.0.1 } }',
  'subnets: { a: { ranges: { b: { type: dinamic } } } }',
  'fabrics: { a: { vlans: { 14: { mtu: 10 } } } }',
  'fabrics: { a: { vlans: { 14: { dhcp: { primary: r } } } } }',
  'machines: { rack: { a: { power: { adress: b } } } }',
  'machines: { rack: { a: { power: { password: hunter2 } } } }',
  'machines: { a: { mac: "52:54:00:00:00:01" } }',
  'groups: { rack: { id: abc } }',
])('the schema rejects %s', (yaml) => expect(accepts(yaml)).toBe(false));
