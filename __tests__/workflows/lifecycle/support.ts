import { cpSync, rmSync } from 'node:fs';
import { loadEstate, withJammy } from '../../../sandbox/simulator';
import { emptyProject, type LiveProject } from '../../support';
import { behindOurBack, get } from '../apply/support';

/** A project that has discovered `running` hosts on jammy and `spare` Ready ones, in zones a and b by turns. */
export async function fleet(running: number, spare = 0) {
  const project = await emptyProject(withJammy(loadEstate('empty')));
  const post = (path: string, form?: any) => behindOurBack(project, 'POST', path, form);
  const subnet = post('subnets/', { name: 'lan', cidr: '10.30.0.0/24' });
  for (const name of ['a', 'b']) post('zones/', { name });
  for (let n = 1; n <= running + spare; n++) {
    const { system_id: id } = post('machines/', {
      hostname: `node-${n}`,
      architecture: 'amd64/generic',
      mac_addresses: `52:54:00:30:00:${String(n).padStart(2, '0')}`,
      zone: 'ba'[n % 2],
      power_type: 'ipmi',
      power_parameters_power_address: `10.30.9.${n}`,
    });
    const [nic] = get(project, `nodes/${id}/interfaces/`);
    post(`nodes/${id}/interfaces/${nic.id}/?op=link_subnet`, { mode: 'auto', subnet: subnet.id });
    if (n <= running) post(`machines/${id}/?op=deploy`, { distro_series: 'jammy' });
  }
  await project.succeed(['discover']);
  project.sandbox.simulator.clearLog();
  return project;
}

export const host = (project: LiveProject, hostname: string) =>
  get(project, `machines/?hostname=${hostname}`)[0];

export const actions = (project: LiveProject, wanted: string) =>
  project.sandbox.simulator.hardwareActions.flatMap(({ action, hostname }) =>
    action === wanted ? hostname : [],
  );

/** The rules that block each host of a `--json` report. */
export const blocks = ({ changes }: any) =>
  changes.flatMap(({ key, reasons }: any) =>
    reasons.flatMap((one: any) => (one.blocks ? `${key} ${one.rule}` : [])),
  );

/**
 * Runs a command until it ends well, and kills each run at its first write, which MAAS makes. A killed run tidies
 * nothing up, so the project's folder is put back as it was at that write. Gives the number of runs.
 */
export async function killedAtEveryWrite(project: LiveProject, args: string[]) {
  const { simulator } = project.sandbox;
  const copy = `${project.dir}-killed`;
  const copyAll = (from: string, to: string) => {
    rmSync(to, { recursive: true, force: true });
    const filter = (path: string) =>
      !/(lock[^/]*|cdktf\.out|workspaces?)$/.test(path) || path.endsWith('.hcl');
    cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter });
  };
  for (let runs = 1; runs < 40; runs++) {
    let isKilled = false;
    simulator.intercept(({ method }) => {
      if (method === 'GET') return undefined;
      if (isKilled) return 'drop';
      isKilled = true;
      copyAll(project.dir, copy);
      return 'drop-after';
    });
    const result = await project.run(args);
    if (!isKilled) {
      simulator.intercept(() => undefined);
      expect(result).toMatchObject({ exitCode: 0 });
      return runs;
    }
    copyAll(copy, project.dir);
  }
  throw new Error('It never ended.');
}
