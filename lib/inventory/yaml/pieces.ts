import { CST, Lexer } from 'yaml';
import { UserError } from '../../model/problem';
import type { NextNode, YamlNode } from './resolve';
import { isMark } from './size';

/** Whole lines of a file, made into a document of their own. */
export interface Piece {
  /** It starts with a made-up key for each map around the one that it goes on with. */
  readonly text: string;
  /** How many maps are open where it starts. */
  readonly depth: number;
  /** What to add to a line of `text` to get that of the file. */
  readonly lineShift: number;
  /** See `size.ts`. */
  readonly marks: number;
}

/** The lines at one indentation, among those around the present line. */
interface Level {
  readonly indent: number;
  /** One of them has started with a key. */
  hasKey: boolean;
  /** The latest did, and not with a dash, for example. */
  isAtKey: boolean;
}

/** A line's indentation, and then either nothing that counts, or a key without an anchor or a tag. */
const LINE =
  /(?:^\ufeff)?( *)(?:([ \t]*(?:[#\r\n]|$)|%)|((?:[\w/<][^\n#]*?|"[^"\\\n]*"|'[^'\n]*') *:[ \t\r\n]))?/y;

/** The start of each line that is outside brackets, quotes and blocks of text, and then the end of the text. */
function* lineStarts(text: string): Generator<{ offset: number; marksBefore: number }> {
  let [offset, brackets, marksBefore] = [0, 0, 0];
  let [isScalar, awaitsBlock, lineStart] = [false, false, true];
  for (const token of new Lexer().lex(text)) {
    const type: string | null = isScalar ? 'text' : CST.tokenType(token);
    isScalar = type === 'scalar';
    if (type === 'flow-error-end') brackets = 0;
    if (isScalar || type === 'doc-mode' || type === 'flow-error-end') continue;
    if (lineStart && brackets === 0 && !awaitsBlock) yield { offset, marksBefore };
    if (isMark(type)) marksBefore++;
    if (type === 'flow-map-start' || type === 'flow-seq-start') brackets++;
    else if (type === 'flow-map-end' || type === 'flow-seq-end') brackets--;
    else if (type === 'block-scalar-header' || type === 'text') awaitsBlock = type !== 'text';
    offset += token.length;
    lineStart = text[offset - 1] === '\n';
  }
  yield { offset: text.length, marksBefore };
}

/** Cuts a file between the keys of maps that lie in nothing but maps, into pieces of at least `size` characters. */
export function* piecesOf(text: string, size: number): Generator<Piece> {
  const levels: Level[] = [];
  let [start, linesBefore, marksAtStart, marks] = [0, 0, 0, 0];
  let indents: number[] = [];
  const pieceUpTo = (end: number): Piece => {
    const keys = indents.slice(0, -1).map((indent) => `${' '.repeat(indent)}key:\n`);
    return {
      text: keys.join('') + text.slice(start, end),
      depth: indents.length,
      lineShift: linesBefore - keys.length,
      marks: marks - marksAtStart,
    };
  };
  for (const { offset, marksBefore } of lineStarts(text)) {
    marks = marksBefore;
    LINE.lastIndex = offset;
    const [, { length: indent }, nothing, key] = LINE.exec(text) as RegExpExecArray;
    if (nothing !== undefined) continue;
    while (levels.length > 0 && levels[levels.length - 1].indent > indent) levels.pop();
    if (levels.at(-1)?.indent !== indent) levels.push({ indent, hasKey: false, isAtKey: false });
    const level = levels[levels.length - 1];
    level.isAtKey = key !== undefined;
    if (level.hasKey && offset - start >= size && levels.every(({ isAtKey }) => isAtKey)) {
      yield pieceUpTo(offset);
      for (let at = start; at < offset; at = text.indexOf('\n', at) + 1) linesBefore++;
      [start, marksAtStart, indents] = [offset, marks, levels.map((one) => one.indent)];
    }
    level.hasKey ||= level.isAtKey;
    if (/^(---|\.\.\.)\s/.test(text.slice(offset, offset + 4))) levels.length = 0;
  }
  yield pieceUpTo(text.length);
}

type Reader = (piece: Piece) => NextNode;

function readPiece(piece: Piece, read: Reader): NextNode {
  try {
    return read(piece);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      error.problems.map((one) => (one.line ? { ...one, line: one.line + piece.lineShift } : one)),
    );
  }
}

function* joined(pieces: Iterable<Piece>, read: Reader): Generator<YamlNode | undefined> {
  // The ends of maps are held back, since those that close a piece may go on in the next.
  let ends = 0;
  for (const piece of pieces) {
    const next = readPiece(piece, read);
    for (let madeUp = 2 * piece.depth - 1; madeUp > 0; madeUp--) next();
    ends -= piece.depth;
    let depth = piece.depth;
    do {
      const node = next();
      if (!node) {
        ends++;
        depth--;
        continue;
      }
      for (; ends > 0; ends--) yield undefined;
      if (node.type === 'map' || node.type === 'list') depth++;
      yield { ...node, line: node.line + piece.lineShift };
    } while (depth > 0);
  }
}

/** The nodes of the whole file, with only one piece parsed at a time. */
export function nodesOfPieces(pieces: Iterable<Piece>, read: Reader): NextNode {
  const nodes = joined(pieces, read);
  return () => nodes.next().value as YamlNode | undefined;
}
