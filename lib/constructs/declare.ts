import { Tokenization } from 'cdktf';
import type { Construct } from 'constructs';
import { terraformName } from '../model/addresses';
import { checkEntry } from '../model/checks';
import { keyOf, type Entry } from '../model/entry';
import type { KindName } from '../model/kind';
import { KINDS } from '../model/kinds';
import { asRestored } from '../model/overlay';
import { parseEntry } from '../model/parse';
import { UserError, type Problem } from '../model/problem';
import { shown } from '../model/values';
import { build } from './build';
import { noteCallSite } from './call-sites';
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

// These controls choose whether there is a resource, and its address and lifecycle, which are settled at synth.
const NEVER_TOKENS = ['existing', 'lookup', 'movedFrom', 'resourceName', 'ignoreChanges', 'preventDestroy'];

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

/**
 * Replaces the constructs in a reference by their keys. An object that this library did not make, such as a
 * caller's own `ISubnet`, stands for the stack's object with the same `key`, and goes to `refuse` if there is none.
 */
function keysIn(stack: MaasStack, kind: KindName, value: unknown, refuse: (key: unknown) => void): unknown {
  if (Array.isArray(value)) return value.map((item: unknown) => keysIn(stack, kind, item, refuse));
  if (typeof value !== 'object' || value === null || Tokenization.isResolvable(value)) return value;
  const origin = origins.get(value);
  if (origin) return keyFor(stack, origin);
  const { key } = value as { key?: unknown };
  const entry = typeof key === 'string' ? stack._builder.declarations.resolve(kind, key) : undefined;
  if (!entry) refuse(key);
  return entry?.key;
}

/** A declaration's parent and values with a key for each reference, and the references that lead nowhere. */
function withKeys(
  stack: MaasStack,
  declaration: Declaration,
): { parent?: string; given: Record<string, unknown>; problems: Problem[] } {
  const { parent: outer, fields } = KINDS[declaration.kind];
  const problems: Problem[] = [];
  const resolve = (name: string, kind: KindName | undefined, value: unknown): unknown =>
    kind === undefined
      ? value
      : keysIn(stack, kind, value, (key) =>
          problems.push({
            message: `${name} is not an object of this library, and its key ${shown(String(key))} is that of no ${kind} in the stack`,
            remedy: `pass a construct or the result of a fromXxx method, or give yours the key of a ${kind} that is declared before it`,
          }),
        );
  const parent = resolve(`its ${outer}`, outer, declaration.parent) as string | undefined;
  if (outer !== undefined && typeof parent !== 'string' && problems.length === 0) {
    problems.push({ message: `its ${outer} is missing`, remedy: 'pass the construct' });
  }
  const given = Object.entries(declaration.values).map(([name, value]) => [
    name,
    resolve(name, fields[name]?.ref, value),
  ]);
  return { parent, given: Object.fromEntries(given) as Record<string, unknown>, problems };
}

interface Prepared {
  readonly entry: Entry;
  readonly tokens: Record<string, unknown>;
  readonly problems: Problem[];
}

function prepare(stack: MaasStack, declaration: Declaration): Prepared {
  const { kind, ownKey, addressKey } = declaration;
  const { declarations, refs } = stack._builder;
  const { parent, given, problems: unlinked } = withKeys(stack, declaration);
  const key = keyOf(kind, parent, ownKey);
  const values: Record<string, unknown> = {};
  const tokens: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given)) (holdsToken(value) ? tokens : values)[name] = value;
  if (addressKey !== undefined) values.resourceName ??= terraformName(addressKey);
  const recordedId = values.lookup ? undefined : declarations.recordedId({ kind, key, parent });
  if (recordedId !== undefined && !('id' in tokens)) values.id = recordedId;

  const { entry, problems } = parseEntry({ kind, parent, ownKey, values, unresolved: Object.keys(tokens) });
  // Its other problems would only be echoes of the references that are missing.
  if (unlinked.length > 0)
    return { entry, tokens, problems: unlinked.map((problem) => ({ ...problem, kind, key })) };

  // Without a resource or a data source, nothing would ever resolve a token.
  const isResolved = KINDS[kind].resource !== undefined || entry.lookup;
  const neverTokens = [...NEVER_TOKENS, ...(refs.builderOf(kind).neverTokens ?? [])];
  const refused = Object.keys(tokens)
    .filter((name) => !isResolved || neverTokens.includes(name))
    .map((name) => ({ kind, key, message: `${name} holds a token`, remedy: 'give a plain value' }));
  const restored = asRestored(entry, declarations.recordOf(entry));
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
  const added: string[] = [];
  const declared = prepared.map(({ entry, tokens }) => {
    const { declarations } = stack._builder;
    const ownerKey = declarations.linkToOwner(entry);
    if (ownerKey === undefined && declarations.add(entry, scope.node.path, tokens)) {
      added.push(`${entry.kind} ${entry.key}`);
      manageAspect(stack, entry);
      build(stack._builder, scope, entry);
    }
    return { stack, kind: entry.kind, key: ownerKey ?? entry.key };
  });
  noteCallSite(stack, added);
  return declared;
}
