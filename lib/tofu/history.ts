import { existsSync, linkSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { replaceFile } from '../inventory/replace-file';
import { isSecretParameter } from '../model/power';
import { UserError } from '../model/problem';
import { holdsUrlSecret } from '../model/url-secrets';
import { isEncrypted, type Cipher, type StoredState } from './cipher';
import { PRIVATE_FOLDER, privateFolder } from './folders';
import { instancesOf, type State } from './state';

/** Raise it only together with a reader for every earlier format. */
const SNAPSHOT_FORMAT = 1;
export const SNAPSHOTS_KEPT = 50;

export interface StateBackup {
  /** Counts up from 1 in each stack, and is never used twice. */
  readonly number: number;
  readonly time: string;
  /** The change that it was taken before. */
  readonly reason: string;
  readonly serial: number;
  readonly lineage: string;
  readonly resources: number;
  readonly encrypted: boolean;
}

interface SnapshotFile extends Omit<StateBackup, 'number' | 'encrypted'> {
  readonly format: number;
  readonly state: StoredState;
}

/** Earlier states of one stack, as `.maastf/history/STACK/NUMBER.json`. */
export class History {
  private readonly dir: string;

  constructor(
    private readonly projectDir: string,
    private readonly stack: string,
    private readonly cipher: Pick<Cipher, 'seal' | 'open'>,
  ) {
    this.dir = join(projectDir, PRIVATE_FOLDER, 'history', stack);
  }

  /** Oldest first. */
  list(): StateBackup[] {
    return this.numbers().map((number) => describe(number, this.load(number)));
  }

  /** The newest snapshot, without reading it. */
  latest(): { number: number; time: Date } | undefined {
    const number = this.numbers().at(-1);
    return number === undefined ? undefined : { number, time: statSync(this.path(number)).mtime };
  }

  async read(number: number): Promise<State> {
    const { state, serial } = this.load(number);
    // Encrypting a state raises its serial.
    return { ...(await this.cipher.open(state)), serial };
  }

  /** Keeps a state, less the passwords of BMCs. */
  async save(state: State, reason: string): Promise<StateBackup> {
    const file: SnapshotFile = {
      format: SNAPSHOT_FORMAT,
      time: new Date().toISOString(),
      reason,
      serial: state.serial,
      lineage: state.lineage,
      resources: instancesOf(state).size,
      state: await this.cipher.seal(withoutPowerSecrets(state)),
    };
    const draft = join(privateFolder(this.projectDir, 'history', this.stack), `${randomUUID()}.tmp`);
    try {
      writeFileSync(draft, JSON.stringify(file), { mode: 0o600, flush: true });
      const number = this.publish(draft);
      for (const old of this.numbers().slice(0, -SNAPSHOTS_KEPT)) rmSync(this.path(old), { force: true });
      return describe(number, file);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  /** Encrypts the snapshots that were taken before encryption was turned on. */
  async sealAll(): Promise<void> {
    for (const number of this.numbers()) {
      const file = this.load(number);
      if (isEncrypted(file.state)) continue;
      const state = await this.cipher.seal(file.state);
      replaceFile(this.path(number), JSON.stringify({ ...file, state }), { mode: 0o600 });
    }
  }

  /** A link fails where a rename would overwrite, so two runs never share a number. */
  private publish(draft: string): number {
    for (let number = (this.numbers().at(-1) ?? 0) + 1; ; number++) {
      try {
        linkSync(draft, this.path(number));
        return number;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
    }
  }

  private path(number: number): string {
    return join(this.dir, `${number}.json`);
  }

  private numbers(): number[] {
    const names = existsSync(this.dir) ? readdirSync(this.dir) : [];
    return names
      .filter((name) => /^\d+\.json$/.test(name))
      .map((name) => Number.parseInt(name))
      .sort((a, b) => a - b);
  }

  private load(number: number): SnapshotFile {
    const file = this.path(number);
    if (!existsSync(file)) {
      throw new UserError({
        message: `stack ${this.stack} has no snapshot ${number}`,
        remedy: '`maastf state list` shows those that are kept',
      });
    }
    let content: SnapshotFile;
    try {
      content = JSON.parse(readFileSync(file, 'utf8')) as SnapshotFile;
    } catch {
      // The parser's message would quote the state.
      throw new UserError({
        file,
        message: 'this snapshot cannot be read',
        remedy: 'restore or delete the file',
      });
    }
    if (content.format === SNAPSHOT_FORMAT) return content;
    throw new UserError({
      file,
      message: `snapshot format ${content.format} is not known`,
      remedy: 'upgrade maastf',
    });
  }
}

/** The provider stores the whole power settings of a machine that it creates. Plans ignore that attribute. */
function withoutPowerSecrets(state: State): State {
  const copy = JSON.parse(JSON.stringify(state)) as State;
  const machines = copy.resources.filter(({ type }) => type === 'maas_machine');
  for (const { attributes } of machines.flatMap(({ instances }) => instances)) {
    const all = Object.entries(JSON.parse(String(attributes.power_parameters || '{}')) ?? {});
    const kept = all.filter(([name, value]) => !isSecretParameter(name) && !holdsUrlSecret(String(value)));
    if (kept.length < all.length) attributes.power_parameters = JSON.stringify(Object.fromEntries(kept));
  }
  return copy;
}

function describe(number: number, { format: _format, state, ...facts }: SnapshotFile): StateBackup {
  return { number, ...facts, encrypted: isEncrypted(state) };
}
