import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { ISubnet } from './subnet';

export interface StaticRouteProps extends MaasObjectProps {
  /** The subnet whose hosts get the route. */
  readonly source: ISubnet;
  /** The subnet that it leads to. */
  readonly destination: ISubnet;
  /** The next hop, in the source subnet. */
  readonly gatewayIp: string;
  /**
   * Its weight.
   * @default 0
   */
  readonly metric?: number;
}

/** A route that MAAS gives to the hosts of one subnet. Needs provider 2.6. */
export class StaticRoute extends MaasObject {
  /** Refers to a route that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): StaticRoute {
    return fromKey(scope, StaticRoute, 'staticRoute', key);
  }

  constructor(scope: Construct, id: string, props: StaticRouteProps) {
    super(scope, id, describe('staticRoute', props));
  }
}
