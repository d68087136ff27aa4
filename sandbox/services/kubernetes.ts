import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { startEtcd } from './etcd';
import { condaProgram, freePorts, LOOPBACK, startService, type StateServer } from './service';

/** An API server alone: objects are stored and validated, and no controller or pod ever runs. */
export interface Kubernetes extends StateServer {
  readonly url: string;
  /** An administrator's. */
  readonly token: string;
  readonly caFile: string;
  readonly kubeconfig: string;
  /** Calls the API as the administrator, with `body` as JSON. */
  request(method: string, path: string, body?: unknown): Promise<{ status?: number; text: string }>;
}

export function startKubernetes(): Promise<Kubernetes> {
  return startService(async (place) => {
    const command = await condaProgram('kubernetes-server=1.34.3', 'kube-apiserver');
    const etcd = await startEtcd(place);
    const [port] = await freePorts(1);
    const [url, token] = [`https://${LOOPBACK}:${port}`, randomUUID()];
    const [caFile, kubeconfig, key, tokens] = [
      'apiserver.crt',
      'kubeconfig',
      'accounts.key',
      'tokens.csv',
    ].map((name) => join(place.dir, name));

    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    await writeFile(key, privateKey.export({ type: 'pkcs1', format: 'pem' }));
    await writeFile(tokens, `${token},admin,1,"system:masters"\n`);
    await writeFile(
      kubeconfig,
      JSON.stringify({
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': 'sandbox',
        clusters: [{ name: 'sandbox', cluster: { server: url, 'certificate-authority': caFile } }],
        users: [{ name: 'admin', user: { token } }],
        contexts: [{ name: 'sandbox', context: { cluster: 'sandbox', user: 'admin' } }],
      }),
    );

    const request: Kubernetes['request'] = async (method, path, body) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const sent = https(url + path, { method, headers, ca: await readFile(caFile), agent: false });
      const [reply] = (await once(sent.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
      return { status: reply.statusCode, text: await text(reply) };
    };
    const answers = async (path: string): Promise<boolean> => (await request('GET', path)).status === 200;

    await place.start({
      command,
      args: [
        ...[`--bind-address=${LOOPBACK}`, `--advertise-address=${LOOPBACK}`, `--secure-port=${port}`],
        ...[`--etcd-servers=${etcd}`, `--cert-dir=${place.dir}`, '--endpoint-reconciler-type=none'],
        ...[
          '--authorization-mode=RBAC',
          `--token-auth-file=${tokens}`,
          '--service-cluster-ip-range=10.96.0.0/24',
        ],
        ...[
          `--service-account-issuer=${url}`,
          `--service-account-key-file=${key}`,
          `--service-account-signing-key-file=${key}`,
        ],
      ],
      isReady: async () => (await answers('/readyz')) && answers('/api/v1/namespaces/default'),
    });
    return {
      backend: { type: 'kubernetes' },
      env: { KUBE_CONFIG_PATH: kubeconfig },
      url,
      token,
      caFile,
      kubeconfig,
      request,
    };
  });
}
