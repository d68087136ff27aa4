import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { z } from 'zod';
import { isNothing, lineAt, Mapping, toPlain } from '../../inventory/data';
import { listFiles, readText } from '../../inventory/files';
import { byPlace } from '../../inventory/places';
import { attempt } from '../../inventory/sources';
import { readYaml } from '../../inventory/yaml/read';
import { compareText } from '../../model/estate';
import { problemsOf } from '../../model/parse';
import { UserError, type Problem } from '../../model/problem';
import { choice, flag, integer, ip, record, Refusal, value, word } from '../../model/values';
import { dnsLabel, labelValue } from '../names';

const CLUSTERS_DIR = 'clusters';

// No refusal here quotes its input, which may hold a password.
const server = value({ type: 'string' }, (input) => {
  const text = typeof input === 'string' ? input.trim() : '';
  if (!/^https:\/\//i.test(text) || !URL.canParse(text)) {
    return new Refusal('is not an https URL', 'write one such as https://10.0.0.2:6443');
  }
  const { username, password, search, hash, href } = new URL(text);
  return username || password || search || hash
    ? new Refusal('holds more than an address', 'take the login and the query out')
    : href.replace(/\/+$/, '');
});

const clusterFile = record({
  name: dnsLabel,
  group: word,
  server,
  virtualIp: ip.optional(),
  environment: labelValue,
  region: labelValue,
  upgradeWave: integer(0),
  hub: flag.default(false),
  auth: choice(['token', 'certificate']).default('token'),
});

export type Cluster = z.output<typeof clusterFile> & {
  /** A problem with one of its fields, at that field's line. */
  problem(attribute: string, message: string, remedy: string): Problem;
};

/** Reads one file. Its mistakes go into `problems`, or are thrown if nothing can be read. */
function readCluster(projectDir: string, file: string, problems: Problem[]): Cluster | undefined {
  const { data, problems: syntax } = readYaml(file, readText(join(projectDir, file), file));
  if (!(data instanceof Mapping)) {
    const message = isNothing(data) ? 'it is empty' : "it is not a map of one cluster's fields";
    throw new UserError({
      file,
      line: 1,
      message,
      remedy: 'describe one cluster in each file, from name: on',
    });
  }
  const place = (attribute = ''): Partial<Problem> => ({
    file,
    line: lineAt(data, attribute.split('.')) ?? 1,
  });
  const parsed = clusterFile.safeParse({ name: parse(file).name, ...(toPlain(data) as object) });
  const refused = problemsOf('', parsed.error?.issues ?? []);
  problems.push(...syntax, ...refused.map((problem) => ({ ...problem, ...place(problem.attribute) })));
  if (!parsed.success) return undefined;
  return {
    ...parsed.data,
    problem: (attribute, message, remedy) => ({
      ...{ kind: 'cluster', key: parsed.data.name, attribute, message, remedy },
      ...place(attribute),
    }),
  };
}

function clashes(clusters: readonly Cluster[]): Problem[] {
  const shared = {
    name: ['its name is also that of', 'give each cluster its own'],
    server: ['its server is also that of', 'Argo CD tells clusters apart by it, so give each its own'],
    hub: ['it is the hub, and so is', 'keep hub: true in one file'],
  } as const;
  return (['name', 'server', 'hub'] as const).flatMap((field) => {
    const first = new Map<unknown, Cluster>();
    return clusters.flatMap((cluster) => {
      const [message, remedy] = shared[field];
      const other = first.get(cluster[field])?.problem(field, message, remedy);
      if (other) return [cluster.problem(field, `${message} ${other.file}:${other.line}`, remedy)];
      if (cluster[field]) first.set(cluster[field], cluster);
      return [];
    });
  });
}

/** Reads `clusters/`, in order of name. Throws a `UserError` with every problem. */
export function loadClusters(projectDir: string): { hub: Cluster; spokes: Cluster[] } {
  const found = existsSync(join(projectDir, CLUSTERS_DIR)) ? listFiles(projectDir, CLUSTERS_DIR) : [];
  const files = found.filter((file) => /\.ya?ml$/i.test(file));
  const problems: Problem[] = [];
  const clusters = files.flatMap(
    (file) => attempt(problems, () => readCluster(projectDir, file, problems)) ?? [],
  );
  problems.push(...clashes(clusters));
  const hub = clusters.find((cluster) => cluster.hub);
  // A file that could not be read may well be the hub's.
  if (!hub && clusters.length === files.length) {
    problems.push({
      file: CLUSTERS_DIR,
      message: files.length > 0 ? 'no cluster is the hub' : 'there is no .yaml or .yml file here',
      remedy: 'describe the cluster that runs Argo CD, with hub: true',
    });
  }
  if (!hub || problems.length > 0) {
    throw new UserError(problems.sort(byPlace));
  }
  return { hub, spokes: clusters.filter((each) => each !== hub).sort((a, b) => compareText(a.name, b.name)) };
}
