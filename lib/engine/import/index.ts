import { startGateway, type MaasClient, type MaasSnapshot } from '../../maas';
import { nameOf } from '../../model/entry';
import type { Estate } from '../../model/estate';
import type { FileEdit, Loaded, Project } from '../../project/project';
import { importStack, proveStack, type Pending, type Refusal } from './stack';

export interface ImportRequest {
  readonly snapshot: MaasSnapshot;
  readonly client: MaasClient;
  /** The snapshot's estate, under the project's keys. */
  readonly live: Estate;
  readonly onProgress?: (message: string) => void;
}

export interface Imports {
  /** The addresses that this run put into state. */
  readonly imported: readonly string[];
  /** `recorded` says that the inventory now keeps the object without a resource, so that plans work. */
  readonly refused: readonly (Omit<Refusal, 'inState'> & { readonly recorded: boolean })[];
  /** What a plan still holds. None means "No changes". */
  readonly pending: readonly Pending[];
  readonly files: readonly string[];
}

/** The edit that takes an object's resource away, where that is safe and the inventory holds the object. */
function withdrawal({ inventory }: Loaded, { kind, key, inState }: Refusal): FileEdit | undefined {
  if (inState || !inventory) return undefined;
  if (inventory.estate.get(kind, key)) return { op: 'set', kind, key, attribute: 'existing', value: true };
  const machine = kind === 'deployment' ? inventory.estate.get('machine', key)?.attrs : undefined;
  if (!machine || machine.deploy) return undefined;
  const value = machine.manage?.filter((aspect) => aspect !== 'os');
  return { op: 'set', kind: 'machine', key, attribute: 'manage', value };
}

/** Imports all that the project adopts through the gateway, and then plans once more to prove it. */
export async function importAndProve(project: Project, request: ImportRequest): Promise<Imports> {
  const { snapshot, client, live, onProgress } = request;
  const loaded = await project.load();
  const blankTags = live
    .all('tag')
    .flatMap((tag) => (loaded.declared.get('tag', tag.key)?.attrs.exclusive ? [] : (nameOf(tag) ?? [])));
  const provider = await startGateway(snapshot, client, { blankTags });
  try {
    const context = { project, provider, live, onProgress };
    const [imported, refusals, pending]: [string[], Refusal[], Pending[]] = [[], [], []];
    const importedInto = new Map<string, string[]>();
    onProgress?.('Synthesizing');
    for (const stack of await project.synth()) {
      const outcome = await importStack(context, stack);
      importedInto.set(stack.name, outcome.imported);
      outcome.imported.forEach((address) => imported.push(address));
      outcome.refusals.forEach((refusal) => refusals.push(refusal));
    }

    const edits = refusals.flatMap((refusal) => withdrawal(loaded, refusal) ?? []);
    const { files = [] } = edits.length > 0 ? await project.record(edits) : {};
    const stacks = await project.synth();
    const held = new Set(
      stacks.flatMap(({ record }) => record.resources.map(({ kind, key }) => `${kind} ${key}`)),
    );
    for (const stack of stacks)
      (await proveStack(context, stack, refusals, importedInto.get(stack.name))).forEach((one) =>
        pending.push(one),
      );
    const refused = refusals.map(({ inState: _inState, ...refusal }) => ({
      ...refusal,
      recorded: !held.has(`${refusal.kind} ${refusal.key}`),
    }));
    return { imported, refused, pending, files };
  } finally {
    await provider.close();
  }
}
