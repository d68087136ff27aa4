import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { freshFrom } from '../../sandbox/simulator';
import type { Act } from './stage';

export const restore: Act = {
  name: 'restore',
  title: 'The controller is lost, and restored from the repository',
  estate: 'campus',

  async play(stage) {
    const { simulator } = stage.sandbox;
    const cwd = await mkdtemp(join(stage.sandbox.dir, 'restore-'));

    stage.say('The campus is adopted, with its BMC passwords saved outside version control.');
    await stage.run('maastf adopt --save-secrets', { cwd, expect: 'No changes.', show: /^No changes/ });

    stage.say('While all is well, restore says what a dead controller would cost.');
    await stage.run('maastf restore --check', { cwd, expect: 'Every secret that it needs is at hand.' });

    stage.say('The disk dies, and the state with it. MAAS is installed anew; the servers keep running.');
    simulator.reset(freshFrom(simulator.snapshot()));
    simulator.clearLog();
    await rm(join(cwd, 'terraform.maas.tfstate'));
    await stage.run('maastf restore --yes', {
      cwd,
      expect: 'Restored. No changes.',
      show: /^(Restoring|Wrote|Imported|Restored)|^ {2}(set|create|update|register|then|write) /,
    });

    const actions = simulator.hardwareActions.map(({ action, hostname }) => `${action} ${hostname}`);
    console.log(
      `\nMAAS received ${simulator.writes().length} writes, ` +
        `of which ${actions.length} commissioned, deployed, released or powered a host.`,
    );
    if (actions.length > 0) throw new Error(`No host should have been touched: ${actions.join(', ')}`);
  },
};
