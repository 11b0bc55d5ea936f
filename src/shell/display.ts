import { filter, type Observable, pipe, Subject, tap } from 'rxjs';
import type { Program } from '../../drivers/pty/program.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { pickOptions } from '../../operators/options.js';
import { emulate } from '../../operators/screen/emulate.js';
import { EMULATOR_OPTIONS } from '../../operators/screen/emulate-options.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { ShellEvent } from '../../operators/shell/mark-commands.js';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { LiveScreen } from '../screen/live-screen.js';
import { CANCEL, echoOf } from './echo.js';
import type { InputGate } from './input-gate.js';
import type { ShellOptions } from './options.js';

/** Character set, style, link, autowrap and insert mode: what would garble the prompt. The screen's `modes` stay. */
const BEFORE_PROMPT = '\x1b(B\x0f\x1b[m\x1b]8;;\x07\x1b[?7h\x1b[4l';

/**
 * Undoes what a killed program, or a line editor, has left on, and leaves the cursor where it is. A soft reset covers
 * all but the inverse screen, the mouse and synchronised output.
 */
const BEFORE_COMMAND = '\x1b[!p\x1b[?5;1000;1005;1006;1015;2026l';

/** For the cursor's place, and the terminal's attributes. */
const QUERIES = /\x1b\[[?>]?\d*[nc]/g;

const LEAVE_FULL_SCREEN = '\x1b[?1049l';

/** What one terminal shows. The shells that follow each other there, or nest, all draw on it. */
export class Display {
  readonly screen: LiveScreen;
  readonly resizes$ = new Subject<void>();
  size: Size;
  /** Whether the running command has switched to the alternate screen. */
  isFullscreen = false;
  readonly events$ = new Subject<ShellEvent>();
  /** One for each shell that is entered here. Input is for the last. */
  gates: readonly InputGate[] = [];
  private isSettingUp = false;

  /** Throws if the engine is missing. */
  constructor(options: ShellOptions, program: () => Program | undefined) {
    this.size = checkedSize(options);
    const emulation = pipe(
      tap((input: TerminalInput) => this.events$.next({ type: 'screen', input })),
      emulate(pickOptions(options, EMULATOR_OPTIONS)),
    );
    this.screen = new LiveScreen(emulation, program);
    this.screen.events$.subscribe((event) => {
      if (event.type === 'alternate-screen') this.isFullscreen = event.active;
    });
  }

  /** Frames that show our own set-up are left out. */
  get frames$(): Observable<Screen> {
    return this.screen.screens$.pipe(filter(() => !this.isSettingUp));
  }

  /** Calls `send` once its input is known to reach the shell that it is meant for, and never if that is lost. */
  async whenSafe(size: number, send: () => unknown): Promise<void> {
    const gate = this.gates.at(-1);
    // A sign of life that is still unread is from before this input.
    if (gate) this.screen.catchUp();
    await (gate ? gate.pass(size, send) : send());
  }

  /** A new shell process is about to start. It clears the screen when it is set up. */
  startShell(): void {
    this.isFullscreen = false;
    this.isSettingUp = true;
    this.events$.next({ type: 'setting-up' });
  }

  clear(): void {
    this.screen.push({ type: 'reset' });
    this.isSettingUp = false;
  }

  /** What brings the cursor to the start of an empty line, for a shell that takes over at another's prompt. */
  get lineEnd(): Uint8Array {
    return Buffer.from(this.screen.lastLook()?.cursor.x ? '\r\n' : '');
  }

  startPrompt(): void {
    this.screen.push(Buffer.from(CANCEL + BEFORE_PROMPT));
  }

  startCommand(text: string, cwd: string | undefined): void {
    // The last command may have been killed on the alternate screen.
    this.screen.push(Buffer.from((this.isFullscreen ? LEAVE_FULL_SCREEN : '') + BEFORE_COMMAND + echoOf(text)));
    this.events$.next({ type: 'started', text, cwd });
  }

  /** For output that is not to be shown. PowerShell and fish wait for an answer to their queries all the same. */
  answer(bytes: Uint8Array): void {
    for (const [query] of Buffer.from(bytes).toString('latin1').matchAll(QUERIES)) this.screen.push(Buffer.from(query));
  }

  endOutput(): void {
    this.events$.next({ type: 'ended' });
  }

  endCommand(exitCode: number | undefined): void {
    this.events$.next({ type: 'settled', exitCode });
  }

  resize(size: Size): void {
    this.size = size;
    this.screen.resize(size);
    this.resizes$.next();
  }

  close(): void {
    this.screen.close();
  }
}
