import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clean } from '../inventory/project';
import { generated, load, meaning, typeErrors } from './support';

test('an inventory with a layout and a count gives an app that declares the same', async () => {
  const read = (name: string) =>
    readFileSync(join(__dirname, '../../examples/web-rack/inventory', name), 'utf8');
  const estate = clean({
    'network.yaml': read('network.yaml'),
    'web.csv': read('web.csv'),
    'web.yaml': read('web.yaml').replace('cloud-init.tpl', '"#cloud-config\\nunit: <% rack_unit %>\\n"'),
    'more.yaml': 'deployments: { batch: { minCores: 4, count: 3, spreadBy: zone } }',
  });
  const files = await generated(estate);
  expect(meaning(load(files).expected)).toEqual(meaning(estate));
  expect(typeErrors([files])).toEqual([]);
});
