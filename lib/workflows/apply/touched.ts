// What the reads after the first one must fetch again.
import type { Comparison } from '../../engine/compare';
import type { Rereads } from '../../engine/session';
import { byIds, byMarks, hostOf } from '../../engine/unread';
import type { Verdict } from '../../guard';
import { ALL_MACHINES, dependentMachines, isMember, type MachineFilter } from '../../maas';
import { bmcAddress } from '../../model/bmc';
import type { Entry } from '../../model/entry';
import { groupBy } from '../../model/group-by';
import type { KindName } from '../../model/kind';
import { kindOfResourceType } from '../../model/kinds';
import { becomesDefaultDomain } from './default-domain';
import type { PlannedStack } from './operations';

/** By kind: the attributes whose change shows in MAAS's replies about the machines that refer to the object. */
const SHOWN_IN_MACHINES: Partial<Record<KindName, readonly string[]>> = {
  zone: ['name'],
  pool: ['name'],
  domain: ['name'],
  tag: ['name', 'definition', 'machines'],
  subnet: ['cidr', 'vlan', 'fabric'],
  vlan: ['vid', 'mtu', 'fabric'],
  fabric: [],
};

/** A change to one of these kinds changes a setting, or is rated by one. */
const TIED_TO_SETTINGS: readonly KindName[] = [
  'setting',
  'deployment',
  'repository',
  'bootSource',
  'bootSelection',
];

/** A resource that the app declares by itself has no kind but that of its type. */
const kindOf = ({ kind, address }: Verdict): KindName | undefined =>
  kind ?? kindOfResourceType(/\bmaas_\w+(?=\.)/.exec(address)?.[0] ?? '');

/** The machines whose replies change along with an object that is no host. */
function followers(comparison: Comparison, change: Verdict): MachineFilter[] {
  const { expected, live, snapshot } = comparison;
  const { key = '', action, edits } = change;
  const kind = kindOf(change);
  if (kind === undefined) return [];
  // MAAS enlists and deletes the VMs of a VM host with it.
  if (kind === 'vmHost') return action === 'update' ? [] : [ALL_MACHINES];
  // MAAS moves idle hosts into a new default domain.
  if (becomesDefaultDomain(comparison, { kind, key })) return [ALL_MACHINES];
  const shown = SHOWN_IN_MACHINES[kind];
  if (!shown || (action === 'update' && !edits.some(({ attribute }) => shown.includes(attribute)))) return [];
  const [wanted, found]: (Entry | undefined)[] = [expected.get(kind, key), live.get(kind, key)];
  if (!wanted && !found) return action === 'create' && kind !== 'tag' ? [] : [ALL_MACHINES];
  const filters = found ? dependentMachines(found, snapshot) : [];
  const members = snapshot.machines.filter((machine) => filters.some((filter) => isMember(machine, filter)));
  const gainsMembers = wanted?.kind === 'tag' && (wanted.attrs.definition || wanted.attrs.exclusive);
  return [
    ...byIds(members.map(({ system_id }) => system_id)),
    ...(gainsMembers ? dependentMachines(wanted, snapshot) : []),
  ];
}

/** What carrying out these changes can alter of the machines and the settings. */
export function touchedBy(
  comparison: Comparison,
  changes: readonly Verdict[],
  planned: readonly PlannedStack[],
): Rereads {
  const { expected, live, snapshot } = comparison;
  const idOfName = new Map(snapshot.machines.map(({ hostname, system_id }) => [hostname, system_id]));
  const bmcOf = (id: string): string => bmcAddress(String(snapshot.power[id]?.power_address ?? ''));
  const byBmc = groupBy([...idOfName.values()].filter(bmcOf), bmcOf);

  const ownHost = ({ kind, key, machine, edits, action }: Verdict): MachineFilter[] => {
    const ref = kind && key !== undefined ? { kind, key } : undefined;
    const id = (ref && hostOf(live, ref)?.id) ?? idOfName.get(machine?.hostname ?? '');
    // MAAS keeps one BMC for all hosts on a PDU or chassis.
    const isPowerEdit = edits.some(({ attribute }) => attribute.startsWith('power'));
    const known = id === undefined ? [] : byIds([id, ...((isPowerEdit && byBmc.get(bmcOf(id))) || [])]);
    if (id !== undefined && action !== 'replace') return known;
    const wanted = ref && hostOf(expected, ref);
    const marks = wanted
      ? byMarks(wanted)
      : machine
        ? [{ by: 'hostname', value: machine.hostname } as const]
        : [];
    return wanted && marks.length === 0 ? [ALL_MACHINES] : [...known, ...marks];
  };
  const writes = changes.filter(({ action }) => !['import', 'move', 'forget'].includes(action));
  const chosen = planned.flatMap(({ arrangement }) => [...arrangement.chosen.values()].map(({ id }) => id));
  return {
    machines: [
      ...writes.flatMap((change) => [...ownHost(change), ...followers(comparison, change)]),
      ...byIds(chosen),
    ],
    keepsSettings: !writes.some((change) => TIED_TO_SETTINGS.includes(kindOf(change) as KindName)),
  };
}
