import { loadEstate } from '../../sandbox/simulator';

const IP = /(?<![\d.])\d+(\.\d+){3}(?![\d.]|\/\d)|\b[\da-f]{4}(:[\da-f]{0,4}){2,7}(?![\w:/])/g;
const MAC = /\b[\da-f]{2}(:[\da-f]{2}){5}\b/g;
const RANGE_END = /^(start|end)(_ip)?$/;

/**
 * Every address and MAC in a recorded estate's replies, whatever field it is in, but for the ends of ranges.
 * `holder` is the node or DNS name that the replies give it to, where they give it to one.
 */
export function heldInReplies(estate: string) {
  const replies = loadEstate(estate) as any;
  const holders = new Map<string, Set<string>>();
  const visit = (value: unknown, field: string, holder?: string) => {
    if (typeof value === 'object' && value !== null) {
      const isAbout = (name: string) => !['subnet', 'vlan', 'default_gateways'].includes(name);
      for (const [name, item] of Object.entries(value)) visit(item, name, isAbout(name) ? holder : undefined);
    } else if (typeof value === 'string' && !RANGE_END.test(field)) {
      for (const found of [...(value.match(IP) ?? []), ...(value.match(MAC) ?? [])]) {
        holders.set(found, new Set([...(holders.get(found) ?? []), ...(holder ? [holder] : [])]));
      }
    }
  };
  visit(replies, '');
  for (const path of ['machines/', 'devices/', 'rackcontrollers/', 'regioncontrollers/']) {
    for (const node of replies[path]) {
      // A VM's power address is its VM host's.
      visit([node, !node.pod && replies['machines/?op=power_parameters'][node.system_id]], '', node.hostname);
    }
  }
  for (const name of replies['dnsresources/']) visit(name, '', name.fqdn);
  return [...holders].map(([value, names]) => ({ value, holders: [...names] }));
}

export const cidrsOf = (estate: string): string[] =>
  (loadEstate(estate) as any)['subnets/'].map(({ cidr }: any) => cidr);
