import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { App, type TerraformResource } from 'cdktf';
import type { Construct } from 'constructs';
import { loadInventory } from '../inventory';
import { checkEstate } from '../model/checks';
import type { Entry } from '../model/entry';
import type { Estate } from '../model/estate';
import type { KindName } from '../model/kind';
import { asRestored } from '../model/overlay';
import { UserError } from '../model/problem';
import { DEFAULT_STACK_NAME, type ProjectSettings } from '../model/project';
import { splitEstate } from '../model/split';
import type { StackRecord } from '../model/stack-record';
import { Backend } from './backend';
import { build } from './build';
import { MaasStack, type MaasStackProps } from './maas-stack';

export interface EstateStackProps extends MaasStackProps {
  /**
   * The estate to build.
   * @default - the one in the project's `inventory` folder
   * @deprecated It takes the internal model. Set `projectDir`, or declare the objects as constructs.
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
  /** The stacks that the inventory's `splitBy` asks for: first the base, named `id`, then one for each pool or zone. */
  static split(scope: Construct, id: string, props: EstateStackProps = {}): EstateStack[] {
    const { estate, settings } = checkedEstate(props);
    const parts = settings.splitBy ? splitEstate(estate, settings.splitBy, id) : [{ name: id, estate }];
    const stacks = parts.map(
      (part) => new EstateStack(scope, part.name, { ...props, estate: part.estate, _settings: settings }),
    );
    const [base, ...others] = stacks;
    for (const stack of others) stack.addDependency(base);

    // What has gone to another stack may still be in this one's state: plain OpenTofu must not destroy it.
    const blocksOf = (stack: EstateStack): string[] =>
      stack._builder.records.map(({ address }) => address.split('[')[0]);
    const movable = [...new Set(others.flatMap(blocksOf))].sort();
    for (const stack of stacks) {
      const own = new Set(blocksOf(stack));
      for (const block of movable) if (!own.has(block)) stack._builder.additions.addRemoval(block);
    }
    return stacks;
  }

  constructor(scope: Construct, id: string, props: EstateStackProps = {}) {
    const { estate, settings } = checkedEstate(props);
    if (settings.splitBy && !props._settings) {
      const message = `the inventory is split by ${settings.splitBy}, so it needs several stacks`;
      throw new UserError({ path: id, message, remedy: 'make them with EstateStack.split' });
    }
    const {
      backend = settings.backend && Backend._from(settings.backend),
      encryptState = settings.encryptState,
    } = props;
    super(scope, id, { ...props, backend, encryptState });
    this._settings = { ...settings, ...this._settings };
    const { declarations } = this._builder;
    const entries = estate.entries().map((entry): Entry => {
      const recordedId = entry.lookup ? undefined : declarations.recordedId(entry);
      const restored = asRestored(entry, declarations.recorded.get(entry.kind, entry.key));
      return recordedId === undefined ? restored : { ...restored, id: recordedId };
    });
    for (const entry of entries) declarations.add(entry);
    for (const entry of entries) build(this._builder, this._builder, entry);
  }

  /** @internal */
  _record(): StackRecord {
    return { ...super._record(), readsInventory: true };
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
  const stacks = EstateStack.split(app, name, { estate, projectDir, _settings: settings });
  app.synth();
  return stacks.map(({ node }) => node.id);
}
