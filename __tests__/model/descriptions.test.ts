import { join } from 'node:path';
import ts from 'typescript';
import { KIND_NAMES } from '../../lib/model/kind';
import { kindOfResourceType, KINDS, providerAttributes, restoredIn } from '../../lib/model/kinds';
import { INTERFACE_TYPES } from '../../lib/model/kinds/interfaces';
import recorded from '../../sandbox/recordings/provider-schema.json';

const resources: any = Object.values(recorded.provider_schemas)[0].resource_schemas;

/** The attributes and blocks that a configuration may give a resource type. */
function argumentsOf(type: string) {
  const { attributes, block_types: blocks = {} } = resources[type].block;
  const settable = Object.keys(attributes).filter(
    (name) => attributes[name].optional || attributes[name].required,
  );
  return [...settable, ...Object.keys(blocks)];
}

const FIELDS = KIND_NAMES.flatMap((kind) =>
  Object.entries(KINDS[kind].fields).map(([name, field]) => ({ kind, name, field })),
);
const where = (isWrong: (one: (typeof FIELDS)[number]) => unknown) =>
  FIELDS.filter(isWrong).map(({ kind, name }) => `${kind}.${name}`);

describe("against the provider's schema", () => {
  test('each of its resource types belongs to exactly one kind', () => {
    const types = KIND_NAMES.flatMap((kind) => KINDS[kind].resourceTypes);
    expect(types.toSorted()).toEqual(Object.keys(resources).sort());
    expect(kindOfResourceType('maas_block_device_tag')).toBe('disk');
    expect(kindOfResourceType('null_resource')).toBeUndefined();
  });

  test.each(KIND_NAMES)('the resource of a %s is among its types', (kind) => {
    const { resource, resourceTypes } = KINDS[kind];
    if (!resource) return expect(resourceTypes).toEqual([]);
    for (const type of INTERFACE_TYPES) expect(resourceTypes).toContain(resource({ type }));
  });

  test('every provider attribute that a field names can be set', () => {
    const isUnknown = ({ kind, name }: any) => {
      const known = KINDS[kind as 'zone'].resourceTypes.flatMap(argumentsOf);
      return providerAttributes(kind, name).some((attribute) => !known.includes(attribute));
    };
    expect(where(isUnknown)).toEqual([]);
  });

  test('a field names provider attributes exactly when the provider writes it', () => {
    const isWrong = ({ field }: any) =>
      (field.writer.startsWith('provider') || field.setOnCreateByProvider === true) !==
      (field.tf !== undefined || field.providerWritesAs !== undefined);
    expect(where(isWrong)).toEqual([]);
    expect(where(({ field }) => field.tf && field.providerWritesAs)).toEqual([]);
    expect(where(({ kind, field }) => !KINDS[kind].resource && field.writer.startsWith('provider'))).toEqual(
      [],
    );
  });

  test('what the provider marks as sensitive is not public, except for a public key', () => {
    const isSensitive = ({ kind, name }: any) =>
      KINDS[kind as 'zone'].resourceTypes.some((type) =>
        providerAttributes(kind, name).some(
          (attribute) => resources[type].block.attributes[attribute]?.sensitive,
        ),
      );
    expect(where((one) => isSensitive(one) && one.field.secrecy === 'public')).toEqual([
      'repository.signingKey',
    ]);
  });
});

describe('in themselves', () => {
  test('nobody writes a local field, and the API can put back whatever the provider resets', () => {
    expect(where(({ field }) => field.local && field.writer !== 'nobody')).toEqual([]);
    expect(where(({ field }) => 'providerResetsTo' in field && !/api/i.test(field.writer))).toEqual([]);
  });

  test('a secret takes only a variable, and a public field takes none', () => {
    const takes = (field: any, value: unknown) => field.schema.safeParse(value).success;
    const variable = { variable: 'name' };
    expect(
      where(({ field }) => field.secrecy === 'secret' && (takes(field, 'text') || !takes(field, variable))),
    ).toEqual([]);
    expect(where(({ field }) => field.secrecy === 'public' && takes(field, variable))).toEqual([]);
  });

  test.each(KIND_NAMES)('%s names only attributes that it has', (kind) => {
    const { fields, identity, matching, shorthand, uniqueBy, builtIns = [] } = KINDS[kind];
    const named = [
      ...identity,
      ...matching.marks.flatMap((mark) => (mark === 'identity' ? [] : mark.attributes)),
      ...(uniqueBy?.({}) ?? []),
      ...(shorthand ? [shorthand] : []),
      ...builtIns.flatMap(({ attrs }) => Object.keys(attrs)),
    ];
    expect(named.filter((name) => !(name in fields))).toEqual([]);
  });

  test.each(KIND_NAMES)('%s lists every kind that nests in it or refers to it as a dependent', (kind) => {
    const listed = KINDS[kind].dependents
      .filter(({ names, lists }) => !names && !lists)
      .map((one) => `${one.kind}.${one.via}`);
    const nested = KIND_NAMES.filter((other) => KINDS[other].parent === kind).map(
      (other) => `${other}.parent`,
    );
    // MAAS does not keep the constraints of a deployment.
    const referring = where(({ name, field }) => field.ref === kind && (!field.local || name === 'machine'));
    expect(new Set(listed)).toEqual(new Set([...nested, ...referring]));
    for (const { kind: other, via } of KINDS[kind].dependents.filter(({ names, lists }) => names || lists)) {
      expect(KINDS[other].fields).toHaveProperty(via);
    }
  });

  test('a nested kind is in the file of its parent', () => {
    for (const { parent, file } of Object.values(KINDS))
      expect(file).toBe(parent ? KINDS[parent].file : file.toLowerCase());
  });

  test('a kind comes after those that it needs, in the index and in a restore', () => {
    const phases = [
      'fabrics',
      'beforeMachines',
      'users',
      'machines',
      'wiring',
      'devices',
      'afterMachines',
      'beforeDhcp',
      'dhcp',
      'afterDhcp',
      'nextInstallation',
    ] as const;
    expect(Object.keys(KINDS)).toEqual(KIND_NAMES);
    for (const order of [[...KIND_NAMES], phases.flatMap(restoredIn)]) {
      const isEarly = ({ kind, field }: any) =>
        order.includes(kind) &&
        [field.ref, KINDS[kind as 'zone'].parent].some(
          (needed) => order.indexOf(needed) > order.indexOf(kind),
        );
      expect(where(isEarly)).toEqual([]);
    }
  });
});

describe('the compiler', () => {
  const FIELD = { writer: "'api'", secrecy: "'public'", felt: 'LABEL' };
  const KIND = {
    file: "'things.yaml'",
    resourceTypes: '[]',
    matching: "byIdentity('thing')",
    creation: 'LABEL',
    removal: 'LABEL',
    dependents: '[]',
    restore: "{ phase: 'beforeMachines' }",
  };
  const TRAITS = [...Object.keys(FIELD), ...Object.keys(KIND)];
  const less = (traits: object, omitted: string) =>
    Object.entries(traits).flatMap(([name, value]) => (name === omitted ? [] : `${name}: ${value}`));
  const source = (omitted: string) => `
    import { LABEL } from './felt';
    import { byIdentity, kind, required } from './kind';
    import { word } from './values';
    export const thing = kind({
      doc: '', section: 'things', identity: ['name'], ${less(KIND, omitted)},
      fields: { name: required(word, '', { ${less(FIELD, omitted)} }) },
    });`;
  const pathOf = (omitted: string) =>
    join(__dirname, '../../lib/model', `without-${omitted}.ts`).replaceAll('\\', '/');

  let program: ts.Program;
  beforeAll(() => {
    const sources = new Map(['nothing', ...TRAITS].map((omitted) => [pathOf(omitted), source(omitted)]));
    const options = { strict: true, module: ts.ModuleKind.Node16, lib: ['lib.es2023.d.ts'], types: [] };
    const host = ts.createCompilerHost(options);
    host.readFile = (path) => sources.get(path) ?? ts.sys.readFile(path);
    program = ts.createProgram([...sources.keys()], options, host);
  });
  const errorsWithout = (omitted: string) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(pathOf(omitted)))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));

  test('accepts a complete description', () => expect(errorsWithout('nothing')).toEqual([]));

  test.each(TRAITS)('refuses one without %s', (trait) => {
    expect(errorsWithout(trait)).toEqual([expect.stringContaining(`Property '${trait}' is missing`)]);
  });
});
