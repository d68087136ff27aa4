/** The stand-in for the `canonical/maas` provider. OpenTofu starts it, with TF_DISABLE_PLUGIN_TLS=1. */
import { provider } from './engine/provider';
import { recordedSchema } from './engine/schema';
import { serve } from './engine/server';
import { dataSources, resources } from './resources';

serve(provider(recordedSchema(process.env.MAAS_SANDBOX_SCHEMA), resources, dataSources));
