import { chromium, type Browser } from 'playwright-core';
import { programsOnPath } from './tools';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // The pages are files, so no name needs looking up.
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

/** Starts the browser that CHROMIUM names, else the first on PATH. */
export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM || NAMES.flatMap((name) => programsOnPath(name))[0];
  if (!executablePath)
    throw new Error('Chromium is not on PATH: run .ci/install-chromium, or set CHROMIUM to its path');
  return chromium.launch({ executablePath, args: QUIET });
}
