import { AsyncLocalStorage } from 'node:async_hooks';
import { removeSecretsDraft } from '../inventory/secrets';
import { withFolderLock } from '../tofu/folder-lock';
import { privateFolder, removePrivateFolderIfUnused } from '../tofu/folders';

/** Enough for one of two simultaneous runs to win, and for a run that was just killed to be gone. */
const WAIT_MS = 300;

const lockedProject = new AsyncLocalStorage<string>();

/**
 * Runs a command that writes files or state, or throws a `UserError` if another is running in the project.
 * `work` may call this again for the same project. A killed run leaves no lock.
 */
export async function withProjectLock<T>(
  projectDir: string,
  command: string,
  work: () => Promise<T>,
): Promise<T> {
  if (lockedProject.getStore() === projectDir) return work();
  try {
    return await withFolderLock({ folder: privateFolder(projectDir), command, waitMs: WAIT_MS }, () => {
      removeSecretsDraft(projectDir);
      return lockedProject.run(projectDir, work);
    });
  } finally {
    removePrivateFolderIfUnused(projectDir);
  }
}
