import { createObject, updateObject, type MaasSnapshot } from '../../maas';
import { attrsOf, withAttrs } from '../../model/entry';
import { UserError } from '../../model/problem';
import type { Plan } from '../../tofu';
import type { Comparison } from '../drift';
import { changesOf, creates, destroys } from '../../guard/change';
import { MaasIndex } from '../../guard/live';
import { flagsAtRisk } from '../../guard/network';
import { some } from '../../guard/verdict';
import { refersToLive, type AttributeEdit, type ObjectEdit } from '../plan/edits';
import type { JudgedStack } from '../plan/judge';
import { planOn } from '../plan/tofu-plan';
import type { Reading } from './reading';
import { prepareState } from './state';
import { commission, watching, type Listener } from './watch';
import { beyondJudged } from './within';

/** Carries out one stack's judged plan, and nothing else. */
export class StackRun {
  constructor(
    private readonly comparison: Comparison,
    private readonly judged: JudgedStack,
    private readonly maas: Reading,
    private readonly listener: Listener,
  ) {}

  async run(): Promise<void> {
    const { arrangement, changes, plan, verdicts } = this.judged;
    const busy = new Set(
      verdicts.filter(({ via }) => via === 'opentofu').map(({ kind, key }) => `${kind} ${key}`),
    );
    const isEarly = ({ entry }: ObjectEdit, { attribute, to }: AttributeEdit): boolean => {
      if (!this.comparison.live.get(entry.kind, entry.key) || entry.kind === 'dhcp') return false;
      if (attribute === 'locked') return to === false;
      if (attribute.startsWith('power.')) return true;
      return !busy.has(`${entry.kind} ${entry.key}`) && refersToLive(this.comparison, entry);
    };
    const isLock = (_: ObjectEdit, { attribute, to }: AttributeEdit): boolean =>
      attribute === 'locked' && to === true;
    const late = this.select((edit, one) => !isEarly(edit, one) && !isLock(edit, one), true);

    // First, since it fails if another run has changed state, and nothing has been written yet.
    const isPrepared = await prepareState(this.judged, await this.powerToBe());
    // An earlier stack may have taken an hour, and a saved plan sends the values that it read.
    let saved = isPrepared || !this.maas.isUntouched ? undefined : plan.saved;
    await this.edit(this.select(isEarly));
    const ids = [...arrangement.commissioned].flatMap(
      (key) => this.comparison.live.get('machine', key)?.id ?? [],
    );
    if (ids.length > 0) {
      this.maas.written();
      await commission(this.maas.client, ids, this.listener);
      saved = undefined;
    }

    if (!verdicts.some(({ via }) => via === 'opentofu')) await this.edit(late);
    else if (
      late.length > 0 &&
      changes.some((change) => change.type === 'maas_instance' && creates(change))
    ) {
      // A host must have its tags, and so its kernel options, before it is installed.
      const first = changes.filter(
        (change) =>
          change.action !== 'none' &&
          (change.movedFrom || (change.type.startsWith('maas_') && change.type !== 'maas_instance')),
      );
      if (first.length > 0)
        await this.apply(
          await this.replan(
            first.flatMap(({ address, movedFrom }) => [address, ...(movedFrom ? [movedFrom] : [])]),
          ),
        );
      await this.edit(late);
      await this.apply(await this.replan());
    } else {
      await this.apply(saved ?? (await this.replan()));
      await this.edit(late);
    }
    await this.edit(this.select(isLock));
  }

  /** MAAS as it will be after the power edits. Their parameters are left out, so that no update can undo them. */
  private async powerToBe(): Promise<MaasSnapshot> {
    const snapshot = await this.maas.snapshot();
    const types = new Map(
      this.select((_, { attribute }) => attribute.startsWith('power.')).map(({ entry, attributes }) => [
        this.comparison.live.get('machine', entry.key)?.id,
        attributes.find(({ attribute }) => attribute === 'power.type')?.to as string | undefined,
      ]),
    );
    return {
      ...snapshot,
      power: Object.fromEntries(Object.entries(snapshot.power).filter(([id]) => !types.has(id))),
      machines: snapshot.machines.map((one) => ({
        ...one,
        power_type: types.get(one.system_id) ?? one.power_type,
      })),
    };
  }

  private select(
    test: (edit: ObjectEdit, one: AttributeEdit) => boolean,
    withCreations = false,
  ): ObjectEdit[] {
    return this.judged.edits
      .map((edit) => ({ ...edit, attributes: edit.attributes.filter((one) => test(edit, one)) }))
      .filter((edit) => edit.attributes.length > 0 || (withCreations && edit.creates));
  }

  private async edit(edits: readonly ObjectEdit[]): Promise<void> {
    if (edits.length === 0) return;
    const live = await this.maas.estate();
    const target = { client: this.maas.client, live, secrets: this.comparison.project.secrets() };
    this.maas.written();
    for (const { entry, creates: isMissing, attributes } of edits) {
      this.listener.signal?.throwIfAborted();
      this.listener.onProgress?.(`Changing ${entry.kind} ${entry.key}`);
      const { members } = attributes.find((one) => one.members) ?? {};
      const held = (attrsOf(live.get(entry.kind, entry.key) ?? entry).tags ?? []) as string[];
      const tags = members && [
        ...new Set([...held.filter((tag) => !members.remove.includes(tag)), ...members.add]),
      ];
      const wanted = tags ? withAttrs(entry, { ...entry.attrs, tags }) : entry;
      if (isMissing) await createObject(target, entry);
      else
        await updateObject(
          target,
          wanted,
          attributes.map(({ attribute }) => attribute),
        );
    }
  }

  /** A saved plan dies with the state it was made on. Its successor may hold only what was judged. */
  private async replan(targets?: readonly string[]): Promise<Plan> {
    const { client } = this.maas;
    const planner = {
      ...this.comparison,
      snapshot: await this.maas.snapshot(),
      client,
      onProgress: this.listener.onProgress,
    };
    const { saved, json } = await planOn(planner, this.judged.stack.workspace, targets);
    const strangers = beyondJudged(changesOf(json), new MaasIndex(planner.snapshot), this.judged);
    if (strangers.length === 0) return saved;
    throw new UserError({
      message: `the plan for ${some(strangers)} is no longer the one that was judged`,
      remedy: 'it was not applied; run maastf apply again to judge it',
    });
  }

  private async apply(plan: Plan): Promise<void> {
    const { client } = this.maas;
    const live = new MaasIndex(await this.maas.snapshot());
    const planned = new Set(
      plan.json.resource_changes
        ?.filter(({ change }) => change.actions[0] !== 'no-op')
        .map(({ address }) => address),
    );
    const changes = this.judged.changes.filter(({ address }) => planned.has(address));
    const spoilt = new Map(
      changes
        .filter(
          ({ type, action, address }) =>
            type === 'maas_subnet' && action === 'update' && this.judged.repaired.has(address),
        )
        .flatMap(({ address, id }) => {
          const subnet = live.subnet(id);
          return subnet && Object.keys(flagsAtRisk(subnet)).length > 0 ? [[address, subnet] as const] : [];
        }),
    );
    const putBack = async (address = ''): Promise<void> => {
      const subnet = spoilt.get(address);
      if (!subnet) return;
      await client.send('PUT', `subnets/${subnet.id}/`, flagsAtRisk(subnet));
      spoilt.delete(address);
    };
    const slow = new Set(
      changes
        .filter(
          (change) =>
            /^maas_(machine|instance|vm_host)$/.test(change.type) && (creates(change) || destroys(change)),
        )
        .map(({ address }) => address),
    );
    const hostnames = new Set(
      this.judged.verdicts.flatMap(({ address, machine }) =>
        machine && slow.has(address) ? machine.hostname : [],
      ),
    );

    const repairs: Promise<unknown>[] = [];
    if (changes.length > 0) this.maas.written();
    const applying = this.judged.stack.workspace.apply(plan, {
      provider: client.connection,
      onProgress: ({ type, message, address }) => {
        this.listener.onProgress?.(message);
        // At once, since a deployment can keep OpenTofu busy for an hour. A failure is met again below.
        if (type === 'apply_complete') repairs.push(putBack(address).catch(() => undefined));
      },
    });
    try {
      await watching(client, [...hostnames], this.listener, applying);
    } finally {
      await Promise.all(repairs);
      for (const address of [...spoilt.keys()]) await putBack(address);
    }
  }
}
