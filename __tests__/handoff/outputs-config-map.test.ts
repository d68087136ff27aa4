import { TerraformOutput } from 'cdktf';
import { OutputsConfigMap, Zone } from '../../lib';
import { synthOf } from '../constructs/synth';

const place = { name: 'facts', namespace: 'infra' };

test('a stack without one needs no Kubernetes provider', () => {
  expect(Object.keys(synthOf((stack) => new Zone(stack, 'a')).terraform.required_providers)).toEqual([
    'maas',
  ]);
});

test('only the chosen outputs are published, and two ConfigMaps share one provider', () => {
  const config = synthOf((stack) => {
    const [zoneId] = ['zoneId', 'other'].map(
      (id) => new TerraformOutput(stack, id, { value: new Zone(stack, `z${id}`).id }),
    );
    new OutputsConfigMap(stack, 'facts', { ...place, outputs: [zoneId] });
    new OutputsConfigMap(stack, 'none', { ...place, name: 'none', outputs: [] });
  });
  const { metadata, data } = config.resource.kubernetes_config_map_v1.facts;
  expect([metadata, Object.keys(data)]).toEqual([place, ['zoneId']]);
  expect(config.locals.facts_outputs).toEqual({ zoneId: config.output.zoneId.value });
  expect(config.provider.kubernetes).toEqual([{}]);
});

test('a sensitive output and a wrong name are refused', () => {
  const publish = (props: object) => () =>
    synthOf((stack) => {
      const outputs = [
        new TerraformOutput(stack, 'key', { value: stack.apiKey.stringValue, sensitive: true }),
      ];
      new OutputsConfigMap(stack, 'facts', { ...place, outputs, ...props });
    });
  expect(publish({})).toThrow('test/facts: output key is sensitive');
  expect(publish({ name: 'Facts' })).toThrow('name Facts is not a Kubernetes name');
});
