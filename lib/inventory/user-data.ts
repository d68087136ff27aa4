import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import { deploymentOf } from '../model/management';
import { UserError, type Problem } from '../model/problem';
import { factsOf, fillTemplate } from '../model/user-data';
import { Refusal } from '../model/values';

/** The user data that a deployment gives its host. Throws a `UserError` that names the deployment or its machine. */
export function userDataOf(
  projectDir: string,
  estate: Estate,
  deployment: Entry<'deployment'>,
): string | undefined {
  const { key, attrs } = deployment;
  const { userData, userDataFile, userDataTemplate: template } = attrs;
  const isImplied = !estate.get('deployment', key);
  const refuse = (attribute: string, message: string, remedy: string): never => {
    const subject = isImplied
      ? { kind: 'machine', attribute: `deploy.${attribute}` }
      : { kind: 'deployment', attribute };
    throw new UserError({ ...subject, key, message: `${attribute} ${message}`, remedy });
  };
  const read = (attribute: string, file: string): string => {
    try {
      return readFileSync(resolve(projectDir, file), 'utf8');
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return refuse(attribute, `${file} cannot be read (${code})`, 'give its path from the project folder');
    }
  };
  if (template === undefined)
    return userDataFile === undefined ? userData : read('userDataFile', userDataFile);
  const machine = estate.get('machine', attrs.machine ?? '');
  if (!machine) return undefined;
  const isInline = template.includes('\n');
  const text = isInline ? template : read('userDataTemplate', template).replace(/^\ufeff/, '');
  const filled = fillTemplate(text, factsOf(estate, machine));
  if (!(filled instanceof Refusal)) return filled;
  return refuse('userDataTemplate', `${isInline ? '' : `${template} `}${filled.message}`, filled.remedy);
}

/** Fills in every host's template. A mistake that many hosts share is told for the first of them. */
export function checkTemplates(projectDir: string, estate: Estate): Problem[] {
  const deployments = [
    ...estate.all('deployment'),
    ...estate
      .all('machine')
      .flatMap((machine) => deploymentOf({ ...machine, attrs: { ...machine.attrs, released: false } }) ?? []),
  ];
  const problems = new Map<string, Problem>();
  for (const deployment of deployments.filter(({ attrs }) => attrs.userDataTemplate !== undefined)) {
    try {
      userDataOf(projectDir, estate, deployment);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      for (const problem of error.problems)
        if (!problems.has(problem.message)) problems.set(problem.message, problem);
    }
  }
  return [...problems.values()];
}
