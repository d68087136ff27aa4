import { join } from 'node:path';
import { hclString } from '../../model/addresses';
import { localStateFile } from '../../model/backend';
import type { Problem } from '../../model/problem';
import { holdsUrlPassword } from '../../model/url-secrets';
import { isEncrypted } from '../../tofu/cipher';
import { backendOf, localStatePath, type Block, type TerraformConfig } from '../../tofu/config';
import { readStateFile } from '../../tofu/local-state';
import type { Project, Stack } from '../../project/project';

export interface OperatorBackend {
  readonly type: string;
  /** Its strings are templates, as in `cdk.tf.json`. */
  readonly settings: Block;
}

/** Where the state of a stack without a remote backend goes. */
export interface ConsulPlace {
  readonly url: string;
  readonly prefix: string;
}

const CREDENTIAL =
  /(password|token|secret_key|access_key|client_key|private_key_pem|client_secret|http_auth)$/;
const INTERPOLATION = /(?<!\$)\$\{|(?<!%)%\{/;

export function backendFor(stack: Stack, config: TerraformConfig, consul: ConsulPlace): OperatorBackend {
  const { type, settings } = backendOf(config);
  if (type === 'kubernetes') {
    // A pod has its service account, and no kubeconfig.
    const kept = Object.entries(settings).filter(([name]) => !name.startsWith('config_'));
    return { type, settings: { ...Object.fromEntries(kept), in_cluster_config: true } };
  }
  if (type !== 'local') return { type, settings };
  const { host, protocol } = new URL(consul.url);
  const path = `${consul.prefix}/${stack.name}.tfstate`;
  return { type: 'consul', settings: { address: host, scheme: protocol.slice(0, -1), path } };
}

/** What keeps a backend from being written into a manifest. No message quotes a value. */
export function backendProblems({ type, settings }: OperatorBackend): Problem[] {
  if (type === 'cloud') {
    return [{ message: 'the operator takes no cloud block', remedy: 'give the stack a backend' }];
  }
  return Object.entries(settings).flatMap(([name, value]) => {
    const text = JSON.stringify(value);
    if (CREDENTIAL.test(name) || holdsUrlPassword(text)) {
      const remedy = "take it out, and put the backend's environment variable into the Secret";
      return [{ message: `the backend's ${name} holds a credential`, remedy }];
    }
    const message = `the backend's ${name} holds an expression, which only OpenTofu allows there`;
    return INTERPOLATION.test(text) ? [{ message, remedy: 'give it a plain value' }] : [];
  });
}

function hclValue(value: unknown): string {
  if (typeof value === 'string') return hclString(value.replace(/([$%])\1\{/g, '$1{'));
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(hclValue).join(', ')}]`;
  const pairs = Object.entries(value).map(([name, item]) => `${hclValue(name)} = ${hclValue(item)}`);
  return `{ ${pairs.join(', ')} }`;
}

/** The resource's `backend`, which the operator saves as an override file. */
export function backendHcl({ type, settings }: OperatorBackend): string {
  const lines = Object.entries(settings).map(([name, value]) => `    ${name} = ${hclValue(value)}`);
  return ['terraform {', `  backend ${hclString(type)} {`, ...lines, '  }', '}', ''].join('\n');
}

/** The setting that puts a project's state where the operator's is. */
export function sharingAdvice(project: Project, { url, prefix }: ConsulPlace): string {
  return project.type === 'app'
    ? `give the stack \`backend: Backend.consul({ url: '${url}', prefix: '${prefix}' })\``
    : `add \`backend: { type: consul, url: ${url}, prefix: ${prefix} }\` under \`project:\` in the inventory`;
}

function holdsResources(file: string): boolean {
  const stored = readStateFile(file);
  return Boolean(stored && (isEncrypted(stored) || stored.resources.some(({ mode }) => mode !== 'data')));
}

/** The operator cannot see a state file, so it would import or create its objects a second time. */
export function localStateProblems(
  project: Project,
  stack: Stack,
  config: TerraformConfig,
  consul: ConsulPlace,
): Problem[] {
  const { type } = backendOf(config);
  const usual = join(project.dir, localStateFile(stack.name));
  const file = localStatePath(config, stack.dir) ?? usual;
  if (!holdsResources(file)) return [];
  const steps = [
    ...(file === usual ? [] : [`move it to ${usual}`]),
    ...(type === 'local' ? [sharingAdvice(project, consul)] : []),
    'run `maastf state migrate`',
    'export again',
  ];
  return [
    {
      message: `its local state, ${file}, holds resources, which would then have two owners`,
      remedy: `move them first:\n${steps.map((step, at) => `${at + 1}. ${step}`).join('\n')}`,
    },
  ];
}
