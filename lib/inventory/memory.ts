import { getHeapStatistics } from 'node:v8';
import { UserError } from '../model/problem';

const MB = 2 ** 20;
/** What the program itself takes, with the part of the heap that holds only new objects. */
const PROGRAM_BYTES = 128 * MB;
/** The garbage collector needs the rest to work in. */
const USABLE_SHARE = 0.85;

/** How many bytes the reading of one file may take. Past Node's own limit, the process would just crash. */
function memoryForOneFile(): number {
  return Math.max(8 * MB, (getHeapStatistics().heap_size_limit - PROGRAM_BYTES) * USABLE_SHARE);
}

/** The refusal of a file whose reading would take about `bytes` of memory. */
function needsTooMuchMemory(file: string, bytes: number): UserError {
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

/** The memory that the reading of one text has taken so far, by estimate. */
export class MemoryBudget {
  private readonly allowed = memoryForOneFile();
  private spent = 0;
  /** The last line that has been read. */
  private line = 0;

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {}

  private get room(): number {
    // A character may take two bytes.
    return this.allowed - 2 * this.text.length - this.spent;
  }

  hasRoomFor(bytes: number): boolean {
    return bytes <= this.room;
  }

  /** Throws if that is more than there is. With a `line`, it takes the rest of the text to need as much for each line. */
  spend(bytes: number, line = this.line): void {
    this.spent += bytes;
    this.line = Math.max(line, this.line);
    if (this.room >= 0) return;
    let lines = 1;
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) lines++;
    throw this.refusal(this.spent * (lines / Math.max(this.line, 1) - 1));
  }

  /** The refusal of a text that needs `more` than it has taken. */
  refusal(more: number): UserError {
    return needsTooMuchMemory(this.file, this.allowed - this.room + more);
  }
}
