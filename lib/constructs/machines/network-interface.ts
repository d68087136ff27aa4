import type { Construct } from 'constructs';
import { MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IVlan } from '../network/vlan';
import type { IMachine } from './machine';
import { partKey } from './part-key';

/** An interface that can be referred to. */
export interface INetworkInterface extends IMaasObject {
  /** Its name on the machine. */
  readonly interfaceName: string;
}

export interface NetworkInterfaceProps extends MaasObjectProps {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
  /**
   * Its name on the machine, such as `eno1`.
   * @default - its key
   */
  readonly name?: string;
  /**
   * The VLAN that it is on.
   * @default - as MAAS has it
   */
  readonly vlan?: IVlan;
  /**
   * Its MTU.
   * @default - as MAAS has it
   */
  readonly mtu?: number;
  /**
   * Its tags, which get a resource of their own.
   * @default - as MAAS has them
   */
  readonly tags?: readonly string[];
}

/** What all types of interface share. MAAS drops most changes to those of a Deployed machine. */
export abstract class NetworkInterface extends MaasObject implements INetworkInterface {
  /** @internal */
  protected constructor(
    scope: Construct,
    id: string,
    type: string,
    props: NetworkInterfaceProps,
    parents: readonly INetworkInterface[] = [],
  ) {
    const { machine, ...rest } = props;
    const prefix = `${machine.key}/`;
    // A parent on another machine keeps its full key, which the checks then report as unknown.
    const names = parents.map(({ key }) => (key.startsWith(prefix) ? key.slice(prefix.length) : key));
    const values = { ...rest, type, ...(names.length > 0 && { parents: names }) };
    super(scope, id, 'interface', values, { parent: machine, ownKey: partKey(props.name) });
  }

  get interfaceName(): string {
    return this._name;
  }
}
