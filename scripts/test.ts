import { run } from 'jest';
import { openTofu } from '../sandbox/opentofu';

export async function main(args: string[]): Promise<void> {
  // Jest would look too, but it reports a failure with a stack trace.
  await openTofu();
  await run(args);
}
