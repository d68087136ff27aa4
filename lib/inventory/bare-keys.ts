import { isNothing, Mapping, type Data } from './data';

/** The maps of a layout whose keys name things. */
const MAPS_OF_THINGS = ['interfaces', 'links', 'disks', 'raids', 'volumeGroups', 'volumes'];

/** A layout's data with an empty map under each bare key such as `pxe:`, which would otherwise be left out. */
export function withBareKeys(name: string, data: Data): Data {
  if (!(data instanceof Mapping) || !MAPS_OF_THINGS.includes(name)) return data;
  const filled = (thing: Data): Data => {
    if (isNothing(thing)) return new Mapping();
    return thing instanceof Mapping
      ? new Mapping([...thing].map(([key, item]) => [key, withBareKeys(key, item)]))
      : thing;
  };
  return new Mapping([...data].map(([key, thing]) => [key, filled(thing)]));
}
