import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { condaProgram, freePorts, LOOPBACK, startService, type StateServer } from './service';

export function startConsul(): Promise<StateServer> {
  return startService(async ({ dir, start }) => {
    const command = await condaProgram('consul=1.7.3', 'consul');
    const [http, serfLan, server] = await freePorts(3);
    const [url, token, config] = [`http://${LOOPBACK}:${http}`, randomUUID(), join(dir, 'consul.json')];
    await writeFile(
      config,
      JSON.stringify({
        disable_update_check: true,
        log_level: 'warn',
        connect: { enabled: false },
        ports: { http, serf_lan: serfLan, server, dns: -1, grpc: -1, serf_wan: -1 },
        acl: { enabled: true, default_policy: 'deny', tokens: { master: token, agent: token } },
      }),
    );
    await start({
      command,
      args: ['agent', '-dev', `-bind=${LOOPBACK}`, `-client=${LOOPBACK}`, `-config-file=${config}`],
      // A lock is a session, which needs the node's health check.
      isReady: async () => {
        const reply = await fetch(`${url}/v1/health/state/passing`, { headers: { 'x-consul-token': token } });
        return (await reply.text()).includes('serfHealth');
      },
    });
    return { backend: { type: 'consul', url }, env: { CONSUL_HTTP_TOKEN: token } };
  });
}
