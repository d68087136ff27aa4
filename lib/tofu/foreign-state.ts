import { readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../model/problem';
import { resourceAddress, type State, type StateResource } from './state';

const MOST_MEGABYTES = 500;

const stateFile = z.object({
  version: z.literal(4),
  resources: z.array(
    z.object({
      mode: z.string(),
      type: z.string(),
      name: z.string(),
      provider: z.string(),
      instances: z.array(z.object({ attributes: z.record(z.string(), z.unknown()) })),
    }),
  ),
});

/** Reads a state that Terraform or OpenTofu wrote, or that `state pull` printed. */
export function readForeignState(file: string): State {
  const refuse = (message: string, remedy: string): UserError => new UserError({ file, message, remedy });
  const pullIt = 'in the folder of the old code, save the state with `tofu state pull > FILE`';
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw refuse('there is no such file', pullIt);
  if (stats.size > MOST_MEGABYTES * 2 ** 20)
    throw refuse(`it is over ${MOST_MEGABYTES} MB`, 'split the state first');
  let stored: unknown;
  try {
    stored = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch {
    // The parser's message would quote the state, which holds passwords.
    throw refuse('this is not JSON in UTF-8', pullIt);
  }
  if ('encrypted_data' in Object(stored)) throw refuse('this state is encrypted', pullIt);
  if (!stateFile.safeParse(stored).success) throw refuse('this is not a state of format 4', pullIt);
  return stored as State;
}

/** The HCL that has the old code forget these resources. A `removed` block takes no key, of a module or an instance. */
export function removedBlocks(resources: readonly StateResource[]): string {
  const addresses = resources.map((resource) =>
    resourceAddress(resource).replace(/\[("(?:[^"\\]|\\.)*"|\d+)\]/g, ''),
  );
  const blocks = [...new Set(addresses)]
    .sort()
    .map((address) => `removed {\n  from = ${address}\n\n  lifecycle {\n    destroy = false\n  }\n}\n`);
  const heading = '# Put this file into the old root module, and delete the resource blocks that it names.\n';
  return [heading, ...blocks].join('\n');
}
