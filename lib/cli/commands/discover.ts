import { Option, type Command } from 'commander';
import type { DiscoverOptions, Discovery } from '../../toolkit';
import { listOption, STACK_OF_MAAS, toolkit, type CommandSpec, type Context } from '../command';
import { filledInLines, surveyLines } from '../coverage';
import { count, someOf, style, type Line } from '../text';

export interface DiscoverFlags {
  readonly pool?: string[];
  readonly zone?: string[];
  readonly tag?: string[];
  readonly hostname?: string[];
  readonly only?: string[];
  readonly manage?: string[];
  readonly saveSecrets?: boolean;
  readonly language?: DiscoverOptions['language'];
  readonly stack?: string;
}

export function addScopeFlags(command: Command): Command {
  return command
    .option('--pool <names>', 'only the machines of these pools', listOption)
    .option('--zone <names>', 'only the machines of these zones', listOption)
    .option('--tag <names>', 'only the machines with one of these tags', listOption)
    .option('--hostname <names>', 'only these machines; * stands for any text', listOption);
}

export function addDiscoverFlags(command: Command): Command {
  return addScopeFlags(command)
    .option('--only <kinds>', 'only these kinds of object, such as subnet,machine', listOption)
    .option('--manage <parts>', "manage the machines' interfaces, storage or os too", listOption)
    .option('--save-secrets', 'save BMC passwords in the git-ignored maas.secrets.json')
    .addOption(
      new Option('--language <name>', 'write an inventory, or a CDKTF app').choices(['yaml', 'typescript']),
    );
}

export function discoverOptions(context: Context, flags: DiscoverFlags): DiscoverOptions {
  const { pool: pools, zone: zones, tag: tags, hostname: hostnames, only: kinds, ...rest } = flags;
  return { ...rest, pools, zones, tags, hostnames, kinds, ...context.toolkitOptions() };
}

/** A heading, and under it each reason with the objects that it covers, by kind. */
function section(heading: string, items: readonly { kind: string; name: string; reason?: string }[]): Line[] {
  const reasons = new Map<string | undefined, Map<string, string[]>>();
  for (const { kind, name, reason } of items) {
    const kinds = reasons.get(reason) ?? new Map<string, string[]>();
    const names = kinds.get(kind) ?? [];
    reasons.set(reason, kinds.set(kind, names));
    names.push(name);
  }
  return [...reasons].flatMap(([reason, kinds]) => [
    [style.bold(heading), reason === undefined ? ':' : `, as ${reason}:`],
    ...[...kinds].map(([kind, names]) => ['  ', kind.padEnd(15), style.dim(someOf(names))]),
  ]);
}

export function discoveryLines(discovery: Discovery): Line[] {
  const { managed, recorded, lookedUp, leftOut, filledIn, app } = discovery;
  const code = app ? 'app' : 'inventory';
  const named = <T extends { key: string }>(items: readonly T[]): (T & { name: string })[] =>
    items.map((item) => ({ ...item, name: item.key }));
  const total = managed.length + recorded.length + lookedUp.length;
  return [
    ...section('Managed', named(managed)),
    ...section('Recorded only', named(recorded)),
    ...section('Looked up, not adopted', named(lookedUp)),
    ...section('Left out', leftOut),
    ...surveyLines(discovery),
    ...filledInLines(filledIn),
    '',
    total === 0
      ? `MAAS has ${filledIn.length > 0 ? 'no object' : 'nothing'} that the ${code} lacks.`
      : `Added ${count(total, 'object')} to the ${code}.`,
  ];
}

export function conversionLines(folder: string | undefined): Line[] {
  if (folder === undefined) return [];
  return [
    `The app replaces the inventory, at the same addresses. Its files and their comments are in ${folder}/.`,
  ];
}

export const discover: CommandSpec<DiscoverFlags> = {
  usage: 'discover',
  summary: 'Write inventory/ or a TypeScript app from MAAS, or add what is new to it',
  examples: [
    'maastf discover',
    'maastf discover --language typescript',
    'maastf discover --pool k8s --save-secrets',
    'maastf discover --only fabric,subnet',
  ],
  options: (command) => addDiscoverFlags(command).option(...STACK_OF_MAAS),

  async run(context, flags) {
    const discovery = await toolkit().discover(discoverOptions(context, flags));
    const { files, app } = discovery;
    const missing = app?.missingPackages ?? [];
    const next =
      missing.length > 0
        ? `The app needs packages that are not installed: ${missing.join(', ')}. Next: run npm install, and then this command again.`
        : 'Next: review it, then run maastf adopt.';
    const wrote =
      files.length > 0 ? [`Wrote ${someOf(files)}.`, ...conversionLines(app?.inventoryMovedTo)] : [];
    const lines = [
      ...discoveryLines(discovery),
      ...wrote,
      ...(files.length + missing.length > 0 ? [next] : []),
    ];
    return { json: discovery, lines };
  },
};
