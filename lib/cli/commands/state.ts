import type { Command } from 'commander';
import type { Migration, StateChange } from '../../tofu';
import type { Confirm, StackHistory, StateEdit } from '../../workflows/state';
import { STACK_OF_MAAS, type CommandGroup, type CommandSpec, type Context } from '../command';
import { count, style, type Line } from '../text';

interface Options {
  readonly stack?: string;
  readonly yes?: boolean;
}

const workflows = (): typeof import('../../workflows/state') =>
  require('../../workflows/state') as typeof import('../../workflows/state');

const stackOption = (command: Command): Command =>
  command.option('--stack <name>', 'the stack, where there are several');
const yesOption = (command: Command): Command => command.option('-y, --yes', 'go ahead without asking');
const writeOptions = (command: Command): Command => yesOption(stackOption(command));

function historyLines({ stack, backend, current, snapshots, serverVersions = [] }: StackHistory): Line[] {
  const rows = [
    ['VERSION', 'SERIAL', 'RESOURCES', 'TAKEN', 'BEFORE'],
    ...snapshots.map(({ number, serial, resources, time, reason }) => [
      number,
      serial,
      resources,
      time.replace(/\.\d+/, ''),
      reason,
    ]),
    ...serverVersions.map(({ serial, resources }) => [`gitlab:${serial}`, serial, resources ?? 'encrypted']),
    ...(current ? [['current', current.serial, current.resources]] : []),
  ].map((row) => row.map(String));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const [header, ...body] = rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd(),
  );
  const title = style.bold(`Stack ${stack}, on the ${backend} backend`);
  return [
    title,
    ...(body.length > 0 ? [style.dim(header), ...body] : []),
    ...(current ? [] : ['  There is no state now.']),
  ];
}

const MARKS = { add: style.green('+'), remove: style.red('-'), change: style.yellow('~') };

function changeLines(changes: readonly StateChange[]): Line[] {
  return changes.flatMap(({ address, action, id, attributes }) => [
    [MARKS[action], ` ${address}`, id === undefined ? '' : style.dim(` (id ${id})`)],
    ...attributes.map(
      ({ attribute, before, after }) =>
        `    ${attribute}: ${JSON.stringify(before)} -> ${JSON.stringify(after)}`,
    ),
  ]);
}

function confirmEdit({ terminal }: Context, { yes }: Options): Confirm<StateEdit> {
  return ({ stack, changes }) => {
    terminal.print(changeLines(changes));
    return terminal.confirm(`Change the state of stack ${stack} like this?`, yes);
  };
}

function undoLines({ snapshot }: StateEdit, { stack }: Options): Line[] {
  return snapshot === undefined
    ? []
    : [`To undo this: maastf state rollback ${snapshot}${stack ? ` --stack ${stack}` : ''}`];
}

const list: CommandSpec<Options> = {
  usage: 'list',
  summary: "List the snapshots of state, and GitLab's versions",
  examples: ['maastf state list'],
  options: stackOption,
  async run(context, { stack }) {
    const stacks = await workflows().listHistory(context.project(), stack);
    return { json: { stacks }, lines: stacks.flatMap(historyLines) };
  },
};

const diff: CommandSpec<Options> = {
  usage: 'diff <from> [to]',
  summary: 'Compare two versions of state, with secrets masked; the second defaults to current',
  examples: ['maastf state diff 3 5', 'maastf state diff gitlab:41 current'],
  options: stackOption,
  async run(context, { stack }, [from, to = 'current']) {
    const result = await workflows().diffVersions(context.project(), stack, from, to);
    return {
      json: result,
      lines: result.changes.length > 0 ? changeLines(result.changes) : ['No differences.'],
    };
  },
};

const rollback: CommandSpec<Options> = {
  usage: 'rollback <version>',
  summary: 'Put an earlier state back; MAAS itself is not reverted',
  examples: ['maastf state rollback 3', 'maastf state rollback gitlab:41 --yes'],
  options: writeOptions,
  async run(context, options, [version]) {
    const edit = await workflows().rollBack(
      context.project(),
      options.stack,
      version,
      confirmEdit(context, options),
    );
    const lines = [
      edit.changes.length > 0
        ? `Rolled the state of stack ${edit.stack} back to version ${version}.`
        : `The state is the same as version ${version}.`,
      'MAAS itself is not reverted, and neither is your code. Run maastf plan to see where they stand.',
      ...undoLines(edit, options),
    ];
    return { json: edit, lines };
  },
};

const rm: CommandSpec<Options> = {
  usage: 'rm <address...>',
  summary: 'Take resources out of state, after a snapshot; to stop managing an object, use forget',
  examples: [`maastf state rm 'maas_machine.cluster["set-hog"]'`],
  options: writeOptions,
  async run(context, options, addresses) {
    const edit = await workflows().removeFromState(
      context.project(),
      options.stack,
      addresses,
      confirmEdit(context, options),
    );
    const done = `Took ${count(edit.changes.length, 'resource')} out of state. MAAS is unchanged.`;
    return { json: edit, lines: [done, ...undoLines(edit, options)] };
  },
};

function stepLine({ stack, action, to, addresses }: Migration): string {
  const resources = count(addresses.length, 'resource');
  if (action === 'hand-over') return `${stack}: hand ${resources} over to stack ${to}`;
  return `${stack}: ${action} the state, with ${resources}${to ? `, to the ${to} backend` : ''}`;
}

const migrate: CommandSpec<Options> = {
  usage: 'migrate',
  summary: 'Bring state in line with the backend, encryptState and splitBy settings',
  examples: ['maastf state migrate'],
  options: (command) => yesOption(command.option(...STACK_OF_MAAS)),
  async run({ project, terminal }, { yes, stack }) {
    const steps = await workflows().migrateState(
      project(),
      (planned) => {
        terminal.print(planned.map(stepLine));
        return terminal.confirm('Migrate the state?', yes);
      },
      stack,
    );
    const line =
      steps.length > 0
        ? 'The state is migrated and verified. MAAS is unchanged.'
        : 'There is nothing to migrate.';
    return { json: { steps }, lines: [line] };
  },
};

const unlock: CommandSpec<Options> = {
  usage: 'unlock <lock-id>',
  summary: 'Free the lock that a killed run left on the state',
  examples: ['maastf state unlock 0f8fad5b-d9cb-469f-a165-70867728950e'],
  options: writeOptions,
  async run({ project, terminal }, options, [id]) {
    const stack = await workflows().unlockState(project(), options.stack, id, (name) =>
      terminal.confirm(
        `Unlock stack ${name}? If the other run is still alive, state can be lost.`,
        options.yes,
      ),
    );
    return { json: { stack, unlocked: id }, lines: [`Unlocked the state of stack ${stack}.`] };
  },
};

export const state: CommandGroup = {
  usage: 'state',
  summary: 'List, compare, roll back and move state; never writes to MAAS',
  commands: [list, diff, rollback, rm, migrate, unlock],
};
