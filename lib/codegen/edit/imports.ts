import ts from 'typescript';
import { compareText } from '../../model/estate';
import { groupBy } from '../../model/group-by';
import { quoted } from '../expression';
import { itemBefore, listSplices } from './lists';
import { descendants, Source, spliced, type Splice } from './source';

/** A name, and the module to import it from. */
export interface Import {
  readonly name: string;
  readonly from: string;
}

export function moduleOf({ moduleSpecifier }: ts.ImportDeclaration | ts.ExportDeclaration): string {
  return moduleSpecifier && ts.isStringLiteral(moduleSpecifier) ? moduleSpecifier.text : '';
}

function namedImportsOf({ importClause }: ts.ImportDeclaration): ts.NamedImports | undefined {
  const bindings = importClause?.namedBindings;
  return bindings && ts.isNamedImports(bindings) ? bindings : undefined;
}

/** Puts each name before the first that sorts after it. */
function addTo(source: Source, list: ts.NamedImports, names: readonly string[]): Splice[] {
  const nextTo = (name: string): ts.Node | undefined => list.elements.find((item) => item.name.text > name);
  const inserted = names.flatMap((name): Splice[] => {
    const start = nextTo(name)?.getStart();
    if (start === undefined) return [];
    return [{ start, end: start, text: itemBefore(source, start, name) }];
  });
  const appended = names.filter((name) => !nextTo(name));
  return [...inserted, ...listSplices(source, list, new Set(), appended)];
}

function withImports(source: Source, imports: readonly Import[]): Source {
  const missing = imports.filter(({ name }) => !source.importOf(name) && source.usesOf(name).length > 0);
  const sorted = missing.sort((a, b) => compareText(a.from, b.from));
  const splices = [...groupBy(sorted, ({ from }) => from)].flatMap(([from, wanted]): Splice[] => {
    const names = [...new Set(wanted.map(({ name }) => name))].sort();
    const existing = source.imports.find(
      (one) => moduleOf(one) === from && !one.importClause?.isTypeOnly && namedImportsOf(one),
    );
    const list = existing && namedImportsOf(existing);
    if (list) return addTo(source, list, names);
    // Packages come before the project's own files.
    const rank = (module: string): string => `${Number(module.startsWith('.'))} ${module}`;
    const before = source.imports.findLast((one) => rank(moduleOf(one)) <= rank(from));
    const first = source.imports[0]?.getStart() ?? 0;
    const at = before ? (source.nextLine(before.end) ?? before.end) : first;
    const text = `import { ${names.join(', ')} } from ${quoted(from, source.quote)};${source.newline}`;
    return [{ start: at, end: at, text, order: Number(from.startsWith('.')) }];
  });
  return new Source(source.file, spliced(source.text, splices), source.quote);
}

/** Takes the names away from constructs that nothing refers to any more. The constructs themselves stay. */
function withoutUnusedConstants(source: Source, isOrphan: (name: string) => boolean): Source {
  const splices = descendants(source.tree, ts.isVariableStatement).flatMap((statement): Splice[] => {
    const [{ name, initializer }, ...others] = statement.declarationList.declarations;
    if (statement.modifiers || others.length > 0 || !ts.isIdentifier(name) || !isOrphan(name.text)) return [];
    if (!initializer || !ts.isCallOrNewExpression(initializer)) return [];
    return /^Machine\.of$|\.(fromKey|machine)$/.test(initializer.expression.getText())
      ? [source.deletion(statement.getStart(), statement.end)]
      : [{ start: statement.getStart(), end: initializer.getStart(), text: '' }];
  });
  return splices.length > 0 ? new Source(source.file, spliced(source.text, splices)) : source;
}

function withoutUnusedImports(source: Source, isOrphan: (name: string) => boolean): string {
  const splices = source.imports.flatMap((declaration): Splice[] => {
    const list = namedImportsOf(declaration);
    const unused = list?.elements.filter(({ name }) => isOrphan(name.text)) ?? [];
    if (!list || unused.length === 0) return [];
    return unused.length === list.elements.length && !declaration.importClause?.name
      ? [source.deletion(declaration.getStart(), declaration.end)]
      : listSplices(source, list, new Set(unused), []);
  });
  return spliced(source.text, splices);
}

/** An edited text with the imports that it now needs, and without the names that the edit left unused. */
export function tidied(original: Source, text: string, imports: readonly Import[]): string {
  const orphansOf =
    (source: Source) =>
    (name: string): boolean =>
      (original.usesOf(name).length > 0 || !original.names.has(name)) && source.usesOf(name).length === 0;
  const imported = withImports(new Source(original.file, text, original.quote), imports);
  const named = withoutUnusedConstants(imported, orphansOf(imported));
  const result = withoutUnusedImports(named, orphansOf(named));
  // Other files still import one that has lost its last object.
  const isEmptied = ts.isExternalModule(original.tree) && !/\b(import|export)\b/.test(result);
  return isEmptied
    ? `${result.trimEnd()}${result.trim() && original.newline}export {};${original.newline}`
    : result;
}
