import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { copyFile, cp, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { createToolchain } from '../sandbox/toolchain';
import { ROOT } from '../sandbox/tools';

const SHOWN_DIFFERENCES = 10;

export async function main(args: string[]): Promise<void> {
  const { check } = new Command('npm run get --')
    .description('Generates imports/ with `cdktf get`, from the recorded provider schema.')
    .option('--check', 'change nothing, and fail if imports/ is stale')
    .parse(args, { from: 'user' })
    .opts<{ check?: boolean }>();

  // Always the stand-in, so that the output is the same on every machine.
  const toolchain = await createToolchain({});
  try {
    const project = join(toolchain.dir, 'project');
    await mkdir(project);
    await copyFile(join(ROOT, 'cdktf.json'), join(project, 'cdktf.json'));
    const result = await toolchain.run('cdktf', ['get'], { cwd: project });
    const [generated, committed] = [join(project, 'imports'), join(ROOT, 'imports')];
    if (result.exitCode !== 0 || !existsSync(generated)) throw new Error(`cdktf get failed:\n${result.all}`);

    const stale = differingFiles(generated, committed);
    if (stale.length === 0) return console.log('imports/ is up to date.');
    if (check) {
      const files = stale.slice(0, SHOWN_DIFFERENCES).map((file) => `  imports/${file}`);
      throw new Error(
        [`imports/ is stale in ${stale.length} file(s). Run \`npm run get\`.`, ...files].join('\n'),
      );
    }
    for (const file of stale) await rm(join(committed, file), { force: true });
    await cp(generated, committed, { recursive: true });
    console.log(`Updated ${stale.length} file(s) in imports/.`);
  } finally {
    await toolchain.close();
  }
}

/** The files that only one folder has, or that differ. */
export function differingFiles(left: string, right: string): string[] {
  const [a, b] = [contents(left), contents(right)];
  return [...new Set([...a.keys(), ...b.keys()])].filter((file) => a.get(file) !== b.get(file)).sort();
}

function contents(folder: string): Map<string, string> {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return new Map(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
  );
}
