import type { Problem } from '../../model/problem';
import type { Block, TerraformConfig } from '../../tofu/config';
import type { OperatorBackend } from './backend';

/** A release of Terraform, and what a stack uses that came with it. */
export interface Requirement {
  readonly minor: number;
  /** The patch of that release to ask for. */
  readonly version: string;
  readonly reason: string;
}

interface Feature extends Requirement {
  isUsed(config: TerraformConfig & { ephemeral?: Block }, backend: OperatorBackend): unknown;
}

/** The operator's maintainer publishes no image after this release. */
export const LAST_PUBLISHED = '1.5.5';

const OLDEST: Requirement = { minor: 5, version: LAST_PUBLISHED, reason: 'import blocks' };

export function isPublished(version: string): boolean {
  return version.localeCompare(LAST_PUBLISHED, 'en', { numeric: true }) <= 0;
}

/** Newest first. */
const FEATURES: readonly Feature[] = [
  {
    minor: 10,
    version: '1.10.5',
    reason: "the S3 backend's lock file",
    isUsed: (_, { settings }) => 'use_lockfile' in settings,
  },
  {
    minor: 10,
    version: '1.10.5',
    reason: 'ephemeral values',
    isUsed: ({ ephemeral, variable = {} }) =>
      ephemeral ?? Object.values(variable).some((each) => each.ephemeral),
  },
  {
    minor: 8,
    version: '1.8.5',
    reason: 'provider functions',
    isUsed: (config) => /\bprovider::\w+::\w+\(/.test(JSON.stringify(config)),
  },
  { minor: 7, version: '1.7.5', reason: 'removed blocks', isUsed: ({ removed }) => removed },
  {
    minor: 7,
    version: '1.7.5',
    reason: 'for_each in an import block',
    isUsed: (config) => config.import?.some((block) => 'for_each' in block),
  },
  {
    minor: 6,
    version: '1.6.6',
    reason: 'an import id that is a template',
    isUsed: (config) => config.import?.some(({ id }) => /[$%]\{/.test(id)),
  },
  {
    minor: 6,
    version: '1.6.6',
    reason: "the S3 backend's endpoints",
    isUsed: (_, { settings }) => 'endpoints' in settings,
  },
];

/** The oldest Terraform that understands a stack. */
export function requirementOf(config: TerraformConfig, backend: OperatorBackend): Requirement {
  return FEATURES.find((feature) => feature.isUsed(config, backend)) ?? OLDEST;
}

export function satisfies(version: string, { minor }: Requirement): boolean {
  const [givenMajor, givenMinor] = version.split('.').map(Number);
  return givenMajor === 1 && givenMinor >= minor;
}

const blocksIn = (types: Record<string, Record<string, Block>> = {}): Block[] =>
  Object.values(types).flatMap((named) => Object.values(named));

/** What no Terraform in a pod could run. */
export function portabilityProblems(config: TerraformConfig): Problem[] {
  const problems: Problem[] = [];
  if (config.terraform?.encryption) {
    problems.push({
      message: 'its state is encrypted, which only OpenTofu can do, and the operator runs Terraform',
      remedy: 'turn encryptState off and run `maastf state migrate`, or keep this stack out of the operator',
    });
  }
  const isSwitched = (block: Block): boolean => 'enabled' in Object(block.lifecycle);
  const providers = Object.values(config.provider ?? {}).flat();
  if (blocksIn(config.resource).some(isSwitched) || providers.some((block) => 'for_each' in block)) {
    problems.push({
      message: "it uses lifecycle.enabled or a provider's for_each, which Terraform lacks",
      remedy: 'use count, and one provider for each alias',
    });
  }
  if (Object.values(config.data?.terraform_remote_state ?? {}).some(({ backend }) => backend === 'local')) {
    problems.push({
      message: "it reads another stack's local state, which a pod cannot see",
      remedy: 'look the object up by name, with its fromXxx method',
    });
  }
  for (const [name, { source }] of Object.entries(config.module ?? {})) {
    if (!/^[./]/.test(String(source))) continue;
    problems.push({
      message: `module ${name} is a local folder, which a ConfigMap cannot hold`,
      remedy: 'take it from a registry or from Git',
    });
  }
  return problems;
}

/** Turns a synthesized stack into the operator's module. The backend is the resource's to give. */
export function toModule(config: TerraformConfig, { minor }: Requirement): void {
  const terraform = (config.terraform ??= {});
  delete terraform.backend;
  // The stack's own constraint counts OpenTofu's releases.
  terraform.required_version = `>= 1.${minor}.0`;
  // Each binary reads a short source as its own registry's. State and the lock file name OpenTofu's.
  for (const provider of Object.values(terraform.required_providers ?? {}) as { source?: string }[]) {
    if (provider.source?.split('/').length === 2)
      provider.source = `registry.opentofu.org/${provider.source}`;
  }
  // CDKTF's notes take room, and name the local backend.
  for (const block of [config as Block, ...blocksIn(config.resource), ...blocksIn(config.data)])
    delete block['//'];
}
