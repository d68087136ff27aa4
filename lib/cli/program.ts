import { resolve } from 'node:path';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import type { Listener } from '../engine/session';
import { formatProblem } from '../model/problem';
import type { Project } from '../project/project';
import type { ToolkitEvent, ToolkitOptions } from '../toolkit/options';
import { EXIT, type CommandGroup, type CommandSpec, type Context } from './command';
import { reportError } from './errors';
import { Terminal, type Host } from './terminal';
import { printableDocument, style } from './text';

type Runner = (spec: CommandSpec, command: Command) => Promise<void>;

const FOOTER = `
The connection comes from MAAS_API_URL and MAAS_API_KEY.
Exit codes: 0 done, 1 error, 2 drift or pending changes, 3 refused by the guard.`;

function register(parent: Command, spec: CommandSpec | CommandGroup, run: Runner): void {
  const command = parent.command(spec.usage).description(spec.summary);
  const examples = 'commands' in spec ? spec.commands.map((inner) => inner.examples[0]) : spec.examples;
  command.addHelpText('after', ['\nExamples:', ...examples].join('\n  $ '));
  if ('commands' in spec) return spec.commands.forEach((inner) => register(command, inner, run));
  spec.options?.(command);
  command.option('--json', 'print the result as JSON').action(() => run(spec, command));
}

function contextFor(host: Host, terminal: Terminal): Context {
  const { cwd, env, signal } = host;
  let dir: string | undefined;
  const warned = new Set<string>();
  const onSkipped: Project['onSkipped'] = (warnings) => {
    for (const text of warnings.map(formatProblem)) {
      if (!warned.has(text)) terminal.note([[style.yellow('warning: '), text]]);
      warned.add(text);
    }
  };
  const project: Context['project'] = () => {
    const { findProjectDir } = require('../project/find') as typeof import('../project/find');
    const { openProject } = require('../project/project') as typeof import('../project/project');
    if (dir === undefined) {
      dir = findProjectDir(cwd);
      if (dir !== resolve(cwd)) terminal.note([`Using the project in ${dir}.`]);
    }
    return Object.assign(openProject(dir, env), { onSkipped });
  };
  const listener: Listener = {
    signal,
    onProgress: terminal.progress,
    onNotice: (message) => terminal.note([message]),
    onStatus: (hostname, status) => terminal.note([`${hostname}: ${status}`]),
  };
  const onEvent = (event: ToolkitEvent): void => {
    if (event.type === 'status') listener.onStatus?.(event.hostname, event.status);
    else (event.type === 'notice' ? listener.onNotice : listener.onProgress)?.(event.message);
  };
  const toolkitOptions = (): ToolkitOptions => ({ projectDir: project().dir, env, signal, onEvent });
  return { cwd, env, signal, terminal, listener, project, toolkitOptions };
}

/** Runs one command line to its end, and gives its exit code. It never throws. */
export async function runProgram(
  commands: readonly (CommandSpec | CommandGroup)[],
  args: readonly string[],
  host: Host,
): Promise<number> {
  // Known before parsing, so that a mistake in the arguments is reported as JSON too.
  const terminal = new Terminal(host, args.includes('--json'));
  let exitCode: number = EXIT.done;
  const run: Runner = async (spec, command) => {
    const outcome = await spec.run(contextFor(host, terminal), command.opts(), command.args);
    if (terminal.wantsJson) terminal.json(outcome.json);
    else if (outcome.document !== undefined) terminal.document(outcome.document);
    else terminal.print(outcome.lines ?? []);
    exitCode = outcome.exitCode ?? EXIT.done;
  };

  const program = new Command('maastf')
    .description('Puts a running MAAS under OpenTofu without touching a server.')
    .version(version)
    .addHelpText('after', `\nExamples:\n  $ maastf adopt\n  $ maastf drift\n${FOOTER}`)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(printableDocument(text)),
    });
  for (const spec of commands) register(program, spec, run);

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) {
      const problem = { message: error.message.replace(/^error: /, ''), remedy: 'see maastf --help' };
      if (error.exitCode !== 0 && terminal.wantsJson) terminal.json({ errors: [problem] });
      return error.exitCode;
    }
    reportError(terminal, error, Boolean(host.env.MAASTF_DEBUG));
    return host.signal.aborted ? EXIT.interrupted : EXIT.error;
  } finally {
    terminal.endProgress();
  }
}
