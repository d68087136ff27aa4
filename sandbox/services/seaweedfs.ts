import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { condaProgram, freePorts, LOOPBACK, startService, type StateServer } from './service';

const BUCKET = 'states';
const PORTS = ['s3', 'filer', 'master', 'volume'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

/** An S3 server with one bucket. */
export function startSeaweedFs(): Promise<StateServer> {
  return startService(async ({ dir, start }) => {
    const command = await condaProgram('seaweedfs=4.18', 'weed');
    const ports = await freePorts(PORTS.length);
    const urlOf = (part: string): string => `http://${LOOPBACK}:${ports[PORTS.indexOf(`${part}.port`)]}`;
    const [accessKey, secretKey] = [10, 20].map((bytes) => randomBytes(bytes).toString('hex'));
    const identities = [{ name: 'tofu', credentials: [{ accessKey, secretKey }], actions: ['Admin'] }];
    await writeFile(join(dir, 's3.json'), JSON.stringify({ identities }));

    await start({
      command,
      args: [
        ...['server', '-s3', `-dir=${dir}`, '-s3.config=s3.json', `-ip=${LOOPBACK}`, `-ip.bind=${LOOPBACK}`],
        ...PORTS.map((name, index) => `-${name}=${ports[index]}`),
        ...['filer', 's3'].map((part) => `-${part}.localSocket=${join(dir, part)}.sock`),
        ...[
          '-master.peers=none',
          '-s3.port.iceberg=0',
          '-master.telemetry=false',
          '-volume.preStopSeconds=0',
        ],
        ...['-master.volumeSizeLimitMB=16', '-volume.max=32', '-volume.minFreeSpace=0'],
      ],
      // A bucket is a folder of the filer, so this makes it and shows that there is a volume to write to.
      isReady: async () => {
        const stored = await fetch(`${urlOf('filer')}/buckets/${BUCKET}/ready`, {
          method: 'PUT',
          body: 'ready',
        });
        return stored.ok && (await fetch(`${urlOf('s3')}/healthz`)).ok;
      },
    });
    return {
      backend: { type: 's3', bucket: BUCKET, url: urlOf('s3') },
      env: {
        AWS_ACCESS_KEY_ID: accessKey,
        AWS_SECRET_ACCESS_KEY: secretKey,
        AWS_EC2_METADATA_DISABLED: 'true',
      },
    };
  });
}
