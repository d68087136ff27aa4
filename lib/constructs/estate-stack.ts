import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { App, type TerraformResource } from 'cdktf';
import type { Construct } from 'constructs';
import { loadInventory } from '../inventory';
import { checkEstate } from '../model/checks';
import type { Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { UserError } from '../model/problem';
import { DEFAULT_STACK_NAME, type ProjectSettings } from '../model/project';
import { build } from './build';
import { MaasStack, type MaasStackProps } from './maas-stack';

export interface EstateStackProps extends MaasStackProps {
  /**
   * The estate to build.
   * @default - the one in the project's `inventory` folder
   */
  readonly estate?: Estate;
  /** @internal The settings that go with `estate`, whose checks have passed. */
  readonly _settings?: ProjectSettings;
}

function checkedEstate(props: EstateStackProps): { estate: Estate; settings: ProjectSettings } {
  const { estate, _settings: settings } = props;
  const source = estate
    ? { estate, settings: settings ?? {}, problems: settings ? [] : checkEstate(estate) }
    : loadInventory(resolve(props.projectDir ?? '.'));
  if (source.problems.length > 0) throw new UserError(source.problems);
  return source;
}

/** A stack built from an inventory. Constructs can be added to it, and can refer to its objects by key. */
export class EstateStack extends MaasStack {
  constructor(scope: Construct, id: string, props: EstateStackProps = {}) {
    const { estate, settings } = checkedEstate(props);
    super(scope, id, props);
    this._settings = settings;
    const { declarations } = this._builder;
    const entries = estate.entries().map((entry): Entry => {
      const recordedId = entry.lookup ? undefined : declarations.recordedId(entry.kind, entry.key);
      return recordedId === undefined ? entry : { ...entry, id: recordedId };
    });
    for (const entry of entries) declarations.add(entry);
    for (const entry of entries) build(this._builder, this._builder, entry);
  }

  /** The resource of an object, for `addOverride` and `lifecycle`. A machine's is that of its group. */
  resourceOf(kind: KindName, key: string): TerraformResource {
    const resource = this._builder.resources.get(`${kind} ${key}`);
    if (resource) return resource;
    throw new UserError({
      kind,
      key,
      message: 'it has no resource',
      remedy: 'name an object that the stack manages',
    });
  }
}

export interface SynthRequest {
  /** An estate whose checks have passed. */
  readonly estate: Estate;
  readonly settings: ProjectSettings;
  readonly projectDir: string;
  readonly outdir: string;
}

/** Synthesizes an inventory in this process, and gives the names of its stacks. */
export function synthEstate({ estate, settings, projectDir, outdir }: SynthRequest): string[] {
  mkdirSync(outdir, { recursive: true });
  const app = new App({ outdir, stackTraces: false, skipValidation: true, hclOutput: false });
  const name = settings.name ?? DEFAULT_STACK_NAME;
  new EstateStack(app, name, { estate, projectDir, _settings: settings });
  app.synth();
  return [name];
}
