import type { Construct } from 'constructs';
import { terraformName } from '../model/addresses';
import { checkEntry } from '../model/checks';
import { keyOf, type Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { asRestored } from '../model/overlay';
import { parseEntry } from '../model/parse';
import { UserError, type Problem } from '../model/problem';
import { build } from './build';
import { MaasStack } from './maas-stack';
import { holdsToken } from './text';

/** Where an object was declared. Anything with one of these can be passed as a reference. */
export interface Origin {
  readonly stack: MaasStack;
  readonly kind: KindName;
  readonly key: string;
}

export const origins = new WeakMap<object, Origin>();

/** An object as a construct describes it. References are still constructs. */
export interface Declaration {
  readonly kind: KindName;
  readonly ownKey: string;
  readonly parent?: object;
  readonly values: object;
  /** The key behind its Terraform name, for a nested object, whose full key would give another name. */
  readonly addressKey?: string;
}

// These choose a resource type or shape, which has to be settled at synth.
const NEVER_TOKENS = [
  'existing',
  'lookup',
  'movedFrom',
  'ignoreChanges',
  'preventDestroy',
  'exclusive',
  'enabled',
];
const NEVER_TOKENS_IN: Partial<Record<KindName, readonly string[]>> = {
  machine: ['deploy', 'manage'],
  link: ['mode'],
  device: ['macs'],
  vmHost: ['type'],
  deployment: ['userDataFile'],
};

/** Copies an object of another stack into this one as a lookup, so that the two need no shared state. */
function borrow(stack: MaasStack, from: MaasStack, entry: Entry): void {
  const { estate, refs } = from._builder;
  const parent = estate.parentOf(entry);
  if (parent) borrow(stack, from, parent);
  if (!estate.get(entry.kind, entry.key)) return;
  const { kind, key, id } = refs.entry(entry.kind, entry.key);
  const needed = [...KINDS[kind].identity, 'group', 'name'];
  const attrs = Object.fromEntries(Object.entries(entry.attrs).filter(([name]) => needed.includes(name)));
  stack._builder.declarations.add(
    { kind, key, parent: entry.parent, id, lookup: true, attrs } as Entry,
    from.node.path,
  );
}

function keyFor(stack: MaasStack, origin: Origin): string {
  if (origin.stack !== stack) {
    borrow(stack, origin.stack, origin.stack._builder.refs.entry(origin.kind, origin.key));
    stack.addDependency(origin.stack);
  }
  return origin.key;
}

/** Replaces the constructs in a prop by their keys. */
function plain(stack: MaasStack, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item: unknown) => plain(stack, item));
  const origin = typeof value === 'object' && value !== null ? origins.get(value) : undefined;
  return origin ? keyFor(stack, origin) : value;
}

interface Prepared {
  readonly entry: Entry;
  readonly tokens: Record<string, unknown>;
  readonly problems: Problem[];
}

function prepare(stack: MaasStack, { kind, ownKey, addressKey, ...declaration }: Declaration): Prepared {
  const parent = plain(stack, declaration.parent) as string | undefined;
  const key = keyOf(kind, parent, ownKey);
  const values: Record<string, unknown> = {};
  const tokens: Record<string, unknown> = {};
  for (const [name, prop] of Object.entries(declaration.values)) {
    const value = plain(stack, prop);
    (holdsToken(value) ? tokens : values)[name] = value;
  }
  if (addressKey !== undefined) values.resourceName = terraformName(addressKey);
  const recordedId = values.lookup ? undefined : stack._builder.declarations.recordedId(kind, key);
  if (recordedId !== undefined && !('id' in tokens)) values.id = recordedId;

  const { entry, problems } = parseEntry({ kind, parent, ownKey, values, unresolved: Object.keys(tokens) });
  const early = [...NEVER_TOKENS, ...(NEVER_TOKENS_IN[kind] ?? [])].filter((name) => name in tokens);
  const refused = early.map((name) => ({
    kind,
    key,
    message: `${name} holds a token`,
    remedy: 'give a plain value',
  }));
  if (KINDS[kind].parent !== undefined && typeof parent !== 'string') {
    refused.push({
      kind,
      key,
      message: `its ${KINDS[kind].parent} is missing`,
      remedy: 'pass the construct',
    });
  }
  const restored = asRestored(entry, stack._builder.declarations.recorded.get(kind, key));
  return { entry: restored, tokens, problems: [...problems, ...refused, ...checkEntry(restored)] };
}

/** A NIC or disk that is declared as a construct is one that its author wants managed. */
function manageAspect(stack: MaasStack, entry: Entry): void {
  const { estate } = stack._builder;
  const { aspect } = KINDS[entry.kind];
  const machine = aspect && estate.machineOf(entry);
  if (!aspect || !machine || entry.existing || entry.lookup) return;
  const manage = [...new Set([...(machine.attrs.manage ?? []), aspect])].sort();
  estate.set({ ...machine, attrs: { ...machine.attrs, manage } });
}

/** Checks objects, records them in the stack's estate, and makes their resources under `scope`. */
export function declare(scope: Construct, declarations: readonly Declaration[]): Origin[] {
  const stack = MaasStack.of(scope);
  const prepared = declarations.map((declaration) => prepare(stack, declaration));
  const problems = prepared.flatMap((item) => item.problems);
  if (problems.length > 0)
    throw new UserError(problems.map((problem) => ({ ...problem, path: scope.node.path })));
  return prepared.map(({ entry, tokens }) => {
    if (stack._builder.declarations.add(entry, scope.node.path, tokens)) {
      manageAspect(stack, entry);
      build(stack._builder, scope, entry);
    }
    return { stack, kind: entry.kind, key: entry.key };
  });
}
