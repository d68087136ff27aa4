// The jobs that follow adoption, each on a project that holds the whole fleet.
import { editInventory } from '../lib/inventory';
import type { Rig } from './measure';

const POOL_SIZE = 50;

interface Machine {
  readonly system_id: string;
  readonly hostname: string;
  readonly description: string;
  readonly zone: { readonly name: string };
}

/** How a machine is edited. The provider writes its zone, and only the API writer its description. */
export const WRITERS = { 'the provider': 'zone', 'the API': 'description' } as const;
type Attribute = (typeof WRITERS)[keyof typeof WRITERS];

/** Moves the last machines of a fleet into a pool of their own, and gives its name. */
export function makeSmallPool({ sandbox: { simulator } }: Rig): string {
  const pool = 'small';
  simulator.call('POST', 'resourcepools/', { name: pool, description: '' });
  const ids = Object.keys(simulator.call<object>('GET', 'machines/?op=power_parameters').body);
  for (const id of ids.slice(-POOL_SIZE)) simulator.call('PUT', `machines/${id}/`, { pool });
  return pool;
}

/** Times jobs on an adopted project, each on a machine of its own. All times are wall times in seconds. */
export class EverydayJobs {
  private used = 0;

  constructor(
    private readonly rig: Rig,
    private readonly cwd: string,
  ) {}

  /** A plan that shows one edit, and then the apply of that edit. */
  async planAndApply(attribute: Attribute): Promise<{ plan: number; apply: number }> {
    const edit = this.editInCode(attribute);
    const plan = await this.run(['plan'], 2, '1 change');
    return { plan, apply: await this.apply(edit, []) };
  }

  applyTarget(attribute: Attribute): Promise<number> {
    const edit = this.editInCode(attribute);
    return this.apply(edit, ['--target', edit.hostname]);
  }

  /** A pull of a zone that was changed in MAAS, which also has state import the machine again. */
  pull(byKey: boolean): Promise<number> {
    const { system_id: id, hostname, zone } = this.nextMachine();
    this.rig.sandbox.simulator.call('PUT', `machines/${id}/`, { zone: otherZone(zone.name) });
    return this.run(['pull', ...(byKey ? [hostname] : [])], 0, 'The plan is empty');
  }

  private machine(hostname: string): Machine {
    return this.rig.sandbox.simulator.call<Machine[]>('GET', `machines/?hostname=${hostname}`).body[0];
  }

  private nextMachine(): Machine {
    return this.machine(`node-${String(++this.used).padStart(5, '0')}`);
  }

  private editInCode(attribute: Attribute): { hostname: string; isMade(): boolean } {
    const { hostname, zone } = this.nextMachine();
    const value = attribute === 'zone' ? otherZone(zone.name) : 'Edited';
    const editor = editInventory(this.cwd);
    editor.set('machine', hostname, attribute, value);
    editor.save();
    const isMade = (): boolean => {
      const now = this.machine(hostname);
      return value === (attribute === 'zone' ? now.zone.name : now.description);
    };
    return { hostname, isMade };
  }

  private async apply(
    edit: { hostname: string; isMade(): boolean },
    flags: readonly string[],
  ): Promise<number> {
    const seconds = await this.run(['apply', '--yes', ...flags], 0, '1 change');
    if (!edit.isMade()) throw new Error(`apply did not edit ${edit.hostname}.`);
    return seconds;
  }

  private async run(args: readonly string[], exitCode: number, expected: string): Promise<number> {
    const started = performance.now();
    const result = await this.rig.sandbox.run('maastf', args, { cwd: this.cwd });
    if (result.exitCode === exitCode && result.stdout.includes(expected))
      return (performance.now() - started) / 1000;
    throw new Error(
      `maastf ${args.join(' ')} did not do its job (exit code ${result.exitCode}):\n${result.all.slice(-2000)}`,
    );
  }
}

const otherZone = (name: string): string => (name === 'room-a' ? 'room-b' : 'room-a');
