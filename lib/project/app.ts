import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import execa from 'execa';
import { z } from 'zod';
import { UserError } from '../model/problem';
import { CALL_SITES_VARIABLE } from '../model/stack-record';

export const CDKTF_FILE = 'cdktf.json';

/** The `app` of a project that is only an inventory. */
export const INVENTORY_APP = 'maastf synth';

/** The entry of `context` that marks an app as one that `maastf` wrote, and adds to as it does to an inventory. */
export const GENERATED_CONTEXT = 'maastf:generated';

const cdktfConfig = z.object({
  app: z.string().min(1),
  output: z.string().optional(),
  context: z.record(z.string(), z.unknown()).optional(),
});

export type CdktfConfig = z.output<typeof cdktfConfig>;

export function readCdktfConfig(dir: string): CdktfConfig | undefined {
  if (!existsSync(join(dir, CDKTF_FILE))) return undefined;
  const text = new TextDecoder().decode(readFileSync(join(dir, CDKTF_FILE)));
  try {
    return cdktfConfig.parse(JSON.parse(text));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw new UserError({
      file: CDKTF_FILE,
      message: issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message,
      remedy: 'write JSON such as { "app": "npx tsx main.ts" }',
    });
  }
}

/** What a failed program said, less the stack frames and the properties that Node prints after them. */
function complaint(output: string): string {
  const start = output.search(/^\w*Error\b/m);
  return (start < 0 ? output : output.slice(start).split(/^\s+at /m)[0]).trim();
}

/** Runs a CDKTF app as cdktf-cli would, and gives the names of its stacks. */
export async function runApp(
  dir: string,
  { app, context = {} }: CdktfConfig,
  outdir: string,
  env: NodeJS.ProcessEnv,
): Promise<string[]> {
  const manifest = join(outdir, 'manifest.json');
  rmSync(manifest, { force: true });
  const child = execa(app, {
    shell: true,
    cwd: dir,
    env: {
      ...env,
      [CALL_SITES_VARIABLE]: '1',
      CDKTF_OUTDIR: outdir,
      CDKTF_CONTEXT_JSON: JSON.stringify(context),
    },
    extendEnv: false,
    preferLocal: true,
    localDir: dir,
    stdin: 'ignore',
    all: true,
    reject: false,
  });
  // Ctrl-C on a terminal reaches the app by itself; a signal sent to this process alone does not.
  let interrupted = false;
  const stop = (): void => {
    interrupted = true;
    child.kill();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const { failed, all = '' } = await child;
  process.off('SIGINT', stop).off('SIGTERM', stop);
  if (interrupted)
    throw new UserError({ message: 'interrupted during synth', remedy: 'run the command again' });
  if (failed) {
    throw new UserError({
      message: `the app failed:\n${complaint(all)}`,
      remedy: `run \`${app}\` to see more`,
    });
  }
  if (!existsSync(manifest)) {
    throw new UserError({
      message: `\`${app}\` wrote nothing to ${outdir}`,
      remedy: 'end it with app.synth()',
    });
  }
  return Object.keys((JSON.parse(readFileSync(manifest, 'utf8')) as { stacks: object }).stacks);
}
