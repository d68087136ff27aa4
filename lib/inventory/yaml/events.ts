import {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
} from 'js-yaml';
import { MAX_DEPTH, type NextNode, type YamlNode } from './resolve';

const NONE = -1;
/** What the two libraries read differently. */
const DISPUTED = [
  // A bare carriage return, or a byte order mark anywhere but right before the first line's text.
  /\r(?!\n)|[^]\ufeff|\ufeff[ \t]/,
  // A line that starts with a tab, or with an indented `---`.
  /^ *\t|^ +---/m,
  // An empty line after an escaped line break.
  /\\\r?\n *\r?\n/,
  // A block of text that states its indentation.
  /[|>][+-]?\d[+-]?(\s|$)/,
];
const COLON_AFTER_KEY = /["']?\s*:/y;

/** js-yaml takes `a: &anchor b: c` for two maps, which YAML forbids. */
function followsKeyOnItsLine(text: string, event: Event, before: Event): boolean {
  if (event.type !== EVENT_ID.MAPPING || event.style === COLLECTION_STYLE.FLOW) return false;
  if (before.type !== EVENT_ID.SCALAR || before.valueEnd === NONE) return false;
  return text.lastIndexOf('\n', event.start) < before.valueEnd - 1;
}

/** Whether the events are one document without directives, whose keys are text, and whose only tag is `!!str`. */
function isOrdinary(text: string, events: readonly Event[]): boolean {
  const open: ('key' | 'value' | 'item')[] = [];
  return events.every((event, at) => {
    if (event.type === EVENT_ID.DOCUMENT) return at === 0 && event.directives.length === 0;
    if (event.type === EVENT_ID.POP) return (open.pop(), true);
    const role = open[open.length - 1];
    if (role === 'key' || role === 'value') open[open.length - 1] = role === 'key' ? 'value' : 'key';
    if (event.type === EVENT_ID.ALIAS) return role !== 'key';
    if (event.type !== EVENT_ID.SCALAR) {
      open.push(event.type === EVENT_ID.MAPPING ? 'key' : 'item');
      return role !== 'key' && event.tagStart === NONE && !followsKeyOnItsLine(text, event, events[at - 1]);
    }
    if (role === 'key' && (event.valueStart === NONE || event.style > SCALAR_STYLE.DOUBLE_QUOTED))
      return false;
    return event.tagStart === NONE || text.slice(event.tagStart, event.tagEnd) === '!!str';
  });
}

/** Gives the line of each offset, for offsets that never go back. */
function lineCounter(text: string): (offset: number) => number {
  let [line, end] = [1, text.indexOf('\n')];
  return (offset) => {
    for (; end !== NONE && end < offset; line++) end = text.indexOf('\n', end + 1);
    return line;
  };
}

function nodesOf(text: string, events: Event[]): NextNode {
  const lineOf = lineCounter(text);
  // Each event is let go once it is read, so that the data can take its memory.
  const unread = events.reverse();
  unread.pop();
  let endOfScalar = NONE;
  return (): YamlNode | undefined => {
    const event = unread.pop();
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return undefined;
    const anchor = event.anchorStart === NONE ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS)
      return {
        type: 'alias',
        line: lineOf(event.anchorStart),
        anchor: undefined,
        text: anchor ?? '',
        isPlain: false,
      };
    if (event.type !== EVENT_ID.SCALAR) {
      const type = event.type === EVENT_ID.MAPPING ? 'map' : 'list';
      return { type, line: lineOf(event.start), anchor, text: '', isPlain: false };
    }
    const isPlain = event.style === SCALAR_STYLE.PLAIN && event.tagStart === NONE;
    COLON_AFTER_KEY.lastIndex = endOfScalar;
    const isAbsent = event.valueStart === NONE && isPlain && !anchor && !COLON_AFTER_KEY.test(text);
    endOfScalar = event.valueEnd;
    const type = isAbsent ? 'absent' : 'scalar';
    return { type, line: lineOf(event.valueStart), anchor, text: getScalarValue(text, event), isPlain };
  };
}

/** The nodes of an ordinary document, as js-yaml reads it. Any other text gives `undefined`. */
export function nodesOfEvents(text: string): NextNode | undefined {
  if (DISPUTED.some((pattern) => pattern.test(text))) return undefined;
  try {
    const events = parseEvents(text, { maxDepth: MAX_DEPTH });
    return isOrdinary(text, events) ? nodesOf(text, events) : undefined;
  } catch (error) {
    if (error instanceof YAMLException) return undefined;
    throw error;
  }
}
