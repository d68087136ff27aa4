import { isAlias, isMap, isScalar, isSeq, type ParsedNode } from 'yaml';
import type { Syntax } from './parse';
import type { NextNode, YamlNode } from './resolve';

export interface TreeNode extends YamlNode {
  readonly parsed?: ParsedNode;
}

export function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.type === 'PLAIN' && key.tag === undefined && key.source === '<<';
}

export function keyText(key: ParsedNode): string | undefined {
  return isScalar(key) ? String(key.value ?? '') : undefined;
}

const ABSENT: TreeNode = { type: 'absent', line: 0, anchor: undefined, text: '', isPlain: false };

/** The nodes of a parsed document. */
export function nodesOfTree({ root, lineOf }: Syntax): NextNode<TreeNode> {
  const open: Iterator<ParsedNode | null, undefined>[] = [[root].values()];
  return () => {
    const { done, value: parsed } = open[open.length - 1].next();
    if (done) return void open.pop();
    if (!parsed) return ABSENT;
    if (isSeq(parsed)) open.push(parsed.items.values());
    if (isMap(parsed)) open.push(parsed.items.flatMap(({ key, value }) => [key, value]).values());
    return {
      type: isScalar(parsed) ? 'scalar' : isAlias(parsed) ? 'alias' : isSeq(parsed) ? 'list' : 'map',
      line: lineOf(parsed.range[0]),
      anchor: parsed.anchor,
      text: isAlias(parsed) ? parsed.source : (keyText(parsed) ?? ''),
      isPlain: isScalar(parsed) && parsed.type === 'PLAIN' && parsed.tag === undefined,
      parsed,
    };
  };
}
