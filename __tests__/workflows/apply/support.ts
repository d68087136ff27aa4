import { editInventory } from '../../../lib/inventory';
import type { KindName } from '../../../lib/model/kind';
import type { LiveProject } from '../../support';

/** Edits the inventory as a user would: each change is a kind, a key and new attributes. */
export function change(project: LiveProject, ...changes: [KindName, string, Record<string, unknown>][]) {
  const editor = editInventory(project.dir);
  for (const [kind, key, attributes] of changes) {
    for (const [name, value] of Object.entries(attributes)) editor.set(kind, key, name, value);
  }
  editor.save();
}

/** One line for each change of a `--json` report: address, action, rating and rules. */
export function brief({ changes }: { changes: any[] }) {
  return changes
    .filter(({ address }) => !address.startsWith('output.'))
    .map(({ address, action, via, rating, blocked, reasons }) =>
      [
        address,
        via === 'api' ? `api-${action}` : action,
        blocked ? 'blocked' : rating,
        ...reasons.map((one: any) => one.rule),
      ].join(' '),
    )
    .sort();
}

export const get = (project: LiveProject, path: string) =>
  project.sandbox.simulator.call<any>('GET', path).body;

export function behindOurBack(
  project: LiveProject,
  method: string,
  path: string,
  form?: Record<string, any>,
) {
  const { status, body } = project.sandbox.simulator.call<any>(method, path, form);
  if (status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(body)}`);
  return body;
}

/** The files that a user or OpenTofu would miss. */
export function keptFiles(project: LiveProject) {
  return Object.entries(project.files()).filter(
    ([path]) => !/^(\.maastf|cdktf\.out)\/|\.lock\.hcl$/.test(path),
  );
}
