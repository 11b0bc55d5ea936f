import {
  concat,
  distinctUntilChanged,
  from,
  identity,
  ignoreElements,
  map,
  merge,
  NEVER,
  type Observable,
  of,
  Subject,
  takeUntil,
  timer,
} from 'rxjs';
import { ownEnvironment } from '../../drivers/pty/own-environment.js';
import { requirePtys } from '../../drivers/pty/platform.js';
import type { Pty, PtyExit, PtyOptions } from '../../drivers/pty/pty-process.js';
import { spawnPty } from '../../drivers/pty/spawn-pty.js';
import { checkedSize } from '../../drivers/size.js';
import { checkDuration } from '../../operators/check-duration.js';
import { emulate } from '../../operators/emulate/emulate.js';
import type { TextMatch } from '../../operators/emulate/find-text.js';
import type { EmulateOptions } from '../../operators/emulate/options.js';
import type { Screen } from '../../operators/emulate/screen.js';
import type { TerminalInput } from '../../operators/guard/messages.js';
import { settled } from '../../operators/settled.js';
import { encodePaste, type Key, keyNamed, keysOf } from '../input/keys.js';
import { encodeMouse, type MouseAction, type MouseOptions, type Point, pathBetween } from '../input/mouse.js';
import { LiveScreen } from '../live-screen.js';
import { type SnapshotOptions, toSnapshot } from '../pictures/snapshot.js';
import { record } from '../recordings/record.js';
import { describe, readScreens, type ScreenWaitOptions, screensOf, within } from './wait-for-screen.js';

export interface TerminalOptions extends PtyOptions, EmulateOptions {
  /** For every wait that does not give its own. The default is 10,000. */
  readonly timeoutMs?: number;
  /** Writes an asciicast of the run to this file. */
  readonly record?: string;
}

/** A program that has printed nothing yet is more likely starting than idle. */
const FIRST_OUTPUT_MS = 1000;

/** A program in a terminal, for a test to type into and to look at. Input after its exit is ignored. */
export class Terminal implements AsyncDisposable {
  /** Resolves when the program has exited and all its output is on the screen. */
  readonly exited: Promise<PtyExit>;
  readonly #pty: Pty;
  readonly #screen: LiveScreen;
  readonly #input = new Subject<TerminalInput>();
  readonly #timeoutMs: number;
  #hasPrinted = false;
  #recordingFailure: unknown;

  static async launch(file: string, args: readonly string[] = [], options: TerminalOptions = {}): Promise<Terminal> {
    requirePtys();
    return new Terminal(file, args, options);
  }

  private constructor(file: string, args: readonly string[], options: TerminalOptions) {
    checkDuration('timeoutMs', options.timeoutMs);
    this.#timeoutMs = options.timeoutMs ?? 10_000;
    this.#screen = new LiveScreen(emulate(options), () => this.#pty);
    this.#input.subscribe((input) => this.#screen.push(input));
    this.#input.pipe(options.record === undefined ? identity : record(options.record, options)).subscribe({
      error: (error) => {
        this.#recordingFailure = error;
      },
    });
    try {
      if (this.#recordingFailure) throw this.#recordingFailure;
      this.#pty = spawnPty(file, args, { ...options, env: ownEnvironment(options.env) });
    } catch (error) {
      this.#finish();
      throw error;
    }
    this.#pty.data$.subscribe((bytes) => {
      this.#hasPrinted = true;
      this.#input.next(bytes);
    });
    this.exited = this.#pty.exited.finally(() => this.#finish());
  }

  get pid(): number {
    return this.#pty.pid;
  }

  /** During a synchronised update, the last whole frame. After the exit, the final screen. */
  get screen(): Screen {
    return this.#screen.look({ partial: false });
  }

  /** The screen as it is, then every frame of synchronised output, and a sample every 16 ms of any other output. */
  get frames$(): Observable<Screen> {
    return screensOf(this.#screen).pipe(distinctUntilChanged());
  }

  snapshot(options?: SnapshotOptions): string {
    return toSnapshot(this.screen, options);
  }

  waitForText(target: string | RegExp, options?: ScreenWaitOptions): Promise<TextMatch> {
    return this.#read(describe(target), (screen) => screen.find(target), options);
  }

  waitForNoText(target: string | RegExp, options?: ScreenWaitOptions): Promise<Screen> {
    return this.#read(`${describe(target)} to go`, (screen) => (screen.find(target) ? undefined : screen), options);
  }

  /** Resolves with the first screen for which `predicate` is truthy. */
  waitFor(
    predicate: (screen: Screen) => unknown,
    options: ScreenWaitOptions & { readonly description?: string } = {},
  ): Promise<Screen> {
    const wanted = options.description ?? `a screen for which ${predicate}`;
    const read = (screen: Screen): Screen | undefined => {
      const holds = predicate(screen);
      if (holds instanceof Promise)
        throw new TypeError('The predicate gave a promise, which is always truthy. Make it synchronous.');
      return holds ? screen : undefined;
    };
    return this.#read(wanted, read, options);
  }

  /** Resolves when the screen has not changed for `quietMs` (100 by default), or the program has exited. */
  async waitForIdle({
    quietMs = 100,
    ...options
  }: ScreenWaitOptions & { readonly quietMs?: number } = {}): Promise<Screen> {
    const start$ = this.#hasPrinted ? of() : timer(FIRST_OUTPUT_MS).pipe(takeUntil(this.#input), ignoreElements());
    const idle$ = concat(start$, screensOf(this.#screen), NEVER).pipe(settled(quietMs, (a, b) => a.looksLike(b)));
    const final$ = from(this.exited).pipe(map(() => this.screen));
    return this.#within(merge(idle$, final$), `the screen to stay the same for ${quietMs} ms`, options);
  }

  waitForExit(options?: ScreenWaitOptions): Promise<PtyExit> {
    return this.#within(from(this.exited), 'the program to exit', options);
  }

  /** Types text key by key. A line end in it is the Enter key. */
  async type(text: string): Promise<void> {
    await this.#screen.send(keysOf(text));
  }

  /** Presses keys or chords in turn, such as `Enter`, `ArrowLeft`, `F5`, `Ctrl+C` or `Shift+Tab`. */
  async press(...keys: string[]): Promise<void> {
    await this.#screen.send(keys.map(keyNamed));
  }

  async paste(text: string): Promise<void> {
    await this.#send([(modes) => encodePaste(text, modes)]);
  }

  /** Sends bytes as they are. */
  async write(data: string | Uint8Array): Promise<void> {
    this.#pty.write(data);
  }

  async click(x: number, y: number, options: MouseOptions = {}): Promise<void> {
    await this.#mouse(options, ['press', { x, y }], ['release', { x, y }]);
  }

  /** Waits for the text, and clicks on its first cell. */
  async clickText(target: string | RegExp, options: MouseOptions & ScreenWaitOptions = {}): Promise<void> {
    const { x, y } = await this.waitForText(target, options);
    await this.click(x, y, options);
  }

  async drag(start: Point, end: Point, options: MouseOptions = {}): Promise<void> {
    for (const { x, y } of [start, end]) this.screen.cell(x, y);
    const moves = pathBetween(start, end).map((point) => ['drag', point] as const);
    await this.#mouse(options, ['press', start], ...moves, ['release', end]);
  }

  async hover(x: number, y: number): Promise<void> {
    await this.#mouse({}, ['move', { x, y }]);
  }

  /** Turns the wheel by a number of notches: down if it is positive, and up if it is negative. */
  async wheel(x: number, y: number, notches: number, options: MouseOptions = {}): Promise<void> {
    const action = notches < 0 ? 'wheel-up' : 'wheel-down';
    await this.#mouse(options, ...Array.from({ length: Math.abs(notches) }, () => [action, { x, y }] as const));
  }

  async resize(cols: number, rows: number): Promise<void> {
    const size = checkedSize({ cols, rows });
    this.#pty.drain();
    this.#input.next({ type: 'resize', ...size });
    this.#pty.resize(cols, rows);
  }

  kill(signal?: NodeJS.Signals): void {
    this.#pty.kill(signal);
  }

  /** Ends the program and all else on its terminal. Throws if the recording could not be written to its end. */
  async close(): Promise<void> {
    await this.#pty.close();
    await this.exited;
    if (this.#recordingFailure) throw this.#recordingFailure;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #mouse(options: MouseOptions, ...actions: (readonly [MouseAction, Point])[]): Promise<void> {
    // Throws for a point that is off the screen.
    for (const [, { x, y }] of actions) this.screen.cell(x, y);
    return this.#send(
      actions.map(
        ([action, point]) =>
          (modes) =>
            encodeMouse(action, point, options, modes),
      ),
    );
  }

  /** A trial run throws for bad input before any of it is sent. */
  #send(keys: Exclude<Key, string>[]): Promise<void> {
    const { modes } = this.#screen.barrier();
    for (const key of keys) key(modes);
    return this.#screen.send(keys);
  }

  #read<T>(wanted: string, read: (screen: Screen) => T, options?: ScreenWaitOptions): Promise<NonNullable<T>> {
    return this.#within(readScreens(this.#screen, this.exited, wanted, read), wanted, options);
  }

  #within<T>(
    source: Observable<T>,
    wanted: string,
    { timeoutMs = this.#timeoutMs, signal }: ScreenWaitOptions = {},
  ): Promise<T> {
    return within(source, this.#screen, wanted, { timeoutMs, signal });
  }

  #finish(): void {
    this.#input.complete();
    this.#screen.close();
  }
}
