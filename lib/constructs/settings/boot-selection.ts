import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type MaasObjectProps } from '../maas-object';
import type { IBootSource } from './boot-source';

/** What `BootSource.addSelection` takes. */
export interface BootSelectionOptions extends MaasObjectProps {
  /**
   * The operating system.
   * @default ubuntu
   */
  readonly os?: string;
  /**
   * The release, such as `noble`.
   * @default - its key
   */
  readonly release?: string;
  /**
   * Its architectures.
   * @default - amd64
   */
  readonly arches?: readonly string[];
  /**
   * Its sub-architectures.
   * @default - all
   */
  readonly subarches?: readonly string[];
  /**
   * Its labels.
   * @default - all
   */
  readonly labels?: readonly string[];
}

export interface BootSelectionProps extends BootSelectionOptions {
  /** Where its images come from. */
  readonly bootSource: IBootSource;
}

/** A release to keep in sync. Creating one downloads its images; mark one that is there already as `existing`. */
export class BootSelection extends MaasObject {
  /** Refers to a selection that the stack has already, by `SOURCE/KEY`. */
  static fromKey(scope: Construct, key: string): BootSelection {
    return fromKey(scope, BootSelection, 'bootSelection', key);
  }

  constructor(scope: Construct, id: string, props: BootSelectionProps) {
    const { bootSource, ...values } = props;
    super(scope, id, describe('bootSelection', values, { parent: bootSource, unprefixedName: true }));
  }
}
