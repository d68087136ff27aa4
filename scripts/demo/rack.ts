import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadEstate, withJammy } from '../../sandbox/simulator';
import { ROOT } from '../../sandbox/tools';
import type { Act } from './stage';

export const rack: Act = {
  name: 'rack',
  title: 'Eight rows of a spreadsheet become a rack, which is then upgraded',
  estate: withJammy(loadEstate('empty')),

  async play(stage) {
    const { dir, simulator } = stage.sandbox;
    const cwd = join(dir, 'web-rack');
    cpSync(join(ROOT, 'examples', 'web-rack'), cwd, { recursive: true });
    const env = { TF_VAR_bmc_password: 'not-a-real-password' };
    const ssds = ['sdb', 'sdc'].map((name) => ({ name, size: 240e9, tags: ['ssd'] }));
    simulator.hardware.equipment = { nics: ['eno2'], disks: ssds };

    stage.say(
      'web.csv lists the hosts. web.yaml gives them a bond, a tagged VLAN, a RAID 1 root and cloud-init.',
    );
    await stage.run('maastf apply --yes --allow maas_machine.web', {
      cwd,
      env,
      expect: 'Applied',
      show: /changes|^Wrote/,
    });

    stage.say('An upgrade, three hosts at a time. --after would wait for each to be healthy.');
    writeFileSync(join(cwd, 'healthy'), '#!/bin/sh\necho "healthy at $MAAS_IP"\n', { mode: 0o755 });
    await stage.run('maastf reinstall --group web --series noble --batch 3 --after ./healthy --yes', {
      cwd,
      env,
      expect: 'Reinstalled 8 hosts.',
      show: /healthy at|^Reinstalled|^Wrote/,
    });
    const machines = simulator.call<{ status_name: string; distro_series: string }[]>(
      'GET',
      'machines/',
    ).body;
    const running = machines.filter((one) => one.status_name === 'Deployed' && one.distro_series === 'noble');
    if (running.length !== 8) throw new Error(`Only ${running.length} of the 8 hosts run noble.`);

    stage.say('The code now says noble, and agrees with MAAS.');
    await stage.run('maastf plan', { cwd, env, expect: 'No changes.', show: /^No changes/ });
  },
};
