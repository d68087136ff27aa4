import { startGateway, type MaasClient } from '../../maas';
import { KINDS } from '../../model/kinds';
import { TofuError } from '../../tofu';
import { importStack, proveStack, type ImportContext, type Pending } from '../../engine/import/stack';
import type { Comparison } from '../drift';
import { inWorkspace } from '../../engine/state-index';
import type { Stack } from '../../project/project';

export interface Imported {
  readonly imported: readonly string[];
  /** What a plan still holds. Absent if no plan can be made. */
  readonly pending?: readonly Pending[];
}

/** A planned change to an object on which code and MAAS agree, as a DNS record has once its domain is renamed. */
function staleIn({ differences }: Comparison, stack: Stack, pending: readonly Pending[]): string[] {
  const disputed = new Set(differences.map(({ kind, key }) => `${kind} ${key}`));
  const changing = new Set(
    pending
      .filter(({ actions }) => actions.includes('update') || actions.length > 1)
      .map(({ address }) => address),
  );
  return stack.record.resources.flatMap(({ address, kind, key, importId }) => {
    const canGoStale =
      kind === 'tag' || (kind !== 'machine' && Object.values(KINDS[kind].fields).some(({ blind }) => blind));
    return changing.has(address) && importId !== undefined && canGoStale && !disputed.has(`${kind} ${key}`)
      ? address
      : [];
  });
}

async function updateStack(comparison: Comparison, context: ImportContext, stack: Stack): Promise<Imported> {
  const round = async (): Promise<Imported> => {
    const { imported, refusals } = await importStack(context, stack);
    try {
      return { imported, pending: await proveStack(context, stack, refusals) };
    } catch (error) {
      // An object that is gone fails every plan until it is pulled too, or leaves the app.
      const isExpected = comparison.differences.some(
        ({ type, attribute }) => type === 'missing' || attribute === 'id',
      );
      if (isExpected && error instanceof TofuError && !/^interrupted/.test(error.diagnostics[0]?.summary))
        return { imported };
      throw error;
    }
  };
  const first = await round();
  const stale = staleIn(comparison, stack, first.pending ?? []);
  if (stale.length === 0) return first;
  await inWorkspace(context.project, stack, (workspace) => workspace.stateRm(stale, 'pull'));
  const second = await round();
  return { ...second, imported: [...new Set([...first.imported, ...second.imported])] };
}

/** Imports through the gateway whatever state lacks, and plans to see what is left. */
export async function updateState(
  comparison: Comparison,
  client: MaasClient,
  onProgress?: (message: string) => void,
): Promise<Imported> {
  const { project, expected, live, snapshot } = comparison;
  const exclusive = new Set(expected.all('tag').flatMap(({ attrs }) => (attrs.exclusive ? attrs.name : [])));
  const blankTags = snapshot.tags.map(({ name }) => name).filter((name) => !exclusive.has(name));
  const provider = await startGateway(snapshot, client, { blankTags });
  const results: Imported[] = [];
  try {
    for (const stack of await project.synth()) {
      results.push(await updateStack(comparison, { project, provider, live, onProgress }, stack));
    }
  } finally {
    await provider.close();
  }
  return {
    imported: results.flatMap(({ imported }) => imported),
    pending: results.every(({ pending }) => pending)
      ? results.flatMap(({ pending = [] }) => pending)
      : undefined,
  };
}
