import { Document, Scalar } from 'yaml';
import type { AnsibleInventory, HostVariables } from './inventory';

/** Jinja starts at a brace, or at a `#jinja2:` header that names other delimiters. */
const COULD_BE_JINJA = /[{#]/;

function guarded(variables: HostVariables, markUnsafe: (text: string) => unknown): Record<string, unknown> {
  const guard = (text: string): unknown => (COULD_BE_JINJA.test(text) ? markUnsafe(text) : text);
  return Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [
      name,
      typeof value === 'string' ? guard(value) : value.map(guard),
    ]),
  );
}

/** The form of Ansible's `yaml` plugin. */
export function inventoryYaml({ hosts, groups }: AnsibleInventory): string {
  const unsafe = (text: string): Scalar => Object.assign(new Scalar(text), { tag: '!unsafe' });
  const all = {
    hosts: new Map([...hosts].map(([name, variables]) => [name, guarded(variables, unsafe)])),
    children: new Map(
      [...groups].map(([name, members]) => [name, { hosts: new Map(members.map((host) => [host, {}])) }]),
    ),
  };
  // Ansible reads YAML 1.1, where a bare MAC can be a number and a host called `no` is false.
  const document = new Document({ all }, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  return document.toString({
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
  });
}

/** What a dynamic inventory prints for `--host`. */
export function hostJson(variables: HostVariables): Record<string, unknown> {
  return guarded(variables, (text) => ({ __ansible_unsafe: text }));
}

/** What a dynamic inventory prints for `--list`. */
export function inventoryJson({ hosts, groups }: AnsibleInventory): Record<string, unknown> {
  return {
    all: { hosts: [...hosts.keys()], children: [...groups.keys()] },
    ...Object.fromEntries([...groups].map(([name, members]) => [name, { hosts: members }])),
    _meta: { hostvars: Object.fromEntries([...hosts].map(([name, each]) => [name, hostJson(each)])) },
  };
}
