import { groupBy } from '../../model/group-by';
import type {
  Loss,
  Mapping,
  Rehearsed,
  RestoreCheck,
  Restored,
  RestorePlan,
  Step,
} from '../../workflows/restore';
import { surveyLines } from '../coverage';
import { count, someOf, style, type Line } from '../text';

const keysOf = (items: readonly { key: string }[]): Line => style.dim(someOf(items.map(({ key }) => key)));

function reasonLines(lost: readonly Loss[]): Line[] {
  const label = ({ kind, attribute, reason }: Loss): string =>
    `${attribute === null ? kind : `${kind} ${attribute}`}: ${reason}`;
  return [...groupBy(lost, label)].flatMap(([reason, group]) => [`  ${reason}`, ['    ', keysOf(group)]]);
}

function lossLines(heading: string, lost: readonly Loss[]): Line[] {
  return [style.yellow(heading), '  ids, commissioning results, events and API keys', ...reasonLines(lost)];
}

function secretLines({ missingSecrets }: Pick<RestoreCheck, 'missingSecrets'>): Line[] {
  if (missingSecrets.length === 0) return [];
  return [
    '',
    style.red(`${count(missingSecrets.length, 'secret is', 'secrets are')} missing:`),
    `  ${someOf(missingSecrets.map((name) => `TF_VAR_${name}`))}`,
    '  Set them, or put maas.secrets.json back. While the old MAAS answers, maastf adopt --save-secrets writes it.',
  ];
}

function mappingLines(mapped: readonly Mapping[]): Line[] {
  const label = ({ kind, from, to }: Mapping): string => {
    if (kind === 'link') return `link: ${from} becomes ${to}, so that the host keeps its address`;
    if (kind === 'disk') return 'disk: a placeholder, as this MAAS boots a host that has no disk into memory';
    return `${kind}: ${from} becomes ${to}`;
  };
  const lines = [...groupBy(mapped, label)].map(([text, group]) =>
    ['link', 'disk'].includes(group[0].kind) ? ['  ', text, ': ', keysOf(group)] : `  ${text}`,
  );
  return lines.length > 0 ? ['', style.bold('In another form:'), ...lines] : [];
}

const MACHINE_STEPS: Partial<Record<Step['action'], string>> = {
  'register-running': 'register as Deployed, and leave running',
  register: 'register as New',
  finish: 'go on with',
  commission: 'commission, and so boot',
};

function stepLines(steps: readonly Step[]): Line[] {
  const having = (test: (step: Step) => boolean): Step[] => steps.filter(test);
  const dhcp = having(({ kind }) => kind === 'dhcp');
  const machines = (...actions: Step['action'][]): Line[] =>
    [
      ...groupBy(
        having(({ action }) => actions.includes(action)),
        ({ action }) => MACHINE_STEPS[action] ?? '',
      ),
    ].map(([text, group]) => [`  ${text}: ${count(group.length, 'machine')}  `, keysOf(group)]);
  return [
    ...[
      ...groupBy(
        having(({ action, kind }) => action === 'create' && kind !== 'dhcp'),
        ({ kind }) => kind,
      ),
    ].map(([kind, group]) => [`  create ${kind.padEnd(14)}`, keysOf(group)]),
    ...having(({ action, kind }) => action === 'update' && kind !== 'dhcp').map(
      ({ kind, key, attributes = [] }) => [
        `  update ${kind.padEnd(14)}`,
        style.dim(`${key}: ${attributes.join(', ')}`),
      ],
    ),
    ...machines('register-running', 'register', 'finish'),
    ...(dhcp.length > 0 ? [['  then set DHCP on  ', keysOf(dhcp)]] : []),
    ...machines('commission'),
  ];
}

export function checkLines(check: RestoreCheck): Line[] {
  return [
    ...lossLines('A restore from this project would lose:', check.lost),
    ...mappingLines(check.mapped),
    ...surveyLines(check),
    ...(check.isPartlyRecorded
      ? [
          '',
          style.yellow(
            'An earlier release wrote this project, and recorded less of MAAS. Run maastf pull to fill it in.',
          ),
        ]
      : []),
    ...secretLines(check),
    '',
    ...(check.missingSecrets.length === 0 ? [style.green('Every secret that it needs is at hand.')] : []),
    'A restore does not replace a backup of the database.',
  ];
}

export function planLines(plan: RestorePlan): Line[] {
  if (plan.scope === 'leftovers')
    return [
      style.bold(`${plan.url} has been restored. Trying again what was left will:`),
      ...stepLines(plan.steps),
    ];
  const isDrill = plan.scope === 'rehearsal';
  return [
    style.bold(`${isDrill ? 'Rehearsing on' : 'Restoring into'} ${plan.url} will:`),
    isDrill ? '  leave out power settings, DHCP and scans of subnets' : '  set the old state aside',
    ...stepLines(plan.steps),
    isDrill
      ? '  change neither the project nor its state'
      : '  write the new ids into the project, and import them',
    ...(plan.untouched.length > 0 ? [['  leave alone  ', style.dim(someOf(plan.untouched))]] : []),
    ...mappingLines(plan.mapped),
    '',
    ...lossLines('What cannot come back:', plan.lost),
    ...secretLines(plan),
  ];
}

function hostLines({ hostReports, url }: Restored): Line[] {
  if (hostReports.length === 0) return [];
  return [
    '',
    style.bold('A running host can report its own hardware:'),
    `  Fetch ${url}/maas-run-scripts. Run the first command here, and the second twice on the host, with the file.`,
    ...hostReports.flatMap(({ key, tokenCommand, hostCommand }) => [
      `  ${key}`,
      style.dim(`    ${tokenCommand}`),
      style.dim(`    ${hostCommand}`),
    ]),
  ];
}

export function rehearsedLines({ lost, unforeseen, url }: Rehearsed): Line[] {
  return [
    ...lossLines('Lost, as foreseen:', lost),
    '',
    ...(unforeseen.length > 0
      ? [style.red('Not foreseen:'), ...reasonLines(unforeseen)]
      : [style.green('Rehearsed. Nothing else differs.')]),
    `The project and its state were not changed. ${url} keeps the tag maastf-restore, so pull and apply refuse it.`,
  ];
}

export function restoredLines(restored: Restored): Line[] {
  const { setAside, files, imported, refused, pending, unmanaged, left } = restored;
  return [
    ...(restored.scope === 'all' ? lossLines('Lost:', restored.lost) : []),
    ...mappingLines(restored.mapped),
    ...hostLines(restored),
    ...(left.length > 0
      ? [
          '',
          style.yellow('MAAS refused these. Run maastf restore again when it can take them:'),
          ...reasonLines(left),
        ]
      : []),
    ...(unmanaged.length > 0
      ? ['', `Only in MAAS: ${someOf(unmanaged.map(({ kind, key }) => `${kind} ${key}`))}.`]
      : []),
    '',
    ...setAside.map(
      ({ stack, snapshot }) => `The old state of ${stack} is snapshot ${snapshot} in maastf state list.`,
    ),
    ...(files.length > 0 ? [`Wrote ${someOf(files)}. Commit the changes.`] : []),
    `Imported ${count(imported.length, 'resource')}.`,
    ...refused.map(({ kind, key, reason }) => [style.yellow('Not imported: '), `${kind} ${key}: ${reason}.`]),
    pending.length === 0
      ? [style.green('Restored. No changes.'), ' No running host was commissioned, released or powered.']
      : style.yellow(`Restored. Left for maastf plan: ${count(pending.length, 'change')}.`),
    ...pending.map(({ address, actions }) => `  ${actions.join(', ').padEnd(7)} ${address}`),
  ];
}
