export type { LeftOut, LiveEstate } from '../model/live';
export { LOSSES, UNREADABLE } from './accounting/losses';
export { readSurvey, type Survey } from './accounting/survey';
export { addressesOf } from './adapters/nodes';
export { withoutSecrets } from './censor';
export { MaasClient, withClient, type ClientOptions, type Form, type WriteMethod } from './client';
export { connectionFrom, type Connection } from './connection';
export { MaasError } from './errors';
export { startGateway, type Gateway, type GatewayOptions } from './gateway';
export { firstDifference, heldIn, layOut, readHost, type HeldHost } from './lay-out';
export { ALL_MACHINES, filterKey, type MachineFilter } from './machines/filter';
export { dependentMachines, isMember } from './machines/members';
export { SMALL_PAGE } from './machines/pages';
export { estateFrom } from './read';
export type * from './replies';
export { settingDefault, settingsIn } from './settings';
export { readSnapshot, type SnapshotOptions } from './snapshot';
export {
  canCreate,
  canDelete,
  canUpdate,
  createObject,
  deleteObject,
  idIn,
  providerCannotUpdate,
  updateObject,
} from './write';
export type { WriteTarget } from './write-context';
