import { editInventory, loadInventory } from '../../lib/inventory';
import { adoptedProject, type LiveProject } from '../support';
import { behindOurBack, brief, change, get } from '../workflows/apply/support';

let project: LiveProject;
afterEach(() => project.close());

const messagesAt = (report: any, address: string) =>
  report.changes
    .filter((one: any) => one.address === address)
    .flatMap(({ reasons }: any) => reasons.map(({ message }: any) => message))
    .join(' | ');

test('the edits that once went through with --yes are refused, and say what they would cost', async () => {
  project = await adoptedProject();
  behindOurBack(project, 'POST', 'dnsresources/', { fqdn: 'store.maas', ip_addresses: '10.20.0.9' });
  behindOurBack(project, 'POST', 'reservedips/', { ip: '10.20.0.10', mac_address: '02:00:00:00:00:10' });
  behindOurBack(project, 'POST', 'dhcp-snippets/', { name: 'jumbo', value: '# MTU', subnet: 4 });
  project.edit('inventory/dns.yaml', /^ +records:\n( {6}.*\n)+/m, '');
  const editor = editInventory(project.dir);
  editor.remove('staticRoute', loadInventory(project.dir).estate.all('staticRoute')[0].key);
  editor.remove('subnet', 'ceph');
  editor.save();
  change(
    project,
    ['subnet', 'pxe', { gatewayIp: '10.10.0.30' }],
    ['setting', 'upstream_dns', { value: '10.9.9.9' }],
  );
  project.edit('inventory/machines/k8s.yaml', '10.30.0.12', '10.30.0.13');

  const { json, exitCode } = await project.run(['apply', '--yes', '--json']);
  expect(exitCode).toBe(3);
  expect(project.sandbox.simulator.writes()).toEqual([]);
  expect(project.sandbox.simulator.requests.filter(({ path }) => path.includes('boot-resources'))).toEqual(
    [],
  );
  expect(brief(json).filter((line) => / safe\b/.test(line))).toEqual([]);
  expect(brief(json).filter((line) => line.startsWith('maas_dns_record'))).toHaveLength(7);
  expect(messagesAt(json, 'maas_subnet.pxe')).toContain('6 Deployed hosts, such as ceph-1');
  expect(messagesAt(json, 'maas_subnet.ceph')).toMatch(
    /reservedIp 10.20.0.10.*dhcpSnippet jumbo.*store.maas/,
  );
  expect(brief(json)).toContain('maas_machine.k8s["cp-2"] api-update blocked felt-by-hosts bmc-taken');
});

test('hosts on one PDU move together, and the same flags finish an apply that stopped between them', async () => {
  project = await adoptedProject('odd');
  const { simulator } = project.sandbox;
  const moved = (outlet: string) => ({
    power: { type: 'apc', address: '10.0.9.201', parameters: { node_outlet: outlet } },
  });
  change(project, ['machine', 'pdu-host-4', moved('4')]);
  const alone = await project.run(['apply', '--yes', '--json', '--allow', '*']);
  expect(brief(alone.json)).toEqual([expect.stringMatching(/pdu-host-4.* blocked .*shared-bmc$/)]);

  change(project, ['machine', 'pdu-host-5', moved('5')]);
  const command = ['apply', '--yes', '--allow', 'pdu-host-4', '--allow', 'pdu-host-5'];
  simulator.intercept(({ method, path }) =>
    method === 'PUT' && path.includes('tkgkkb') ? { status: 500 } : undefined,
  );
  expect((await project.run(command)).exitCode).toBe(1);
  simulator.intercept(undefined);
  await project.succeed(command);
  expect(get(project, 'machines/tkgkkb/?op=power_parameters')).toMatchObject({
    power_address: '10.0.9.201',
    node_outlet: '5',
  });
});

test('what an interrupted apply made does not make the rest of it need more flags', async () => {
  project = await adoptedProject();
  const { simulator } = project.sandbox;
  // VLAN 14 has DHCP, so the subnet is in use as soon as it has its range.
  project.write({
    'inventory/more.yaml': `subnets:
  guests:
    cidr: 10.89.0.0/24
    vlan: core/14
    disabledBootArchitectures: [pxe]
    ranges:
      leases: { type: dynamic, start: 10.89.0.100, end: 10.89.0.200 }
`,
  });
  simulator.intercept(({ form }) => ('disabled_boot_architectures' in form ? { status: 500 } : undefined));
  expect((await project.run(['apply', '--yes'])).exitCode).toBe(1);
  expect(get(project, 'ipranges/').at(-1)).toMatchObject({ start_ip: '10.89.0.100' });
  simulator.intercept(undefined);
  await project.succeed(['apply', '--yes']);

  change(project, ['subnet', 'guests', { disabledBootArchitectures: [] }]);
  expect(brief((await project.run(['plan', '--json'])).json)).toEqual([
    'maas_subnet.guests api-update disruptive felt-by-hosts',
  ]);
});
