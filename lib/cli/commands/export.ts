import type { OperatorOptions } from '../../handoff/operator';
import { STACK_OF_MAAS, type CommandGroup, type CommandSpec } from '../command';
import { style, type Line } from '../text';

const noteLine = (note: string): Line => [style.yellow('note: '), note];

const ansible: CommandSpec<{ live?: boolean; stack?: string }> = {
  usage: 'ansible',
  summary: 'Print the machines as an Ansible inventory',
  examples: ['maastf export ansible > hosts.yaml', 'maastf export ansible --live --json'],
  options: (command) =>
    command.option('--live', 'read the machines from MAAS, not from the project').option(...STACK_OF_MAAS),

  async run({ project, terminal }, { live = false, stack }) {
    const handoff = require('../../handoff/ansible') as typeof import('../../handoff/ansible');
    if (live) terminal.progress('Reading MAAS');
    const inventory = await handoff.exportAnsible(project(), live, stack);
    terminal.note(inventory.notes.map(noteLine));
    return { json: handoff.inventoryJson(inventory), document: handoff.inventoryYaml(inventory) };
  },
};

const operator: CommandSpec<OperatorOptions> = {
  usage: 'operator',
  summary: 'Print the manifests that run the stacks under Terraform-Operator, offline',
  examples: [
    'maastf export operator --namespace infra --secret maas > operator.yaml',
    'maastf export operator --consul https://consul.example.com:8501 | kubectl apply --server-side -f -',
  ],
  options: (command) =>
    command
      .option('--namespace <name>', 'the namespace of the manifests', 'default')
      .option('--secret <name>', 'the Secret that holds the API key and other variables', 'maas')
      .option('--consul <url>', 'keeps the state of a stack that has no remote backend', 'http://consul:8500')
      .option('--stack <name>', 'only this stack')
      .option(
        '--terraform-version <version>',
        'the Terraform that the operator runs (default: the oldest that fits)',
      )
      .option('--terraform-image <name>', 'your own task image, for a Terraform after 1.5.5')
      .option('--auto-approve', 'apply without waiting for approval')
      .option('--destroy-on-delete', 'destroy what the stack manages when its resource is deleted'),

  async run({ project, terminal }, options) {
    const handoff = require('../../handoff/operator') as typeof import('../../handoff/operator');
    const { manifests, secretKeys, notes } = await handoff.exportOperator(project(), options);
    const needed = `the Secret ${options.namespace}/${options.secret} must hold ${secretKeys.join(', ')}.`;
    terminal.note([needed, ...notes].map(noteLine));
    // A List, so that kubectl takes this form too.
    return {
      json: { apiVersion: 'v1', kind: 'List', items: manifests },
      document: handoff.manifestsYaml(manifests),
    };
  },
};

export const exportGroup: CommandGroup = {
  usage: 'export',
  summary: 'Hand the estate to Ansible or Terraform-Operator; never writes to MAAS',
  commands: [ansible, operator],
};
