import { estateFrom, MaasClient, readSnapshot } from '../../../lib/maas';
import { Estate } from '../../../lib/model/estate';
import { attrsOf, withoutDefaults } from '../../../lib/model/entry';
import { execute } from '../../../lib/engine/execute';
import { blueprintOf, type Blueprint } from '../../../lib/engine/restore/blueprint';
import { contextByIdentity } from '../../../lib/engine/restore/context';
import { readImages } from '../../../lib/engine/restore/hosts';
import { withSession } from '../../../lib/engine/session';
import { Project } from '../../../lib/project/project';
import { refillOperations, type RefillOptions } from '../../../lib/workflows/restore/operations';
import { TestProject } from '../../support';
import { freshFrom, loadEstate, type Simulator, type SimulatorRequest } from '../../../sandbox/simulator';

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

/** Records an estate, and replaces it by a new installation of a version. */
export async function loseEstate(maas: Simulator, name: string, version: '3.4' | '3.7' = '3.7') {
  maas.reset(loadEstate(name));
  const { estate: read, secrets } = await liveOf(maas);
  const estate = new Estate(read.entries().map(withoutDefaults));
  const before = await contentOf(maas);
  const fresh = { ...freshFrom(maas.snapshot()), 'version/': loadEstate(`campus-${version}`)['version/'] };
  const reinstall = () => {
    maas.reset(fresh);
    maas.clearLog();
  };
  reinstall();
  return { estate, secrets, before, reinstall, blueprint: blueprintOf(estate, secrets) };
}

/** The writes of a restore, without the project's files and OpenTofu. */
export async function runRefill(simulator: Simulator, blueprint: Blueprint, options: RefillOptions = {}) {
  const folder = new TestProject();
  const project = new Project(folder.dir, { MAAS_API_URL: simulator.url, MAAS_API_KEY: simulator.apiKey });
  try {
    return await withSession(project, { access: 'write' }, async (session) => {
      const hasImage = await readImages(session.client);
      const contextOf = (snapshot: any) => contextByIdentity(blueprint, snapshot, hasImage);
      const context = contextOf(await session.snapshot());
      const refill = refillOperations({ context, contextOf }, { retryFor: 0, ...options });
      const { restore } = await execute(session, [...refill, { op: 'restore', action: 'end' }], {
        command: 'restore',
      });
      return restore!;
    });
  } finally {
    await folder.close();
  }
}

/** Lets MAAS make the first write that passes `isLast`, without a reply. No later write reaches it. */
export function killAt(simulator: Simulator, isLast: (write: SimulatorRequest, number: number) => boolean) {
  let count = 0;
  simulator.intercept((request) => {
    if (request.method === 'GET' || !isLast(request, ++count)) return undefined;
    simulator.intercept(({ method }) => (method === 'GET' ? undefined : 'drop'));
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

/** The project's files and state, less what is generated on each run. */
export const ownFiles = (project: TestProject) =>
  Object.fromEntries(
    Object.entries(project.files()).filter(([path]) => !/^(cdktf\.out|\.maastf)\//.test(path)),
  );
