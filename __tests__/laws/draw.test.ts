import { HOST_FABRIC, HOST_SUBNETS } from './addresses';
import { Code } from './code';
import { ALL_MOVES, Deck, MOVES } from './draw';
import { NOT_DRAWN } from './help';
import { ARCHIVE } from './help/services';
import { Random } from './random';

const manage = ['interfaces', 'storage'];
const start = () =>
  new Code({
    'inventory/start.yaml': {
      racks: { 'rack-1': {}, 'rack-2': {} },
      fabrics: { [HOST_FABRIC]: { vlans: { 0: { id: 1, dhcp: { primaryRack: 'rack-1' } }, 14: {} } } },
      subnets: Object.fromEntries(
        Object.entries(HOST_SUBNETS).map(([key, { cidr, vid }]) => [
          key,
          { cidr, vlan: `${HOST_FABRIC}/${vid}` },
        ]),
      ),
      repositories: { [ARCHIVE]: {} },
      machines: {
        law: {
          'law-1': { status: 'Ready', manage },
          'law-2': { status: 'Ready', manage },
          'law-3': { status: 'Deployed' },
        },
      },
    },
  });

/** Deals batches, with nothing but a machine's status standing in for their being applied. */
function* batches(seed: string) {
  const deck = new Deck(new Random(seed), new Set(['deploys', 'simulated']));
  for (let code = start(); ;) {
    const edits = deck.deal(code, 25);
    code = code.after(edits.flatMap(({ steps }) => steps));
    for (const { data } of code.all('machine'))
      data.status =
        data.deploy || !data.mac ? (data.status === 'Ready' && !data.deploy ? 'Ready' : 'Deployed') : 'Ready';
    yield edits;
  }
}

test('every kind and writable attribute is drawn, or is listed in NOT_DRAWN with the reason', () => {
  const waiting = new Set(MOVES.map(({ name }) => name));
  let count = 0;
  for (const edits of batches('coverage')) {
    for (const { move } of edits) waiting.delete(move);
    if (waiting.size === 0 || ++count === 40) break;
  }
  expect([...waiting]).toEqual([]);
});

test('NOT_DRAWN lists only moves that the descriptions allow for', () => {
  expect(Object.keys(NOT_DRAWN).filter((name) => !ALL_MOVES.some((move) => move.name === name))).toEqual([]);
});

test('the seed alone chooses the edits', () => {
  const first = (seed: string) => batches(seed).next().value;
  expect(first('a')).toEqual(first('a'));
  expect(first('a')).not.toEqual(first('b'));
});
