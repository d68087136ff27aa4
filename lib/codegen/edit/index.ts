import { isDeepStrictEqual } from 'node:util';
import type { Options } from 'prettier';
import { referencesOf, valueOf, type Entry } from '../../model/entry';
import { Estate } from '../../model/estate';
import { withValue, writtenValue, type FileEdit, type SetEdit } from '../../model/file-edit';
import { groupBy } from '../../model/group-by';
import { KINDS } from '../../model/kinds';
import { overlay } from '../../model/overlay';
import type { ProjectSettings } from '../../model/project';
import { stackProps } from '../app-files';
import { isWantedInCode, recordedPart } from '../divide';
import { format, PRETTIER_WIDTH } from '../format';
import { followsParent } from '../layout';
import { isControlProp } from '../props';
import { Adder } from './add';
import { Groups } from './groups';
import { Program, slotOf, type AppFacts } from './program';
import { removeObject } from './remove';
import { Setter } from './set';
import type { NeedsHands, Source } from './source';
import { Updater } from './update';

export type { AppFacts };

/** An edit that the code needs and that is left to a person. */
export interface HandEdit {
  readonly edit: FileEdit;
  readonly reason: string;
  readonly file?: string;
  readonly line?: number;
}

export interface FileChange {
  /** Relative to the project. */
  readonly file: string;
  /** Absent for a new file. */
  readonly before?: string;
  readonly after: string;
}

/** How an app takes some edits. Nothing has been written. */
export interface ProgramEdit {
  readonly changes: readonly FileChange[];
  /** What the app must declare once the files are changed. */
  readonly intended: Estate;
  /** The edits that the files take, each with the place of its object. */
  readonly made: readonly Omit<HandEdit, 'reason'>[];
  readonly byHand: readonly HandEdit[];
  /** What the recorded file must take once the files are changed. */
  readonly forRecord: readonly FileEdit[];
}

/** Settings of the stack that change with the edits. */
export interface SettingsChange {
  readonly before: ProjectSettings;
  readonly after: ProjectSettings;
}

const subjectOf = (edit: FileEdit): Pick<Entry, 'kind' | 'key'> => (edit.op === 'add' ? edit.entry : edit);

function estateAfter(before: Estate, edits: readonly FileEdit[]): Estate {
  const estate = new Estate(before.entries());
  for (const edit of edits) {
    const entry: Entry | undefined = edit.op === 'add' ? edit.entry : estate.get(edit.kind, edit.key);
    if (!entry) continue;
    if (edit.op === 'remove') for (const { kind, key } of estate.family(entry)) estate.delete(kind, key);
    else estate.set(edit.op === 'set' ? withValue(entry, edit.attribute, edit.value) : entry);
  }
  return estate;
}

/** Whether an object has a value, be it by default. */
function says(entry: Entry, name: string, value: unknown): boolean {
  const held = isControlProp(name) ? entry[name] : valueOf(entry, name);
  return (
    (isControlProp(name) || name in KINDS[entry.kind].fields) &&
    isDeepStrictEqual(held ?? null, value ?? null)
  );
}

/** A file that Prettier left alone before the edit is formatted again. Any other keeps its layout as it is. */
async function finished(
  { file, text }: Source,
  edited: string,
  style: Options | undefined,
): Promise<FileChange> {
  const options: Options = { ...style, endOfLine: 'auto' };
  // Prettier may not parse all that the compiler does, or may refuse the project's settings.
  const formatted = (source: string): Promise<string | undefined> =>
    format(source, options).catch(() => undefined);
  const isFormatted = style !== undefined && (await formatted(text)) === text;
  return { file, before: text || undefined, after: (isFormatted && (await formatted(edited))) || edited };
}

/** Goes through the edits: first what is new, then the props, which may refer to it, and then what is gone. */
class Editing {
  readonly made = new Set<FileEdit>();
  readonly failures = new Map<FileEdit, NeedsHands>();
  private readonly wanted: Estate;
  private readonly groups: Groups;
  private readonly adder: Adder;

  constructor(
    private readonly program: Program,
    private readonly edits: readonly FileEdit[],
  ) {
    const { declared, recorded } = program.facts;
    const wanted = estateAfter(overlay(declared, recorded), edits);
    const inCode = wanted.entries().filter((entry) => isWantedInCode(wanted, entry));
    const referred = new Set(
      inCode.flatMap((entry) => [...referencesOf(entry), wanted.parentOf(entry) ?? []].flat().map(slotOf)),
    );
    this.wanted = wanted;
    this.groups = new Groups(program);
    this.adder = new Adder(program, this.groups, wanted, (entry) => referred.has(slotOf(entry)));
  }

  add(): void {
    const { program, wanted, adder } = this;
    const adds = new Map(
      this.edits.flatMap((edit) => (edit.op === 'add' ? [[slotOf(edit.entry), edit] as const] : [])),
    );
    const isFresh = (entry: Entry): boolean => adds.has(slotOf(entry)) && isWantedInCode(wanted, entry);
    const fresh = wanted.entries().filter(isFresh);
    const isMissing = ({ kind, key }: Entry): boolean => !program.intended.get(kind, key);
    const editOf = (entry: Entry): FileEdit[] => [adds.get(slotOf(entry)) ?? []].flat();
    const machines = groupBy(
      fresh.filter((entry) => entry.kind === 'machine'),
      ({ attrs }) => attrs.group,
    );
    const isFollower = (entry: Entry): boolean => followsParent(entry.kind) && isFresh(entry);

    for (const first of fresh) {
      const group = first.kind === 'machine' ? (machines.get(first.attrs.group) ?? []) : [];
      const arriving = group[0] === first ? group.filter(isMissing) : [];
      if (arriving.length > 0) this.attempt(arriving.flatMap(editOf), () => adder.addMachines(arriving));
      for (const entry of wanted.family(first).filter((part) => part === first || isFollower(part))) {
        const parent = wanted.parentOf(entry);
        // What is nested in an object that is only recorded is only recorded too.
        const isHomeless =
          parent !== undefined && isMissing(parent) && !program.intended.resolve(parent.kind, parent.key);
        if (entry.kind === 'machine' || !isMissing(entry) || isHomeless) continue;
        this.attempt(editOf(entry), () => adder.add(entry));
      }
    }
    for (const entry of fresh.filter((one) => !isMissing(one))) {
      for (const edit of editOf(entry)) this.succeed(edit);
    }
  }

  set(): void {
    const { program, wanted, groups } = this;
    const setter = new Setter(program, groups, this.adder);
    // Only the last edit of an attribute counts, and none of an object that goes.
    const sets = this.edits.filter(
      (edit): edit is SetEdit => edit.op === 'set' && !!wanted.get(edit.kind, edit.key),
    );
    const latest = new Map(sets.map((edit) => [`${edit.attribute} ${slotOf(edit)}`, edit]));
    const values = new Map(
      [...latest.values()].flatMap((edit) => {
        const inCode = setter.codeValueOf(edit);
        return inCode ? [[edit, inCode.value] as const] : [];
      }),
    );

    const groupOf = ({ key }: SetEdit): string => program.intended.get('machine', key)?.attrs.group ?? '';
    const onMachines = [...values.keys()].filter(({ kind }) => kind === 'machine');
    for (const alike of groupBy(onMachines, (edit) => `${edit.attribute} ${groupOf(edit)}`).values()) {
      const [{ attribute }] = alike;
      const group = groups.get(groupOf(alike[0]));
      const changes = new Map(alike.map((edit) => [edit.key, values.get(edit)]));
      program.draft.attempt(() => {
        if (!group || !setter.setOnGroup(group, attribute, changes)) return;
        const heirs = new Set(group.heirsOf(attribute)?.map(({ key }) => key));
        for (const edit of alike) if (heirs.has(edit.key)) this.succeed(edit);
      });
    }
    for (const [edit, value] of values) {
      if (!this.made.has(edit)) this.attempt([edit], () => setter.set(edit, value));
      // The record's id wins, so the code's may stay behind.
      if (edit.attribute === 'id') this.failures.delete(edit);
    }
  }

  /** One object may still be used by another that goes too, so this goes round until no more can go. */
  remove(): void {
    const { intended } = this.program;
    let left = this.edits.filter((edit) => edit.op === 'remove').reverse();
    for (let before = Infinity; left.length < before; left = left.filter((edit) => this.failures.has(edit))) {
      before = left.length;
      for (const edit of left) {
        const entry: Entry | undefined = intended.get(edit.kind, edit.key);
        if (entry) this.attempt([edit], () => removeObject(this.program, entry));
        else this.failures.delete(edit);
      }
    }
  }

  /** The edits as the recorded file must take them: it holds no copy of what the code says, unless it did. */
  forRecord(): FileEdit[] {
    const { intended, facts } = this.program;
    const isNew = ({ kind, key }: Pick<Entry, 'kind' | 'key'>): boolean =>
      !facts.declared.get(kind, key) &&
      !facts.recorded.get(kind, key) &&
      intended.get(kind, key) !== undefined;
    return this.edits.flatMap((edit): FileEdit[] => {
      const { kind, key } = subjectOf(edit);
      const [entry, inCode]: (Entry | undefined)[] = [this.wanted.get(kind, key), intended.get(kind, key)];
      if (edit.op === 'add' && entry && inCode) {
        const placed = inCode.kind === 'machine' ? withValue(entry, 'group', inCode.attrs.group) : entry;
        const rest = recordedPart(placed, inCode);
        return rest ? [{ op: 'add', entry: rest }] : [];
      }
      if (edit.op !== 'set') return [edit];
      if (!entry || isNew(edit)) return [];
      const noted: Entry | undefined = facts.recorded.get(kind, key);
      const isNoted = noted !== undefined && writtenValue(noted, edit.attribute) !== undefined;
      const isSaid = inCode !== undefined && says(inCode, edit.attribute, edit.value);
      return isSaid && !isNoted ? [] : [edit];
    });
  }

  private attempt(edits: readonly FileEdit[], work: () => void): void {
    const failure = this.program.draft.attempt(work);
    for (const edit of edits) {
      if (failure) this.failures.set(edit, failure);
      else this.succeed(edit);
    }
  }

  private succeed(edit: FileEdit): void {
    this.made.add(edit);
    this.failures.delete(edit);
  }
}

/** Works out the changes to an app's files that make it say what the edits say. `style` is its Prettier's. */
export async function editProgram(
  facts: AppFacts,
  edits: readonly FileEdit[],
  style?: Options,
  settings?: SettingsChange,
): Promise<ProgramEdit & { readonly settingsProblem?: NeedsHands }> {
  const program = new Program(facts, style?.printWidth ?? PRETTIER_WIDTH);
  const editing = new Editing(program, edits);
  editing.add();
  editing.set();
  editing.remove();
  const settingsProblem = program.draft.attempt(() => {
    for (const slot of settings ? program.stackSlots : []) {
      const call = program.callOf(slot);
      const [before, after] = [settings?.before, settings?.after].map((each) =>
        stackProps({ scope: each?.scope }),
      );
      new Updater(program, call.source).props(program.propsIn(call) ?? call.node, before, after);
    }
  });

  const placeOf = (edit: FileEdit): { file?: string; line?: number } => {
    const site = facts.sites.get(slotOf(subjectOf(edit)));
    return site ? { file: program.files.nameOf(site), line: site.line } : {};
  };
  const texts = [...program.draft.texts()];
  return {
    changes: await Promise.all(texts.map(([source, text]) => finished(source, text, style))),
    intended: program.intended,
    made: [...editing.made].map((edit) => ({ edit, ...placeOf(edit) })),
    byHand: [...editing.failures].map(([edit, { message, file, line }]) => ({
      edit,
      reason: message,
      file,
      line,
    })),
    forRecord: editing.forRecord(),
    settingsProblem,
  };
}
