import { isIgnored, type Difference } from '../model/diff';
import { attrsOf, valueOf, type Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { DEPLOYED, deploymentOf, isAdopted, isManaged } from '../model/management';
import { refText } from '../model/object-ref';
import { shownValue } from '../model/secrecy';
import { causeOf, type Cause } from './cause';
import type { Comparison } from './compare';
import { awaitsRestore, wayBack } from './restore/awaited';
import { layoutDifferences } from './layouts';
import { byIds, notCovered } from './unread';

/** One entry of `maastf drift --json`. It never holds a secret. */
export interface Finding {
  /** `released` and `rescue` are changes of a machine's `status`. */
  readonly type: 'changed' | 'missing' | 'unmanaged' | 'released' | 'rescue';
  readonly kind: KindName;
  readonly key: string;
  /** `null` where the finding is about the whole object; `declared` or `live` then describes it. */
  readonly attribute: string | null;
  readonly declared: unknown;
  readonly live: unknown;
  /** `restore` is for what a restore has not brought back yet. */
  readonly cause: Cause | 'restore';
  /** With the cause `restore`: the way to get it back. */
  readonly remedy?: string;
  /** In an app with several MAAS: the `maasName` or `default`, and the stack. */
  readonly maas?: string;
  readonly stack?: string;
}

/** A finding, with the differences that it stands for. */
export interface Explained {
  readonly finding: Finding;
  readonly differences: readonly Difference[];
  readonly ignored: boolean;
}

/** Where a machine can be once its operating system was given up. */
const RELEASED =
  /^(Ready|New|Allocated|Releasing|Disk erasing|Releasing failed|Failed (releasing|disk erasing))$/;

export function isReleased(status: unknown): boolean {
  return RELEASED.test(String(status));
}

function describe(entry: Entry): string {
  const { mode, ip, relay, primaryRack, keys } = attrsOf(entry);
  if (entry.kind === 'dhcp') return relay ? `relayed to ${relay}` : `served by ${primaryRack}`;
  if (entry.kind === 'link') return [mode ?? 'auto', ip].filter(Boolean).join(' ');
  if (entry.kind === 'sshKeys')
    return [keys ?? entry.key]
      .flat()
      .map((key) => String(key).replace(/ \S+(\S{8})/, ' ...$1'))
      .join(', ');
  return KINDS[entry.kind].identity
    .map((name) => String(shownValue(entry, name, valueOf(entry, name) ?? entry.key)))
    .join(entry.kind === 'ipRange' ? ' to ' : ' ');
}

/**
 * The differences, less the unexpected objects that are no drift: those that the app manages with resources of its
 * own, and, for an app that was never adopted, those outside its own objects.
 */
function reportedDifferences(comparison: Comparison): Difference[] {
  const { differences, inventory, declared, recorded, live, stateIndex } = comparison;
  const coversAll = inventory || recorded.entries().some(({ kind, key }) => !declared.get(kind, key));
  return differences.filter(({ type, kind, key }) => {
    const entry = type === 'unmanaged' ? live.get(kind, key) : undefined;
    if (!entry) return true;
    if (stateIndex.holding(live, entry, 'app')) return false;
    const parent = declared.parentOf(entry);
    return coversAll || (parent !== undefined && isManaged(declared, parent));
  });
}

/** What `pull` fills in: all that the project has yet to record, and that would be drift once it had been filled in. */
export function unrecordedOf(comparison: Comparison): Difference[] {
  return reportedDifferences({ ...comparison, differences: comparison.unrecorded }).filter(
    (one) => !isIgnored(comparison.settings, one),
  );
}

/** Objects that OpenTofu is about to create, though MAAS has them. */
function notYetAdopted({ declared, expected, live, stateIndex }: Comparison): Difference[] {
  if (!stateIndex.hasState) return [];
  return declared.entries().flatMap((entry): Difference[] => {
    const { kind, key } = entry;
    const found = live.get(kind, key);
    if (!found?.id || !KINDS[kind].importId || KINDS[kind].aspect || !isManaged(declared, entry)) return [];
    if (
      isAdopted(expected.get(kind, key) ?? entry) ||
      stateIndex.attributesOf(entry) ||
      stateIndex.holding(live, found, 'nobody')
    )
      return [];
    return [{ type: 'changed', kind, key, attribute: 'id', declared: null, live: found.id }];
  });
}

/** What a restore could not bring back, and MAAS has now: a host has sent its hardware report, say. */
function foundAgain({ expected, live }: Comparison): Difference[] {
  return expected.entries().flatMap(({ kind, key, lost }): Difference[] => {
    const id = lost ? live.get(kind, key)?.id : undefined;
    return id === undefined
      ? []
      : [{ type: 'changed', kind, key, attribute: 'id', declared: null, live: id }];
  });
}

/** MAAS has no object for a deployment, so each is judged by the status of its machine. */
function deploymentDifferences({ expected, live, snapshot, stateIndex }: Comparison): Difference[] {
  const hosts = new Map([...live.all('machine'), ...live.all('vm')].map((host) => [host.id, host]));
  const implied = expected
    .all('machine')
    .flatMap((machine) => (machine.attrs.status === DEPLOYED ? [] : (deploymentOf(machine) ?? [])));
  const written = expected.all('deployment').filter((entry) => isManaged(expected, entry));
  return [...implied, ...written].flatMap((entry): Difference[] => {
    const subject = { kind: 'deployment', key: entry.key } as const;
    const id = stateIndex.idOf(entry) ?? entry.id;
    const host = id === undefined ? live.get('machine', entry.attrs.machine ?? '') : hosts.get(id);
    const status = host?.attrs.status;
    if (notCovered(snapshot, byIds([id])).length > 0) return [];
    // Without state, nothing says which machine was picked. A machine that is gone is a finding of its own.
    if (!host && (entry.attrs.machine !== undefined || (id === undefined && !stateIndex.hasState))) return [];
    if (status === DEPLOYED || status === 'Deploying') return [];
    if (id === undefined || !host) return [{ type: 'missing', ...subject }];
    return [{ type: 'changed', ...subject, attribute: 'status', declared: DEPLOYED, live: status }];
  });
}

/** The machine whose change of status would explain a difference. */
function hostBehind(
  { expected }: Comparison,
  { type, kind, key, attribute = '' }: Difference,
): string | undefined {
  if (type !== 'changed') return undefined;
  if (kind === 'machine' || kind === 'vm') {
    return ['os', 'kernel', 'ip'].includes(attribute) ? `${kind} ${key}` : undefined;
  }
  const link = kind === 'link' && attribute === 'ip' ? expected.get(kind, key) : undefined;
  return link && valueOf(link, 'mode') === 'auto' ? `machine ${expected.machineOf(link)?.key}` : undefined;
}

/** The attributes whose difference would explain this one. Those of the first release keep their own findings. */
function leadersOf({ kind, attribute = '' }: Difference): readonly string[] {
  const { follows = [], recordedSince = 1 } = KINDS[kind].fields[attribute] ?? {};
  return recordedSince > 1 ? follows : [];
}

function findingOf(comparison: Comparison, difference: Difference): Finding {
  const { expected, live, facts, stateIndex } = comparison;
  const { type, kind, key, attribute = null, declared = null, live: held = null } = difference;
  const shown = (value: unknown): unknown =>
    shownValue(expected.get(kind, key) ?? difference, attribute ?? '', value);
  const finding = { type, kind, key, attribute, declared: shown(declared), live: shown(held) };
  const statusType = /rescue/i.test(String(held))
    ? 'rescue'
    : declared === DEPLOYED && isReleased(held)
      ? 'released'
      : type;
  if (kind === 'deployment') {
    const entry = expected.get(kind, key) ?? { kind, key, attrs: {} };
    const cause = stateIndex.idOf(entry) !== undefined || isAdopted(entry) ? 'maas' : 'code';
    return type === 'missing'
      ? { ...finding, declared: DEPLOYED, cause }
      : { ...finding, type: statusType, cause };
  }
  if (attribute === 'layout') return { ...finding, cause: 'code' };
  const cause = causeOf(comparison, difference);
  const entry: Entry | undefined = (type === 'missing' ? expected : live).get(kind, key);
  if (type === 'changed' || !entry)
    return { ...finding, type: attribute === 'status' ? statusType : type, cause };
  if (type === 'missing') return { ...finding, declared: describe(entry), cause };
  if (entry.kind !== 'setting') return { ...finding, live: describe(entry), cause };
  // Every MAAS has the setting, so what is new is its value.
  const { name, value } = entry.attrs;
  return {
    ...finding,
    type: 'changed',
    attribute: 'value',
    declared: facts.settingDefaults.get(name),
    live: shownValue(entry, 'value', value),
    cause,
  };
}

/** Turns differences into findings. What merely follows from a change of status goes with that finding. */
export function explain(comparison: Comparison): Explained[] {
  const all = [
    ...reportedDifferences(comparison),
    ...notYetAdopted(comparison),
    ...foundAgain(comparison),
    ...deploymentDifferences(comparison),
    ...layoutDifferences(comparison),
  ];
  if (all.length === 0) return [];
  const groups = new Map(all.map((difference) => [difference, [difference]]));
  const statuses = new Map(
    all.filter(({ attribute }) => attribute === 'status').map((one) => [`${one.kind} ${one.key}`, one]),
  );
  const changes = new Map(all.map((one) => [`${refText(one)} ${one.attribute}`, one]));
  for (const difference of all) {
    const leader =
      statuses.get(hostBehind(comparison, difference) ?? '') ??
      leadersOf(difference)
        .map((name) => changes.get(`${refText(difference)} ${name}`))
        .find(Boolean);
    if (leader && groups.delete(difference)) groups.get(leader)?.push(difference);
  }
  return [...groups].map(([first, differences]) => {
    const plain = findingOf(comparison, first);
    const finding: Finding = awaitsRestore(comparison, first)
      ? { ...plain, cause: 'restore', remedy: wayBack(first) }
      : plain;
    const ignored = isIgnored(comparison.settings, { ...finding, attribute: finding.attribute ?? undefined });
    return { finding, differences, ignored };
  });
}
