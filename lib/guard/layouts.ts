import type { Comparison } from '../engine/compare';
import { fittedHosts } from '../engine/layouts';
import type { LayOutOperation } from '../engine/lifecycle-operations';
import type { Operation } from '../engine/operations';
import { linkForHostIp } from '../model/host-address';
import { machineBehind } from '../model/management';
import type { ObjectRef } from '../model/object-ref';
import { safe, verdict, type Reason, type Verdict } from './verdict';

/** The rules that look at NICs and disks as they are before they are laid out. */
const PUT_RIGHT_BY_A_LAYOUT = ['no-network', 'no-root'];

/** A line for each host that is not laid out yet. Only a Ready host is written to, and that runs nothing. */
export function judgeLayOut(
  comparison: Comparison,
  { hosts }: LayOutOperation,
  addressOf: (ref: ObjectRef) => string,
): Verdict[] {
  return hosts.flatMap((key) => {
    const { layout, ip } = comparison.expected.get('machine', key)?.attrs ?? {};
    const fit = fittedHosts(comparison).get(key)?.fit;
    const known = fit && 'layout' in fit ? fit : undefined;
    if (known && !known.pending) return [];
    const { interfaces = [], storage } = known?.layout ?? {};
    const parts = [
      ...interfaces.flatMap(({ name, parents = [], links }) => {
        const addresses = links.map((link) => link.ip ?? `${link.mode ?? 'auto'} in ${link.subnet}`);
        const said = [...(parents.length > 0 ? [`over ${parents.join(' and ')}`] : []), ...addresses];
        return said.length > 0 ? `${name} (${said.join(', ')})` : [];
      }),
      ...(storage ? [`the disks ${storage.disks.map(({ name }) => name).join(' and ')}`] : []),
    ];
    const message = known
      ? `lays it out as ${layout}: ${parts.join(', ')}`
      : `lays it out as ${layout} once it is Ready${ip ? `, with ${ip}` : ''}, if it fits`;
    const ref = { kind: 'machine', key } as const;
    const reasons = [safe('lays-out', message, { attribute: 'layout' })];
    return verdict({ ...ref, address: addressOf(ref), action: 'update', via: 'api', reasons, edits: [] });
  });
}

/** The reasons for creating a resource, with what the code says of its host's layout and address. */
export function withLayout(
  { expected }: Comparison,
  operations: readonly Operation[],
  resource: ObjectRef & { readonly address: string },
  reasons: readonly Reason[],
): Reason[] {
  const machine = machineBehind(expected, resource);
  if (resource.kind === 'link' && machine && linkForHostIp(expected, machine)?.key === resource.key)
    return [...reasons, safe('takes-host-ip', `it gets ${machine.attrs.ip}, the ip of its host`)];
  const isLaidOut = operations.some(
    (operation) =>
      operation.op === 'layOut' &&
      operation.deployments.some(
        ({ address, machine: key = '' }) => address === resource.address && operation.hosts.includes(key),
      ),
  );
  return reasons.filter(({ rule }) => !(isLaidOut && PUT_RIGHT_BY_A_LAYOUT.includes(rule)));
}
