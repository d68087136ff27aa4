import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import execa from 'execa';
import {
  buildOnce,
  condaPrefix,
  installCondaPackage,
  messageOf,
  PLATFORM,
  programsOnPath,
  TOOLS,
} from './tools';

/** The release that made the recordings. It is installed only when no usable one is on PATH. */
export const OPENTOFU_VERSION = '1.11.5';
const CONDA_SPEC = `opentofu=${OPENTOFU_VERSION}`;
const RELEASES = 'https://github.com/opentofu/opentofu/releases/download';
const DOWNLOAD_TIMEOUT_MS = 600_000;

export interface OpenTofuSearch {
  readonly path?: string;
  readonly tools?: string;
  readonly releasesUrl?: string;
  readonly onProgress?: (message: string) => void;
}

/** The path of OpenTofu 1.10 or later: from PATH, else from conda-forge, else the official release. */
export async function findOpenTofu({
  path,
  tools = TOOLS,
  releasesUrl = RELEASES,
  onProgress = (message) => process.stderr.write(`${message}\n`),
}: OpenTofuSearch = {}): Promise<string> {
  const release = join(tools, `opentofu-release-${OPENTOFU_VERSION}`);
  const installed = [join(condaPrefix(CONDA_SPEC, tools), 'bin'), release];
  const problems: string[] = [];

  for (const tofu of [path, ...installed].flatMap((folders) => programsOnPath('tofu', folders))) {
    const problem = await whyUnusable(tofu);
    if (!problem) return tofu;
    problems.push(problem);
  }

  const installers: Record<string, () => Promise<string>> = {
    'conda-forge': async () => join(await installCondaPackage(CONDA_SPEC, { path, tools }), 'bin'),
    'the official release': () => buildOnce(release, (target) => downloadRelease(releasesUrl, target)),
  };
  onProgress(`No OpenTofu 1.10 or later on PATH; installing ${OPENTOFU_VERSION} into ${tools}`);
  for (const [source, install] of Object.entries(installers)) {
    try {
      const tofu = join(await install(), 'tofu');
      const problem = await whyUnusable(tofu);
      if (!problem) return tofu;
      problems.push(problem);
    } catch (error) {
      problems.push(`${source}: ${messageOf(error)}`);
    }
  }

  throw new Error(
    [
      'OpenTofu 1.10 or later is needed, and it could not be installed for you:',
      ...problems.map((problem) => `  - ${problem}`),
      'Install it (https://opentofu.org/docs/intro/install/), put `tofu` on PATH and run this again.',
    ].join('\n'),
  );
}

async function whyUnusable(tofu: string): Promise<string | undefined> {
  const { stdout } = await execa(tofu, ['version'], { reject: false });
  const [, version, major, minor] = /^OpenTofu v((\d+)\.(\d+)\S*)/m.exec(stdout ?? '') ?? [];
  if (!version) return `${tofu} does not run, or is not OpenTofu`;
  return Number(major) > 1 || (major === '1' && Number(minor) >= 10) ? undefined : `${tofu} is ${version}`;
}

async function downloadRelease(releasesUrl: string, target: string): Promise<void> {
  const base = `${releasesUrl}/v${OPENTOFU_VERSION}`;
  const name = `tofu_${OPENTOFU_VERSION}_${PLATFORM}.tar.gz`;
  const sums = (await download(`${base}/tofu_${OPENTOFU_VERSION}_SHA256SUMS`)).toString();
  const published = sums
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .find(([, file]) => file === name)?.[0];
  if (!published) throw new Error(`no checksum is published for ${name}`);

  const archive = await download(`${base}/${name}`);
  const actual = createHash('sha256').update(archive).digest('hex');
  if (actual !== published)
    throw new Error(`${name} has the checksum ${actual}, not the published ${published}`);

  await mkdir(target);
  await execa('tar', ['-xzf', '-', '-C', target, 'tofu'], { input: archive });
}

async function download(url: string): Promise<Buffer> {
  const reply = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}`);
  return Buffer.from(await reply.arrayBuffer());
}

/** `findOpenTofu`, done once for this process and all that it starts. */
export async function openTofu(): Promise<string> {
  return (process.env.SANDBOX_TOFU ??= await findOpenTofu());
}
