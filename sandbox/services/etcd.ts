import { condaProgram, freePorts, LOOPBACK, type Place } from './service';

/** Starts etcd as part of another service, and gives its URL. */
export async function startEtcd({ start }: Place): Promise<string> {
  const command = await condaProgram('etcd=3.4.16', 'etcd');
  const [url, peer] = (await freePorts(2)).map((port) => `http://${LOOPBACK}:${port}`);
  await start({
    command,
    args: [
      ...[`--listen-client-urls=${url}`, `--advertise-client-urls=${url}`, '--data-dir=etcd'],
      ...[
        `--listen-peer-urls=${peer}`,
        `--initial-advertise-peer-urls=${peer}`,
        `--initial-cluster=default=${peer}`,
      ],
    ],
    isReady: async () => (await fetch(`${url}/health`)).ok,
  });
  return url;
}
