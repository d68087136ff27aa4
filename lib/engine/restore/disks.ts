import type { Entry } from '../../model/entry';
import { GB } from '../../model/host-layout';
import { refText } from '../../model/object-ref';
import { isMissing } from './context';
import type { Writer } from './writer';

/** MAAS refuses a smaller disk. */
const SMALLEST_BYTES = 4 * 2 ** 20;

/** Gives a machine its physical disks, which MAAS takes in any status. */
export async function restoreDisks(writer: Writer, machine: Entry<'machine'>): Promise<void> {
  const { client, context } = writer;
  const systemId = context.live.get('machine', machine.key)?.id;
  // The boot disk can be chosen only on a Ready machine. Until then it is the oldest.
  const disks = context.wanted
    .children('disk', machine.key)
    .filter((disk) => !disk.lookup && !context.skipped.has(refText(disk)) && isMissing(context, disk))
    .sort((a, b) => Number(b.attrs.boot ?? false) - Number(a.attrs.boot ?? false));
  for (const disk of disks) {
    const { name, sizeGB, sizeBytes = 0, blockSize = 512, idPath, model, serial } = disk.attrs;
    const size = Math.round(sizeBytes / GB) === sizeGB ? sizeBytes : sizeGB * GB;
    const create = (): Promise<unknown> =>
      client.send('POST', `nodes/${systemId}/blockdevices/`, {
        name,
        size: Math.max(size, SMALLEST_BYTES),
        block_size: blockSize,
        id_path: idPath,
        model,
        serial,
      });
    if (context.needDisk.has(machine.key)) await writer.need(machine, create);
    else await writer.attempt(disk, null, create);
  }
}
