import type { Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import type { ResourceRecord } from '../../model/stack-record';
import type { Comparison } from '../drift';
import { judgeChanges, judgeRest } from '../../guard';
import { changesOf, creates, type PlannedChange } from '../../guard/change';
import { MaasIndex } from '../../guard/live';
import { disruptive, safe, verdict, type Reason, type Verdict } from '../../guard/verdict';
import type { Arrangement } from './arrange';
import { judgeEdit } from './edit-verdicts';
import { Edits, type Note, type ObjectEdit } from './edits';
import { HOOK, machineBehind, type OpenStack } from './stack';
import type { ReadPlan } from './tofu-plan';

export interface PlannedStack {
  readonly stack: OpenStack;
  readonly arrangement: Arrangement;
  readonly plan: ReadPlan;
}

export interface JudgedStack extends PlannedStack {
  readonly changes: readonly PlannedChange[];
  /** Addresses where `apply` makes up for the provider's faults. */
  readonly repaired: ReadonlySet<string>;
  /** The objects whose edits through the API go with this stack. */
  readonly owned: readonly Entry[];
  readonly edits: readonly ObjectEdit[];
  readonly verdicts: readonly Verdict[];
  readonly notes: readonly Note[];
}

type Subject = { readonly kind: KindName; readonly key: string };
const slot = ({ kind, key }: Subject): string => `${kind} ${key}`;

function withReasons(subject: Verdict, more: readonly Reason[]): Verdict {
  return verdict({ ...subject, reasons: [...subject.reasons, ...more] });
}

/** Joins a stack's plan with the edits that OpenTofu cannot make, and rates all of it. */
export function judgeStack(
  comparison: Comparison,
  planned: PlannedStack,
  owned: readonly Entry[],
  push: readonly string[],
): JudgedStack {
  const { expected, live } = comparison;
  const { stack, arrangement, plan } = planned;
  const changes = changesOf(plan.json);
  const changeAt = new Map(changes.map((change) => [change.address, change]));
  const recordAt = new Map(stack.record.resources.map((resource) => [resource.address, resource]));
  const isOwn = ({ type, kind }: ResourceRecord): boolean =>
    kind === 'tag' || (type.startsWith('maas_') && !type.endsWith('_tag'));
  const addresses = new Map(stack.record.resources.filter(isOwn).map((one) => [slot(one), one.address]));
  const changeOf = (subject: Subject): PlannedChange | undefined =>
    changeAt.get(addresses.get(slot(subject)) ?? '');
  const deployed = new Set(
    changes
      .filter((change) => change.type === 'maas_instance' && creates(change))
      .flatMap(({ address }) => recordAt.get(address) ?? [])
      .map((resource) => machineBehind(expected, resource)?.key),
  );

  const isRebuilt = (subject: Subject): boolean =>
    arrangement.rebuilt.has(addresses.get(slot(subject)) ?? '');
  const isNew = (entry: Entry): boolean =>
    entry.kind === 'machine' && (arrangement.enlisted.has(entry.key) || isRebuilt(entry));
  const { edits, notes, causes } = new Edits(comparison, owned, { changeOf, isNew, deployed, push });

  const systemIds = (keys: Iterable<string>, kind: KindName = 'machine'): string[] =>
    [...keys].flatMap((key) => live.get(kind, key)?.id ?? []);
  const unlocked = edits
    .filter(({ attributes }) =>
      attributes.some(({ attribute, to }) => attribute === 'locked' && to === false),
    )
    .flatMap(({ entry }) => systemIds([entry.key], entry.kind));
  const repaired = new Set(
    stack.record.resources
      .filter(({ kind, key }) => kind !== 'tag' || !expected.get('tag', key)?.attrs.exclusive)
      .map(({ address }) => address),
  );
  const repairs = {
    covers: (address: string) => repaired.has(address),
    unlocked: new Set(unlocked),
    commissioned: new Set(systemIds(arrangement.commissioned)),
  };

  /** An import has no earlier state to show who changed what. */
  const overwritten = (subject: Subject): Reason[] =>
    comparison.differences
      .filter((one) => slot(one) === slot(subject))
      .filter((one) =>
        changeOf(subject)?.changed.includes(KINDS[one.kind].fields[one.attribute ?? '']?.tf ?? ''),
      )
      .filter((one) => causes.of(one) !== 'code')
      .map(({ attribute }) =>
        disruptive('undoes-edit', `${attribute} may have been changed in MAAS, and this overwrites it`, {
          attribute,
          remedy: "keep MAAS's value with maastf pull",
        }),
      );
  const furtherReasons = (subject: Subject, { importing, action }: PlannedChange): Reason[] => {
    if (subject.kind === 'machine' && arrangement.enlisted.has(subject.key)) {
      return [
        safe(
          'enlisted',
          `MAAS knows its MAC as ${live.get('machine', subject.key)?.attrs.hostname}, which is adopted`,
        ),
      ];
    }
    return importing && action === 'update' ? overwritten(subject) : [];
  };

  // What the code no longer has goes by MAAS's name for it.
  const abandoned = new Map(
    live
      .entries()
      .map((entry) => [
        comparison.stateIndex.abandonedAddressOf(entry),
        { kind: entry.kind, key: entry.key },
      ]),
  );
  const ofPlan = judgeChanges(changes, new MaasIndex(comparison.snapshot), repairs).map((one) => {
    const [record, change] = [recordAt.get(one.address), changeAt.get(one.address)];
    if (!record || !change) return { ...one, ...abandoned.get(one.address) };
    if (record.type === HOOK) {
      const runs = safe('after-deploy', 'runs the afterDeploy command on this computer');
      return { ...one, kind: record.kind, key: record.key, reasons: creates(change) ? [runs] : [] };
    }
    return withReasons({ ...one, kind: record.kind, key: record.key }, furtherReasons(record, change));
  });
  const addressOf = (subject: Subject): string =>
    addresses.get(slot(subject)) ?? `${subject.kind}.${subject.key}`;
  const commissionings = [...arrangement.commissioned].map((key) => {
    const subject = { kind: 'machine', key } as const;
    const reasons = [disruptive('recommissions', `commissions ${key}, which is New: that reboots the host`)];
    return verdict({
      ...subject,
      address: addressOf(subject),
      action: 'update',
      via: 'api',
      reasons,
      edits: [],
    });
  });
  const forgotten = arrangement.placement.handedOver.map((address) => {
    const reasons = [safe('handed-over', 'this stack stops managing it, and it stays in MAAS')];
    return verdict({ address, action: 'forget', via: 'opentofu', reasons, edits: [] });
  });
  const ofEdits = edits.map((edit) =>
    judgeEdit(comparison, edit, addressOf(edit.entry), deployed.has(edit.entry.key)),
  );

  const verdicts = [...ofPlan, ...forgotten, ...commissionings, ...ofEdits, ...judgeRest(plan.json)].map(
    (one): Verdict => {
      const host =
        one.kind && one.key !== undefined
          ? machineBehind(expected, { kind: one.kind, key: one.key })
          : undefined;
      const { hostname, status } = {
        ...host?.attrs,
        status: undefined,
        ...(host && live.get('machine', host.key)?.attrs),
      };
      const machine = host && { hostname: hostname ?? host.key, status, address: addresses.get(slot(host)) };
      return { ...one, stack: stack.name, machine: machine ?? one.machine };
    },
  );
  return { ...planned, changes, repaired, owned, edits, verdicts, notes };
}
