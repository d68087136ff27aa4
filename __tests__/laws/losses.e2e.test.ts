import { freshFrom } from '../../sandbox/simulator';
import { emptyProject } from '../support';
import { MaasApi } from '../support/maas-api';
import { unlisted } from './losses';
import { rawDifferences, rawReplies } from './raw-replies';

jest.setTimeout(400_000);

test.each(['campus', 'odd'])('a restore of %s loses nothing that --check did not list', async (estate) => {
  const project = await emptyProject(estate);
  try {
    const maas = project.sandbox.simulator;
    const api = new MaasApi(maas.url, maas.apiKey);
    await project.succeed(['discover', '--save-secrets']);
    const check = (await project.succeed(['restore', '--check', '--json'])).json;
    const before = await rawReplies(api);
    maas.reset(freshFrom(maas.snapshot()));
    await project.succeed(['restore', '--yes', '--retry-for', '0']);
    const differences = rawDifferences(before, await rawReplies(api));
    expect(unlisted(check, differences)).toEqual([]);
    expect(maas.hardwareActions).toEqual([]);
    const { findings } = (await project.run(['drift', '--json'])).json;
    expect(findings.filter(({ cause }: any) => cause !== 'restore')).toEqual([]);

    // The comparison notices a loss that is not listed, and one that MAAS is made to suffer.
    const silent = { ...check, lost: check.lost.filter(({ attribute }: any) => attribute !== 'owner') };
    expect(unlisted(silent, differences).length).toBeGreaterThan(0);
    maas.call('PUT', 'zones/default/', { description: 'Another' });
    expect(unlisted(check, rawDifferences(before, await rawReplies(api)))).toMatchObject([
      { path: 'zones|default|description' },
    ]);
  } finally {
    await project.close();
  }
});
