import { textOf, type PlannedChange } from '../engine/planned-change';
import { some } from '../model/some';
import type { Machine, Nic, Node } from './maas-index';
import {
  EDITABLE_WHILE,
  KEEP_IT,
  ownerOf,
  plain,
  STAYS_RECORDED,
  untags,
  whileIn,
  type Judge,
  type Rule,
  type RuleContext,
  type Rules,
} from './rule';
import { blocked, destructive, disruptive, type Reason } from './verdict';

const EDITABLE = EDITABLE_WHILE.interfaces;
const LINK = 'maas_network_interface_link';

/** The provider takes a NIC's MAC, name or id. */
function nicOf(machine: Machine | undefined, spelling: string): Nic | undefined {
  return machine?.interface_set.find(({ id, name, mac_address: mac }) =>
    [String(id), name, mac].includes(spelling),
  );
}

/** What is lost when a NIC's links are all removed to make way for one. */
export function lostLinks(
  machine: Machine,
  nic: string,
  subnet: unknown,
  ip: unknown,
  context: RuleContext,
): Reason[] {
  const found = nicOf(machine, nic);
  return (found?.links ?? []).flatMap((link) => {
    if (!link.subnet || link.mode === 'link_up' || context.deletes(LINK, link.id)) return [];
    const isSameSubnet = [link.subnet.cidr, String(link.subnet.id)].includes(textOf(subnet));
    if (isSameSubnet && (link.mode !== 'static' || link.ip_address === ip)) return [];
    const harm = link.mode === 'static' ? destructive : disruptive;
    const what = link.ip_address ?? link.subnet.cidr;
    return harm('wipes-links', `removes ${what} from ${found?.name} of ${machine.hostname}`, {
      remedy: 'the provider keeps one link to a NIC: add further ones in MAAS, then run maastf pull',
    });
  });
}

const updateNic: Judge = whileIn([...EDITABLE, 'Deployed'], ({ changed }, machine, context) => {
  const dropped = changed.filter((name) => name !== 'name' && name !== 'mac_address');
  if (context.statusOf(machine) !== 'Deployed') return [];
  return [
    dropped.length > 0
      ? blocked(
          'dropped',
          `MAAS accepts ${some(dropped)} and drops it while ${machine.hostname} is Deployed`,
          {
            attribute: dropped[0],
            remedy: 'undo the edit, or release the machine first',
          },
        )
      : disruptive('nic-renamed', `MAAS would no longer describe the NIC as ${machine.hostname} has it`),
  ];
});

const deleteNic: Judge = whileIn(EDITABLE, ({ id = '' }, machine, context) => {
  const nic = nicOf(machine, id);
  const kept = (nic?.links ?? []).filter((link) => link.ip_address && !context.deletes(LINK, link.id));
  const addresses = some(kept.map((link) => textOf(link.ip_address)));
  return [
    kept.length > 0
      ? destructive('wipes-links', `takes ${addresses} from ${machine.hostname}`, { remedy: KEEP_IT })
      : nic?.type === 'physical' &&
        disruptive('nic-deleted', `disconnects ${nic.name} of ${machine.hostname}, ${STAYS_RECORDED}`, {
          remedy: KEEP_IT,
        }),
  ];
});

const createLink: Judge = (change, context) => {
  const placeOf = (link: PlannedChange): string | undefined => {
    const { machine, device, network_interface: spelling } = link.after;
    if (link.type !== LINK || !(machine ?? device) || !spelling) return undefined;
    const owner = ownerOf(link, context.live);
    return `${owner?.system_id ?? machine ?? device} ${nicOf(owner, textOf(spelling))?.id ?? spelling}`;
  };
  const others = context
    .where('link', placeOf, placeOf(change) ?? '')
    .filter((link) => link.address !== change.address);
  const wiped = whileIn(EDITABLE, ({ after }, machine) =>
    lostLinks(machine, textOf(after.network_interface), after.subnet, after.ip_address, context),
  );
  const holder = context.live.nodeWithIp(textOf(change.after.ip_address));
  const isFreed = ({ system_id: id, interface_set: nics = [] }: Node): boolean =>
    ['maas_machine', 'maas_instance', 'maas_device'].some((type) => context.deletes(type, id)) ||
    nics.some(({ links = [] }) =>
      links.some((link) => link.ip_address === change.after.ip_address && context.deletes(LINK, link.id)),
    );
  return [
    ...wiped(change, context),
    others.length > 0 &&
      blocked('wipes-links', `${others[0].address} is on the same NIC, and each link removes the other`, {
        remedy: 'manage one link, and mark the rest existing: true',
      }),
    change.after.device != null && disruptive('wipes-links', "removes the other links of the device's NIC"),

    holder !== undefined &&
      holder.system_id !== (ownerOf(change, context.live)?.system_id ?? change.after.device) &&
      (isFreed(holder) ? disruptive : blocked)('address-in-use', `${holder.hostname} has this address`, {
        attribute: 'ip_address',
        remedy: 'choose another, or free it first',
      }),
  ];
};

const nic: Rule = { create: whileIn(EDITABLE), update: updateNic, delete: deleteNic, machine: ownerOf };

export const interfaceRules: Rules = {
  maas_network_interface_physical: nic,
  maas_network_interface_bond: nic,
  maas_network_interface_bridge: nic,
  maas_network_interface_vlan: nic,
  [LINK]: { create: createLink, update: whileIn(EDITABLE), delete: whileIn(EDITABLE), machine: ownerOf },
  // Tags have their own API calls, which work in any status.
  maas_network_interface_tag: {
    create: plain,
    update: plain,
    delete: untags,
    machine: ownerOf,
    onlyLabels: true,
  },
};
