// `adopt` of 20,000 machines takes many minutes, so their state is made from that of a smaller fleet.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { localStateFile } from '../lib/model/backend';
import type { Entry } from '../lib/model/entry';
import { Estate } from '../lib/model/estate';
import { groupBy } from '../lib/model/group-by';
import { DEFAULT_STACK_NAME } from '../lib/model/project';
import { STACK_RECORD_FILE, type StackRecord } from '../lib/model/stack-record';
import { instancesOf, type State, type StateInstance } from '../lib/tofu/state';

const STATE_FILE = localStateFile(DEFAULT_STACK_NAME);

const readJson = <T>(...path: string[]): T => JSON.parse(readFileSync(join(...path), 'utf8')) as T;

export const stackRecordOf = (project: string): StackRecord =>
  readJson(project, 'cdktf.out', 'stacks', DEFAULT_STACK_NAME, STACK_RECORD_FILE);

function instanceLike(
  model: StateInstance,
  estate: Estate,
  { key, id, attrs }: Entry<'machine'>,
): StateInstance {
  const { hostname, pool, zone, mac, power } = attrs;
  const parameters = JSON.parse(String(model.attributes.power_parameters)) as object;
  const disks = estate.children('disk', key).map(({ attrs: { name, idPath, sizeGB } }) => {
    return { id_path: idPath, model: '', name, size_gigabytes: sizeGB };
  });
  const attributes = {
    ...model.attributes,
    id,
    hostname,
    pool,
    zone,
    pxe_mac_address: mac,
    network_interfaces: estate.children('interface', key).map((nic) => nic.attrs.mac),
    block_devices: disks,
    power_parameters: JSON.stringify({ ...parameters, power_address: power?.address }),
  };
  return {
    ...model,
    index_key: key,
    attributes,
    dependencies: [`maas_resource_pool.${pool}`, `maas_zone.${zone}`],
  };
}

/** `adopted` with the machines of a synthesized project in place of its own. All fleets have the same other objects. */
function stateLike(adopted: State, project: string): State {
  const estate = new Estate(stackRecordOf(project).entries);
  const [model] = adopted.resources.filter(({ type }) => type === 'maas_machine');
  const groups = [...groupBy(estate.all('machine'), ({ attrs }) => attrs.group)].map(([name, machines]) => {
    return {
      ...model,
      name,
      instances: machines.map((one) => instanceLike(model.instances[0], estate, one)),
    };
  });
  return {
    ...adopted,
    resources: [...groups, ...adopted.resources.filter(({ type }) => type !== model.type)],
  };
}

/** The state that `adopt` left in a project. Throws unless `writeStateLike` would have written the same. */
export function readAdoptedState(project: string): State {
  const adopted = readJson<State>(project, STATE_FILE);
  const instances = (state: State): unknown =>
    new Map([...instancesOf(state)].map(([address, { instance }]) => [address, instance]));
  if (isDeepStrictEqual(instances(stateLike(adopted, project)), instances(adopted))) return adopted;
  throw new Error('The state that the benchmark writes is no longer what adopt leaves.');
}

export function writeStateLike(adopted: State, project: string): void {
  writeFileSync(join(project, STATE_FILE), JSON.stringify(stateLike(adopted, project)));
}
