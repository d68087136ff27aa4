import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { estateFrom, MaasClient, readSnapshot, type ClientOptions } from '../../lib/maas';
import {
  loadEstate,
  startSimulator,
  type EstateFile,
  type Simulator,
  type SimulatorOptions,
} from '../../sandbox/simulator';

const closing: (() => Promise<unknown>)[] = [];
afterEach(() => Promise.all(closing.splice(0).map((close) => close())));

/** Closes it when the test ends. */
export function owned<T extends { close(): Promise<unknown> }>(thing: T): T {
  closing.push(() => thing.close());
  return thing;
}

export function clientFor({ url, apiKey }: { url: string; apiKey: string }, options: ClientOptions = {}) {
  return owned(new MaasClient({ url, apiKey }, { backoffMs: 1, ...options }));
}

export async function maas(
  estate: string | EstateFile = 'campus-3.7',
  options: Partial<SimulatorOptions> = {},
) {
  const simulator = owned(
    await startSimulator({ estate: typeof estate === 'string' ? loadEstate(estate) : estate, ...options }),
  );
  const client = clientFor(simulator);
  return { simulator, client, read: async () => estateFrom(await readSnapshot(client)) };
}

/** A hand edit, which MAAS must accept. */
export function edit(simulator: Simulator, method: string, path: string, form?: any): any {
  const { status, body } = simulator.call(method, path, form);
  if (status >= 300) throw new Error(`${method} ${path}: ${status} ${JSON.stringify(body)}`);
  return body;
}

export function stepsOf(scenario: string): any[] {
  return JSON.parse(
    readFileSync(join(__dirname, '../../sandbox/recordings/provider', `${scenario}.json`), 'utf8'),
  ).steps;
}

/** Makes the hand edits of a recorded scenario. */
export function replayEdits(simulator: Simulator, scenario: string) {
  for (const { maas: step } of stepsOf(scenario))
    if (step) edit(simulator, step.method, step.path, step.form);
}

/** The message of the error that a promise ends with. */
export const failure = (promise: Promise<unknown>): Promise<string> =>
  promise.then(
    () => 'no error',
    (error) => error.message,
  );
