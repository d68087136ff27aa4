import type { Interceptor } from '../simulator';
import { differences } from './compare';
import type { Exchange } from './scenario';

/** Only a failing replay waits this long: for a recorded write that is never sent. */
const STALL_MS = 60_000;

type Write = Pick<Exchange, 'method' | 'path' | 'form'>;

/**
 * OpenTofu applies independent resources in a random order, and the order decides which id MAAS gives out
 * and which of two rivals it refuses. So writes wait here, and pass in the recorded order. Once the replay
 * departs from the recording they pass as they come, and the comparison says how.
 */
export function turnstile(recorded: readonly Write[]): Interceptor {
  const remaining = [...recorded];
  const waiting: { write: Write; pass: () => void }[] = [];
  let stall: NodeJS.Timeout | undefined;

  const open = (): void => {
    remaining.length = 0;
    for (const { pass } of waiting.splice(0)) pass();
  };

  const advance = (): void => {
    clearTimeout(stall);
    const index = waiting.findIndex(({ write }) => same(remaining[0], write));
    if (index >= 0) {
      remaining.shift();
      // Each in a turn of its own, so that it is served before the next.
      setImmediate(waiting.splice(index, 1)[0].pass);
      advance();
    } else if (waiting.length > 0) {
      stall = setTimeout(open, STALL_MS).unref();
    }
  };

  return (write) => {
    if (write.method === 'GET') return;
    return new Promise<void>((pass) => {
      waiting.push({ write, pass });
      if (!remaining.some((expected) => same(expected, write))) open();
      advance();
    });
  };
}

function same(recorded: Write | undefined, write: Write): boolean {
  const request = ({ method, path, form }: Write): Write => ({ method, path, form });
  return recorded !== undefined && differences(request(recorded), request(write), '').length === 0;
}
