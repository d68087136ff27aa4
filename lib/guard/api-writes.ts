import { isDeepStrictEqual } from 'node:util';
import type { Comparison } from '../engine/compare';
import type { AttributeEdit, WriteOperation } from '../engine/operations';
import { settingDefault } from '../maas';
import { canCreate, canUpdate } from '../maas/index';
import { HIDDEN, valueAt } from '../model/diff';
import { valueOf, type Entry } from '../model/entry';
import type { Aspect } from '../model/kind';
import { KINDS } from '../model/kinds/index';
import { isManaged } from '../model/management';
import { powerParameters, type PowerValue } from '../model/power';
import { isSecretRef } from '../model/secret';
import { withDescribedReasons } from './described';
import { display } from './display';
import { dhcpChanged, dhcpOff } from './network';
import type { ObjectChange } from './object-change';
import type { Outcome } from './outcome';
import { EDITABLE_WHILE, KEEP_IT } from './rule';
import { blocked, destructive, disruptive, verdict, type Edit, type Reason, type Verdict } from './verdict';

function cannot({ expected }: Comparison, entry: Entry, attribute?: string): Reason {
  const { aspect } = KINDS[entry.kind];
  const what = attribute === undefined ? 'make it' : `change ${attribute}`;
  if (aspect && !expected.machineOf(entry)?.attrs.manage?.includes(aspect)) {
    return blocked('only-recorded', `it is only recorded, so apply does not ${what}`, {
      attribute,
      remedy: `do it in MAAS and run maastf pull, or give a machine that is not in use manage: [${aspect}]`,
    });
  }
  return blocked('only-recorded', `neither the provider nor apply can ${what}`, {
    attribute,
    remedy: 'undo the edit; once MAAS has the new value, maastf pull records it',
  });
}

function powerOf(entry: Entry | undefined): Record<string, PowerValue> {
  return entry?.kind === 'machine' && entry.attrs.power ? powerParameters(entry.attrs.power) : {};
}

function secretReasons({ live, facts }: Comparison, entry: Entry, { attribute }: AttributeEdit): Reason[] {
  const isWhole = attribute === 'power.type';
  const held = powerOf(live.get(entry.kind, entry.key));
  return Object.entries(isWhole ? powerOf(entry) : { [attribute]: valueAt(entry, attribute) }).flatMap(
    ([name, value]) => {
      if (!isSecretRef(value)) return [];
      const [ours, theirs] = [facts.savedSecrets?.get(value.variable), held[name]];
      if (ours === undefined) {
        return blocked('no-secret', `the variable ${value.variable} has no value`, {
          attribute,
          remedy: `set TF_VAR_${value.variable}`,
        });
      }
      return isWhole && isSecretRef(theirs) && facts.secrets.get(theirs.variable) !== ours
        ? disruptive('stale-power', `also overwrites ${name}, which MAAS holds with another value`, {
            attribute,
          })
        : [];
    },
  );
}

/** MAAS may have the only copy of a BMC's password, and drops it with the driver. */
function erasedSecrets({ live, facts }: Comparison, entry: Entry, { attribute }: AttributeEdit): Reason[] {
  if (attribute !== 'power.type') return [];
  const kept = powerOf(entry);
  const atHand = new Set<string | undefined>(facts.savedSecrets?.values());
  return Object.entries(powerOf(live.get(entry.kind, entry.key)))
    .filter(([name]) => !kept[name])
    .filter(([, value]) => isSecretRef(value) && !atHand.has(facts.secrets.get(value.variable)))
    .map(([name]) =>
      destructive('secret-lost', `erases ${name} in MAAS, and the project has no copy of it`, {
        attribute,
        remedy: 'put it back in the code, or give its variable the value that MAAS has',
      }),
    );
}

/** A host that this run makes is Ready by the time of the write. */
function ofPart({ expected, live }: Comparison, entry: Entry, aspect: Aspect, attribute: string): Reason[] {
  const { hostname, status = 'Ready' } =
    live.get('machine', expected.machineOf(entry)?.key ?? '')?.attrs ?? {};
  if (EDITABLE_WHILE[aspect === 'storage' ? aspect : 'interfaces'].includes(status)) return [];
  const remedy = 'undo the edit, or release the machine first';
  return [
    blocked('wrong-status', `MAAS refuses or drops this while ${hostname} is ${status}`, {
      attribute,
      remedy,
    }),
  ];
}

/** What OpenTofu's part of the run does to a machine. */
export interface HostAfterRun {
  readonly isDeployed: boolean;
  readonly isReleased: boolean;
}

const CLEARED_BY_RELEASE = ['annotations', 'hardwareSync'];

function reasonsFor(
  comparison: Comparison,
  { entry, attributes }: WriteOperation,
  edit: AttributeEdit,
  afterRun: HostAfterRun,
): Reason[] {
  const { attribute, to, cause } = edit;
  const { kind, key } = entry;
  const { aspect } = KINDS[kind];
  if (!canUpdate(kind, attribute) || (aspect && !isManaged(comparison.expected, entry)))
    return [cannot(comparison, entry, attribute)];
  if (aspect) return ofPart(comparison, entry, aspect, attribute);
  const host = kind === 'machine' || kind === 'vm' ? comparison.live.get(kind, key)?.attrs : undefined;
  const staysLocked = host?.locked && !attributes.some((other) => other.attribute === 'locked');
  const reasons = [
    cause !== 'code' &&
      disruptive(
        'undoes-edit',
        `${attribute} ${cause === 'both' ? 'was' : 'may have been'} changed in MAAS, and this overwrites it`,
        {
          attribute,
          remedy: "keep MAAS's value with maastf pull",
        },
      ),
    staysLocked &&
      attribute !== 'tags' &&
      blocked('locked', `${host.hostname} is locked, so MAAS refuses this`, {
        attribute,
        remedy: 'unlock it, with locked: false',
      }),
    attribute === 'locked' &&
      to === true &&
      !afterRun.isDeployed &&
      blocked('wrong-status', 'MAAS locks only a Deployed machine', {
        attribute,
        remedy: 'leave locked out',
      }),
    afterRun.isReleased &&
      CLEARED_BY_RELEASE.includes(attribute) &&
      to !== false &&
      !isDeepStrictEqual(to, {}) &&
      blocked('dropped', `this run releases ${key}, which clears ${attribute}`, {
        attribute,
        remedy: `leave ${attribute} as it is until the host is deployed again`,
      }),
  ];
  return [
    ...reasons.filter((reason) => !!reason),
    ...secretReasons(comparison, entry, edit),
    ...erasedSecrets(comparison, entry, edit),
  ];
}

function resetReasons({ snapshot }: Comparison, { attrs: { name } }: Entry<'setting'>): Reason[] {
  const { version } = snapshot.version;
  if (settingDefault(version, name) !== undefined) {
    return [disruptive('setting-reset', `sets ${name} back to MAAS's default`, { remedy: KEEP_IT })];
  }
  return [blocked('no-default', `${name} has no known default in MAAS ${version}`, { remedy: KEEP_IT })];
}

/** No delete is safe: that the code has dropped an object is known only from the baseline. */
function deleteReasons(comparison: Comparison, found: Entry): Reason[] {
  if (found.kind === 'setting') return resetReasons(comparison, found);
  const { removal } = KINDS[found.kind];
  const isDhcpOn = found.kind === 'dhcp' && valueOf(found, 'enabled') === true;
  return [
    isDhcpOn
      ? dhcpOff(`VLAN ${found.key}`)
      : disruptive('deleted', removal.by === 'hosts' ? removal.how : 'deletes it from MAAS', {
          remedy: KEEP_IT,
        }),
  ];
}

/** What holds for the object as a whole. */
function objectReasons(comparison: Comparison, { entry, action }: WriteOperation): Reason[] {
  const { kind, key } = entry;
  const { live } = comparison;
  if (action === 'delete') return deleteReasons(comparison, entry);
  if (action === 'create' && (KINDS[kind].aspect || !canCreate(kind))) return [cannot(comparison, entry)];
  if (kind !== 'dhcp') return [];
  const wasOn = live.get(kind, key)?.attrs.enabled !== false;
  return [
    valueOf(entry, 'enabled') === false && wasOn
      ? dhcpOff(`VLAN ${key}`, 'enabled')
      : dhcpChanged(`VLAN ${key}`),
  ];
}

function shownEdit({ attribute, from, to }: AttributeEdit): Edit {
  const [before, after] = [from, to].map((value) => display(attribute, value));
  return before && after && from !== HIDDEN && to !== HIDDEN
    ? { attribute, from: before, to: after }
    : { attribute };
}

/** Rates a write through the API. */
export function judgeWrite(
  comparison: Comparison,
  edit: WriteOperation,
  change: ObjectChange,
  outcome: Outcome,
  afterRun: HostAfterRun,
): Verdict {
  const own = [
    ...objectReasons(comparison, edit),
    ...edit.attributes.flatMap((one) => reasonsFor(comparison, edit, one, afterRun)),
  ];
  return verdict({
    address: change.address,
    action: edit.action,
    via: 'api',
    reasons: withDescribedReasons(own, change, outcome),
    edits: edit.attributes.map(shownEdit),
    kind: edit.entry.kind,
    key: edit.entry.key,
  });
}
