import { KIND_NAMES } from '../model/kind';
import type { LiveEstate } from '../model/live';
import { ADAPTERS } from './adapters';
import { addressesOf } from './adapters/nodes';
import { Builder } from './builder';
import type { MaasSnapshot } from './replies';
import { settingDefaults } from './settings';

function readAll(snapshot: MaasSnapshot, builder: Builder): Builder {
  for (const kind of KIND_NAMES) ADAPTERS[kind].read(snapshot, builder);
  return builder;
}

/** What some replies of a snapshot refer to and the others lack, such as `pool 7`. */
export function gapsIn(snapshot: MaasSnapshot): string[] {
  return [...readAll(snapshot, new Builder({ referencesOnly: true })).gaps];
}

/** What MAAS holds, as an estate that passes every check. The same MAAS always gives the same keys. */
export function estateFrom(snapshot: MaasSnapshot): LiveEstate {
  const builder = readAll(snapshot, new Builder({ variablePrefix: snapshot.variablePrefix }));
  builder.settle();
  const { estate, secrets, leftOut } = builder;
  const hosts = new Map(
    snapshot.machines.map((raw) => [
      raw.system_id,
      { addresses: addressesOf(raw), tags: raw.tag_names ?? [] },
    ]),
  );
  const defaults = settingDefaults(snapshot.version.version, snapshot.settings.keys());
  return { estate, secrets, leftOut, hosts, settingDefaults: defaults };
}
