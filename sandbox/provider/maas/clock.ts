/** The real provider's waits, on a faster clock. A timeout counts the waits that the real one would have made. */
import { setTimeout as sleep } from 'node:timers/promises';

const MILLISECONDS_PER_SECOND = 5;
const POLL_SECONDS = 10;
const DEFAULT_TIMEOUT = '30m';
const UNIT_SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

export function pause(seconds: number): Promise<void> {
  return sleep(seconds * MILLISECONDS_PER_SECOND);
}

function seconds(duration: string): number {
  const parts = [...duration.matchAll(/([\d.]+)(ms|h|m|s)/g)];
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_SECONDS[unit], 0);
}

export async function waitUntil(
  timeout: string,
  done: () => Promise<boolean>,
  interrupted?: AbortSignal,
): Promise<void> {
  for (let left = seconds(timeout || DEFAULT_TIMEOUT); left > POLL_SECONDS; left -= POLL_SECONDS) {
    await pause(POLL_SECONDS);
    if (interrupted?.aborted) throw new Error('context canceled');
    if (await done()) return;
  }
  throw new Error('context deadline exceeded');
}
