import { firstDifference, heldIn, type MaasSnapshot, type RawMachine } from '../../maas';
import type { Difference } from '../../model/diff';
import type { Entry } from '../../model/entry';
import type { HostLayout } from '../../model/host-layout';
import { DEPLOYED } from '../../model/management';
import type { Problem } from '../../model/problem';
import { oncePerComparison, type Comparison } from '../compare';
import { interfacesFor, type Estates } from './interfaces';
import { Misfit } from './pick';
import { storageFor } from './storage';

/** A layout on one host, or the reason why the host cannot have it. */
export type Fit =
  | {
      readonly layout: HostLayout;
      /** The first thing that laying the host out would do. It is absent if the host matches. */
      readonly pending?: string;
    }
  | { readonly misfit: string };

/** Fits a machine's layout to what commissioning found. A machine without a layout has no fit. */
export function fitLayout(
  { expected, live, snapshot }: Estates & { readonly snapshot: MaasSnapshot },
  machine: Entry<'machine'>,
  raw: RawMachine,
): Fit | undefined {
  const { attrs } = expected.get('layout', machine.attrs.layout ?? '') ?? {};
  if (!attrs) return undefined;
  try {
    const interfaces = interfacesFor({ expected, live }, machine, raw, attrs);
    const layout = { interfaces, storage: storageFor(raw, attrs) };
    return { layout, pending: firstDifference(heldIn(snapshot, raw), layout, live) };
  } catch (error) {
    if (error instanceof Misfit) return { misfit: error.message };
    throw error;
  }
}

export function misfitProblem({ key, attrs }: Entry<'machine'>, misfit: string): Problem {
  return {
    kind: 'machine',
    key,
    attribute: 'layout',
    message: `it does not fit layout ${attrs.layout}: ${misfit}`,
    remedy: 'give it another layout, or put its hardware right and commission it again',
  };
}

export interface FittedHost {
  readonly machine: Entry<'machine'>;
  readonly raw: RawMachine;
  readonly fit: Fit;
}

/** By key: the machines that have a layout, and that are Ready or Deployed. */
export const fittedHosts = oncePerComparison((comparison: Comparison): ReadonlyMap<string, FittedHost> => {
  const { expected, live, snapshot } = comparison;
  const raws = new Map(snapshot.machines.map((raw) => [raw.system_id, raw]));
  return new Map(
    expected.all('machine').flatMap((machine) => {
      const raw = raws.get(live.get('machine', machine.key)?.id ?? '');
      const isSettled = raw?.status_name === 'Ready' || raw?.status_name === DEPLOYED;
      const fit = isSettled && !machine.lookup ? fitLayout(comparison, machine, raw) : undefined;
      return raw && fit ? [[machine.key, { machine, raw, fit }] as const] : [];
    }),
  );
});

/** How a host stands to its layout, for drift. It is absent if the host matches. */
export function layoutLag({ raw, fit }: FittedHost): string | undefined {
  if ('misfit' in fit) return `does not fit: ${fit.misfit}`;
  const command = raw.status_name === DEPLOYED ? 'a reinstall' : 'an apply';
  return fit.pending && `waiting for ${command}, which would ${fit.pending} first`;
}

/** The hosts that are not as their layout says. */
export function layoutDifferences(comparison: Comparison): Difference[] {
  return [...fittedHosts(comparison)].flatMap(([key, host]): Difference[] => {
    const [declared, live] = [host.machine.attrs.layout, layoutLag(host)];
    return live ? [{ type: 'changed', kind: 'machine', key, attribute: 'layout', declared, live }] : [];
  });
}
