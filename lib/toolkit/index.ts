export * from './functions';
export type * from './options';

export type { Cause } from '../engine/cause';
export type { Finding } from '../engine/findings';
export type { Imports } from '../engine/import';
export type { Pending, Refusal } from '../engine/import/stack';
export type { Action } from '../engine/planned-change';
export type { Edit, Rating, Reason, ShownValue, Verdict } from '../guard/verdict';
export type { Blame } from '../lookup/blame';
export type { KindName } from '../model/kind';
export type { LeftOut } from '../model/live';
export type { ObjectRef } from '../model/object-ref';
export { UserError, type Problem } from '../model/problem';
export type { Adoption, Retirement } from '../workflows/adopt';
export type { Discovery } from '../workflows/adopt/discover';
export type { Unadopted } from '../workflows/adopt/from-state';
export type { Summary } from '../workflows/adopt/summary';
export type { ApplyReport, Note, PlanReport } from '../workflows/apply';
export type { PlannedMaas } from '../workflows/apply/plan';
export type { CodeEdit, Pulled } from '../workflows/pull';
export type {
  Foreseen,
  Loss,
  Mapping,
  Rehearsed,
  Restoration,
  RestoreCheck,
  Restored,
  RestorePlan,
  Step,
} from '../workflows/restore';
export type { HostReport } from '../workflows/restore/report';
export type { SetAside } from '../workflows/restore/state';
export type { AppOutcome } from '../workflows/adopt/language';
export type { Survey } from '../maas/accounting/survey';
export type { FilledIn } from '../engine/coverage';
export type { Coverage, NotKept } from '../model/coverage';
