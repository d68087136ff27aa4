import { bmcOf, isChassis, isSameSwitch, switchOf } from '../model/bmc';
import { groupBy } from '../model/group-by';
import { isSecretParameter, type PowerSettings } from '../model/power';
import { some } from '../model/some';
import { textOf } from '../engine/planned-change';
import { named } from './maas-index';
import { powerAfter, type ObjectChange } from './object-change';
import type { Outcome } from './outcome';
import { blocked, safe, type Reason } from './verdict';

/** A host's power settings before and after the plan. A new host has none before, and a deleted one none after. */
interface Powered {
  readonly id: string;
  readonly name: string;
  readonly before?: PowerSettings;
  readonly after?: PowerSettings;
}

const powerOf = ({ wanted, action, attributes }: ObjectChange): PowerSettings | undefined =>
  wanted?.kind === 'machine' && (action !== 'update' || attributes.includes('power'))
    ? wanted.attrs.power
    : undefined;

const idOf = ({ found, address }: ObjectChange): string => found?.id ?? address;

function poweredHosts({ maas, changes }: Outcome): Powered[] {
  const ofHosts = changes.filter(({ kind }) => kind === 'machine' || kind === 'vm');
  const changesOf = groupBy(ofHosts, idOf);
  const existing = maas.snapshot.machines.map((machine): Powered => {
    const held = Object.entries(maas.power(machine.system_id)).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(String) : textOf(value),
    ]);
    const before = powerAfter(
      { type: '' },
      machine.power_type || 'manual',
      Object.fromEntries(held) as Record<string, unknown>,
    );
    const own = changesOf.get(machine.system_id) ?? [];
    const after = own.some(({ action }) => action === 'delete')
      ? undefined
      : (own.map(powerOf).find(Boolean) ?? before);
    return { id: machine.system_id, name: named(machine), before, after };
  });
  const made = ofHosts.filter(({ action }) => action === 'create');
  return [
    ...existing,
    ...made.map((change) => ({ id: idOf(change), name: change.address, after: powerOf(change) })),
  ];
}

/** Rates new power settings by the other hosts that have, or would have, the same BMC, PDU or chassis. */
export function powerReasons(change: ObjectChange, outcome: Outcome): Reason[] {
  const after = powerOf(change);
  if (!after || after.type === 'manual') return [];
  const { byId, byBmc, bySwitch } = outcome.once('power', () => {
    const hosts = poweredHosts(outcome);
    return {
      byId: new Map(hosts.map((host) => [host.id, host])),
      byBmc: groupBy(hosts, (host) => host.before && host.after && bmcOf(host.before, 'withoutSecrets')),
      bySwitch: groupBy(hosts, (host) => host.after && switchOf(host.after)),
    };
  });
  const id = idOf(change);
  const before = change.action === 'update' ? byId.get(id)?.before : undefined;
  const addresses = [after, before ?? after].map(({ address }) =>
    typeof address === 'string' ? address : '',
  );
  outcome.maas.need(addresses.map((value) => ({ by: 'bmc', value })));
  const others = (hosts: readonly Powered[] = []): Powered[] => hosts.filter((host) => host.id !== id);
  const names = (hosts: readonly Powered[]): string => some(hosts.map(({ name }) => name));
  const attribute = 'power';

  const target = switchOf(after);
  const rivals = target && !(before && isSameSwitch(before, after)) ? others(bySwitch.get(target)) : [];
  if (rivals.length > 0) {
    const message = `${names(rivals)} has this BMC or outlet, so switching one host would hit the other`;
    return [blocked('bmc-taken', message, { attribute, remedy: 'give each host its own' })];
  }

  const keepsDriver = before?.type === after.type;
  const isOtherBmc = !before || bmcOf(before, 'withoutSecrets') !== bmcOf(after, 'withoutSecrets');
  const holders = isOtherBmc ? others(byBmc.get(bmcOf(after, 'withoutSecrets'))) : [];
  // MAAS finds a BMC to join only by settings without a secret, and otherwise tries to store a second one.
  const joins = keepsDriver ? !Object.keys(outcome.maas.power(id)).some(isSecretParameter) : isChassis(after);
  if (holders.length > 0 && !joins) {
    const remedy = 'apply in two steps: give this host manual power first';
    return [
      blocked('bmc-taken', `MAAS refuses these settings while ${names(holders)} has them`, {
        attribute,
        remedy,
      }),
    ];
  }

  if (!keepsDriver || bmcOf(before, 'withSecrets') === bmcOf(after, 'withSecrets')) return [];
  const sharers = others(byBmc.get(bmcOf(before, 'withoutSecrets'))).filter(
    (host) => host.after?.type === after.type,
  );
  const dragged = sharers.filter(
    (host) => host.after && bmcOf(host.after, 'withSecrets') !== bmcOf(after, 'withSecrets'),
  );
  if (dragged.length > 0) {
    const message = `MAAS keeps one BMC for all hosts on a PDU or chassis, so this would change ${names(dragged)} too`;
    const remedy = 'give them all the same edit; to move this host alone, apply manual power for it first';
    return [blocked('shared-bmc', message, { attribute, remedy })];
  }
  const note = `it shares its PDU or chassis with ${names(sharers)}, for which the plan has the same edit`;
  return sharers.length > 0 ? [safe('shared-bmc', note, { attribute })] : [];
}
