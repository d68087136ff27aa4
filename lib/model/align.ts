import { BUILT_INS } from './built-ins';
import { attrsOf, freeKey, keyOf, ownKey, valueOf, withAttrs, type Entry } from './entry';
import { Estate } from './estate';
import { KIND_NAMES, type KindName, type Mark, type Values } from './kind';
import { KINDS } from './kinds';

export interface AlignOptions {
  /** The id that state holds for an object. It is tried before the object's own. */
  readonly idOf?: (entry: Entry) => string | undefined;
  /** Disregards ids, which name other objects on a reinstalled MAAS. */
  readonly identityOnly?: boolean;
}

/** Reads text that tells an object from its siblings, such as its id. `undefined` if the object has none. */
type Reader = (entry: Entry) => string | undefined;

/** A reader for each mark of a kind, the surest first. */
function markReaders(kind: KindName): Reader[] {
  const { matching, identity, fields } = KINDS[kind];
  return matching.marks.map((one): Reader => {
    const mark: Mark<Values> = one === 'identity' ? { attributes: identity } : one;
    return (entry) => {
      if (mark.only?.(entry.attrs) === false) return undefined;
      const values = mark.attributes.map((name) => {
        const value = valueOf(entry, name);
        return typeof value === 'string' && fields[name].ignoresCase ? value.toLowerCase() : value;
      });
      return values.includes(undefined) ? undefined : JSON.stringify(values);
    };
  });
}

function inIdSpace(entry: Entry, id: string | undefined): string | undefined {
  return id && `${KINDS[entry.kind].matching.idSpace(entry.attrs)} ${id}`;
}

/** Pairs objects of one kind under the same parent, and returns the expected key for each live one. */
function match(
  expected: readonly Entry[],
  live: readonly Entry[],
  passes: readonly (readonly [Reader, Reader])[],
): Map<Entry, string> {
  const keys = new Map<Entry, string>();
  let waiting = expected;
  for (const [ofExpected, ofLive] of passes) {
    if (!waiting.some((entry) => ofExpected(entry) !== undefined)) continue;
    const index = new Map<string, Entry[]>();
    for (const entry of live) {
      const mark = keys.has(entry) ? undefined : ofLive(entry);
      if (mark === undefined) continue;
      const slot = `${entry.parent}\n${mark}`;
      // An array that starts empty reserves room for 17 items at its first push.
      if (!index.get(slot)?.push(entry)) index.set(slot, [entry]);
    }
    waiting = waiting.filter((entry) => {
      const mark = ofExpected(entry);
      const found = mark === undefined ? undefined : index.get(`${entry.parent}\n${mark}`)?.shift();
      if (found) keys.set(found, entry.key);
      return !found;
    });
  }
  return keys;
}

/** MAAS lists SSH keys one by one, while an estate may hold several in one object. */
function groupSshKeys(expected: readonly Entry[], live: readonly Entry[], idOf: Reader): Entry[] {
  const keysOf = (entry: Entry): string[] => (attrsOf(entry).keys as string[] | undefined) ?? [];
  let rest = [...live];
  const groups = expected.flatMap((entry) => {
    const ids = idOf(entry)?.split('/') ?? [];
    const members = rest.filter(
      (one) => ids.includes(one.id ?? '') || keysOf(entry).includes(keysOf(one)[0]),
    );
    if (members.length === 0) return [];
    rest = rest.filter((one) => !members.includes(one));
    const held = members.map((one) => one.id ?? '');
    const id = [...new Set([...ids.filter((one) => held.includes(one)), ...held])].join('/');
    return [{ ...members[0], key: entry.key, id, attrs: { keys: members.flatMap(keysOf).sort() } } as Entry];
  });
  return [...groups, ...rest];
}

/** The provider can hold a composed VM as a plain machine, and an estate may do so too. */
function withVmsAsDeclared(expected: Estate, live: Estate, idOf: Reader): Estate {
  const vms = live.all('vm');
  const ids = new Set(vms.length === 0 ? [] : expected.all('machine').map(idOf));
  const claimed = vms.filter(({ id }) => ids.has(id));
  if (claimed.length === 0) return live;
  const result = new Estate(live.entries());
  for (const vm of claimed) {
    const { host, ...attrs } = vm.attrs;
    const unresolved = ['power', 'architecture', 'minKernel'];
    result.delete('vm', vm.key);
    result.set({ ...vm, kind: 'machine', attrs: { ...attrs, group: host }, unresolved });
  }
  return result;
}

/** The built-in objects that an estate refers to without declaring them. They keep their key if renamed. */
function builtInsUsed(expected: Estate, kind: KindName): Entry[] {
  const undeclared = BUILT_INS.filter((made) => made.kind === kind && !expected.get(kind, made.key));
  const uses = (entry: Entry, key: string): boolean =>
    (KINDS[entry.kind].parent === kind && entry.parent === key) ||
    Object.entries(KINDS[entry.kind].fields).some(([name, { ref }]) =>
      ref === 'vlan' && kind === 'fabric'
        ? valueOf(entry, name) === `${key}/0`
        : ref === kind && valueOf(entry, name) === key,
    );
  const users = KIND_NAMES.filter((name) => KINDS[name].aspect === undefined);
  return undeclared.filter(({ key }) =>
    users.some((name) => expected.all(name).some((entry) => uses(entry, key))),
  );
}

/**
 * The live estate under the expected estate's keys, references included. An object that is not expected keeps
 * its natural key, or gets a number after it, so a key that both estates have always means the same object.
 */
export function align(
  expected: Estate,
  liveAsRead: Estate,
  how: AlignOptions | AlignOptions['idOf'] = {},
): Estate {
  const options: AlignOptions = typeof how === 'function' ? { idOf: how } : how;
  const idsOf: Reader[] = options.identityOnly ? [] : [(entry) => options.idOf?.(entry), (entry) => entry.id];
  const idOf: Reader = (entry) => idsOf.map((read) => read(entry)).find((id) => id !== undefined);
  const live = withVmsAsDeclared(expected, liveAsRead, idOf);
  const renamed = new Map(KIND_NAMES.map((kind) => [kind, new Map<string, string>()]));
  const newKey = (kind: KindName, key: string): string => renamed.get(kind)?.get(key) ?? key;

  const withReferences = (entry: Entry, siblings: boolean, oldParent?: string): Entry => {
    let attrs = attrsOf(entry);
    for (const name of Object.keys(attrs)) {
      const { ref, sibling = false } = KINDS[entry.kind].fields[name];
      if (ref === undefined || sibling !== siblings) continue;
      const value = attrs[name];
      const rekey = (key: string): string =>
        sibling
          ? ownKey({ key: newKey(ref, keyOf(ref, oldParent, key)), parent: entry.parent })
          : newKey(ref, key);
      const next = Array.isArray(value) ? (value as string[]).map(rekey).sort() : rekey(value as string);
      if (String(next) !== String(value)) attrs = { ...attrs, [name]: next };
    }
    return attrs === entry.attrs ? entry : withAttrs(entry, attrs);
  };

  const aligned = new Estate();
  for (const kind of KIND_NAMES) {
    const { parent: parentKind, single, fields } = KINDS[kind];
    const refersToSiblings = Object.values(fields).some(({ sibling }) => sibling);
    const wanted = expected.all(kind);
    const originals = kind === 'sshKeys' ? groupSshKeys(wanted, live.all(kind), idOf) : live.all(kind);
    const candidates = originals.map((entry) => {
      const parent = parentKind && newKey(parentKind, entry.parent ?? '');
      const moved =
        parent === entry.parent ? entry : { ...entry, parent, key: keyOf(kind, parent, ownKey(entry)) };
      return withReferences(moved, false);
    });
    const liveId: Reader = (entry) => inIdSpace(entry, entry.id);
    const keys = match(wanted, candidates, [
      ...idsOf.map((read) => [(entry: Entry) => inIdSpace(entry, read(entry)), liveId] as const),
      ...markReaders(kind).map((read) => [read, read] as const),
      // `groupSshKeys` gave each group the key of the object that it was made for.
      ...(kind === 'sshKeys'
        ? [
            [
              (entry: Entry) => entry.key,
              (entry: Entry) => (liveAsRead.get(kind, entry.key) === entry ? undefined : entry.key),
            ] as const,
          ]
        : []),
    ]);
    const strangers = candidates.filter((entry) => !keys.has(entry));
    const taken = new Set([...wanted, ...strangers].map(({ key }) => key));
    for (const made of options.identityOnly ? [] : builtInsUsed(expected, kind)) {
      const found = strangers.find(({ id }) => id === made.id);
      if (found && !taken.has(made.key)) keys.set(found, made.key);
    }
    candidates.forEach((entry, index) => {
      let key = keys.get(entry) ?? entry.key;
      if (!keys.has(entry) && !single && expected.get(kind, key)) {
        key = keyOf(
          kind,
          entry.parent,
          freeKey(ownKey(entry), (own) => taken.has(keyOf(kind, entry.parent, own))),
        );
        taken.add(key);
      }
      keys.set(entry, key);
      if (key !== originals[index].key) renamed.get(kind)?.set(originals[index].key, key);
    });
    candidates.forEach((entry, index) => {
      const key = keys.get(entry) ?? entry.key;
      const placed = key === entry.key ? entry : { ...entry, key };
      aligned.set(refersToSiblings ? withReferences(placed, true, originals[index].parent) : placed);
    });
  }
  return aligned;
}
