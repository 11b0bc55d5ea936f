import { type Observable, Subject } from 'rxjs';
import { attempt } from '../../../drivers/attempt.js';
import { messageOf } from '../../../drivers/errors.js';
import type { PtyExit } from '../../../drivers/pty/pty-process.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { checkDuration } from '../../../operators/time/check-duration.js';
import { showScreen, WaitError } from '../../errors.js';
import type { Key } from '../input/keys.js';
import type { ScreenView } from '../live-screen.js';
import { Secrets } from '../secrets/secrets.js';
import { type Absence, readAbsence } from './absence.js';
import type { Drawing } from './drawing.js';
import { Ending } from './ending.js';
import { lastWords } from './last-words.js';
import { blame, originOf, sourceOf } from './origin.js';
import { endsOf, shorten } from './shorten.js';
import type { Moment, Step, StepEvent } from './step.js';
import { describeExit, type Grace, readScreens, type ScreenWaitOptions, within } from './wait-for-screen.js';

/** A `Terminal`'s program, or a `Shell`. */
export interface StepTarget {
  screen(): ScreenView;
  /** Gives the program's exit, or nothing for a shell that has been closed. */
  readonly ended$: Observable<PtyExit | undefined>;
  /** Completes once a quiet screen means that the program is idle, and not that it is still starting. */
  readonly started$?: Observable<never>;
  /** A shell has none: it has drawn its prompt, and outlives the full screens of its commands. */
  readonly drawing?: Drawing;
  /** The `timeoutMs` that was given to `launch`. */
  readonly timeoutMs?: number;
  /** Whether the program has yet to read its input, or is at work and not waiting for more. */
  isBusy?(): boolean;
  /** After the exit, the settings of the tty that the program has left changed. */
  ttyChanges?(): readonly string[];
  /** What the program has written to standard error, if that is a pipe. */
  stderr?(): string | undefined;
}

export interface Reading<T> extends ScreenWaitOptions {
  /** What follows "waiting for" in an error. */
  readonly wanted: string;
  read(screen: Screen): T;
  readonly absence?: Absence;
  /** A near miss on the last screen, for the error. */
  explain?(screen: Screen): string | undefined;
}

export interface StepOptions {
  readonly kind: Step['kind'];
  readonly label: string;
  readonly origin: Error;
  /** The keys that it sends, in their classic bytes, if they may be text. */
  readonly keys?: string;
}

/** What a step's work can do. Sending through it tells when the step's input began. */
export interface Acting {
  readonly id: number;
  send(keys: readonly Key[]): Promise<void>;
  /** A trial run throws for bad input before any of it is sent. */
  sendChecked(keys: Extract<Key, (...args: never[]) => unknown>[]): Promise<void>;
  /** Call it before input that is not made of keys, with the screen of that moment. */
  begin(before: Screen): void;
}

export type Method = (...args: never[]) => unknown;

type Truthy<T> = Exclude<NonNullable<T>, false | '' | 0>;

const LAST_INPUTS = 5;
const MAX_STDERR = 4000;
const MAX_LISTED_LABEL = 200;
/** Stands for the mouse and the like, which end a line that is being typed as an arrow key does. */
const NO_TEXT = '\0';
const WAIT_MS = 10_000;
const stepsByOwner = new WeakMap<object, Steps>();

/** How the matchers and the fixture reach the steps of a terminal, a shell or a locator, which are no part of the API. */
export function stepsOf(subject: object): Steps {
  return stepsByOwner.get(subject) as Steps;
}

export function register(subject: object, steps: Steps): void {
  stepsByOwner.set(subject, steps);
}

/** Describes a call of a public method. Call it before that method's first `await`, to get the caller's stack. */
export function stepOf(kind: Step['kind'], method: Method, args: string): StepOptions {
  return { kind, label: `${method.name}(${args})`, origin: originOf(method) };
}

/** Runs the actions and waits of a test on one terminal, and puts the last inputs in their errors. */
export class Steps {
  exit: PtyExit | undefined;
  readonly ending = new Ending();
  /** No wait goes on past this time, which is by `performance.now()`. */
  deadline = Infinity;
  /** A suite's own setting for its matchers. */
  matcherTimeoutMs: number | undefined;
  /** The line of a tape that the next steps come from, which no stack has. */
  source: Step['source'];
  /** Steps are described only while this has a subscriber, since that takes a look at the screen. */
  readonly events$ = new Subject<StepEvent>();
  private readonly launchedAt = performance.now();
  readonly secrets = new Secrets();
  private readonly lastInputs: Pick<Step, 'id' | 'label'>[] = [];
  private count = 0;

  constructor(readonly target: StepTarget) {
    target.ended$.subscribe((exit) => {
      this.exit = exit;
    });
  }

  get screen(): ScreenView {
    return this.target.screen();
  }

  /** The time since the launch. */
  get now(): number {
    return performance.now() - this.launchedAt;
  }

  /** One step that waits until `read` gives something. */
  until<T>({ label, origin, ...reading }: Reading<T> & Pick<StepOptions, 'label' | 'origin'>): Promise<Truthy<T>> {
    return this.step({ kind: 'wait', label, origin }, () => this.read(reading));
  }

  async step<T>({ kind, label, origin, keys }: StepOptions, work: (acting: Acting) => Promise<T>): Promise<T> {
    const { events$, secrets } = this;
    const id = ++this.count;
    const step: Step | undefined = events$.observed
      ? { id, kind, label, source: this.source ?? sourceOf(origin), startMs: this.now, before: this.moment() }
      : undefined;
    if (step) events$.next({ type: 'begin', step, moment: step.before });
    if (keys !== undefined) secrets.expect(id);
    let hasSent = false;
    const noteSent = (before: Screen): void => {
      hasSent = true;
      this.target.drawing?.noteInput(before);
      this.ending.noteKeys(keys ?? '');
      secrets.noteInput(id, keys ?? NO_TEXT, before);
      if (step) events$.next({ type: 'input', step, moment: { atMs: this.now, screen: before } });
    };
    const send: Acting['send'] = async (keys) => {
      this.checkRunning();
      await this.screen.send(keys, noteSent);
    };
    const begin: Acting['begin'] = (before) => {
      this.checkRunning();
      noteSent(before);
    };
    const sendChecked: Acting['sendChecked'] = (keys) => {
      const { modes } = this.screen.barrier();
      for (const key of keys) key(modes);
      return send(keys);
    };
    try {
      return await work({ id, send, sendChecked, begin });
    } catch (error) {
      if (error instanceof WaitError) this.worded(error);
      else if (error instanceof Error)
        attempt(() => Object.assign(error, { message: secrets.scrubDeclared(error.message) }));
      if (step) step.failure = error instanceof WaitError ? error.summary : messageOf(error);
      blame(error, origin);
      throw error;
    } finally {
      // Keys for a program that has exited are dropped, and are as secret as if they had been sent.
      if (keys !== undefined && !hasSent) secrets.noteInput(id, keys, undefined);
      if (kind === 'input' && this.lastInputs.push({ id, label }) > LAST_INPUTS) this.lastInputs.shift();
      if (step) events$.next({ type: 'end', step, moment: this.moment() });
    }
  }

  read<T>({ read, ...options }: Reading<T>): Promise<Truthy<T>> {
    if (options.absence) {
      const { proven$, ...rest } = readAbsence(this, options.absence, options.wanted, read, options.explain);
      return this.within(proven$, { ...options, ...rest }) as Promise<Truthy<T>>;
    }
    const found$ = readScreens(this.screen, this.target.ended$, options.wanted, read, options.explain);
    return this.within(found$, options) as Promise<Truthy<T>>;
  }

  async within<T>(
    source: Observable<T>,
    { wanted, timeoutMs = this.target.timeoutMs ?? WAIT_MS, ...rest }: Omit<Reading<T>, 'read'> & Grace,
  ): Promise<T> {
    checkDuration('timeoutMs', timeoutMs);
    return within(source, this.screen, wanted, { ...rest, timeoutMs: Math.min(timeoutMs, timeUntil(this.deadline)) });
  }

  /** The gate of all input, which would otherwise be lost without a word. */
  private checkRunning(): void {
    if (!this.exit) return;
    const summary = `Cannot send input, since the program ${describeExit(this.exit)} before it.`;
    throw new WaitError('EXITED', summary, this.screen.look({ partial: true }));
  }

  moment(): Moment {
    // Looking may add a frame, which must not be later than this moment.
    const screen = attempt(() => this.screen.look({ partial: false }));
    return { atMs: this.now, screen };
  }

  /** Rewrites an error's text without secrets, and with the last inputs. */
  worded(error: WaitError): WaitError {
    const { secrets } = this;
    const screen = secrets.forError(error.screen);
    const summary = secrets.scrubDeclared(error.summary);
    const { drawing } = this.target;
    const mayHaveFailed = drawing && this.exit && (this.exit.exitCode !== 0 || drawing.wasFullScreen);
    const before = mayHaveFailed ? lastWords(drawing.lastOutput, screen, (text) => secrets.scrubDeclared(text)) : '';
    const shown = before + showScreen(screen);
    const { labelOf } = secrets.censor();
    const labels = this.lastInputs.map((input) => `\n  ${shorten(labelOf(input), MAX_LISTED_LABEL)}`);
    const inputs = labels.length > 0 ? `\n\nThe last inputs:${labels.join('')}` : '';
    const stderr = secrets.scrubDeclared(this.target.stderr?.()?.trim() ?? '');
    const piped = stderr && `\n\nStandard error:\n${endsOf(stderr, MAX_STDERR)}`;
    return Object.assign(error, { summary, screen, message: `${summary}\n\n${shown}${piped}${inputs}` });
  }
}

/** The milliseconds that are left until a time by `performance.now()`. */
export function timeUntil(deadline: number): number {
  return Math.max(0, Math.floor(deadline - performance.now()));
}
