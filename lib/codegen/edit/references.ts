import { posix } from 'node:path';
import ts from 'typescript';
import type { Entry } from '../../model/entry';
import type { KindName } from '../../model/kind';
import { quoted, type Names } from '../expression';
import { LIBRARY, specifierOf } from '../layout';
import { identifier, nameFor } from '../naming';
import { byKey, type Place } from '../statements';
import { moduleOf } from './imports';
import { groupSlot, methodNameOf, slotOf, type Anchor, type Program, type Spot } from './program';
import { descendants, NeedsHands, type Source } from './source';

/** Where an expression is to be written. */
export type Position = Pick<Spot, 'source' | 'at' | 'order'>;

export function positionOf(source: Source, node: ts.Node): Position {
  return { source, at: node.getStart(), order: Infinity };
}

export const isBefore = (a: Position, b: Position): boolean =>
  a.at < b.at || (a.at === b.at && a.order <= b.order);

function isInBlockOf({ source, block }: Anchor, position: Position): boolean {
  return (
    source === position.source &&
    (ts.isSourceFile(block) || (block.pos <= position.at && position.at < block.end))
  );
}

/** The statement `const NAME = Machine.of(...)` that stands for a machine, with its name. */
export function handlesOf(source: Source, key: string): { name: string; statement: ts.VariableStatement }[] {
  return descendants(source.tree, ts.isVariableStatement).flatMap((statement) => {
    const [{ name, initializer }] = statement.declarationList.declarations;
    if (
      !initializer ||
      !ts.isCallExpression(initializer) ||
      initializer.expression.getText() !== 'Machine.of'
    )
      return [];
    return namesMachine(initializer.arguments[0], key) ? [{ name: name.getText(), statement }] : [];
  });
}

/** Whether a node is `group.machine(KEY)` or `Machine.fromKey(scope, KEY)`. */
export function namesMachine(node: ts.Node | undefined, key: string): boolean {
  if (!node || !ts.isCallExpression(node)) return false;
  const last = node.arguments.at(-1);
  const isLookup = methodNameOf(node) === 'machine' || node.expression.getText() === 'Machine.fromKey';
  return isLookup && last !== undefined && ts.isStringLiteralLike(last) && last.text === key;
}

/** Says what things are called at one position, and names, exports and imports them where that is needed. */
export class PlaceInProgram implements Place, Names {
  readonly names: Names = this;

  constructor(
    private readonly program: Program,
    private readonly position: Position,
  ) {}

  get code(): Place['code'] {
    return this.program.intended;
  }

  get ids(): Place['ids'] {
    return this.program.ids;
  }

  get width(): number {
    return this.program.width;
  }

  get quote(): string {
    return this.position.source.quote;
  }

  readonly scope = (): string => {
    const { anchors, generatedStack } = this.program;
    const visible = [...anchors.values()].filter((anchor) => isInBlockOf(anchor, this.position));
    const sibling = visible.find(({ kind, call }) => kind && call && ts.isNewExpression(call));
    const stack = generatedStack ?? visible.find(({ kind }) => kind === undefined);
    const scope = sibling?.call?.arguments?.[0]?.getText() ?? (stack && this.constantOf(stack, 'stack'));
    if (scope === undefined) throw this.needsHands('no stack can be named here');
    return scope;
  };

  library(name: string): string {
    const { source } = this.position;
    const isOurs = (one: ts.ImportDeclaration): boolean =>
      moduleOf(one) === LIBRARY ||
      /\b(MaasStack|MachineGroup|Subnet)\b/.test(one.importClause?.getText() ?? '');
    const existing = source.imports.find(isOurs);
    this.program.draft.import(source, name, existing ? moduleOf(existing) : LIBRARY);
    return name;
  }

  object(kind: KindName, key: string, asParent = false): string {
    const entry: Entry | undefined = this.code.get(kind, key);
    if (entry?.kind === 'machine') return asParent ? this.handleOf(entry) : this.machine(entry);
    if (!entry) {
      const fabric =
        kind === 'vlan' && !asParent ? this.code.get('fabric', key.replace(/\/0$/, '')) : undefined;
      return fabric ? `${this.object('fabric', fabric.key)}.untaggedVlan` : byKey(kind, key, this);
    }
    const anchor = this.program.anchors.get(slotOf(entry));
    // What a fromXxx method returns has no addXxx methods.
    const isLookup = anchor?.call !== undefined && methodNameOf(anchor.call)?.startsWith('from');
    const constant = anchor && !(asParent && isLookup) ? this.constantOf(anchor, nameFor(entry)) : undefined;
    return constant ?? byKey(kind, key, this);
  }

  private machine(entry: Entry<'machine'>): string {
    const { anchors, facts } = this.program;
    const own = anchors.get(slotOf(entry));
    const group = anchors.get(groupSlot(entry.attrs.group));
    // A group that is nested may be in a KeyScope, where it knows its machines by shorter keys.
    const isNested = (facts.paths.get(slotOf(entry))?.split('/').length ?? 0) > 2;
    const inGroup =
      !own && group && !isNested && this.constantOf(group, identifier(entry.attrs.group, 'machines'));
    if (inGroup) return `${inGroup}.machine(${quoted(entry.key, this.quote)})`;
    return (own && this.constantOf(own, nameFor(entry))) ?? byKey('machine', entry.key, this);
  }

  private handleOf(entry: Entry<'machine'>): string {
    const { source, at } = this.position;
    const handle = handlesOf(source, entry.key).find(
      ({ statement }) => statement.end <= at && at <= statement.parent.end,
    );
    return handle?.name ?? `${this.library('Machine')}.of(${this.machine(entry)})`;
  }

  /** The constant that holds what a statement declares, if this position can reach one. */
  private constantOf(anchor: Anchor, wanted: string): string | undefined {
    const { draft, files, constants } = this.program;
    const { source } = this.position;
    const isHere = isInBlockOf(anchor, this.position);
    if (isHere && !isBefore(anchor, this.position)) {
      throw this.needsHands(`it refers to ${anchor.slot}, which is declared after it`);
    }
    const isClash =
      anchor.constant !== undefined && source.names.has(anchor.constant) && !source.importOf(anchor.constant);
    const canImport = ts.isSourceFile(anchor.block) && !isClash && !files.runs(anchor.source, source);
    if (!anchor.isPlain || !(isHere || canImport)) return undefined;

    const { constant, isExported, statement } = anchor;
    if (statement && (constant === undefined || (!isHere && !isExported))) {
      draft.onFailure(() => Object.assign(anchor, { constant, isExported }));
      anchor.constant ??= constants.take(wanted);
      anchor.isExported ||= !isHere;
      // Both come after any new statement at the same place, and `export` before `const`.
      const start = statement.getStart();
      if (anchor.isExported && !isExported)
        draft.insert(anchor.source, start, 'export ', Number.MAX_SAFE_INTEGER - 1);
      if (constant === undefined)
        draft.insert(anchor.source, start, `const ${anchor.constant} = `, Number.MAX_SAFE_INTEGER);
    }
    if (anchor.constant === undefined || !(isHere || anchor.isExported)) return undefined;
    if (!isHere) draft.import(source, anchor.constant, this.specifierOf(anchor.source));
    return anchor.constant;
  }

  /** It ends as the file's other relative imports do. */
  private specifierOf(target: Source): string {
    const { source } = this.position;
    const ending =
      source.imports.map((one) => /^\..*(\.[jt]s)$/.exec(moduleOf(one))?.[1]).find(Boolean) ?? '';
    const isPlain = posix.extname(target.file) === '.ts';
    return specifierOf(source.file, target.file).replace(/\.([cm])ts$/, '.$1js') + (isPlain ? ending : '');
  }

  private needsHands(reason: string): NeedsHands {
    const { source, at } = this.position;
    return new NeedsHands(reason, source.file, source.tree.getLineAndCharacterOfPosition(at).line + 1);
  }
}
