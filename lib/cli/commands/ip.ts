import { InvalidArgumentError, Option } from 'commander';
import type { AddressList } from '../../lookup/answers';
import { STACK_OF_MAAS, type CommandGroup, type CommandSpec } from '../command';
import { holderText, liveOption, noteOffline, rangeText, subnetText } from '../lookup';
import { tableLines } from '../table';
import { style, type Line } from '../text';

const MOST_AT_ONCE = 65_536;

const answers = (): typeof import('../../lookup/answers') => require('../../lookup/answers');

function readCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_AT_ONCE) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_AT_ONCE}.`);
}

const next: CommandSpec<{ count: number; offline?: boolean; stack?: string }> = {
  usage: 'next <subnet>',
  summary: 'Print the lowest free addresses of a subnet; reserves nothing',
  examples: ['maastf ip next pxe', 'maastf ip next 10.88.88.0/24 --count 3 --offline'],
  options: (command) =>
    command
      .option('--count <number>', 'how many addresses', readCount, 1)
      .option(...STACK_OF_MAAS)
      .option('--offline', 'answer from the project alone, without asking MAAS')
      .addOption(new Option('--live', 'ask MAAS, which is the default here').conflicts('offline')),

  async run({ project, terminal }, { count, offline = false, stack }, [subnet]) {
    const answer = await answers().nextFree(project(), subnet, count, {
      live: !offline,
      stack,
      onProgress: terminal.progress,
    });
    if (offline) noteOffline(terminal, 'Something that the project does not know may hold these.');
    return { json: answer, lines: answer.addresses };
  },
};

function listLines({ subnet, counts, segments }: AddressList): Line[] {
  const amount = (text: string): string => BigInt(text).toLocaleString('en');
  const rows = segments.map(({ start, end, count, use, range, holders }) => [
    start === end ? start : `${start}-${end}`,
    amount(count),
    use,
    holders.length > 0 ? holders.map(holderText).join('; ') : range ? rangeText(range) : '',
  ]);
  const { total, ...uses } = counts;
  const shares = Object.entries(uses).flatMap(([use, count]) =>
    count !== '0' || use === 'free' ? `${amount(count)} ${use}` : [],
  );
  return [
    style.bold(`Subnet ${subnetText(subnet)}`),
    '',
    ...tableLines(['ADDRESSES', 'COUNT', 'USE', 'HOLDER'], rows),
    '',
    `${amount(total)} in all: ${shares.join(', ')}.`,
  ];
}

const list: CommandSpec<{ live?: boolean; stack?: string }> = {
  usage: 'list <subnet>',
  summary: 'Show the holders, ranges and free gaps of a subnet',
  examples: ['maastf ip list pxe', 'maastf ip list 2001:db8:14::/64 --live'],
  options: (command) => liveOption(command).option(...STACK_OF_MAAS),

  async run({ project, terminal }, { live = false, stack }, [subnet]) {
    const answer = await answers().listAddresses(project(), subnet, {
      live,
      stack,
      onProgress: terminal.progress,
    });
    if (!live) noteOffline(terminal);
    return { json: answer, lines: listLines(answer) };
  },
};

export const ip: CommandGroup = {
  usage: 'ip',
  summary: 'Find free addresses, and see how a subnet is used; never writes to MAAS',
  commands: [next, list],
};
