/**
 * Resolves when the user asks this process to stop. From now on such a signal no longer ends the process:
 * Ctrl-C arrives twice, from the terminal and from npm, and the second must not cut the clean-up short.
 */
export function stopRequested(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
}
