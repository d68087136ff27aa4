import { nameOf, ownKey, type Entry } from '../model/entry';
import { KINDS } from '../model/kinds';

const MOST_WORDS = 8;

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '');
  return (plain.match(/[A-Za-z\d]{1,30}/g) ?? []).slice(0, MOST_WORDS);
}

function camelCase(words: readonly string[]): string {
  return words.reduce((name, word) => {
    if (name === '') return word.toLowerCase();
    return name + (/\d$/.test(name) && /^\d/.test(word) ? '_' : '') + word[0].toUpperCase() + word.slice(1);
  }, '');
}

/** A name such as `pxeSubnet`. It always has two words, which no reserved word or global has. */
export function identifier(label: string, noun: string): string {
  const words = wordsOf(label);
  const isNoun = (word: string): boolean => word.toLowerCase() === noun.toLowerCase();
  if (words.every(isNoun)) return camelCase([words.length > 0 ? 'the' : 'unnamed', noun]);
  if (/^\d/.test(words[0])) return camelCase([noun, ...words]);
  return camelCase(words.length > 1 && words.some(isNoun) ? words : [...words, noun]);
}

/** What a person might call the constant that holds an object. */
export function nameFor(entry: Entry): string {
  if (entry.kind === 'vlan') {
    const name = nameOf(entry) ?? '';
    const isTelling = /^[A-Za-z]/.test(name) && name !== 'untagged';
    return identifier(isTelling ? name : `${entry.parent} vlan ${ownKey(entry)}`, 'vlan');
  }
  if (entry.kind === 'subnet' && /^net-\d/.test(entry.key)) return identifier(entry.key.slice(4), 'subnet');
  const isOfMachine = entry.kind === 'machine' || KINDS[entry.kind].aspect !== undefined;
  const words = wordsOf(entry.key);
  return isOfMachine && words.length > 1 && /^[A-Za-z]/.test(words[0])
    ? camelCase(words)
    : identifier(entry.key, entry.kind);
}

/** Hands out names, each once. */
export class UniqueNames {
  private readonly taken: Set<string>;
  private readonly nextNumber = new Map<string, number>();

  constructor(
    taken: Iterable<string>,
    private readonly separator = '',
  ) {
    this.taken = new Set(taken);
  }

  has(name: string): boolean {
    return this.taken.has(name);
  }

  take(wanted: string): string {
    const separator = this.separator || (/\d$/.test(wanted) ? '_' : '');
    let [name, number] = [wanted, this.nextNumber.get(wanted) ?? 2];
    while (this.taken.has(name)) name = `${wanted}${separator}${number++}`;
    this.nextNumber.set(wanted, number);
    this.taken.add(name);
    return name;
  }
}

/** The ids of the constructs that a `MaasStack` makes by itself. */
const STACK_CHILDREN = ['backend', 'maas_api_key', 'maas_api_url', 'maas_objects', 'maas_provider'];

/** Construct ids in one stack. Objects of different kinds may share a key, but not an id. */
export class ConstructIds {
  private readonly ids: UniqueNames;

  constructor(taken: Iterable<string> = []) {
    // A construct keeps its children in a plain object, so it takes `constructor` and the like for children.
    const inherited = Object.getOwnPropertyNames(Object.prototype);
    this.ids = new UniqueNames([...STACK_CHILDREN, ...inherited, ...taken], '-');
  }

  /** The key itself where it can serve. */
  take(key: string, noun: string): string {
    // CDKTF rewrites a slash in an id, and reads its own tokens in one.
    const plain = key.replace(/[/{}]/g, '-');
    return this.ids.take(this.ids.has(plain) ? `${plain}-${noun}` : plain);
  }
}
