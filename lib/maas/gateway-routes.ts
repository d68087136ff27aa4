import { isSecretParameter } from '../model/power';
import { holdsCredentials } from '../model/secret';
import type { Lists, RawMachine, RawParameters } from './replies';
import { LIST_PATHS, type MaasSnapshot } from './snapshot';

function pick(parameters: unknown, keep: (name: string, value: unknown) => boolean): RawParameters {
  return Object.fromEntries(Object.entries(parameters ?? {}).filter(([name, value]) => keep(name, value)));
}

/** A machine's power parameters, less those that must not reach state. */
export function withoutSecrets(parameters: unknown): RawParameters {
  return pick(parameters, (name, value) => !isSecretParameter(name) && !holdsCredentials(String(value)));
}

/** What makes the reply to a path safe for state, if it can hold secrets. */
export function censorFor(path: string): ((reply: unknown) => unknown) | undefined {
  const [route, query] = path.split('?');
  const operations = new URLSearchParams(query).getAll('op');
  // MAAS takes a certificate only together with its key, so the two leave together.
  if (operations.includes('parameters'))
    return (reply) => pick(reply, (name) => !isSecretParameter(name) && name !== 'certificate');
  if (!operations.includes('power_parameters')) return undefined;
  if (route.split('/').filter(Boolean).length > 1) return withoutSecrets;
  return (reply) =>
    Object.fromEntries(Object.entries(reply ?? {}).map(([id, one]) => [id, withoutSecrets(one)]));
}

/** Each path that the bulk read can answer, with MAAS's reply to it. */
export function routesOf(snapshot: MaasSnapshot, blankTags: ReadonlySet<string>): Map<string, unknown> {
  const routes = new Map<string, unknown>([
    ['version/', snapshot.version],
    ['users/?op=whoami', snapshot.caller],
    ['machines/?op=power_parameters', snapshot.power],
  ]);
  const collection = (path: string, items: readonly object[] | undefined): void => {
    routes.set(path, items ?? []);
    for (const item of items ?? []) {
      const { system_id, username, id, name } = item as Readonly<Record<string, string | undefined>>;
      // An interface has its machine's system id besides its own id.
      routes.set(`${path}${id ?? system_id ?? username ?? name}/`, item);
    }
  };

  for (const [name, path] of Object.entries(LIST_PATHS)) {
    if (name !== 'scripts') collection(path, snapshot[name as keyof Lists]);
  }
  routes.set('scripts/', snapshot.scripts);
  for (const script of snapshot.scripts) routes.set(`scripts/${script.name}?include_script=true`, script);
  for (const [name, value] of snapshot.settings) routes.set(`maas/?name=${name}&op=get_config`, value);
  for (const [id, selections] of snapshot.selections)
    collection(`boot-sources/${id}/selections/`, selections);
  for (const [id, parameters] of snapshot.vmHostParameters)
    routes.set(`pods/${id}/?op=parameters`, parameters);
  for (const { id, vlans } of snapshot.fabrics) {
    routes.set(`fabrics/${id}/vlans/`, vlans);
    for (const vlan of vlans) routes.set(`fabrics/${id}/vlans/${vlan.vid}/`, vlan);
  }
  for (const device of snapshot.devices)
    collection(`nodes/${device.system_id}/interfaces/`, device.interface_set);

  const members = new Map(snapshot.tags.map(({ name }): [string, RawMachine[]] => [name, []]));
  collection('machines/', snapshot.machines);
  for (const machine of snapshot.machines) {
    const id = machine.system_id;
    const disks = [...(machine.physicalblockdevice_set ?? []), ...(machine.virtualblockdevice_set ?? [])];
    routes.set(`machines/${id}/?op=power_parameters`, snapshot.power[id] ?? {});
    collection(`nodes/${id}/interfaces/`, machine.interface_set);
    collection(
      `nodes/${id}/blockdevices/`,
      disks.sort((a, b) => a.id - b.id),
    );
    routes.set(`nodes/${id}/raids/`, snapshot.raids.get(id) ?? []);
    for (const raid of snapshot.raids.get(id) ?? []) routes.set(`nodes/${id}/raid/${raid.id}/`, raid);
    collection(`nodes/${id}/volume-groups/`, snapshot.volumeGroups.get(id));
    for (const tag of machine.tag_names ?? []) if (!blankTags.has(tag)) members.get(tag)?.push(machine);
  }
  for (const [tag, machines] of members) routes.set(`tags/${tag}/?op=machines`, machines);
  return routes;
}
