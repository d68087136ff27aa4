import {
  CST,
  Lexer,
  LineCounter,
  parseAllDocuments,
  type Document,
  type EmptyStream,
  type ErrorCode,
  type ParsedNode,
} from 'yaml';
import { UserError, type Problem } from '../../model/problem';
import { MemoryBudget } from '../memory';
import { MAX_DEPTH, TOO_DEEP } from './resolve';

type Advice = readonly [message: string, remedy: string];

const QUOTE = 'put the value in quotes if it is text';
const MISPLACED: Advice = [
  'a key is where none can be',
  'line it up with its neighbours, put a colon and a space after each key, and quote text that holds ": "',
];

// The parser's own messages quote the source, which may be a password.
const ADVICE: Partial<Record<ErrorCode, Advice>> = {
  TAB_AS_INDENT: ['it is indented with a tab', 'indent with spaces'],
  BAD_INDENT: ['the indentation is uneven, or a bracket is open', 'line it up, and close each [ and {'],
  BAD_DQ_ESCAPE: ['a backslash in double quotes starts no escape', 'use single quotes'],
  BAD_SCALAR_START: ['a value starts with a sign that YAML reserves', QUOTE],
  BLOCK_AS_IMPLICIT_KEY: MISPLACED,
  MULTILINE_IMPLICIT_KEY: MISPLACED,
  MISSING_CHAR: [
    'a colon, comma, quote or bracket is missing, or the indentation is uneven',
    'write each line as `key: value`, lined up with its neighbours',
  ],
  RESOURCE_EXHAUSTION: [TOO_DEEP.message, TOO_DEEP.remedy],
  TAG_RESOLVE_FAILED: ['a value starts with !, which makes a YAML tag', QUOTE],
};

const UNREADABLE: Advice = ['it cannot be read', `check the indentation; ${QUOTE}`];

/** Causes that cannot be seen in an editor. */
const INVISIBLE: readonly (readonly [RegExp, Advice])[] = [
  [/\r[^\n]/, ['its lines end in a bare carriage return', 'save it with LF or CRLF line ends']],
  [/\u00a0/, ['the line has a no-break space', 'type an ordinary space in its place']],
];

export interface Syntax {
  readonly root: ParsedNode | null;
  readonly lineOf: (offset: number) => number;
}

// The library's check for repeated keys is quadratic in the size of a map.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, merge: false, prettyErrors: false };

/** The memory that the library takes, as measured: for a token, and for a character of a long one. */
const BYTES = { token: 200, punctuation: 500, character: 32 };
const LONG_TOKEN = 100;

/**
 * Refuses what the parser would run out of memory or stack on. The lexer keeps nothing, and takes a sixth of
 * the parser's time. It sees brackets and runs such as `- - -`; `readYaml` checks the depth exactly.
 */
function checkSize(file: string, text: string, budget: MemoryBudget): void {
  let [bytes, offset, brackets, indicators] = [0, 0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    const opens = type === 'flow-map-start' || type === 'flow-seq-start';
    const indicates = type === 'seq-item-ind' || type === 'explicit-key-ind' || type === 'map-value-ind';
    if (opens) brackets++;
    else if (type === 'flow-map-end' || type === 'flow-seq-end') brackets--;
    else if (type === 'flow-error-end') brackets = 0;
    else if (type === 'newline') indicators = 0;
    else if (indicates && brackets === 0) indicators++;
    if (type !== 'scalar' && type !== 'doc-mode' && type !== 'flow-error-end') offset += token.length;
    if (brackets + indicators > MAX_DEPTH) {
      throw new UserError({ file, line: text.slice(0, offset).split('\n').length, ...TOO_DEEP });
    }
    bytes += opens || type === 'comma' || type === 'seq-item-ind' ? BYTES.punctuation : BYTES.token;
    if (token.length > LONG_TOKEN) bytes += token.length * BYTES.character;
    if (!budget.hasRoomFor(bytes)) throw budget.refusal((bytes * text.length) / offset);
  }
}

function documentsIn(file: string, text: string, lines: LineCounter): Document.Parsed[] | EmptyStream {
  try {
    return parseAllDocuments(text, { ...OPTIONS, lineCounter: lines });
  } catch (error) {
    // Thousands of levels of indentation overflow the stack.
    if (error instanceof RangeError)
      throw new UserError({ file, line: lines.lineStarts.length, ...TOO_DEEP });
    throw error;
  }
}

/** Parses one YAML document. Aliases, merges and repeated keys are left to `readYaml`. */
export function parseYaml(file: string, text: string, budget = new MemoryBudget(file, text)): Syntax {
  checkSize(file, text, budget);
  const lines = new LineCounter();
  const lineOf = (offset: number): number => lines.linePos(offset).line;
  const documents = documentsIn(file, text, lines);

  // After one syntax error the parser guesses, so the later ones are mostly its echoes.
  const [error] = ('empty' in documents ? [documents] : documents)
    .flatMap(({ errors, warnings }) => [...errors, ...warnings.filter(({ code }) => code in ADVICE)])
    .sort((a, b) => a.pos[0] - b.pos[0]);
  if (error) {
    const line = lineOf(error.pos[0]);
    const source = text.slice(lines.lineStarts[line - 1], lines.lineStarts[line]);
    const unseen = INVISIBLE.find(([pattern]) => pattern.test(source))?.[1];
    const [message, remedy] = unseen ?? ADVICE[error.code] ?? UNREADABLE;
    throw new UserError({ file, line, message: `not valid YAML: ${message}`, remedy });
  }

  const roots = documents.flatMap(({ contents }) =>
    contents && contents.range[0] < contents.range[1] ? [contents] : [],
  );
  if (roots.length > 1) {
    const problem: Problem = {
      file,
      line: lineOf(roots[1].range[0]),
      message: 'a second YAML document starts here',
      remedy: 'remove the --- line above, or move the rest to a file of its own',
    };
    throw new UserError(problem);
  }
  return { root: roots[0] ?? null, lineOf };
}
