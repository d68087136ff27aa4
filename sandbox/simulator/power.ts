import { findAddress, removeAddress } from './addresses';
import { databaseConflict } from './errors';
import { canonicalIp } from './ip';
import type { Call } from './routing';
import type { Store } from './store';
import { subnetHolding } from './subnets';
import type { Json, Node } from './types';

const LOGIN = 'power_address! power_user power_pass';
const PDU = 'power_address! node_outlet! power_on_delay=5';

/** Each driver's fields. `!` marks a required one, and `=` gives a default. */
const DRIVERS: Record<string, string> = {
  amt: 'power_address! power_user=admin power_pass port=16993',
  apc: `${PDU} pdu_type=RPDU`,
  dli: `${LOGIN} outlet_id!`,
  eaton: PDU,
  hmc: `${LOGIN} server_name! lpar!`,
  hmcz: 'power_address! power_user! power_pass! power_partition_name! power_verify_ssl=y',
  ipmi: `${LOGIN} power_driver=LAN_2_0 power_boot_type=auto k_g cipher_suite_id=3 privilege_level=OPERATOR workaround_flags=opensesspriv mac_address power_off_mode=hard`,
  lxd: 'power_address! instance_name! project=default password certificate key',
  manual: '',
  moonshot: `${LOGIN} power_hwaddress!`,
  mscm: `${LOGIN} node_id!`,
  msftocs: `${LOGIN} power_port blade_id!`,
  openbmc: 'power_address! power_user! power_pass!',
  proxmox:
    'power_address! power_user! power_pass power_token_name power_token_secret power_vm_name! power_verify_ssl=n',
  raritan: PDU,
  recs_box: `${LOGIN} node_id! power_port`,
  redfish: 'power_address! power_user! power_pass! node_id',
  sm15k: `${LOGIN} system_id! power_control=ipmi`,
  ucsm: `${LOGIN} uuid!`,
  virsh: 'power_address! power_pass power_id!',
  vmware: 'power_address! power_user! power_pass! power_vm_name power_uuid power_port power_protocol',
  webhook: String.raw`power_on_uri! power_off_uri! power_query_uri! power_on_regex=status.*\:.*running power_off_regex=status.*\:.*stopped power_user power_pass power_token power_verify_ssl=n`,
  wedge: LOGIN,
};

const PREFIX = 'power_parameters_';

/** The fields that each machine has for itself. The others are in a BMC row, which a whole PDU or chassis shares. */
const OWN_FIELD =
  /^(node_outlet|(outlet|node|blade|system|nova|power)_id|server_name|lpar|mac_address|uuid|instance_name|power_(partition_name|hwaddress|vm_name|uuid))$/;
/** These are stored apart from the row, so they do not tell two rows apart. */
const SECRET_FIELD = /^(power_pass|power_token|power_token_secret|k_g|password|key)$/;
const ONE_HOST_ONLY = ['amt', 'ipmi', 'openbmc', 'webhook', 'wedge'];

export interface Power {
  type: string;
  parameters: Json;
}

/** Whether MAAS can switch this machine on and off by itself. */
export const hasBmc = (node: Node): boolean => !['', 'manual'].includes(node.fields.power_type ?? '');

export const bmcIp = (node: Node): string | undefined => canonicalIp(String(node.power.power_address));

function givenParameters({ form }: Call): Json {
  const given: Json = {};
  try {
    Object.assign(given, JSON.parse(form.text('power_parameters') || '{}'));
  } catch {
    form.fail('power_parameters', 'Failed to parse JSON power_parameters');
  }
  for (const key of form.keys().filter((name) => name.startsWith(PREFIX) && name !== `${PREFIX}skip_check`)) {
    given[key.slice(PREFIX.length)] = key.endsWith('workaround_flags') ? form.words(key) : form.text(key);
  }
  return given;
}

/** The power settings after a write, or nothing if it leaves them alone. An omitted field keeps its value. */
export function readPower(call: Call, existing?: Node): Power | undefined {
  const { store, form } = call;
  const before = existing?.fields.power_type ?? '';
  const type = form.has('power_type') ? (form.oneOf('power_type', Object.keys(DRIVERS)) ?? '') : before;
  const given = givenParameters(call);
  if (type === before && Object.keys(given).length === 0) return undefined;
  if (!type) return { type, parameters: {} };

  const parameters: Json = {};
  const problems: string[] = [];
  for (const field of DRIVERS[type]?.split(' ').filter(Boolean) ?? []) {
    const [name, fallback = ''] = field.replace('!', '').split('=');
    if (name === 'power_off_mode' && !store.since(5)) continue;
    parameters[name] =
      given[name] ?? existing?.power[name] ?? (name === 'workaround_flags' ? [fallback] : fallback);
    if (field.endsWith('!') && !parameters[name]) problems.push(`${name}: This field is required.`);
  }
  if (form.flag(`${PREFIX}skip_check`)) return { type, parameters: { ...parameters, ...given } };
  const unknown = Object.keys(given).filter((name) => !(name in parameters));
  if (unknown.length > 0) problems.push(`Unknown parameter(s): ${unknown.join(', ')}.`);
  for (const problem of problems) form.fail('power_parameters', problem);
  return { type, parameters };
}

const powerOf = (node: Node): Power => ({ type: node.fields.power_type ?? '', parameters: node.power });
const rowFields = ({ parameters }: Power): [string, unknown][] =>
  Object.entries(parameters).filter(([name]) => !OWN_FIELD.test(name));

/** The machines whose BMC row has these settings. The database allows only one such row. */
function nodesOnRow(store: Store, power: Power): Node[] {
  const rowOf = (one: Power): string =>
    JSON.stringify([
      one.type,
      rowFields(one)
        .filter(([name, value]) => !SECRET_FIELD.test(name) && value)
        .sort(),
    ]);
  const row = rowOf(power);
  return store
    .allNodes()
    .filter((node) => hasBmc(node) && node.fields.power_type === power.type && rowOf(powerOf(node)) === row);
}

/** MAAS joins a row that exists only for a chassis driver that is new to the machine, or one without secrets. */
export function checkBmcIsFree(store: Store, power: Power | undefined, self?: Node): void {
  const holders = power ? nodesOnRow(store, power) : [];
  if (!power || holders.length === 0 || (self && holders.includes(self))) return;
  const joins =
    self?.fields.power_type === power.type
      ? !Object.keys(power.parameters).some((name) => SECRET_FIELD.test(name))
      : !ONE_HOST_ONLY.includes(power.type);
  if (!joins) throw databaseConflict();
}

/** Unless the type changes, MAAS edits the BMC row itself, and so the settings of every machine that is on it. */
export function setPower(store: Store, node: Node, power: Power): void {
  const sharers = node.fields.power_type === power.type ? nodesOnRow(store, powerOf(node)) : [];
  for (const other of sharers.filter((one) => one !== node)) {
    storePower(store, other, {
      ...power,
      parameters: { ...other.power, ...Object.fromEntries(rowFields(power)) },
    });
  }
  storePower(store, node, power);
}

/** MAAS also holds the BMC's address, so that it never hands it out. */
function storePower(store: Store, node: Node, { type, parameters }: Power): void {
  node.fields.power_type = type;
  node.power = parameters;
  const ip = bmcIp(node);
  if (node.bmcAddress?.ip === ip) return;
  if (node.bmcAddress) removeAddress(store, node.bmcAddress);
  node.bmcAddress =
    ip && !findAddress(store, ip)
      ? store.addresses.save({ mode: 'static', ip, subnet: subnetHolding(store, ip) ?? null })
      : undefined;
}
