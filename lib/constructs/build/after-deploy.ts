import { posix } from 'node:path';
import { TerraformStack } from 'cdktf';
import type { Construct } from 'constructs';
import { previousResourceName, resourceNameOf } from '../../model/addresses';
import type { Entry } from '../../model/entry';
import { UserError } from '../../model/problem';
import { relativeStatePath } from '../stack-files';
import { literal, mask } from '../text';
import type { Builder } from './builder';

type NullBindings = typeof import('@cdktf/provider-null');

const TYPE = 'null_resource';
const hookName = (deployment: string): string => `${deployment}_after_deploy`;
const expression = (source: string): string => mask(`\${${source}}`);

/** The package is an optional peer, so only a stack with a hook loads it. */
function loadBindings(builder: Builder, { kind, key }: Entry): NullBindings {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    return require('@cdktf/provider-null') as NullBindings;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    const message = 'afterDeploy needs the package @cdktf/provider-null';
    const remedy = 'run npm install @cdktf/provider-null where cdktf-maas is installed';
    throw new UserError(builder.declarations.locate({ kind, key, message, remedy }));
  }
}

/** Facts travel as variables, so that nothing from MAAS is ever read by the shell as a command. */
function environmentOf(instance: string, machine: Entry<'machine'> | undefined): Record<string, string> {
  const { ip, role = '' } = machine?.attrs ?? {};
  const addresses = `sort(${instance}.ip_addresses)`;
  return {
    MAAS_SYSTEM_ID: expression(`${instance}.id`),
    MAAS_HOSTNAME: expression(`${instance}.hostname`),
    MAAS_FQDN: expression(`${instance}.fqdn`),
    MAAS_POOL: expression(`${instance}.pool`),
    MAAS_ZONE: expression(`${instance}.zone`),
    MAAS_IP: ip ?? expression(`try(${addresses}[0], "")`),
    MAAS_IP_ADDRESSES: expression(`join(" ", ${addresses})`),
    MAAS_ROLE: literal(role),
  };
}

/** Runs a deployment's `afterDeploy` command, if it has one, each time that OpenTofu has installed the host. */
export function emitAfterDeploy(builder: Builder, scope: Construct, entry: Entry<'deployment'>): void {
  const { afterDeploy: command } = builder.declarations.values(entry);
  if (!command) return;
  const { provider, resource } = loadBindings(builder, entry);
  const stack = TerraformStack.of(scope);
  if (!stack.node.children.some((child) => child instanceof provider.NullProvider && !child.alias)) {
    new provider.NullProvider(stack, 'maas_null_provider');
  }

  const name = resourceNameOf(builder.estate, entry);
  const instance = `maas_instance.${name}`;
  // The id stays the same, but it is unknown while the host is to be deployed again, which replaces the hook.
  const triggers = { system_id: expression(`${instance}.id`) };
  new resource.Resource(scope, `${TYPE} ${entry.key}`, { triggers }).overrideLogicalId(hookName(name));
  builder.additions.addToResource(TYPE, hookName(name), () => ({
    // An import leaves allocate_params empty, so a host that was adopted or restored has no hook to fire.
    count: expression(`length(${instance}.allocate_params)`),
    provisioner: [
      {
        'local-exec': {
          command,
          working_dir: literal(posix.dirname(relativeStatePath(stack, builder.projectDir))),
          environment: environmentOf(instance, builder.estate.get('machine', entry.attrs.machine ?? '')),
        },
      },
    ],
  }));
  const addressOf = (deployment: string): string => `${TYPE}.${hookName(deployment)}[0]`;
  builder.track(
    entry,
    TYPE,
    addressOf(name),
    undefined,
    addressOf(previousResourceName(builder.estate, entry)),
  );
}
