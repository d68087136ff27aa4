import {
  Composer,
  isMap,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type Document,
  type ErrorCode,
  type ParsedNode,
  type YAMLMap,
} from 'yaml';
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

const UNREADABLE: Advice = ['it cannot be read', `check the indentation; ${QUOTE}`];

/** Causes that cannot be seen in an editor. */
const INVISIBLE: readonly (readonly [RegExp, Advice])[] = [
  [/\r[^\n]/, ['its lines end in a bare carriage return', 'save it with LF or CRLF line ends']],
  [/\u00a0/, ['the line has a no-break space', 'type an ordinary space in its place']],
];

export interface Syntax {
  readonly root: ParsedNode | null;
  lineOf(offset: number): number;
}

// The library's check for repeated keys is quadratic in the size of a map.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, merge: false };

const LEXEMES_PER_BATCH = 20_000;

/**
 * The parser's tokens take far more memory than the nodes made of them. So the pairs that it has finished are
 * composed in batches, which frees their tokens, and put back into their maps at the end.
 */
class Batches {
  readonly documents: Document.Parsed[] = [];
  private readonly pairs = new Map<number, YAMLMap.Parsed['items'][]>();

  takeFrom(parser: Parser): void {
    for (const map of parser.stack) {
      // The parser may still move a comment between the last two pairs.
      if (map.type !== 'block-map' || map.items.length <= 2) continue;
      const value = { ...map, items: map.items.splice(0, map.items.length - 2) };
      const [document] = new Composer(OPTIONS).compose([
        { type: 'document', offset: map.offset, start: [], value },
      ]);
      this.documents.push(document);
      if (!this.pairs.has(map.offset)) this.pairs.set(map.offset, []);
      this.pairs.get(map.offset)?.push((document.contents as YAMLMap.Parsed).items);
    }
  }

  putBack(node: ParsedNode | null): void {
    if (isSeq(node) && !node.flow) for (const item of node.items) this.putBack(item);
    if (!isMap(node) || node.flow) return;
    const earlier = this.pairs.get(node.range[0]);
    if (earlier) node.items = [...earlier.flat(), ...node.items];
    for (const { value } of node.items) this.putBack(value);
  }
}

function* tokensOf(file: string, text: string, lines: LineCounter, batches: Batches): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  let count = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) yield token;
    if (parser.stack.length > MAX_DEPTH) {
      throw new UserError({ file, line: lines.linePos(parser.offset).line, ...TOO_DEEP });
    }
    if (++count % LEXEMES_PER_BATCH === 0) batches.takeFrom(parser);
  }
  yield* parser.end();
}

/** Parses one YAML document. Aliases, merges and repeated keys are left to `readYaml`. */
export function parseYaml(file: string, text: string): Syntax {
  const lines = new LineCounter();
  const lineOf = (offset: number): number => lines.linePos(offset).line;
  const batches = new Batches();
  const documents = [
    ...new Composer(OPTIONS).compose(tokensOf(file, text, lines, batches), true, text.length),
  ];
  for (const { contents } of documents) batches.putBack(contents);

  // After one syntax error the parser guesses, so the later ones are mostly its echoes.
  const [error] = [...documents, ...batches.documents]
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
