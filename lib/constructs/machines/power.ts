import { isSecretParameter, type PowerSettings } from '../../model/power';
import { UserError } from '../../model/problem';
import type { Secret } from '../secret';

export interface PowerOptions {
  /**
   * The address of the BMC, PDU or hypervisor.
   * @default - none, for the few drivers that have no address
   */
  readonly address?: string;
  /**
   * An address with a password in it.
   * @default - none
   */
  readonly secretAddress?: Secret;
  /**
   * The user to log in as.
   * @default - none
   */
  readonly user?: string;
  /**
   * Its password.
   * @default - none
   */
  readonly password?: Secret;
  /**
   * The driver's other parameters under MAAS's names, such as `power_boot_type` or `node_outlet`.
   * @default - MAAS's defaults
   */
  readonly parameters?: Readonly<Record<string, string>>;
  /**
   * The driver's parameters that hold a list, such as `workaround_flags`.
   * @default - MAAS's defaults
   */
  readonly listParameters?: Readonly<Record<string, readonly string[]>>;
  /**
   * The driver's other secret parameters, such as `k_g` or `power_token_secret`.
   * @default - none
   */
  readonly secrets?: Readonly<Record<string, Secret>>;
}

/** How MAAS switches a machine on and off. */
export class Power {
  /** Someone presses the button. */
  static manual(): Power {
    return Power.of('manual');
  }

  static ipmi(options: PowerOptions): Power {
    return Power.of('ipmi', options);
  }

  static redfish(options: PowerOptions): Power {
    return Power.of('redfish', options);
  }

  /** Any of MAAS's drivers by name, such as `amt`, `apc`, `lxd`, `proxmox`, `virsh`, `vmware` or `webhook`. */
  static of(type: string, options: PowerOptions = {}): Power {
    const { parameters: single, listParameters, secrets, secretAddress, ...fields } = options;
    const parameters = (single ?? listParameters) && { ...single, ...listParameters };
    // Checked here because the settings skip their other checks when any of them is a token.
    const inClear = Object.keys(parameters ?? {}).filter(isSecretParameter);
    if (typeof fields.password === 'string') inClear.push('password');
    if (inClear.length > 0) {
      const remedy = 'pass Secret.fromVariable(NAME), as password or under secrets';
      throw new UserError(
        inClear.map((name) => ({ message: `${name} of ${type} power is a secret`, remedy })),
      );
    }
    return new Power({
      type,
      ...fields,
      ...(secretAddress && { address: secretAddress }),
      ...((parameters ?? secrets) && { parameters: { ...parameters, ...secrets } }),
    });
  }

  /** @internal */
  readonly _settings: PowerSettings;

  private constructor(settings: object) {
    this._settings = settings as PowerSettings;
  }
}
