// What a YAML text will take to read, told without parsing it. A mark is a character that starts a key's value, an
// item, a list or a map: `:`, `?`, `-`, `,`, `[` or `{`.
import { CST, Lexer } from 'yaml';
import type { MemoryBudget } from '../memory';

/** As measured in js-yaml: a mark brings at most four events, and a line or an escape adds a part to its string. */
const BYTES = { mark: 384, stringPart: 64 };
const MARKS = /[,[{]|[-?:](?=[\s,[\]{}]|$)|(?<=["'\]}\s]):/g;
const STRING_PARTS = /[\n\\']/g;
const MARK_TOKENS = new Set<unknown>([
  'map-value-ind',
  'explicit-key-ind',
  'seq-item-ind',
  'comma',
  'flow-seq-start',
  'flow-map-start',
]);
const SAMPLED_MARKS = 200_000;

export const isMark = (tokenType: string | null): boolean => MARK_TOKENS.has(tokenType);

function count(pattern: RegExp, text: string): number {
  let found = 0;
  while (pattern.test(text)) found++;
  return found;
}

/** Whether js-yaml can parse it at once. Without `marks`, those in comments and strings count too. */
export function fitsAtOnce(text: string, budget: MemoryBudget, marks?: number): boolean {
  if (budget.hasRoomFor(text.length * BYTES.mark)) return true;
  return budget.hasRoomFor(
    (marks ?? count(MARKS, text)) * BYTES.mark + count(STRING_PARTS, text) * BYTES.stringPart,
  );
}

/** Refuses a text with too many marks. Lexing is slow, so its start tells what share of them is in comments and strings. */
export function checkMarks(text: string, budget: MemoryBudget): void {
  if (budget.hasRoomFor(text.length * BYTES.mark)) return;
  const atMost = count(MARKS, text) * BYTES.mark;
  if (budget.hasRoomFor(atMost)) return;
  let [marks, offset] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type !== 'scalar') offset += token.length;
    if (isMark(type) && ++marks === SAMPLED_MARKS) break;
  }
  const bytes = (atMost * marks) / count(MARKS, text.slice(0, offset));
  if (!budget.hasRoomFor(bytes)) throw budget.refusal(bytes);
}
