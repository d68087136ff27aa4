import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { differingFiles } from '../../scripts/get';

test('a changed, a missing and a surplus file each make the bindings stale', () => {
  const dir = mkdtempSync(join(tmpdir(), 'bindings-'));
  const files = {
    'new/a/same': '1',
    'old/a/same': '1',
    'new/a/changed': '1',
    'old/a/changed': '2',
    'new/b/missing': '',
    'old/surplus': '',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  const stale = differingFiles(join(dir, 'new'), join(dir, 'old'));
  rmSync(dir, { recursive: true });
  expect(stale).toEqual(['a/changed', 'b/missing', 'surplus']);
});
