// Completion scripts, generated from the commands. They start no program, so a Tab costs nothing.
import { Command } from 'commander';
import type { CommandGroup, CommandSpec } from './command';

interface Word {
  readonly word: string;
  readonly help: string;
}

interface Flag extends Word {
  readonly takesValue: boolean;
  readonly choices: readonly string[];
}

/** What may follow one command. `path` is its words, such as `maastf ip next`. */
interface Level {
  readonly path: string;
  readonly commands: readonly Word[];
  readonly suggestions: readonly string[];
  readonly flags: readonly Flag[];
}

type Spec = CommandSpec | CommandGroup;

const nameOf = ({ usage }: Spec): string => usage.split(' ')[0];
const plainFlag = (word: string, help: string): Flag => ({ word, help, takesValue: false, choices: [] });
const HELP = plainFlag('--help', 'display help for command');

function levelsOf(path: string, specs: readonly Spec[], flags: readonly Flag[]): Level[] {
  const inner = specs.flatMap((spec): Level[] => {
    const own = `${path} ${nameOf(spec)}`;
    if ('commands' in spec) return levelsOf(own, spec.commands, [HELP]);
    const command = new Command();
    spec.options?.(command);
    const options = command.options.flatMap(({ long, hidden, description, required, argChoices = [] }) =>
      long && !hidden ? { word: long, help: description, takesValue: required, choices: argChoices } : [],
    );
    const all = [...options, plainFlag('--json', 'print the result as JSON'), HELP];
    return [{ path: own, commands: [], suggestions: spec.suggestions?.() ?? [], flags: all }];
  });
  const commands = specs.map((spec) => ({ word: nameOf(spec), help: spec.summary }));
  return [{ path, commands, suggestions: [], flags }, ...inner];
}

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const wordsOf = (words: readonly Word[]): string[] => words.map(({ word }) => word);
const pathPattern = (levels: readonly Level[]): string =>
  levels
    .slice(1)
    .map(({ path }) => quoted(path))
    .join('|');

/** The arms of a `case` on the command and the word before the cursor, for bash and zsh. */
function caseArms(
  levels: readonly Level[],
  choose: (flag: Flag) => string,
  offer: (level: Level) => string,
): string {
  const arms = levels.flatMap((level) => [
    ...level.flags
      .filter(({ takesValue }) => takesValue)
      .map((flag) => `${quoted(`${level.path}/${flag.word}`)}) ${choose(flag)}`),
    `${quoted(`${level.path}/`)}*) ${offer(level)}`,
  ]);
  return arms.map((arm) => `    ${arm} ;;`).join('\n');
}

function bash(levels: readonly Level[]): string {
  const arms = caseArms(
    levels,
    ({ choices }) => `words=${quoted(choices.join(' '))}`,
    ({ commands, suggestions, flags }) =>
      `words=${quoted([...wordsOf(commands), ...suggestions].join(' '))} flags=${quoted(wordsOf(flags).join(' '))}`,
  );
  return `_maastf() {
  local at=maastf word words= flags= typed=\${COMP_WORDS[COMP_CWORD]}
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$at $word" in ${pathPattern(levels)}) at="$at $word" ;; esac
  done
  case "$at/\${COMP_WORDS[COMP_CWORD-1]}" in
${arms}
  esac
  if [[ $typed == -* ]]; then words=$flags; fi
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}
complete -o default -F _maastf maastf
`;
}

function zsh(levels: readonly Level[]): string {
  const described = (words: readonly Word[]): string[] =>
    words.map(({ word, help }) => quoted(`${word}:${help}`));
  const arms = caseArms(
    levels,
    ({ choices }) => `offers=(${choices.join(' ')})`,
    ({ commands, suggestions, flags }) =>
      `offers=(${[...described(commands), ...suggestions].join(' ')}) flags=(${described(flags).join(' ')})`,
  );
  return `#compdef maastf
_maastf() {
  local at=maastf word
  local -a offers flags
  for word in "\${(@)words[2,CURRENT-1]}"; do
    case "$at $word" in ${pathPattern(levels)}) at="$at $word" ;; esac
  done
  case "$at/\${words[CURRENT-1]}" in
${arms}
  esac
  if [[ \${words[CURRENT]} == -* ]]; then offers=("\${(@)flags}"); fi
  if (( $#offers )); then _describe maastf offers; else _files; fi
}
if [[ \${funcstack[1]} == _maastf ]]; then _maastf "$@"; else compdef _maastf maastf; fi
`;
}

function fish(levels: readonly Level[]): string {
  const text = (value: string): string => `'${value.replace(/['\\]/g, '\\$&')}'`;
  const lines = levels.flatMap(({ path, commands, suggestions, flags }) => {
    const start = `complete -c maastf -n "__maastf_at '${path}'"`;
    return [
      ...commands.map(({ word, help }) => `${start} -f -a ${word} -d ${text(help)}`),
      ...(suggestions.length > 0 ? [`${start} -f -a ${text(suggestions.join(' '))}`] : []),
      ...flags.map(({ word, help, takesValue, choices }) => {
        const value = choices.length > 0 ? ` -x -a ${text(choices.join(' '))}` : takesValue ? ' -r' : '';
        return `${start} -l ${word.slice(2)}${value} -d ${text(help)}`;
      }),
    ];
  });
  return `function __maastf_at
  set -l at maastf
  for word in (commandline -opc)[2..-1]
    if contains -- "$at $word" ${levels.map(({ path }) => text(path)).join(' ')}
      set at "$at $word"
    end
  end
  test "$at" = "$argv[1]"
end
${lines.join('\n')}
`;
}

export const SHELLS = new Map(Object.entries({ bash, zsh, fish }));

export function completionScript(shell: string, commands: readonly Spec[]): string | undefined {
  return SHELLS.get(shell)?.(
    levelsOf('maastf', commands, [plainFlag('--version', 'output the version number'), HELP]),
  );
}
