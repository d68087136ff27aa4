import { join } from 'node:path';
import { copyLab } from '../../sandbox';
import type { Act } from './stage';

export const lab: Act = {
  name: 'lab',
  title: 'A running three-machine lab goes under OpenTofu, untouched',
  estate: 'lab',

  async play(stage) {
    const project = await copyLab(stage.sandbox.dir);
    const cwd = join(project, 'cdktf.out', 'stacks', 'lab');

    stage.say('main.ts declares the subnet, its DHCP range and the machines.');
    await stage.run('cdktf synth', { cwd: project, expect: 'Generated Terraform code', show: /^Generated/ });

    stage.say('From here on it is plain OpenTofu, in cdktf.out/stacks/lab.');
    await stage.run('tofu init', {
      cwd,
      expect: 'successfully initialized',
      show: /successfully initialized/,
    });

    stage.say('The first plan imports what exists, and changes none of it.');
    await stage.run('tofu plan -out=adopt.tfplan', {
      cwd,
      expect: 'Plan: 5 to import, 0 to add, 0 to change, 0 to destroy.',
      show: /will be imported|^Plan:/,
    });
    await stage.run('tofu apply adopt.tfplan', {
      cwd,
      expect: '5 imported, 0 added, 0 changed, 0 destroyed',
      show: /^Apply complete/,
    });

    stage.say('The receipt: code, state and MAAS agree.');
    await stage.run('tofu plan -detailed-exitcode', { cwd, expect: 'No changes.', show: /^No changes/ });
    await stage.run('tofu output set_hog_ip', { cwd, expect: '"10.0.0.2"' });
    stage.proveReadOnly();
  },
};
