import type { Estate } from '../model/estate';
import { Assembly } from './assemble';
import { commit } from './commit';
import { Drafts } from './drafts';
import { readSources } from './load';
import type { Source } from './sources';
import { dataAt } from './data';
import { patchYaml } from './yaml/patch';

/** The series that each group's defaults install, for the groups that name one. */
export function groupSeries(projectDir: string): Map<string, string> {
  const { groups } = new Assembly(readSources(projectDir).sources);
  return new Map(
    [...groups].flatMap(([name, { body }]) => {
      const series = dataAt(body, ['deploy', 'series']);
      return typeof series === 'string' ? [[name, series]] : [];
    }),
  );
}

/** Changes `deploy.series` in the defaults of groups, and so of the machines that take it from there. */
export function setGroupSeries(projectDir: string, groups: readonly string[], series: string): string[] {
  const { sources } = readSources(projectDir);
  const assembly = new Assembly(sources);
  const drafts = new Drafts();
  for (const group of groups) {
    const place = assembly.groups.get(group);
    if (place?.source.format === 'yaml')
      drafts.put(place.source, [...place.path, 'deploy', 'series'], series);
  }
  const texts = new Map<Source, string>();
  for (const source of drafts.changed) {
    if (source.format === 'yaml')
      texts.set(
        source,
        patchYaml(source.file, source.text, source.root, () => undefined),
      );
  }
  // The drafts have changed the sources' data, so this is what the files must say afterwards.
  const estate: Estate = new Assembly(sources).estate;
  return commit(projectDir, { sources, texts, created: new Set(), estate, settings: assembly.settings });
}
