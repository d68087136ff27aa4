import { listOf, textOf, type PlannedChange } from '../engine/planned-change';
import { some } from '../model/some';
import type { MaasIndex, Machine } from './maas-index';
import { KEEP_IT, plain, type Judge, type Rule, type Rules } from './rule';
import { checkName } from './stale';
import { blocked, destructive, disruptive, type Reason } from './verdict';

const hostnames = (machines: readonly Machine[]): string => some(machines.map(({ hostname }) => hostname));
const membersOf = (tag: unknown, live: MaasIndex): Machine[] => live.machinesIn('tag', textOf(tag));

/** With a list of machines, any write to a tag makes that list its members. */
const writeTag: Judge = (change, { live, repairs }) => {
  const { before, after, changed, unknown } = change;
  const isPending = unknown.includes('machines');
  const listed = (side: PlannedChange['before']): Set<Machine | undefined> =>
    new Set(listOf(side.machines).map((spelling) => live.machine(textOf(spelling))));
  const [held, wanted] = [listed(before), listed(after)];
  const sendsList =
    (wanted.size > 0 || isPending) && !(repairs.covers(change.address) && !changed.includes('machines'));
  const members = sendsList || changed.includes('definition') ? membersOf(after.name, live) : [];
  // A machine that the code itself dropped from the list is meant to go.
  const untagged = members.filter((machine) => sendsList && !wanted.has(machine) && !held.has(machine));
  const retagged = [...held].filter(
    (machine): machine is Machine =>
      sendsList && !!machine && wanted.has(machine) && !machine.tag_names.includes(textOf(after.name)),
  );
  const advice = { attribute: 'machines', remedy: 'bring the list up to date, or leave machines out' };
  return [
    untagged.length > 0 && disruptive('untags-others', `takes the tag from ${hostnames(untagged)}`, advice),
    retagged.length > 0 &&
      disruptive('stale-value', `tags ${hostnames(retagged)} again, against MAAS`, advice),
    changed.includes('definition') &&
      members.length > 0 &&
      disruptive('tag-redefined', `MAAS chooses its members anew, and may untag ${hostnames(members)}`, {
        attribute: 'definition',
      }),
  ];
};

function grouping(
  attribute: 'pool' | 'zone',
  all: (live: MaasIndex) => MaasIndex['snapshot']['zones'],
): Rule {
  return {
    create: plain,
    update: plain,
    delete: ({ before }, context) => {
      const leaves = ({ system_id: id }: Machine): boolean =>
        context.holding('maas_machine', id).some(({ changed }) => changed.includes(attribute));
      const members = context.live
        .machinesIn(attribute, textOf(before.name))
        .filter((machine) => !leaves(machine));
      const message = `deletes the ${attribute} that holds ${hostnames(members)}`;
      return [members.length > 0 && destructive('in-use', message, { remedy: KEEP_IT })];
    },
    names: ['machine', 'vm'],
    identity: (change, { live }) => checkName(change, all(live)),
  };
}

const always =
  (reason: Reason): Judge =>
  () => [reason];
const gone = (harm: typeof disruptive, message: string): Judge =>
  always(harm('in-use', message, { remedy: KEEP_IT }));
const changesImages = always(
  disruptive('images-changed', 'changes the images that every machine boots and installs'),
);

const THROUGH_API = 'give it existing: true, and have the API write it with maastf apply --push KEY';

/** The provider writes over the one source that MAAS has, and cannot send a keyring's content. */
const writeBootSource: Judge = (change, context) => {
  const { length } = context.live.snapshot.bootSources;
  const obstacle =
    length !== 1 ? `MAAS has ${length} boot sources` : change.after.keyring_data && 'it has keyringData';
  const isOneOfSeveral =
    context.ofType(change.type).length > 1 || (context.outcome?.expected?.all('bootSource').length ?? 0) > 1;
  if (!obstacle && change.action !== 'update' && isOneOfSeveral) {
    const message = 'the provider would write it over the one boot source that MAAS has';
    return [blocked('provider-fails', message, { remedy: THROUGH_API })];
  }
  if (!obstacle) return change.action === 'update' ? [] : changesImages(change, context);
  return [
    blocked('provider-fails', `the provider fails on it, because ${obstacle}`, { remedy: THROUGH_API }),
  ];
};

/** The provider never creates a selection of the release that MAAS commissions with. It expects to find one. */
const createSelection: Judge = ({ after }, { live: { snapshot } }) => {
  const isSame = ({ os, release }: { os?: unknown; release?: unknown }): boolean =>
    os === 'ubuntu' && release === snapshot.settings.get('commissioning_distro_series');
  const held = snapshot.selections.get(String(after.boot_source));
  const message = 'the provider cannot create a selection of the commissioning release';
  return [
    isSame(after) &&
      held?.some(isSame) === false &&
      blocked('provider-fails', message, { remedy: THROUGH_API }),
  ];
};

export const organisationRules: Rules = {
  maas_tag: {
    covers: ['machines'],
    names: ['machine', 'vm'],
    create: writeTag,
    update: writeTag,
    delete: ({ id, action, address, after }, { live, repairs }) => {
      const members = membersOf(id, live);
      // The new tag would start without members, although the code still gives it some.
      if (action === 'replace' && members.length > 0 && !after.definition && repairs.covers(address)) {
        const remedy = 'rename the tag in MAAS, which keeps its members, and run maastf pull';
        return [
          blocked(
            'tag-renamed',
            `the provider renames a tag by deleting it, also from ${hostnames(members)}`,
            { attribute: 'name', remedy },
          ),
        ];
      }
      const message = `takes the tag from ${hostnames(members)}`;
      return [members.length > 0 && destructive('tag-deleted', message, { remedy: KEEP_IT })];
    },
  },
  maas_zone: grouping('zone', (live) => live.snapshot.zones),
  maas_resource_pool: grouping('pool', (live) => live.snapshot.pools),
  maas_user: { create: plain, update: plain, delete: gone(destructive, 'deletes the user, with its keys') },
  maas_ssh_keys: {
    create: plain,
    update: plain,
    delete: gone(disruptive, 'new deployments no longer get these keys'),
  },
  maas_configuration: { create: plain, update: plain, delete: plain, deleteOnlyForgets: true },
  maas_package_repository: {
    create: plain,
    update: plain,
    delete: gone(disruptive, 'new deployments no longer get it'),
  },
  maas_node_script: {
    covers:
      `apply_configured_networking description destructive for_hardware hardware_type may_reboot name packages
      parallel parameters recommission results script_type tags timeout title`.split(/\s+/),
    create: plain,
    update: plain,
    delete: gone(destructive, 'deletes the script with its results'),
  },
  maas_boot_source: {
    covers: ['created', 'updated'],
    create: writeBootSource,
    update: writeBootSource,
    delete: gone(destructive, 'points MAAS back at images.maas.io'),
  },
  maas_boot_source_selection: {
    create: createSelection,
    update: plain,
    delete: gone(destructive, 'removes the images of this release'),
  },
};
