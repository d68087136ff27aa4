import ts from 'typescript';
import type { Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import type { KindName } from '../../model/kind';
import type { CallSite } from '../../model/stack-record';
import { INDEX_FILE, STACK_FILE } from '../layout';
import { ConstructIds, UniqueNames } from '../naming';
import { Draft } from './draft';
import { Files } from './files';
import { bare, descendants, NeedsHands, propertyNameOf, type Source } from './source';

/** What a synth says about an app. */
export interface AppFacts {
  readonly dir: string;
  readonly declared: Estate;
  readonly recorded: Estate;
  /** As in `StackRecord`, for all stacks. */
  readonly sites: ReadonlyMap<string, CallSite>;
  readonly paths: ReadonlyMap<string, string>;
}

/** The call that declares something. */
export interface Call {
  readonly source: Source;
  readonly node: ts.CallExpression | ts.NewExpression;
}

/** A place between two statements. What is new at one place goes in the order of `order`. */
export interface Spot {
  readonly source: Source;
  readonly block: ts.Node;
  readonly at: number;
  readonly order: number;
}

/** A statement that declares an object, a group or a stack, and runs once. Its spot is the one after it. */
export interface Anchor extends Spot {
  readonly slot: string;
  /** A group counts as `machine`, and a stack has none. */
  readonly kind?: KindName;
  /** Absent for one that is being added. */
  readonly statement?: ts.Statement;
  readonly call?: Call['node'];
  readonly indent: string;
  /** The constant that holds what it declares. */
  constant?: string;
  isExported: boolean;
  /** Whether the statement is only the call, or only names it. */
  readonly isPlain: boolean;
}

export const slotOf = ({ kind, key }: Pick<Entry, 'kind' | 'key'>): string => `${kind} ${key}`;
export const groupSlot = (key: string): string => `group ${key}`;

export function methodNameOf(node: ts.Node): string | undefined {
  return ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)
    ? node.expression.name.text
    : undefined;
}

export function propertyOf(
  object: ts.ObjectLiteralExpression | undefined,
  name: string,
): ts.ObjectLiteralElementLike | undefined {
  return object?.properties.findLast((property) => propertyNameOf(property) === name);
}

export function valueNodeOf(property: ts.ObjectLiteralElementLike): ts.Expression | undefined {
  if (ts.isShorthandPropertyAssignment(property)) return property.name;
  return ts.isPropertyAssignment(property) ? property.initializer : undefined;
}

/** The object literal that an expression is, or that it names through a constant that nothing else uses. */
export function objectLiteral(source: Source, node: ts.Expression): ts.ObjectLiteralExpression | undefined {
  const expression = bare(node);
  if (ts.isObjectLiteralExpression(expression)) return expression;
  if (!ts.isIdentifier(expression) || source.usesOf(expression.text).length !== 1) return undefined;
  const [only, ...others] = (source.names.get(expression.text) ?? [])
    .map(({ parent }) => parent)
    .filter(ts.isVariableDeclaration)
    .filter(({ name }) => name.getText() === expression.text);
  const isPrivate = only && !(ts.getCombinedModifierFlags(only) & ts.ModifierFlags.Export);
  const value = isPrivate && others.length === 0 && only.initializer ? bare(only.initializer) : undefined;
  return value && ts.isObjectLiteralExpression(value) ? value : undefined;
}

/** The innermost call that has a position before its arguments, which is where a stack trace points. */
function callAt(source: Source, { line, column }: CallSite): Call['node'] | undefined {
  const position = (source.tree.getLineStarts()[line - 1] ?? Infinity) + column - 1;
  let found: Call['node'] | undefined;
  const visit = (node: ts.Node): boolean => {
    if (position >= node.end || position < node.getStart()) return position < node.end;
    if (ts.isCallOrNewExpression(node) && position < (node.arguments?.pos ?? node.end)) found = node;
    node.forEachChild(visit);
    return true;
  };
  visit(source.tree);
  return found;
}

function anchorOf(slot: string, { source, node }: Call): Anchor | undefined {
  const statement = ts.findAncestor(node, (outer) => ts.isStatement(outer) || ts.isFunctionLike(outer));
  if (!statement || !(ts.isExpressionStatement(statement) || ts.isVariableStatement(statement)))
    return undefined;
  if (!ts.isBlock(statement.parent) && !ts.isSourceFile(statement.parent)) return undefined;
  const variables = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  const [variable] = variables;
  const isNamed = variables.length === 1 && variable.initializer === node && ts.isIdentifier(variable.name);
  const [word] = slot.split(' ');
  return {
    slot,
    kind: word === 'stack' ? undefined : word === 'group' ? 'machine' : (word as KindName),
    source,
    block: statement.parent,
    at: source.nextLine(statement.end) ?? statement.end,
    order: 0,
    statement,
    call: node,
    indent: source.indentAt(statement.getStart()),
    constant: isNamed ? variable.name.getText() : undefined,
    isExported: isNamed && (ts.getCombinedModifierFlags(variable) & ts.ModifierFlags.Export) !== 0,
    isPlain: isNamed || node.parent === statement,
  };
}

/** An app that is being edited: where it declares each object, and what it is meant to declare afterwards. */
export class Program {
  readonly files: Files;
  readonly draft = new Draft();
  /** What the app declares once the edits so far are made. */
  readonly intended: Estate;
  readonly anchors = new Map<string, Anchor>();
  readonly constants: UniqueNames;
  readonly ids: ConstructIds;
  readonly stackSlots: readonly string[];
  private readonly calls = new Map<string, Call | NeedsHands>();

  constructor(
    readonly facts: AppFacts,
    /** The width at which Prettier breaks a line. */
    readonly width: number,
  ) {
    this.files = new Files(facts.dir);
    this.intended = new Estate(facts.declared.entries());
    this.stackSlots = [...facts.sites.keys()].filter((slot) => slot.startsWith('stack '));
    const spelling = (site: CallSite | undefined): string => `${site?.line}:${site?.column}:${site?.file}`;
    // The machines of a group's `machines` share its call.
    const own = [...facts.sites].filter(([slot, site]) => {
      const machine =
        slot.startsWith('machine ') && facts.declared.get('machine', slot.slice('machine '.length));
      return !machine || spelling(facts.sites.get(groupSlot(machine.attrs.group))) !== spelling(site);
    });
    const runs = new Map<string, number>();
    for (const [, site] of own) runs.set(spelling(site), (runs.get(spelling(site)) ?? 0) + 1);

    for (const [slot, site] of own) {
      const failure = this.draft.attempt(() => {
        const source = this.files.at(site);
        const node = callAt(source, site);
        if (!node) throw new NeedsHands('its call was not found', source.file, site.line);
        if (site.isShared || runs.get(spelling(site)) !== 1)
          throw source.needsHands(node, 'this call declares several objects');
        this.calls.set(slot, { source, node });
        const anchor = anchorOf(slot, { source, node });
        if (anchor) this.anchors.set(slot, anchor);
      });
      if (failure) this.calls.set(slot, failure);
    }
    const sources = new Set([...this.anchors.values()].map(({ source }) => source));
    this.constants = new UniqueNames([...sources].flatMap((source) => [...source.names.keys()]));
    // The paths lack what holds no object, such as an output or an empty group.
    const writtenIds = [...sources]
      .flatMap(({ tree }) => descendants(tree, ts.isNewExpression))
      .flatMap(({ arguments: given }) =>
        given?.[1] && ts.isStringLiteralLike(given[1]) ? given[1].text : [],
      );
    this.ids = new ConstructIds([
      ...writtenIds,
      ...[...facts.paths.values()].flatMap((path) => path.split('/').slice(1)),
    ]);
  }

  /** The stack, if the app still has the layout that was generated for it. */
  get generatedStack(): Anchor | undefined {
    const [stack, ...others] = this.stackSlots.map((slot) => this.anchors.get(slot));
    const fits = others.length === 0 && stack?.source.file === STACK_FILE && stack.isExported;
    return fits && this.files.get(INDEX_FILE) ? stack : undefined;
  }

  /** Whether something is declared by a call of its own, as a machine in a group's `machines` is not. */
  hasCall(slot: string): boolean {
    return this.calls.has(slot);
  }

  callOf(slot: string): Call {
    const call = this.calls.get(slot) ?? new NeedsHands('the app does not show where it is declared');
    if (call instanceof NeedsHands) throw call;
    return call;
  }

  /** The props in a call, or nothing if it gives none. */
  propsIn({ source, node }: Call): ts.ObjectLiteralExpression | undefined {
    const method = methodNameOf(node);
    const isConstructor = ts.isNewExpression(node) || node.expression.kind === ts.SyntaxKind.SuperKeyword;
    if (!isConstructor && !method?.startsWith('add'))
      throw source.needsHands(node, 'this call takes no props');
    const given = [...(node.arguments ?? [])];
    const leading = isConstructor ? 2 : Number(method !== 'addDhcp');
    if (given.length === leading && !given.some(ts.isSpreadElement)) return undefined;
    const props = given.length === leading + 1 ? objectLiteral(source, given[leading]) : undefined;
    if (!props) throw source.needsHands(given.at(-1) ?? node, 'its props are computed');
    return props;
  }

  /** Changes what the app is meant to declare; `undefined` removes the object. */
  intend({ kind, key }: Pick<Entry, 'kind' | 'key'>, entry: Entry | undefined): void {
    const put = (value: Entry | undefined): void =>
      value ? this.intended.set(value) : this.intended.delete(kind, key);
    const before: Entry | undefined = this.intended.get(kind, key);
    this.draft.onFailure(() => put(before));
    put(entry);
  }

  addAnchor(anchor: Anchor): void {
    this.anchors.set(anchor.slot, anchor);
    this.draft.onFailure(() => this.anchors.delete(anchor.slot));
  }
}
