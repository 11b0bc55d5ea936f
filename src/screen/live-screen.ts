import {
  concat,
  defer,
  distinctUntilChanged,
  map,
  merge,
  Observable,
  type OperatorFunction,
  of,
  Subject,
  share,
} from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import { EngineError, messageOf } from '../../drivers/errors.js';
import type { PacedKey } from '../../drivers/pty/key-pacer.js';
import type { Program } from '../../drivers/pty/program.js';
import type { Size } from '../../drivers/size.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { TerminalEvent } from '../../operators/screen/terminal-event.js';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { samples } from '../../operators/time/samples.js';
import { type Key, mayPassForPaste } from './input/keys.js';

/** A program that asks questions and never reads the answers gets no more than this queued. */
const MAX_UNREAD_REPLY_BYTES = 1024 * 1024;
const SAMPLE_MS = 16;
const SAMPLES_AFTER_KEY = 4;

/** What waits and locators need of a screen. A shell's screen changes when a command moves to the background. */
export type ScreenView = Pick<LiveScreen, 'screens$' | 'look' | 'catchUp' | 'barrier' | 'send' | 'sinceInput'>;

/**
 * The one subscription to `emulate()` of a shell, a terminal or a protocol session. It answers the program's queries.
 * If the emulator fails, that is a process warning at once, and an `EngineError` for whoever looks or waits.
 */
export class LiveScreen {
  readonly events$: Observable<TerminalEvent>;
  /** Every synchronised update, and samples of all other output. Frames are made only while it has a subscriber. */
  readonly frames$: Observable<Screen>;
  /** How often the program has rung the bell. */
  bells = 0;
  /** The last text that the program has copied. */
  clipboard: string | undefined;
  /** Emits whenever a key is about to be sent. */
  readonly keyTurns$ = new Subject<void>();
  private readonly input = new Subject<TerminalInput>();
  private readonly changes = new Subject<'change'>();
  private isAnswering = true;
  private latest: Screen | undefined;
  private failure: EngineError | undefined;
  private beforeInput: Screen | undefined;
  private lastEventAt = performance.now();

  /** Throws if the engine that was asked for is missing. `program` gives what runs on it now. */
  constructor(
    terminal: OperatorFunction<TerminalInput, TerminalEvent>,
    private readonly program: () => Program | undefined,
  ) {
    const events = new Subject<TerminalEvent>();
    const frames = new Subject<Screen>();
    this.events$ = events.asObservable();
    let report = (cause: unknown): void => {
      setUpFailure = cause;
    };
    let setUpFailure: unknown;
    this.input.pipe(terminal).subscribe({
      next: (event) => {
        if (event.type === 'reply' && this.isAnswering) this.reply(event.bytes);
        if (event.type === 'bell') this.bells++;
        if (event.type === 'clipboard') this.clipboard = event.text;
        if (event.type === 'frame') {
          this.latest = event.screen;
          frames.next(event.screen);
        }
        events.next(event);
      },
      error: (cause) => report(cause),
      complete: () => {
        frames.complete();
        events.complete();
      },
    });
    if (!setUpFailure) this.input.next({ type: 'frame' });
    if (setUpFailure) throw setUpFailure;
    // Every look would otherwise give an old screen.
    if (!this.latest) throw new TypeError('The emulator must answer each request for a frame at once, but it did not.');
    report = (cause) => {
      const message = `The emulator has failed (${messageOf(cause)}), so this screen is lost. Open another.`;
      this.failure = new EngineError(message, { cause });
      process.emitWarning(message, 'PtyrxWarning');
      frames.error(this.failure);
      events.complete();
    };

    this.frames$ = new Observable<Screen>((subscriber) => {
      subscriber.add(frames.subscribe(subscriber));
      const samples$ = merge(this.changes, this.keyTurns$.pipe(map(() => 'key' as const))).pipe(
        samples(SAMPLE_MS, SAMPLES_AFTER_KEY),
      );
      subscriber.add(samples$.subscribe(() => this.input.next({ type: 'frame' })));
      this.input.next({ type: 'watch', enabled: true });
      return () => this.input.next({ type: 'watch', enabled: false });
    }).pipe(distinctUntilChanged(), share());
  }

  /** The screen as it is now, and then each time that it changes. */
  get screens$(): Observable<Screen> {
    return concat(
      defer(() => of(this.look({ partial: false }))),
      this.frames$,
    );
  }

  /** The screen just before the last input, if there has been one, and how long ago the last input or output was. */
  get sinceInput(): { readonly before: Screen | undefined; readonly quietMs: number } {
    return { before: this.beforeInput, quietMs: performance.now() - this.lastEventAt };
  }

  /** Call just before the program gets an input. Gives the screen with all that it wrote until then. */
  noteInput(): Screen {
    this.beforeInput = this.barrier();
    this.lastEventAt = performance.now();
    return this.beforeInput;
  }

  push(input: TerminalInput): void {
    this.lastEventAt = performance.now();
    this.input.next(input);
    this.changes.next('change');
  }

  /** For bytes that were not written to the terminal, so that nobody waits for the answer to a query in them. */
  pushUnanswered(bytes: Uint8Array): void {
    this.isAnswering = false;
    this.push(bytes);
    this.isAnswering = true;
  }

  /** After `close()`, the last frame. */
  look({ partial }: { partial: boolean }): Screen {
    this.input.next({ type: 'frame', partial });
    if (this.failure) throw this.failure;
    return this.latest as Screen;
  }

  /** For an error's message. It never throws, and gives nothing if the emulator has failed. */
  lastLook(): Screen | undefined {
    return attempt(() => this.look({ partial: true }));
  }

  /** Draws all that the program has written so far. */
  catchUp(): void {
    this.program()?.drain();
  }

  /** All that the program wrote before now is on this screen. */
  barrier(): Screen {
    this.catchUp();
    return this.look({ partial: true });
  }

  /** What the program has written so far is drawn at the old size. */
  resize(size: Size): void {
    this.catchUp();
    this.push({ type: 'resize', ...size });
    this.program()?.resize(size.cols, size.rows);
  }

  /**
   * Each key is encoded when its turn comes. One that the modes cannot express by then is left out. `onSent` gets the
   * screen from just before the first key, once that has gone and before any answer to it is read.
   */
  async send(keys: readonly Key[], onSent?: (before: Screen) => void): Promise<void> {
    let before: Screen | undefined;
    const tell = (): void => {
      if (before) onSent?.(before);
      before = undefined;
    };
    const paced = keys.map((key, index): PacedKey => {
      // The pacer calls it again for as long as it holds the key.
      const encode = (): string | Uint8Array => {
        if (index > 0) tell();
        const bytes = this.encode(key);
        if (index === 0) before = this.beforeInput;
        return bytes;
      };
      return Object.assign(encode, {
        standsAlone: typeof key !== 'string' && key.standsAlone,
        delayMs: typeof key === 'string' ? 0 : key.delayMs,
        mayPassForPaste: (bytes: string) => mayPassForPaste(bytes, (this.latest as Screen).modes),
      });
    });
    await this.program()?.writeKeys(paced);
    tell();
  }

  close(): void {
    this.lastLook();
    this.input.complete();
  }

  /** Output is read first even for plain text, since it may hold a query whose reply must come before this key. */
  private encode(key: Key): string | Uint8Array {
    this.keyTurns$.next();
    if (typeof key !== 'string') return attempt(() => key(this.noteInput().modes)) ?? '';
    this.catchUp();
    return key;
  }

  private reply(bytes: Uint8Array): void {
    const program = this.program();
    if (program && program.queuedBytes < MAX_UNREAD_REPLY_BYTES) program.writeReply(bytes);
  }
}
