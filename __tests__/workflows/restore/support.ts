import { estateFrom, MaasClient, readSnapshot } from '../../../lib/maas';
import { attrsOf } from '../../../lib/model/entry';
import type { Blueprint } from '../../../lib/workflows/restore/blueprint';
import { readImages } from '../../../lib/workflows/restore/preflight';
import { endRestore, refill } from '../../../lib/workflows/restore/refill';
import { readRestoreContext } from '../../../lib/workflows/restore/context';
import { Writer } from '../../../lib/workflows/restore/writer';
import type { Simulator, SimulatorRequest } from '../../../sandbox/simulator';

export async function withClient<T>({ url, apiKey }: Simulator, work: (client: MaasClient) => Promise<T>) {
  const client = new MaasClient({ url, apiKey });
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

export const liveOf = (simulator: Simulator) =>
  withClient(simulator, async (client) => estateFrom(await readSnapshot(client)));

/** The writes of a restore, without the project's files and OpenTofu. */
export function runRefill(
  simulator: Simulator,
  blueprint: Blueprint,
  options: { commission?: boolean } = {},
) {
  return withClient(simulator, async (client) => {
    const writer = new Writer(blueprint, client, await readRestoreContext(blueprint, client));
    await refill(writer, { ...options, hasImage: await readImages(client) });
    await endRestore(writer);
    return writer;
  });
}

/** Lets MAAS make the first write that passes `isLast`, and cuts the connection before it can answer. */
export function killAt(simulator: Simulator, isLast: (write: SimulatorRequest, number: number) => boolean) {
  let count = 0;
  simulator.intercept((request) => {
    if (request.method === 'GET' || !isLast(request, ++count)) return undefined;
    simulator.intercept(undefined);
    return 'drop-after';
  });
}

/** All that MAAS holds, with secrets in place of their variables and without ids. */
export async function contentOf(simulator: Simulator) {
  const { estate, secrets } = await liveOf(simulator);
  const revealed = (_name: string, value: any) => (value?.variable ? secrets.get(value.variable) : value);
  const objects = estate.entries().map((entry) => [`${entry.kind} ${entry.key}`, attrsOf(entry)]);
  const addresses = simulator.call<any[]>('GET', 'ipaddresses/?all=true').body.map(({ ip }) => ip);
  return {
    ...JSON.parse(JSON.stringify(Object.fromEntries(objects), revealed)),
    addresses: addresses.sort(),
  };
}

export const machineCalled = (simulator: Simulator, hostname: string) =>
  simulator.call<any[]>('GET', `machines/?hostname=${hostname}`).body[0];

/** The findings of drift that a restore's report does not list. */
export function unreported(findings: any[], lost: any[]) {
  const covers = (loss: any, finding: any) =>
    loss.kind === finding.kind &&
    loss.key === finding.key &&
    (loss.attribute === null || `${finding.attribute}.`.startsWith(`${loss.attribute}.`));
  return findings.filter((finding) => !lost.some((loss) => covers(loss, finding)));
}
