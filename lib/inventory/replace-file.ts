import { writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

/** Replaces a file whole, or throws and leaves it as it was. */
export function replaceFile(
  path: string,
  content: string | Uint8Array,
  options: { readonly mode?: number; readonly fsync?: boolean } = {},
): void {
  // The library's own write ignores a short count, so on a full disk it would put half a file in place.
  const tmpfileCreated = (draft: string): void => writeFileSync(draft, content);
  writeFileAtomic.sync(path, '', { ...options, tmpfileCreated });
}
