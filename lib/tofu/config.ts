import { resolve } from 'node:path';
import { isConnectionVariable } from '../model/maas-name';

/** A block of Terraform JSON. */
export type Block = Record<string, unknown>;

/** The parts of `cdk.tf.json` that we read or change. */
export interface TerraformConfig {
  terraform?: { backend?: Record<string, Block>; encryption?: Block; required_providers?: Block } & Block;
  provider?: Record<string, Block[]>;
  variable?: Record<string, Block>;
  resource?: Record<string, Record<string, Block & { lifecycle?: Block }>>;
  data?: Record<string, Record<string, Block>>;
  module?: Record<string, Block>;
  output?: Record<string, Block>;
  locals?: Block;
  import?: { to: string; id: string }[];
  moved?: { from: string; to: string }[];
  removed?: { from: string; lifecycle?: { destroy: boolean } }[];
}

export const CONFIG_FILE = 'cdk.tf.json';

export function backendOf({ terraform }: TerraformConfig): { type: string; settings: Block } {
  const [type, settings] = Object.entries(terraform?.backend ?? {})[0] ?? [
    terraform?.cloud ? 'cloud' : 'local',
    {},
  ];
  return { type, settings };
}

/** The state's file for a configuration in `dir`, if its backend is local. */
export function localStatePath(config: TerraformConfig, dir: string): string | undefined {
  const { type, settings } = backendOf(config);
  return type === 'local' ? resolve(dir, String(settings.path ?? 'terraform.tfstate')) : undefined;
}

/** Makes the path of a local state absolute, if it would lead elsewhere from the copy's folder. */
export function pinLocalState(config: TerraformConfig, stackDir: string, copyDir: string): void {
  const path = localStatePath(config, stackDir);
  if (path === localStatePath(config, copyDir)) return;
  config.terraform = { ...config.terraform, backend: { local: { ...backendOf(config).settings, path } } };
}

/** The names of the variables that a part of a configuration refers to. */
export function variablesIn(part: unknown): Set<string> {
  return new Set([...JSON.stringify(part ?? null).matchAll(/\bvar\.([\w-]+)/g)].map(([, name]) => name));
}

/**
 * Takes out `prevent_destroy`, which would fail a plan before the guard could rate it, and the provider's
 * URL, key and CA, which a saved plan would store. The provider then reads those from the environment.
 */
export function makePrivate(config: TerraformConfig): void {
  for (const block of Object.values(config.resource ?? {}).flatMap((named) => Object.values(named))) {
    delete block.lifecycle?.prevent_destroy;
  }
  const provider = config.provider?.maas?.find((block) => block.alias === undefined);
  if (!provider) return;
  const hasOwnCa = [...variablesIn(provider.tls_ca_cert_path)].some(isConnectionVariable);
  const connection = variablesIn([provider.api_url, provider.api_key, hasOwnCa && provider.tls_ca_cert_path]);
  if (hasOwnCa) delete provider.tls_ca_cert_path;
  delete provider.api_url;
  delete provider.api_key;
  const stillUsed = variablesIn({ ...config, variable: undefined });
  for (const name of connection) if (!stillUsed.has(name)) delete config.variable?.[name];
  // OpenTofu rejects an empty `variable` object.
  if (Object.keys(config.variable ?? {}).length === 0) delete config.variable;
}
