import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { KIND_NAMES, type KindName } from '../model/kind';
import { KINDS } from '../model/kinds';

export const LIBRARY = 'cdktf-maas';
export const MAIN_FILE = 'main.ts';
export const STACK_FILE = 'lib/stack.ts';
export const INDEX_FILE = 'lib/index.ts';
export const TEST_FILE = '__tests__/main.test.ts';
export const SNAPSHOT_FILE = '__tests__/__snapshots__/main.test.ts.snap';

/**
 * The first kind of each file. A kind refers only to kinds before it, so files that follow the order of the
 * kinds never import one another in a circle.
 */
const TOPICS: Partial<Record<KindName, string>> = {
  zone: 'organisation',
  rack: 'network',
  domain: 'dns',
  setting: 'settings',
  machine: 'machines',
  deployment: 'deployments',
  device: 'devices',
  vmHost: 'virtual',
  dhcpSnippet: 'dhcp-snippets',
};

export const TOPIC_ORDER: readonly string[] = Object.values(TOPICS);

export const rankOf = (kind: KindName): number => KIND_NAMES.indexOf(kind);

export function isOfMachine(kind: KindName | undefined): boolean {
  return kind !== undefined && (kind === 'machine' || isOfMachine(KINDS[kind].parent));
}

export function topicOf(kind: KindName): string {
  const upTo = KIND_NAMES.slice(0, rankOf(isOfMachine(kind) ? 'machine' : kind) + 1);
  return upTo.map((earlier) => TOPICS[earlier]).findLast((topic) => topic !== undefined) ?? 'maas';
}

/** The file for a kind, or for a group of machines. */
export function fileFor(kind: KindName, group = ''): string {
  if (!isOfMachine(kind)) return `lib/${topicOf(kind)}.ts`;
  // Some file systems ignore letter case, so only a lower-case name is safe as it stands.
  const safe = group
    .toLowerCase()
    .replace(/[^\w-]/g, '_')
    .slice(0, 60);
  // Jest takes a file called test.ts or spec.ts for a test.
  if (safe === group && !/^(test|spec)$/.test(group)) return `lib/machines/${safe}.ts`;
  return `lib/machines/${safe}-${createHash('sha256').update(group).digest('hex').slice(0, 8)}.ts`;
}

/** Whether objects of a nested kind are written right after their parent, and not in a section of their own. */
export function followsParent(kind: KindName): boolean {
  const { parent } = KINDS[kind];
  if (!parent) return false;
  const between = KIND_NAMES.slice(rankOf(parent) + 1, rankOf(kind));
  return isOfMachine(kind) || between.every((other) => KINDS[other].parent !== undefined);
}

/** How the file `from` imports the file `to`. */
export function specifierOf(from: string, to: string): string {
  const path = posix.relative(posix.dirname(from), to).replace(/\.ts$/, '');
  return path.startsWith('../') ? path : `./${path}`;
}
