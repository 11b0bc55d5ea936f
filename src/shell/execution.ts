import { constants } from 'node:os';
import { firstValueFrom, ReplaySubject, Subject, Subscription } from 'rxjs';
import type { CommandSetup } from '../../drivers/shell/command-setup.js';
import { InputSource } from '../../drivers/shell/input-source.js';
import type { StopSignal } from '../../drivers/shell/transport.js';
import { checkDuration } from '../../operators/check-duration.js';
import { OutputBuffer } from '../../operators/commands/output-buffer.js';
import { deadline } from '../../operators/deadline.js';
import type { Outcome } from '../../operators/shell/handshake-messages.js';
import { type Observation, PROBE_MS } from '../../operators/shell/needs.js';
import { Pauses } from '../../operators/shell/pauses.js';
import type { Widths } from '../../operators/terminal/widths.js';
import type { Layout } from '../../operators/text/lay-out.js';
import type { TextReaderOptions } from '../../operators/text/text-reader.js';
import { ShellError } from '../errors.js';
import type { Key } from '../input/keys.js';
import { TerminalProcess } from '../sinks/terminal-process.js';
import { checkSetup } from './check-setup.js';
import { deferred } from './deferred.js';
import { checkCommandText, type RunOptions } from './options.js';
import { OutputFile } from './output-file.js';
import { type CommandResult, type StopReason, toResult } from './result.js';
import type { Diversion, Job, Session } from './session.js';

const INTERRUPTED = 128 + constants.signals.SIGINT;
const NEVER_RAN: Outcome = { ran: false, exitCode: undefined, shellExited: false };

/** Bytes to write as they are, or a list of keys. */
type Input = string | Uint8Array | Key[];

export interface ExecutionContext {
  readonly cwd: string;
}

/** What is known of one command, from the queue to its result. `Command` is its public face. */
export class Execution implements Job {
  /** Completes when the command has settled. */
  readonly output$ = new Subject<Uint8Array>();
  readonly started$ = new ReplaySubject<void>(1);
  readonly ended$ = new ReplaySubject<void>(1);
  readonly settled$ = new ReplaySubject<void>(1);
  readonly pauses = new Pauses();
  readonly process: TerminalProcess;
  /** For all who read its text, so that they agree with the screen. */
  readonly textOptions: TextReaderOptions;
  setup: CommandSetup = {};
  failure: { error: unknown } | undefined;
  stoppedBy: StopReason | undefined;
  /** From the first time that someone wants to enter it. */
  doorway: Diversion | undefined;
  private phase: 'queued' | 'running' | 'ended' | 'settled' = 'queued';
  /** The one that has been asked to run it. */
  private session: Session | undefined;
  private readonly settlement = deferred<CommandResult>();
  private readonly holds = new Subscription();
  private readonly earlyInput: Input[] = [];
  private readonly layouts: Layout[] = [];
  private unsentKeyLists = 0;
  private startedAt = 0;
  private durationMs = 0;
  private forcedWith: StopSignal | undefined;
  private file: OutputFile | undefined;
  private errors: OutputBuffer | undefined;

  constructor(
    readonly text: string,
    private readonly options: RunOptions,
    private readonly context: ExecutionContext,
    widths: Widths | undefined,
  ) {
    this.textOptions = { widths, layouts: this.layouts };
    this.process = new TerminalProcess(this.output$, options);
  }

  get result(): Promise<CommandResult> {
    return this.settlement.promise;
  }

  get isSettled(): boolean {
    return this.phase === 'settled';
  }

  get isBackground(): boolean {
    return this.options.background === true;
  }

  get timeoutMs(): number | undefined {
    return this.options.timeoutMs;
  }

  /** Checks the request, and throws if it cannot be run. */
  accept(): void {
    const { timeoutMs, signal, outputFile } = this.options;
    checkCommandText(this.text);
    checkDuration('timeoutMs', timeoutMs);
    checkSetup(this.options);
    if (outputFile !== undefined) this.file = new OutputFile(outputFile);
    this.setUp();
    const abort = (): void => this.interrupt('abort');
    signal?.addEventListener('abort', abort);
    this.settled$.subscribe(() => signal?.removeEventListener('abort', abort));
    if (!signal?.aborted) return;
    this.stoppedBy = 'abort';
    // Later, so that the caller can add its listeners.
    queueMicrotask(() => this.finish());
  }

  async runIn(session: Session): Promise<Outcome> {
    const { maxInputAhead } = session.transport;
    if (this.setup.stdin && maxInputAhead && !this.stoppedBy) await this.readAhead(this.setup.stdin, maxInputAhead);
    if (this.stoppedBy) return NEVER_RAN;
    this.session = session;
    try {
      return await session.run(this);
    } catch (error) {
      // Who has told it to stop wants a result, and not advice on how to run it again.
      if (this.stoppedBy) return { ...NEVER_RAN, shellExited: true };
      throw error;
    } finally {
      this.session = undefined;
    }
  }

  start(): void {
    this.phase = 'running';
    this.pauses.noteOutput();
    this.startedAt = performance.now();
    for (const input of this.earlyInput.splice(0)) this.write(input);
    this.started$.next();
  }

  place(layout: Omit<Layout, 'offset'>): void {
    if (this.phase === 'queued' || this.phase === 'running')
      this.layouts.push({ ...layout, offset: this.process.output.length });
  }

  print(bytes: Uint8Array): void {
    this.file?.write(bytes);
    this.pauses.noteOutput();
    this.output$.next(bytes);
  }

  timeOut(): void {
    this.interrupt('timeout');
  }

  hit(signal: StopSignal): void {
    if (signal !== 'SIGINT') this.forcedWith = signal;
  }

  end(): void {
    this.phase = 'ended';
    this.durationMs = performance.now() - this.startedAt;
    this.holds.unsubscribe();
    this.ended$.next();
  }

  /** Returns false if the command has ended, or its terminal is an entered shell's. */
  write(input: Input): boolean {
    if (this.doorway?.isTaken) return false;
    this.pauses.noteInput();
    // Decided first, since sending keys reads output, and may come upon the end that they have caused.
    const { phase, running } = this;
    if (phase === 'queued') this.earlyInput.push(input);
    else if (!Array.isArray(input)) running?.transport.write(input);
    else if (running) {
      this.unsentKeyLists++;
      void running.display.screen.send(input).then(() => this.unsentKeyLists--);
    }
    return phase === 'queued' || phase === 'running';
  }

  /** Holds the output back until the result is unsubscribed, or the command ends or is told to stop. */
  hold(): Subscription {
    const hold = new Subscription(this.holds.closed ? undefined : this.running?.transport.hold());
    this.holds.add(hold);
    return hold;
  }

  catchUp(): void {
    this.session?.transport.drain();
  }

  get isTyping(): boolean {
    return this.unsentKeyLists > 0;
  }

  observe(): Observation | undefined {
    const activity = this.running?.transport.probe();
    // What it printed before it blocked belongs to this look. Under a flood, the event loop is left to read.
    if (activity?.interest === 'reading' || activity?.interest === 'listening' || activity?.hidesInput) this.catchUp();
    const { running } = this;
    if (!running || !activity) return undefined;
    const pause = this.pauses.current;
    // A look is spared where the cursor cannot matter, which keeps a flood fast.
    const cursor =
      activity.interest !== 'none' && pause.quietMs > PROBE_MS ? running.display.screen.lastLook()?.cursor : undefined;
    const suggestsPrompt = cursor !== undefined && (cursor.x > 0 || !cursor.visible);
    return {
      ...activity,
      pause,
      suggestsPrompt,
      isFullscreen: running.display.isFullscreen,
      isTyping: this.isTyping,
    };
  }

  interrupt(reason: StopReason): void {
    if (this.phase === 'queued' || this.phase === 'running') this.stoppedBy ??= reason;
    const { session } = this;
    if (session) session.stopJob();
    else if (this.phase === 'queued') this.finish();
    this.holds.unsubscribe();
  }

  finish({ ran, exitCode: reported, shellExited }: Outcome = NEVER_RAN, shellRestarted = false): void {
    if (this.isSettled) return;
    const { forcedWith, stoppedBy, durationMs, context, file } = this;
    const code = stoppedBy && !ran ? INTERRUPTED : (reported ?? (stoppedBy ? INTERRUPTED : 1));
    // After a forced signal the shell is interrupted too, and reports that instead.
    const exitCode = forcedWith && code === INTERRUPTED ? 128 + constants.signals[forcedWith] : code;
    const ending = { exitCode, cwd: context.cwd, durationMs, shellExited, shellRestarted, stoppedBy };
    file?.close();
    if (file?.failure) this.failure ??= { error: file.failure };
    if (this.failure) this.settlement.reject(this.failure.error);
    else this.settlement.resolve(toResult(ending, this.process.output, this.textOptions, this.errors));
    this.phase = 'settled';
    this.settled$.next();
    this.output$.complete();
  }

  fail(error: unknown): void {
    if (this.isSettled) return;
    this.failure = { error };
    this.finish();
  }

  private setUp(): void {
    const { cwd, env = {}, stdin, stderr } = this.options;
    const errors = stderr && new OutputBuffer(this.process.output.limit);
    this.errors = errors;
    this.setup = {
      cwd,
      env: Object.keys(env).length > 0 ? { ...env } : undefined,
      stdin: stdin === undefined ? undefined : this.sourceOf(stdin),
      onStderr: errors && ((bytes) => errors.append(Buffer.from(bytes))),
    };
  }

  private sourceOf(stdin: NonNullable<RunOptions['stdin']>): InputSource {
    // One that the caller has made serves several commands, and is the caller's to close.
    const source = stdin instanceof InputSource ? stdin : new InputSource(stdin);
    if (source !== stdin) this.settled$.subscribe(() => source.close());
    source.onError = (error) => {
      if (this.isSettled) return;
      this.failure ??= { error };
      this.interrupt('abort');
    };
    return source;
  }

  /** A stream may never end, so an interrupt and `timeoutMs` end this wait too. */
  private async readAhead(stdin: InputSource, limit: number): Promise<void> {
    const timing = deadline(this.timeoutMs).subscribe((step) => step === 'expired' && this.timeOut());
    const fits = await Promise.race([stdin.readAhead(limit), firstValueFrom(this.settled$)]).finally(() =>
      timing.unsubscribe(),
    );
    if (fits !== false) return;
    throw new ShellError(
      'BAD_COMMAND',
      `With via, stdin may have ${limit} bytes at most, so the command was not run. Copy the data there as a file.`,
    );
  }

  /** The session, while the command runs there. */
  get running(): Session | undefined {
    return this.phase === 'running' ? this.session : undefined;
  }
}
