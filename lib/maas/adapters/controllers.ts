import { listAt, NO_WRITES, type Adapter } from '../adapter';
import type { Found } from '../builder';
import type { RawNode } from '../replies';
import { bySystemId, nicsOf } from './nodes';

const controllerFound = (raw: RawNode): Found => ({
  id: raw.system_id,
  name: raw.hostname,
  raw,
  values: { nics: nicsOf(raw) },
});

/** A rack controller registers itself. */
export const rack: Adapter<'rack'> = {
  ...NO_WRITES,
  lists: listAt('racks', 'rack'),
  read(snapshot, builder) {
    for (const raw of bySystemId(snapshot.racks)) builder.add('rack', controllerFound(raw));
  },
};

/** One that is a rack controller too is recorded as that. */
export const region: Adapter<'region'> = {
  ...NO_WRITES,
  lists: listAt('regions', 'region'),
  read(snapshot, builder) {
    const racks = new Set(snapshot.racks.map(({ system_id }) => system_id));
    for (const raw of bySystemId(snapshot.regions))
      if (!racks.has(raw.system_id)) builder.add('region', controllerFound(raw));
  },
};
