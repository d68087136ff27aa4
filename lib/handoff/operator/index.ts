import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { fitted, LOCK_FILE } from '../../model/backend';
import { chooseFrom, UserError, type Problem } from '../../model/problem';
import { Refusal, shown, value } from '../../model/values';
import { backendOf, CONFIG_FILE, type TerraformConfig } from '../../tofu/config';
import { withSynthLock } from '../../tofu/folder-lock';
import type { Project, Stack } from '../../project/project';
import { checkValues } from '../check';
import { dnsLabel, exactVersion, objectName } from '../names';
import { backendFor, backendHcl, backendProblems, localStateProblems, sharingAdvice } from './backend';
import {
  isPublished,
  LAST_PUBLISHED,
  portabilityProblems,
  requirementOf,
  satisfies,
  toModule,
} from './terraform';

export interface OperatorOptions {
  readonly namespace: string;
  /** The Secret whose keys become the environment of every run. */
  readonly secret: string;
  readonly consul: string;
  readonly stack?: string;
  readonly terraformVersion?: string;
  /** A repository of task images, without a tag: the tag is the Terraform version. */
  readonly terraformImage?: string;
  readonly autoApprove?: boolean;
  readonly destroyOnDelete?: boolean;
}

export interface OperatorExport {
  readonly manifests: readonly object[];
  /** The variables that the Secret must hold. */
  readonly secretKeys: readonly string[];
  readonly notes: readonly string[];
}

const CONFIG_MAP_BYTES = 2 ** 20;
/** The operator cuts a longer name when it names pods and volumes after it. */
const RESOURCE_NAME = /^[a-z\d]([a-z\d-]{0,52}[a-z\d])?$/;

// The refusal does not quote the URL, which may hold a password.
const consulUrl = value({ type: 'string' }, (input) =>
  /^https?:\/\/[\w.:[\]-]+\/?$/.test(String(input)) && URL.canParse(String(input))
    ? input
    : new Refusal("is not a server's URL", 'write one such as http://consul:8500, with no path or login'),
);

const imageRepository = value({ type: 'string' }, (input) =>
  /^([\w.-]+(:\d+)?\/)?[a-z\d][a-z\d._/-]*$/.test(String(input))
    ? input
    : new Refusal(
        'is not the name of an image',
        'write one such as registry.example.com/tftask, with no tag',
      ),
);

const bytesIn = (data: Record<string, string>): number =>
  Buffer.byteLength(Object.entries(data).flat().join(''));

/** The module's files. The JSON is indented if that fits a ConfigMap, and is ASCII, which no YAML reader alters. */
function moduleFiles(stack: Stack, config: TerraformConfig): Record<string, string> {
  const lock = join(stack.dir, LOCK_FILE);
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const files = (indent: number): Record<string, string> => ({
    [CONFIG_FILE]: `${JSON.stringify(config, undefined, indent).replace(/[\u007f-\uffff]/g, escape)}\n`,
    ...(existsSync(lock) && { [LOCK_FILE]: readFileSync(lock, 'utf8') }),
  });
  const readable = files(2);
  return bytesIn(readable) <= CONFIG_MAP_BYTES ? readable : files(0);
}

function fileProblems(project: Project, stack: Stack, files: Record<string, string>): Problem[] {
  const problems: Problem[] = [];
  if (bytesIn(files) > CONFIG_MAP_BYTES) {
    const isSplittable = project.type === 'inventory' && !stack.record.settings.splitBy;
    problems.push({
      message: `it takes ${Math.ceil(bytesIn(files) / 1024)} KiB, and a ConfigMap holds 1024`,
      remedy: isSplittable
        ? 'split it: add `splitBy: pool` or `splitBy: zone` under `project:`, and run `maastf state migrate`'
        : 'split it: put some of its machines into another stack, such as that of another pool or zone',
    });
  }
  if (existsSync(join(stack.dir, 'assets'))) {
    problems.push({
      message: 'it has assets, which a ConfigMap cannot hold',
      remedy: "put the files' text into the stack",
    });
  }
  return problems;
}

function secretKeysOf({ variable = {} }: TerraformConfig): string[] {
  // The default URL is the pod itself.
  const isNeeded = (name: string, given: unknown): boolean =>
    given === undefined || (name === 'maas_api_url' && String(given).includes('//localhost'));
  return Object.entries(variable).flatMap(([name, block]) =>
    isNeeded(name, block.default) ? [`TF_VAR_${name}`] : [],
  );
}

function exportStack(
  project: Project,
  stack: Stack,
  options: OperatorOptions,
): OperatorExport & { problems: Problem[] } {
  const { namespace, secret, terraformImage } = options;
  const config = JSON.parse(readFileSync(join(stack.dir, CONFIG_FILE), 'utf8')) as TerraformConfig;
  const consul = { url: options.consul, prefix: `terraform/${namespace}` };
  const backend = backendFor(stack, config, consul);
  const needed = requirementOf(config, backend);
  const { terraformVersion = needed.version } = options;

  const problems = [
    ...localStateProblems(project, stack, config, consul),
    ...portabilityProblems(config),
    ...backendProblems(backend),
  ];
  if (!satisfies(terraformVersion, needed)) {
    problems.push({
      message: `Terraform ${terraformVersion} lacks ${needed.reason}`,
      remedy: `pass --terraform-version ${needed.version} or later`,
    });
  }
  const notes = [
    backendOf(config).type === 'local' &&
      `the operator keeps state in Consul. So that maastf uses the same, ${sharingAdvice(project, consul)}.`,
    backendOf(config).type === 'local' &&
      config.import !== undefined &&
      'an import by the operator stores BMC passwords in state. To avoid that, run `maastf adopt` on that backend first.',
    backend.type === 'kubernetes' &&
      'the operator must run in the cluster and namespace that hold the state.',
    terraformImage === undefined &&
      !isPublished(terraformVersion) &&
      `the operator's own images stop at Terraform ${LAST_PUBLISHED}, so its pods cannot start with ${terraformVersion}` +
        `${isPublished(needed.version) ? '' : `, which is asked for because of ${needed.reason}`}. ` +
        'Build a task image of that version, and name it with --terraform-image.',
  ].filter((note) => note !== false);

  toModule(config, needed);
  const data = moduleFiles(stack, config);
  problems.push(...fileProblems(project, stack, data));

  const name = fitted(stack.name, RESOURCE_NAME);
  const module = `${name}-module`;
  // The operator starts a run when the spec changes, and does not watch the ConfigMap.
  const annotations = {
    'cdktf-maas/module': createHash('sha256').update(JSON.stringify(data)).digest('hex'),
  };
  const spec = {
    terraformVersion,
    // The operator replaces all after the last colon with the version, so a registry's port needs a tag after it.
    ...(terraformImage && { images: { terraform: { image: `${terraformImage}:${terraformVersion}` } } }),
    // With a `key`, the operator would save the JSON as a `.tf` file.
    terraformModule: { configMapSelector: { name: module } },
    backend: backendHcl(backend),
    taskOptions: [{ for: ['*'], envFrom: [{ secretRef: { name: secret } }], annotations }],
    requireApproval: !options.autoApprove,
    ignoreDelete: !options.destroyOnDelete,
  };
  return {
    manifests: [
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: module, namespace }, data },
      { apiVersion: 'tf.galleybytes.com/v1beta1', kind: 'Terraform', metadata: { name, namespace }, spec },
    ],
    secretKeys: secretKeysOf(config),
    notes,
    problems: problems.map((problem) => ({ ...problem, kind: 'stack', key: stack.name })),
  };
}

/** The manifests of a project's stacks, or a `UserError` with all that stands in the way. */
export async function exportOperator(project: Project, options: OperatorOptions): Promise<OperatorExport> {
  checkValues({
    '--namespace': [dnsLabel, options.namespace],
    '--secret': [objectName, options.secret],
    '--consul': [consulUrl, options.consul],
    '--terraform-version': [exactVersion, options.terraformVersion],
    '--terraform-image': [imageRepository, options.terraformImage],
  });
  const stacks = await project.synth();
  const chosen = stacks.filter(({ name }) => name === (options.stack ?? name));
  if (options.stack !== undefined && chosen.length === 0) {
    const names = stacks.map(({ name }) => name);
    throw new UserError({
      message: `there is no MAAS stack ${shown(options.stack)}`,
      remedy: chooseFrom(options.stack, names),
    });
  }
  const parts = await withSynthLock(join(stacks[0].dir, '..', '..'), () =>
    chosen.map((stack) => exportStack(project, stack, options)),
  );
  const problems = parts.flatMap((part) => part.problems);
  if (problems.length > 0) throw new UserError(problems);
  return {
    manifests: parts.flatMap((part) => part.manifests),
    secretKeys: [...new Set(parts.flatMap((part) => part.secretKeys))].sort(),
    notes: [...new Set(parts.flatMap((part) => part.notes))],
  };
}

export function manifestsYaml(manifests: readonly object[]): string {
  // kubectl reads YAML 1.1, where a namespace called `no` is false.
  return manifests
    .map((manifest) => `---\n${stringify(manifest, { compat: 'yaml-1.1', lineWidth: 0 })}`)
    .join('');
}
