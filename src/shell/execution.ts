import { constants } from 'node:os';
import { firstValueFrom, merge, ReplaySubject, Subject } from 'rxjs';
import type { CommandSetup } from '../../drivers/shell/command-setup.js';
import { InputSource } from '../../drivers/shell/input-source.js';
import type { StopSignal } from '../../drivers/shell/transport.js';
import { OutputBuffer } from '../../operators/commands/output-buffer.js';
import type { Widths } from '../../operators/model/widths.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { Outcome } from '../../operators/shell/handshake-messages.js';
import { checkDuration } from '../../operators/time/check-duration.js';
import { TerminalProcess } from '../sinks/terminal-process.js';
import { checkSetup } from './check-setup.js';
import { CommandText } from './command-text.js';
import { deferred } from './deferred.js';
import type { Foreground, Input } from './foreground.js';
import { MAX_MEANWHILE_BYTES, type Meanwhile } from './meanwhile.js';
import { checkCommandText, type RunOptions } from './options.js';
import { OutputFile } from './output-file.js';
import { type CommandResult, type StopReason, toResult } from './result.js';
import type { OfferEvent } from './session.js';

const INTERRUPTED = 128 + constants.signals.SIGINT;
/** An interrupt ends a subshell with this signal, if it would go on otherwise. */
const ENDED_SUBSHELL = 128 + constants.signals.SIGPIPE;
const HUNG_UP = 128 + constants.signals.SIGHUP;
export const NEVER_RAN: Outcome = { ran: false, exitCode: undefined, shellExited: false };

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
  readonly text: CommandText;
  /** This is set while the command runs. */
  foreground: Foreground | undefined;
  setup: CommandSetup = {};
  /** It is a script of ours, of which the screen shows nothing. */
  isQuiet = false;
  /** How many bytes of its standard input have travelled ahead of it. */
  readonly sent$ = new Subject<number>();
  notCarried: readonly string[] = [];
  failure: { error: unknown } | undefined;
  stoppedBy: StopReason | undefined;
  /** A session listens for as long as it has been offered the command. */
  readonly stop$ = new Subject<void>();
  private readonly settlement = deferred<CommandResult>();
  /** Input waits here until the command starts. */
  private earlyInput: Input[] | undefined = [];
  private meanwhileSoFar = '';
  private shellRestarted = false;
  private startedAt = 0;
  private durationMs = 0;
  private forcedWith: StopSignal | undefined;
  private file: OutputFile | undefined;
  private errors: OutputBuffer | undefined;

  constructor(
    readonly commandLine: string,
    readonly options: RunOptions,
    readonly place: () => Place,
    widths: Widths | undefined,
  ) {
    this.process = new TerminalProcess(this.output$, { maxOutputBytes: options.maxOutputBytes });
    this.text = new CommandText(this.process.output.limit, widths);
  }

  get result(): Promise<CommandResult> {
    return this.settlement.promise;
  }

  get isSettled(): boolean {
    return !this.settlement.isPending;
  }

  get meanwhile(): string {
    if (this.foreground && this.meanwhileSoFar.length < MAX_MEANWHILE_BYTES)
      this.meanwhileSoFar += this.place().meanwhile.take();
    return this.meanwhileSoFar;
  }

  /** Checks the request, and throws if it cannot be run. */
  accept(): void {
    const { timeoutMs, signal, outputFile } = this.options;
    checkCommandText(this.commandLine);
    checkDuration('timeoutMs', timeoutMs);
    checkSetup(this.options);
    if (outputFile !== undefined) this.file = new OutputFile(outputFile);
    this.setUp();
    const abort = (): void => this.interrupt('abort');
    signal?.addEventListener('abort', abort);
    this.settled$.subscribe(() => signal?.removeEventListener('abort', abort));
    if (!signal?.aborted) return;
    this.stoppedBy = 'abort';
    // It settles later, so that the caller can add its listeners.
    queueMicrotask(() => this.finish());
  }

  /** Resolves once it is out of the queue. Read `foreground` then, to know whether it runs. */
  async leftQueue(): Promise<void> {
    await firstValueFrom(merge(this.started$, this.settled$));
  }

  /** Returns false if the command has ended, or its terminal is an entered shell's. */
  write(input: Input): boolean {
    // Read first, since sending keys reads output, and may come upon the end that they have caused.
    const { foreground, earlyInput } = this;
    if (foreground?.isEntered) return false;
    earlyInput?.push(input);
    foreground?.write(input);
    return (foreground ?? earlyInput) !== undefined;
  }

  interrupt(reason: StopReason): void {
    const { foreground, earlyInput, stop$ } = this;
    if (foreground || earlyInput) this.stoppedBy ??= reason;
    if (stop$.observed) stop$.next();
    else if (earlyInput) this.finish();
    foreground?.endHolds();
  }

  finish({ ran, exitCode: reported, shellExited, isKilled }: Outcome = NEVER_RAN): void {
    if (this.isSettled) return;
    const { forcedWith, stoppedBy, durationMs, file, meanwhile, shellRestarted } = this;
    // What was stopped or killed is never a success, whatever its program or its shell has said.
    const cutShort = stoppedBy ? INTERRUPTED : isKilled ? HUNG_UP : undefined;
    const code = cutShort ? (ran && reported !== ENDED_SUBSHELL && reported) || cutShort : (reported ?? 1);
    // After a forced signal the shell is interrupted too, and reports that instead.
    const exitCode = forcedWith && code === INTERRUPTED ? 128 + constants.signals[forcedWith] : code;
    const ending = { exitCode, cwd: this.place().cwd, durationMs, shellExited, shellRestarted, stoppedBy, meanwhile };
    if (ran && this.notCarried.length > 0) Object.assign(ending, { notCarried: this.notCarried });
    this.text.end();
    file?.close(ran);
    if (file?.failure) this.failure ??= { error: file.failure };
    if (this.failure) this.settlement.reject(this.failure.error);
    else this.settlement.resolve(toResult(ending, this.process.output, this.text, this.errors));
    this.earlyInput = undefined;
    this.settled$.next();
    this.output$.complete();
  }

  fail(error: unknown): void {
    if (this.isSettled) return;
    this.failure = { error };
    this.finish();
  }

  /** Takes in what a session says of the command. */
  fold(event: OfferEvent): void {
    switch (event.type) {
      case 'placed':
        this.text.layouts.push({ ...event.layout, offset: this.process.output.length });
        break;
      case 'started':
        this.shellRestarted = event.isNewShell;
        this.start(event.foreground);
        break;
      case 'output':
        this.file?.write(event.bytes);
        if (!this.isQuiet) this.text.push(event.bytes);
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
        this.foreground = undefined;
        this.durationMs = performance.now() - this.startedAt;
        this.ended$.next();
        break;
    }
  }

  private start(foreground: Foreground): void {
    const { earlyInput = [] } = this;
    this.foreground = foreground;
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
}
