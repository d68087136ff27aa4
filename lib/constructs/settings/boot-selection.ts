import type { Construct } from 'constructs';
import { MaasObject, type MaasObjectProps } from '../maas-object';
import type { IBootSource } from './boot-source';

export interface BootSelectionProps extends MaasObjectProps {
  /** Where its images come from. */
  readonly bootSource: IBootSource;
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

/** A release to keep in sync. Creating one downloads its images; mark one that is there already as `existing`. */
export class BootSelection extends MaasObject {
  constructor(scope: Construct, id: string, props: BootSelectionProps) {
    const { bootSource, ...values } = props;
    super(scope, id, 'bootSelection', values, { parent: bootSource });
  }
}
