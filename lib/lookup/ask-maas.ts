import { withSession } from '../engine/session';
import { estateFrom } from '../maas';
import { align } from '../model/align';
import type { Estate } from '../model/estate';
import type { Project } from '../project/project';
import { NO_ADDRESS_REPLIES, readAddressReplies } from './address-replies';
import type { Source, SourceOptions } from './open';

/** Reads MAAS through a client that cannot write, and gives what it has under the keys of `expected`. */
export function askMaas(
  project: Project,
  expected: Estate,
  { subnetsToList, onProgress }: SourceOptions,
): Promise<Source['facts']> {
  return withSession(project, { access: 'read', onProgress }, async (session) => {
    const snapshot = await session.snapshot();
    const { estate, hosts } = estateFrom(snapshot);
    const live = align(expected, estate);
    const replies = subnetsToList
      ? await readAddressReplies(session.client, subnetsToList(snapshot, live, expected))
      : NO_ADDRESS_REPLIES;
    return { live, snapshot, replies, hosts };
  });
}
