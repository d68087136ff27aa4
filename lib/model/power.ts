import { z } from 'zod';
import { isSecretRef, secret, textOrSecret, type SecretRef } from './secret';
import { chooseFrom } from './problem';
import { record, Refusal, scalar, shown, text } from './values';

export type PowerValue = string | readonly string[] | SecretRef;

/** How MAAS switches a machine on and off. */
export interface PowerSettings {
  readonly type: string;
  readonly address?: string | SecretRef;
  readonly user?: string;
  readonly password?: SecretRef;
  /** The driver's other parameters, under MAAS's names. */
  readonly parameters?: Readonly<Record<string, PowerValue>>;
}

interface Driver {
  /** Parameters without which MAAS refuses a new machine. */
  readonly required: readonly string[];
  /** What MAAS fills in for a parameter that is left out. */
  readonly defaults?: Readonly<Record<string, PowerValue>>;
  /** False when the provider's fixed list lacks the driver. */
  readonly inProvider?: false;
}

const ADDRESS = 'power_address';
const LOGIN = [ADDRESS, 'power_user', 'power_pass'];
const PDU = { required: [ADDRESS, 'node_outlet'], defaults: { power_on_delay: '5' } };

export const POWER_DRIVERS: ReadonlyMap<string, Driver> = new Map<string, Driver>([
  ['amt', { required: [ADDRESS] }],
  ['apc', { ...PDU, defaults: { ...PDU.defaults, pdu_type: 'RPDU' } }],
  ['dli', { required: [ADDRESS, 'outlet_id'] }],
  ['eaton', PDU],
  ['hmc', { required: [ADDRESS, 'server_name', 'lpar'] }],
  [
    'hmcz',
    { required: [...LOGIN, 'power_partition_name'], defaults: { power_verify_ssl: 'y' }, inProvider: false },
  ],
  [
    'ipmi',
    {
      required: [ADDRESS],
      defaults: {
        power_driver: 'LAN_2_0',
        power_boot_type: 'auto',
        cipher_suite_id: '3',
        privilege_level: 'OPERATOR',
        workaround_flags: ['opensesspriv'],
        power_off_mode: 'hard',
      },
    },
  ],
  ['lxd', { required: [ADDRESS, 'instance_name'], defaults: { project: 'default' } }],
  ['manual', { required: [] }],
  ['moonshot', { required: [ADDRESS, 'power_hwaddress'] }],
  ['mscm', { required: [ADDRESS, 'node_id'] }],
  ['msftocs', { required: [ADDRESS, 'blade_id'] }],
  ['nova', { required: ['nova_id', 'os_tenantname', 'os_username', 'os_password', 'os_authurl'] }],
  ['openbmc', { required: LOGIN }],
  ['proxmox', { required: [ADDRESS, 'power_user', 'power_vm_name'], defaults: { power_verify_ssl: 'n' } }],
  ['raritan', { ...PDU, inProvider: false }],
  ['recs_box', { required: [ADDRESS, 'node_id'] }],
  ['redfish', { required: LOGIN }],
  ['sm15k', { required: [ADDRESS, 'system_id'], defaults: { power_control: 'ipmi' } }],
  ['ucsm', { required: [ADDRESS, 'uuid'] }],
  ['virsh', { required: [ADDRESS, 'power_id'] }],
  ['vmware', { required: LOGIN }],
  [
    'webhook',
    {
      required: ['power_on_uri', 'power_off_uri', 'power_query_uri'],
      defaults: {
        power_on_regex: 'status.*\\:.*running',
        power_off_regex: 'status.*\\:.*stopped',
        power_verify_ssl: 'n',
      },
    },
  ],
  ['wedge', { required: [ADDRESS] }],
]);

/** The parameters that have a field of their own, by MAAS's name. */
export const POWER_FIELDS = { power_address: 'address', power_user: 'user', power_pass: 'password' } as const;

/** Goes by the name, so that the secrets of a driver that we do not know yet are caught too. */
export function isSecretParameter(name: string): boolean {
  return /pass|secret|token$|(^|_)key$|^k_g$/i.test(name);
}

/** Whether the provider accepts this power type in a configuration. */
export function providerKnowsPowerType(type: string): boolean {
  const driver = POWER_DRIVERS.get(type);
  return driver !== undefined && driver.inProvider !== false;
}

/** All of the settings as one map under MAAS's names. */
export function powerParameters(power: PowerSettings): Record<string, PowerValue> {
  const all: Record<string, PowerValue> = { ...power.parameters };
  for (const [name, field] of Object.entries(POWER_FIELDS))
    if (power[field] !== undefined) all[name] = power[field];
  return all;
}

/** The reverse of `powerParameters`, less what is empty or what MAAS would fill in by itself. */
export function powerSettings(type: string, all: Readonly<Record<string, PowerValue>>): PowerSettings {
  const defaults = POWER_DRIVERS.get(type)?.defaults ?? {};
  const fields: Record<string, PowerValue> = {};
  const parameters: Record<string, PowerValue> = {};
  for (const name of Object.keys(all).sort()) {
    const given = all[name];
    if (given === '' || JSON.stringify(given) === JSON.stringify(defaults[name])) continue;
    if (Object.hasOwn(POWER_FIELDS, name)) fields[POWER_FIELDS[name as keyof typeof POWER_FIELDS]] = given;
    else parameters[name] = given;
  }
  const { address, user, password } = fields as Partial<PowerSettings>;
  return {
    type,
    ...(address !== undefined && { address }),
    ...(user !== undefined && { user }),
    ...(password !== undefined && { password }),
    ...(Object.keys(parameters).length > 0 && { parameters }),
  };
}

const TYPES = [...POWER_DRIVERS.keys()];

// An adopted machine may have a driver from a newer MAAS, so the checks judge unknown names, not this.
const powerType = scalar({ type: 'string', examples: TYPES }, (input) =>
  /^\w+$/.test(input.trim())
    ? input.trim().toLowerCase()
    : new Refusal(`${shown(input)} is not a power type`, chooseFrom(input, TYPES)),
);

const parameters = z
  .record(z.string(), z.union([z.array(text), textOrSecret]))
  .superRefine((given, context) => {
    const refuse = (name: string, message: string, remedy: string): void =>
      context.addIssue({ code: 'custom', path: [name], message, params: { remedy } });
    for (const [name, item] of Object.entries(given)) {
      if (Object.hasOwn(POWER_FIELDS, name)) {
        const field = POWER_FIELDS[name as keyof typeof POWER_FIELDS];
        refuse(name, 'has a field of its own', `write it as ${field}, beside type`);
      } else if (isSecretParameter(name) && !isSecretRef(item)) {
        refuse(name, 'is a secret', 'write { variable: NAME } and set TF_VAR_NAME');
      }
    }
  });

export const power: z.ZodType<PowerSettings> = record({
  type: powerType,
  address: textOrSecret.optional(),
  user: text.optional(),
  password: secret.optional(),
  parameters: parameters.optional(),
});
