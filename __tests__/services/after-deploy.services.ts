import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installCondaPackage } from '../../sandbox';
import { freshFrom } from '../../sandbox/simulator';
import { emptyProject, type LiveProject } from '../support';
import { change } from '../workflows/apply/support';

jest.setTimeout(900_000);

let project: LiveProject;
afterEach(() => project.close());

const COMMAND = `echo "$MAAS_HOSTNAME $MAAS_SYSTEM_ID $MAAS_IP $MAAS_ROLE \${UNSET:-shell} %{x}" >> fired.log`;

test('afterDeploy runs once for each installation, and never for an adoption, a rename, a move or a restore', async () => {
  project = await emptyProject('lab');
  const { simulator: maas, addProvider } = project.sandbox;
  const prefix = await installCondaPackage('terraform-provider-null=3.2.4');
  const files = readdirSync(prefix, { recursive: true, withFileTypes: true });
  const program = files.find(
    (file) => file.isFile() && /^terraform-provider-null[^/]*(?<!json)$/.test(file.name),
  )!;
  await addProvider({
    source: 'hashicorp/null',
    version: '3.2.4',
    command: [join(program.parentPath, program.name)],
  });
  const fired = () =>
    existsSync(join(project.dir, 'fired.log')) ? project.read('fired.log').trim().split('\n') : [];
  const idOf = (hostname: string) =>
    maas.call<any[]>('GET', `machines/?hostname=${hostname}`).body[0].system_id;

  const inventory = (more: string) => ({
    'inventory/site.yaml': `
subnets:
  pxe: { id: 3, cidr: 10.0.0.0/24, name: 10.0.0.0/24, gatewayIp: 10.0.0.1 }
groups:
  web:
    deploy:
      series: noble
      afterDeploy: ${JSON.stringify(COMMAND)}
machines:
  web:
    set-hog: { id: nbc6cx, mac: '52:54:00:31:a8:a3', ip: 10.0.0.2, status: Deployed }
${more}`,
  });
  project.write(inventory(''));
  expect((await project.plainPlan()).all).toContain('3 to import, 0 to add, 0 to change, 0 to destroy');

  project.write(inventory(`    web-1: { mac: '52:54:00:00:00:01', ip: 10.0.0.111, role: '$(touch ran)' }`));
  await project.succeed(['apply', '--yes', '--allow', 'maas_machine.web["web-1"]']);
  const line = `web-1 ${idOf('web-1')} 10.0.0.111 $(touch ran) shell %{x}`;
  expect(fired()).toEqual([line]);
  expect(existsSync(join(project.dir, 'ran'))).toBe(false);
  expect(project.read('inventory/site.yaml')).toContain(idOf('web-1'));
  expect((await project.plainPlan()).all).toContain('No changes.');

  maas.call('POST', `machines/${idOf('web-1')}/?op=release`);
  await project.succeed(['apply', '--yes', '--rebuild', 'web-1', '--allow', 'maas_instance.web-1']);
  expect(fired()).toEqual([line, line]);

  project.edit('inventory/site.yaml', 'web-1:', 'front:');
  change(project, ['machine', 'front', { hostname: 'web-1' }]);
  await project.succeed(['apply', '--yes']);
  expect(fired()).toEqual([line, line]);
  expect((await project.run(['forget', 'front'])).stderr).toContain(
    'Leaves state: null_resource.front_after_deploy[0]',
  );

  project.edit('inventory/site.yaml', 'subnets:', 'project: { splitBy: pool }\npools: { gpu: {} }\nsubnets:');
  await project.succeed(['state', 'migrate', '--yes']);
  await project.succeed(['apply', '--yes']);
  // Renamed and moved to another stack in one step.
  project.edit('inventory/site.yaml', 'front:', 'edge:');
  change(project, ['machine', 'edge', { pool: 'gpu' }]);
  await project.succeed(['state', 'migrate', '--yes']);
  await project.succeed(['apply', '--yes']);
  expect(project.read('terraform.maas-pool-gpu.tfstate')).toContain('edge_after_deploy');
  expect(fired()).toEqual([line, line]);

  rmSync(join(project.dir, 'fired.log'));
  maas.reset(freshFrom(maas.snapshot()));
  expect((await project.succeed(['restore', '--yes'])).stdout).toContain('Restored. No changes.');
  expect(fired()).toEqual([]);
});
