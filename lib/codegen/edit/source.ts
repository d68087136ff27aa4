import ts from 'typescript';

/** Says why an edit is left to a person, and where. */
export class NeedsHands extends Error {
  constructor(
    message: string,
    readonly file?: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Replaces a range of a text. Of two at one place, the lower `order` comes first. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly order?: number;
}

export function spliced(text: string, splices: readonly Splice[]): string {
  const sorted = splices.toSorted(
    (a, b) => a.start - b.start || a.end - b.end || (a.order ?? 0) - (b.order ?? 0),
  );
  let [result, done] = ['', 0];
  for (const splice of sorted) {
    result += text.slice(done, Math.max(done, splice.start)) + splice.text;
    done = Math.max(done, splice.end);
  }
  return result + text.slice(done);
}

export function descendants<T extends ts.Node>(root: ts.Node, is: (node: ts.Node) => node is T): T[] {
  const found: T[] = [];
  const visit = (node: ts.Node): void => {
    if (is(node)) found.push(node);
    node.forEachChild(visit);
  };
  visit(root);
  return found;
}

/** An expression without the parentheses and type assertions around it. */
export function bare(node: ts.Expression): ts.Expression {
  const isWrapped =
    ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node);
  return isWrapped ? bare(node.expression) : node;
}

export function propertyNameOf({ name }: ts.ObjectLiteralElementLike): string | undefined {
  const written = name && ts.isComputedPropertyName(name) ? name.expression : name;
  if (written && (ts.isStringLiteralLike(written) || ts.isNumericLiteral(written))) return written.text;
  return name && ts.isIdentifier(name) ? name.text : undefined;
}

/** Whether an identifier reads a variable, as opposed to declaring one or naming a member. */
function isUse(node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent) || ts.isExportSpecifier(parent)) return true;
  return !ts.isImportSpecifier(parent) && (parent as ts.NamedDeclaration).name !== node;
}

/** One TypeScript file as it was read. */
export class Source {
  readonly tree: ts.SourceFile;
  readonly newline: string;
  readonly quote: string;
  private identifiers?: Map<string, ts.Identifier[]>;

  constructor(
    /** Relative to the project. */
    readonly file: string,
    readonly text: string,
    newFileQuote = "'",
  ) {
    this.tree = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
    this.newline = /\r?\n/.exec(text)?.[0] ?? '\n';
    this.quote = this.imports[0]?.moduleSpecifier.getText()[0] ?? newFileQuote;
  }

  get imports(): ts.ImportDeclaration[] {
    return this.tree.statements.filter(ts.isImportDeclaration);
  }

  /** Every identifier of the file, by its text. */
  get names(): ReadonlyMap<string, readonly ts.Identifier[]> {
    if (this.identifiers) return this.identifiers;
    const found = new Map<string, ts.Identifier[]>();
    for (const node of descendants(this.tree, ts.isIdentifier)) {
      if (!found.get(node.text)?.push(node)) found.set(node.text, [node]);
    }
    return (this.identifiers = found);
  }

  usesOf(name: string): ts.Identifier[] {
    return (this.names.get(name) ?? []).filter(isUse);
  }

  importOf(name: string): ts.ImportSpecifier | undefined {
    return this.names
      .get(name)
      ?.map(({ parent }) => parent)
      .filter(ts.isImportSpecifier)
      .find((specifier) => specifier.name.text === name);
  }

  lineOf(node: ts.Node): number {
    return this.tree.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  }

  needsHands(node: ts.Node, reason: string): NeedsHands {
    return new NeedsHands(reason, this.file, this.lineOf(node));
  }

  lineStart(position: number): number {
    return position === 0 ? 0 : this.text.lastIndexOf('\n', position - 1) + 1;
  }

  indentAt(position: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.lineStart(position), position))?.[0] ?? '';
  }

  startsLine(position: number): boolean {
    return /^\s*$/.test(this.text.slice(this.lineStart(position), position));
  }

  /** The start of the next line, if no more than a comment follows `position` on its own. */
  nextLine(position: number): number | undefined {
    const rest = /[ \t]*(\/\*(?:(?!\*\/).)*\*\/[ \t]*)*(\/\/.*)?(\r?\n|$)/y;
    rest.lastIndex = position;
    return rest.test(this.text) ? rest.lastIndex : undefined;
  }

  /** Deletes a range. If it has its lines to itself they go too, with the comment that ends the last. */
  deletion(start: number, end: number): Splice {
    const next = this.startsLine(start) ? this.nextLine(end) : undefined;
    if (next === undefined) return { start, end: end + this.text.slice(end).search(/[^ \t]|$/), text: '' };
    const first = this.lineStart(start);
    const isParagraph = /\n\r?\n$/.test(this.text.slice(Math.max(0, first - 3), first));
    const blank = isParagraph ? (/^\r?\n/.exec(this.text.slice(next, next + 2))?.[0].length ?? 0) : 0;
    return { start: first, end: next + blank, text: '' };
  }
}
