import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { findOpenTofu, OPENTOFU_VERSION } from '../../sandbox/opentofu';
import { buildOnce, PLATFORM } from '../../sandbox/tools';

const ARCHIVE = `tofu_${OPENTOFU_VERSION}_${PLATFORM}.tar.gz`;
const SUMS = `tofu_${OPENTOFU_VERSION}_SHA256SUMS`;

let dir: string;
let server: Server;
let files: Record<string, Buffer | string>;
let requested: string[];

function script(path: string, body: string) {
  const file = join(dir, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

const tofu = (folder: string, version: string) => script(`${folder}/tofu`, `echo 'OpenTofu v${version}'`);

/** An installer that notes its arguments and lays a tofu into the prefix. */
const installer = (name: string) =>
  script(
    `bin/${name}`,
    `echo "$@" > '${dir}/${name}.args'; mkdir -p "$5/bin"; cp '${tofu('packaged', OPENTOFU_VERSION)}' "$5/bin"`,
  );

function publishRelease() {
  tofu('release', OPENTOFU_VERSION);
  const archive = execFileSync('tar', ['-czf', '-', '-C', join(dir, 'release'), 'tofu']);
  const sum = createHash('sha256').update(archive).digest('hex');
  files = { [ARCHIVE]: archive, [SUMS]: `${'0'.repeat(64)}  ${ARCHIVE}.sig\n${sum}  ${ARCHIVE}\n` };
}

const find = (...folders: string[]) =>
  findOpenTofu({
    path: ['bin', ...folders].map((folder) => join(dir, folder)).join(delimiter),
    tools: join(dir, 'tools'),
    releasesUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    onProgress: () => undefined,
  });

beforeEach(async () => {
  dir = mkdtempSync(join(tmpdir(), 'find-tofu-'));
  files = {};
  requested = [];
  server = createServer(({ url }, response) => {
    requested.push(url!);
    const file = files[url!.replace(`/v${OPENTOFU_VERSION}/`, '')];
    response.writeHead(file ? 200 : 404, { connection: 'close' }).end(file);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
});

afterEach(async () => {
  await once(server.close(), 'close');
  rmSync(dir, { recursive: true });
});

test.each(['1.10.0', '1.12.0-beta1', '2.0.0'])('takes %s from PATH and installs nothing', async (version) => {
  installer('micromamba');
  const onPath = tofu('bin', version);
  expect(await find()).toBe(onPath);
  expect(existsSync(join(dir, 'tools'))).toBe(false);
});

test('passes over an old release for a later one on PATH', async () => {
  tofu('bin', '1.9.4');
  const later = tofu('later', '1.10.2');
  expect(await find('later')).toBe(later);
});

test.each(['micromamba', 'conda'])('installs from conda-forge alone through %s, once', async (name) => {
  const program = installer(name);
  const found = await find();
  expect(found).toBe(join(dir, 'tools', `opentofu-${OPENTOFU_VERSION}`, 'bin', 'tofu'));
  expect(readFileSync(join(dir, `${name}.args`), 'utf8')).toContain(
    `--override-channels --channel conda-forge opentofu=${OPENTOFU_VERSION}`,
  );
  rmSync(program);
  expect(await find()).toBe(found);
  expect(requested).toEqual([]);
});

test('downloads the official release, once, when conda-forge fails', async () => {
  script('bin/micromamba', 'exit 1');
  publishRelease();
  const found = await find();
  expect(execFileSync(found, { encoding: 'utf8' })).toBe(`OpenTofu v${OPENTOFU_VERSION}\n`);
  expect(await find()).toBe(found);
  expect(requested).toEqual([`/v${OPENTOFU_VERSION}/${SUMS}`, `/v${OPENTOFU_VERSION}/${ARCHIVE}`]);
});

test.each([
  ['does not match its checksum', () => (files[ARCHIVE] = 'something else'), /has the checksum \w+, not the/],
  ['has no checksum', () => (files[SUMS] = 'abc  another.zip\n'), /no checksum is published/],
])('keeps nothing of a release that %s', async (_, spoil, message) => {
  publishRelease();
  spoil();
  await expect(find()).rejects.toThrow(message);
  expect(readdirSync(join(dir, 'tools'))).toEqual([]);
});

test('says what it tried and how to install OpenTofu', async () => {
  tofu('bin', '1.9.4');
  await expect(find()).rejects.toThrow(
    /tofu is 1\.9\.4\n.*neither micromamba nor conda.*\n.*answered 404\nInstall it \(https:\/\/opentofu\.org/,
  );
});

test('concurrent builds publish one whole result and leave no other', async () => {
  const folder = join(dir, 'tools', 'thing');
  const build = async (target: string) => {
    mkdirSync(target);
    writeFileSync(join(target, 'made'), '');
  };
  expect(await Promise.all([1, 2, 3].map(() => buildOnce(folder, build)))).toEqual([folder, folder, folder]);
  expect(readdirSync(folder)).toEqual(['made']);
  expect(readdirSync(dirname(folder))).toHaveLength(2);
});
