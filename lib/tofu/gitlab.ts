import { UserError } from '../model/problem';
import { isEncrypted, type StoredState } from './cipher';
import { backendOf, type TerraformConfig } from './config';
import type { Environment } from './runner';
import { instancesOf } from './state';

export interface ServerVersion {
  readonly serial: number;
  /** Unknown when the state is encrypted. */
  readonly resources?: number;
}

/** Every version is a download of a whole state, so a listing looks only this far back. */
const SERIALS_LISTED = 30;
const TIMEOUT_MS = 60_000;

/** The versions that GitLab keeps of one state. It numbers them by serial, with gaps, and cannot list them. */
export class GitLabVersions {
  private constructor(
    private readonly address: string,
    private readonly env: Environment,
  ) {}

  /** Nothing unless the stack's backend is GitLab's. */
  static of(config: TerraformConfig, env: Environment): GitLabVersions | undefined {
    const { type, settings } = backendOf(config);
    const address = String(settings.address ?? env.TF_HTTP_ADDRESS);
    const isGitLab = type === 'http' && /\/api\/v4\/projects\/[^/]+\/terraform\/state\/[^/]+$/.test(address);
    return isGitLab ? new GitLabVersions(address, env) : undefined;
  }

  /** Oldest first. */
  async list(latestSerial: number): Promise<ServerVersion[]> {
    const versions: ServerVersion[] = [];
    for (let serial = Math.max(0, latestSerial - SERIALS_LISTED + 1); serial <= latestSerial; serial++) {
      const stored = await this.read(serial);
      if (stored)
        versions.push({ serial, resources: isEncrypted(stored) ? undefined : instancesOf(stored).size });
    }
    return versions;
  }

  async read(serial: number): Promise<StoredState | undefined> {
    const login = Buffer.from(`${this.env.TF_HTTP_USERNAME}:${this.env.TF_HTTP_PASSWORD}`).toString('base64');
    const failure = (what: string, remedy: string): UserError =>
      new UserError({
        message: `GitLab ${what} for version ${serial} of ${this.address}`,
        remedy,
      });
    const reply = await fetch(`${this.address}/versions/${serial}`, {
      headers: { authorization: `Basic ${login}` },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw failure('could not be reached', 'check the URL; for a private CA, set NODE_EXTRA_CA_CERTS');
    });
    if (reply.status === 200) {
      return (await reply.json().catch(() => {
        throw failure('sent no state', 'check the URL');
      })) as StoredState;
    }
    await reply.body?.cancel();
    if (reply.status === 204 || reply.status === 404) return undefined;
    throw failure(
      `answered ${reply.status}`,
      'check TF_HTTP_USERNAME and TF_HTTP_PASSWORD, a token with the api scope',
    );
  }
}
