import { resolve } from 'node:path';
import {
  LocalBackend,
  TerraformBackend,
  TerraformStack,
  TerraformVariable,
  type TerraformProvider,
} from 'cdktf';
import type { Construct, IConstruct } from 'constructs';
import { MaasProvider } from '../../imports/providers/maas/provider';
import { loadRecorded } from '../inventory';
import {
  connectionVariable,
  fileNameFor,
  isMaasName,
  UNNAMED_MAAS,
  type MaasSettings,
} from '../model/maas-name';
import { DEFAULT_API_URL, FORMAT_VERSION, RECORDED_FILE, type ProjectSettings } from '../model/project';
import { formatProblem, UserError } from '../model/problem';
import type { StackRecord } from '../model/stack-record';
import { encryptState, type Backend } from './backend';
import { BUILDERS } from './build';
import { Builder } from './build/builder';
import { callSitesOf, noteCallSite } from './call-sites';
import { Declarations, type Settled } from './declarations';
import { driftSettings, type IgnoreRule, type MaasScope } from './drift-settings';
import { pathFromStack, relativeStatePath, withStackFiles } from './stack-files';
import { holdsToken, unmask } from './text';

export interface MaasStackProps {
  /**
   * Names the stack's MAAS, in an app that has several. With `staging`, the variables are `maas_staging_api_url` and
   * `maas_staging_api_key`, and the record is in `maas.staging.*` files. Stacks with the same name share all of those.
   * @default - the app's one MAAS without a name
   */
  readonly maasName?: string;
  /**
   * The default of the URL's variable. It ends in `/MAAS`.
   * @default - http://localhost:5240/MAAS, or none with a `maasName`
   */
  readonly apiUrl?: string;
  /**
   * The PEM file of the CA that signed MAAS's certificate, relative to the project.
   * @default - the file that `MAAS_API_CACERT` names, or with a `maasName` its own variable; else the system's CAs
   */
  readonly caCertPath?: string;
  /**
   * The version constraint of `canonical/maas`.
   * @default - `~> 2.5`, or `~> 2.6` if the stack uses what that release brought
   */
  readonly providerVersion?: string;
  /**
   * The folder with `cdktf.json`. Local state, the provider lock file and recorded facts are kept there.
   * @default - the working directory
   */
  readonly projectDir?: string;
  /**
   * What `maastf` recorded of MAAS, relative to the project. Its ids win over those in the code.
   * @default - maas.recorded.yaml, or maas.NAME.recorded.yaml with a `maasName`
   */
  readonly recordedFile?: string;
  /**
   * Where state is kept. `maastf state migrate` moves local state there.
   * @default - the inventory's `backend`, else `Backend.local()`
   */
  readonly backend?: Backend;
  /**
   * Encrypts state and plans with the variable `maas_state_passphrase`. Needs OpenTofu 1.11.
   * @default - the inventory's `encryptState`, else false
   */
  readonly encryptState?: boolean;
  /**
   * The part of MAAS that the app covers. `maastf` does not report objects outside it as unmanaged.
   * @default - the inventory's `scope`, else all of MAAS
   */
  readonly scope?: MaasScope;
  /**
   * Drift that `maastf` leaves out.
   * @default - the inventory's `ignore`, else none
   */
  readonly ignore?: readonly IgnoreRule[];
}

const API_SUFFIX = '/api/2[.]0/?$';
const DROP_API_SUFFIX = 'drop /api/2.0 from its end, as the provider adds that itself';

/** A stack for one MAAS: the provider, its two variables, and state that outlives `cdktf.out`. */
export class MaasStack extends TerraformStack {
  /** The `MaasStack` that a construct is in. */
  static of(construct: IConstruct): MaasStack {
    const stack = TerraformStack.of(construct);
    if (stack instanceof MaasStack) return stack;
    const remedy = 'make its stack a MaasStack, which takes other providers and backends too';
    throw new UserError({ path: construct.node.path, message: 'it is not in a MaasStack', remedy });
  }

  /** The variable `maas_api_url`, or `maas_NAME_api_url`. */
  readonly apiUrl: TerraformVariable;
  /** The sensitive variable `maas_api_key`, or `maas_NAME_api_key`. */
  readonly apiKey: TerraformVariable;
  /** The provider, for `addOverride`. */
  readonly provider: TerraformProvider;
  /** @internal */
  readonly _builder: Builder;
  /** @internal */
  protected _settings: ProjectSettings;
  private readonly recordedFile: string;
  /** @internal */
  private readonly _maas: MaasSettings;

  constructor(scope: Construct, id: string, props: MaasStackProps = {}) {
    super(scope, id);
    const { maasName, apiUrl = DEFAULT_API_URL, caCertPath, providerVersion } = props;
    const { recordedFile = fileNameFor(maasName, RECORDED_FILE) } = props;
    const projectDir = resolve(props.projectDir ?? '.');
    if (maasName !== undefined && !isMaasName(maasName)) {
      const remedy = `use small letters, digits and hyphens, as in staging, and not ${UNNAMED_MAAS}`;
      throw new UserError({ path: this.node.path, message: 'maasName cannot name a MAAS', remedy });
    }
    const urlVariable = connectionVariable(maasName, 'url');
    if (new RegExp(API_SUFFIX).test(apiUrl) || holdsToken(apiUrl)) {
      const remedy = holdsToken(apiUrl) ? `set TF_VAR_${urlVariable} instead` : DROP_API_SUFFIX;
      throw new UserError({ path: this.node.path, message: 'apiUrl is not the URL of a MAAS', remedy });
    }

    this.apiUrl = new TerraformVariable(this, urlVariable, {
      type: 'string',
      // The MAAS on localhost would be another one.
      default: maasName === undefined ? apiUrl : props.apiUrl,
      description: 'The URL of MAAS, ending in /MAAS.',
      validation: [
        {
          condition: `\${!can(regex("${API_SUFFIX}", var.${urlVariable}))}`,
          errorMessage: `The URL must end in /MAAS: ${DROP_API_SUFFIX}.`,
        },
      ],
    });
    this.apiKey = new TerraformVariable(this, connectionVariable(maasName, 'key'), {
      type: 'string',
      sensitive: true,
      description: "An administrator's API key.",
    });
    // Left to itself, the provider reads MAAS_API_CACERT, which is for the MAAS without a name.
    const caCert =
      (maasName ?? caCertPath) === undefined
        ? undefined
        : new TerraformVariable(this, connectionVariable(maasName, 'cacert'), {
            type: 'string',
            default: caCertPath === undefined ? '' : pathFromStack(this, projectDir, caCertPath),
            description: "The PEM file of the CA that signed MAAS's certificate.",
          });
    this.provider = new MaasProvider(this, 'maas_provider', {
      apiUrl: this.apiUrl.stringValue,
      apiKey: this.apiKey.stringValue,
      tlsCaCertPath: caCert?.stringValue,
    });

    props.backend?._addTo(this);
    if (props.encryptState) encryptState(this);

    this._settings = driftSettings(this.node.path, props.scope, props.ignore);
    noteCallSite(this, [`stack ${id}`]);
    this.recordedFile = recordedFile;
    const declarations = new Declarations(loadRecorded(resolve(projectDir, recordedFile)));
    this._builder = new Builder(this, 'maas_objects', declarations, BUILDERS, projectDir, providerVersion);
    this.synthesizer = withStackFiles(this, projectDir, () => this._record());
    const isUrlGiven = maasName === undefined ? apiUrl !== DEFAULT_API_URL : props.apiUrl !== undefined;
    this._maas = {
      ...(maasName !== undefined && { name: maasName }),
      ...(isUrlGiven && { url: apiUrl.replace(/\/+$/, '') }),
      ...(caCertPath !== undefined && { caCertPath }),
    };
    this.node.addValidation({ validate: () => this._settle().problems().map(formatProblem) });
  }

  ensureBackendExists(): TerraformBackend {
    const chosen = this.node.findAll().find(TerraformBackend.isBackend);
    return chosen ?? new LocalBackend(this, { path: relativeStatePath(this, this._builder.projectDir) });
  }

  toTerraform(): unknown {
    this.ensureBackendExists();
    return unmask(super.toTerraform());
  }

  toHclTerraform(): never {
    const remedy = 'synthesize JSON, which OpenTofu reads the same way';
    throw new UserError({ path: this.node.path, message: 'a MaasStack cannot be written as HCL', remedy });
  }

  /** @internal */
  _record(): StackRecord {
    const { estate, keyOf, paths } = this._settle();
    return {
      version: FORMAT_VERSION,
      stack: this.node.id,
      recordedFile: this.recordedFile,
      ...(Object.keys(this._maas).length > 0 && { maas: this._maas }),
      settings: this._settings,
      entries: estate.entries(),
      resources: this._builder.records.map((record) => ({ ...record, key: keyOf(record.kind, record.key) })),
      paths,
      sites: callSitesOf(this),
    };
  }

  /** @internal */
  private _settle(): Settled {
    const maasOf = ({ _maas }: MaasStack): string | undefined => _maas.name ?? _maas.url;
    const siblings = stacksIn(this.node.root).filter(
      (stack) => stack !== this && maasOf(stack) === maasOf(this),
    );
    return this._builder.declarations.settle(siblings.map((stack) => stack._builder.declarations));
  }
}

function stacksIn(scope: IConstruct): MaasStack[] {
  return scope instanceof MaasStack ? [scope] : scope.node.children.flatMap(stacksIn);
}
