import type { Problem } from '../../model/problem';
import type { Data } from '../data';
import { MemoryBudget } from '../memory';
import { nodesOfEvents } from './events';
import { parseYaml } from './parse';
import { nodesOfPieces, piecesOf } from './pieces';
import { Resolver, type NextNode } from './resolve';
import { checkMarks, fitsAtOnce } from './size';
import { nodesOfTree } from './tree';

const PIECE_SIZE = 2 ** 17;

/**
 * js-yaml reads an ordinary file, in a tenth of the time and memory that the yaml library takes. That one reads the
 * others, because it accepts more, and says better what is wrong. Neither can stream, so a file that js-yaml cannot
 * take at once is read in pieces.
 */
function nodesOf(file: string, text: string, budget: MemoryBudget): NextNode {
  const quickly = (part: string, marks?: number): NextNode | undefined =>
    fitsAtOnce(part, budget, marks) ? nodesOfEvents(part) : undefined;
  const whole = quickly(text);
  if (whole) return whole;
  checkMarks(text, budget);
  return nodesOfPieces(
    piecesOf(text, PIECE_SIZE),
    (piece) => quickly(piece.text, piece.marks) ?? nodesOfTree(parseYaml(file, piece.text, budget)),
  );
}

/** Reads YAML as text. What stops the reading is thrown; the rest is among `problems`. `values` counts those that aliases repeat too. */
export function readYaml(
  file: string,
  text: string,
  budget = new MemoryBudget(file, text),
): { data: Data; problems: readonly Problem[]; values: number } {
  const resolver = new Resolver(file, nodesOf(file, text, budget), budget);
  return { data: resolver.document(), problems: resolver.problems, values: resolver.expanded };
}
