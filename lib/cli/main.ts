#!/usr/bin/env node
import { check } from './commands/check';
import { drift } from './commands/drift';
import { state } from './commands/state';
import { synth } from './commands/synth';
import { runAsProcess } from './process';
import { runProgram } from './program';
import type { Host } from './terminal';

// prettier-ignore
export const COMMANDS = [
  check,
  synth,
  drift,
  state,
];

export function maastf(args: readonly string[], host: Host): Promise<number> {
  return runProgram(COMMANDS, args, host);
}

if (require.main === module) void runAsProcess(maastf);
