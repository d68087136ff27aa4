/**
 * An app may have stacks for several MAAS. One of them needs no name; each other one has a `maasName`, which goes into
 * the names of its variables and files.
 */

/** What output calls the MAAS that has no name. */
export const UNNAMED_MAAS = 'default';

/** No capitals or underscores, so that two names never give the same variable or, on any file system, the same file. */
export const isMaasName = (name: string): boolean =>
  /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name) && name !== UNNAMED_MAAS;

/** What the names of a MAAS's own secret variables begin with: nothing, or `staging_`. */
export const variablePrefix = (maasName: string | undefined): string =>
  maasName === undefined ? '' : `${maasName.replaceAll('-', '_')}_`;

/** `maas_api_url`, or `maas_staging_api_url`. In capitals, it names the environment variable. */
export const connectionVariable = (maasName: string | undefined, part: 'url' | 'key' | 'cacert'): string =>
  `maas_${variablePrefix(maasName)}api_${part}`;

export const isConnectionVariable = (name: string): boolean =>
  /^maas_(api_|\w+_api_(url|key|cacert)$)/.test(name);

/** `maas.applied.json`, or `maas.staging.applied.json`. */
export const fileNameFor = (maasName: string | undefined, name: string): string =>
  maasName === undefined ? name : name.replace('.', `.${maasName}.`);

/** Where the files about one MAAS are. A `Project` is one. */
export interface RecordPlace {
  readonly dir: string;
  readonly maasName?: string;
}

/** What a stack's code says about its MAAS. */
export interface MaasSettings {
  readonly name?: string;
  readonly url?: string;
  /** Relative to the project. */
  readonly caCertPath?: string;
}
