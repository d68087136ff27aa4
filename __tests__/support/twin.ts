import { loadEstate, type EstateFile } from '../../sandbox/simulator';

/** Another MAAS with the same objects as a recorded one. Its system ids, or those of `only`, are spelt backwards. */
export function twinOf(estate: string, only?: readonly string[]): EstateFile {
  const text = JSON.stringify(loadEstate(estate));
  const ids = only ?? [...new Set([...text.matchAll(/"system_id":"(\w+)"/g)].map(([, id]) => id))];
  return JSON.parse(text.replace(new RegExp(ids.join('|'), 'g'), (id) => [...id].reverse().join('')));
}
