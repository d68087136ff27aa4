import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { startStandIn } from './stand-in';
import { PLATFORM, programsOnPath, TOOLS, writeLauncher } from './tools';

/** What the mirror calls the MAAS provider. The recorded commit has no release number of its own. */
const MAAS_VERSION = '2.7.0';

export interface MirroredProvider {
  /** Such as `hashicorp/null`. */
  readonly source: string;
  readonly version: string;
  /** The provider's program and any arguments. */
  readonly command: readonly string[];
}

export interface ProviderChoice {
  /** `registry`, the path of a provider binary, or nothing for the stand-in. */
  readonly provider?: string;
  /** Has the stand-in serve the schema of the oldest supported release. */
  readonly schema?: '2.5';
}

export interface Mirror {
  /** Says which MAAS provider is in use. */
  readonly provider: string;
  /** The value for `TF_CLI_CONFIG_FILE`. */
  readonly configFile: string;
  /** Variables that make the provider start faster. It works without them. */
  readonly env: Readonly<Record<string, string>>;
  add(provider: MirroredProvider): Promise<void>;
  close(): void;
}

/** Makes a filesystem mirror in `dir`. Unless the registry is chosen, OpenTofu then looks nowhere else. */
export async function createMirror(dir: string, { provider, schema }: ProviderChoice): Promise<Mirror> {
  const root = join(dir, 'mirror');
  await mkdir(root);
  // OpenTofu hashes a provider's whole package on every command, so the package is only a launcher.
  const add = ({ source, version, command }: MirroredProvider): Promise<void> =>
    writeLauncher(
      join(
        root,
        'registry.opentofu.org',
        source,
        version,
        PLATFORM,
        `terraform-provider-${basename(source)}`,
      ),
      command,
    );

  const fromRegistry = provider === 'registry' && !schema;
  const configFile = join(dir, 'tofurc');
  await writeFile(configFile, await cliConfig(root, fromRegistry));
  const mirror = { configFile, env: {}, add, close: () => undefined };
  if (fromRegistry) return { ...mirror, provider: 'the real provider, from the registry' };

  if (provider && !schema) {
    const binary = providerBinary(provider);
    await add({ source: 'canonical/maas', version: MAAS_VERSION, command: [binary] });
    return { ...mirror, provider: `the real provider, ${binary}` };
  }

  const { command, env, close } = await startStandIn(schema);
  await add({ source: 'canonical/maas', version: schema ? '2.5.0' : MAAS_VERSION, command });
  const name = `the stand-in provider${schema ? `, with the ${schema} schema` : ''}`;
  return { ...mirror, provider: name, env, close };
}

async function cliConfig(mirror: string, fromRegistry: boolean): Promise<string> {
  const installation = (...more: string[]): string[] => [
    'provider_installation {',
    `  filesystem_mirror { path = ${JSON.stringify(mirror)} }`,
    ...more,
    '}\n',
  ];
  if (!fromRegistry) return installation().join('\n');

  // Each test starts without a lock file, and would otherwise download the provider again.
  const cache = join(TOOLS, 'plugin-cache');
  await mkdir(cache, { recursive: true });
  return [
    `plugin_cache_dir = ${JSON.stringify(cache)}`,
    'plugin_cache_may_break_dependency_lock_file = true',
    ...installation('  direct {}'),
  ].join('\n');
}

function providerBinary(path: string): string {
  const binary = resolve(process.env.INIT_CWD ?? '', path);
  if (programsOnPath(basename(binary), dirname(binary)).length === 0) {
    throw new Error(
      `MAAS_PROVIDER is ${path}, which is not a program. ` +
        'Give the path of a provider binary or the word "registry", or unset it to use the stand-in.',
    );
  }
  return binary;
}
