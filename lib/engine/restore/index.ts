import { MaasError } from '../../maas';
import { UserError } from '../../model/problem';
import type { Run } from '../execute';
import { RESTORE_TAG } from '../restore-marks';
import { beforeWritingMaas } from '../steps/api';
import { record } from '../steps/files';
import { holdAddresses } from './addresses';
import { commission, complete, hostOf, lock, register, tagRegistered } from './hosts';
import { putObject, retry, settle } from './objects';
import type { Begin, HostStep, RestoreOperation, RestoreStep } from './operations';
import { saveReceipt } from './receipt';
import { wire } from './wiring';
import { writeBack } from './write-back';
import { Writer } from './writer';

const HOST_STEPS = {
  wire: { run: wire, progress: 'Restoring the interfaces of' },
  complete: { run: complete, progress: 'Restoring the power settings and tags of' },
  lock: { run: lock, progress: 'Locking' },
  commission: { run: commission, progress: 'Commissioning' },
};

async function begin({ session, results }: Run, step: Begin): Promise<void> {
  results.restore = new Writer(session, step);
  const comment = 'The machines of a maastf restore that has not finished. Run it again to finish.';
  if (step.addsTag) await session.client.send('POST', 'tags/', { name: RESTORE_TAG, comment });
}

function stopIfRefused({ failures }: Writer, before: string): void {
  if (failures.size === 0) return;
  const remedy = 'run maastf restore again once that is put right; it goes on from here';
  throw new UserError([...failures.values(), { message: `the restore stopped before ${before}`, remedy }]);
}

async function stepForHost({ session }: Run, writer: Writer, { action, key }: HostStep): Promise<void> {
  // MAAS may have refused to register it.
  const host = hostOf(writer.context, key);
  if (!host) return;
  session.options.onProgress?.(`${HOST_STEPS[action].progress} ${key}`);
  await HOST_STEPS[action].run(writer, host);
}

async function perform(run: Run, step: RestoreStep): Promise<void> {
  if (step.action === 'begin') return begin(run, step);
  const { project, options } = run.session;
  const writer = run.results.restore;
  if (!writer) throw new Error(`The restore step ${step.action} came before begin`);
  switch (step.action) {
    case 'create':
    case 'update':
      options.onProgress?.(`Restoring ${step.kind} ${step.key}`);
      return putObject(writer, step);
    case 'register':
      options.onProgress?.(`Registering ${step.key}`);
      return register(writer, step);
    case 'wire':
    case 'complete':
    case 'lock':
    case 'commission':
      return stepForHost(run, writer, step);
    case 'settle':
      return settle(writer);
    case 'tagMachines':
      return tagRegistered(writer);
    case 'holdAddresses':
      return holdAddresses(writer);
    case 'stopIfRefused':
      return stopIfRefused(writer, step.before);
    case 'retry':
      options.onProgress?.('Trying again what MAAS refused');
      return retry(writer, step.seconds, options.signal);
    case 'recordIds':
      options.onProgress?.('Writing the new ids');
      await writer.reread();
      return record(run, { edits: writeBack(await project.load(), writer.context, step.only) });
    case 'end':
      saveReceipt(project, writer.context);
      await writer.client.send('DELETE', `tags/${RESTORE_TAG}/`);
  }
}

export async function restoreStep(run: Run, operation: RestoreOperation): Promise<void> {
  beforeWritingMaas(run);
  try {
    await perform(run, operation);
  } catch (error) {
    if (!(error instanceof MaasError)) throw error;
    // The usual remedy for a broken connection is to look first, which a restore does by itself.
    const remedy = 'run maastf restore again, and until it has finished leave DHCP and power settings alone';
    throw new UserError(error.problems.map((problem) => ({ ...problem, remedy })));
  }
}
