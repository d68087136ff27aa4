import type { RawMachine } from '../replies';

/**
 * Makes the equal parts of a page one object, in place. Most of a reply is repetition: each NIC spells out its VLAN
 * and subnet, and each disk is listed two or three times. No value is dropped.
 */
export function shareEqualParts(page: readonly RawMachine[]): void {
  const known = new Map<string, object>();
  const shareWithin = (holder: object): void => {
    const parts = holder as Record<string, unknown>;
    for (const name of Object.keys(parts)) {
      const part = parts[name];
      if (typeof part !== 'object' || part === null) continue;
      const isListOfObjects = Array.isArray(part) && typeof part[0] === 'object';
      const text = isListOfObjects ? undefined : JSON.stringify(part);
      const twin = text === undefined ? undefined : known.get(text);
      if (twin) parts[name] = twin;
      else shareWithin(part);
      if (text !== undefined && !twin) known.set(text, part);
    }
  };
  page.forEach(shareWithin);
}
