import { loadEstate } from '../../sandbox/simulator';
import { cidrsOf, heldInReplies } from './replies';
import { discovered, type Discovered } from './support';

describe.each([
  ['campus', 50],
  ['odd', 35],
])('%s', (estate, atLeast) => {
  const held = heldInReplies(estate);
  let it: Discovered;
  beforeAll(async () => (it = await discovered(estate)));
  afterAll(() => it.close());

  test.each([[['--live']], [[]]])(
    'whois %j finds the holder of every address and MAC in the replies',
    async (flags) => {
      expect(held.length).toBeGreaterThan(atLeast);
      const missed: string[] = [];
      for (const { value, holders } of held) {
        const names = (await it.run(['whois', value, '--json', ...flags])).json.matches.map(
          ({ name }: any) => name,
        );
        if (names.length === 0 || holders.some((holder) => !names.includes(holder)))
          missed.push(`${value} ${holders}`);
      }
      expect(missed).toEqual([]);
      expect(it.simulator.writes()).toEqual([]);
    },
  );

  test.each([
    [[], ['--live']],
    [['--offline'], []],
  ])('ip next %j offers none of them, though it is asked for all that is free', async (flags, listFlags) => {
    const offered = new Set<string>();
    for (const cidr of cidrsOf(estate)) {
      const list = await it.run(['ip', 'list', cidr, '--json', ...listFlags]);
      const count = Math.min(Number(list.json.counts.free), 2000);
      if (count === 0) continue;
      const { stdout } = await it.run(['ip', 'next', cidr, '--count', String(count), ...flags]);
      const addresses = stdout.trimEnd().split('\n');
      expect(new Set(addresses).size).toBe(count);
      for (const address of addresses) offered.add(address);
    }
    expect(offered.size).toBeGreaterThan(2500);
    expect(held.filter(({ value }) => offered.has(value))).toEqual([]);
    expect(it.simulator.writes()).toEqual([]);
  });
});

test("a listing of odd's power settings holds none of the tokens in its URLs", async () => {
  const it = await discovered('odd');
  const { stdout } = await it.run('ls --live --columns hostname,power').finally(it.close);
  expect(stdout).toMatch(/hooked-1 .*webhook/);
  expect(stdout).not.toContain('url-secret');
});

test('our free ranges are those that MAAS gave for odd, less the address of its syslog server', async () => {
  const replies = loadEstate('odd') as any;
  const it = await discovered('odd');
  try {
    for (const { id, cidr } of replies['subnets/']) {
      const { segments } = (await it.run(`ip list ${cidr} --live --json`)).json;
      const theirs = replies[`subnets/${id}/?op=unreserved_ip_ranges`].map(({ start, end }: any) => [
        start,
        end === '10.0.0.9' ? '10.0.0.8' : end,
      ]);
      expect(
        segments.filter(({ use }: any) => use === 'free').map(({ start, end }: any) => [start, end]),
      ).toEqual(theirs);
    }
  } finally {
    await it.close();
  }
});
