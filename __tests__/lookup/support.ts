import { loadEstate, startSimulator } from '../../sandbox/simulator';
import { TestProject, type CliOptions } from '../support';

/** A project that `discover` wrote, and its MAAS. Looking things up needs no OpenTofu. */
export async function discovered(estate: string) {
  const simulator = await startSimulator({ estate: loadEstate(estate) });
  const project = new TestProject();
  const env = { MAAS_API_URL: simulator.url, MAAS_API_KEY: simulator.apiKey };
  await project.succeed(['discover'], { env });
  simulator.clearLog();
  const run = (line: string | string[], options?: CliOptions) =>
    project.run(typeof line === 'string' ? line.split(' ') : line, { env, ...options });
  return { simulator, project, env, run, close: () => Promise.all([simulator.close(), project.close()]) };
}

export type Discovered = Awaited<ReturnType<typeof discovered>>;
