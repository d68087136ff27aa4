import { join } from 'node:path';
import ts from 'typescript';
import writeFileAtomic from 'write-file-atomic';

const ROOT = join(__dirname, '..');
export const REFERENCE_FILE = join(ROOT, 'docs', 'constructs-reference.md');

const oneLine = (parts: ts.SymbolDisplayPart[] | undefined): string =>
  ts.displayPartsToString(parts).replace(/\s+/g, ' ').replaceAll('|', '\\|');

const isInternal = (symbol: ts.Symbol): boolean =>
  symbol.getJsDocTags().some(({ name }) => name === 'internal');

function propsTable(checker: ts.TypeChecker, declaration: ts.InterfaceDeclaration): string[] {
  const rows = declaration.members.filter(ts.isPropertySignature).flatMap((member) => {
    const symbol = checker.getSymbolAtLocation(member.name);
    if (!symbol || isInternal(symbol)) return [];
    const tag = symbol.getJsDocTags().find(({ name }) => name === 'default');
    const omitted = member.questionToken ? oneLine(tag?.text).replace(/^- /, '') : '**required**';
    const type = member.type?.getText().replace(/\s+/g, ' ').replaceAll('|', '\\|');
    return [
      `| \`${symbol.name}\` | \`${type}\` | ${omitted} | ${oneLine(symbol.getDocumentationComment(checker))} |`,
    ];
  });
  const bases =
    declaration.heritageClauses?.flatMap(({ types }) => types.map((type) => type.getText())) ?? [];
  return [
    ...(rows.length > 0 ? ['| Prop | Type | Default | Meaning |', '|---|---|---|---|', ...rows, ''] : []),
    ...(bases.length > 0
      ? [`Also takes ${bases.map((base) => `[${base}](#${base.toLowerCase()})`).join(', ')}.`, '']
      : []),
  ];
}

function methodList(checker: ts.TypeChecker, declaration: ts.ClassDeclaration): string[] {
  const items = declaration.members.filter(ts.isMethodDeclaration).flatMap((method) => {
    const symbol = checker.getSymbolAtLocation(method.name);
    const flags = ts.getCombinedModifierFlags(method);
    const isOwn = flags & ts.ModifierFlags.Static || ts.getJSDocCommentsAndTags(method).length > 0;
    if (!symbol || !isOwn || isInternal(symbol) || flags & ts.ModifierFlags.NonPublicAccessibilityModifier)
      return [];
    const owner = flags & ts.ModifierFlags.Static ? `${declaration.name?.text}.` : '.';
    const call = `${owner}${symbol.name}(${method.parameters.map(({ name }) => name.getText()).join(', ')})`;
    return [`- \`${call}\` ${oneLine(symbol.getDocumentationComment(checker))}`.trimEnd()];
  });
  return items.length > 0 ? [...items, ''] : [];
}

/** The reference page, from the declarations and comments of what `lib/index.ts` exports. */
export function constructsReference(): string {
  const entry = join(ROOT, 'lib', 'index.ts');
  const program = ts.createProgram([entry], { module: ts.ModuleKind.Node16, types: [], noLib: true });
  const checker = program.getTypeChecker();
  const index = checker.getSymbolAtLocation(program.getSourceFile(entry) as ts.SourceFile) as ts.Symbol;
  const exported = new Map(
    checker.getExportsOfModule(index).map((alias) => [alias.name, checker.getAliasedSymbol(alias)]),
  );

  const sections = [...exported].flatMap(([name, symbol]) => {
    const declaration = symbol.declarations?.[0];
    if (!declaration || !/lib\/(constructs|handoff)\//.test(declaration.getSourceFile().fileName)) return [];
    const heading = [`## ${name}`, '', oneLine(symbol.getDocumentationComment(checker)), ''];
    if (ts.isEnumDeclaration(declaration)) {
      return [...heading, declaration.members.map((member) => `\`${member.name.getText()}\``).join(', '), ''];
    }
    if (ts.isClassDeclaration(declaration)) {
      const props = exported.get(`${name}Props`)?.declarations?.find(ts.isInterfaceDeclaration);
      return [...heading, ...methodList(checker, declaration), ...(props ? propsTable(checker, props) : [])];
    }
    const isShown = /^I[A-Z]/.test(name) || (name.endsWith('Props') && exported.has(name.slice(0, -5)));
    return ts.isInterfaceDeclaration(declaration) && !isShown
      ? [...heading, ...propsTable(checker, declaration)]
      : [];
  });
  const intro =
    'Generated from the source by `npm run reference`. [Constructs](constructs.md) explains how they fit together.';
  const page = ['# Constructs reference', '', intro, '', ...sections].join('\n').replace(/\n{3,}/g, '\n\n');
  // A class's props are shown under the class.
  return page.replace(/\(#(\w+)props\)/g, '(#$1)');
}

export async function main(): Promise<void> {
  await writeFileAtomic(REFERENCE_FILE, constructsReference());
}
