import type { Run } from '../execute';
import type { CreateAppOperation } from '../operations';
import { addFiles } from './files';

// Prettier takes a fifth of a second to load, and only these steps need it.
const creation = (): typeof import('../../project/create-app') => require('../../project/create-app');

export async function createApp(run: Run, { estate, settings }: CreateAppOperation): Promise<void> {
  const { project } = run.session;
  const { controllerIds } = await run.session.snapshot();
  addFiles(run, await creation().createApp(project.dir, estate, settings, controllerIds));
  project.reload();
}

export async function convertInventory(run: Run): Promise<void> {
  const { files, inventoryMovedTo } = await creation().convertInventory(run.session.project);
  addFiles(run, files);
  run.results.inventoryMovedTo = inventoryMovedTo;
}

export async function snapshotApp(run: Run): Promise<void> {
  addFiles(run, await creation().writeFirstSnapshot(run.session.project));
}
