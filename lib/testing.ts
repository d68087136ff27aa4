import { Testing, type TerraformStack } from 'cdktf';
import { hclString } from './model/addresses';

/**
 * A stack's Terraform JSON for a snapshot: keys in order, no paths or versions of this machine.
 * Unlike a bare `Testing.synth`, it throws if the stack breaks a rule.
 */
export function synthStack(stack: TerraformStack): string {
  return Testing.synth(stack, true);
}

interface Configuration {
  readonly locals?: Record<string, unknown>;
  readonly resource?: Record<string, Record<string, { readonly for_each?: unknown }>>;
}

/**
 * The address of every resource instance in a stack, sorted. Snapshot this: an address that
 * disappears is an object that OpenTofu would destroy, unless a `moved` block takes it along.
 */
export function addressesOf(stack: TerraformStack): string[] {
  const { resource = {}, locals = {} } = JSON.parse(synthStack(stack)) as Configuration;
  const addresses = Object.entries(resource).flatMap(([type, blocks]) =>
    Object.entries(blocks).flatMap(([name, { for_each: forEach }]) => {
      const local = typeof forEach === 'string' ? /^\$\{local\.([\w-]+)\}$/.exec(forEach)?.[1] : undefined;
      const instances = local === undefined ? forEach : locals[local];
      // An expression's keys are not known until the plan.
      if (typeof instances !== 'object' || instances === null) return [`${type}.${name}`];
      const keys = Object.keys(instances).map((key) => key.replace(/([$%])\1\{/g, '$1{'));
      return keys.map((key) => `${type}.${name}[${hclString(key)}]`);
    }),
  );
  return addresses.sort();
}
