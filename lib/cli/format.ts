import { Option } from 'commander';

export type Format = 'text' | 'json' | 'markdown';

/** `--format`, for the commands whose result suits a pull request too. */
export function formatOption(): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(['text', 'json', 'markdown'])
    .default('text');
}

/** What to print in place of the usual lines, if the format asks for anything else. */
export function documentIn(format: Format, json: unknown, markdown: () => string): string | undefined {
  if (format === 'json') return `${JSON.stringify(json, undefined, 2)}\n`;
  return format === 'markdown' ? markdown() : undefined;
}
