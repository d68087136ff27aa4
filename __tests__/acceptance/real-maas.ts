/** The way to a real MAAS, for every `*.acceptance.ts`. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { removeEstate } from '../laws/estate';
import { readObjects, withoutIds } from '../laws/replies';
import { Site, type Maas } from '../laws/site';
import { MaasApi } from '../support/maas-api';

type Environment = Record<string, string | undefined>;

/**
 * Opens the MAAS of `PREFIX_API_URL` and `PREFIX_API_KEY`, or refuses before any write. Closing it takes away
 * all that was made since, and fails unless MAAS is then as it was found.
 */
export async function disposableMaas(env: Environment = process.env, prefix = 'MAAS'): Promise<Maas> {
  const [url, key, authority] = ['URL', 'KEY', 'CACERT'].map((name) => env[`${prefix}_API_${name}`]);
  if (!url || !key)
    throw new Error(`Set ${prefix}_API_URL and ${prefix}_API_KEY to those of a disposable MAAS.`);
  // The opt-in names the MAAS, so that one left in a shell does not hold for the next MAAS.
  if (env[`${prefix}_DISPOSABLE`] !== url) {
    throw new Error(
      `These tests create, change and delete things in ${url}. If nothing there matters, set ${prefix}_DISPOSABLE to that URL.`,
    );
  }
  const api = new MaasApi(
    url.replace(/\/$/, ''),
    key,
    authority ? readFileSync(resolve(env.INIT_CWD ?? '', authority)) : undefined,
  );
  if (!(await api.get('users/?op=whoami')).is_superuser) {
    throw new Error(
      `${prefix}_API_KEY is not an administrator's, so it may not see every machine. Give one that is.`,
    );
  }
  const { length } = await api.get('machines/');
  if (length > 0)
    throw new Error(`${url} has ${length} machines, so it may be in use. Give a MAAS that has none.`);

  const first = await readObjects(api);
  const clear = () => removeEstate(api, first);
  const close = async () => {
    await clear();
    expect(withoutIds(await readObjects(api))).toEqual(withoutIds(first));
  };
  return { api, can: new Set(env[`${prefix}_DEPLOYS`] ? ['deploys'] : []), clear, close };
}

/** An empty project on the real provider and the real MAAS. */
export async function realSite() {
  if (!process.env.MAAS_PROVIDER)
    throw new Error('Set MAAS_PROVIDER to "registry", or to the path of the provider.');
  return Site.open(await disposableMaas());
}
