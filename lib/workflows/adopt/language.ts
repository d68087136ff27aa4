import type { Results } from '../../engine/execute';
import { UserError } from '../../model/problem';
import { missingPackages } from '../../project/app-packages';
import type { Project } from '../../project/project';

/** What a project's objects are written in: an inventory, or a CDKTF app. */
export type Language = 'yaml' | 'typescript';

export interface AppOutcome {
  /** The packages that must be installed before the app can run. */
  readonly missingPackages: readonly string[];
  /** The folder that the inventory was moved to, if this run converted it. */
  readonly inventoryMovedTo?: string;
}

/** An app that was written by hand may run in any way, so only a generated one is known to lack something. */
function missingFrom(project: Project): string[] {
  return project.type === 'app' && !project.isGenerated ? [] : missingPackages(project.dir);
}

export function appOutcome(project: Project, { inventoryMovedTo }: Results): AppOutcome {
  return {
    missingPackages: missingFrom(project),
    ...(inventoryMovedTo !== undefined && { inventoryMovedTo }),
  };
}

export function refuseMissingPackages(project: Project): void {
  const missing = missingFrom(project);
  if (missing.length === 0) return;
  throw new UserError({
    message: `the app is written, but it needs packages that are not installed: ${missing.join(', ')}`,
    remedy: 'run npm install, and then this command again',
  });
}

/** The language that a command writes in. It refuses one that the project cannot take. */
export async function languageOf(project: Project, chosen: Language | undefined): Promise<Language> {
  if (project.isGenerated && chosen === 'yaml') {
    const message = 'this project is a TypeScript app, which would not read an inventory';
    throw new UserError({ message, remedy: 'leave out --language, or run this in an empty folder' });
  }
  if (project.isGenerated) refuseMissingPackages(project);
  if (chosen === 'typescript' && project.type === 'app' && (await project.load()).inventory) {
    throw new UserError({
      message: 'this project has an app already, which builds its inventory',
      remedy:
        'leave out --language; to convert the inventory, copy it and the state into a folder with no app',
    });
  }
  return chosen ?? (project.isGenerated ? 'typescript' : 'yaml');
}
