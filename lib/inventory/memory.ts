import { getHeapStatistics } from 'node:v8';
import { UserError } from '../model/problem';

const MB = 2 ** 20;
/** What the program itself takes, with the part of the heap that holds only new objects. */
const PROGRAM_BYTES = 128 * MB;
/** The garbage collector needs the rest to work in. */
const USABLE_SHARE = 0.85;

/** How many bytes the reading of one file may take. Past Node's own limit, the process would just crash. */
export function memoryForOneFile(): number {
  return Math.max(8 * MB, (getHeapStatistics().heap_size_limit - PROGRAM_BYTES) * USABLE_SHARE);
}

/** The refusal of a file whose reading would take about `bytes` of memory. */
export function needsTooMuchMemory(file: string, bytes: number): UserError {
  const enough = 2 ** Math.ceil(Math.log2((bytes / USABLE_SHARE + PROGRAM_BYTES) / MB));
  return new UserError({
    file,
    message: `reading it would take about ${Math.ceil(bytes / MB)} MB of memory, which is more than Node allows`,
    remedy: `split it into several, or set NODE_OPTIONS=--max-old-space-size=${enough}`,
  });
}

export function checkMemory(file: string, bytes: number): void {
  if (bytes > memoryForOneFile()) throw needsTooMuchMemory(file, bytes);
}
