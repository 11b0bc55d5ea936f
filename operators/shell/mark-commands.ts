import { type OperatorFunction, Subject } from 'rxjs';
import { isRequest } from '../bytes.js';
import { marks } from '../commands/marks.js';
import { type Stage, stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';

/** What a shell's screen is given, and where its commands start and end. */
export type ShellEvent =
  | { readonly type: 'screen'; readonly input: TerminalInput }
  /** Until the screen is reset, it shows only our own set-up. */
  | { readonly type: 'setting-up' }
  | { readonly type: 'started'; readonly text: string; readonly cwd: string | undefined }
  | { readonly type: 'ended' }
  | { readonly type: 'settled'; readonly exitCode: number | undefined };

/** Stands for a program's own mark. With nothing there, its neighbours could join to form another. */
const STRING_TERMINATOR = Buffer.from('\x1b\\');

/**
 * Makes a stream that is fit to be recorded: marks without a nonce around each command, and no set-up. Whoever reads
 * it cannot tell our marks from a program's, so those are left out. What follows an end waits for the exit code.
 *
 * ```
 * source        -started--a--ended--b--settled--|
 * markCommands  -(E,C)----a------------(D,b)----|
 * ```
 *
 * @example
 * events$.pipe(markCommands(), record('shell.cast', size));
 */
export function markCommands(): OperatorFunction<ShellEvent, TerminalInput> {
  return stage((emit) => new CommandMarker(emit));
}

class CommandMarker implements Stage<ShellEvent> {
  private output: Subject<Uint8Array> | undefined;
  private isSettingUp = false;
  private isInCommand = false;
  private held: TerminalInput[] | undefined;

  constructor(private readonly emit: (input: TerminalInput) => void) {}

  push(event: ShellEvent): void {
    if (event.type === 'screen') this.show(event.input);
    else if (event.type === 'setting-up') this.isSettingUp = true;
    else if (event.type === 'started') this.start(event.text, event.cwd);
    else if (event.type === 'ended') this.held ??= [];
    else this.settle(event.exitCode);
  }

  end(): void {
    this.settle(undefined);
    this.output?.complete();
  }

  private show(input: TerminalInput): void {
    if (isRequest(input) && input.type === 'reset') this.isSettingUp = false;
    if (this.held) this.held.push(input);
    else if (isRequest(input)) this.emit(input);
    else if (!this.isSettingUp) this.print(input);
  }

  private print(bytes: Uint8Array): void {
    if (!this.output) {
      this.output = new Subject();
      this.output
        .pipe(marks())
        .subscribe((event) => this.emit(event.type === 'mark' ? STRING_TERMINATOR : event.bytes));
    }
    this.output.next(bytes);
  }

  private start(text: string, cwd: string | undefined): void {
    this.isInCommand = true;
    this.mark(...(cwd === undefined ? [] : [`P;Cwd=${escapeField(cwd)}`]), `E;${escapeField(text)}`, 'C');
  }

  private settle(exitCode: number | undefined): void {
    const { held = [] } = this;
    this.held = undefined;
    if (this.isInCommand) this.mark(exitCode === undefined ? 'D' : `D;${exitCode}`);
    this.isInCommand = false;
    for (const input of held) this.show(input);
  }

  private mark(...contents: string[]): void {
    // The scanner may still hold the start of a sequence.
    this.output?.complete();
    this.output = undefined;
    this.emit(Buffer.from(contents.map((content) => `\x1b]633;${content}\x07`).join('')));
  }
}

/** Even if each character needs escaping, the mark stays within what `marks()` reads. */
const MAX_FIELD_CHARACTERS = 16_000;

function escapeField(text: string): string {
  const field = text.length > MAX_FIELD_CHARACTERS ? `${text.slice(0, MAX_FIELD_CHARACTERS)}…` : text;
  return field.replace(/[\0- ;\\\x7f]/g, (one) => `\\x${one.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
