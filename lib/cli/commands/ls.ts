import { Option } from 'commander';
import { listOption, STACK_OF_MAAS, type CommandSpec } from '../command';
import { liveOption, noteOffline } from '../lookup';
import { tableLines } from '../table';
import { addScopeFlags, type DiscoverFlags } from './discover';

interface Flags extends Pick<DiscoverFlags, 'pool' | 'zone' | 'tag' | 'hostname' | 'stack'> {
  readonly status?: string[];
  readonly columns?: string[];
  readonly sort?: string[];
  readonly format: 'text' | 'csv' | 'json';
  readonly live?: boolean;
}

/** A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. */
const FORMULA = /^\s*'*[=+@-]|^[\t\r]/;

function asCsv(rows: readonly (readonly string[])[]): string {
  const papa = require('papaparse') as typeof import('papaparse');
  // In some countries a spreadsheet splits at semicolons, which would start a new cell inside this one.
  const quotes = (cell: string): boolean => /[;\t]/.test(cell);
  return `${papa.unparse(rows as string[][], { newline: '\n', escapeFormulae: FORMULA, quotes })}\n`;
}

export const ls: CommandSpec<Flags> = {
  usage: 'ls [kind]',
  summary: 'List the machines, or the objects of another kind',
  examples: [
    'maastf ls',
    'maastf ls --status Deployed --zone rack-a --sort ip',
    'maastf ls --columns hostname,mac,power.address --format csv',
    'maastf ls subnet --live',
  ],
  suggestions: () => (require('../../model/kind') as typeof import('../../model/kind')).KIND_NAMES,
  options: (command) =>
    liveOption(addScopeFlags(command))
      .option('--status <names>', 'only the machines in one of these statuses', listOption)
      .option('--columns <names>', 'the attributes to show, and key, id, ips, macs or file', listOption)
      .option('--sort <columns>', 'the order; --sort=-cores starts with the largest', listOption)
      .option(...STACK_OF_MAAS)
      .addOption(
        new Option('--format <format>', 'how to print the result')
          .choices(['text', 'csv', 'json'])
          .default('text'),
      ),

  async run({ project, terminal }, flags, [kind]) {
    const { cellText, list } = require('../../lookup/list') as typeof import('../../lookup/list');
    const {
      pool: pools,
      zone: zones,
      tag: tags,
      hostname: hostnames,
      status: statuses,
      sort,
      format,
      live = false,
    } = flags;
    const scope = { pools, zones, tags, hostnames };
    const options = {
      kind,
      scope,
      statuses,
      columns: flags.columns,
      sort,
      live,
      stack: flags.stack,
      onProgress: terminal.progress,
    };
    const listing = await list(project(), options);
    if (!live) noteOffline(terminal);
    const { columns, rows } = listing;
    const json = { source: live ? 'maas' : 'project', ...listing };
    const cells = rows.map((row) => columns.map((column) => cellText(row[column])));
    if (format === 'json') return { json, document: `${JSON.stringify(json, undefined, 2)}\n` };
    if (format === 'csv') return { json, document: asCsv([columns, ...cells]) };
    return {
      json,
      lines: tableLines(
        columns.map((column) => column.toUpperCase()),
        cells,
      ),
    };
  },
};
