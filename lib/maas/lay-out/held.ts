import type { Form, MaasClient, WriteMethod } from '../client';
import type { MaasSnapshot, RawMachine, RawRaid, RawVolumeGroup } from '../replies';

/** What MAAS holds of one host. */
export interface HeldHost {
  readonly machine: RawMachine;
  readonly raids: readonly RawRaid[];
  readonly volumeGroups: readonly RawVolumeGroup[];
}

/** One request that brings a host nearer to its layout. */
export interface LayoutWrite {
  /** For a reader, such as `create bond0`. */
  readonly what: string;
  readonly method: WriteMethod;
  /** Under `nodes/SYSTEM_ID/`. */
  readonly path: string;
  readonly form?: Form;
}

export const post = (what: string, path: string, form?: Form): LayoutWrite => ({
  what,
  method: 'POST',
  path,
  form,
});

export const remove = (name: string, path: string): LayoutWrite => ({
  what: `delete ${name}`,
  method: 'DELETE',
  path,
});

/** The writes of the first stage that has any. A stage is worked out only once those before it have none. */
export function firstStage(stages: readonly (() => readonly LayoutWrite[])[]): readonly LayoutWrite[] {
  for (const stage of stages) {
    const writes = stage();
    if (writes.length > 0) return writes;
  }
  return [];
}

export const isSameSet = (a: readonly unknown[] = [], b: readonly unknown[] = []): boolean =>
  a.length === b.length && a.every((item) => b.includes(item));

export function heldIn({ raids, volumeGroups }: MaasSnapshot, machine: RawMachine): HeldHost {
  const id = machine.system_id;
  return { machine, raids: raids.get(id) ?? [], volumeGroups: volumeGroups.get(id) ?? [] };
}

export async function readHost(client: MaasClient, id: string): Promise<HeldHost> {
  const machine = await client.get<RawMachine>(`machines/${id}/`);
  return {
    machine,
    raids: machine.raids?.length ? await client.get(`nodes/${id}/raids/`) : [],
    volumeGroups: machine.volume_groups?.length ? await client.get(`nodes/${id}/volume-groups/`) : [],
  };
}
