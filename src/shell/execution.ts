import { constants } from 'node:os';
import { firstValueFrom, merge, ReplaySubject, Subject } from 'rxjs';
import type { CommandSetup } from '../../drivers/shell/command-setup.js';
import { InputSource } from '../../drivers/shell/input-source.js';
import type { StopSignal } from '../../drivers/shell/transport.js';
import { OutputBuffer } from '../../operators/commands/output-buffer.js';
import type { Widths } from '../../operators/model/widths.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Outcome } from '../../operators/shell/handshake-messages.js';
import type { Layout } from '../../operators/text/lay-out.js';
import type { TextReaderOptions } from '../../operators/text/text-reader.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { deadline } from '../../operators/time/deadline.js';
import { ShellError } from '../errors.js';
import { TerminalProcess } from '../sinks/terminal-process.js';
import { checkSetup } from './check-setup.js';
import type { CommandTerminal, Input } from './command-terminal.js';
import { deferred } from './deferred.js';
import { MAX_MEANWHILE_BYTES, type Meanwhile } from './meanwhile.js';
import { checkCommandText, type RunOptions } from './options.js';
import { OutputFile } from './output-file.js';
import { type CommandResult, type StopReason, toResult } from './result.js';
import type { OfferEvent, Session } from './session.js';

const INTERRUPTED = 128 + constants.signals.SIGINT;
const NEVER_RAN: Outcome = { ran: false, exitCode: undefined, shellExited: false };

/** The terminal that a command is queued for, runs on, or has run on. */
export interface Place {
  readonly cwd: string;
  readonly screen: Screen;
  readonly meanwhile: Meanwhile;
  /** Reads what has been printed there so far. */
  catchUp(): void;
}

/** What is known of one command, from the queue to its result: a fold of its offers' events. `Command` is its public face. */
export class Execution {
  /** Completes when the command has settled. */
  readonly output$ = new Subject<Uint8Array>();
  readonly started$ = new ReplaySubject<void>(1);
  readonly ended$ = new ReplaySubject<void>(1);
  readonly settled$ = new ReplaySubject<void>(1);
  readonly process: TerminalProcess;
  /** For all who read its text, so that they agree with the screen. */
  readonly textOptions: TextReaderOptions;
  /** While it runs. */
  terminal: CommandTerminal | undefined;
  setup: CommandSetup = {};
  failure: { error: unknown } | undefined;
  stoppedBy: StopReason | undefined;
  /** A session listens for as long as it has been offered the command. */
  private readonly stop$ = new Subject<void>();
  private readonly settlement = deferred<CommandResult>();
  /** Until it starts. */
  private earlyInput: Input[] | undefined = [];
  private readonly layouts: Layout[] = [];
  private meanwhileSoFar = '';
  private shellRestarted = false;
  private startedAt = 0;
  private durationMs = 0;
  private forcedWith: StopSignal | undefined;
  private file: OutputFile | undefined;
  private errors: OutputBuffer | undefined;

  constructor(
    readonly text: string,
    readonly options: RunOptions,
    readonly place: () => Place,
    widths: Widths | undefined,
  ) {
    this.textOptions = { widths, layouts: this.layouts };
    this.process = new TerminalProcess(this.output$, { maxOutputBytes: options.maxOutputBytes });
  }

  get result(): Promise<CommandResult> {
    return this.settlement.promise;
  }

  get isSettled(): boolean {
    return !this.settlement.isPending;
  }

  get meanwhile(): string {
    if (this.terminal && this.meanwhileSoFar.length < MAX_MEANWHILE_BYTES)
      this.meanwhileSoFar += this.place().meanwhile.take();
    return this.meanwhileSoFar;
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

  async offerTo(session: Session): Promise<Outcome> {
    const { text, setup, stop$ } = this;
    const { maxInputAhead } = session.transport;
    if (setup.stdin && maxInputAhead && !this.stoppedBy) await this.readAhead(setup.stdin, maxInputAhead);
    let outcome = NEVER_RAN;
    if (this.stoppedBy) return outcome;
    try {
      await session.offer({ text, setup, timeoutMs: this.options.timeoutMs, stop$ }).forEach((event) => {
        if (event.type === 'settled') outcome = event.outcome;
        else this.fold(event);
      });
    } catch (error) {
      // Who has told it to stop wants a result, and not advice on how to run it again.
      if (!this.stoppedBy) throw error;
      return { ...NEVER_RAN, shellExited: true };
    }
    return outcome;
  }

  /** Resolves once it is out of the queue. Read `terminal` then, to know whether it runs. */
  async leftQueue(): Promise<void> {
    await firstValueFrom(merge(this.started$, this.settled$));
  }

  /** Returns false if the command has ended, or its terminal is an entered shell's. */
  write(input: Input): boolean {
    // Read first, since sending keys reads output, and may come upon the end that they have caused.
    const { terminal, earlyInput } = this;
    if (terminal?.isEntered) return false;
    earlyInput?.push(input);
    terminal?.write(input);
    return (terminal ?? earlyInput) !== undefined;
  }

  interrupt(reason: StopReason): void {
    const { terminal, earlyInput, stop$ } = this;
    if (terminal || earlyInput) this.stoppedBy ??= reason;
    if (stop$.observed) stop$.next();
    else if (earlyInput) this.finish();
    terminal?.endHolds();
  }

  finish({ ran, exitCode: reported, shellExited }: Outcome = NEVER_RAN): void {
    if (this.isSettled) return;
    const { forcedWith, stoppedBy, durationMs, file, meanwhile, shellRestarted } = this;
    const code = stoppedBy && !ran ? INTERRUPTED : (reported ?? (stoppedBy ? INTERRUPTED : 1));
    // After a forced signal the shell is interrupted too, and reports that instead.
    const exitCode = forcedWith && code === INTERRUPTED ? 128 + constants.signals[forcedWith] : code;
    const ending = { exitCode, cwd: this.place().cwd, durationMs, shellExited, shellRestarted, stoppedBy, meanwhile };
    file?.close();
    if (file?.failure) this.failure ??= { error: file.failure };
    if (this.failure) this.settlement.reject(this.failure.error);
    else this.settlement.resolve(toResult(ending, this.process.output, this.textOptions, this.errors));
    this.earlyInput = undefined;
    this.settled$.next();
    this.output$.complete();
  }

  fail(error: unknown): void {
    if (this.isSettled) return;
    this.failure = { error };
    this.finish();
  }

  private fold(event: OfferEvent): void {
    switch (event.type) {
      case 'placed':
        this.layouts.push({ ...event.layout, offset: this.process.output.length });
        break;
      case 'started':
        this.shellRestarted = event.isNewShell;
        this.start(event.terminal);
        break;
      case 'output':
        this.file?.write(event.bytes);
        this.output$.next(event.bytes);
        break;
      case 'timed-out':
        this.interrupt('timeout');
        break;
      case 'signalled':
        if (event.signal !== 'SIGINT') this.forcedWith = event.signal;
        break;
      case 'ended':
        this.meanwhileSoFar = this.meanwhile;
        this.terminal = undefined;
        this.durationMs = performance.now() - this.startedAt;
        this.ended$.next();
        break;
    }
  }

  private start(terminal: CommandTerminal): void {
    const { earlyInput = [] } = this;
    this.terminal = terminal;
    this.earlyInput = undefined;
    this.startedAt = performance.now();
    for (const input of earlyInput) this.write(input);
    this.started$.next();
  }

  private setUp(): void {
    const { cwd, env = {}, stdin, stderr, tty } = this.options;
    const errors = stderr && new OutputBuffer(this.process.output.limit);
    this.errors = errors;
    this.setup = {
      cwd,
      env: Object.keys(env).length > 0 ? { ...env } : undefined,
      stdin: stdin === undefined ? undefined : this.sourceOf(stdin),
      isPiped: tty === false || undefined,
      onStderr: errors && ((bytes) => errors.append(bytes)),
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
    const timing = deadline(this.options.timeoutMs).subscribe(
      (step) => step === 'expired' && this.interrupt('timeout'),
    );
    const fits = await Promise.race([stdin.readAhead(limit), firstValueFrom(this.settled$)]).finally(() =>
      timing.unsubscribe(),
    );
    if (fits !== false) return;
    throw new ShellError(
      'BAD_COMMAND',
      `With via, stdin may have ${limit} bytes at most, so the command was not run. Copy the data there as a file.`,
    );
  }
}
