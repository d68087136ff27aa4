export type { LeftOut, LiveEstate } from '../model/live';
export { MaasClient, withClient, type ClientOptions, type Form, type WriteMethod } from './client';
export { connectionFrom, type Connection } from './connection';
export { MaasError } from './errors';
export { startGateway, type Gateway, type GatewayOptions } from './gateway';
export { withoutSecrets } from './gateway-routes';
export { estateFrom } from './read';
export type * from './replies';
export { settingDefault, settingsIn } from './settings';
export { readSnapshot, type MaasSnapshot, type SnapshotOptions } from './snapshot';
export {
  canCreate,
  canDelete,
  canUpdate,
  createObject,
  deleteObject,
  idIn,
  providerCannotUpdate,
  updateObject,
  type WriteTarget,
} from './write';
