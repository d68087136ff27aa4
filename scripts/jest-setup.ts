import { openTofu } from '../sandbox/opentofu';

/** Finds or installs OpenTofu once, before the workers start. */
export default async function setup(): Promise<void> {
  await openTofu();
}
