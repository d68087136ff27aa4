import type { Construct } from 'constructs';
import { previousPlace } from '../../model/addresses';
import type { Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import { deploymentOf, isManaged } from '../../model/management';
import type { Builder } from './builder';
import { emitDeployment } from './deployment';
import type { Emitter, Emitters } from './emitter';
import { interfaceEmitters } from './interfaces';
import { machineEmitters } from './machines';
import { networkEmitters } from './network';
import { organisationEmitters } from './organisation';
import { settingsEmitters } from './settings';
import { storageEmitters } from './storage';
import { virtualEmitters } from './virtual';

const EMITTERS: Emitters = {
  ...organisationEmitters,
  ...networkEmitters,
  ...settingsEmitters,
  ...machineEmitters,
  ...interfaceEmitters,
  ...storageEmitters,
  ...virtualEmitters,
  deployment: emitDeployment,
};

/** A machine's own deployment. Code seldom says whether a host runs, so the recorded status serves. */
function impliedDeployment(builder: Builder, machine: Entry<'machine'>): Entry<'deployment'> | undefined {
  const status =
    machine.attrs.status ?? builder.declarations.recorded.get('machine', machine.key)?.attrs.status;
  const deployment = deploymentOf({ ...machine, attrs: { ...machine.attrs, status } });
  return deployment && { ...deployment, movedFrom: previousPlace(machine).key };
}

/** Writes the resources of one declared object under `scope`. An object that is not managed has none. */
export function build(builder: Builder, scope: Construct, entry: Entry): void {
  if (isManaged(builder.estate, entry)) (EMITTERS[entry.kind] as Emitter<KindName>)(builder, scope, entry);
  const deployment = entry.kind === 'machine' ? impliedDeployment(builder, entry) : undefined;
  if (deployment) emitDeployment(builder, scope, deployment);
}
