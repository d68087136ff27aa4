/** What the descriptions cannot tell the draw: values that MAAS takes only together, or only from a short list. */
import type { KindName } from '../../../lib/model/kind';
import type { Declared, Values } from '../code';
import type { Draw } from '../draw';
import { hosts } from './hosts';
import { network } from './network';
import { services } from './services';

/**
 * - `deploys`: a deployment ends by itself.
 * - `simulated`: nothing is dialled or downloaded, so BMCs, hypervisors and images can be made up.
 */
export type Ability = 'deploys' | 'simulated';

export interface Help {
  needs?: Ability;
  /** Attributes that nobody writes to MAAS, but whose edits change it. */
  alsoEdits?: string[];
  isOurs?(object: Declared): boolean | undefined;
  /** Whether a new object can nest in this parent. */
  fits?(draw: Draw, parent: Declared): boolean;
  makesItsParent?: true;
  /** Adds a new object with what it cannot do without, such that it can have the attribute `wanted`. */
  start?(draw: Draw, parent: Declared, wanted?: string): Declared | undefined;
  notAtCreation?: string[];
  /** Attributes that are never edited together with another. */
  alone?: string[];
  /** A value for an attribute, or `undefined` if the object cannot have another. */
  values?: Record<string, (draw: Draw, object: Declared) => unknown>;
  /** The same, with the other attributes that change with it. */
  related?: Record<string, (draw: Draw, object: Declared) => Values | undefined>;
  canEdit?(draw: Draw, object: Declared, attribute: string): boolean;
  canClear?(draw: Draw, object: Declared, attribute: string): boolean;
  canRemove?(draw: Draw, object: Declared): boolean;
}

export type HelpByKind = Partial<Record<KindName, Help>>;

export const HELP: HelpByKind = { ...network, ...services, ...hosts };

/** The moves that are never drawn, and why. */
export const NOT_DRAWN: Record<string, string> = {
  'layout create': 'A layout exists only in the code. What it does to hosts is in workflows/lifecycle.',
  'layout remove': 'A layout exists only in the code, and its hosts keep what they have.',
  'rack create': 'A rack controller registers itself.',
  'rack remove': 'A rack controller is only ever referred to.',
  'region create': 'A region controller registers itself.',
  'region remove': 'A region controller is only ever recorded.',
  'machine.swapBytes clear': 'MAAS has no request that clears it.',
  'vm.swapBytes clear': 'MAAS has no request that clears it.',
  'fabric.classType clear': 'MAAS has no request that clears it.',
  'device.machine clear': 'MAAS has no request that clears it.',
  'machine.isDpu set': 'MAAS wants an arm64 host with an HWE kernel for a DPU, and the hosts here are not.',
  'machine.isDpu clear': 'No host here is a DPU.',
  'vm.annotations set': 'MAAS takes annotations only on a machine with an owner, and no VM here is deployed.',
  'vm.annotations clear': 'No VM here has annotations.',
  'licenseKey.licenseKey set': 'The laws have one secret, so there is no other to set.',
  'bcache remove': 'apply deletes no part of a machine that OpenTofu does not hold, and says so in a note.',
  'setting.name set': 'Another name is another setting, which a removal and a creation cover.',
  'dhcp.primaryRack clear': 'DHCP with neither rack nor relay is no DHCP, which a removal covers.',
  'dhcp.relay clear': 'DHCP with neither rack nor relay is no DHCP, which a removal covers.',
  'interface.type clear': 'A bond or a bridge cannot become a piece of hardware.',
  'interface.parents clear': 'Only a physical interface has no parents.',
  'bootSource.keyringFilename clear': 'A source needs one keyring, so setting keyringData clears this.',
  'bootSource.keyringData clear': 'A source needs one keyring, so setting keyringFilename clears this.',
  'bootSelection.os set': 'The images that MAAS offers for selection are all Ubuntu.',
  'bootSelection.os clear': 'The images that MAAS offers for selection are all Ubuntu.',
};
