/**
 * The stand-in for the `canonical/maas` provider. OpenTofu starts it, with TF_DISABLE_PLUGIN_TLS=1.
 * With `--host` it serves many runs instead, and prints the port on which launchers ask for one.
 */
import { host, type CallsFor } from './engine/host';
import { provider } from './engine/provider';
import { recordedSchema } from './engine/schema';
import { startPlugin } from './engine/server';
import { dataSources, resources } from './resources';

const schema = recordedSchema(process.env.MAAS_SANDBOX_SCHEMA);
const callsFor: CallsFor = (env, ended) => provider(schema, resources, dataSources, env, ended);

// Ctrl-C reaches the whole process group; OpenTofu decides when its providers stop.
process.on('SIGINT', () => undefined);
// An orderly exit saves the code cache.
process.on('SIGTERM', () => process.exit(0));
const parent = process.ppid;
setInterval(() => process.ppid !== parent && process.exit(1), 250);

const started = process.argv.includes('--host')
  ? host(callsFor).then((port) => `${port}\n`)
  : startPlugin(callsFor(process.env), () => process.exit(0)).then(({ handshake }) => handshake);
void started.then((line) => process.stdout.write(line));
