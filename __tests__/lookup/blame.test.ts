import { explainingEvents } from '../../lib/lookup/blame';

const event = (type: string, description: string, username = 'unknown') => ({
  type,
  description,
  username,
  created: 'Sat, 26 Dec. 2026 08:56:48',
});
const moved = (from: string, to: string) => event('Node changed status', `From '${from}' to '${to}'`);
const asked = (what: string, user: string) =>
  event(`User ${what}`, `(${user}) - the password is hunter2`, user);
const who = (attribute: string, expected: unknown, live: unknown, oldestFirst: any[]) =>
  explainingEvents(attribute, expected, live, oldestFirst.toReversed()).map((one) => one.who);

const release = (user: string) => [
  asked('releasing node', user),
  moved('Deployed', 'Releasing'),
  event('Releasing', ''),
  moved('Releasing', 'Ready'),
];
const deploy = (user: string) => [
  asked('starting deployment', user),
  moved('Ready', 'Deploying'),
  moved('Deploying', 'Deployed'),
];

test("an event gives its user and time, and never the user's comment", () => {
  expect(explainingEvents('status', 'Deployed', 'Ready', release('ann').toReversed())).toEqual([
    { who: 'ann', when: '2026-12-26T08:56:48', event: 'User releasing node' },
  ]);
});

test.each([
  ['the latest of two releases', 'Ready', [...release('ann'), ...deploy('bob'), ...release('cy')], ['cy']],
  [
    'not who powered it off before',
    'Ready',
    [asked('powering down node', 'bob'), ...release('ann')],
    ['ann'],
  ],
  [
    'all who acted since',
    'Broken',
    [...release('ann'), asked('marking node broken', 'bob'), moved('Ready', 'Broken')],
    ['ann', 'bob'],
  ],
  ['nobody, where MAAS acted by itself', 'Broken', [...deploy('bob'), moved('Deployed', 'Broken')], [null]],
  ['nothing, where the log ends at another status', 'Broken', release('ann'), []],
  ['nothing, where the log does not reach back', 'Ready', release('ann').slice(2), []],
])('a status is put down to %s', (_, live, events, users) =>
  expect(who('status', 'Deployed', live, events)).toEqual(users),
);

test('a lock, a zone and a pool are put down to the latest event, if that gave the value which MAAS has', () => {
  const locks = [asked('locking node', 'ann'), asked('unlocking node', 'bob')];
  expect([who('locked', true, false, locks), who('locked', false, true, locks)]).toEqual([['bob'], []]);
  const audit = [
    event('Node', "Set the zone to 'a' on 'n'.", 'ann'),
    event('Node', "Set the resource pool to 'p' on 'n'.", 'bob'),
  ];
  expect([who('zone', 'x', 'a', audit), who('pool', 'x', 'p', audit), who('zone', 'x', 'b', audit)]).toEqual([
    ['ann'],
    ['bob'],
    [],
  ]);
});
