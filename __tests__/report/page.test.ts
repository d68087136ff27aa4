import { totalOf } from '../../lib/report/picture';
import { documentOf, HOSTILE, largeScene, pageOf, pictureOf, rowOf, textOf } from './scenes';

const machine = (key: string, attrs = {}, controls = {}) => ({
  kind: 'machine',
  key,
  attrs: { hostname: key, status: 'Ready', ...attrs },
  ...controls,
});
const changed = (kind: string, key: string, attribute: string, declared: unknown, live: unknown) => ({
  type: 'changed',
  kind,
  key,
  attribute,
  declared,
  live,
  cause: 'maas',
});
const elementsOf = (page: string) => documentOf(page).match(/<\w+/g)!;

test('the document is no larger for 5,000 machines than for 400, and all of them are in its data', () => {
  const [small, large] = [400, 5000].map((size) => pageOf(largeScene(size)));
  expect(elementsOf(large)).toHaveLength(elementsOf(small).length);
  const data = [...large.matchAll(/<script type="application\/json">(.*?)<\/script>/gs)];
  expect(data.map(([, json]) => JSON.parse(json).length)).toEqual([5002, 5003, 5000]);
  expect(large.length / small.length).toBeLessThan(5000 / 400);
});

test('one object with very many findings shows a few, and says how many more', () => {
  const findings = Array.from({ length: 100 }, (_, n) => changed('machine', 'a', `field${n}`, 1, 2));
  const row = rowOf(pageOf({ live: [machine('a')], findings }), 'a');
  expect(row).toContain('And 88 more findings');
  expect(row).not.toContain('field12');
});

test("users' text adds no element, wherever it stands", () => {
  const page = (text: string) =>
    pageOf({
      live: [
        { kind: 'zone', key: text, attrs: { name: text, description: text } },
        machine('a', { zone: text, role: text, pool: text, tags: [text], description: text, status: text }),
      ],
      findings: [changed('machine', 'a', text, text, 'x'), changed('tag', text, 'comment', 'x', text)],
      changes: [
        {
          address: text,
          edits: [{ attribute: text, from: text, to: text }],
          reasons: [{ rating: 'destructive', message: text, remedy: text }],
        },
      ],
    });
  expect(elementsOf(page(HOSTILE))).toEqual(elementsOf(page('plain')));
  expect(page(HOSTILE).match(/<\/?script|<!--/g)).toEqual(page('plain').match(/<\/?script|<!--/g));
  expect(textOf(page(HOSTILE))).toContain(HOSTILE);
  expect(page('a\u202eb\u0000')).not.toMatch(/\u202e|\0/);
});

test('what is said of a part goes on its machine, and the rest under other changes', () => {
  const live = [
    machine('a'),
    { kind: 'interface', key: 'a/eno1', parent: 'a', attrs: { name: 'eno1' } },
    { kind: 'link', key: 'a/eno1/pxe', parent: 'a/eno1', attrs: { subnet: 'pxe' } },
  ];
  const page = pageOf({
    live,
    expected: [...live, machine('gone')],
    findings: [
      changed('link', 'a/eno1/pxe', 'mode', 'auto', 'dhcp'),
      changed('tag', 'gpu', 'comment', '', 'new'),
      {
        type: 'missing',
        kind: 'machine',
        key: 'gone',
        attribute: null,
        declared: 'gone',
        live: null,
        cause: 'maas',
      },
    ],
    changes: [
      { kind: 'deployment', key: 'a', address: 'maas_instance.a', action: 'create' },
      { address: 'output.hosts' },
    ],
  });
  expect(rowOf(page, 'a')).toMatch(
    /Link eno1\/pxe: mode dhcp in MAAS, auto in code .*Safe Deployment: create/,
  );
  expect(rowOf(page, 'gone')).toMatch(/Not in MAAS .*Drift deleted/);
  expect(rowOf(page, 'gpu')).toContain('comment new in MAAS');
  expect(rowOf(page, 'output.hosts')).toContain('Safe update');
});

test('a password that was pasted into free text is masked, and scripts and snippets are not quoted', () => {
  const secret = `hunter2-${'x'.repeat(120)}`;
  const page = pageOf({
    secrets: [secret],
    live: [machine('a', { description: `BMC: ${secret}! See https://me:tiny@wiki.example/bmc` })],
    findings: [
      changed('machine', 'a', 'description', '', secret),
      changed('script', 'burn-in', 'content', 'TOKEN=old-token', 'TOKEN=new-token'),
      changed('dhcpSnippet', 'omapi', 'value', 'secret old-token;', 'secret new-token;'),
    ],
  });
  expect(page).not.toMatch(/hunter2|me:tiny|-token/);
  expect(rowOf(page, 'a')).toContain('BMC: (secret)! See (secret)');
  expect(rowOf(page, 'burn-in')).toContain('content differs');
});

test('coverage counts what is in MAAS, less what MAAS made by itself', () => {
  const ours = [
    machine('managed'),
    machine('recorded', {}, { existing: true }),
    machine('theirs', {}, { lookup: true }),
  ];
  const builtIn = { kind: 'zone', key: 'default', attrs: { name: 'default' } };
  const picture = pictureOf({
    live: [...ours, machine('stray'), builtIn],
    expected: [...ours, machine('new')],
  });
  expect(totalOf(picture.coverage())).toEqual({ managed: 1, recorded: 1, unknown: 2 });
});

test('a column with nothing in it is left out', () => {
  const headers = (attrs: object) =>
    documentOf(pageOf({ live: [machine('a', attrs)] })).match(/id="machines".*?<\/thead>/s)![0];
  expect(headers({})).not.toMatch(/Role|Address/);
  expect(headers({ role: 'db', ip: '10.0.0.1' })).toMatch(/Role.*Address/);
});

test('the counts of the summary are the sums of those of the sections', () => {
  const text = textOf(pageOf({ ...largeScene(7), expected: [machine('only-in-code')] }));
  expect(text).toMatch(/8 machines · 7 subnets · read.* Drift 14 findings .* Plan 7 changes /);
  expect(text).toMatch(
    /Network 7 subnets .*Machines 8 machines 7 findings · 7 planned changes .*Other changes 7 objects 7 findings /,
  );
});

test('the summary leads to the worst drift first, and each term is explained where it is used', () => {
  const live = ['a', 'b'].map((key) => machine(key));
  const released = { ...changed('machine', 'b', 'status', 'Deployed', 'Ready'), type: 'released' };
  const page = documentOf(
    pageOf({
      live,
      findings: [changed('machine', 'a', 'zone', 'x', 'y'), released],
      changes: [{ address: 'x' }],
    }),
  );
  expect([...page.matchAll(/href="#(machine\.\w)"/g)].map(([, anchor]) => anchor)).toEqual([
    'machine.b',
    'machine.a',
  ]);
  expect(page).toContain('id="machine.b"');
  expect(textOf(page)).toMatch(
    /Safe no running host feels it .*Machines 2 .*Managed: OpenTofu has a resource for it\. .*Other changes/,
  );
});

test('an empty MAAS gives a page with no broken figure', () => {
  const text = textOf(pageOf({}));
  expect(text).toContain('No drift');
  expect(text).not.toMatch(/NaN|undefined|0% in code/);
});
