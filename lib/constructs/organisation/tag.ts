import type { Construct } from 'constructs';
import { describe } from '../description';
import { fromKey, MaasObject, type IMaasObject, type MaasObjectProps } from '../maas-object';

/** A tag that can be referred to. */
export interface ITag extends IMaasObject {
  /** Its name in MAAS. */
  readonly tagName: string;
}

export interface TagProps extends MaasObjectProps {
  /**
   * Its name in MAAS.
   * @default - its key
   */
  readonly name?: string;
  /**
   * Free text.
   * @default - none
   */
  readonly comment?: string;
  /**
   * An XPath that makes the tag automatic: MAAS then chooses its members.
   * @default - the tag is manual
   */
  readonly definition?: string;
  /**
   * Kernel options for its members.
   * @default - none
   */
  readonly kernelOpts?: string;
  /**
   * This stack lists every member, so OpenTofu may hold the list, and untags any other machine.
   * Otherwise `maastf apply` tags and untags our own machines, and OpenTofu leaves members alone.
   * @default false
   */
  readonly exclusive?: boolean;
}

/** A tag, whose id is its name. Machines join it through their own `tags`. */
export class Tag extends MaasObject implements ITag {
  /** Refers to a tag without managing it. */
  static fromName(scope: Construct, id: string, name: string): ITag {
    return new Tag(scope, id, { name, lookup: true });
  }

  /** Refers to a tag that the stack has already, such as one from an `EstateStack`'s inventory. */
  static fromKey(scope: Construct, key: string): Tag {
    return fromKey(scope, Tag, 'tag', key);
  }

  constructor(scope: Construct, id: string, props: TagProps = {}) {
    super(scope, id, describe('tag', props));
  }

  get tagName(): string {
    return this._name;
  }
}
