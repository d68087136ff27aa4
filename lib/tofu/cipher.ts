import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encryptionBlock, PASSPHRASE_BLOCK, PASSPHRASE_VARIABLE } from '../model/backend';
import { machinesLocal } from '../model/addresses';
import { CONFIG_FILE, variablesIn, type TerraformConfig } from './config';
import type { State } from './state';
import type { Tofu } from './tofu';

/** A state file as OpenTofu stores it when encryption is on. */
export interface EncryptedState {
  readonly encrypted_data: string;
  readonly serial: number;
  readonly lineage: string;
}

export type StoredState = State | EncryptedState;

export function isEncrypted(state: StoredState): state is EncryptedState {
  return 'encrypted_data' in state;
}

/** The settings that `encryptState` gives. They decrypt old files after it has been turned off. */
const STANDARD: TerraformConfig = {
  terraform: { encryption: encryptionBlock() },
  variable: { [PASSPHRASE_VARIABLE]: PASSPHRASE_BLOCK },
};

/** Has OpenTofu encrypt and decrypt state files with a stack's own settings, whatever its key provider. */
export class Cipher {
  /** The last state opened, encrypted and plain. Deriving the key takes about a second, and a run reads one state often. */
  private last?: { readonly sealed: EncryptedState; readonly plain: string };

  constructor(
    private readonly tofu: Tofu,
    private readonly config: TerraformConfig,
    private readonly parent: string,
  ) {}

  get enabled(): boolean {
    return this.config.terraform?.encryption !== undefined || Boolean(this.tofu.env.TF_ENCRYPTION);
  }

  /** The state as it may be written to disk. */
  async seal(state: State): Promise<StoredState> {
    if (!this.enabled) return state;
    if (this.last?.plain === JSON.stringify(state)) return this.last.sealed;
    return this.inScratchFolder(async (cwd, file) => {
      await this.tofu.run(['state', 'push', '-no-color', '-'], { cwd, input: JSON.stringify(state) });
      return JSON.parse(readFileSync(file, 'utf8')) as StoredState;
    });
  }

  async open(stored: StoredState): Promise<State> {
    if (!isEncrypted(stored)) return stored;
    if (this.last?.sealed.encrypted_data === stored.encrypted_data)
      return JSON.parse(this.last.plain) as State;
    const state = await this.inScratchFolder(async (cwd, file) => {
      writeFileSync(file, JSON.stringify(stored));
      return JSON.parse(await this.tofu.run(['state', 'pull', '-no-color'], { cwd })) as State;
    });
    this.last = { sealed: stored, plain: JSON.stringify(state) };
    return state;
  }

  private async inScratchFolder<T>(work: (dir: string, stateFile: string) => Promise<T>): Promise<T> {
    const { terraform: { encryption } = {}, variable = {}, locals } = this.enabled ? this.config : STANDARD;
    // Machine maps refer to resources, which the scratch folder lacks.
    const own = Object.entries(locals ?? {}).filter(([name]) => !name.startsWith(machinesLocal('')));
    const needed = JSON.stringify(encryption ?? '').includes('local.') ? Object.fromEntries(own) : undefined;
    const used = variablesIn([encryption, needed]);
    const variables = Object.entries(variable).filter(([name]) => used.has(name));
    const config = {
      terraform: { encryption: encryption && { ...encryption, plan: undefined } },
      locals: needed,
      variable: variables.length > 0 ? Object.fromEntries(variables) : undefined,
    };
    const dir = mkdtempSync(join(this.parent, 'cipher-'));
    try {
      writeFileSync(join(dir, CONFIG_FILE), JSON.stringify(config));
      return await work(dir, join(dir, 'terraform.tfstate'));
    } finally {
      rmSync(dir, { recursive: true, force: true });
    }
  }
}
