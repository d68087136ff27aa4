// What a reinstall puts on one host.
import type { Comparison } from '../../engine/compare';
import { fitLayout } from '../../engine/layouts';
import type { AutomaticAddress, Installation, LifecycleDebt } from '../../engine/lifecycle-operations';
import { hostsAwaitingLayout } from '../../engine/restore/lay-out';
import { userDataOf } from '../../inventory/user-data';
import type { RawMachine } from '../../maas';
import type { Entry } from '../../model/entry';
import { hostLayoutOf, type HostLayout } from '../../model/host-layout';
import { isManaged } from '../../model/management';
import { UserError } from '../../model/problem';
import { deploymentsOn, type Chosen } from './hosts';

/** The deployment that says what to install on a host. One that the code gives none has no attributes. */
export function deploymentFor(comparison: Comparison, { host, machine }: Chosen): Entry<'deployment'> {
  const own = {
    kind: 'deployment',
    key: host.key,
    attrs: { machine: host.key, ...machine.attrs.deploy },
  } as const;
  return deploymentsOn(comparison, host)[0] ?? own;
}

/** The automatic addresses to keep. A link that OpenTofu manages must stay automatic, as the code says. */
function automaticAddresses({ declared, live }: Comparison, raw: RawMachine): AutomaticAddress[] {
  const gateways = Object.values(raw.default_gateways ?? {}).map((gateway) => gateway?.link_id);
  const isOurs = (id: number): boolean =>
    declared
      .all('link')
      .some((link) => live.get('link', link.key)?.id === String(id) && isManaged(declared, link));
  return (raw.interface_set ?? []).flatMap(({ name, links = [] }) =>
    links.flatMap(({ id, mode, subnet, ip_address: ip }) =>
      mode === 'auto' && ip && subnet && !isOurs(id)
        ? { nic: name, subnetId: subnet.id, ip, isGateway: gateways.includes(id) }
        : [],
    ),
  );
}

/** What MAAS forgets of a host when it releases it. */
export function whatItWas(comparison: Comparison, raw: RawMachine): NonNullable<LifecycleDebt['was']> {
  const hasDisks = Boolean(raw.physicalblockdevice_set?.length);
  return {
    os: raw.distro_series ? `${raw.osystem}/${raw.distro_series}` : undefined,
    // MAAS counts every host whose disks it does not know as ephemeral.
    ephemeral: hasDisks && Reflect.get(raw, 'ephemeral_deploy') === true,
    hardwareSync: Reflect.get(raw, 'enable_hw_sync') === true,
    addresses: automaticAddresses(comparison, raw),
  };
}

function hasRoot({
  physicalblockdevice_set: physical = [],
  virtualblockdevice_set: virtual = [],
}: RawMachine): boolean {
  return [...physical, ...virtual]
    .flatMap((disk) => [disk, ...(disk.partitions ?? [])])
    .some(({ filesystem }) => filesystem?.mount_point === '/');
}

/** The host's layout. Without one for its storage, a host that was restored, or has no root, gets that of its record. */
function layoutFor(comparison: Comparison, { machine }: Chosen, raw: RawMachine): HostLayout | undefined {
  const fit = fitLayout(comparison, machine, raw);
  const layout = fit && 'layout' in fit ? fit.layout : undefined;
  if (layout?.storage || (hasRoot(raw) && !hostsAwaitingLayout(comparison).has(machine.key))) return layout;
  const { storage } = hostLayoutOf(comparison.expected.family(machine));
  return storage ? { ...layout, storage } : layout;
}

export const isSameSeries = (a = '', b = ''): boolean => a.split('/').at(-1) === b.split('/').at(-1);

/** `series` is that of `--series`, and `was` is from before the host was released. */
export function installationOf(
  comparison: Comparison,
  chosen: Chosen,
  raw: RawMachine,
  { series, was }: Pick<LifecycleDebt, 'series' | 'was'>,
): Installation {
  const { project, declared, locate } = comparison;
  const deployment = deploymentFor(comparison, chosen);
  const { attrs } = deployment;
  let userData: string | undefined;
  try {
    userData = userDataOf(project.dir, declared, deployment);
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.problems.map(locate)) : error;
  }
  const form = {
    distro_series: series ?? attrs.series ?? was?.os,
    // A kernel belongs to a release.
    hwe_kernel: series === undefined || isSameSeries(series, attrs.series) ? attrs.kernel : undefined,
    user_data: userData && Buffer.from(userData).toString('base64'),
    ephemeral_deploy: (attrs.ephemeral ?? was?.ephemeral) || undefined,
    enable_hw_sync: (attrs.hardwareSync ?? was?.hardwareSync) || undefined,
    comment: 'maastf reinstall',
  };
  return {
    ...chosen.host,
    form,
    layout: layoutFor(comparison, chosen, raw),
    addresses: was?.addresses ?? [],
  };
}
