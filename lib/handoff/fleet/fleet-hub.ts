import { existsSync } from 'node:fs';
import { join, posix, relative, resolve, sep } from 'node:path';
import {
  Lazy,
  LocalBackend,
  TerraformBackend,
  TerraformLocal,
  TerraformOutput,
  TerraformStack,
  type TerraformResource,
} from 'cdktf';
import type { Construct } from 'constructs';
import { encryptState, type Backend } from '../../constructs/backend';
import { MaasStack } from '../../constructs/maas-stack';
import { relativeStatePath, withStackFiles } from '../../constructs/stack-files';
import { literal, mask, unmask } from '../../constructs/text';
import { loadInventory, loadRecorded } from '../../inventory';
import { attempt } from '../../inventory/sources';
import { hclString } from '../../model/addresses';
import type { Estate } from '../../model/estate';
import { joined, overlay } from '../../model/overlay';
import { formatProblem, UserError, type Problem } from '../../model/problem';
import { RECORDED_FILE } from '../../model/project';
import { checkValues } from '../check';
import { dnsLabel, exactVersion } from '../names';
import { PlainProvider, PlainResource } from '../providers';
import { loadClusters, type Cluster } from './clusters';
import { declareCredentials } from './credentials';
import { checkRootApp, ROOT_APP_CHART, ROOT_APP_FILE, withRootAppChart } from './root-app';
import { serverProblems } from './servers';

export interface FleetHubProps {
  /**
   * The exact version of the `argo-cd` chart.
   * @default 10.1.1
   */
  readonly chartVersion?: string;
  /**
   * The Helm repository that has the chart.
   * @default https://argoproj.github.io/argo-helm
   */
  readonly chartRepository?: string;
  /**
   * A copy of the chart, relative to the project, in place of the repository's.
   * @default - the chart is downloaded
   */
  readonly chartPath?: string;
  /**
   * The chart's values, relative to the project.
   * @default - `argocd-values.yaml`, if it exists
   */
  readonly valuesFile?: string;
  /**
   * Argo CD's namespace, which is created if need be.
   * @default argocd
   */
  readonly namespace?: string;
  /**
   * Whether an apply waits until Argo CD's pods are ready.
   * @default true
   */
  readonly wait?: boolean;
  /**
   * The folder with `clusters/` and `root-app.yaml`.
   * @default - the working directory
   */
  readonly projectDir?: string;
  /**
   * Where state is kept. It holds the clusters' credentials.
   * @default - `terraform.ID.tfstate` in the project
   */
  readonly backend?: Backend;
  /**
   * Encrypts state and plans with `TF_VAR_maas_state_passphrase`. Needs OpenTofu 1.11.
   * @default false
   */
  readonly encryptState?: boolean;
}

const VALUES_FILE = 'argocd-values.yaml';
const ARGO_CD = 'helm_release.argocd';

// A precondition, not an error at synth: a wrong server must not keep `maastf` from the app's other stacks.
const SERVERS_ARE_RIGHT = {
  condition: '${length(local.cluster_problems) == 0}',
  error_message: '${join("\\n", local.cluster_problems)}',
};

/**
 * A stack that installs Argo CD on the hub of `clusters/` and registers the other clusters with it.
 * Their machines are those of the app's MAAS stacks or, if it has none, of the project's inventory.
 */
export class FleetHub extends TerraformStack {
  /** `helm_release.argocd`: the escape hatch, for `addOverride`. */
  readonly release: TerraformResource;
  private readonly projectDir: string;
  private readonly namespace: string;

  constructor(scope: Construct, id: string, props: FleetHubProps = {}) {
    super(scope, id);
    const { namespace = 'argocd', chartVersion } = props;
    checkValues(
      { namespace: [dnsLabel, namespace], chartVersion: [exactVersion, chartVersion] },
      this.node.path,
    );
    this.namespace = namespace;
    this.projectDir = resolve(props.projectDir ?? '.');
    const { hub, spokes } = this.readFiles(props);

    props.backend?._addTo(this);
    if (props.encryptState) encryptState(this);
    this.synthesizer = withStackFiles(this, this.projectDir);

    // The hub's own file names the server, so the current kubeconfig context cannot send Argo CD elsewhere.
    const connection = { host: literal(hub.server), ...declareCredentials(this, hub).provider };
    new PlainProvider(this, 'kubernetes', connection);
    new PlainProvider(this, 'helm', { kubernetes: connection });

    // The MAAS stacks may be made after this one.
    const problems = Lazy.anyValue({ produce: () => this.problemsOf([hub, ...spokes]) });
    new TerraformLocal(this, 'cluster_problems', problems);

    this.release = this.installArgoCd(props);
    this.release.addOverride('lifecycle.precondition', [SERVERS_ARE_RIGHT]);
    for (const spoke of spokes) this.register(spoke);
    if (this.has(ROOT_APP_FILE)) this.addRootApp();
    new TerraformOutput(this, 'registered_clusters', {
      description: 'The clusters that Argo CD deploys to, beside the hub itself.',
      value: spokes.map(({ name }) => name),
    });
  }

  ensureBackendExists(): TerraformBackend {
    const chosen = this.node.findAll().find(TerraformBackend.isBackend);
    return chosen ?? new LocalBackend(this, { path: relativeStatePath(this, this.projectDir) });
  }

  toTerraform(): unknown {
    this.ensureBackendExists();
    return unmask(super.toTerraform());
  }

  toHclTerraform(): never {
    const remedy = 'synthesize JSON, which OpenTofu reads the same way';
    throw new UserError({ path: this.node.path, message: 'a FleetHub cannot be written as HCL', remedy });
  }

  private has(file: string): boolean {
    return existsSync(resolve(this.projectDir, file));
  }

  private readFiles({ valuesFile, chartPath }: FleetHubProps): ReturnType<typeof loadClusters> {
    const problems: Problem[] = [];
    const clusters = attempt(problems, () => loadClusters(this.projectDir));
    if (this.has(ROOT_APP_FILE)) attempt(problems, () => checkRootApp(this.projectDir, this.namespace));
    for (const [prop, file] of Object.entries({ valuesFile, chartPath })) {
      if (file === undefined || this.has(file)) continue;
      problems.push({
        file,
        message: `it is not in ${this.projectDir}`,
        remedy: `add it, or correct ${prop}`,
      });
    }
    if (!clusters || problems.length > 0) throw new UserError(problems);
    return clusters;
  }

  /** A file of the project, as OpenTofu reaches it from the stack's folder. */
  private pathTo(file: string): string {
    const project = posix.dirname(relativeStatePath(this, this.projectDir));
    return posix.join(
      project,
      relative(this.projectDir, resolve(this.projectDir, file)).replaceAll(sep, '/'),
    );
  }

  /** OpenTofu reads the file, so nothing in it reaches the synthesized JSON. */
  private contentOf(file: string): string {
    return `file(${hclString(this.pathTo(file))})`;
  }

  private installArgoCd(props: FleetHubProps): TerraformResource {
    const { chartPath, chartRepository = 'https://argoproj.github.io/argo-helm', chartVersion } = props;
    const { valuesFile = VALUES_FILE, wait = true } = props;
    const chart =
      chartPath === undefined
        ? { repository: literal(chartRepository), chart: 'argo-cd', version: chartVersion ?? '10.1.1' }
        : { chart: literal(this.pathTo(chartPath)), version: chartVersion };
    return new PlainResource(this, 'helm_release', 'argocd', {
      name: 'argocd',
      namespace: this.namespace,
      create_namespace: true,
      ...chart,
      values: this.has(valuesFile) ? [mask(`\${${this.contentOf(valuesFile)}}`)] : undefined,
      wait,
    });
  }

  private register(cluster: Cluster): void {
    const name = `cluster-${cluster.name}`;
    const labels = {
      'argocd.argoproj.io/secret-type': 'cluster',
      'fleet.gitops/environment': cluster.environment,
      'fleet.gitops/region': cluster.region,
      'fleet.gitops/upgrade-wave': String(cluster.upgradeWave),
    };
    const config = mask(declareCredentials(this, cluster).argoConfig);
    new PlainResource(this, 'kubernetes_secret_v1', name, {
      metadata: { name, namespace: this.namespace, labels },
      data: { name: cluster.name, server: literal(cluster.server), config },
    }).dependsOn = [ARGO_CD];
  }

  private addRootApp(): void {
    this.synthesizer = withRootAppChart(this);
    new PlainResource(this, 'helm_release', 'root_app', {
      name: 'root-app',
      namespace: this.namespace,
      chart: `./${ROOT_APP_CHART}`,
      values: [mask(`\${yamlencode({ manifest = ${this.contentOf(ROOT_APP_FILE)} })}`)],
    }).dependsOn = [ARGO_CD];
  }

  private machines(): Estate {
    const stacks = this.node.root.node.findAll().filter((construct) => construct instanceof MaasStack);
    if (stacks.length > 0) {
      const entries = stacks.flatMap(({ _builder: { declarations } }) =>
        overlay(declarations.estate, declarations.recorded).entries(),
      );
      return joined(entries);
    }
    const { estate, problems } = loadInventory(this.projectDir);
    if (problems.length > 0) throw new UserError(problems);
    return overlay(estate, loadRecorded(join(this.projectDir, RECORDED_FILE)));
  }

  private problemsOf(clusters: readonly Cluster[]): string[] {
    const estate = this.machines();
    return clusters
      .flatMap((cluster) => serverProblems(cluster, estate))
      .map(formatProblem)
      .map(literal);
  }
}
