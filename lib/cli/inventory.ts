#!/usr/bin/env node
import { resolve } from 'node:path';
import { Command, CommanderError, Option } from 'commander';
import { exportAnsible, hostJson, inventoryJson } from '../handoff/ansible';
import { flag } from '../model/values';
import { findProjectDir } from '../project/find';
import { openProject } from '../project/project';
import { EXIT } from './command';
import { reportError } from './errors';
import { runAsProcess } from './process';
import { Terminal, type Host } from './terminal';

// Ansible passes no arguments of ours, so the settings come from the environment.
const FOOTER = `
MAASTF_PROJECT names the project, if it is not the working folder. MAASTF_LIVE=true is the same as --live.
In an app with several MAAS, MAASTF_STACK names a stack of the one to list.

Example:
  $ ansible -i node_modules/.bin/maastf-inventory role_worker -m ping`;

/** Ansible's dynamic inventory. Standard error stays empty unless it fails, since Ansible reports any text there. */
export async function maastfInventory(args: readonly string[], host: Host): Promise<number> {
  const { cwd, env, stdout, stderr } = host;
  const terminal = new Terminal(host, false);
  const program = new Command('maastf-inventory')
    .description('The machines of a maastf project, as a dynamic inventory for Ansible.')
    .addOption(new Option('--list', 'print every group and host; the default').conflicts('host'))
    .option('--host <name>', "print one host's variables")
    .option('--live', 'read the machines from MAAS')
    .addHelpText('after', FOOTER)
    .exitOverride()
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) });
  try {
    const options = program.parse(args, { from: 'user' }).opts<{ host?: string; live?: true }>();
    const live = options.live ?? (env.MAASTF_LIVE === '1' || flag.safeParse(env.MAASTF_LIVE).data === true);
    const dir = env.MAASTF_PROJECT ? resolve(cwd, env.MAASTF_PROJECT) : findProjectDir(cwd);
    const inventory = await exportAnsible(openProject(dir, env), live, env.MAASTF_STACK || undefined);
    terminal.json(
      options.host === undefined
        ? inventoryJson(inventory)
        : hostJson(inventory.hosts.get(options.host) ?? {}),
    );
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    reportError(terminal, error, Boolean(env.MAASTF_DEBUG));
    return EXIT.error;
  }
}

if (require.main === module) void runAsProcess(maastfInventory);
