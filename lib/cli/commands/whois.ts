import type { Match, Whois } from '../../lookup/answers';
import type { Place } from '../../lookup/places';
import { EXIT, STACK_OF_MAAS, type CommandSpec } from '../command';
import { holderText, liveOption, noteOffline, rangeText, subnetText } from '../lookup';
import { style, type Line } from '../text';

const UNHELD = {
  free: 'is free.',
  dynamic: 'has no known holder, but DHCP may lease it at any time.',
  reserved: 'has no known holder, but it is reserved.',
  unmanaged: 'has no known holder, but MAAS does not hand out this part of the subnet.',
};

function placeAside({ file, line, construct }: Place): Line {
  const text = file === undefined ? construct : [file, line].filter(Boolean).join(':');
  return text === undefined ? '' : style.dim(`  ${text}`);
}

function matchLines(match: Match): Line[] {
  const { type, id, status, alsoHolds } = match;
  const about = [status !== undefined && id, status].filter(Boolean).join(', ');
  // Whoever asks for an address wants the rest of that NIC; whoever asks for a name wants all of it.
  const others = alsoHolds.filter(
    ({ type: one, use, part }) =>
      type === 'name' || type === 'id' || (use === match.use && part === match.part && one !== type),
  );
  const width = others.reduce((most, { value }) => Math.max(most, value.length), 0);
  return [
    [style.bold(holderText(match)), about && ` (${about})`, placeAside(match)],
    ...others.map(({ value, use, part }) => `  ${value.padEnd(width)}  ${part ? `${use} ${part}` : use}`),
  ];
}

function linesOf({ query, matches, address, suggestion }: Whois): Line[] {
  const found = matches.flatMap(matchLines);
  if (!address) {
    return found.length > 0
      ? found
      : [`Nothing matches ${query}.${suggestion ? ` Did you mean ${suggestion}?` : ''}`];
  }
  const { ip, use, subnet, range } = address;
  if (!subnet) return [...found, `${ip} is in no known subnet.`];
  const verdict =
    use === null
      ? "is the subnet's own address or its broadcast address."
      : use !== 'assigned' && UNHELD[use];
  return [
    ...(found.length > 0 ? found : [style.bold(`${ip} ${verdict}`)]),
    [`In subnet ${subnetText(subnet)}`, placeAside(subnet)],
    ...(range ? [[`In the ${rangeText(range)}`, placeAside(range)]] : []),
  ];
}

export const whois: CommandSpec<{ live?: boolean; stack?: string }> = {
  usage: 'whois <text>',
  summary:
    'Say what holds an address, MAC, name, system id or disk serial; exits 1 if nothing is known of it',
  examples: ['maastf whois 10.10.0.2', 'maastf whois 5254.0031.a8a3', 'maastf whois cp-1 --live'],
  options: (command) => liveOption(command).option(...STACK_OF_MAAS),

  async run({ project, terminal }, { live = false, stack }, [text]) {
    const answers = require('../../lookup/answers') as typeof import('../../lookup/answers');
    const answer = await answers.whois(project(), text, { live, stack, onProgress: terminal.progress });
    if (!live) noteOffline(terminal);
    const isKnown = answer.matches.length > 0 || Boolean(answer.address?.subnet);
    return { json: answer, lines: linesOf(answer), exitCode: isKnown ? EXIT.done : EXIT.error };
  },
};
