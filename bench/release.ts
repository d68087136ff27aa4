import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { build } from 'esbuild';
import execa from 'execa';
import { CONFIG_FILE, type TerraformConfig } from '../lib/tofu/config';
import { ROOT } from '../sandbox/tools';
import { median, withFleet, type Rig } from './measure';
import type { Scoreboard } from './scoreboard';

const FIRST_RELEASE = 'cb96fad';
const ROUNDS = 3;

async function requireCommit(commit: string): Promise<void> {
  const { failed } = await execa('git', ['cat-file', '-e', `${commit}^{commit}`], {
    cwd: ROOT,
    reject: false,
  });
  if (!failed) return;
  throw new Error(
    `This benchmark builds commit ${commit}, and git does not find it here. Run it in a clone with the whole history; git fetch --unshallow completes a shallow one.`,
  );
}

async function checkOut(rig: Rig, commit: string): Promise<string> {
  const folder = await rig.folder();
  const archive = join(folder, 'sources.tar');
  await execa('git', ['archive', `--output=${archive}`, commit, 'lib', 'imports', 'package.json'], {
    cwd: ROOT,
  });
  await execa('tar', ['-xf', archive], { cwd: folder });
  return folder;
}

/** Builds a command line from its sources, against this clone's packages, and gives the command that starts it. */
async function commandLine(rig: Rig, sources: string): Promise<string[]> {
  const folder = await rig.folder();
  const outfile = join(folder, 'maastf.js');
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  const entryPoints = [join(sources, 'lib', 'cli', 'main.ts')];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node20',
  });
  return [process.execPath, outfile];
}

function machinesIn(project: string): unknown {
  const file = join(project, 'cdktf.out', 'stacks', 'maas', CONFIG_FILE);
  const { import: imports, locals } = JSON.parse(readFileSync(file, 'utf8')) as TerraformConfig;
  return { imports, locals };
}

/** `synth` against that of the first release. Both are built the same way, and read what that release discovered. */
export async function againstRelease(board: Scoreboard, size: number): Promise<void> {
  await requireCommit(FIRST_RELEASE);
  board.heading(`synth of ${size} machines against ${FIRST_RELEASE}; the median of ${ROUNDS} rounds`);
  await withFleet(size, false, async (rig) => {
    const [theirs, ours] = [
      await commandLine(rig, await checkOut(rig, FIRST_RELEASE)),
      await commandLine(rig, ROOT),
    ];
    const [theirProject, ourProject] = [await rig.folder(), await rig.folder()];
    await rig.usage([...theirs, 'discover'], { cwd: theirProject });
    cpSync(theirProject, ourProject, { recursive: true });
    const synth = async (command: readonly string[], cwd: string): Promise<number> =>
      (await rig.usage([...command, 'synth'], { cwd }, 'Wrote')).cpuSeconds;
    const rounds: { before: number; now: number }[] = [];
    while (rounds.length < ROUNDS)
      rounds.push({ before: await synth(theirs, theirProject), now: await synth(ours, ourProject) });
    if (!isDeepStrictEqual(machinesIn(ourProject), machinesIn(theirProject)))
      throw new Error(`synth did not write the machines and imports that ${FIRST_RELEASE} writes.`);

    board.figure(`${FIRST_RELEASE}: CPU time`, median(rounds.map(({ before }) => before)), 's');
    board.figure('this clone: CPU time', median(rounds.map(({ now }) => now)), 's');
    board.figure(
      `synth against ${FIRST_RELEASE}`,
      median(rounds.map(({ before, now }) => now / before)),
      'x',
      { atMost: 0.5 },
    );
  });
}
