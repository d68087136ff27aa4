import execa from 'execa';
import { ROOT } from '../../sandbox/tools';

test('the demo adopts campus, and drift finds the hand edits that a plan misses', async () => {
  const { stdout } = await execa('npm', ['run', 'demo', '--', 'campus'], {
    cwd: ROOT,
    env: { NO_COLOR: '1' },
  });
  expect(stdout).toMatch(
    /\$ maastf adopt.*No changes\..*\$ tofu plan.*No changes\..*\$ maastf drift.*allowDns.*power\.address/s,
  );
  expect(stdout).toMatch(/MAAS received [1-9]\d* requests, of which 0 were writes\./);
});
