import { driftOf, type Drift } from '../engine/drift';
import { withSession, type Listener } from '../engine/session';
import { Project } from '../project/project';

/** Compares code, state and MAAS. It needs no plan, and can only read. */
export function findDrift(project: Project, listener: Listener = {}): Promise<Drift> {
  return withSession(project, { ...listener, access: 'read' }, async (session) => {
    const comparison = await session.compare(() => session.quickStateIndex());
    session.noteMissingState(comparison.stateIndex);
    return driftOf(comparison);
  });
}
