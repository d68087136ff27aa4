export type { LeftOut, LiveEstate } from '../model/live';
export { MaasClient, type ClientOptions, type Form, type WriteMethod } from './client';
export { connectionFrom, type Connection } from './connection';
export { MaasError } from './errors';
export { startGateway, type Gateway, type GatewayOptions } from './gateway';
export { withoutSecrets } from './gateway-routes';
export { estateFrom } from './read';
export type * from './replies';
export { readSnapshot, type Snapshot, type SnapshotOptions } from './snapshot';
