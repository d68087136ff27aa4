/** The stand-in for the `canonical/maas` provider. OpenTofu starts it, with TF_DISABLE_PLUGIN_TLS=1. */
import { schemaReply, type Calls } from './engine/messages';
import { recordedSchema } from './engine/schema';
import { serve } from './engine/server';

const schema = recordedSchema(process.env.MAAS_SANDBOX_SCHEMA);
const unsupported = (): never => {
  throw new Error('The stand-in provider cannot plan or apply yet.');
};

const calls: Calls = {
  GetSchema: () => schemaReply(schema),
  GetFunctions: () => ({}),
  PrepareProviderConfig: ({ config }) => ({ config }),
  ValidateResourceTypeConfig: () => ({}),
  ValidateDataSourceConfig: () => ({}),
  Stop: () => ({}),
  Configure: unsupported,
  UpgradeResourceState: unsupported,
  ReadResource: unsupported,
  PlanResourceChange: unsupported,
  ApplyResourceChange: unsupported,
  ImportResourceState: unsupported,
  ReadDataSource: unsupported,
};
serve(calls);
