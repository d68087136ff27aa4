import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { STACK_RECORD_FILE, type StackRecord } from '../model/stack-record';
import { instancesOf, type AddressedInstance, type State } from './state';

/** An instance that is in one stack's state, and that the code now puts in another stack. */
export interface Stray extends AddressedInstance {
  readonly owner: string;
}

/** The system id of the machine that an instance is, is part of, or runs `afterDeploy` for. */
function systemIdIn({ resource, instance: { attributes } }: AddressedInstance): unknown {
  if (resource.type !== 'null_resource') return attributes.machine ?? attributes.id;
  const isHook = resource.module === undefined && resource.name.endsWith('_after_deploy');
  return isHook ? (attributes.triggers as { system_id?: string } | null)?.system_id : undefined;
}

/** Which stack of a split estate holds what. */
export class Owners {
  private readonly byAddress = new Map<string, string>();
  private readonly bySystemId = new Map<unknown, string>();

  constructor(
    private readonly stack: string,
    records: readonly StackRecord[],
  ) {
    for (const record of records) {
      for (const { address } of record.resources) this.byAddress.set(address, record.stack);
      for (const { kind, id, lookup } of record.entries) {
        if (kind === 'machine' && id !== undefined && !lookup) this.bySystemId.set(id, record.stack);
      }
    }
  }

  straysIn(state: State | undefined): Stray[] {
    return [...instancesOf(state).values()].flatMap((found) => {
      // The system id is tried before the address, which changes if the machine is renamed as it moves.
      const owner = this.bySystemId.get(systemIdIn(found)) ?? this.byAddress.get(found.address) ?? this.stack;
      return owner === this.stack ? [] : [{ ...found, owner }];
    });
  }
}

function readJson<T>(...path: string[]): T | undefined {
  const file = join(...path);
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as T) : undefined;
}

/** Reads the stacks that were synthesized with this one, if it is part of a split estate. */
export function ownersAround(stack: { readonly name: string; readonly dir: string }): Owners | undefined {
  const settings = readJson<StackRecord>(stack.dir, STACK_RECORD_FILE)?.settings;
  if (!settings?.splitBy) return undefined;
  // The manifest lists today's stacks. The folder of a removed stack stays on disk.
  const names = Object.keys(
    readJson<{ stacks: object }>(stack.dir, '..', '..', 'manifest.json')?.stacks ?? {},
  );
  const records = names
    .flatMap((name) => readJson<StackRecord>(stack.dir, '..', name, STACK_RECORD_FILE) ?? [])
    .filter((record) => record.settings.splitBy && record.settings.name === settings.name);
  return new Owners(stack.name, records);
}
