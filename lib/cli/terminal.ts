import { createInterface } from 'node:readline';
import { createSpinner, type Spinner } from 'nanospinner';
import { UserError } from '../model/problem';
import { printable, printableDocument, renderLine, type Line } from './text';

type Output = NodeJS.WritableStream & { readonly isTTY?: boolean; readonly columns?: number };

/** All that a command takes from the process, so that a test can supply its own. */
export interface Host {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly stdin: NodeJS.ReadableStream & { readonly isTTY?: boolean };
  readonly stdout: Output;
  readonly stderr: Output;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
}

/** A command's only way to the user. Results go to standard output, and everything else to standard error. */
export class Terminal {
  private spinner?: Spinner;

  constructor(
    private readonly host: Host,
    /** Under `--json`, standard output holds one JSON value and nothing else. */
    readonly wantsJson: boolean,
  ) {}

  /** Prints lines of the result for a person. Under `--json` it prints nothing. */
  print(lines: readonly Line[]): void {
    if (!this.wantsJson) this.lines(this.host.stdout, lines);
  }

  /** Prints lines beside the result, such as warnings, under `--json` too. */
  note(lines: readonly Line[]): void {
    this.lines(this.host.stderr, lines);
  }

  /** Prints a document, such as Markdown or YAML, as the result. */
  document(text: string): void {
    this.write(this.host.stdout, printableDocument(text));
  }

  json(value: unknown): void {
    this.document(`${JSON.stringify(value, undefined, 2)}\n`);
  }

  /** Says what is going on, on a terminal only. The next output wipes it. */
  readonly progress = (text: string): void => {
    const { stdout, stderr, env } = this.host;
    if (!stdout.isTTY || !stderr.isTTY || env.TERM === 'dumb' || 'CI' in env) return;
    // A terminal that nobody has sized has no columns, and the spinner would erase lines for ever.
    if (stderr.columns === 0) return;
    // `start` would exit the process on Ctrl-C, before OpenTofu has unlocked its state; `loop` does not.
    if (this.spinner) this.spinner.update(printable(text)).render();
    else this.spinner = createSpinner(printable(text), { stream: stderr as NodeJS.WriteStream }).loop();
  };

  endProgress(): void {
    this.spinner?.stop();
    this.spinner = undefined;
  }

  /** Returns only if the user agrees: by `--yes`, or by answering on a terminal. */
  async confirm(question: string, yes: boolean | undefined): Promise<void> {
    if (yes) return;
    const { stdin: input, stderr: output } = this.host;
    if (!input.isTTY) {
      throw new UserError({ message: 'there is no terminal to ask on', remedy: 'pass --yes to go ahead' });
    }
    this.endProgress();
    const reader = createInterface({ input, output, terminal: false });
    const answer = await new Promise<string>((resolve) => {
      reader.once('close', () => resolve(''));
      reader.question(`${printable(question)} Type yes to go ahead: `, resolve);
    });
    reader.close();
    if (!/^y(es)?$/i.test(answer.trim())) {
      throw new UserError({ message: 'the answer was not yes', remedy: 'nothing was changed' });
    }
  }

  private lines(stream: Output, lines: readonly Line[]): void {
    const { NO_COLOR, TERM } = this.host.env;
    const coloured = stream.isTTY === true && !NO_COLOR && TERM !== 'dumb';
    this.write(stream, lines.map((line) => `${renderLine(line, coloured)}\n`).join(''));
  }

  private write(stream: Output, text: string): void {
    this.endProgress();
    stream.write(text);
  }
}
