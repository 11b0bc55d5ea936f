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
import { attempt } from '../../drivers/attempt.js';
import { ownEnvironment } from '../../drivers/pty/own-environment.js';
import { requirePtys } from '../../drivers/pty/platform.js';
import { type PtyExit, type PtyOptions, PtyProcess } from '../../drivers/pty/pty-process.js';
import { checkedSize } from '../../drivers/size.js';
import { INITIAL_MODES } from '../../operators/model/modes.js';
import { pickOptions } from '../../operators/options.js';
import { emulate } from '../../operators/screen/emulate.js';
import type { EmulateOptions } from '../../operators/screen/emulate-options.js';
import { EMULATOR_OPTIONS } from '../../operators/screen/emulate-options.js';
import type { TextMatch } from '../../operators/screen/find-text.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { settled } from '../../operators/time/settled.js';
import type { PngOptions } from '../pictures/raster/png.js';
import { pictureSaver } from '../pictures/screenshot.js';
import { recordTerminal } from '../recordings/record.js';
import { encodeFocus } from '../screen/input/focus.js';
import { encodePaste, keyNamed, keysOf, pressesOf } from '../screen/input/keys.js';
import { encodeMouse, type MouseAction, type MouseOptions, type Point, pathBetween } from '../screen/input/mouse.js';
import { LiveScreen } from '../screen/live-screen.js';
import { Locatable } from '../screen/locators/locator.js';
import { nearMiss } from '../screen/locators/near-miss.js';
import { checkTarget, show } from '../screen/locators/query.js';
import { type MaskOptions, masked } from '../screen/mask.js';
import { SNAPSHOT_OPTIONS, type SnapshotOptions, toSnapshot } from '../screen/snapshot.js';
import { originOf } from '../screen/waits/origin.js';
import { type Acting, register, type StepOptions, Steps } from '../screen/waits/steps.js';
import { describe, type ScreenWaitOptions } from '../screen/waits/wait-for-screen.js';
import { IsolatedHome, type IsolateOptions } from './isolated-home.js';
import { isAtSecretPrompt } from './secrecy.js';
import { checkLaunchOptions, refuseNarrowing, refuseUnknown, warnOfPlaywright } from './unknown-options.js';

export interface TerminalOptions extends PtyOptions, EmulateOptions {
  /** For every wait that does not give its own. The default is 10,000. Matchers take it where it is longer than theirs. */
  readonly timeoutMs?: number;
  /** Gives the program a temporary home, which is also its working folder unless `cwd` is given. `close()` removes it. */
  readonly isolate?: boolean | IsolateOptions;
  /** Writes an asciicast of the run to this file. */
  readonly record?: string;
  /** Writes a trace of the test's steps to this HTML file, at `close()`. */
  readonly trace?: string;
}

export interface TypeOptions {
  /** Keeps the text out of errors and traces, also if the program prints it. */
  readonly secret?: boolean;
}

export interface IdleOptions extends ScreenWaitOptions, MaskOptions {
  /** How long the screen must stay the same. The default is 100. */
  readonly quietMs?: number;
}

export interface ScreenshotOptions extends IdleOptions, PngOptions {}

/** A program that has printed nothing yet is more likely starting than idle. */
const FIRST_OUTPUT_MS = 1000;
const SCREENSHOT_QUIET_MS = 300;

type Method = (...args: never[]) => unknown;
type Work = (acting: Acting) => Promise<void>;

/** A program in a terminal, for a test to type into and to look at. Input after its exit is ignored. */
export class Terminal extends Locatable implements AsyncDisposable {
  /** Resolves when the program has exited and all its output is on the screen. */
  readonly exited: Promise<PtyExit>;
  readonly #pty: PtyProcess;
  readonly #screen: LiveScreen;
  readonly #input = new Subject<TerminalInput>();
  readonly #steps: Steps;
  readonly #tracePath: string | undefined;
  readonly #home: IsolatedHome | undefined;
  #hasPrinted = false;
  #isClosing = false;
  #recordingFailure: unknown;

  static async launch(file: string, args: readonly string[] = [], options: TerminalOptions = {}): Promise<Terminal> {
    requirePtys();
    return new Terminal(file, args, options);
  }

  private constructor(file: string, args: readonly string[], options: TerminalOptions) {
    super();
    checkLaunchOptions(options);
    checkDuration('timeoutMs', options.timeoutMs);
    this.#tracePath = options.trace;
    this.#screen = new LiveScreen(emulate(pickOptions(options, EMULATOR_OPTIONS)), () => this.#pty);
    this.#input.subscribe((input) => this.#screen.push(input));
    const recording =
      options.record === undefined ? identity : recordTerminal(options.record, options, () => this.#isClosing);
    this.#input.pipe(recording).subscribe({
      error: (error) => {
        this.#recordingFailure = error;
      },
    });
    try {
      if (this.#recordingFailure) throw this.#recordingFailure;
      const home = options.isolate ? new IsolatedHome(options.isolate) : undefined;
      this.#home = home;
      const env = ownEnvironment(home?.environment(options.env) ?? options.env);
      const program = home && options.cwd === undefined ? home.locate(file) : file;
      this.#pty = new PtyProcess(program, args, { ...options, cwd: options.cwd ?? home?.path, env });
    } catch (error) {
      this.#finish();
      this.#home?.remove();
      throw error;
    }
    this.exited = this.#pty.exited.finally(() => this.#finish());
    this.#steps = new Steps({
      title: [file, ...args].join(' '),
      screen: () => this.#screen,
      ended$: from(this.exited),
      timeoutMs: options.timeoutMs,
    });
    register(this, this.#steps);
    this.#pty.data$.subscribe((bytes) => {
      this.#hasPrinted = true;
      this.#input.next(bytes);
      this.#steps.secrets.noteOutput(bytes, () => attempt(() => this.screen));
    });
    if (options.trace !== undefined) this.#steps.keepTrace();
  }

  get pid(): number {
    return this.#pty.pid;
  }

  /** With `isolate`, the program's home. */
  get home(): string | undefined {
    return this.#home?.path;
  }

  /** During a synchronised update, the last whole frame. After the exit, the final screen. */
  get screen(): Screen {
    return this.#screen.look({ partial: false });
  }

  /** The screen as it is, then every frame of synchronised output, and a sample every 16 ms of any other output. */
  get frames$(): Observable<Screen> {
    return this.#screen.screens$.pipe(distinctUntilChanged());
  }

  /** The last text that the program has copied, by OSC 52. */
  get clipboard(): string | undefined {
    return this.#screen.clipboard;
  }

  /** How often the program has rung the bell. */
  get bells(): number {
    return this.#screen.bells;
  }

  snapshot(options: SnapshotOptions = {}): string {
    refuseUnknown('snapshot', options, SNAPSHOT_OPTIONS);
    return toSnapshot(this.screen, options);
  }

  /** Waits for a settled screen, and writes it as SVG or PNG, by the path's ending. */
  screenshot(path: string, options: ScreenshotOptions = {}): Promise<void> {
    return this.#wait(this.screenshot, JSON.stringify(path), async () => {
      const save = pictureSaver(path, options);
      await save(masked(await this.#idle({ quietMs: SCREENSHOT_QUIET_MS, ...options }), options.mask));
    });
  }

  waitForText(target: string | RegExp, options?: ScreenWaitOptions): Promise<TextMatch> {
    return this.#wait(this.waitForText, show(target), () => this.#find(target, options));
  }

  waitForNoText(target: string | RegExp, options?: ScreenWaitOptions): Promise<Screen> {
    const read = (screen: Screen): Screen | undefined => (screen.find(target) ? undefined : screen);
    return this.#wait(this.waitForNoText, show(target), () => {
      checkTarget(target);
      refuseNarrowing('waitForNoText', options);
      return this.#steps.read({ ...options, wanted: `${describe(target)} to go`, read });
    });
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
    return this.#wait(this.waitFor, options.description ?? String(predicate), () =>
      this.#steps.read({ ...options, wanted, read }),
    );
  }

  /** Resolves when the screen has not changed for `quietMs` (100 by default), or the program has exited. */
  waitForIdle(options: IdleOptions = {}): Promise<Screen> {
    return this.#wait(this.waitForIdle, '', () => this.#idle(options));
  }

  waitForExit(options?: ScreenWaitOptions): Promise<PtyExit> {
    return this.#wait(this.waitForExit, '', () =>
      this.#steps.within(from(this.exited), { ...options, wanted: 'the program to exit' }),
    );
  }

  /** Types text key by key. A line end in it is the Enter key. */
  type(text: string, options: TypeOptions = {}): Promise<void> {
    return this.#enter(this.type, show(text), text, options, ({ send }) => send(keysOf(text)));
  }

  /** Presses keys or chords in turn, such as `Enter`, `ArrowLeft`, `F5`, `Ctrl+C` or `Shift+Tab`. */
  press(...keys: string[]): Promise<void> {
    const label = keys.map(show).join(', ');
    const bytes = keys.map((key) => attempt(() => keyNamed(key)(INITIAL_MODES)) ?? '').join('');
    const work = ({ send }: Acting): Promise<void> => send(pressesOf(keys));
    const hasText = keys.some((key) => /^(shift\+)?.$/isu.test(key));
    if (hasText) return this.#enter(this.press, label, bytes, {}, work);
    return this.#steps.step({ ...stepOf('input', this.press, label), keys: bytes }, work);
  }

  paste(text: string, options: TypeOptions = {}): Promise<void> {
    return this.#enter(this.paste, show(text), text, options, ({ sendChecked }) =>
      sendChecked([(modes) => encodePaste(text, modes)]),
    );
  }

  /** Sends bytes as they are. */
  write(data: string | Uint8Array, options: TypeOptions = {}): Promise<void> {
    const [label, keys] =
      typeof data === 'string' ? [show(data), data] : [`${data.length} bytes`, String(Buffer.from(data))];
    return this.#enter(this.write, label, keys, options, async ({ noteSent }) => {
      noteSent(this.#screen.noteInput());
      this.#pty.write(data);
    });
  }

  click(x: number, y: number, options: MouseOptions = {}): Promise<void> {
    return this.#act(this.click, `${x}, ${y}`, (acting) =>
      this.#mouse(acting, options, ['press', { x, y }], ['release', { x, y }]),
    );
  }

  dblclick(x: number, y: number, options: MouseOptions = {}): Promise<void> {
    const click = [
      ['press', { x, y }],
      ['release', { x, y }],
    ] as const;
    return this.#act(this.dblclick, `${x}, ${y}`, (acting) => this.#mouse(acting, options, ...click, ...click));
  }

  /** Waits for the text, and clicks on its first cell. */
  clickText(target: string | RegExp, options: MouseOptions & ScreenWaitOptions = {}): Promise<void> {
    return this.#act(this.clickText, show(target), async (acting) => {
      const point = await this.#find(target, options);
      await this.#mouse(acting, options, ['press', point], ['release', point]);
    });
  }

  drag(start: Point, end: Point, options: MouseOptions = {}): Promise<void> {
    return this.#act(this.drag, `(${start.x}, ${start.y}), (${end.x}, ${end.y})`, (acting) => {
      for (const { x, y } of [start, end]) this.screen.cell(x, y);
      const moves = pathBetween(start, end).map((point) => ['drag', point] as const);
      return this.#mouse(acting, options, ['press', start], ...moves, ['release', end]);
    });
  }

  hover(x: number, y: number): Promise<void> {
    return this.#act(this.hover, `${x}, ${y}`, (acting) => this.#mouse(acting, {}, ['move', { x, y }]));
  }

  /** Turns the wheel by a number of notches: down if it is positive, and up if it is negative. */
  wheel(x: number, y: number, notches: number, options: MouseOptions = {}): Promise<void> {
    const action = notches < 0 ? 'wheel-up' : 'wheel-down';
    return this.#act(this.wheel, `${x}, ${y}, ${notches}`, (acting) =>
      this.#mouse(acting, options, ...Array.from({ length: Math.abs(notches) }, () => [action, { x, y }] as const)),
    );
  }

  /** Tells the program that its window has gained the focus, if it has asked to know. */
  focus(): Promise<void> {
    return this.#act(this.focus, '', ({ send }) => send([(modes) => encodeFocus(true, modes)]));
  }

  /** Tells the program that its window has lost the focus, if it has asked to know. */
  blur(): Promise<void> {
    return this.#act(this.blur, '', ({ send }) => send([(modes) => encodeFocus(false, modes)]));
  }

  resize(cols: number, rows: number): Promise<void> {
    return this.#act(this.resize, `${cols}, ${rows}`, async ({ noteSent }) => {
      const size = checkedSize({ cols, rows });
      noteSent(this.#screen.noteInput());
      this.#input.next({ type: 'resize', ...size });
      this.#pty.resize(cols, rows);
    });
  }

  kill(signal?: NodeJS.Signals): void {
    this.#pty.kill(signal);
  }

  /** Ends the program and all else on its terminal. Throws if the recording or the trace could not be written. */
  async close(): Promise<void> {
    this.#screen.catchUp();
    this.#isClosing = true;
    this.#steps.endTrace();
    await this.#pty.close();
    await this.exited;
    this.#home?.remove();
    if (this.#tracePath !== undefined) this.#steps.saveTrace(this.#tracePath);
    if (this.#recordingFailure) throw this.#recordingFailure;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #mouse({ sendChecked }: Acting, options: MouseOptions, ...actions: (readonly [MouseAction, Point])[]): Promise<void> {
    warnOfPlaywright(options);
    // Throws for a point that is off the screen.
    for (const [, { x, y }] of actions) this.screen.cell(x, y);
    return sendChecked(
      actions.map(
        ([action, point]) =>
          (modes) =>
            encodeMouse(action, point, options, modes),
      ),
    );
  }

  #idle({ quietMs = 100, mask, ...options }: IdleOptions): Promise<Screen> {
    const start$ = this.#hasPrinted ? of() : timer(FIRST_OUTPUT_MS).pipe(takeUntil(this.#input), ignoreElements());
    const same = (one: Screen, other: Screen): boolean => masked(one, mask).looksLike(masked(other, mask));
    const idle$ = concat(start$, this.#screen.screens$, NEVER).pipe(settled(quietMs, same));
    const final$ = from(this.exited).pipe(map(() => this.screen));
    return this.#steps.within(merge(idle$, final$), {
      ...options,
      wanted: `the screen to stay the same for ${quietMs} ms`,
      explain: () => 'If a part of it never rests, such as a clock, name that in `mask`.',
    });
  }

  #find(target: string | RegExp, options?: ScreenWaitOptions): Promise<TextMatch> {
    refuseNarrowing('A wait for a text', options);
    return this.#steps.read({
      ...options,
      wanted: describe(target),
      read: (screen) => screen.find(target),
      explain: (screen) => nearMiss({ method: 'getByText', target, options: {}, parent: undefined }, screen),
    });
  }

  #wait<T>(method: Method, args: string, work: () => Promise<T>): Promise<T> {
    return this.#steps.step(stepOf('wait', method, args), work);
  }

  #act(method: Method, args: string, work: Work): Promise<void> {
    return this.#steps.step(stepOf('input', method, args), work);
  }

  /** An action that sends text. A prompt can come while its keys are held back, so it is looked for until the end. */
  #enter(method: Method, args: string, keys: string, options: TypeOptions, work: Work): Promise<void> {
    const { secrets } = this.#steps;
    return this.#steps.step({ ...stepOf('input', method, args), keys: String(keys) }, async (acting) => {
      // `texts.map(type)` passes an index.
      if (typeof options === 'object') refuseUnknown(method.name, options, ['secret']);
      if (options.secret) secrets.declare(acting.id, 'test');
      const look = (): void => {
        if (isAtSecretPrompt(this.#pty, this.#screen.lastLook())) secrets.declare(acting.id, 'prompt');
      };
      const looking = this.#screen.keyTurns$.subscribe(look);
      look();
      try {
        await work(acting);
      } finally {
        looking.unsubscribe();
      }
    });
  }

  #finish(): void {
    this.#input.complete();
    this.#screen.close();
  }
}

function stepOf(kind: StepOptions['kind'], method: Method, args: string): StepOptions {
  return { kind, label: `${method.name}(${args})`, origin: originOf(method) };
}
