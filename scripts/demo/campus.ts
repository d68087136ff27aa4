import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Act } from './stage';

export const campus: Act = {
  name: 'campus',
  title: 'A whole MAAS is adopted in one command, and a hand edit is found',
  estate: 'campus',

  async play(stage) {
    const project = await mkdtemp(join(stage.sandbox.dir, 'campus-'));
    const cwd = join(project, 'cdktf.out', 'stacks', 'maas');

    stage.say('An empty folder, and a MAAS with VLANs, DNS, bonds, RAID and 14 machines.');
    await stage.run('maastf adopt', {
      cwd: project,
      expect: 'No changes.',
      show: /^(Added|Wrote|Imported|No changes)/,
    });

    stage.say("Somebody turns off a subnet's DNS and changes a BMC's address, by hand.");
    for (const [path, form] of [
      ['subnets/2/', { allow_dns: 'false' }],
      ['machines/87n866/', { power_parameters_power_address: '10.30.0.99' }],
    ] as const) {
      const { status } = stage.sandbox.simulator.call('PUT', path, form);
      if (status !== 200) throw new Error(`The simulator refused the hand edit of ${path} with ${status}.`);
    }

    stage.say('Plain OpenTofu, in cdktf.out/stacks/maas, sees neither edit.');
    await stage.run('tofu init', {
      cwd,
      expect: 'successfully initialized',
      show: /successfully initialized/,
    });
    await stage.run('tofu plan -detailed-exitcode', { cwd, expect: 'No changes.', show: /^No changes/ });

    stage.say('drift sees both, and says which side moved.');
    await stage.run('maastf drift', { cwd: project, exitCode: 2, expect: '10.30.0.99' });
    stage.proveReadOnly();
  },
};
