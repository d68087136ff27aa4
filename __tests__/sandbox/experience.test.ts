import {
  harmBetween,
  loadEstate,
  readExperience,
  startSimulator,
  type FormValues,
} from '../../sandbox/simulator';

async function harmOf(estate: string, method: string, path: string, form?: FormValues) {
  const simulator = await startSimulator({ estate: loadEstate(estate) });
  const read = () => readExperience(async (asked) => simulator.call('GET', asked).body);
  try {
    const before = await read();
    expect(simulator.call(method, path, form).status).toBeLessThan(300);
    return harmBetween(before, await read()).join('\n');
  } finally {
    await simulator.close();
  }
}

const ROUTE = { source: 1, destination: 5, gateway_ip: '10.10.0.1' };

test.each<[string, string, FormValues | undefined, string]>([
  ['PUT', 'subnets/1/', { gateway_ip: '10.10.0.9' }, 'gateway of 10.10.1.1'],
  ['PUT', 'subnets/1/', { dns_servers: '10.10.0.9' }, 'DNS servers of 10.10.1.1'],
  ['PUT', 'subnets/1/', { allow_proxy: false }, 'proxy for 10.10.1.1'],
  ['PUT', 'subnets/1/', { rdns_mode: 0 }, '10.10.1.1 PTR'],
  ['PUT', 'fabrics/0/vlans/0/', { mtu: 1400 }, 'MTU of 10.10.1.1'],
  ['PUT', 'fabrics/0/vlans/0/', { dhcp_on: false }, 'DHCP for 10.10.1.1'],
  ['PUT', 'machines/87n866/', { hostname: 'other' }, 'host cp-2.campus.example is 10.10.1.2'],
  ['PUT', 'package-repositories/1/', { url: 'http://mirror.invalid/' }, 'package source 1, url'],
  [
    'POST',
    'maas/?op=set_config',
    { name: 'http_proxy', value: 'http://proxy.invalid/' },
    'proxy, http_proxy',
  ],
  ['DELETE', 'dnsresources/3/', undefined, 'www.campus.example CNAME'],
  ['DELETE', 'static-routes/1/', undefined, 'route to'],
  ['DELETE', 'machines/87n866/', undefined, 'address 10.10.1.2'],
])('%s %s %j is felt', async (method, path, form, felt) => {
  expect(await harmOf('campus', method, path, form)).toContain(felt);
});

test.each<[string, string, FormValues]>([
  ['PUT', 'machines/87n866/', { pool: 'ceph', description: 'moved' }],
  ['PUT', 'machines/87n866/', { power_parameters_power_pass: 'rotated' }],
  ['PUT', 'subnets/4/', { gateway_ip: '10.20.0.9' }],
  ['POST', 'static-routes/', ROUTE],
  ['POST', 'dnsresources/', { fqdn: 'new.campus.example', ip_addresses: '10.10.0.7' }],
])('%s %s %j is not', async (method, path, form) => {
  expect(await harmOf('campus', method, path, form)).toBe('');
});

test('a new address for one host of a PDU moves the switch of the other too', async () => {
  const harm = await harmOf('odd', 'PUT', 'machines/b9sa7w/', {
    power_parameters_power_address: '10.0.9.201',
  });
  expect(harm).toContain('host tkgkkb: power switch');
});
