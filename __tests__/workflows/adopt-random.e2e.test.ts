import fc from 'fast-check';
import { loadEstate, type FormValues, type Simulator } from '../../sandbox/simulator';
import { emptyProject, TestProject, type LiveProject } from '../support';

const among = (...values: string[]) => fc.constantFrom(...values);
const some = <T>(item: fc.Arbitrary<T>, selector: (item: T) => string) =>
  fc.uniqueArray(item, { minLength: 2, maxLength: 5, selector: (one) => selector(one).toLowerCase() });

// Names that YAML would read as something else, that collide as Terraform names, or that objects inherit.
const WORDS = [
  'null',
  'true',
  'no',
  '007',
  '1e3',
  '0x1F',
  '1',
  '2',
  'a-b',
  'constructor',
  'toString',
  'count',
  'each',
];
const slug = among(...WORDS, 'a_b', '__proto__', 'for_each', '-', '_');
const spaced = fc.oneof(
  slug.filter((name) => name !== '-'),
  among('a b', 'Room 1', 'a  b', 'réseau', '网络'),
);
const text = fc
  .array(
    among(
      '${x}',
      '%{if}',
      '$${',
      '${TfToken[TOKEN.9]}',
      '"',
      "'",
      '\\',
      ': ',
      ' #',
      '\n',
      '<<',
      '*a',
      '~',
      'é',
      '😀',
      'null',
      '${maas_zone.a.name}',
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((parts) => `${parts.join('')}.`);
const described = (name: fc.Arbitrary<string>) =>
  some(fc.record({ name, description: text }), (one) => one.name);

const estates = fc.record({
  zones: described(spaced),
  pools: described(spaced),
  tags: described(slug),
  spaces: described(slug),
  fabrics: some(slug, String),
  subnets: described(
    among(...WORDS, '10.1.11.0', '10.11.1.0', 'a b', 'a.b', 'a_b', '10.9.0.0/24', 'lab: one'),
  ),
  domains: some(among('null', '1e3.example', 'a-b.example', 'a.b.example'), String),
  machines: some(
    fc.record({ name: among(...WORDS), description: text, pick: fc.nat(20) }),
    (one) => one.name,
  ),
});

type Random = typeof estates extends fc.Arbitrary<infer T> ? T : never;

/** Makes the estate through MAAS's API, and counts the objects that OpenTofu should come to hold. */
function build(simulator: Simulator, estate: Random) {
  simulator.reset(loadEstate('lab'));
  const made: string[] = [];
  const post = (path: string, form: FormValues) => {
    const { status, body } = simulator.call<any>('POST', path, form);
    if (status !== 200) throw new Error(`POST ${path} ${JSON.stringify(form)}: ${JSON.stringify(body)}`);
    made.push(path);
    return body;
  };
  const pick = <T>(items: T[], index: number) => items[index % items.length];
  for (const one of estate.zones) post('zones/', one);
  for (const one of estate.pools) post('resourcepools/', one);
  for (const { name, description } of estate.tags) post('tags/', { name, comment: description });
  const spaces = estate.spaces.map((one) => post('spaces/', one));
  const vlans = estate.fabrics.map((name, index) =>
    post(`fabrics/${post('fabrics/', { name }).id}/vlans/`, {
      vid: `${index + 1}`,
      name: name === '-' ? '_' : name,
      space: `${pick(spaces, index).id}`,
    }),
  );
  estate.subnets.forEach((one, index) => {
    const net = `10.${index + 100}.0`;
    const { id } = post('subnets/', { ...one, cidr: `${net}.0/24`, vlan: `${pick(vlans, index).id}` });
    post('ipranges/', {
      subnet: `${id}`,
      type: 'reserved',
      start_ip: `${net}.5`,
      end_ip: `${net}.9`,
      comment: one.description,
    });
  });
  for (const name of estate.domains) post('domains/', { name });
  estate.machines.forEach(({ name, description, pick: choice }, index) => {
    const { system_id } = post('machines/', {
      hostname: name,
      description,
      deployed: 'true',
      architecture: 'amd64/generic',
      mac_addresses: `52:54:00:11:22:3${index}`,
      power_type: 'manual',
      zone: pick(estate.zones, choice).name,
      pool: pick(estate.pools, choice).name,
      domain: pick(estate.domains, choice),
    });
    simulator.call('POST', `tags/${encodeURIComponent(pick(estate.tags, choice).name)}/?op=update_nodes`, {
      add: system_id,
    });
  });
  return made.length;
}

let base: LiveProject;
let labSize: number;

beforeAll(async () => {
  base = await emptyProject('lab');
  labSize = (await base.succeed(['discover', '--json'])).json.managed.length;
});

afterAll(() => base.close());

test('random estates with awkward names are discovered whole, without drift, and only once', async () => {
  const check = async (estate: Random) => {
    const size = build(base.sandbox.simulator, estate);
    const project = new TestProject(base.sandbox);
    expect((await project.succeed(['discover', '--json'])).json.managed).toHaveLength(labSize + size);
    expect((await project.run(['drift', '--json'])).json).toMatchObject({ findings: [] });
    expect((await project.succeed(['discover', '--json'])).json.files).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(estates, check), { seed: 5, numRuns: 15, endOnFailure: true });
});

test('random estates with awkward names adopt to a clean plan', async () => {
  const check = async (estate: Random) => {
    const size = build(base.sandbox.simulator, estate);
    const project = new TestProject(base.sandbox);
    const { json } = await project.succeed(['adopt', '--json']);
    expect(json).toMatchObject({ refused: [], pending: [] });
    expect(json.imported).toHaveLength(labSize + size);
    expect(base.sandbox.simulator.writes()).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(estates, check), {
    seed: 11,
    numRuns: 3,
    endOnFailure: true,
  });
});
