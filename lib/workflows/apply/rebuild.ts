import type { Comparison } from '../../engine/compare';
import { blocked, type Reason } from '../../guard/verdict';
import { escapeTemplates } from '../../model/addresses';
import { attrsOf, type Entry } from '../../model/entry';
import { KINDS } from '../../model/kinds';
import { isManaged } from '../../model/management';
import { powerParameters } from '../../model/power';
import { UserError } from '../../model/problem';
import { isSecretRef } from '../../model/secret';
import { blockAt, groupMember, type ConfigEdit } from './config-edits';

// The configuration of an adopted object leaves out what only a creation needs. These put it into a private copy.

/** Gives an adopted object the secrets that its configuration has stand-ins for, or refuses without their values. */
export function withSecrets({ facts }: Comparison, entry: Entry, address: string): ConfigEdit | Reason {
  const secrets = Object.entries(attrsOf(entry)).flatMap(([name, value]) => {
    const { tf } = KINDS[entry.kind].fields[name];
    return tf !== undefined && isSecretRef(value) ? [{ name, tf, variable: value.variable }] : [];
  });
  const missing = secrets.find(({ variable }) => !facts.savedSecrets?.has(variable));
  if (missing) {
    return blocked(
      'no-secret',
      `its ${missing.name} is in the variable ${missing.variable}, which has no value`,
      {
        attribute: missing.name,
        remedy: `set TF_VAR_${missing.variable}`,
      },
    );
  }
  return (config) => {
    for (const { tf, variable } of secrets) {
      config.variable = { ...config.variable, [variable]: { type: 'string', sensitive: true } };
      Object.assign(blockAt(config, address) ?? {}, { [tf]: `\${var.${variable}}` });
    }
  };
}

export function withPower({ facts }: Comparison, machine: Entry<'machine'>, address: string): ConfigEdit {
  const { power = { type: 'manual' }, mac } = machine.attrs;
  const parameters = Object.entries(powerParameters(power));
  const variables = parameters.flatMap(([, value]) => (isSecretRef(value) ? value.variable : []));
  const problems = variables
    .filter((variable) => !facts.savedSecrets?.has(variable))
    .map((variable) => ({
      kind: 'machine',
      key: machine.key,
      message: `its power settings need the variable ${variable}`,
      remedy: `set TF_VAR_${variable}`,
    }));
  if (problems.length > 0) throw new UserError(problems);
  const values = parameters.map(([name, value]) => {
    if (isSecretRef(value)) return [name, `\${var.${value.variable}}`];
    return [name, typeof value === 'string' ? escapeTemplates(value) : value.map(escapeTemplates)];
  });
  return (config) => {
    for (const name of variables)
      config.variable = { ...config.variable, [name]: { type: 'string', sensitive: true } };
    const member = groupMember(config, address, machine.key);
    Object.assign(member, {
      mac: member.mac || mac,
      power_type: power.type,
      power_parameters: Object.fromEntries(values),
    });
  };
}

/**
 * Gives a deployment the host's address, where the link that held it was only recorded and has gone.
 * `isBare` says that the host's NICs will be as commissioning finds them.
 */
export function withAddress(
  comparison: Comparison,
  machine: Entry<'machine'>,
  address: string,
  isBare: boolean,
): ConfigEdit | Reason {
  const { declared, expected, live } = comparison;
  const isOurs = ({ kind, key }: Entry): boolean => {
    const own: Entry | undefined = declared.get(kind, key);
    return own !== undefined && isManaged(declared, own);
  };
  const { ip, mac, layout = '' } = machine.attrs;
  if (expected.get('layout', layout)?.attrs.interfaces) return () => undefined;
  const link = expected
    .family(machine)
    .find((part) => part.kind === 'link' && ip !== undefined && part.attrs.ip === ip);
  const nic = link && expected.get('interface', link.parent ?? '');
  if (link?.kind !== 'link' || !nic || isOurs(link)) return () => undefined;
  const held = live.get('link', link.key)?.attrs;
  if (!isBare && held?.mode === 'static' && held.ip === ip) return () => undefined;

  const isPhysical = (nic.attrs.type ?? 'physical') === 'physical';
  if (isBare && !isPhysical && !isOurs(nic)) {
    return blocked(
      'only-recorded',
      `its address is on ${nic.attrs.name}, which is only recorded and would not come back`,
      {
        remedy: 'give it manage: [interfaces]',
      },
    );
  }
  const name = isPhysical ? (nic.attrs.mac ?? mac) : nic.attrs.name;
  const cidr = expected.get('subnet', link.attrs.subnet)?.attrs.cidr;
  return (config) =>
    Object.assign(blockAt(config, address) ?? {}, {
      network_interfaces: [{ name, subnet_cidr: cidr, ip_address: ip }],
    });
}
