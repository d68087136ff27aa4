import { isDeepStrictEqual } from 'node:util';
import ts from 'typescript';
import { print, printProperty, quoted, type Expression, type Props } from '../expression';
import { itemBefore } from './lists';
import { methodNameOf, propertyOf, valueNodeOf, type Call, type Program } from './program';
import { PlaceInProgram, positionOf } from './references';
import { bare, propertyNameOf, type Source } from './source';

const COMPUTED = 'its value is computed';

function holdsReference(expression: Expression | undefined): boolean {
  return (
    expression?.type === 'reference' ||
    (expression?.type === 'array' && expression.items.some(holdsReference))
  );
}

/** Whether a node names a construct, as `rackA`, `core.untaggedVlan` or `Zone.fromKey(stack, 'a')` do. */
function isReference(node: ts.Expression): boolean {
  if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) return true;
  return /^(from[A-Z]\w*|machine|partition)$/.test(methodNameOf(node) ?? '');
}

/** Whether a value is spelled out, so that replacing it loses nothing of the program's logic. */
function isWrittenOut(written: ts.Expression, old: Expression | undefined): boolean {
  const node = bare(written);
  if (
    ts.isStringLiteralLike(node) ||
    ts.isNumericLiteral(node) ||
    /^(true|false|undefined)$/.test(node.getText())
  )
    return true;
  if (ts.isArrayLiteralExpression(node)) {
    const item = old?.type === 'array' ? (old.items.find(holdsReference) ?? old.items[0]) : undefined;
    return node.elements.every((element) => isWrittenOut(element, item));
  }
  if (ts.isObjectLiteralExpression(node)) {
    return node.properties.every(
      (item) => ts.isPropertyAssignment(item) && isWrittenOut(item.initializer, undefined),
    );
  }
  if (ts.isCallExpression(node) && /(^|\.)(Power|Secret)\.\w+$/.test(node.expression.getText())) {
    return node.arguments.every((argument) => isWrittenOut(argument, undefined));
  }
  if (old?.type === 'member') return ts.isPropertyAccessExpression(node) && node.name.text === old.member;
  return old?.type === 'reference' && isReference(node);
}

/** Turns the values in one file into others, touching as little of their text as it can. */
export class Updater {
  constructor(
    private readonly program: Program,
    private readonly source: Source,
  ) {}

  /** `holder` is the props, or the call if it has none. `isInherited` says that the old ones come from a group. */
  props(
    holder: ts.ObjectLiteralExpression | Call['node'],
    old: Props,
    next: Props,
    isInherited = false,
  ): void {
    const { draft } = this.program;
    const object = ts.isObjectLiteralExpression(holder) ? holder : undefined;
    for (const name of new Set([...Object.keys(old), ...Object.keys(next)])) {
      const [before, after] = [old, next].map((props) =>
        Object.hasOwn(props, name) ? props[name] : undefined,
      );
      if (isDeepStrictEqual(before, after)) continue;
      const property = propertyOf(object, name);
      // A spread may give the value, or override one that is written before it.
      const spread = object?.properties.findLast((item) => propertyNameOf(item) === undefined);
      if (spread && (property ? property.pos < spread.pos : before && !isInherited)) {
        throw this.source.needsHands(spread, COMPUTED);
      }
      const value = property && valueNodeOf(property);
      if (!property) {
        const place = this.placeAt(holder);
        if (after) draft.append(this.source, holder, printProperty(name, after, place, place.quote));
      } else if (value && after && !ts.isShorthandPropertyAssignment(property))
        this.value(value, before, after);
      else if (!value || !isWrittenOut(value, before)) throw this.source.needsHands(property, COMPUTED);
      else if (after)
        draft.replace(
          this.source,
          property,
          printProperty(name, after, this.placeAt(property), this.source.quote),
        );
      else draft.removeItem(this.source, property);
    }
  }

  value(written: ts.Expression, old: Expression | undefined, next: Expression): void {
    if (isDeepStrictEqual(old, next)) return;
    const node = bare(written);
    if (old?.type === 'object' && next.type === 'object' && ts.isObjectLiteralExpression(node)) {
      return this.props(node, old.props, next.props);
    }
    if (old?.type === 'member' && next.type === 'member' && ts.isCallExpression(node)) {
      // The same factory, such as Power.ipmi, with other options.
      const split = ({ member, args = [] }: typeof next): unknown[] => [member, args.slice(0, -1)];
      const [options, before, after] = [node.arguments.at(-1), old.args?.at(-1), next.args?.at(-1)];
      const isSame =
        isDeepStrictEqual(split(old), split(next)) && node.expression.getText().includes(`${old.owner}.`);
      if (isSame && options && after?.type === 'object' && before?.type === 'object')
        return this.value(options, before, after);
    }
    if (old?.type === 'array' && next.type === 'array' && ts.isArrayLiteralExpression(node)) {
      return this.items(node, old, next.items);
    }
    if (!isWrittenOut(node, old)) throw this.source.needsHands(node, COMPUTED);
    this.program.draft.replace(this.source, node, this.printed(next, node));
  }

  /** Items that stay keep their text and their comments, and the others are replaced, removed or put in between. */
  private items(node: ts.ArrayLiteralExpression, old: Expression, next: readonly Expression[]): void {
    if (!isWrittenOut(node, old)) throw this.source.needsHands(node, COMPUTED);
    const { source, program } = this;
    const elements = [...node.elements];
    const before = old.type === 'array' ? old.items : [];
    if (before.length === next.length && [...before, ...next].every(({ type }) => type === 'object')) {
      return elements.forEach((element, index) => this.value(element, before[index], next[index]));
    }
    const had = elements.map((item) =>
      ts.isStringLiteralLike(item) ? quoted(item.text, source.quote) : item.getText(),
    );
    const printed = next.map((item) => this.printed(item, node));
    // The order of references means nothing, so theirs is the author's.
    const wanted = next.some(holdsReference)
      ? [...had.filter((text) => printed.includes(text)), ...printed.filter((text) => !had.includes(text))]
      : printed;

    elements.forEach((element, index) => {
      const place = wanted.indexOf(had[index]);
      if (place >= 0) {
        for (const text of wanted.splice(0, place + 1).slice(0, -1)) {
          program.draft.insert(source, element.getStart(), itemBefore(source, element.getStart(), text));
        }
      } else if (wanted.length > 0 && !had.includes(wanted[0], index)) {
        program.draft.replace(source, element, wanted.splice(0, 1)[0]);
      } else program.draft.removeItem(source, element);
    });
    for (const text of wanted) program.draft.append(source, node, text);
  }

  private placeAt(node: ts.Node): PlaceInProgram {
    return new PlaceInProgram(this.program, positionOf(this.source, node));
  }

  private printed(expression: Expression, node: ts.Node): string {
    return print(expression, this.placeAt(node), this.source.quote);
  }
}
