import type { Construct } from 'constructs';
import { describe } from '../description';
import { addChild, fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';
import type { IVlan } from '../network/vlan';
import type { BondInterfaceProps } from './bond-interface';
import type { BridgeInterfaceProps } from './bridge-interface';
import { InterfaceLink, type InterfaceLinkOptions } from './interface-link';
import type { IMachine } from './machine';
import { partKey } from './part-key';
import type { PhysicalInterfaceProps } from './physical-interface';
import type { VlanInterfaceProps } from './vlan-interface';

/** An interface that can be referred to. */
export interface INetworkInterface extends IMaasObject {
  /** Its name on the machine. */
  readonly interfaceName: string;
}

/** What every type of interface takes. */
export interface NetworkInterfaceOptions extends MaasObjectProps {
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
  /**
   * Whether an installation configures it. Only `maastf apply` sets it, as the provider cannot.
   * @default - as MAAS has it
   */
  readonly enabled?: boolean;
}

export interface NetworkInterfaceProps extends NetworkInterfaceOptions {
  /** The machine that it belongs to. */
  readonly machine: IMachine;
}

/** The props of all four types. An attribute of the kind must be a prop of at least one. */
type AnyInterfaceProps = NetworkInterfaceProps &
  Partial<
    Omit<
      PhysicalInterfaceProps & BondInterfaceProps & BridgeInterfaceProps & VlanInterfaceProps,
      'parent' | 'parents' | 'otherParents'
    >
  >;

/** What all types of interface share. MAAS drops most changes to those of a Deployed machine. */
export abstract class NetworkInterface extends MaasObject implements INetworkInterface {
  /** Refers to an interface of any type that the stack has already, by `MACHINE/NAME`. */
  static fromKey(scope: Construct, key: string): NetworkInterface {
    return fromKey(scope, DeclaredInterface, 'interface', key);
  }

  /** @internal */
  protected constructor(
    scope: Construct,
    id: string,
    type: string,
    props: AnyInterfaceProps,
    parents: readonly INetworkInterface[] = [],
  ) {
    const { machine, ...rest } = props;
    // A parent on another machine keeps its full key, which the checks then report as unknown.
    const names = parents.map(({ key }) =>
      key.startsWith(`${machine.key}/`) ? key.slice(machine.key.length + 1) : key,
    );
    const values = { ...rest, type, parents: names.length > 0 ? names : undefined };
    super(
      scope,
      id,
      describe('interface', values, { parent: machine, ownKey: partKey(props.name), unprefixedName: true }),
    );
  }

  get interfaceName(): string {
    return this._name;
  }

  /** Puts it in a subnet. An inventory's key for a link is the subnet's key. */
  addLink(key: string, options: InterfaceLinkOptions): InterfaceLink {
    return addChild(this, InterfaceLink, key, { ...options, networkInterface: this });
  }
}

class DeclaredInterface extends NetworkInterface {
  constructor(scope: Construct, id: string, props: AnyInterfaceProps & { readonly type?: string }) {
    super(scope, id, props.type ?? 'physical', props);
  }
}
