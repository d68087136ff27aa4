import { watching } from '../../lib/engine/steps/hosts';

test('each change of a watched host is told while the work goes on', async () => {
  const statuses = ['Ready', 'Deploying', 'Deployed'];
  const client: any = {
    get: async () => [{ hostname: 'node-1', status_name: statuses.shift() ?? 'Deployed' }],
  };
  const told: string[] = [];
  let finish: (result: string) => void;
  const work = new Promise<string>((resolve) => (finish = resolve));
  const onStatus = (hostname: string, status: string) => {
    told.push(`${hostname}: ${status.replace(/ after .*/, '')}`);
    if (status.startsWith('Deployed')) finish('done');
  };
  expect(await watching(client, ['node-1'], { onStatus }, work)).toBe('done');
  expect(told).toEqual(['node-1: Deploying', 'node-1: Deployed']);
});
