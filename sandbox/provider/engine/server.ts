/** One run of the plugin: a gRPC server, the handshake line, and its end. */
import { promisify } from 'node:util';
import { Server, ServerCredentials, status, type sendUnaryData } from '@grpc/grpc-js';
import { CALLS, message, type Calls, type Request } from './messages';

type MessageName = Parameters<typeof message>[0];

function route(
  server: Server,
  path: string,
  [request, reply]: readonly [MessageName, MessageName],
  handle: (request: Request) => object | Promise<object>,
): void {
  server.register(
    path,
    async (call: { request: Request }, done: sendUnaryData<object>) => {
      try {
        done(null, await handle(call.request));
      } catch (error) {
        done({ code: status.INTERNAL, details: (error as Error).stack });
      }
    },
    (value: object) => message(reply).encode(value).finish() as Buffer,
    (bytes) => message(request).decode(bytes) as unknown as Request,
    'unary',
  );
}

export interface Plugin {
  /** The line by which OpenTofu finds the server. */
  readonly handshake: string;
  kill(): void;
}

/** Starts a gRPC server, and calls `exit` once OpenTofu has shut it down. */
export async function startPlugin(calls: Calls, exit: () => void): Promise<Plugin> {
  const server = new Server({ 'grpc.enable_channelz': 0, 'grpc.max_receive_message_length': -1 });
  for (const name of Object.keys(CALLS) as (keyof Calls)[]) {
    route(server, `/tfplugin5.Provider/${name}`, CALLS[name], calls[name]);
  }
  route(server, '/plugin.GRPCController/Shutdown', ['Empty', 'Empty'], () => {
    // OpenTofu waits for the reply, and then for the process.
    setImmediate(() => server.tryShutdown(exit));
    return {};
  });
  const port = await promisify(server.bindAsync).call(
    server,
    '127.0.0.1:0',
    ServerCredentials.createInsecure(),
  );
  return { handshake: `1|5|tcp|127.0.0.1:${port}|grpc|\n`, kill: () => server.forceShutdown() };
}
