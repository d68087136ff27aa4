import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { emptyProject } from '../support';

test('the remedy for a state file that a kill left empty works', async () => {
  const project = await emptyProject('lab-3.7');
  try {
    project.write({ 'inventory/a.yaml': 'zones: { a: {}, b: {} }' });
    await project.succeed(['apply', '--yes']);
    await project.succeed(['state', 'rm', 'maas_zone.a', '--yes']);
    project.write({ 'terraform.maas.tfstate': '' });

    const { stderr } = await project.run(['plan']);
    const [, file, command] = /delete (\S+), then run `maastf ([^`]+)`/.exec(stderr)!;
    rmSync(join(project.dir, file));
    await project.succeed([...command.split(' '), '--yes']);
    expect((await project.succeed(['plan'])).stdout).toContain('No changes');
  } finally {
    await project.close();
  }
});
