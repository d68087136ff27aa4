import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../../sandbox/tools';

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
].map((page) => ({ page, text: readFileSync(join(ROOT, page), 'utf8') }));

/** The manual's fenced examples in one language. */
export function codeBlocks(language: string) {
  return PAGES.flatMap(({ page, text }) =>
    [...text.matchAll(/^```(\w*)\n(.*?)^```/gms)]
      .filter((match) => match[1] === language)
      .map((match) => ({ page, code: match[2] })),
  );
}

/** What stands for the placeholders of the manual's commands: names that `campus` has. */
const PLACEHOLDERS: Record<string, string> = {
  ADDRESS: 'maas_zone.rack-a',
  ID: '0f8fad5b-d9cb-469f-a165-70867728950e',
  KEY: 'worker-1',
  NAME: 'maas',
  SHELL: 'bash',
  SUBNET: 'pxe',
  TEXT: '10.10.1.11',
};

/** The arguments of `maastf` in a line of shell, up to its comment, redirection or pipe. */
export function argumentsIn(line: string) {
  const words = line.replace(/^.*?\bmaastf /, '').match(/(?:'[^']*'|"[^"]*"|\S)+/g)!;
  const end = words.findIndex((word) => /^[#>|&;]/.test(word));
  return words
    .slice(0, end < 0 ? undefined : end)
    .map((word) => PLACEHOLDERS[word] ?? word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}

/** `maastf` where a shell would run it, and so not in a comment or as a user's name. */
const CALL = /^(?:[^#]*(?:npx (?:--no -- )?|[|&] )|\s*(?:\w+=\S+ )*)maastf [a-z-]/;

function linesIn(language: string, code: string) {
  const lines = code.replace(/\\\n/g, '').split('\n');
  if (language === 'console')
    return lines.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
  return ['sh', 'yaml'].includes(language) ? lines : [];
}

/** Every different `maastf` command line of the manual, from its code blocks and its inline code. */
export function manualCommands() {
  const found = PAGES.flatMap(({ page, text }) =>
    [...text.matchAll(/^```(\w*)\n(.*?)^```|`([^`]+)`/gms)].flatMap(([, language, code, inline]) =>
      (inline ? [inline.replace(/\n\s*/g, ' ')] : linesIn(language, code))
        .filter((line) => CALL.test(line))
        .map((line) => ({ page, args: argumentsIn(line), isInline: Boolean(inline) })),
    ),
  ).map((command) => ({ ...command, line: command.args.join(' ') }));
  // A sentence may only name a command, such as `maastf forget`, whose arguments another line shows.
  const isOnlyNamed = ({ isInline, line }: (typeof found)[number]) =>
    isInline && /^\w+( [a-z]+)?$/.test(line) && found.some((other) => other.line.startsWith(`${line} `));
  return found
    .filter((command) => !isOnlyNamed(command))
    .filter(({ line }, index, all) => all.findIndex((other) => other.line === line) === index);
}

/** Where the manual's links lead, as paths in the repository. */
export const LINKS = PAGES.flatMap(({ page, text }) =>
  [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, target, anchor]) => ({
    page,
    path: target ? join(dirname(page), target) : page,
    anchor: anchor as string | undefined,
  })),
);
