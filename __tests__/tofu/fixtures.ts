import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { State } from '../../lib/tofu';

export const PROVIDER = { url: 'http://127.0.0.1:1/MAAS', apiKey: 'consumer-key:token-key:token-secret' };

const made: string[] = [];
afterAll(() => made.forEach((dir) => rmSync(dir, { recursive: true, force: true })));

export function tempDir() {
  made.push(mkdtempSync(join(tmpdir(), 'maas-tofu-')));
  return made.at(-1)!;
}

/** A project with one synthesized stack, `maas`, on local state. */
export function stackOf(
  config: any = {},
  { projectDir = tempDir(), outdir = 'cdktf.out', up = '../../..' } = {},
) {
  const dir = join(projectDir, outdir, 'stacks', 'maas');
  mkdirSync(dir, { recursive: true });
  const terraform = { backend: { local: { path: `${up}/terraform.maas.tfstate` } }, ...config.terraform };
  writeFileSync(join(dir, 'cdk.tf.json'), JSON.stringify({ ...config, terraform }));
  return { projectDir, stack: { name: 'maas', dir } };
}

/** A state from `TYPE.NAME` or `TYPE.NAME/KEY` to attributes. */
export function stateOf(instances: Record<string, any>, rest: Partial<State> = {}): State {
  const resources = new Map<string, any>();
  for (const [address, { marked = [], ...attributes }] of Object.entries(instances)) {
    const [block, key] = address.split('/');
    const [type, name] = block.split('.');
    if (!resources.has(block))
      resources.set(block, { mode: 'managed', type, name, provider: '', instances: [] });
    const sensitive_attributes = marked.map((value: string) => [{ type: 'get_attr', value }]);
    resources.get(block).instances.push({ index_key: key, attributes, sensitive_attributes });
  }
  return { version: 4, serial: 1, lineage: 'one', outputs: {}, resources: [...resources.values()], ...rest };
}
