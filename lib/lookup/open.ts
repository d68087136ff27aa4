import type { LiveEstate, MaasSnapshot } from '../maas';
import { Estate } from '../model/estate';
import type { Loaded, Project } from '../project/project';
import type { LiveFacts } from './directory';

export interface SourceOptions {
  readonly live: boolean;
  /** In an app with several MAAS, a stack of the one to answer for. */
  readonly stack?: string;
  /** Chooses the subnets whose every address MAAS is asked for. Without it, only the snapshot is read. */
  readonly subnetsToList?: (snapshot: MaasSnapshot, live: Estate, expected: Estate) => readonly number[];
  /** The question is not about NICs or disks, so an offline answer need not read them. */
  readonly withoutHardware?: boolean;
  readonly onProgress?: (message: string) => void;
}

/** What a question is answered from. */
export interface Source {
  readonly dir: string;
  /** Absent when MAAS is asked from a folder that holds no project. */
  readonly loaded?: Loaded;
  readonly expected: Estate;
  readonly facts?: LiveFacts & Pick<LiveEstate, 'hosts'>;
}

/** Reads the project and, with `live`, MAAS. State is never read. */
export async function openSource(whole: Project, options: SourceOptions): Promise<Source> {
  const project = await whole.forStack(options.stack);
  const loaded = !options.live
    ? await project.peek({ withoutHardware: options.withoutHardware })
    : project.type === 'empty'
      ? undefined
      : await project.load();
  const offline = { dir: project.dir, loaded, expected: loaded?.expected ?? new Estate() };
  if (!options.live) return offline;
  // The HTTP client and OpenTofu's runner take longer to load than an offline answer takes to find.
  const { askMaas } = require('./ask-maas') as typeof import('./ask-maas');
  return { ...offline, facts: await askMaas(project, offline.expected, options) };
}
