import { Composer, Lexer, LineCounter, Parser, type CST, type ErrorCode, type ParsedNode } from 'yaml';
import { UserError, type Problem } from '../../model/problem';

export const MAX_DEPTH = 64;

export const TOO_DEEP = {
  message: `it is nested more than ${MAX_DEPTH} levels deep`,
  remedy: 'check its brackets and indentation',
};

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
  TAG_RESOLVE_FAILED: ['a value starts with !, which makes a YAML tag', QUOTE],
};

export interface Syntax {
  readonly root: ParsedNode | null;
  lineOf(offset: number): number;
}

function* tokensOf(file: string, text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH) {
      throw new UserError({ file, line: lines.linePos(parser.offset).line, ...TOO_DEEP });
    }
  }
  yield* parser.end();
}

/** Parses one YAML document. Aliases, merges and repeated keys are left to `readYaml`. */
export function parseYaml(file: string, text: string): Syntax {
  const lines = new LineCounter();
  const lineOf = (offset: number): number => lines.linePos(offset).line;
  // The library's check for repeated keys is quadratic in the size of a map.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, merge: false });
  const documents = [...composer.compose(tokensOf(file, text, lines), true, text.length)];

  // After one syntax error the parser guesses, so the later ones are mostly its echoes.
  const [error] = documents
    .flatMap(({ errors, warnings }) => [...errors, ...warnings.filter(({ code }) => code in ADVICE)])
    .sort((a, b) => a.pos[0] - b.pos[0]);
  if (error) {
    const [message, remedy] = ADVICE[error.code] ?? ['it cannot be read', `check the indentation; ${QUOTE}`];
    throw new UserError({ file, line: lineOf(error.pos[0]), message: `not valid YAML: ${message}`, remedy });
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
