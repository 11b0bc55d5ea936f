import { writeFileSync } from 'node:fs';
import type { Observable } from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import { FileError, messageOf } from '../../drivers/errors.js';
import type { PtyExit } from '../../drivers/pty/pty-process.js';
import { checkDuration } from '../../operators/check-duration.js';
import type { Screen } from '../../operators/screen/screen.js';
import { WaitError } from '../errors.js';
import type { Key } from '../input/keys.js';
import { Trace } from '../trace/trace.js';
import { blame, originOf, sourceOf } from './origin.js';
import type { Step } from './step.js';
import { warnOfPlaywright } from './unknown-options.js';
import { describeExit, readScreens, type ScreenWaitOptions, within } from './wait-for-screen.js';
import type { Watched, WatchedScreen } from './watched.js';

export interface Reading<T> extends ScreenWaitOptions {
  /** What follows "waiting for" in an error. */
  readonly wanted: string;
  read(screen: Screen): T;
  /** A near miss on the last screen, for the error. */
  explain?(screen: Screen): string | undefined;
}

export interface StepOptions {
  readonly kind: Step['kind'];
  /** A function is called when the step has ended, and only then is it known what must be masked. */
  readonly label: string | (() => string);
  readonly origin: Error;
}

type Truthy<T> = Exclude<NonNullable<T>, false | '' | 0>;

const LAST_INPUTS = 5;
const WAIT_MS = 10_000;
const watchers = new WeakMap<object, Watcher>();

/** How the matchers and the fixture reach a terminal's or a locator's watcher, which is no part of the API. */
export function watcherOf(subject: unknown): Watcher | undefined {
  return watchers.get(subject as object);
}

export function register(subject: object, watcher: Watcher): void {
  watchers.set(subject, watcher);
}

/** Runs the actions and waits of a test on one terminal, and remembers them for its errors and its trace. */
export class Watcher {
  exit: PtyExit | undefined;
  /** By `performance.now()`. No wait goes on past it. */
  deadline = Infinity;
  /** A suite's own setting for its matchers. */
  matcherTimeoutMs: number | undefined;
  private readonly launchedAt = performance.now();
  private readonly lastInputs: string[] = [];
  private trace: Trace | undefined;

  constructor(readonly watched: Watched) {
    watched.ended$.subscribe((exit) => {
      this.exit = exit;
    });
  }

  get screen(): WatchedScreen {
    return this.watched.screen();
  }

  /** What the test has left. */
  get leftMs(): number {
    return Math.max(0, Math.floor(this.deadline - performance.now()));
  }

  /** One step that waits until `read` gives something. */
  until<T>({
    label,
    origin = originOf(this.until),
    ...reading
  }: Reading<T> & { readonly label: string; readonly origin?: Error }): Promise<Truthy<T>> {
    return this.step({ kind: 'wait', label, origin }, () => this.read(reading));
  }

  async step<T>({ kind, label, origin }: StepOptions, work: () => Promise<T>): Promise<T> {
    const { trace } = this;
    const begun = trace && { kind, source: sourceOf(origin), startMs: this.now, before: this.look() };
    let step: Step | undefined = begun && typeof label === 'string' ? { ...begun, label } : undefined;
    if (step) trace?.addStep(step);
    let failure: string | undefined;
    try {
      return await work();
    } catch (error) {
      failure = error instanceof WaitError ? error.summary : messageOf(error);
      if (error instanceof WaitError && this.lastInputs.length > 0)
        error.message += `\n\nThe last inputs:\n  ${this.lastInputs.join('\n  ')}`;
      blame(error, origin);
      throw error;
    } finally {
      const text = typeof label === 'string' ? label : label();
      if (kind === 'input' && this.lastInputs.push(text) > LAST_INPUTS) this.lastInputs.shift();
      if (begun) {
        const end = { endMs: this.now, after: this.look(), failure };
        if (step) Object.assign(step, end);
        else {
          step = { ...begun, ...end, label: text };
          trace.addStep(step);
        }
      }
    }
  }

  read<T>({ read, ...options }: Reading<T>): Promise<Truthy<T>> {
    const { wanted, explain } = options;
    return this.within(readScreens(this.screen, this.watched.ended$, wanted, read, explain), options) as Promise<
      Truthy<T>
    >;
  }

  async within<T>(
    source: Observable<T>,
    { wanted, timeoutMs = this.watched.timeoutMs ?? WAIT_MS, ...rest }: Omit<Reading<T>, 'read'>,
  ): Promise<T> {
    checkDuration('timeoutMs', timeoutMs);
    warnOfPlaywright(rest);
    return within(source, this.screen, wanted, { ...rest, timeoutMs: Math.min(timeoutMs, this.leftMs) });
  }

  /** A trial run throws for bad input before any of it is sent. */
  sendChecked(keys: Extract<Key, (...args: never[]) => unknown>[]): Promise<void> {
    const { modes } = this.screen.barrier();
    for (const key of keys) key(modes);
    return this.screen.send(keys);
  }

  keepTrace(): void {
    if (this.trace) return;
    const trace = new Trace(this.watched.title);
    this.trace = trace;
    // A failure of the emulator is reported to whoever waits.
    this.screen.screens$.subscribe({ next: (screen) => trace.addFrame(screen, this.now), error: () => {} });
  }

  saveTrace(path: string, failure?: string): void {
    this.keepTrace();
    try {
      writeFileSync(path, (this.trace as Trace).toHtml({ failure, exit: this.exit && describeExit(this.exit) }));
    } catch (cause) {
      throw new FileError(`Cannot write the trace (${messageOf(cause)}). Name a file in a writable folder.`, { cause });
    }
  }

  private get now(): number {
    return performance.now() - this.launchedAt;
  }

  private look(): Screen | undefined {
    return attempt(() => this.screen.look({ partial: false }));
  }
}
