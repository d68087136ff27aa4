import type { Finding } from '../../engine/findings';
import type { RestoreContext } from '../../engine/restore/context';
import { isLayout } from '../../engine/restore/layout';
import type { Loss } from '../../engine/restore/losses';
import type { Entry } from '../../model/entry';
import type { Estate } from '../../model/estate';
import { groupBy } from '../../model/group-by';
import { DEPLOYED } from '../../model/management';
import { refText } from '../../model/object-ref';

/** A running host that can report what its record lacks. */
export interface HostReport {
  readonly key: string;
  readonly systemId: string;
  /** To run where the API key is. It writes the host's own token to a file. */
  readonly tokenCommand: string;
  /** To run on the host, with that file. */
  readonly hostCommand: string;
}

export const changeText = (declared: unknown, live: unknown): string =>
  `it was ${JSON.stringify(declared)}, and is ${JSON.stringify(live)}`;

export const covers = (known: Loss, { kind, key, attribute }: Omit<Loss, 'reason'>): boolean =>
  refText(known) === refText({ kind, key }) &&
  (known.attribute === null || attribute === null || attribute.split('.')[0] === known.attribute);

/** The losses less repeats, and less the objects that MAAS has after all. The first reason stands. */
export function stillLost(losses: readonly Loss[], live: Estate): Loss[] {
  const seen = new Set<string>();
  return losses.filter((one) => {
    const name = `${refText(one)} ${one.attribute}`;
    if (seen.has(name) || (one.attribute === null && live.get(one.kind, one.key))) return false;
    return seen.add(name);
  });
}

/** Adds to the known losses whatever else drift finds, so that the report names all that drift will show. */
export function withFindings(known: readonly Loss[], findings: readonly Finding[]): Loss[] {
  const byObject = groupBy(known, refText);
  const reasonOf = ({ type, declared, live }: Finding): string => {
    if (type === 'missing') return 'this MAAS does not have it';
    return changeText(declared, live);
  };
  const others = findings
    .filter((finding) => !byObject.get(refText(finding))?.some((one) => covers(one, finding)))
    .map((finding) => ({
      kind: finding.kind,
      key: finding.key,
      attribute: finding.attribute,
      reason: reasonOf(finding),
    }));
  return [...known, ...others];
}

export function hostReports(
  { wanted, live, ours }: RestoreContext,
  lost: readonly Loss[],
  url: string,
): HostReport[] {
  const hostOf = ({ kind, key, attribute }: Loss): string | undefined => {
    const entry: Entry | undefined = wanted.get(kind, key);
    const isHardware = kind !== 'machine' || ['interfaces', 'os', 'ip'].includes(attribute ?? '');
    return entry && isHardware && !isLayout(kind, attribute) ? wanted.machineOf(entry)?.key : undefined;
  };
  const keys = new Set(lost.map(hostOf));
  const quotedUrl = `'${url.replaceAll("'", `'\\''`)}'`;
  return live.all('machine').flatMap(({ key, id = '', attrs }) => {
    if (!keys.has(key) || !ours.has(id) || attrs.status !== DEPLOYED) return [];
    return {
      key,
      systemId: id,
      tokenCommand: `./maas-run-scripts get-machine-token ${quotedUrl} "$MAAS_API_KEY" ${id} ${id}.yaml`,
      hostCommand: `sudo ./maas-run-scripts report-results --config ${id}.yaml`,
    };
  });
}
