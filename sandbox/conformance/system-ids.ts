import type { Exchange, Scenario } from './scenario';

const CREATES_NODE = /^(machines|devices)\/(\?op=)?$/;
const NODE_IN_PATH = /^(?:machines|devices|nodes)\/(\w{6})\//;

/**
 * The system ids that MAAS picked at random for new nodes, by hostname and in order. The simulator is given
 * them, so that configurations, paths and the order of sets compare as they are.
 */
export function recordedSystemIds({ steps }: Scenario): Map<string, string[]> {
  const requests = steps.flatMap((step) =>
    'apply' in step ? step.apply.writes : 'maas' in step ? [step.maas] : [],
  );
  const ids = new Map<string, string[]>();
  requests.forEach(({ method, path, status, form, reply }, position) => {
    const kind = CREATES_NODE.exec(path)?.[1];
    if (method !== 'POST' || !kind || status !== 200) return;
    const id =
      (reply as { system_id?: string } | undefined)?.system_id ?? firstNewId(requests, position, kind);
    const hostname = String(form?.hostname);
    if (id) ids.set(hostname, [...(ids.get(hostname) ?? []), id]);
  });
  return ids;
}

/** The provider's replies were not recorded, so the id is the first that only later requests name. */
function firstNewId(requests: readonly Exchange[], position: number, kind: string): string | undefined {
  const ids = requests.map(({ path }) => NODE_IN_PATH.exec(path)?.[1]);
  return ids.find((id, index) => id && ids.indexOf(id) > position && requests[index].path.startsWith(kind));
}
