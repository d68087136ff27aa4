import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../model/problem';
import { DEFAULT_API_URL } from '../model/project';
import type { Project, Stack } from '../project/project';
import { CONFIG_FILE, type TerraformConfig } from '../tofu/config';
import { withoutUrlPasswords } from '../tofu/environment';

/** The URL that a stack's code gives its provider, unless it leaves that to the environment. */
function urlNamedBy({ dir }: Stack): string | undefined {
  const { provider, variable } = JSON.parse(readFileSync(join(dir, CONFIG_FILE), 'utf8')) as TerraformConfig;
  const written = String(provider?.maas?.find(({ alias }) => alias === undefined)?.api_url ?? '');
  const name = /^\$\{var\.([\w-]+)\}$/.exec(written)?.[1];
  const url = name === undefined ? written : String(variable?.[name]?.default ?? '');
  return url === '' || url === DEFAULT_API_URL ? undefined : url.replace(/\/+$/, '');
}

/** Every stack is sent to MAAS_API_URL, so one stack's objects would be made in another's MAAS. */
export async function refuseSeveralUrls(project: Project): Promise<void> {
  const stacks = project.type === 'app' ? await project.synth() : [];
  const named = stacks.length < 2 ? [] : stacks.map((stack) => [stack.name, urlNamedBy(stack)] as const);
  const urls = named.flatMap(([name, url]) => (url === undefined ? [] : { name, url }));
  if (new Set(urls.map(({ url }) => url)).size < 2) return;
  const list = urls.map(({ name, url }) => `${name} names ${withoutUrlPasswords(url)}`).join(', ');
  throw new UserError({
    message: `the stacks of this app belong to more than one MAAS: ${list}`,
    remedy: 'give each MAAS an app of its own, in its own folder',
  });
}
