import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { IStackSynthesizer, TerraformStack } from 'cdktf';
import { replaceFile } from '../../inventory/replace-file';
import { dataAt, lineAt } from '../../inventory/data';
import { readText } from '../../inventory/files';
import { readYaml } from '../../inventory/yaml/read';
import { UserError, type Problem } from '../../model/problem';

export const ROOT_APP_FILE = 'root-app.yaml';

/** The chart's folder, inside the stack's. */
export const ROOT_APP_CHART = 'root-app';

// `kubernetes_manifest` cannot be planned before Argo CD's CRDs exist, and a release can. The manifest comes
// as a value, so that Helm leaves its braces alone and a plan shows its changes.
const CHART = {
  'Chart.yaml': `apiVersion: v2\nname: ${ROOT_APP_CHART}\nversion: 1.0.0\n`,
  'templates/application.yaml': '{{ .Values.manifest }}\n',
};

/** Throws a `UserError` unless the file is one Application that the hub's Argo CD will see. */
export function checkRootApp(projectDir: string, namespace: string): void {
  const file = ROOT_APP_FILE;
  const { data, problems: syntax } = readYaml(file, readText(join(projectDir, file), file));
  const problems: Problem[] = [...syntax];
  const expect = (attribute: string, wanted: string, isOptional = false): void => {
    const path = attribute.split('.');
    const found = dataAt(data, path);
    if (found === wanted || (isOptional && found === undefined)) return;
    const line = lineAt(data, path) ?? 1;
    problems.push({ file, line, message: `${attribute} is not ${wanted}`, remedy: 'set it to that' });
  };
  expect('apiVersion', 'argoproj.io/v1alpha1');
  expect('kind', 'Application');
  expect('metadata.namespace', namespace, true);
  if (problems.length > 0) throw new UserError(problems);
}

/** Extends a stack's synthesizer with the chart that holds the root Application. */
export function withRootAppChart(stack: TerraformStack): IStackSynthesizer {
  const inner = stack.synthesizer;
  return {
    synthesize(session) {
      inner.synthesize(session);
      const folder = join(session.outdir, session.manifest.forStack(stack).workingDirectory, ROOT_APP_CHART);
      for (const [name, text] of Object.entries(CHART)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        replaceFile(join(folder, name), text, { fsync: false });
      }
    },
  };
}
