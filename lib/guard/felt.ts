import { attrsOf, nameOf, valueOf, withoutDefaults, type Entry } from '../model/entry';
import type { Felt } from '../model/felt';
import type { KindName, Values } from '../model/kind';
import { KINDS } from '../model/kinds';
import { ADDRESS_RECORD } from '../model/kinds/dns';
import { refText } from '../model/object-ref';
import { addressesOf } from '../maas';
import { fqdnOfNode } from './maas-index';
import type { ObjectChange } from './object-change';
import type { Outcome } from './outcome';
import { KEEP_IT } from './rule';
import { fqdnOfRecord, together, whoOf, type UserFinder, type Users } from './users';
import { disruptive, type Reason } from './verdict';

/** Scripts know these by the names that they have always had. By kind, or by `KIND.ATTRIBUTE`. */
const RULE_NAMES: Readonly<Record<string, string | undefined>> = {
  'machine.hostname': 'renamed',
  'machine.domain': 'renamed',
  'vm.hostname': 'renamed',
  'vm.domain': 'renamed',
  'subnet.cidr': 'subnet-moved',
  'subnet.vlan': 'subnet-moved',
  'domain.name': 'domain-changed',
  'domain.authoritative': 'domain-changed',
  'tag.definition': 'tag-redefined',
  dhcp: 'dhcp-changed',
  dhcpSnippet: 'dhcp-changed',
  bootSource: 'images-changed',
  bootSelection: 'images-changed',
};

const ruleName = (kind: KindName, attribute?: string): string =>
  RULE_NAMES[`${kind}.${attribute}`] ?? RULE_NAMES[kind] ?? 'felt-by-hosts';

/** A reason that says who is affected, apart from its message. */
export interface FeltReason extends Reason {
  readonly who: string;
}

const valuesOf = (entry: Entry | undefined): Values =>
  Object.fromEntries(
    entry ? Object.keys(KINDS[entry.kind].fields).map((name) => [name, valueOf(entry, name)]) : [],
  );

/** An address record or an alias under the name of a host changes what that name resolves to. */
function takesNameOfHost({ wanted, action }: ObjectChange, outcome: Outcome): FeltReason[] {
  if (wanted?.kind !== 'dnsRecord' || action === 'update') return [];
  const { name = '', type } = wanted.attrs;
  const host = outcome.maas.nodeNamed(name);
  const fqdn = fqdnOfRecord(outcome, wanted);
  const isTaken = host && fqdnOfNode(host) === fqdn && addressesOf(host).length > 0;
  return isTaken && (type === ADDRESS_RECORD || type === 'CNAME')
    ? [
        {
          ...disruptive('felt-by-hosts', `changes what ${fqdn} resolves to, which is the name of a host`),
          who: '',
        },
      ]
    : [];
}

/** Rates a change by what the descriptions say is felt, and by who is there to feel it. */
export function feltReasons(change: ObjectChange, outcome: Outcome, finder: UserFinder): FeltReason[] {
  const { kind, action, found, wanted } = change;
  const { fields, creation, removal, feltByName } = KINDS[kind];
  const subject = wanted ?? found;
  const byName = subject && feltByName?.get(nameOf(subject) ?? '');

  const rate = (described: Felt, users: () => Users | undefined, attribute?: string): FeltReason[] => {
    const felt = byName ?? described;
    if (felt.by === 'nobody') return [];
    if (subject && felt.unless?.holds(valuesOf(found ?? subject), valuesOf(subject))) return [];
    const known = felt.reach === 'everyHost' ? finder.everyHost : users();
    const who = known ? whoOf(known, felt.reach) : '';
    if (known && !who && felt.reach !== 'always') return [];
    const effect = who ? `, which affects ${who}` : known ? '' : ', and maastf cannot tell who uses it';
    const remedy = action === 'delete' ? KEEP_IT : undefined;
    return [{ ...disruptive(ruleName(kind, attribute), felt.how + effect, { attribute, remedy }), who }];
  };
  const held: Entry | undefined = found && outcome.before.get(found.kind, found.key);
  const now = (): Users | undefined => held && finder.of(held);
  const later = (): Users | undefined => wanted && finder.ofWanted(wanted);

  if (action === 'update') {
    // What an interrupted run made is still being made, so the same flags let the rest through.
    const isBeingMade = !found ? change.via === 'api' : outcome.unfinished.has(refText(found));
    const both = (): Users | undefined =>
      held && together([finder.of(held), finder.ofWanted(wanted ?? held)]);
    return [
      ...change.attributes
        .filter((name) => !isBeingMade || fields[name].feltAtCreation)
        .flatMap((name) => rate(fields[name].felt, both, name)),
      ...change.undescribed.map((attribute) => ({
        ...disruptive('undescribed', `maastf does not know who feels a change to ${attribute}`, {
          attribute,
        }),
        who: '',
      })),
    ];
  }
  const given = wanted ? Object.keys(attrsOf(withoutDefaults(wanted))) : [];
  const isNewValue = (name: string): boolean =>
    !found || valueOf(found, name) !== valueOf(wanted ?? found, name);
  return [
    ...(action === 'create' ? [] : rate(removal, now)),
    ...(action === 'delete' ? [] : rate(creation, later)),
    ...given
      .filter((name) => fields[name].feltAtCreation && isNewValue(name))
      .flatMap((name) => rate(fields[name].felt, later, name)),
    ...takesNameOfHost(change, outcome),
  ];
}
