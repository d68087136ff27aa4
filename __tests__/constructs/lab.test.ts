import { Testing } from 'cdktf';
import { lab } from '../../main';
import { synth } from './synth';

const config = synth(lab(Testing.app()));

test('the lab imports five objects, at the addresses that hand-written HCL uses', () => {
  expect(config.import).toEqual([
    { to: 'maas_machine.cluster["fast-heron"]', id: 'q6m3px' },
    { to: 'maas_machine.cluster["fast-skunk"]', id: 'sby3w7' },
    { to: 'maas_machine.cluster["set-hog"]', id: 'nbc6cx' },
    { to: 'maas_subnet.cluster', id: '10.0.0.0/24' },
    { to: 'maas_subnet_ip_range.cluster_dhcp', id: '10.0.0.10:10.0.0.100' },
  ]);
});

test('nothing of the lab can be destroyed', () => {
  const blocks: any[] = Object.values(config.resource).flatMap((named: any) => Object.values(named));
  expect(blocks.map((block) => block.lifecycle.prevent_destroy)).toEqual([true, true, true]);
});

test('the lab pins its tools, hides its key and keeps state beside cdktf.json', () => {
  expect(config.terraform).toEqual({
    required_version: '>= 1.10.0',
    required_providers: { maas: { source: 'canonical/maas', version: '~> 2.5' } },
    backend: { local: { path: '../../../terraform.lab.tfstate' } },
  });
  expect(config.variable.maas_api_key.sensitive).toBe(true);
  expect(config.variable.maas_api_url.default).toBe('http://localhost:5240/MAAS');
});

test('the lab matches its snapshot, which holds no path of this machine', () => {
  expect(JSON.stringify(config)).not.toContain(process.cwd());
  expect(config).toMatchSnapshot();
});
