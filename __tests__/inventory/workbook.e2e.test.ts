import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { utils, write } from '@e965/xlsx';
import { edit } from '../maas/support';
import { emptyProject, type LiveProject } from '../support';

let project: LiveProject;
afterAll(() => project?.close());

test('machines in a workbook are adopted, and the workbook keeps its bytes whatever happens', async () => {
  project = await emptyProject('lab');
  const { simulator } = project.sandbox;
  const machines = edit(simulator, 'GET', 'machines/');
  const file = join(project.dir, 'inventory', 'Rack.XLSX');
  const save = (some: any[]) => {
    const rows = some.map(({ hostname, boot_interface }) => [hostname, boot_interface.mac_address, 'amd64']);
    const bytes = write(utils.book_new(utils.aoa_to_sheet([['Host', 'MAC', 'Arch'], ...rows])), {
      type: 'buffer',
    });
    writeFileSync(file, bytes);
    return bytes;
  };
  mkdirSync(join(project.dir, 'inventory'));
  const bytes = save(machines);
  const [first, ...others] = machines;

  await project.succeed(['adopt']);
  expect(project.read('maas.recorded.yaml')).toContain(first.system_id);
  await project.succeed(['pull']);
  await project.succeed(['drift']);
  expect((await project.succeed(['whois', first.system_id])).stdout).toMatch(/maas.recorded.yaml:\d+/);

  edit(simulator, 'PUT', `machines/${first.system_id}/`, { hostname: 'renamed' });
  expect(await project.run(['pull'])).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/Change these in your workbook.*\n.*set hostname: "renamed"/),
  });
  expect((await project.run(['forget', first.hostname, '--yes'])).stderr).toMatch(
    /Rack.XLSX:2: .*delete its row/,
  );
  expect(readFileSync(file).equals(bytes)).toBe(true);

  save(others);
  await project.succeed(['forget', '--removed', '--yes']);
  expect(project.read('terraform.maas.tfstate')).not.toContain(`"id": "${first.system_id}"`);
});
