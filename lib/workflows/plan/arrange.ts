import { escapeTemplates } from '../../model/addresses';
import { nameOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import { DEPLOYED, importIdOf } from '../../model/management';
import type { ResourceRecord } from '../../model/stack-record';
import type { TerraformConfig } from '../../tofu';
import type { Comparison } from '../drift';
import { blocked, verdict, type Reason, type Verdict } from '../../guard/verdict';
import { place, type Placement } from './moves';
import { withAddress, withPower, type ConfigEdit } from './rebuild';
import { machineBehind, type OpenStack } from './stack';

/** How a stack's state and configuration must be bent to meet, before a plan can mean anything. */
export class Arrangement {
  readonly placement: Placement;
  /** Addresses in state to forget, because their object is to be made again. */
  readonly dropped: string[] = [];
  /** Keys of machines that MAAS knew by their MAC before the code gave them an id. */
  readonly enlisted = new Set<string>();
  /** Keys and addresses under `--rebuild` that this stack has. */
  readonly rebuilt = new Set<string>();
  /** Keys of New machines that must be commissioned before they are deployed. */
  readonly commissioned = new Set<string>();
  /** Why no plan can be made. */
  readonly obstacles: Verdict[] = [];
  /** Import ids in place of the code's; `undefined` for none. */
  private readonly imports = new Map<string, string | undefined>();
  private readonly edits: ConfigEdit[] = [];
  private readonly parts = new Map<string, ResourceRecord[]>();

  constructor(
    private readonly comparison: Comparison,
    private readonly stack: OpenStack,
    rebuild: readonly string[],
  ) {
    this.placement = place(comparison, stack);
    const { resources } = stack.record;
    const hostOf = (resource: ResourceRecord): string | undefined =>
      machineBehind(comparison.expected, resource)?.key;
    for (const resource of resources) {
      const host = hostOf(resource);
      if (host !== undefined && !this.parts.get(host)?.push(resource)) this.parts.set(host, [resource]);
    }
    const claimed = new Set([...stack.instances.values()].map(({ instance }) => instance.attributes.id));
    const settled = new Set<string | undefined>();
    for (const resource of resources.toSorted(
      (a, b) => Number(b.kind === 'machine') - Number(a.kind === 'machine'),
    )) {
      const host = hostOf(resource);
      if (host !== undefined && settled.has(host)) continue;
      const { kind, key, address } = resource;
      const isLost = this.isLost(resource);
      const name = rebuild.find((one) => one === address || (one === key && (isLost || kind === 'machine')));
      if (name !== undefined) {
        this.rebuilt.add(name).add(address);
        if (kind === 'machine') this.rebuildMachine(resource, isLost);
        else if (isLost) this.startOver(resource);
        else
          this.refuse(resource, blocked('not-lost', 'MAAS still has it', { remedy: 'leave --rebuild out' }));
      } else if (isLost) this.refuse(resource, this.lost(resource));
      else if (!this.isSwapped(resource) && kind === 'machine') this.adoptByMac(resource, claimed);
      if (kind === 'machine' && (isLost || name !== undefined)) settled.add(key);
    }
  }

  /** Edits a private copy of the configuration. */
  configure(config: TerraformConfig): void {
    const imports = [
      ...(config.import ?? []).filter(({ to }) => !this.imports.has(to)),
      ...[...this.imports].flatMap(([to, id]) => (id === undefined ? [] : { to, id: escapeTemplates(id) })),
    ];
    const moved = [...(config.moved ?? []), ...this.placement.moves];
    Object.assign(config, {
      import: imports.length > 0 ? imports : undefined,
      moved: moved.length > 0 ? moved : undefined,
    });
    for (const edit of this.edits) edit(config);
  }

  private heldId({ address, kind, key }: ResourceRecord): string | undefined {
    const id = this.placement.held.get(address)?.instance.attributes.id;
    return typeof id === 'string' ? id : this.comparison.expected.get(kind, key)?.id;
  }

  /** Whether the id that the provider would read or import is gone. That would fail the whole plan. */
  private isLost(resource: ResourceRecord): boolean {
    const { expected, live, facts } = this.comparison;
    const { kind, key, type, address } = resource;
    const [entry, found]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
    const id = this.heldId(resource);
    if (!entry || id === undefined || found?.id === id || type !== KINDS[kind].resource?.(entry.attrs))
      return false;
    // The provider's ids for these are not MAAS's, or MAAS has no such object.
    if (['dhcp', 'setting', 'sshKeys', 'deployment'].includes(kind)) return false;
    if (facts.leftOut.some((left) => left.kind === kind && left.id === id)) return false;
    if (live.all(kind).some((other) => other.id === id && other.parent === entry.parent)) return false;
    return (
      !found ||
      this.placement.held.has(address) ||
      importIdOf(expected, entry, found.id) !== resource.importId
    );
  }

  private lost(resource: ResourceRecord): Reason {
    const found = this.comparison.live.get(resource.kind, resource.key);
    const now = found ? `, and now has it as ${found.id}` : '';
    const name = resource.kind === 'machine' ? resource.key : `'${resource.address}'`;
    return blocked('lost', `MAAS no longer has it under id ${this.heldId(resource)}${now}`, {
      remedy: `accept that with maastf pull, or bring it back with --rebuild ${name}; after a reinstall, run maastf restore`,
    });
  }

  /** Two keys that traded places would have their objects renamed into one another. */
  private isSwapped(resource: ResourceRecord): boolean {
    const { expected, live } = this.comparison;
    const entry: Entry | undefined = expected.get(resource.kind, resource.key);
    const [wanted, held] = [entry?.id, this.heldId(resource)];
    if (
      entry?.id === undefined ||
      wanted === held ||
      resource.type !== KINDS[entry.kind].resource?.(entry.attrs)
    )
      return false;
    const other: Entry | undefined = live.all(entry.kind).find(({ id }) => id === wanted);
    if (!other) return false;
    const message = `state holds id ${held} here, but the code says ${wanted}, which is ${nameOf(other) ?? other.key}`;
    const remedy =
      'put the id back; to give a key to another object, first rename its present holder and apply';
    this.refuse(resource, blocked('wrong-object', message, { remedy }));
    return true;
  }

  private adoptByMac(resource: ResourceRecord, claimed: ReadonlySet<unknown>): void {
    const { expected, live } = this.comparison;
    const [ours, theirs] = [expected.get('machine', resource.key), live.get('machine', resource.key)];
    if (
      this.heldId(resource) !== undefined ||
      ours?.attrs.mac === undefined ||
      ours.attrs.mac !== theirs?.attrs.mac
    )
      return;
    // A mistyped MAC must not take over, and rename, a server that is in use.
    const isFree = theirs.attrs.status === 'New' || theirs.attrs.hostname === ours.attrs.hostname;
    if (!isFree || claimed.has(theirs.id)) return;
    this.enlisted.add(ours.key);
    this.imports.set(resource.address, theirs.id);
    const deployment = this.deploymentOf(ours.key);
    if (deployment && theirs.attrs.status === 'New') this.commissioned.add(ours.key);
    if (deployment && theirs.attrs.status === DEPLOYED) this.imports.set(deployment.address, theirs.id);
  }

  private deploymentOf(key: string): ResourceRecord | undefined {
    return this.parts.get(key)?.find(({ type }) => type === 'maas_instance');
  }

  private rebuildMachine(resource: ResourceRecord, isLost: boolean): void {
    const { expected, live } = this.comparison;
    const { key } = resource;
    const [ours, theirs] = [expected.get('machine', key), live.get('machine', key)];
    const status = theirs?.attrs.status;
    const deployment = this.deploymentOf(key);
    if (status !== undefined && status !== 'Ready' && status !== 'New') {
      const remedy = 'only a host that was released or deleted is rebuilt: release it in MAAS first';
      return this.refuse(resource, blocked('not-lost', `${theirs?.attrs.hostname} is ${status}`, { remedy }));
    }
    const saysWhat =
      ours?.attrs.deploy !== undefined || expected.get('deployment', deployment?.key ?? '') !== undefined;
    if (!saysWhat && (!isLost || deployment || ours?.attrs.status === DEPLOYED)) {
      const remedy = `give it deploy: { series: ${ours?.attrs.os?.split('/')[1] ?? 'noble'} }`;
      return this.refuse(
        resource,
        blocked('nothing-to-deploy', 'the code does not say what to install', { remedy }),
      );
    }
    if (deployment && status === 'New') this.commissioned.add(key);
    if (isLost && theirs) this.enlisted.add(key);
    if (ours && !theirs) this.edits.push(withPower(this.comparison, ours, resource.address));
    const addressed =
      ours &&
      deployment &&
      withAddress(this.comparison, ours, deployment.address, isLost || status === 'New');
    if (typeof addressed === 'object') return this.refuse(resource, addressed);
    if (addressed) this.edits.push(addressed);
    for (const part of this.parts.get(key) ?? []) if (isLost || part === deployment) this.startOver(part);
  }

  /** Forgets what state holds, so that the object is imported if MAAS has it, and otherwise made. */
  private startOver({ address, kind, key, type }: ResourceRecord): void {
    const { live } = this.comparison;
    const held = this.placement.held.get(address);
    if (held) this.dropped.push(held.address);
    const found: Entry | undefined = live.get(kind, key);
    const isImported = found !== undefined && type === KINDS[kind].resource?.(found.attrs);
    this.imports.set(address, isImported ? importIdOf(live, found) : undefined);
  }

  private refuse({ address, kind, key }: ResourceRecord, reason: Reason): void {
    const { name: stack } = this.stack;
    this.obstacles.push(
      verdict({
        address,
        action: 'unknown',
        via: 'opentofu',
        reasons: [reason],
        edits: [],
        stack,
        kind,
        key,
      }),
    );
  }
}
