import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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
