import type { Options } from 'prettier';
import { inNaturalOrder, type Estate } from '../model/estate';
import type { Entry } from '../model/entry';
import { groupBy } from '../model/group-by';
import { KIND_NAMES, type KindName } from '../model/kind';
import { childKinds, KINDS } from '../model/kinds';
import { quoted, type Names } from './expression';
import { PRETTIER_WIDTH } from './format';
import { fileFor, followsParent, LIBRARY, specifierOf, STACK_FILE } from './layout';
import { ConstructIds, identifier, nameFor, UniqueNames } from './naming';
import { byKey, declaration, groupDeclaration, isExported, type Place } from './statements';

interface Statement {
  readonly module: Module;
  readonly call: string;
  /** It is written when something refers to the statement, or when that is exported. */
  constant?: string;
  isExported: boolean;
  readonly startsParagraph: boolean;
}

/** One file of `lib/`. */
class Module {
  readonly statements: Statement[] = [];
  private readonly imports = new Map<string, Set<string>>();

  constructor(readonly file: string) {}

  import(name: string, from: string): string {
    const specifier = from === LIBRARY ? from : specifierOf(this.file, from);
    if (from !== this.file) this.imports.set(specifier, (this.imports.get(specifier) ?? new Set()).add(name));
    return name;
  }

  toString(): string {
    const specifiers = [...this.imports.keys()].sort((a, b) =>
      a === LIBRARY || (b !== LIBRARY && a < b) ? -1 : 1,
    );
    const imports = specifiers.map((specifier) => {
      const names = [...(this.imports.get(specifier) ?? [])].sort();
      return `import { ${names.join(', ')} } from ${quoted(specifier)};`;
    });
    const statements = this.statements.map(({ call, constant, isExported, startsParagraph }, index) => {
      const declared = constant === undefined ? '' : `${isExported ? 'export ' : ''}const ${constant} = `;
      return `${startsParagraph || index === 0 ? '\n' : ''}${declared}${call};`;
    });
    return `${[...imports, ...statements].join('\n')}\n`;
  }
}

/** Writes each object after those that it refers to. */
class Writer {
  readonly modules = new Map<string, Module>();
  private readonly written = new Map<string, Statement>();
  private readonly constants = new UniqueNames([]);
  private readonly ids = new ConstructIds();

  constructor(
    private readonly code: Estate,
    private readonly style: Options,
  ) {}

  writeKind(kind: KindName): void {
    let startsParagraph = true;
    for (const entry of inNaturalOrder(this.code.all(kind))) {
      const nested = this.nestedIn(entry);
      this.write(entry, startsParagraph || nested.length > 0);
      for (const child of nested) this.write(child);
      startsParagraph = nested.length > 0;
    }
  }

  /** Writes what is nested in an object that MAAS makes by itself, and that the code so leaves out. */
  writeOrphans(kind: KindName): void {
    const orphans = this.code.all(kind).filter(({ key }) => !this.written.has(`${kind} ${key}`));
    inNaturalOrder(orphans).forEach((entry, index) => this.write(entry, index === 0));
  }

  writeGroups(): void {
    const groups = groupBy(inNaturalOrder(this.code.all('machine')), ({ attrs }) => attrs.group);
    for (const { key } of inNaturalOrder([...groups.keys()].map((name) => ({ key: name })))) {
      const machines = groups.get(key) ?? [];
      const module = this.moduleOf(fileFor('machine', key));
      const call = groupDeclaration(machines, this.placeIn(module));
      const constant = this.constants.take(identifier(key, 'machines'));
      this.add(`group ${key}`, { module, call, constant, isExported: true, startsParagraph: true });
      for (const machine of machines) {
        const parts = this.nestedIn(machine);
        if (parts.length === 0) continue;
        const handle = `${module.import('Machine', LIBRARY)}.of(${constant}.machine(${quoted(machine.key)}))`;
        this.add(`machine ${machine.key}`, {
          module,
          call: handle,
          isExported: false,
          startsParagraph: true,
        });
        for (const part of parts) this.write(part);
      }
    }
  }

  private nestedIn(entry: Entry): Entry[] {
    return childKinds(entry.kind)
      .filter(followsParent)
      .flatMap((kind) => inNaturalOrder(this.code.children(kind, entry.key)))
      .flatMap((child) => [child, ...this.nestedIn(child)]);
  }

  private write(entry: Entry, startsParagraph = false): Statement {
    const slot = `${entry.kind} ${entry.key}`;
    const done = this.written.get(slot);
    if (done) return done;
    const module = this.moduleOf(fileFor(entry.kind, this.code.machineOf(entry)?.attrs.group));
    const call = declaration(entry, this.placeIn(module));
    const constant = isExported(entry.kind) ? this.constants.take(nameFor(entry)) : undefined;
    return this.add(slot, { module, call, constant, isExported: constant !== undefined, startsParagraph });
  }

  private add(slot: string, statement: Statement): Statement {
    statement.module.statements.push(statement);
    this.written.set(slot, statement);
    return statement;
  }

  private moduleOf(file: string): Module {
    const module = this.modules.get(file) ?? new Module(file);
    this.modules.set(file, module);
    return module;
  }

  private placeIn(module: Module): Place {
    const constantOf = (statement: Statement, wanted: string): string => {
      statement.constant ??= this.constants.take(wanted);
      statement.isExported ||= statement.module !== module;
      return module.import(statement.constant, statement.module.file);
    };
    const names: Names = {
      library: (name) => module.import(name, LIBRARY),
      object: (kind, key, asParent) => {
        const entry: Entry | undefined = this.code.get(kind, key);
        if (entry?.kind === 'machine' && !asParent) {
          const group = this.written.get(`group ${entry.attrs.group}`);
          if (group) return `${constantOf(group, '')}.machine(${quoted(key)})`;
        }
        if (entry) return constantOf(this.write(entry), nameFor(entry));
        const fabric = kind === 'vlan' && !asParent ? key.replace(/\/0$/, '') : undefined;
        return fabric !== undefined && this.code.get('fabric', fabric)
          ? `${names.object('fabric', fabric)}.untaggedVlan`
          : byKey(kind, key, place);
      },
    };
    const place: Place = {
      names,
      code: this.code,
      ids: this.ids,
      quote: this.style.singleQuote ? "'" : '"',
      width: this.style.printWidth ?? PRETTIER_WIDTH,
      scope: () => module.import('stack', STACK_FILE),
    };
    return place;
  }
}

/** The files that declare the objects of `code`, in the order in which they must run. They are not formatted yet. */
export function topicFiles(code: Estate, style: Options): Map<string, string> {
  const writer = new Writer(code, style);
  for (const kind of KIND_NAMES) {
    if (kind === 'machine') writer.writeGroups();
    else if (KINDS[kind].parent && followsParent(kind)) writer.writeOrphans(kind);
    else writer.writeKind(kind);
  }
  return new Map([...writer.modules].map(([file, module]) => [file, module.toString()]));
}
