export type { Block, TerraformConfig } from './config';
export { MASK } from './environment';
export { TofuError, type Diagnostic } from './errors';
export { PRIVATE_FOLDER, privateFolder } from './folders';
export type { History, StateBackup } from './history';
export type { ChangeJson, Plan, PlanJson, ResourceChange, Values } from './plan';
export { runProcess, type Environment, type Invocation, type Outcome, type Runner } from './runner';
export {
  instancesOf,
  removeInstances,
  type AddressedInstance,
  type State,
  type StateInstance,
  type StateResource,
} from './state';
export type { Progress } from './tofu';
export {
  openWorkspace,
  withWorkspace,
  type ApplyOptions,
  type PlanOptions,
  type ProviderConnection,
  type Workspace,
  type WorkspaceOptions,
} from './workspace';
export { GitLabVersions, type ServerVersion } from './gitlab';
export { planMigration, type Migration } from './migrate';
export { diffStates, type StateChange } from './state-diff';
