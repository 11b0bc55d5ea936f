import {
  defer,
  distinctUntilChanged,
  EMPTY,
  from,
  identity,
  ignoreElements,
  type Observable,
  Subject,
  takeUntil,
  timer,
} from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import type { OutputName, StandardPipes } from '../../drivers/process/standard-pipes.js';
import { interestOfForeground } from '../../drivers/pty/foreground.js';
import type { PtyExit, PtyProcess } from '../../drivers/pty/pty-process.js';
import { checkedSize } from '../../drivers/size.js';
import { INITIAL_MODES } from '../../operators/model/modes.js';
import { checkOptions, pickOptions } from '../../operators/options.js';
import { emulate } from '../../operators/screen/emulate.js';
import { EMULATOR_OPTIONS } from '../../operators/screen/emulate-options.js';
import type { TextMatch } from '../../operators/screen/find-text.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { knownSecrets, secretsInArguments } from '../../operators/text/known-secrets.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { type ScreenshotOptions, takeScreenshot } from '../pictures/screenshot.js';
import { recordTerminal } from '../recordings/record.js';
import { scrubRecording } from '../recordings/scrub-recording.js';
import { encodeFocus, encodePaste, keyNamed, keysOf, pressesOf } from '../screen/input/keys.js';
import {
  encodeMouse,
  MOUSE_OPTIONS,
  type MouseAction,
  type MouseOptions,
  type Point,
  pathBetween,
} from '../screen/input/mouse.js';
import { LiveScreen } from '../screen/live-screen.js';
import { Locator } from '../screen/locators/locator.js';
import { show } from '../screen/locators/query.js';
import { firstMatch, ScreenOwner } from '../screen/screen-owner.js';
import { checkSecrets } from '../screen/secrets/secrets.js';
import { Drawing } from '../screen/waits/drawing.js';
import { type Acting, type Method, register, Steps, stepOf } from '../screen/waits/steps.js';
import { type ScreenWaitOptions, WAIT_OPTIONS } from '../screen/waits/wait-for-screen.js';
import type { IsolatedHome } from './isolated-home.js';
import { checkedLaunch, startProgram, type TerminalOptions } from './launch.js';
import { pressUntil } from './press-until.js';
import { isAtSecretPrompt } from './secrecy.js';
import { endTrace, startTrace, writeTrace } from './trace/tracer.js';

export interface TypeOptions {
  /** Keeps the text out of all that ptyrx writes, also if the program prints it. */
  readonly secret?: boolean;
}

/** A program that has printed nothing yet is more likely starting than idle. */
const FIRST_OUTPUT_MS = 1000;

/** A program may ask for the mouse just after it has drawn. */
const MOUSE_MS = 500;

export type KeyOptions = TypeOptions & { readonly delayMs?: number };
type Gesture = readonly [MouseAction, Point];
type Work = (acting: Acting) => Promise<void>;

/** A program in a terminal, for a test to type into and to look at. Input after its exit throws. */
export class Terminal extends ScreenOwner implements AsyncDisposable {
  /** Resolves when the program has exited and all its output is on the screen. */
  readonly exited: Promise<PtyExit>;
  // A runner prints an object's ordinary members, and these hold secrets and the environment.
  readonly #pty: PtyProcess;
  readonly #pipes: StandardPipes;
  readonly #screen: LiveScreen;
  readonly #input = new Subject<TerminalInput>();
  readonly #steps: Steps;
  readonly #recordPath: string | undefined;
  readonly #tracePath: string | undefined;
  readonly #home: IsolatedHome | undefined;
  #hasPrinted = false;
  #isClosing = false;
  #recordingFailure: unknown;

  static async launch(file: string, args: readonly string[] = [], options: TerminalOptions = {}): Promise<Terminal> {
    return new Terminal(file, args, checkedLaunch(options));
  }

  private constructor(file: string, args: readonly string[], options: TerminalOptions) {
    super();
    checkDuration('timeoutMs', options.timeoutMs);
    checkSecrets(options.secrets);
    this.#tracePath = options.trace;
    this.#recordPath = options.record;
    this.#screen = new LiveScreen(emulate(pickOptions(options, EMULATOR_OPTIONS)), () => this.#pty);
    const drawing = new Drawing(this.#screen);
    this.#input.subscribe((input) => this.#screen.push(input));
    const started$ = new Subject<void>();
    const recording =
      options.record === undefined
        ? identity
        : recordTerminal(options.record, options, {
            started$,
            isClosing: () => this.#isClosing,
            findSecrets: (text) => this.#steps.secrets.findKnown(text),
          });
    this.#input.pipe(recording).subscribe({
      error: (error) => {
        this.#recordingFailure = error;
      },
    });
    try {
      if (this.#recordingFailure) throw this.#recordingFailure;
      ({ pty: this.#pty, pipes: this.#pipes, home: this.#home } = startProgram(file, args, options));
    } catch (error) {
      this.#finish();
      throw error;
    }
    started$.next();
    this.exited = this.#pty.exited.finally(() => {
      this.#pipes.close();
      this.#finish();
    });
    const firstOutput$ = timer(FIRST_OUTPUT_MS).pipe(takeUntil(this.#input), ignoreElements());
    this.#steps = new Steps({
      started$: defer(() => (this.#hasPrinted ? EMPTY : firstOutput$)),
      screen: () => this.#screen,
      drawing,
      ended$: from(this.exited),
      timeoutMs: options.timeoutMs,
      stderr: () => this.#pipes.textOf('stderr'),
      isBusy: () => !this.#steps.exit && interestOfForeground(this.#pty.device, this.pid) === 'none',
      ttyChanges: () => this.#pty.device.leftChanged,
    });
    register(this, this.#steps);
    const named = [...knownSecrets(process.env), ...knownSecrets(options.env ?? {}), ...secretsInArguments(args)];
    this.#steps.secrets.learn(options.secrets ?? [], named);
    this.#pty.data$.subscribe((bytes) => {
      this.#hasPrinted = true;
      drawing.noteOutput(bytes);
      this.#input.next(bytes);
      this.#steps.secrets.noteOutput(bytes, () => attempt(() => this.screen));
    });
    if (options.trace !== undefined) startTrace(this.#steps, [file, ...args]);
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

  /** Waits for a settled screen, and writes it as SVG or PNG, by the path's ending. */
  screenshot(path: string, options?: ScreenshotOptions): Promise<void> {
    return takeScreenshot(this, path, options);
  }

  /** Also gives the text of `stdout` and `stderr`, where they are pipes. */
  waitForExit(options?: ScreenWaitOptions): Promise<PtyExit & Partial<Record<OutputName, string>>> {
    return this.#steps.step(stepOf('wait', this.waitForExit, ''), async () => {
      const wait = checkOptions('waitForExit', options, WAIT_OPTIONS);
      const exit = await this.#steps.within(from(this.exited), { ...wait, wanted: 'the program to exit' });
      this.#steps.ending.isExpected = true;
      return { ...exit, ...this.#pipes.texts() };
    });
  }

  /** Types text key by key. A line end in it is the Enter key. `delayMs` is the least time between two keys. */
  type(text: string, options: KeyOptions = {}): Promise<void> {
    return this.#enter(this.type, show(text), text, options, ({ send }) => {
      checkDuration('delayMs', options.delayMs);
      return send(keysOf(text, options.delayMs));
    });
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

  /** Presses a key until the goal is on the screen, and gives its first match. Each press waits for the last one's effect. */
  pressUntil(key: string, goal: Locator | string | RegExp, options?: ScreenWaitOptions): Promise<TextMatch> {
    const isLocator = goal instanceof Locator;
    return this.#steps.step(
      stepOf('input', this.pressUntil, `${show(key)}, ${isLocator ? goal : show(goal)}`),
      (acting) => {
        const wait = checkOptions('pressUntil', options, WAIT_OPTIONS);
        return pressUntil(this.#steps, acting, key, isLocator ? goal : this.getByText(goal), wait);
      },
    );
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
    return this.#enter(this.write, label, keys, options, async ({ begin }) => {
      begin(this.#screen.noteInput());
      this.#pty.write(data);
    });
  }

  click(x: number, y: number, options?: MouseOptions): Promise<void> {
    return this.#useMouse(this.click, `${x}, ${y}`, options, () => clickAt({ x, y }));
  }

  dblclick(x: number, y: number, options?: MouseOptions): Promise<void> {
    return this.#useMouse(this.dblclick, `${x}, ${y}`, options, () => [...clickAt({ x, y }), ...clickAt({ x, y })]);
  }

  /** Waits for the text, and clicks on its first cell. */
  clickText(target: string | RegExp, given?: MouseOptions & ScreenWaitOptions): Promise<void> {
    return this.#act(this.clickText, show(target), async (acting) => {
      const options = checkOptions('clickText', given, [...MOUSE_OPTIONS, ...WAIT_OPTIONS]);
      await this.#sendMouse(acting, options, clickAt(await firstMatch(this, target, options)));
    });
  }

  drag(start: Point, end: Point, options?: MouseOptions): Promise<void> {
    return this.#useMouse(this.drag, `(${start.x}, ${start.y}), (${end.x}, ${end.y})`, options, () => {
      for (const { x, y } of [start, end]) this.screen.cell(x, y);
      return [['press', start], ...pathBetween(start, end).map((point): Gesture => ['drag', point]), ['release', end]];
    });
  }

  hover(x: number, y: number): Promise<void> {
    return this.#useMouse(this.hover, `${x}, ${y}`, {}, () => [['move', { x, y }]]);
  }

  /** Turns the wheel by a number of notches: down if it is positive, and up if it is negative. */
  wheel(x: number, y: number, notches: number, options?: MouseOptions): Promise<void> {
    const notch: Gesture = [notches < 0 ? 'wheel-up' : 'wheel-down', { x, y }];
    return this.#useMouse(this.wheel, `${x}, ${y}, ${notches}`, options, () =>
      Array.from({ length: Math.abs(notches) }, () => notch),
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
    return this.#act(this.resize, `${cols}, ${rows}`, async ({ begin }) => {
      const size = checkedSize({ cols, rows });
      begin(this.#screen.noteInput());
      this.#input.next({ type: 'resize', ...size });
      this.#pty.resize(cols, rows);
    });
  }

  kill(signal: NodeJS.Signals = 'SIGTERM'): void {
    if (!this.#steps.exit) this.#steps.ending.noteSignal(signal);
    this.#pty.kill(signal);
  }

  /** Ends the program and all else on its terminal. Throws if the recording or the trace could not be written. */
  async close(): Promise<void> {
    this.#screen.catchUp();
    this.#isClosing = true;
    if (!this.#steps.exit) this.#steps.ending.noteSignal('SIGHUP', 'SIGKILL');
    endTrace(this.#steps);
    await this.#pty.close();
    await this.exited;
    this.#home?.remove();
    if (this.#recordPath !== undefined && !this.#recordingFailure)
      scrubRecording(this.#recordPath, this.#steps.secrets.finder());
    if (this.#tracePath !== undefined) writeTrace(this.#steps, this.#tracePath);
    if (this.#recordingFailure) throw this.#recordingFailure;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #useMouse(method: Method, args: string, options: MouseOptions | undefined, gestures: () => Gesture[]): Promise<void> {
    return this.#act(method, args, (acting) =>
      this.#sendMouse(acting, checkOptions(method.name, options, MOUSE_OPTIONS), gestures()),
    );
  }

  async #sendMouse(
    { sendChecked }: Acting,
    options: MouseOptions & ScreenWaitOptions,
    gestures: readonly Gesture[],
  ): Promise<void> {
    // `cell` throws for a point that is off the screen.
    for (const [, { x, y }] of gestures) this.screen.cell(x, y);
    if (gestures.some(([action]) => action === 'press')) {
      await this.#steps.read({
        timeoutMs: options.timeoutMs ?? MOUSE_MS,
        signal: options.signal,
        wanted: 'the program to ask for the mouse',
        read: ({ modes }) => this.#steps.exit || modes.mouse !== 'off',
        explain: () => 'It has not asked for the mouse, and would get nothing. Use keys instead.',
      });
    }
    return sendChecked(gestures.map((gesture) => (modes) => encodeMouse(...gesture, options, modes)));
  }

  #act(method: Method, args: string, work: Work): Promise<void> {
    return this.#steps.step(stepOf('input', method, args), work);
  }

  /** An action that sends text. A prompt can come while its keys are held back, so it is looked for until the end. */
  #enter(method: Method, args: string, keys: string, options: KeyOptions, work: Work): Promise<void> {
    const { secrets } = this.#steps;
    return this.#steps.step({ ...stepOf('input', method, args), keys: String(keys) }, async (acting) => {
      if (keys === '') throw new RangeError(`${method.name}() needs something to send, but the text is empty.`);
      if (checkOptions(method.name, options, method === this.type ? ['secret', 'delayMs'] : ['secret']).secret)
        secrets.declare(acting.id, 'test');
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

function clickAt(point: Point): Gesture[] {
  return [
    ['press', point],
    ['release', point],
  ];
}
