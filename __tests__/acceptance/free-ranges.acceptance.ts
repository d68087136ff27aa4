import { buildEstate } from '../laws/estate';
import type { Maas } from '../laws/site';
import { TestProject } from '../support';
import { disposableMaas } from './real-maas';

const RESERVED = '2001:db8:14::1:0:5';

let maas: Maas;
const project = new TestProject();
afterAll(async () => {
  await project.close();
  await maas?.close();
});

test("our free ranges are MAAS's own, and MAAS takes the addresses that ip next offers", async () => {
  maas = await disposableMaas();
  const { api } = maas;
  const { MAAS_API_URL, MAAS_API_KEY, MAAS_API_CACERT } = process.env;
  const env = { MAAS_API_URL, MAAS_API_KEY, MAAS_API_CACERT };
  const run = async (...args: string[]) => (await project.succeed([...args, '--json'], { env })).json;
  const whileReserved = async (ip: string, work: () => Promise<unknown>) => {
    await api.post('ipaddresses/?op=reserve', { ip });
    await work().finally(() => api.post('ipaddresses/?op=release', { ip }));
  };

  await buildEstate(api, maas.can.has('deploys'));
  for (const cidr of ['2001:db8:15::/120', '2001:db8:16::/127', '198.18.0.0/31', '198.18.0.4/30'])
    await api.post('subnets/', { cidr });
  const subnets = await api.get('subnets/');

  // MAAS counts the address of a DHCP reservation as free, though it is promised to a MAC.
  for (const { id, ip, subnet } of await api.get('reservedips/')) {
    expect((await run('whois', ip, '--live')).address).toMatchObject({
      use: 'assigned',
      subnet: { cidr: subnet.cidr },
    });
    await api.call('DELETE', `reservedips/${id}/`);
  }

  await whileReserved(RESERVED, async () => {
    await run('discover');
    for (const { id, cidr, managed } of subnets) {
      const theirs = (await api.get(`subnets/${id}/?op=unreserved_ip_ranges`)).map(({ start, end }: any) => [
        start,
        end,
      ]);
      for (const flags of [['--live'], []]) {
        const { segments } = await run('ip', 'list', cidr, ...flags);
        const ours = segments
          .filter(({ use }: any) => use === 'free')
          .map(({ start, end }: any) => [start, end]);
        expect({ cidr, flags, free: ours }).toEqual({ cidr, flags, free: theirs });
      }
      // Where a subnet is not managed, MAAS gives out its free addresses itself, and takes no request for one.
      if (!managed) continue;
      const [next] = (await run('ip', 'next', cidr)).addresses;
      await whileReserved(next, async () =>
        expect((await run('whois', next, '--live')).address.use).toBe('assigned'),
      );
    }
  });
});
