import execa from 'execa';
import { ROOT } from '../../sandbox/tools';

test('the demo turns campus into an app, finds the hand edits that a plan misses, and pulls them', async () => {
  const { stdout } = await execa('npm', ['run', 'demo', '--', 'campus'], {
    cwd: ROOT,
    env: { NO_COLOR: '1' },
  });
  expect(stdout).toMatch(
    /\$ maastf adopt --language typescript.*No changes\..*\$ tofu plan.*No changes\..*\$ maastf drift.*allowDns.*power\.address/s,
  );
  expect(stdout).toMatch(/\$ maastf pull.*\+ {2}allowDns: false,.*\+ +'cp-2': .*10\.30\.0\.99/s);
  expect(stdout).toMatch(/MAAS received [1-9]\d* requests, of which 0 were writes\./);
});
