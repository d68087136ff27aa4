import { editInventory } from '../../lib/inventory';
import { NO_ADDRESS_REPLIES } from '../../lib/lookup/address-replies';
import { Estate } from '../../lib/model/estate';
import { renderPage } from '../../lib/report/page';
import { Picture } from '../../lib/report/picture';
import { verdict } from '../../lib/guard/verdict';
import type { LiveProject } from '../support';

export const HOSTILE = '</script><script>alert(1)</script><!-- <img src=x onerror=alert(2)> & "so"';

/** Gives an adopted campus roles, a few hand edits in MAAS, and a few edits in code. */
export function stirCampus({ dir, sandbox: { simulator } }: LiveProject, comment?: string) {
  const editor = editInventory(dir);
  for (const key of ['cp-1', 'cp-2', 'cp-3']) editor.set('machine', key, 'role', 'control-plane');
  for (const key of ['worker-1', 'worker-2']) editor.set('machine', key, 'role', 'worker');
  editor.set('machine', 'ceph-1', 'role', 'storage');
  editor.set('vlan', 'core/30', 'name', 'oob');
  editor.remove('machine', 'held');
  editor.save();
  const replies = [
    simulator.call('PUT', 'subnets/2/', { gateway_ip: '10.88.88.60' }),
    simulator.call('PUT', 'machines/arbd4y/', { zone: 'rack-b' }),
    simulator.call('POST', 'machines/ek8em6/?op=release'),
    simulator.call('PUT', 'domains/1/', { ttl: '60' }),
    simulator.call('POST', 'subnets/', { cidr: '10.50.0.0/24', vlan: '5005' }),
    ...(comment ? [simulator.call('PUT', 'ipranges/1/', { comment })] : []),
  ];
  if (replies.some(({ status }) => status >= 300)) throw new Error(JSON.stringify(replies));
  simulator.clearLog();
}

interface Scene {
  live?: any[];
  expected?: any[];
  findings?: any[];
  changes?: any[];
  secrets?: string[];
}

/** A picture of made-up entries, with no MAAS behind it. */
export function pictureOf({ live = [], expected = live, findings = [], changes = [], secrets = [] }: Scene) {
  const lists = {
    machines: [],
    devices: [],
    racks: [],
    regions: [],
    subnets: [],
    dnsResources: [],
    ranges: [],
    reservedIps: [],
  };
  const comparison = {
    live: new Estate(live),
    expected: new Estate(expected),
    declared: new Estate(expected),
    snapshot: { ...lists, power: {}, version: { version: '3.7.0' } },
    facts: { secrets: new Map(secrets.map((one) => [one, one])), leftOut: [], settingDefaults: new Map() },
  };
  const verdicts = changes.map((one) =>
    verdict({ action: 'update', via: 'opentofu', edits: [], reasons: [], ...one }),
  );
  return new Picture({
    name: 'made-up',
    time: new Date(0),
    gaps: [],
    addresses: NO_ADDRESS_REPLIES,
    plan: { result: 'refused', changes: verdicts, notes: [] },
    drift: { comparison, findings, ignored: 0, uncheckedSecrets: 0 },
  } as any);
}

export const pageOf = (scene: Scene) => renderPage(pictureOf(scene));

/** Machines in three zones, each with drift and a verdict, and with a subnet and a DNS domain of its own. */
export function largeScene(size: number): Scene {
  const numbers = Array.from({ length: size }, (_, index) => index + 1);
  const named = (kind: string, key: string, attrs = {}) => ({
    kind,
    key,
    id: key,
    attrs: { name: key, ...attrs },
  });
  const changed = { type: 'changed', attribute: 'description', declared: 'a', live: 'b', cause: 'maas' };
  const reasons = (n: number) => [
    { rating: n === size ? 'destructive' : 'disruptive', message: `harms ${n}` },
  ];
  return {
    live: [
      ...[0, 1, 2].map((n) => named('zone', `hall-${n}`)),
      named('fabric', 'fabric-0'),
      { kind: 'vlan', key: 'fabric-0/0', parent: 'fabric-0', attrs: { vid: 0 } },
      ...numbers.flatMap((n) => [
        named('machine', `node-${n}`, { hostname: `node-${n}`, zone: `hall-${n % 3}`, status: 'Deployed' }),
        named('subnet', `net-${n}`, { cidr: `10.${n >> 8}.${n & 255}.0/24` }),
      ]),
    ],
    findings: numbers.flatMap((n) => [
      { ...changed, kind: 'machine', key: `node-${n}` },
      { ...changed, kind: 'domain', key: `d${n}.example` },
    ]),
    changes: numbers.map((n) => ({
      kind: 'machine',
      key: `node-${n}`,
      address: `m.${n}`,
      reasons: reasons(n),
    })),
  };
}

/** The page less its scripts and data: what a browser makes elements of. */
export const documentOf = (page: string) => page.replace(/<(script|style)[^>]*>.*?<\/\1>/gs, '');

/** Markup as a reader sees it. */
export const textOf = (markup: string) =>
  documentOf(markup)
    .replace(/<[^>]*>/g, ' ')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, ' ');

/** The text of the first row that starts with `title`. */
export function rowOf(page: string, title: string) {
  const rows = documentOf(page).match(/<tbody.*?<\/tbody\s*>/gs) ?? [];
  return rows.map((row) => textOf(row).trim()).find((text) => text.startsWith(`${title} `));
}
