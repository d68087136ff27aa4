/** Answers each call of the protocol from the definitions of the types. */
import { Api } from '../maas/api';
import { Data } from './data';
import type { DataSource, Resource } from './definition';
import { schemaReply, type Calls, type Request } from './messages';
import { plan, type Path } from './plan';
import type { ProviderSchema, Schema } from './schema';
import { validate, type Problem } from './validate';
import { blockField, fromJson, fromWire, reconcile, toWire, type ObjectField, type Values } from './values';

const ERROR = 1;

function wirePath(path: Path): object {
  return {
    steps: path.map((step) => (typeof step === 'string' ? { attributeName: step } : { elementKeyInt: step })),
  };
}

function diagnostic({ summary, detail, path }: Problem): object {
  return { severity: ERROR, summary, detail, attribute: path && wirePath(path) };
}

/** Runs a step, and gives what it threw as diagnostics. An error's cause is its detail. */
async function attempt(step: () => unknown): Promise<object[]> {
  try {
    await step();
    return [];
  } catch (error) {
    const { message, cause } = error as Error;
    return [diagnostic({ summary: message, detail: typeof cause === 'string' ? cause : undefined })];
  }
}

/** Looks types up by name, preparing each on first use: a process seldom meets more than a few. */
function catalogue<T>(
  schemas: Record<string, Schema>,
  definitions: Record<string, T>,
): (typeName: string) => { root: ObjectField; version: number; type: T } {
  const roots: Record<string, ObjectField> = {};
  return (typeName) => ({
    root: (roots[typeName] ??= blockField(schemas[typeName].block)),
    version: schemas[typeName].version,
    type: definitions[typeName],
  });
}

async function read(type: Resource, data: Data, api: Api): Promise<void> {
  try {
    await type.read(data, api);
  } catch (error) {
    if (!type.dropsWhenGone || !(error as Error).message.includes('404 Not Found')) throw error;
    data.id = '';
  }
}

async function write(type: Resource, operation: 'create' | 'update', data: Data, api: Api): Promise<void> {
  await type[operation]?.(data, api);
  if (operation === 'create' && type.updatesAfterCreate) await type.update?.(data, api);
  if (!type.noReadAfter?.includes(operation)) await read(type, data, api);
}

export function provider(
  schema: ProviderSchema,
  resources: Record<string, Resource>,
  dataSources: Record<string, DataSource>,
  env: NodeJS.ProcessEnv,
  ended?: AbortSignal,
): Calls {
  const resource = catalogue(schema.resource_schemas, resources);
  const dataSource = catalogue(schema.data_source_schemas, dataSources);
  const interrupt = new AbortController();
  let api: Api;

  const validator =
    (find: typeof dataSource) =>
    ({ typeName, config }: Request): object => {
      const { root, type } = find(typeName);
      return { diagnostics: validate(root, type, fromWire(root, config) as Values).map(diagnostic) };
    };

  return {
    GetSchema: () => schemaReply(schema),
    GetFunctions: () => ({}),
    PrepareProviderConfig: ({ config }) => ({ config }),
    ValidateResourceTypeConfig: validator(resource),
    ValidateDataSourceConfig: validator(dataSource),

    Stop() {
      interrupt.abort();
      return {};
    },

    async Configure({ config }) {
      const settings = fromWire(blockField(schema.provider.block), config) as Values;
      const signals = { interrupted: interrupt.signal, ended };
      return { diagnostics: await attempt(async () => (api = await Api.connect(settings, env, signals))) };
    },

    UpgradeResourceState(request) {
      const { root, version, type } = resource(request.typeName);
      const stored = JSON.parse(Buffer.from(request.rawState.json).toString());
      const current = type.upgrade && Number(request.version) < version ? type.upgrade(stored) : stored;
      return { state: toWire(root, fromJson(root, current)) };
    },

    async ImportResourceState({ typeName, id }) {
      const { root, type } = resource(typeName);
      const data = new Data(root, { id });
      const diagnostics = await attempt(() => {
        if (!type.import) throw new Error(`resource ${typeName} doesn't support import`);
        return type.import(data, api);
      });
      if (diagnostics.length > 0) return { diagnostics };
      return { imported: [{ typeName, state: toWire(root, data.state()) }] };
    },

    async ReadResource(request) {
      const { root, type } = resource(request.typeName);
      const prior = fromWire(root, request.state) as Values;
      const data = new Data(root, prior);
      const diagnostics = await attempt(() => read(type, data, api));
      return { state: toWire(root, data.state()), diagnostics };
    },

    async ReadDataSource({ typeName, config }) {
      const { root, type } = dataSource(typeName);
      const data = new Data(root, fromWire(root, config) as Values);
      const diagnostics = await attempt(() => type.read(data, api));
      return { state: toWire(root, data.state()), diagnostics };
    },

    async PlanResourceChange(request) {
      const { root, type } = resource(request.typeName);
      const proposed = fromWire(root, request.planned);
      if (proposed === null) return { state: request.planned, legacyTypeSystem: true };
      const { planned, replacePaths } = plan(root, type, fromWire(root, request.prior), proposed);
      return {
        state: toWire(root, planned),
        requiresReplace: replacePaths.map(wirePath),
        diagnostics: await attempt(() => type.checkPlan?.(new Data(root, planned), api)),
        legacyTypeSystem: true,
      };
    },

    async ApplyResourceChange(request) {
      const { root, type } = resource(request.typeName);
      const prior = fromWire(root, request.prior);
      const planned = fromWire(root, request.planned);
      if (planned === null) {
        const diagnostics = await attempt(() => type.delete(new Data(root, prior as Values), api));
        return { state: toWire(root, null), diagnostics };
      }
      // A failed write still stores what was planned, as long as the object has an id.
      const data = new Data(root, planned, prior ?? {});
      const diagnostics = await attempt(() => write(type, prior ? 'update' : 'create', data, api));
      const state = reconcile(root, data.state(), planned, true) as Values | null;
      return { state: toWire(root, state), diagnostics, legacyTypeSystem: true };
    },
  };
}
