import { isDeepStrictEqual } from 'node:util';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import type { Plan, ResourceChange } from '../../tofu';

const isStill = ({ actions }: { actions: readonly string[] }): boolean =>
  actions.every((action) => action === 'no-op');

const managedChanges = ({ json }: Plan): ResourceChange[] =>
  (json.resource_changes ?? []).filter(({ mode }) => mode === 'managed');

/** All that a plan would do besides importing objects just as they are. */
export function beyondImports(plan: Plan): ResourceChange[] {
  return managedChanges(plan).filter(({ change, previous_address }) => !isStill(change) || previous_address);
}

export function importsIn(plan: Plan): string[] {
  return managedChanges(plan).flatMap(({ address, change }) => (change.importing ? address : []));
}

export function changesOutputs({ json }: Plan): boolean {
  return !Object.values(json.output_changes ?? {}).every(isStill);
}

/** The attributes that a change is about, in our words where we have one. Never their values, which may be secret. */
export function changedAttributes(kind: KindName, { change }: ResourceChange): string[] {
  const { before, after, after_unknown: unknown = {}, replace_paths: forcing = [] } = change;
  const differing = Object.keys(after ?? {}).filter(
    (name) => unknown[name] !== true && !isDeepStrictEqual(before?.[name], after?.[name]),
  );
  const { fields } = KINDS[kind];
  const ours = (name: string): string =>
    Object.keys(fields).find((field) => fields[field].tf === name) ?? name;
  return [...new Set(forcing.length > 0 ? forcing.map(([name]) => String(name)) : differing)].map(ours);
}
