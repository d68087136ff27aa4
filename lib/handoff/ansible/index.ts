import { withSession } from '../../engine/session';
import { estateFrom } from '../../maas';
import { align } from '../../model/align';
import { attrsOf, withAttrs } from '../../model/entry';
import { Estate } from '../../model/estate';
import { inScope } from '../../model/scope';
import type { Project } from '../../project/project';
import { hostsOf } from '../hosts';
import { ansibleInventory, type AnsibleInventory } from './inventory';

export { hostJson, inventoryJson, inventoryYaml } from './render';

/** MAAS's machines, with the groups and roles that only the project knows. It can only read. */
async function liveEstate(project: Project): Promise<Estate> {
  const loaded = project.type === 'empty' ? undefined : await project.load();
  const expected = loaded?.expected ?? new Estate();
  const read = estateFrom(await withSession(project, { access: 'read' }, (session) => session.snapshot()));
  const live = align(expected, read.estate);
  const result = new Estate(live.entries());
  for (const host of hostsOf(live)) {
    const ours = expected.get(host.kind, host.key);
    const { group, role } = ours ? attrsOf(ours) : {};
    const isWanted = ours ? !ours.lookup : inScope(loaded?.settings.scope, host, live, read.hosts);
    if (isWanted) result.set(withAttrs(host, { ...host.attrs, group, role }));
    else result.delete(host.kind, host.key);
  }
  return result;
}

/** In an app with several MAAS, `stack` picks one. */
export async function exportAnsible(
  whole: Project,
  live: boolean,
  stack?: string,
): Promise<AnsibleInventory> {
  const project = await whole.forStack(stack);
  return ansibleInventory(live ? await liveEstate(project) : (await project.load()).expected);
}
