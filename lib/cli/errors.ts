import { formatProblem, UserError, type Problem } from '../model/problem';
import type { Terminal } from './terminal';
import { count, style, type Line } from './text';

function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof UserError) {
    return [...new Map(error.problems.map((problem) => [formatProblem(problem), problem])).values()];
  }
  const { message = String(error), syscall, code } = Object(error) as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return [
      { message: `the disk is full (${message})`, remedy: 'free some space and run the command again' },
    ];
  }
  const remedy = syscall
    ? 'put that right and run the command again'
    : 'this is a fault in maastf: run it with MAASTF_DEBUG=1 and report the output';
  return [{ message, remedy }];
}

/** Later lines of a problem are indented, so that none can pass for a message of its own. */
function problemLines(problem: Problem): Line[] {
  const [first, ...rest] = formatProblem(problem).split(/\r?\n/);
  return [[style.red('error: '), first], ...rest.map((line) => `  ${line}`)];
}

/** Prints any failure without a stack trace, and under `--json` as `{"errors": [...]}` too. */
export function reportError(terminal: Terminal, error: unknown, debug: boolean): void {
  const problems = problemsIn(error);
  terminal.note(problems.flatMap(problemLines));
  if (problems.length > 1) terminal.note([`${count(problems.length, 'problem')}.`]);
  if (debug) terminal.note((error as Error | undefined)?.stack?.split('\n') ?? []);
  if (terminal.wantsJson) terminal.json({ errors: problems });
}
