import { chooseFrom, UserError } from '../../model/problem';
import type { CommandGroup, CommandSpec } from '../command';
import { completionScript, SHELLS } from '../completion';

/** `commands` is a function, because this command is one of them. */
export function completionOf(commands: () => readonly (CommandSpec | CommandGroup)[]): CommandSpec {
  const shells = [...SHELLS.keys()];
  return {
    usage: 'completion <shell>',
    summary: 'Print the completion script for bash, zsh or fish',
    examples: [
      'maastf completion bash > ~/.local/share/bash-completion/completions/maastf',
      'maastf completion fish > ~/.config/fish/completions/maastf.fish',
    ],
    suggestions: () => shells,

    async run(_context, _options, [shell]) {
      const script = completionScript(shell, commands());
      if (script !== undefined) return { json: { shell, script }, document: script };
      throw new UserError({
        message: `there is no completion for ${shell}`,
        remedy: chooseFrom(shell, shells),
      });
    },
  };
}
