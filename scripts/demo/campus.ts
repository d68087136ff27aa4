import { mkdtemp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installPackages } from '../../sandbox';
import type { Act } from './stage';

export const campus: Act = {
  name: 'campus',
  title: 'A whole MAAS becomes a TypeScript app, which then follows a hand edit',
  estate: 'campus',

  async play(stage) {
    const project = await mkdtemp(join(stage.sandbox.dir, 'campus-'));
    const cwd = join(project, 'cdktf.out', 'stacks', 'maas');
    await installPackages(project);

    stage.say('A folder with only its packages, and a MAAS with VLANs, DNS, bonds, RAID and 14 machines.');
    await stage.run('maastf adopt --language typescript', {
      cwd: project,
      expect: 'No changes.',
      show: /^(Added|Wrote|Imported|No changes)/,
    });
    await stage.run('cat lib/machines/k8s.ts', { cwd: project, expect: "'cp-1': { id: '7n87kf'" });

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

    stage.say('pull edits the program, and proves the edit by synthesizing it again.');
    const files = ['lib/network.ts', 'lib/machines/k8s.ts'];
    const read = (): Promise<string[]> =>
      Promise.all(files.map((file) => readFile(join(project, file), 'utf8')));
    const before = await read();
    await stage.run('maastf pull', { cwd: project, expect: 'The plan is empty.', show: /^(Wrote|The plan)/ });
    (await read()).forEach((after, index) => stage.showEdit(files[index], before[index], after));
    stage.proveReadOnly();
  },
};
