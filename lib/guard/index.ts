import {
  changesOf,
  destroys,
  textOf,
  writes,
  type JsonPlan,
  type PlannedChange,
} from '../engine/planned-change';
import { estateFrom, type MaasSnapshot } from '../maas';
import { deploymentRules } from './deployments';
import { withDescribedReasons } from './described';
import { editsOf } from './display';
import { dnsRules } from './dns';
import { interfaceRules } from './interfaces';
import { MaasIndex, type Image } from './maas-index';
import { machineRules } from './machines';
import { networkRules } from './network';
import { organisationRules } from './organisation';
import type { ObjectChange } from './object-change';
import { Outcome } from './outcome';
import { absent } from './present';
import { ProviderChanges } from './provider-changes';
import { NO_REPAIRS, RuleContext, type Judge, type Repairs, type Rule } from './rule';
import { undoneEdits } from './stale';
import { storageRules } from './storage';
import { blocked, destructive, disruptive, safe, verdict, type Reason, type Verdict } from './verdict';

export { exactAddressFor, isAllowed } from './allow';
export { deploysAny } from './deployments';
export type { Image } from './maas-index';
export type { Edit, Rating, Reason, Verdict } from './verdict';

export const RULES: ReadonlyMap<string, Rule> = new Map(
  [
    machineRules,
    deploymentRules,
    interfaceRules,
    storageRules,
    networkRules,
    dnsRules,
    organisationRules,
  ].flatMap((rules) => Object.entries(rules)),
);

/** They exist only in state. */
const BOOKKEEPING = ['null_resource', 'terraform_data'];

/** The types under which one machine can be held. */
const MACHINE_TYPES = ['maas_machine', 'maas_vm_host_machine'];

function foreign(change: PlannedChange): Reason[] {
  if (change.type.startsWith('maas_')) {
    const harm = destroys(change) ? destructive : disruptive;
    return [harm('unknown-type', `maastf does not know what a write to ${change.type} does`)];
  }
  return destroys(change) && !BOOKKEEPING.includes(change.type)
    ? [destructive('not-maas', "destroys something of another provider's")]
    : [safe('not-maas', 'it is not in MAAS, and is not judged')];
}

function ofAnotherMaas(change: PlannedChange): Reason {
  const harm = destroys(change) ? destructive : disruptive;
  return harm('other-maas', 'it belongs to a provider with an alias, whose MAAS maastf does not read');
}

function replacement({ forcedBy, tainted }: PlannedChange): Reason {
  if (forcedBy.length === 0) {
    return tainted
      ? safe('replaced', 'it is replaced because its creation failed or timed out', {
          remedy: 'if it has since come up, keep it with tofu untaint',
        })
      : safe('replaced', 'it is replaced on request');
  }
  return safe('replaced', `it is replaced because of ${forcedBy.join(', ')}`, {
    attribute: forcedBy[0],
    remedy: `if you did not mean that, add ignoreChanges: [${forcedBy.join(', ')}] (in HCL, ignore_changes)`,
  });
}

function heldElsewhere(change: PlannedChange, context: RuleContext): Reason[] {
  const types = MACHINE_TYPES.includes(change.type) ? MACHINE_TYPES : [change.type];
  return types
    .flatMap((type) => context.holding(type, change.id ?? ''))
    .filter((other) => other !== change && !destroys(other) && other.action !== 'forget')
    .filter((other) => change.type !== 'maas_dns_record' || other.before.type === change.before.type)
    .map((other) => ({
      ...blocked(
        'held-twice',
        `${other.address} ${other.importing ? 'imports' : 'holds'} the object that this destroys`,
        {
          remedy: 'write a moved block (movedFrom) in place of the import, or forget this address',
        },
      ),
      rating: 'destructive',
    }));
}

function reasonsFor(change: PlannedChange, context: RuleContext): Reason[] {
  const { action } = change;
  if (action === 'unknown') return [destructive('unknown-action', 'maastf does not know this action')];
  if (action === 'forget') return [];
  if (change.isAliased) return writes(change) ? [ofAnotherMaas(change)] : [];
  const rule = RULES.get(change.type);
  if (!rule) return writes(change) ? foreign(change) : [];

  const run = (judge: Judge | undefined, subject = change): Reason[] =>
    (judge?.(subject, context) ?? []).filter((reason) => !!reason);
  const wrongObject = change.id === undefined ? [] : run(rule.identity);
  if (wrongObject.length > 0 || !writes(change)) return wrongObject;
  const missing = absent(change, context.live);
  if (missing.length > 0) return missing;
  if (action === 'create') return run(rule.create);
  if (action === 'update') return [...run(rule.update), ...undoneEdits(change)];
  const deletion = [...run(rule.delete), ...heldElsewhere(change, context)];
  if (action === 'delete') return deletion;
  // How to avoid a replacement is the replacement's to say.
  const effects = [...deletion, ...run(rule.create, { ...change, id: undefined })];
  return [
    replacement(change),
    ...effects.map((reason) => (reason.blocks ? reason : { ...reason, remedy: undefined })),
  ];
}

/** OpenTofu's writes to MAAS, in the model's terms. */
export function describeChanges(
  changes: readonly PlannedChange[],
  describer: ProviderChanges,
): ObjectChange[] {
  return changes.flatMap((change) => {
    const rule = RULES.get(change.type);
    const isJudged = rule && writes(change) && change.action !== 'unknown' && !change.isAliased;
    return (isJudged && describer.describe(change, rule)) || [];
  });
}

/** The host of a change. Allowing the deletion of a host allows that of its parts, so it says if there is one. */
function hostOf(change: PlannedChange, context: RuleContext): Verdict['machine'] {
  const found = RULES.get(change.type)?.machine?.(change, context.live);
  const newName = change.type === 'maas_machine' ? textOf(change.after.hostname) : '';
  if (!found) return newName ? { hostname: newName } : undefined;
  const [own] = MACHINE_TYPES.flatMap((type) => context.holding(type, found.system_id));
  const { hostname, status_name: status } = found;
  return { hostname, status, address: own?.address, ...(own?.action === 'delete' && { deleted: true }) };
}

/** Rates the changes of a plan against MAAS as it is now. It reads nothing and writes nothing. */
export function judgeChanges(
  changes: readonly PlannedChange[],
  live: MaasIndex,
  repairs: Repairs = NO_REPAIRS,
  outcome?: Outcome,
  declaredHostAt?: (address: string) => string | undefined,
): Verdict[] {
  const context = new RuleContext(live, changes, repairs, outcome, declaredHostAt);
  const described = new Map(
    outcome?.changes.filter(({ via }) => via === 'opentofu').map((one) => [one.address, one]),
  );
  return changes.flatMap((change) => {
    const { address, action, movedFrom, type } = change;
    const own = reasonsFor(change, context);
    const object = described.get(address);
    const isOtherObject = own.some(({ rule }) => rule === 'wrong-object' || rule === 'lost');
    const reasons =
      outcome && object && !isOtherObject ? withDescribedReasons(own, object, outcome, RULES.get(type)) : own;
    if (action === 'none' && reasons.length === 0) return [];
    const machine = hostOf(change, context);
    const edits = editsOf(change);
    return verdict({
      address,
      action: action === 'none' ? 'unknown' : action,
      via: 'opentofu',
      reasons,
      edits,
      movedFrom,
      machine,
    });
  });
}

/** Verdicts on the plan as a whole: a failure, and outputs, which only change state. */
export function judgeRest({ errored, output_changes: outputs = {} }: JsonPlan): Verdict[] {
  const about = (address: string, action: Verdict['action'], reasons: Reason[]): Verdict =>
    verdict({ address, action, via: 'opentofu', reasons, edits: [] });
  return [
    ...(errored
      ? [about('plan', 'unknown', [blocked('plan-failed', 'the plan failed, so it is incomplete')])]
      : []),
    ...Object.entries(outputs)
      .filter(([, { actions }]) => actions.join() !== 'no-op')
      .map(([name]) => about(`output.${name}`, 'update', [])),
  ];
}

/** Judges a plan that OpenTofu applies by itself, from any configuration. */
export function judgePlan(plan: JsonPlan, snapshot: MaasSnapshot, images?: readonly Image[]): Verdict[] {
  const [changes, maas, live] = [changesOf(plan), new MaasIndex(snapshot, images), estateFrom(snapshot)];
  const outcome = new Outcome(maas, live.estate, describeChanges(changes, new ProviderChanges(live)));
  return [...judgeChanges(changes, maas, NO_REPAIRS, outcome), ...judgeRest(plan)];
}
