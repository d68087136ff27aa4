import { setGroupSeries } from '../../inventory/group-series';
import { deleteObject, layOut, type MaasClient, type RawMachine } from '../../maas';
import type { Entry } from '../../model/entry';
import { DEPLOYED } from '../../model/management';
import { UserError } from '../../model/problem';
import type { Run } from '../execute';
import {
  debtAt,
  debtsOf,
  factsDebt,
  hasReached,
  type AutomaticAddress,
  type CloseOperation,
  type DeleteOperation,
  type GroupSeriesOperation,
  type Host,
  type Installation,
  type InstallOperation,
  type ReleaseOperation,
  type Stage,
} from '../lifecycle-operations';
import { beforeWritingMaas } from './api';
import { addFiles } from './files';
import { refuseUnless, waitForHosts } from './hosts';

/** A host that was never commissioned is New after a release. */
export const FREE = ['Ready', 'New'];

const reached = ({ journal }: Run, host: Host, stage: Stage): boolean =>
  hasReached(debtsOf(journal, host), stage);

/** Waits until none of the hosts is busy, and gives each with MAAS's reply. */
async function settled<H extends Host>({ session }: Run, hosts: readonly H[]): Promise<[H, RawMachine][]> {
  if (hosts.length === 0) return [];
  const machines = await waitForHosts(
    session,
    hosts.map(({ id }) => id),
  );
  return hosts.map((host) => {
    const raw = machines.find(({ system_id }) => system_id === host.id);
    if (raw) return [host, raw];
    throw new UserError({ message: `MAAS no longer has ${host.hostname}`, remedy: 'run maastf drift' });
  });
}

async function act(run: Run, { id }: Host, action: string, form = {}): Promise<void> {
  run.session.options.signal?.throwIfAborted();
  beforeWritingMaas(run);
  await run.session.client.send('POST', `machines/${id}/?op=${action}`, form);
}

export async function release(run: Run, { hosts, erase }: ReleaseOperation): Promise<void> {
  const { session, journal } = run;
  const releasing: Host[] = [];
  for (const [host, raw] of await settled(run, hosts)) {
    const status = raw.status_name;
    const isRoll = host.task === 'reinstall';
    if (isRoll && reached(run, host, 'installing') && status === DEPLOYED) continue;
    // A roll takes hours, in which somebody may have put a waiting host to another use.
    if (isRoll && !reached(run, host, 'releasing')) await refuseUnless(session, [raw], [DEPLOYED, 'Ready']);
    releasing.push(host);
    const needsErase = erase && !reached(run, host, 'releasing');
    if (FREE.includes(status) && !needsErase) continue;
    if (status === 'Ready') {
      // MAAS erases only what it releases, and releases only what somebody holds.
      journal.add([debtAt(host, 'waiting')]);
      beforeWritingMaas(run);
      await session.client.send('POST', 'machines/?op=allocate', { system_id: host.id });
    }
    if (isRoll || erase) journal.add([debtAt(host, 'releasing')]);
    // Left out, `erase` follows MAAS's own setting.
    await act(run, host, 'release', { comment: 'maastf', erase: erase || undefined });
  }
  const after = await settled(run, releasing);
  const freed = after.filter(
    ([{ task }, raw]) => FREE.includes(raw.status_name) && (erase || task === 'reinstall'),
  );
  journal.add(freed.map(([host]) => debtAt(host, 'released')));
  await refuseUnless(
    session,
    after.map(([, raw]) => raw),
    FREE,
  );
}

/** Makes an automatic link static, with the address that it had. */
async function keepAddress(
  client: MaasClient,
  { id, layout }: Installation,
  { nic: name, subnetId, ip, isGateway }: AutomaticAddress,
): Promise<void> {
  const { interface_set: nics = [] } = await client.get<RawMachine>(`machines/${id}/`);
  const links = nics.flatMap((nic) => (nic.links ?? []).map((link) => ({ nic, link })));
  if (links.some(({ link }) => link.ip_address === ip)) return;
  const automatic = links.filter(({ link }) => link.mode === 'auto' && link.subnet?.id === subnetId);
  const found = automatic.find(({ nic }) => nic.name === name) ?? (layout?.interfaces && automatic[0]);
  // Without a layout, the link can be missing only because a run ended between the two writes below.
  const nic = found?.nic ?? (layout?.interfaces ? undefined : nics.find((one) => one.name === name));
  if (!nic) return;
  const path = `nodes/${id}/interfaces/${nic.id}/`;
  const wantedLinks = layout?.interfaces?.find((one) => one.name === nic.name)?.links;
  const isDefault = isGateway && (wantedLinks?.some(({ defaultGateway }) => defaultGateway) ?? true);
  if (found) await client.send('POST', `${path}?op=unlink_subnet`, { id: found.link.id });
  const form = { mode: 'STATIC', subnet: subnetId, ip_address: ip, default_gateway: isDefault || undefined };
  await client.send('POST', `${path}?op=link_subnet`, form);
}

export async function install(run: Run, { hosts, live }: InstallOperation): Promise<void> {
  const { session, journal } = run;
  const { client } = session;
  for (const [host, raw] of await settled(run, hosts)) {
    if (raw.status_name !== 'New') continue;
    const skip_storage = Boolean(raw.physicalblockdevice_set?.length);
    await act(run, host, 'commission', { skip_bmc_config: true, skip_networking: true, skip_storage });
  }
  const waiting = (await settled(run, hosts)).filter(
    ([host, raw]) => !(reached(run, host, 'installing') && raw.status_name === DEPLOYED),
  );
  await refuseUnless(
    session,
    waiting.map(([, raw]) => raw),
    ['Ready'],
  );
  for (const [host] of waiting) {
    beforeWritingMaas(run);
    if (host.layout) await layOut({ client, live }, host.id, host.layout);
    for (const address of host.addresses) await keepAddress(client, host, address);
    journal.add([debtAt(host, 'installing')]);
    await act(run, host, 'deploy', host.form);
  }
  const after = await settled(run, hosts);
  const installed = after.filter(([, raw]) => raw.status_name === DEPLOYED);
  journal.add(installed.flatMap(([host]) => [debtAt(host, 'installed'), factsDebt(host)]));
  await refuseUnless(
    session,
    after.map(([, raw]) => raw),
    [DEPLOYED],
  );
}

export async function deleteWithHost(run: Run, { object, live }: DeleteOperation): Promise<void> {
  const { client, project, options } = run.session;
  const found: Entry | undefined = live.get(object.kind, object.key);
  if (!found) return;
  options.onProgress?.(`Deleting ${object.kind} ${object.key}`);
  beforeWritingMaas(run);
  await deleteObject({ client, live, secrets: project.secrets() }, found);
}

export async function editGroupSeries(run: Run, { groups, series }: GroupSeriesOperation): Promise<void> {
  const { project } = run.session;
  addFiles(run, setGroupSeries(project.dir, groups, series));
  project.reload();
}

export async function closeLifecycle({ journal }: Run, { hosts }: CloseOperation): Promise<void> {
  const [ids, keys] = [new Set(hosts.map(({ id }) => id)), new Set(hosts.map(({ key }) => key))];
  journal.settle((debt) =>
    debt.type === 'lifecycle'
      ? ids.has(debt.id)
      : debt.type === 'host' && debt.kind === 'machine' && keys.has(debt.key),
  );
}
