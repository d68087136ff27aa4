// What `whois`, `ip` and `ls` share.
import type { Command } from 'commander';
import type { Held, RangeSummary, SubnetSummary } from '../lookup/answers';
import type { Terminal } from './terminal';
import { style } from './text';

export const liveOption = (command: Command): Command =>
  command.option('--live', 'ask MAAS, not only the project');

export function noteOffline(terminal: Terminal, advice = 'Pass --live to ask MAAS.'): void {
  terminal.note([style.dim(`Answered from the project's files, without asking MAAS. ${advice}`)]);
}

const notInMaas = (onlyInProject: true | undefined): string => (onlyInProject ? ', not in MAAS' : '');

export function holderText({ kind, name, use, part, onlyInProject }: Held): string {
  return `${kind} ${name}: ${part ? `${use} ${part}` : use}${notInMaas(onlyInProject)}`;
}

export function subnetText({ name, cidr, vlan, managed, onlyInProject }: SubnetSummary): string {
  const title = name === cidr ? cidr : `${name} (${cidr})`;
  return `${title}${vlan ? ` on VLAN ${vlan}` : ''}${managed ? '' : ', not managed'}${notInMaas(onlyInProject)}`;
}

export function rangeText({ type, start, end, comment, onlyInProject }: RangeSummary): string {
  return `${type} range ${start} to ${end}${comment ? ` (${comment})` : ''}${notInMaas(onlyInProject)}`;
}
