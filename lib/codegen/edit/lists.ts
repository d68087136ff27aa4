import ts from 'typescript';
import type { Source, Splice } from './source';

/** Something with items between brackets. A call stands for the props that it does not have yet. */
export type List =
  | ts.ObjectLiteralExpression
  | ts.ArrayLiteralExpression
  | ts.NamedImports
  | ts.CallExpression
  | ts.NewExpression;

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

/** The text that puts an item before the one at `start`, on a line of its own if that one has. */
export function itemBefore(source: Source, start: number, item: string): string {
  return `${item},${source.startsLine(start) ? source.newline + source.indentAt(start) : ' '}`;
}

/** The splices that take items out of a list and append others, in the layout that the list has. */
export function listSplices(
  source: Source,
  list: List,
  removed: ReadonlySet<ts.Node>,
  added: readonly string[],
): Splice[] {
  if (ts.isCallExpression(list) || ts.isNewExpression(list)) {
    const last = list.arguments?.at(-1);
    return [insertion(last?.end ?? list.end - 1, `${last ? ', ' : ''}{ ${added.join(', ')} }`)];
  }
  const items: ts.NodeArray<ts.Node> = ts.isObjectLiteralExpression(list) ? list.properties : list.elements;
  // An item's `pos` is where the comma before it ends.
  const commaEnds = items.map(
    (_, index) => items[index + 1]?.pos ?? (items.hasTrailingComma ? items.end : undefined),
  );
  const lastKept = items.findLastIndex((item) => !removed.has(item));
  const splices = items.flatMap((item, index): Splice[] => {
    if (!removed.has(item)) return [];
    const [start, end] = [item.getStart(), commaEnds[index] ?? item.end];
    if (index < lastKept || source.startsLine(start)) return [source.deletion(start, end)];
    return [{ start: start - Number(source.text[start - 1] === ' '), end, text: '' }];
  });

  const close = list.end - 1;
  const isOnLines = source.startsLine(close);
  const kept = lastKept < 0 ? undefined : { end: items[lastKept].end, commaEnd: commaEnds[lastKept] };
  const needsComma = added.length > 0 || items.hasTrailingComma;
  if (kept && needsComma && kept.commaEnd === undefined) splices.push(insertion(kept.end, ','));
  if (kept?.commaEnd !== undefined && !needsComma) {
    splices.push({ start: kept.commaEnd - 1, end: kept.commaEnd, text: '' });
  }
  if (added.length === 0) return splices;

  if (isOnLines) {
    const last = items.at(-1);
    const indent = last ? source.indentAt(last.getStart()) : `${source.indentAt(close)}  `;
    const lines = added.map((item) => indent + item).join(`,${source.newline}`);
    const comma = items.hasTrailingComma || !last ? ',' : '';
    return [...splices, insertion(source.lineStart(close), lines + comma + source.newline)];
  }
  const space = kept || !ts.isArrayLiteralExpression(list) ? ' ' : '';
  const padding = items.length === 0 && source.text[close - 1] !== ' ' ? space : '';
  const at = kept ? (kept.commaEnd ?? kept.end) : items.pos;
  return [...splices, insertion(at, space + added.join(', ') + padding)];
}
