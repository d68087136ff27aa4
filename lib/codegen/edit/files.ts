import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import ts from 'typescript';
import type { CallSite } from '../../model/stack-record';
import { moduleOf } from './imports';
import { NeedsHands, Source } from './source';

const EXTENSIONS = ['.ts', '.mts', '.cts'];

/** The TypeScript files of a project, each read once. */
export class Files {
  private readonly dir: string;
  private readonly sources = new Map<string, Source | undefined>();
  private everyFile?: readonly Source[];

  constructor(dir: string) {
    this.dir = realpathSync(dir);
  }

  /** A file of the project, unless it is missing or is not TypeScript in UTF-8. */
  get(file: string): Source | undefined {
    if (this.sources.has(file)) return this.sources.get(file);
    const path = join(this.dir, file);
    const bytes =
      EXTENSIONS.includes(posix.extname(file)) && existsSync(path) ? readFileSync(path) : undefined;
    const text = bytes?.toString();
    this.sources.set(
      file,
      text !== undefined && bytes?.equals(Buffer.from(text)) ? new Source(file, text) : undefined,
    );
    return this.sources.get(file);
  }

  /** The file, or an empty one if there is none yet. */
  getOrStart(file: string, quote: string): Source | undefined {
    if (!this.get(file) && !existsSync(join(this.dir, file)))
      this.sources.set(file, new Source(file, '', quote));
    return this.get(file);
  }

  nameOf(site: CallSite): string {
    return relative(this.dir, site.file);
  }

  at(site: CallSite): Source {
    const file = this.nameOf(site);
    if (file.startsWith('../')) {
      throw new NeedsHands('it is declared outside the project', file, site.line);
    }
    const source = this.get(file);
    if (!source) throw new NeedsHands('it is not declared in a TypeScript file in UTF-8', file, site.line);
    return source;
  }

  /** The files that import a name from another file of the project. */
  importersOf(name: string): Source[] {
    const skipped = ['**/node_modules', '**/cdktf.out', '**/*.d.ts'];
    this.everyFile ??= ts.sys
      .readDirectory(this.dir, EXTENSIONS, skipped, ['**/*'])
      .flatMap((path) => this.get(relative(this.dir, path)) ?? []);
    return this.everyFile.filter((source) => source.text.includes(name) && source.importOf(name));
  }

  /** Whether running `from` runs `to`. */
  runs(from: Source, to: Source): boolean {
    const reached = new Set([from]);
    for (const source of reached) {
      for (const statement of source.tree.statements) {
        const isLink = ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement);
        const target = isLink ? this.resolve(source, moduleOf(statement)) : undefined;
        if (target) reached.add(target);
      }
    }
    return reached.has(to);
  }

  private resolve(from: Source, module: string): Source | undefined {
    if (!module.startsWith('.')) return undefined;
    const path = posix.join(posix.dirname(from.file), module).replace(/\.[cm]?[jt]s$/, '');
    return [...EXTENSIONS, '/index.ts'].map((ending) => this.get(path + ending)).find(Boolean);
  }
}
