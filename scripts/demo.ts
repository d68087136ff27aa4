import { Command } from 'commander';
import pc from 'picocolors';
import { startSandbox } from '../sandbox';
import { openTofu } from '../sandbox/opentofu';
import { stopRequested } from '../sandbox/signals';
import { campus } from './demo/campus';
import { lab } from './demo/lab';
import { rack } from './demo/rack';
import { restore } from './demo/restore';
import { Stage, type Act } from './demo/stage';

const ACTS: readonly Act[] = [campus, lab, rack, restore];

export async function main(args: string[]): Promise<void> {
  const program = new Command('npm run demo --').description('Shows cdktf-maas at work on a simulated MAAS.');
  program.addArgument(
    program.createArgument('[act]', 'play only this act').choices(ACTS.map(({ name }) => name)),
  );
  const [only] = program.parse(args, { from: 'user' }).args;

  await openTofu();
  const stopped = stopRequested().then(() => Promise.reject(new Error('The demo was stopped.')));
  stopped.catch(() => undefined);

  for (const act of ACTS.filter(({ name }) => !only || name === only)) {
    const sandbox = await startSandbox({ estate: act.estate });
    try {
      console.log(`\n${pc.bold(act.title)}`);
      console.log(`Real OpenTofu, a simulated MAAS and ${sandbox.provider}, in a temporary folder.`);
      await Promise.race([stopped, act.play(new Stage(sandbox))]);
    } finally {
      await sandbox.close();
    }
  }
}
