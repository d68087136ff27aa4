import type { FilledIn } from '../engine/coverage';
import type { Coverage } from '../model/coverage';
import { groupBy } from '../model/group-by';
import { count, someOf, style, type Line } from './text';

/** What a run added because an earlier release could not record it, by kind and attribute. */
export function filledInLines(filled: readonly FilledIn[], heading = 'Filled in'): Line[] {
  if (filled.length === 0) return [];
  const sorts = groupBy(filled, ({ kind, attribute }) =>
    attribute === null ? kind : `${kind} ${attribute}`,
  );
  return [
    [style.bold(heading), `: ${count(filled.length, 'value')} that the project did not record before`],
    ...[...sorts].map(([sort, some]): Line => [
      '  ',
      `${sort} `.padEnd(26),
      style.dim(someOf(some.map(({ key }) => key))),
    ]),
  ];
}

/** What a MAAS holds that is not recorded: one line for each sort of loss, and for each unknown field. */
export function surveyLines({ notKept, unknownFields }: Omit<Coverage, 'level'>): Line[] {
  const lost = notKept.map(({ what, holders }): Line => [
    `  ${what}`,
    holders.length > 0 ? style.dim(` (${someOf(holders)})`) : '',
  ]);
  const unknown = unknownFields.map((field) => `  ${field}`);
  return [
    ...(lost.length > 0 ? [[style.bold('Not kept'), ', so a restore loses it:'], ...lost] : []),
    ...(unknown.length > 0
      ? [[style.bold('Not recorded'), ', as this release does not know these fields of MAAS:'], ...unknown]
      : []),
  ];
}
