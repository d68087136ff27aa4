import type { z } from 'zod';
import { backendSettings } from './backend';
import { KIND_NAMES } from './kind';
import { choice, flag, list, matching, record, set, word } from './values';

/** The inventory's format. Raise it only with a migration from every earlier one. */
export const FORMAT_VERSION = 1;

/** The stack of an inventory that names none. */
export const DEFAULT_STACK_NAME = 'maas';

/** The provider's URL in a stack that names none. */
export const DEFAULT_API_URL = 'http://localhost:5240/MAAS';

/** Beside `cdktf.json`: what MAAS holds and the code leaves out. */
export const RECORDED_FILE = 'maas.recorded.yaml';

const kindName = choice(KIND_NAMES);

/** What an inventory says about itself, under `project`. */
export const projectSettings = record({
  name: matching(/^[\w.-]+$/, 'a stack name', 'use letters, digits, dots, hyphens and underscores')
    .optional()
    .describe('The name of the stack, and so of its state file.'),
  backend: backendSettings.optional().describe('Where state is kept. Default: a file in the project.'),
  encryptState: flag
    .optional()
    .describe('Encrypts state and plans with TF_VAR_maas_state_passphrase. Needs OpenTofu 1.11.'),
  splitBy: choice(['pool', 'zone'])
    .optional()
    .describe('Gives the machines of each pool or zone a stack, and so a state, of their own.'),
  scope: record({
    pools: set(word).optional(),
    zones: set(word).optional(),
    tags: set(word).optional(),
    hostnames: set(word).optional(),
    kinds: set(kindName).optional(),
    declaredOnly: flag.optional(),
  })
    .optional()
    .describe(
      'The part of MAAS that the inventory covers. Objects outside it are not reported as unmanaged.',
    ),
  ignore: list(record({ kind: kindName.optional(), key: word.optional(), attribute: word.optional() }))
    .optional()
    .describe('Drift to leave out. Each rule matches what has all of its fields; `*` stands for any text.'),
});

export type ProjectSettings = z.output<typeof projectSettings>;
