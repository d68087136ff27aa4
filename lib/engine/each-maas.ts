import { UNNAMED_MAAS } from '../model/maas-name';
import { UserError } from '../model/problem';
import type { Project } from '../project/project';
import { connectionOf, namingMaas, Session, type SessionOptions } from './session';

export interface EachMaasOptions extends SessionOptions {
  /** The flags or arguments that name objects, if any were given. Two MAAS may have the same key. */
  readonly naming?: string;
}

/** The items, each with the name of its MAAS if the app has several. */
export function labelled<T extends object>(project: Project, items: readonly T[]): (T & { maas?: string })[] {
  return items.map((item) =>
    project.isOneOfSeveral ? { ...item, maas: project.maasName ?? UNNAMED_MAAS } : item,
  );
}

/** Reports at once all that is wrong with the connections, before any of them is used. */
function checkConnections(projects: readonly Project[]): void {
  const problems = projects.flatMap((project) => {
    try {
      connectionOf(project);
      return [];
    } catch (error) {
      if (error instanceof UserError) return error.problems;
      throw error;
    }
  });
  if (problems.length > 0) throw new UserError(problems);
}

/** Opens a session for each MAAS of a project, or for the one of `options.stack`. Use them through `inTurn`. */
export async function withSessions<T>(
  project: Project,
  options: EachMaasOptions,
  work: (sessions: readonly Session[]) => Promise<T>,
): Promise<T> {
  const projects = await project.perMaas(options.stack);
  if (projects.length > 1 && options.naming !== undefined) {
    const stacks = (await project.synth()).map(({ name }) => name);
    throw new UserError({
      message: `this app has several MAAS, and ${options.naming} could mean an object of any of them`,
      remedy: `pass --stack with one of ${stacks.join(', ')}`,
    });
  }
  if (projects.length > 1 && options.access !== 'none') checkConnections(projects);
  const sessions = projects.map((one) => new Session(one, options));
  try {
    return await work(sessions);
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
  }
}

/** Runs `work` in one session after another. */
export async function inTurn<T>(
  sessions: readonly Session[],
  work: (session: Session, index: number) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  for (const [index, session] of sessions.entries())
    results.push(await namingMaas(session.project, () => work(session, index)));
  return results;
}

/** Runs `work` for each MAAS of a project, or for the one of `options.stack`. */
export function eachMaas<T>(
  project: Project,
  options: EachMaasOptions,
  work: (session: Session) => Promise<T>,
): Promise<T[]> {
  return withSessions(project, options, (sessions) => inTurn(sessions, work));
}
