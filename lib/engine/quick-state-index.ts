import { join } from 'node:path';
import { addressOf } from '../model/addresses';
import { localStateFile } from '../model/backend';
import { deploymentOf, isManaged } from '../model/management';
import { DEFAULT_STACK_NAME } from '../model/project';
import type { ResourceRecord } from '../model/stack-record';
import { Project } from '../project/project';
import { isEncrypted } from '../tofu/cipher';
import { readStateFile } from '../tofu/local-state';
import { StateIndex } from './state-index';

/**
 * The index of a plain inventory, read from its one state file without a synth or OpenTofu. Its addresses follow
 * from the model, so resources that hold only a NIC's or a disk's tags count as orphans: use it to compare, not to write.
 * Any other project gives `undefined`.
 */
export async function quickStateIndex(project: Project): Promise<StateIndex | undefined> {
  const { declared, expected, settings } = await project.load();
  const { name = DEFAULT_STACK_NAME, backend, encryptState, splitBy } = settings;
  if (project.type !== 'inventory' || backend || encryptState || splitBy) return undefined;
  const state = readStateFile(join(project.dir, localStateFile(name)));
  if (!state) return new StateIndex();
  if (isEncrypted(state)) return undefined;
  const implied = expected.all('machine').flatMap((machine) => deploymentOf(machine) ?? []);
  const managed = declared.entries().filter((entry) => isManaged(declared, entry));
  const resources = [...managed, ...implied].map((entry): ResourceRecord => {
    const address = addressOf(declared, entry) ?? '';
    return { address, type: address.slice(0, address.indexOf('.')), kind: entry.kind, key: entry.key };
  });
  return new StateIndex([{ name, resources, state }]);
}
