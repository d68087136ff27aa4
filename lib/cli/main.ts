#!/usr/bin/env node
import type { CommandGroup, CommandSpec } from './command';
import { adopt } from './commands/adopt';
import { apply } from './commands/apply';
import { check } from './commands/check';
import { completionOf } from './commands/completion';
import { drift } from './commands/drift';
import { ip } from './commands/ip';
import { decommission, reinstall, release } from './commands/lifecycle';
import { ls } from './commands/ls';
import { pull } from './commands/pull';
import { report } from './commands/report';
import { restore } from './commands/restore';
import { state } from './commands/state';
import { discover } from './commands/discover';
import { exportGroup } from './commands/export';
import { forget } from './commands/forget';
import { plan } from './commands/plan';
import { synth } from './commands/synth';
import { whois } from './commands/whois';
import { runAsProcess } from './process';
import { runProgram } from './program';
import type { Host } from './terminal';

// prettier-ignore
export const COMMANDS: readonly (CommandSpec | CommandGroup)[] = [
  discover,
  adopt,
  check,
  synth,
  drift,
  pull,
  plan,
  apply,
  reinstall,
  release,
  decommission,
  forget,
  restore,
  state,
  exportGroup,
  report,
  whois,
  ip,
  ls,
  completionOf(() => COMMANDS),
];

export function maastf(args: readonly string[], host: Host): Promise<number> {
  return runProgram(COMMANDS, args, host);
}

if (require.main === module) void runAsProcess(maastf);
