import type { LiveEstate } from '../../model/live';
import { settingDefaults } from '../settings';
import type { MaasSnapshot } from '../snapshot';
import { Builder } from './builder';
import { readDns, readNetwork, readSnippets } from './network';
import { addressesOf, readNodes } from './nodes';
import { readOrganisation, readSettings } from './organisation';

/** What MAAS holds, as an estate that passes every check. The same MAAS always gives the same keys. */
export function estateFrom(snapshot: MaasSnapshot): LiveEstate {
  const builder = new Builder();
  for (const read of [readOrganisation, readNetwork, readDns, readSettings, readNodes, readSnippets]) {
    read(snapshot, builder);
  }
  builder.settle();
  const { estate, secrets, leftOut } = builder;
  const hosts = new Map(
    snapshot.machines.map((raw) => [
      raw.system_id,
      { addresses: addressesOf(raw), tags: raw.tag_names ?? [] },
    ]),
  );
  return {
    estate,
    secrets,
    leftOut,
    hosts,
    settingDefaults: settingDefaults(snapshot.version.version, snapshot.settings.keys()),
  };
}
